"""How long the HTML reports take to open in headless Chromium: `python -m benchmarks.report`.

Each page of claims is timed beside its source opened as a bare text file.
"""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from nnl_allennlp import Reasoner
from nnl_allennlp.explain.claims import render_claims_report
from nnl_allennlp.explain.report import Entry, render_report

_CLAIMS = 100
_PAIRS = 5000
_REPEATS = 3


def main() -> None:
    reasoner = Reasoner(judge=None)
    print("| Page | MB | Opens, s | A choice, s | Bare text opens, s |\n|---|---|---|---|---|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, text = Path(folder, "page.html"), Path(folder, "source.txt")
        for words in (1_000, 10_000, 100_000):
            count = words // 10
            sentences = (
                f"Shop B{n} does not sell any animals on weekday mornings." for n in range(count)
            )
            source = "".join(s + (" " if n % 5 else "\n\n") for n, s in enumerate(sentences, 1))
            claims = " ".join(
                f"Shop B{n} does not sell any cats on weekday mornings."
                for n in range(0, count, count // _CLAIMS)
            )
            answers = reasoner.verify(source, claims)
            page.write_text(render_claims_report(source, answers), encoding="utf-8")
            text.write_text(source, encoding="utf-8")
            row = _measure(browser, page, f"#claim-{_CLAIMS} > summary")
            bare = _least(lambda: _visit(browser, text, "pre"))[0]
            print(f"| {_CLAIMS} claims, {words:,} words | {row} | {bare:.2f} |")
        entries = islice(cycle(map(Entry, answers)), _PAIRS)
        page.write_text(render_report(entries), encoding="utf-8")
        print(f"| {_PAIRS:,} pairs | {_measure(browser, page, '#next')} | |")


def _measure(browser: Browser, path: Path, control: str) -> str:
    opening, choosing = _least(lambda: _visit(browser, path, control))
    return f"{path.stat().st_size / 1e6:.1f} | {opening:.2f} | {choosing:.2f}"


def _least(visit: Callable[[], tuple[float, float]]) -> list[float]:
    return [min(times) for times in zip(*(visit() for _ in range(_REPEATS)), strict=True)]


def _visit(browser: Browser, path: Path, control: str) -> tuple[float, float]:
    """The seconds until the page is drawn, and until it is drawn again after a click."""
    drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    with browser.new_page(offline=True) as page:
        start = time.perf_counter()
        page.goto(path.as_uri())
        page.evaluate(drawn)
        opened = time.perf_counter()
        page.evaluate(f"document.querySelector({control!r}).click(); {drawn}")
        return opened - start, time.perf_counter() - opened


if __name__ == "__main__":
    main()
