"""Put a copy of WordNet in the package's data folder."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from nnl_allennlp.language.storage.downloads import sources
from nnl_allennlp.language.storage.downloads.sources import SourceUnavailable
from nnl_allennlp.language.storage.resources import data_folder, holds_wordnet

_APT_SECONDS = 180


def install_wordnet(allowed: Sequence[str], report: Callable[[str], None]) -> None:
    # conda-forge has WordNet only inside nltk_data, which unpacks to 3.6 GB.
    sources.fetch_from_first(
        "WordNet",
        {"maker": _from_nltk, "system": _from_apt},
        allowed,
        "Install your system's WordNet package (wordnet-base on Debian and Ubuntu), or copy "
        f"the files of WordNet 3.0's dict folder into {data_folder() / 'wordnet'}.",
        report,
    )


def _from_nltk() -> None:
    from nltk.downloader import Downloader

    sources.require_reachable(Downloader.DEFAULT_URL)
    # NLTK's own folder, so that other programs share the copy.
    if not Downloader().download("wordnet"):
        raise SourceUnavailable("NLTK's downloader failed")


def _from_apt() -> None:
    """Unpack Debian's package, which needs no root and installs nothing system-wide."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise SourceUnavailable("this machine has no apt-get")
    data_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=data_folder(), prefix=".nnl-") as name:
        scratch = Path(name)
        _download_deb(scratch)
        for package in scratch.glob("*.deb"):
            sources.run_tool(["dpkg-deb", "-x", str(package), str(scratch)])
        unpacked = scratch / "usr" / "share" / "wordnet"
        if not holds_wordnet(unpacked):
            raise SourceUnavailable("wordnet-base does not hold the WordNet database")
        destination = data_folder() / "wordnet"
        if destination.exists():  # an incomplete copy
            destination.rename(scratch / "replaced")
        unpacked.rename(destination)


def _download_deb(scratch: Path) -> None:
    apt = ["apt-get", "-q", "-oAcquire::Retries=0", "-oAcquire::http::Timeout=10"]
    download = ["download", "wordnet-base"]
    try:
        sources.run_tool([*apt, *download], folder=scratch, seconds=_APT_SECONDS)
    except SourceUnavailable:
        # The system's package lists are missing or stale, and only root may renew those.
        (scratch / "lists" / "partial").mkdir(parents=True)
        apt += [f"-oDir::State::Lists={scratch / 'lists'}", f"-oDir::Cache={scratch}"]
        sources.run_tool([*apt, "update"], seconds=_APT_SECONDS)
        sources.run_tool([*apt, *download], folder=scratch, seconds=_APT_SECONDS)
