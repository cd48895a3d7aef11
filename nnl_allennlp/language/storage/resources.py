"""Find and open the WordNet that is on this machine. Nothing here downloads: `nnl setup` does."""

from __future__ import annotations

import os
import zipfile
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from nnl_allennlp.errors import MissingResourceError

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

SYSTEM_WORDNET = Path("/usr/share/wordnet")
WORDNET_FILES = tuple(
    name
    for part in ("noun", "verb", "adj", "adv")
    for name in (f"index.{part}", f"data.{part}", f"{part}.exc")
)


def data_folder() -> Path:
    """Where `nnl setup` keeps what it gets: $NNL_DATA, or the user's data folder."""
    base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(os.environ.get("NNL_DATA") or Path(base) / "nnl_allennlp").absolute()


def holds_wordnet(folder: Path) -> bool:
    return all((folder / name).is_file() for name in WORDNET_FILES)


def find_wordnet() -> Path | None:
    """A WordNet folder or NLTK's `wordnet.zip`: ours first, then NLTK's, then the system's."""
    if holds_wordnet(data_folder() / "wordnet"):
        return data_folder() / "wordnet"

    import nltk.data

    for root in nltk.data.path:
        corpora = Path(root) / "corpora"
        if holds_wordnet(corpora / "wordnet"):
            return corpora / "wordnet"
        if zipfile.is_zipfile(corpora / "wordnet.zip"):
            return corpora / "wordnet.zip"
    return SYSTEM_WORDNET if holds_wordnet(SYSTEM_WORDNET) else None


@lru_cache(maxsize=1)
def open_wordnet() -> WordNetCorpusReader:
    """NLTK's reader over English WordNet, opened once a process."""
    from nnl_allennlp.language.storage.wordnet_reader import EnglishWordNetReader

    location = find_wordnet()
    if location is None:
        raise MissingResourceError("WordNet is not installed. Get it with: nnl setup")
    return EnglishWordNetReader(location)
