"""`--fail-on`: an exit status by which a build can fail."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Mapping
from typing import Any

FAILED = 3
_FAILING = {"unsupported": ("unsupported", "contradicted"), "contradicted": ("contradicted",)}


def add_gate_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-on",
        choices=_FAILING,
        help=f"exit with status {FAILED} on this verdict or a worse one, and on any error",
    )


class Gate:
    """What could not be checked might be anything, so it never passes."""

    def __init__(self, fail_on: str | None) -> None:
        self._fail_on = fail_on
        self._seen = self._stopped = 0

    def see(self, assessment: Mapping[str, Any]) -> None:
        has_error = any("error" in part for part in (assessment, *assessment.get("claims", ())))
        self._seen += 1
        if self._fail_on and (has_error or assessment["verdict"] in _FAILING[self._fail_on]):
            self._stopped += 1

    def status(self, otherwise: int) -> int:
        if not self._stopped:
            return otherwise
        which = "the text" if self._seen == 1 else f"{self._stopped:,} of {self._seen:,} answers"
        print(f"nnl: {which} did not pass --fail-on {self._fail_on}", file=sys.stderr)
        return FAILED
