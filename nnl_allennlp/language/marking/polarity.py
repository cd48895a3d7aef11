"""Marks every token of a parsed sentence with the projectivity of its position."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from nnl_allennlp.language.knowledge.quantities import find_quantities
from nnl_allennlp.language.marking.operators import Match, Operator, OperatorLexicon, read_operators
from nnl_allennlp.language.marking.scopes import FINDERS, Arguments
from nnl_allennlp.language.parsing.clauses import first_conjunct, tense_of
from nnl_allennlp.language.parsing.repair import repaired
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence, Mention, Scope, Sentence
from nnl_allennlp.language.text.tables import read_table, word_class
from nnl_allennlp.logic.projectivity import IDENTITY, Signature

# Under the same-referent assumption these phrases name one thing, so exclusion passes through.
_SAME_REFERENT = {
    "indefinite": IDENTITY,
    "definite": IDENTITY,
    "numeral": Signature.MULTIPLICATIVE,
}


class PolarityMarker:
    """
    `operators` are further rows of the operator lexicon, which win over the shipped ones.
    With `same_referent`, "a", "the" and bare numerals refer to the same things in both sentences.
    """

    def __init__(
        self, operators: Sequence[Mapping[str, Any]] = (), same_referent: bool = True
    ) -> None:
        rows = [*operators, *read_table("operators")]
        entries = [operator for row in rows for operator in read_operators(row, FINDERS)]
        self._lexicon = OperatorLexicon(map(_refer, entries) if same_referent else entries)

    def mark(self, sentence: Sentence) -> MarkedSentence:
        sentence = repaired(sentence)
        syntax = syntax_of(sentence)
        found = list(self._find(syntax))
        denied = [arguments.scope for match, arguments in found if match.operator.kind == "absence"]
        scopes = [scope for scope in _generic_subjects(syntax) if scope.tokens not in denied]
        mentions = []
        for match, arguments in found:
            operator = match.operator
            if operator.meaning.startswith("any") and _is_licensed(syntax, match, scopes):
                meaning = operator.meaning.replace("any", "some")
                some = Signature.ADDITIVE
                operator = replace(operator, restrictor=some, scope=some, meaning=meaning)
            trigger = tuple(range(match.start, match.end))
            name = " ".join(syntax.forms[match.start : match.end])
            scopes.extend(
                Scope(name, trigger, _with_hyphens(syntax, tokens), signature)
                for tokens, signature in (
                    (arguments.restrictor, operator.restrictor),
                    (arguments.scope - arguments.restrictor - set(trigger), operator.scope),
                    (match.number_tokens, operator.number),
                )
                if tokens and signature is not IDENTITY
            )
            mentions.append(
                Mention(match.start, match.end, operator.kind, operator.meaning, match.number)
            )
        return MarkedSentence(sentence, tuple(reversed(scopes)), tuple(mentions))

    def _find(self, syntax: Syntax) -> Iterator[tuple[Match, Arguments]]:
        """The operators from left to right, which is from the outermost inwards."""
        position = 0
        while position < len(syntax):
            for match in self._lexicon.matches(syntax, position):
                if _is_measurement(syntax, match):
                    continue
                if (arguments := FINDERS[match.operator.kind](syntax, match)) is not None:
                    yield match, arguments
                    position = match.end - 1
                    break
            position += 1


def _is_measurement(syntax: Syntax, match: Match) -> bool:
    """The figure in "rose 5%", "weighs 5 kg" or "in 1990" counts nothing, so it has no scope."""
    return match.start in match.number_tokens and any(
        quantity.start <= match.start and match.end <= quantity.end
        for quantity in find_quantities(syntax)
        if quantity.dimension != "number" and syntax.form(quantity.end) != "of"
        if quantity.is_time or not quantity.is_bounded
    )


def _with_hyphens(syntax: Syntax, tokens: Collection[int]) -> frozenset[int]:
    """A hyphen is part of its word, though a noun phrase leaves punctuation out."""
    if "-" not in syntax.forms:
        return frozenset(tokens)
    hyphens = {t + 1 for t in tokens if syntax.form(t + 1) == "-" and t + 2 in tokens}
    return frozenset(hyphens.union(tokens))


def _refer(operator: Operator) -> Operator:
    if operator.meaning not in _SAME_REFERENT:
        return operator
    signature = _SAME_REFERENT[operator.meaning]
    return replace(operator, restrictor=signature, scope=signature)


def _is_licensed(syntax: Syntax, match: Match, outer: list[Scope]) -> bool:
    """Whether "any" means "some": under an operator that is not upward, or in a question."""
    return syntax.forms[-1] == "?" or any(
        match.start in scope.tokens and scope.signature.polarity != "up" for scope in outer
    )


def _generic_subjects(syntax: Syntax) -> Iterator[Scope]:
    """ "Cats that purr like milk" and "Patients should rest" are about all such things."""
    for noun, dep in enumerate(syntax.deps):
        if dep in SUBJECTS and syntax.tags[noun] in ("NN", "NNS") and _is_general(syntax, noun):
            phrase = syntax.noun_phrase(noun)
            if all(_is_descriptive(syntax, token) for token in phrase if token < noun):
                yield Scope("generic plural", (), frozenset(phrase), Signature.ANTI_ADDITIVE)


def _is_general(syntax: Syntax, noun: int) -> bool:
    """Whether a clause states a rule about its subject, and not an event."""
    verb, tense = syntax.heads[noun], tense_of(syntax, syntax.heads[noun])
    is_pronoun = syntax.forms[noun].endswith(("one", "body", "thing"))
    if syntax.tags[noun] == "NN" and (is_pronoun or not syntax.dependents(noun, "amod")):
        return False  # a lone singular may be a name
    relatives = set(syntax.dependents(noun, "relcl")) & syntax.noun_phrase(noun)
    if relatives and syntax.tags[verb] in ("VBP", "VB"):
        return True
    # "Dogs bark" may as well mean that some do. A description or a modal makes it a rule.
    is_rule = len(syntax.noun_phrase(noun)) > 1 or tense == "modal"
    is_event = syntax.tags[verb] == "VBG" or (
        tense == "past" and not syntax.dependents(verb, "neg")
    )
    return is_rule and not is_event and syntax.deps[first_conjunct(syntax, verb)] == "ROOT"


def _is_descriptive(syntax: Syntax, token: int) -> bool:
    counts = syntax.forms[token] in word_class("counting adjective")
    return syntax.tags[token] in ("JJ", "NN", "VBN", "NNP") and not counts
