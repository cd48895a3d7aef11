"""A claim as words to match with records: its terms, its figures and what it denies."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from nnl_allennlp.language.knowledge.quantities import Quantity, find_quantities
from nnl_allennlp.language.knowledge.quantities.intervals import Interval
from nnl_allennlp.language.knowledge.quantities.quantity import MONEY, NUMBER, PLAIN, SHARE
from nnl_allennlp.language.parsing.syntax import FINITE, SUBJECTS, syntax_of
from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.logic.proof import Span
from nnl_allennlp.proving.records.findings import Tokens
from nnl_allennlp.proving.records.keys import PERIOD_WORDS, PERIODS
from nnl_allennlp.proving.records.values import Amount, amount_of
from nnl_allennlp.proving.records.words import pieces_of, term, words_of

_EACH = ("per", "a", "an", "each", "every", "/")


@dataclass(frozen=True, slots=True)
class Stated:
    """A quantity in a sentence. `noun` is what it counts, as "units" in "24 more units"."""

    quantity: Quantity
    amount: Amount | None
    tokens: Tokens
    figure: Tokens  # those of the figure and its unit, without a bound or a preposition
    noun: Tokens

    @property
    def start(self) -> int:
        return self.quantity.start

    @property
    def dimension(self) -> str:
        return self.amount.measure.dimension if self.amount else self.quantity.dimension


class Wording:
    """A parsed sentence, whose tokens know their place in `text`."""

    def __init__(self, text: str, sentence: Sentence) -> None:
        self.text, self.syntax = text, syntax_of(sentence)
        self.forms, self.lemmas, self.tags = self.syntax.forms, self.syntax.lemmas, self.syntax.tags
        self.tokens = frozenset(range(len(self.forms)))
        self.spans = list(_spans(text, self.syntax.words))

    def span(self, tokens: Iterable[int]) -> Span:
        tokens = sorted(tokens)
        return self.spans[tokens[0]][0], self.spans[tokens[-1]][1]

    def quote(self, tokens: Iterable[int]) -> str:
        return self.text[slice(*self.span(tokens))]

    def tokens_in(self, span: Span) -> Tokens:
        return frozenset(t for t, (a, b) in enumerate(self.spans) if a < span[1] and b > span[0])

    def of_class(self, name: str, among: Iterable[int]) -> Tokens:
        """The tokens whose form or lemma is in a class of `record_words.tsv`."""
        words = words_of(name)
        return frozenset(t for t in among if self.forms[t] in words or self.lemmas[t] in words)

    def with_form(self, among: Iterable[int], *forms: str) -> Tokens:
        return frozenset(token for token in among if self.forms[token] in forms)

    def unexplained(self, among: Iterable[int]) -> list[int]:
        """The words that say more than that a record has a value."""
        among = frozenset(among)
        verbs = self.of_class("light verb", self.tokens)
        light = verbs | self.of_class("light word", among) | self.of_class("light noun", among)
        light |= {token for token in self.with_form(among, "to") if token - 1 in verbs}
        return [t for t in sorted(among - light) if self.syntax.is_word(t) or self.forms[t] == "?"]

    def gathering(self, among: Tokens) -> Tokens:
        """The words that ask for a sum, an average or an extreme."""
        superlatives = (token for token in among if self.tags[token] in ("JJS", "RBS"))
        return self.of_class("sum", among).union(self.of_class("average", among), superlatives)

    def is_reported(self, among: Tokens) -> bool:
        """Whether the subject's words are passed on, as in "One guest found it noisy"."""
        return any(self._is_subject(token) for token in self.of_class("report", among))

    def before(self, token: int) -> int:
        """The token before a phrase, past any article."""
        return token - 2 if self.syntax.form(token - 1) in ("the", "a", "an") else token - 1

    def with_term(self, wanted: str, among: Tokens) -> Tokens:
        """Where the term stands: in one token, or across two as in "take-out" and "Wi-Fi"."""
        return frozenset(
            t for group in self._terms.get(wanted, ()) if group <= among for t in group
        )

    @cached_property
    def _terms(self) -> dict[str, list[Tokens]]:
        terms = defaultdict(list)
        words = [token for token, form in enumerate(self.forms) if form != "-"]
        for token in words:
            form = self.forms[token]
            for each in {form, self.lemmas[token], *pieces_of(form)}:
                terms[term(each)].append(frozenset({token}))
        for first, second in zip(words, words[1:], strict=False):
            for joined in {
                start + self.forms[second] for start in (self.forms[first], self.lemmas[first])
            }:
                if joined.isalpha():
                    terms[term(joined)].append(frozenset(range(first, second + 1)))
        return terms

    @cached_property
    def stated(self) -> list[Stated]:
        """The quantities. The 5 of "4 stars out of 5" is part of the one before it."""
        found: list[Stated] = []
        for quantity in (end for each in find_quantities(self.syntax) for end in self._ends(each)):
            lead = list(range(max(quantity.start - 2, 0), quantity.start))
            stated = self._stated(quantity)
            if found and [self.forms[token] for token in lead] == ["out", "of"]:
                last = found.pop()
                stated = replace(last, tokens=last.tokens.union(lead, stated.tokens))
            found.append(stated)
        return found

    def _ends(self, quantity: Quantity) -> list[Quantity]:
        """The two figures of "rose from $8 to $10", which is no range."""
        links = self.with_form(range(quantity.start, quantity.end), "to")
        if (quantity.bound, quantity.aspect) != ("range", "from") or quantity.is_time or not links:
            return [quantity]
        low, high = (Fraction(value) for value, _ in quantity.interval)
        exact = replace(quantity, bound="", outer=None, rival=None)
        first = replace(exact, interval=Interval.closed(low), figure=low, end=min(links))
        last = replace(exact, interval=Interval.closed(high), figure=high, start=min(links))
        return [first, replace(last, aspect="to")]

    def _stated(self, quantity: Quantity) -> Stated:
        tokens, amount = set(range(quantity.start, quantity.end)), amount_of(quantity)
        marks = [
            t for t in sorted(tokens) if self.tags[t] in ("CD", "$", "NNP") or self._is_number(t)
        ]
        figure = frozenset(range(min(marks, default=quantity.start), quantity.end))
        if amount and amount.measure.dimension == SHARE and amount.measure.name.startswith("in "):
            amount = Amount(amount.value)  # a mark, as in "4 out of 5", or a count, as in "2 of 3"
        noun = self._counted(quantity.end) if amount and amount.measure == PLAIN else frozenset()
        after = max(noun, default=quantity.end - 1) + 1
        if amount and not amount.period:
            if self.syntax.form(after) in _EACH and self.syntax.form(after + 1) in PERIODS:
                amount = replace(amount, period=self.forms[after + 1])
                tokens |= {after, after + 1}
            elif period := PERIOD_WORDS.get(self.syntax.form(after)):
                amount, tokens = replace(amount, period=period), tokens | {after}
        if amount and not amount.period and amount.measure.dimension == MONEY:
            amount, tokens = self._with_named_period(amount, tokens)
        if quantity.rival and quantity.rival.dimension == NUMBER and self._counted(quantity.end):
            is_bare = len(tokens) == 1 and self.tags[max(self._counted(quantity.end))] == "NNS"
            if is_bare:  # "2000 units" names no year
                return self._stated(
                    replace(quantity.rival, start=quantity.start, end=quantity.end, rival=None)
                )
        return Stated(quantity, amount, frozenset(tokens), figure, noun)

    def _with_named_period(self, amount: Amount, tokens: set[int]) -> tuple[Amount, set[int]]:
        """As in "the annual cost is $480"."""
        clause = next(clause for clause in self.clauses if min(tokens) in clause)
        earlier = [t for t in sorted(clause) if t < min(tokens)]
        words = [t for t in earlier if self.forms[t] in PERIOD_WORDS and self.tags[t] == "JJ"]
        if not words or any(self.tags[t] == "CD" for t in earlier if t > words[-1]):
            return amount, tokens
        return replace(amount, period=PERIOD_WORDS[self.forms[words[-1]]]), tokens | {words[-1]}

    def _is_number(self, token: int) -> bool:
        return any(map(str.isdigit, self.forms[token]))

    def _counted(self, start: int) -> Tokens:
        end = start
        while end < len(self.tags) and self.tags[end].startswith(("NN", "JJ", "HYPH", "RBR")):
            end += 1
            if self.tags[end - 1] == "NNS" and self.tags[end : end + 1] != ("NNS",):
                break
        return frozenset(range(start, end))

    def denials_of(self, token: int, besides: Tokens = frozenset()) -> Tokens:
        """The words that deny a token: "has no lot or *garage*", "*Wi-Fi* is not available"."""
        clause = next(clause for clause in self.clauses if token in clause) - besides
        denials = {t for t in self.of_class("denial", clause) if self._denies(t)}
        verbs = [t for t in clause if self.tags[t] in FINITE]
        is_subject = bool(verbs) and token < min(verbs)
        if verbs and self.tags[min(clause)] == "IN":  # "Despite the lack of a lift, it is ..."
            comma = max(self.with_form(range(min(clause), min(verbs)), ","), default=-1)
            denials = {t for t in denials if (t < comma) == (token < comma)}
        earlier = {t for t in denials if t < token and self._reaches(t, token)}
        later = {t for t in denials if t > token and self._denies_back(t, token, is_subject)}
        is_neither = self.with_form(earlier, "nor") and len(earlier) > 1
        return frozenset(
            earlier - self.with_form(earlier, "nor") if is_neither else earlier | later
        )

    def _denies(self, token: int) -> bool:
        """As "rather than" does, and "not only" and "rather noisy" do not."""
        following = self.syntax.form(token + 1)
        is_half = self.forms[token] in ("rather", "instead") and following not in ("than", "of")
        return following != "only" and not is_half

    def _reaches(self, denial: int, token: int) -> bool:
        """A denial of one noun stops at "and" or "with": "no Wi-Fi and a casual air"."""
        between = [self.forms[t] for t in range(denial + 1, token)]
        if self.forms[denial] in ("non", "off", "unavailable", "disabled"):
            return between in ([], ["-"])
        is_list = "and" in between and between[-1] not in ("a", "an", "free")
        is_plain = not {"and", "no"} & set(between) or (is_list and self.forms[denial] == "not")
        return is_plain and not re.search(r", (?:with|making|\w+ing) ", " ".join(between) + " ")

    def _denies_back(self, denial: int, token: int, is_subject: bool) -> bool:
        between = [self.forms[t] for t in range(token + 1, denial)]
        if between[-1:] == [":"] and len(between) < 3:
            return True
        return self.forms[denial] not in ("no", "without", "non") and (is_subject or not between)

    @cached_property
    def clauses(self) -> list[Tokens]:
        """Cut at "but" and its like, and at "and" or a comma before another finite verb."""
        cuts, has_verb = [0], False
        for token, form in enumerate(self.forms):
            is_joint = form in (",", "and") and self._opens_clause(token + 1)
            if form in words_of("contrast") or (is_joint and has_verb):
                cuts.append(token)
                has_verb = False
            has_verb = has_verb or self.tags[token] in FINITE
        ends = zip(cuts, [*cuts[1:], len(self.forms)], strict=True)
        return [frozenset(range(start, end)) for start, end in ends if start < end]

    def _opens_clause(self, start: int) -> bool:
        for token in range(start, len(self.forms)):
            if self.tags[token] in FINITE:
                return True
            is_break = self.forms[token] in (",", "that", "which", *words_of("contrast"))
            if is_break or (self.forms[token] in ("and", "or") and not self._is_subject(token - 1)):
                return False
        return False

    def _is_subject(self, token: int) -> bool:
        return self.syntax.deps[token] in SUBJECTS


def _spans(text: str, words: Iterable[str]) -> Iterator[Span]:
    """A word that the parser respelled, such as a curly quote, gets an empty span."""
    straight = text.replace("’", "'")
    position = 0
    for word in words:
        start = straight.find(word, position, position + len(word) + 8)
        start, position = (start, start + len(word)) if start >= 0 else (position, position)
        yield start, position
