"""How large a source may be."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.errors import InputError

MAX_WORDS = 200_000
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_PAGES = 2_000
MAX_FILES = 2_000
MAX_FILE_BYTES = 100 * 2**20
MAX_MARKUP_BYTES = 30 * 2**20  # of a web page, or of a Word file's XML once it is unpacked


def check_size(texts: Sequence[str], role: str) -> None:
    if sum(map(len, texts)) > MAX_CHARACTERS or sum(len(t.split()) for t in texts) > MAX_WORDS:
        raise too_long(role)


def too_long(role: str) -> InputError:
    return over_limit(f"the {role}", f"{MAX_WORDS:,} words or {MAX_CHARACTERS:,} characters")


def over_limit(what: str, limit: str) -> InputError:
    return InputError(f"{what} is over the limit of {limit}; divide it, and check each piece")
