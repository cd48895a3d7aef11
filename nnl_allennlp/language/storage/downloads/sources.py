"""Try the sources of a resource in turn, without waiting long for any that is out of reach."""

import shlex
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from nnl_allennlp.errors import MissingResourceError

SOURCES = ("maker", "conda-forge", "system")
CONNECT_SECONDS = 5.0


class SourceUnavailable(Exception):
    """One source cannot supply the resource. The next may."""


def fetch_from_first(
    resource: str,
    fetchers: Mapping[str, Callable[[], None]],
    sources: Sequence[str],
    remedy: str,
    report: Callable[[str], None],
) -> None:
    """Call the fetcher of each of `sources` until one succeeds."""
    failures = []
    for source in sources:
        if source not in fetchers:
            continue
        report(f"{resource}: trying source {source!r}")
        try:
            fetchers[source]()
            return
        except (SourceUnavailable, OSError) as error:
            failures.append(f"  {source}: {error}")
            report(failures[-1])
    raise MissingResourceError("\n".join([f"Could not get {resource}.", *failures, remedy]))


def require_reachable(url: str) -> None:
    """Refuse a host that does not serve `url` within seconds. The makers' tools wait minutes."""
    import requests

    answered = threading.Event()

    def ask() -> None:
        try:
            if requests.head(url, timeout=CONNECT_SECONDS).ok:
                answered.set()
        except requests.RequestException:
            pass

    # A thread, because no socket timeout covers the name look-up.
    thread = threading.Thread(target=ask, daemon=True)
    thread.start()
    thread.join(CONNECT_SECONDS)
    if not answered.is_set():
        raise SourceUnavailable(f"cannot reach {urlsplit(url).netloc}")


def run_tool(
    command: Sequence[str], *, folder: Path | None = None, seconds: float | None = None
) -> None:
    """Run another program, whose output goes to the terminal."""
    try:
        subprocess.run(command, cwd=folder, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        raise SourceUnavailable(f"`{shlex.join(command)}` did not finish in time") from None
    except subprocess.CalledProcessError:
        raise SourceUnavailable(f"`{shlex.join(command)}` failed") from None
