"""What an answer cites: each sentence or cell of the source, with its place and its context."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nnl_allennlp.explain.outcomes import describe_outcome

Item = Mapping[str, Any]  # of an answer's `evidence` or `conflict`

MOST_QUOTED = 12  # a sum may rest on thousands of cells, which only the JSON lists in full


def evidence_of(answer: Mapping[str, Any]) -> list[Item]:
    """The items to quote. A heading that is shown as another's context is not quoted again."""
    if not (items := answer.get("evidence")):
        # A chain through the clauses of a single premise has no `evidence`, but has read it.
        read = (item for item in answer.get("readings", ()) if "premise" in item)
        texts = {item["premise"]: item["text"] for item in read}
        return [{"index": index, "text": text} for index, text in texts.items()]
    needed = {link.get("premise") for lemma in answer.get("lemmas", ()) for link in lemma["from"]}

    def is_context(item: Item) -> bool:
        later = items[items.index(item) + 1 :]
        return any(item["text"] in other.get("context", ()) for other in later)

    return [
        item for item in items if item["index"] in needed or is_value(item) or not is_context(item)
    ]


def cited_by(answer: Mapping[str, Any]) -> Iterator[tuple[Item, str]]:
    """All that the answer and its parts cite, each with the label that it gives."""
    for part in answer.get("parts", ()):
        yield from cited_by(part)
    for item in (*answer.get("evidence", ()), *answer.get("conflict", ())):
        yield item, item.get("label", answer["label"])


def cite_all(items: Sequence[Item]) -> list[str]:
    rest = len(items) - MOST_QUOTED
    return [*map(cite, items[:MOST_QUOTED]), *([f"… and {rest:,} more"] if rest > 0 else ())]


def cite(item: Item) -> str:
    """Such as: [3] “Covered for 5 years.” (policy.pdf, page 2; Warranty › Rugs)"""
    verdict = describe_outcome(item) if "label" in item else ""  # it is in conflict
    notes = "; ".join(filter(None, (place_of(item), context_of(item), verdict)))
    return f"[{item['index'] + 1}] “{one_line(item['text'])}”{notes and f' ({notes})'}"


def place_of(item: Item) -> str:
    """Such as `prices.xlsx, cell B4`, or `source 2` for the second of a list."""
    place = item.get("place", {})
    names = [source_name(place.get("source", ""))]
    names += [f"{unit} {place[unit]}" for unit in ("page", "cell") if place.get(unit)]
    return ", ".join(filter(None, [*names, place.get("pointer")]))


def source_name(name: str) -> str:
    return f"source {name}" if name.isdecimal() else name


def context_of(item: Item) -> str:
    return " › ".join(map(one_line, item.get("context", ())))


def is_value(item: Item) -> bool:
    """Whether it is a cell of a table or a value of a record, and not a sentence."""
    return not {"cell", "pointer"}.isdisjoint(item.get("place", ()))


def anchor_of(item: Item) -> str:
    """An id for a page, which is the same whichever claim cites the item."""
    identity = [item.get(key) for key in ("index", "span", "place", "text")]
    return f"cited-{hashlib.sha256(ascii(identity).encode()).hexdigest()[:12]}"


def one_line(text: str) -> str:
    return " ".join(text.split())
