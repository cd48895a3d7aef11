"""What the clause around two quantities does to their relation."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from nnl_allennlp.language.knowledge.grants import Use, is_granted
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities import (
    FEW,
    LEMMAS,
    Quantity,
    compare,
    find_quantities,
)
from nnl_allennlp.language.parsing.clauses import ancestors, tense_of
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.projectivity import Signature, compose
from nnl_allennlp.logic.relations import Relation

_DIRECTIONS = {"since": 1, "until": -1, "till": -1}


class Placed(NamedTuple):
    """A quantity in its sentence."""

    marked: MarkedSentence
    quantity: Quantity

    @property
    def syntax(self) -> Syntax:
        return syntax_of(self.marked.sentence)

    @property
    def words(self) -> list[str]:
        return list(self.marked.words[self.quantity.start : self.quantity.end])

    @property
    def top(self) -> int:
        """Its token that lies highest in the parse."""
        tops = self.syntax.tops(self.quantity.start, self.quantity.end)
        return min(reversed(tops), key=lambda token: len(list(ancestors(self.syntax, token))))

    @property
    def signature(self) -> Signature:
        """The projectivity of its place, apart from what the quantity itself does."""
        own = range(self.quantity.start, self.quantity.end)
        scopes = self.marked.scopes_over(own[-1])
        return compose(s.signature for s in scopes if not (s.trigger and s.trigger[-1] in own))

    @property
    def path(self) -> list[int]:
        """The tokens from its top up to its verb, or to the root if there is none."""
        tokens = list(ancestors(self.syntax, self.top))
        verbs = [
            place for place, token in enumerate(tokens) if self.syntax.is_verb(token) and place
        ]
        return tokens[: verbs[0] + 1] if verbs else tokens

    @property
    def is_in_subject(self) -> bool:
        return any(self.syntax.deps[token] in SUBJECTS for token in self.path[:-1])

    def is_under(self, kind: str) -> bool:
        """Whether a modal or a verb of this kind in `quantity_contexts.tsv` governs it."""
        syntax = self.syntax
        return not self.is_in_subject and any(
            syntax.lemmas[word] in LEMMAS[kind]
            for token in ancestors(syntax, self.top)
            for word in (token, *syntax.dependents(token, "aux"))
            if word < self.quantity.start
        )


def relate(old: Placed, new: Placed) -> Judgement:
    """The relation of one quantity to another in its place, before polarity is applied."""
    if any(
        change.quantity.aspect == "by" and _is_level(level)
        for change, level in ((old, new), (new, old))
    ):
        return by_rule(Relation.INDEPENDENCE, "change and level")
    judgement = compare(old.quantity, new.quantity, _is_loose(old, new))
    if judgement.relation in (Relation.EQUIVALENCE, Relation.INDEPENDENCE):
        return judgement
    if old.signature.polarity != "down" and (limit := _of_limits(old, new, judgement)):
        return limit
    if old.quantity.is_bounded and (threshold := _of_thresholds(old, new, judgement)):
        return threshold
    if old.quantity.is_time:
        return _of_times(old, new, judgement)
    return judgement


def _is_level(placed: Placed) -> bool:
    """As in "profit was 5%", but not "the rise was 5%"."""
    syntax, path = placed.syntax, placed.path
    is_predicate = len(path) == 2 and syntax.lemmas[path[1]] == "be"
    return is_predicate and LEMMAS["change"].isdisjoint(syntax.lemmas)


def _is_loose(old: Placed, new: Placed) -> bool:
    """To say "three dogs bark" leaves room for a fourth, and "she has three dogs" hardly does."""
    if old.signature.polarity == "down":
        return True
    is_few = all((side.quantity.figure or 0) <= FEW for side in (old, new))
    syntax, start = old.syntax, old.quantity.start
    is_tally = syntax.forms[start].isdigit() or (start > 0 and syntax.tags[start - 1] == "DT")
    is_presented = old.is_in_subject or bool(syntax.dependents(old.path[-1], "expl"))
    is_told = old.quantity.dimension == "time" and tense_of(syntax, old.path[-1]) == "past"
    return is_few and not is_tally and (is_told or (is_presented and old.quantity.is_count))


def _of_limits(old: Placed, new: Placed, judgement: Judgement) -> Judgement | None:
    """To say "you may take up to 4" grants no fifth, although 4 is less than 5."""
    bounds = {old.quantity.bound, new.quantity.bound}
    is_allowance = old.is_under("permission") or old.syntax.forms[old.quantity.start] == "up"
    why = "A limit that is stated is usually the whole of what is allowed."
    if is_allowance and bounds <= {"<", "<="}:
        is_wider = judgement.relation is Relation.FORWARD_ENTAILMENT
        relation = Relation.ALTERNATION if is_wider else Relation.FORWARD_ENTAILMENT
        return by_rule(relation, "limit").doubted(why)
    if (is_allowance and new.quantity.is_bounded) or old.is_under("obligation"):
        return judgement.doubted("The figure may be a limit that a rule sets, and no measurement.")
    return None


def _of_thresholds(old: Placed, new: Placed, judgement: Judgement) -> Judgement | None:
    """ "Over 18" measures one patient, but says whom a drug is "for patients over 18"."""
    syntax, verb = old.syntax, old.path[-1]
    is_general = not syntax.is_verb(verb) or (
        tense_of(syntax, verb) != "past" and syntax.tags[verb] != "VBG"
    )
    if _follows_a_bare_plural(old):
        is_widened = judgement.relation is Relation.FORWARD_ENTAILMENT and new.quantity.is_bounded
        lemma = syntax.lemmas[verb]
        is_of_all = old.is_in_subject or not is_granted(Use.BARE_OBJECT, lemma)
        if is_general and is_widened and is_of_all and old.signature.polarity == "up":
            return by_rule(Relation.INDEPENDENCE, "threshold")
    elif not (is_general and _is_a_circumstance(old)):
        return None
    return judgement.doubted("The figure may be a threshold that a rule sets, and no measurement.")


def _follows_a_bare_plural(placed: Placed) -> bool:
    """As in "orders over $50" and "firms with over 50 staff", wherever the parse hangs it."""
    syntax, before = placed.syntax, placed.quantity.start - 1
    before -= syntax.form(before) in ("of", "with", "aged")
    if before < 0 or syntax.tags[before] != "NNS":
        return False
    return not syntax.dependents(before, "det", "poss", "nummod")


def _is_a_circumstance(placed: Placed) -> bool:
    """As in "freezes below 0 degrees", and not in "is below 0 degrees" or "weighs over 5 kg"."""
    syntax, (*phrase, verb) = placed.syntax, placed.path
    is_state = syntax.lemmas[verb] == "be" and not syntax.dependents(verb, "acomp")
    is_led = any(syntax.deps[token] == "prep" for token in phrase)
    return is_led and not is_state and not placed.is_in_subject


def _of_times(old: Placed, new: Placed, judgement: Judgement) -> Judgement:
    """One is born once, but may visit in two years; and a quarter's revenue is not the year's."""
    syntax, verb = old.syntax, old.path[-1]
    is_acted_on = bool(syntax.dependents(verb, "dobj", "auxpass"))  # "the bomb was dropped"
    is_total = (syntax.lemmas[verb] in LEMMAS["change"] and not is_acted_on) or any(
        other.dimension in ("money", "share") and Placed(old.marked, other).path[-1] == verb
        for other in find_quantities(syntax)
    )
    if is_total and judgement.relation is not Relation.ALTERNATION and not new.quantity.is_bounded:
        return by_rule(Relation.INDEPENDENCE, "period of a total")
    if judgement.relation is Relation.ALTERNATION and (_reaches(old, new) or _reaches(new, old)):
        return by_rule(Relation.INDEPENDENCE, "open period")
    if judgement.relation is Relation.ALTERNATION and _may_recur(old) and _may_recur(new):
        return by_rule(Relation.INDEPENDENCE, "overlapping times")
    if not is_total and _happens_once(old):
        return judgement
    return replace(judgement, assumption="").doubted("It may last a while, or happen many times.")


def _reaches(end: Placed, date: Placed) -> bool:
    """The time "since 1992" takes in 1993, and the time "until 1992" takes in 1991."""
    ours, theirs = (_DIRECTIONS.get(p.syntax.form(p.quantity.start - 1), 0) for p in (end, date))
    return ours != theirs and ours * (date.quantity.magnitude - end.quantity.magnitude) > 0


def _may_recur(date: Placed) -> bool:
    """One may live in Rome in two years, and write a novel in each. "Since" names one start."""
    syntax, path = date.syntax, date.path
    things = syntax.dependents(path[-1], "dobj")
    articles = {syntax.forms[word] for thing in things for word in syntax.dependents(thing, "det")}
    is_lasting = syntax.lemmas[path[-1]] in LEMMAS["lasting"] or (
        syntax.tags[path[-1]] == "VBG" and tense_of(syntax, path[-1]) == "past"
    )
    is_open = is_lasting or bool(articles & {"a", "an", "some"})
    return is_open and len(path) == 2 and date.quantity.bound != "span"


def _happens_once(date: Placed) -> bool:
    syntax, path = date.syntax, date.path
    verb = path[-1]
    parties = syntax.dependents(verb, "dobj", *SUBJECTS)
    if len(path) != 2 or any(syntax.tags[party] == "NNS" for party in parties):
        return False
    if syntax.lemmas[verb] == "be":  # "the meeting is on March 14"
        return set(syntax.dependents(verb, "attr", "acomp", "prep", "advmod")) <= {date.top}
    return syntax.lemmas[verb] in LEMMAS["once"]
