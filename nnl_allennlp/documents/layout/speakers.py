"""Finds the turns of a dialogue: "[00:04] Agent: How can I help?"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from nnl_allennlp.documents.layout.line_ends import is_stopped
from nnl_allennlp.documents.layout.words import LABELS, ROLES
from nnl_allennlp.language.discourse.references import GENDERS

_TIME = r"[\[(]?(?:\d{4}-\d\d-\d\d[ T])?\d{1,2}:\d\d(?::\d\d)?(?: ?[APap][Mm])?[\])]?"
_LABEL = re.compile(
    rf"(?P<before>{_TIME}\s+(?:- )?)?(?P<name>[^\W\d][\w.'’-]*(?: [\w.'’-]+){{0,3}}?)"
    rf"(?P<after> {_TIME})?(?: \([^()]{{1,30}}\))?:\s+(?=\S)"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")


def label_of(line: str) -> re.Match[str] | None:
    """The few words before a colon that open a line, as the group `name`."""
    return _LABEL.match(line)


def speakers_of(lines: Iterable[str]) -> frozenset[str]:
    """The labels that name speakers. Those of a form, such as "Price: $5", do not."""
    labels = [m for m in map(label_of, lines) if m and _may_be_speaker(m["name"])]
    turns = Counter(label["name"] for label in labels)
    said = [label.string[label.end() :] for label in labels]
    if len(turns) < 2:
        return frozenset()
    is_timed = all(label["before"] or label["after"] for label in labels)
    has_roles = sum(map(_is_role, turns)) > 1
    are_sentences = 2 * sum(map(is_stopped, said)) > len(said)
    are_people = any(name.split()[0].lower() in GENDERS for name in turns)
    is_exchange = max(turns.values()) > 1 and (are_people or any("?" in text for text in said))
    is_talk = is_exchange or any(map(_FIRST_PERSON.search, said))
    is_dialogue = is_timed or (are_sentences and (has_roles or is_talk))
    return frozenset(turns if is_dialogue else ())


def _is_role(name: str) -> bool:
    return name.split()[0].lower() in ROLES


def _may_be_speaker(name: str) -> bool:
    is_name = not any(word.islower() for word in name.split())
    return _is_role(name) or (is_name and name.split()[0].lower() not in LABELS)
