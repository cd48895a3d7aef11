"""The optional keys of a prediction request."""

from __future__ import annotations

from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.layouts import plain_name
from nnl_allennlp.files.lexicon import lexicon_entry
from nnl_allennlp.files.row import Row
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon


def request_id(row: Row) -> dict[str, Any]:
    """The `id` of a row that has an error, as far as it can be found."""
    for wanted in ("id", "pairid"):
        for name, value in row.cells.items():
            if plain_name(str(name)) == wanted and value is not None:
                return {"id": value.strip() if row.header else value}
    return {}


def request_lexicon(row: Row) -> list[list[str]] | None:
    """The row's own lexicon entries. A path is refused: a request must not open files."""
    entries = None if row.header else row.cells.get("lexicon")
    if entries is None:
        return None
    if not isinstance(entries, (list, tuple)):
        raise InputError(
            "the lexicon is not a list of [term, relation, term]; write it like "
            '[["statin", "forward_entailment", "drug"]]'
        )
    return [lexicon_entry(entry) for entry in entries]


def request_lexicons(
    row: Row, shared: TermLexicon | None
) -> TermLexicon | tuple[TermLexicon, ...] | None:
    """The lexicons for a row, its own first. In Python, its own may be a ready `TermLexicon`."""
    own = None if row.header else row.cells.get("lexicon")
    if not isinstance(own, TermLexicon):
        entries = request_lexicon(row)
        own = TermLexicon(entries) if entries else None
    return (own, shared) if own and shared else own or shared
