"""Install a spaCy pipeline into this Python environment."""

import hashlib
import importlib
import os
import re
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.storage.downloads import sources
from nnl_allennlp.language.storage.downloads.sources import SourceUnavailable

CONDA_FORGE = "https://conda.anaconda.org/conda-forge"

# (pipeline, spaCy release): the end of the package's file name, and its SHA-256.
CONDA_BUILDS = {
    ("en_core_web_md", "3.3"): (
        "3.3.0-pyhd8ed1ab_1.tar.bz2",
        "8b66edfbacb245945209f3ba8db5b5e87db8c6cd33aeebd47d96d76f915b998d",
    ),
    ("en_core_web_md", "3.8"): (
        "3.8.0-pyhd8ed1ab_0.conda",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    ),
    ("en_core_web_lg", "3.8"): (
        "3.8.0-pyhd8ed1ab_0.conda",
        "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
    ),
}
_STALL_SECONDS = 120


def spacy_release() -> str:
    """The installed spaCy's major and minor version, which a pipeline must share."""
    return ".".join(version("spacy").split(".")[:2])


def install_pipeline(name: str, allowed: Sequence[str], report: Callable[[str], None]) -> None:
    # spaCy would take "en" for another pipeline, and install that under its own name.
    if not re.fullmatch(r"[a-z]{2,3}_\w+", name):
        raise InputError(
            f"{name!r} is not the name of a spaCy pipeline, nor a folder that holds one. "
            "Give a full name, such as en_core_web_md or en_core_web_lg."
        )
    sources.fetch_from_first(
        f"the spaCy pipeline {name}",
        {"maker": lambda: _from_spacy(name), "conda-forge": lambda: _from_conda_forge(name)},
        allowed,
        f"On a connected machine, download the wheel of {name} {spacy_release()}.x from "
        "https://github.com/explosion/spacy-models/releases, then `pip install` it here.",
        report,
    )
    importlib.invalidate_caches()


def _from_spacy(name: str) -> None:
    from spacy import about

    sources.require_reachable(about.__compatibility__)
    sources.require_reachable(about.__download_url__.removesuffix("/download"))
    sources.run_tool([sys.executable, "-m", "spacy", "download", name])


def _from_conda_forge(name: str) -> None:
    from conda_package_streaming.extract import extract

    if (name, spacy_release()) not in CONDA_BUILDS:
        raise SourceUnavailable(f"no known build of {name} for spaCy {spacy_release()}")
    build, checksum = CONDA_BUILDS[name, spacy_release()]
    channel = (os.environ.get("NNL_CONDA_FORGE") or CONDA_FORGE).rstrip("/")
    site_packages = Path(sysconfig.get_path("purelib"))
    # Unpacked beside its destination and renamed, so that an interruption leaves no half of it.
    with tempfile.TemporaryDirectory(dir=site_packages, prefix=".nnl-") as scratch:
        package = Path(scratch, f"spacy-model-{name}-{build}")
        _download(f"{channel}/noarch/{package.name}", package, checksum)
        extract(package, scratch)
        for entry in sorted(Path(scratch, "site-packages").iterdir(), reverse=True):
            if (site_packages / entry.name).exists():
                (site_packages / entry.name).rename(Path(scratch, f"replaced-{entry.name}"))
            entry.rename(site_packages / entry.name)


def _download(url: str, destination: Path, checksum: str) -> None:
    import requests
    from tqdm import tqdm

    digest = hashlib.sha256()
    timeout = (sources.CONNECT_SECONDS, _STALL_SECONDS)
    try:
        with requests.get(url, stream=True, timeout=timeout) as response:
            if not response.ok:
                raise SourceUnavailable(f"{url} gave HTTP status {response.status_code}")
            size = int(response.headers.get("content-length", 0)) or None
            with (
                destination.open("wb") as file,
                tqdm(total=size, unit="B", unit_scale=True, disable=None) as progress,
            ):
                for block in response.iter_content(1 << 18):
                    digest.update(block)
                    progress.update(file.write(block))
    except requests.RequestException as error:
        host = urlsplit(url).netloc
        raise SourceUnavailable(f"cannot download from {host} ({type(error).__name__})") from None
    if digest.hexdigest() != checksum:
        raise SourceUnavailable(f"{url} does not have the expected checksum")
