"""Which column holds what, in each corpus that we know."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nnl_allennlp.errors import InputError

# Other names for a role, in any layout.
_ALIASES = {
    "premise": (),
    "premises": ("premises",),
    "hypothesis": (),
    "label": ("gold_label", "label"),
    "id": ("id", "pairID"),
    "monotonicity": ("monotonicity", "genre"),
    "hypothesis_parse": ("hypothesis_binary_parse", "sentence2_binary_parse"),
}
ROLES = tuple(_ALIASES)


@dataclass(frozen=True)
class Layout:
    name: str
    premise: str
    hypothesis: str
    labels: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # columns that tell it from a layout further down
    two_way: bool = False


# The first that fits is taken. MED has MultiNLI's columns, and shows only in its `genre` values.
LAYOUTS = (
    Layout("fracas", "premise", "hypothesis", needs=("fracas_answer", "premise_count", "section")),
    Layout("plain", "premise", "hypothesis"),
    Layout("snli", "sentence1", "sentence2"),
    Layout("med", "sentence1", "sentence2", two_way=True),
    Layout("help", "ori_sentence", "new_sentence", two_way=True),
    Layout(
        "sick",
        "sentence_A",
        "sentence_B",
        ("entailment_judgment", "%entailment_judgment", "entailment_label"),
    ),
    Layout("two_hop", "sent1", "sent2", ("new_label",), ("consistent", "formula", "start_ends")),
)


@dataclass(frozen=True)
class Columns:
    """A layout in one file: for each role, and each column that it `needs`, the file's own name."""

    layout: Layout
    names: Mapping[str, str]


def plain_name(name: str) -> str:
    """A column name or label without case, padding or word breaks: `Gold Label` is `gold_label`."""
    return re.sub(r"[\s_\u200b\ufeff]+|(?<=\w)-", "", name).casefold()


class LayoutFinder:
    """Matches column names to a layout: any, or the `pinned` one. `columns` renames roles."""

    def __init__(self, pinned: str | None = None, columns: Mapping[str, str] | None = None) -> None:
        self._layouts = [layout for layout in LAYOUTS if pinned in (None, layout.name)]
        if not self._layouts:
            known = ", ".join(layout.name for layout in LAYOUTS)
            raise InputError(f"{pinned!r} is not a layout; use one of {known}")
        self._own = dict(columns or {})
        for role, name in self._own.items():
            if role not in ROLES or not isinstance(name, str):
                raise InputError(
                    f"`columns` has {role!r}: {name!r}; it maps {', '.join(ROLES)} to column names"
                )

    @property
    def wanted(self) -> str:
        """The sentence columns that would do, for an error message."""
        pairs = dict.fromkeys(
            f"{self._choices(layout, 'premise')[0]} and {self._choices(layout, 'hypothesis')[0]}"
            for layout in self._layouts
        )
        needs = self._layouts[0].needs if len(self._layouts) == 1 else ()
        more = f", with {', '.join(needs)}" if needs else ""
        return f"{', or '.join(pairs)}{more}; for other names, set `columns`"

    def fits(self, names: Iterable[str]) -> bool:
        plain = set(map(plain_name, names))
        return any(not self._missing(layout, plain) for layout in self._layouts)

    def find(self, names: Iterable[str]) -> Columns:
        spellings: dict[str, list[str]] = {}
        for name in names:
            spellings.setdefault(plain_name(str(name)), []).append(name)
        layout = next((x for x in self._layouts if not self._missing(x, spellings)), None)
        if layout is None:
            raise InputError(self._what_is_missing(spellings))
        found = {}
        for role in (*ROLES, *layout.needs):
            choices = map(plain_name, self._choices(layout, role))
            matches = next((spellings[name] for name in choices if name in spellings), [])
            if len(matches) > 1:
                both = " and ".join(repr(name) for name in matches)
                raise InputError(f"the columns {both} have the same name; rename or remove one")
            if matches:
                found[role] = matches[0]
        return Columns(layout, found)

    def _choices(self, layout: Layout, role: str) -> tuple[str, ...]:
        usual = {"premise": (layout.premise,), "hypothesis": (layout.hypothesis,)}
        usual_names = layout.labels if role == "label" else usual.get(role, ())
        own = (self._own[role],) if role in self._own else ()
        return (*own, *usual_names, *_ALIASES.get(role, (role,)))

    def _missing(self, layout: Layout, present: Iterable[str]) -> list[str]:
        def has(role: str) -> bool:
            return any(plain_name(name) in present for name in self._choices(layout, role))

        first = "premises" if has("premises") else "premise"
        return [role for role in (first, "hypothesis", *layout.needs) if not has(role)]

    def _what_is_missing(self, present: Iterable[str]) -> str:
        for layout in self._layouts:
            missing = self._missing(layout, present)
            if len(missing) == 1:
                return f"the key {self._choices(layout, missing[0])[0]!r} is missing; add it"
        return f"the keys of both sentences are missing; give {self.wanted}"
