"""Reads a sentence of the checked text with the heading, label or lead-in above it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nnl_allennlp.language.discourse.completion import (
    JOINED_LIST,
    ends_open,
    placeholder_of,
    under_heading,
    under_lead_in,
)
from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.knowledge.sorts import sort_of
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.verifying.claims.framing import capitalised
from nnl_allennlp.verifying.claims.meanings import UNDER_A_HEADING, Meaning
from nnl_allennlp.verifying.claims.pleasantries import is_bare_title, presents
from nnl_allennlp.verifying.claims.vocabulary import has_a, is_a, topic_stems, words_in
from nnl_allennlp.verifying.claims.wholeness import is_bare, is_whole

_LABEL = re.compile(r"(?P<label>(?:[^\s:,.]+ ){0,5}?[^\s:,.]+)(?::| [–—]| --?) (?P<rest>\S.*)")
_THINGS = ("", "animal", "artifact", "body", "food", "location", "object", "person", "plant")
_OFFERINGS = ("plan", "tier", "model", "edition", "account", "membership", "package", "ticket")
_LONGEST_TOPIC = 4  # words
_GOVERNS = re.compile(
    r"^(?:if|when|unless|only|for|on|with)\b[^,]*:$|\b(?:that|if|when|unless|must|should|can):$",
    re.IGNORECASE,
)
_PRESENTING = re.compile(r"^(?:here|below)(?:'s| is| are) (?:some (?:of )?)?", re.IGNORECASE)


class Settings:
    def __init__(self, marker: SentenceMarker) -> None:
        self._marker = marker

    def form(self, text: str) -> Form:
        return form_of(self._marker.mark([text])[0])

    def is_whole(self, text: str) -> bool:
        return is_whole(text, self._marker)

    def split_label(self, sentence: str) -> tuple[str, str]:
        """ "Returns" and the rest, for "Returns: They are free". A label that is a claim stays."""
        match = _LABEL.fullmatch(sentence)
        if match is None or has_a(match["label"], "negator", "denial") or _is_open(match["label"]):
            return "", sentence
        label, rest = match["label"], capitalised(match["rest"])
        has_figure = any(map(str.isdigit, label)) and not is_bare_title(label)
        is_claim = has_figure or self.form(label) in (Form.STATEMENT, Form.CIRCUMSTANCE)
        return ("", sentence) if is_claim and len(label.split()) > 1 else (label, rest)

    def only_leads_in(self, lead_in: str) -> bool:
        """Whether a line that ends in a colon says nothing without its list."""
        [marked] = self._marker.mark([lead_in.rstrip(": ")])
        if presents(lead_in) or form_of(marked) is not Form.STATEMENT or ends_open(marked):
            return True
        points_ahead = bool(placeholder_of(syntax_of(marked.sentence)))
        return points_ahead and not any(word.isdigit() for word in words_in(lead_in))

    def read(self, sentence: str, lead_ins: Sequence[str], topics: Sequence[str]) -> Meaning:
        """`lead_ins` are those of the lists around it, and `topics` its headings and its label;
        both run from the outermost inwards."""
        topics = [topic for topic in topics if not is_bare_title(topic)]
        meaning = self._in_list(sentence, lead_ins[-1]) if lead_ins else None
        unjoined = [line for line in lead_ins[: -1 if meaning else None] if _may_qualify(line)]
        if meaning is None and not self.is_whole(sentence):
            meaning = self._completed(sentence, topics)
        meaning = meaning or Meaning(sentence)
        for above in reversed([*topics, *unjoined]):
            if not meaning.is_fragment:
                meaning = self._about(meaning, above.rstrip(": "))
        return meaning

    def read_field(
        self, label: str, value: str, topics: Sequence[str], lead_ins: Sequence[str]
    ) -> Meaning:
        """ "Price: $40" under "Pro" becomes "The price of Pro is $40."."""
        above = [title.rstrip(": ") for title in (*topics, *lead_ins)]
        owner = next(filter(_names_a_thing, reversed(above)), "")
        if not _names_a_thing(label):
            return self.read_cell(owner, label, value)
        if completion := under_heading(label, value, self._marker):
            return Meaning.of(completion)
        doubt = Doubt(UNDER_A_HEADING, f"“{label}: {value}” may mean something else.")
        aspects = [
            title for title in above[-1:] if not is_bare_title(title) and not presents(title)
        ]
        return Meaning(": ".join([*aspects, label, value]), (doubt,))

    def read_cell(self, row: str, column: str, value: str) -> Meaning:
        """A cell as a statement: "The cost of Express is $12.99."."""
        doubt = Doubt(UNDER_A_HEADING, f"“{column}: {value}” may mean something else.")
        if row and _names_a_thing(column) and not _names_a_thing(row):  # things side by side
            row, column = column, row
        name = re.sub(r"\b[A-Z](?=[a-z]+\b)", lambda capital: capital[0].lower(), column)
        if is_a(answer := value.rstrip(".").lower(), "yes", "no"):
            has = "has" if is_a(answer, "yes") else "does not have"
            there = "There is" if is_a(answer, "yes") else "There is no"
            return Meaning(f"{row} {has} {name}." if row else f"{there} {name}.", (doubt,))
        verb = "are" if re.search(r"[^su]s$", name) else "is"
        owner = f" of {row}" if row else ""
        return Meaning(f"The {name}{owner} {verb} {value.rstrip('.')}.", (doubt,))

    def _in_list(self, item: str, lead_in: str) -> Meaning | None:
        """A whole sentence is joined only to a lead-in that denies it or sets a condition."""
        governs = has_a(lead_in, "negator", "denial") or _GOVERNS.search(lead_in)
        if not governs and (self.is_whole(item) or not _may_qualify(lead_in)):
            return None
        if not presents(lead_in) and (joined := under_lead_in(lead_in, item, self._marker)):
            return Meaning.of(joined)
        doubt = Doubt(JOINED_LIST, f"“{lead_in}” may change what “{item}” says.")
        return Meaning(capitalised(f"{_PRESENTING.sub('', lead_in)} {item}"), (doubt,))

    def _completed(self, fragment: str, topics: Sequence[str]) -> Meaning:
        if not topics:
            return Meaning.fragment(fragment, is_bare(fragment, self._marker))
        things = [topic for topic in topics if _names_a_thing(topic)]
        topic = (things or topics)[-1]
        completion = under_heading(topic, fragment, self._marker) if things else None
        if completion := completion or under_lead_in(f"{topics[-1]}:", fragment, self._marker):
            return Meaning.of(completion)
        doubt = Doubt(UNDER_A_HEADING, f"“{fragment}” may be said of something else.")
        return Meaning(f"{topics[-1]}: {fragment}", (doubt,))

    def _about(self, meaning: Meaning, topic: str) -> Meaning:
        """A statement under "Lamps" that does not name them may hold of lamps alone."""
        is_denying = has_a(topic, "negator", "denial")
        if topic_stems(topic) <= topic_stems(meaning.text) and not is_denying:
            return meaning
        doubt = Doubt(UNDER_A_HEADING, f"“{topic}” may change what the claim says.")
        if not is_denying and (named := _with_full_name(meaning.text, topic)):
            return meaning.guessed(named, doubt)
        is_named = is_denying or _names_a_thing(topic)
        return meaning.guessed(f"{topic}: {meaning.text}" if is_named else meaning.text, doubt)


def _may_qualify(lead_in: str) -> bool:
    """Not so "Key points:" and "Here is a summary:". "You need:" is part of its items."""
    return words_in(lead_in)[:1] == ["you"] or not is_bare_title(lead_in)


def _is_open(label: str) -> bool:
    """Whether it ends inside a quotation or a bracket, as in a title with a subtitle."""
    return label.count('"') % 2 == 1 or label.count("(") > label.count(")")


def _with_full_name(sentence: str, topic: str) -> str:
    """Under "Pro plan", "This plan is free." becomes "The Pro plan is free."."""
    name = re.sub(r"^(?i:the) | \(.*\)$", "", topic)
    *modifiers, noun = name.split() or [""]
    if not 0 < len(modifiers) < _LONGEST_TOPIC:
        return ""
    short = re.search(rf"\b(?:this|these) {re.escape(noun)}\b", sentence, re.IGNORECASE)
    if short is None:
        return ""
    return capitalised(f"{sentence[: short.start()]}the {name}{sentence[short.end() :]}")


def _names_a_thing(topic: str) -> bool:
    """As "Lamps" and "Quillstack Pro" do, and not "Side effects", which is an aspect of one."""
    words = words_in(topic)
    if not 0 < len(words) <= _LONGEST_TOPIC or presents(topic):
        return False
    noun = open_wordnet().morphy(words[-1], "n") or words[-1]
    return sort_of(noun, "n") in _THINGS or noun in _OFFERINGS
