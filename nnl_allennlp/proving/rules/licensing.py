"""A rule relates two phrases. Whether the sentence around them carries that is settled here.

A step is sure if licences grant the edit, and every link from it up to the root. A doubt leaves the
relation as it is, and makes an answer that rests on it `likely`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Grant
from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.parsing.clauses import tense_of, verb_above
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role
from nnl_allennlp.proving.rules import grammar, referents
from nnl_allennlp.proving.rules.case import Case, Phrase, Piece
from nnl_allennlp.proving.rules.fixed_phrases import fixed_phrase_doubts
from nnl_allennlp.proving.rules.links import links_above
from nnl_allennlp.proving.rules.neighbours import figures_beside
from nnl_allennlp.proving.rules.parse_faults import parse_doubts
from nnl_allennlp.proving.rules.senses import sense_doubts, senses_taken

_EXCLUSIONS = (Relation.NEGATION, Relation.ALTERNATION, Relation.COVER)
# These warn against widening a statement. Narrowing it goes wrong only where there are exceptions.
_OF_WIDENING = frozenset(
    kind.value
    for kind in (
        *(DoubtKind.GENERIC, DoubtKind.BLOCKING_WORD, DoubtKind.CONDITION),
        *(DoubtKind.PART_FOR_WHOLE, DoubtKind.COMPARISON, DoubtKind.RESPECT),
        *(DoubtKind.FRAME, DoubtKind.TITLE, DoubtKind.COLLECTIVE),
    )
)
_EXCEPTIONS = DoubtKind.EXCEPTIONS("What holds in general may not hold in every special case.")
_AS_A_RULE = DoubtKind.RULE_OF_THUMB("This holds as a rule, but not always.")
_NO_WHOLE_PHRASE = DoubtKind.PARSE("The words that change do not seem to be one whole phrase.")
_EMPTY = DoubtKind.QUANTIFIER("The proof passes through a description that nothing may fit.")


def licensed(case: Case, judgement: Judgement) -> Judgement:
    """The judgement with the licences of its links, its doubts and what it takes for granted."""
    relation = judgement.relation
    if relation in _EXCLUSIONS and any(referents.is_beside_a_clause(*p) for p in case.phrases):
        # Denying one of two clauses does not deny the sentence, so two such denials never cancel.
        weaker = Relation.INDEPENDENCE if relation is Relation.COVER else Relation.ALTERNATION
        judgement = replace(judgement, relation=weaker)
    if relation is Relation.INDEPENDENCE:
        return judgement
    judgement = judgement.through(
        [*_of_the_words(case, judgement), *_of_the_place(case, judgement)]
    )
    if judgement.doubts and _is_narrowed(case):
        milder = (_EXCEPTIONS if d.kind in _OF_WIDENING else d for d in judgement.doubts)
        judgement = replace(judgement, doubts=tuple(dict.fromkeys(milder)))
    if not judgement.assumption and relation is not Relation.EQUIVALENCE:
        taken = (referents.same_referent(p, relation in _EXCLUSIONS) for p in case.phrases)
        judgement = replace(judgement, assumption=next(filter(None, taken), ""))
    return judgement


def _is_narrowed(case: Case) -> bool:
    return all(p.side.marked.signatures[p.head].polarity == "down" for p in case.phrases)


def with_assumptions(pieces: list[Piece]) -> list[Piece]:
    """Names the senses taken, and doubts an assumption that may fail between two edits."""
    relations = [piece.judgement.relation for piece in pieces]
    denials = sum(relation in _EXCLUSIONS for relation in relations)
    changes = sum(relation is not Relation.EQUIVALENCE for relation in relations)

    def finished(piece: Piece) -> Judgement:
        judgement = piece.judgement
        if judgement.has(Flag.COUNTS):  # "every dog" has dogs to speak of
            is_shaky = changes > 2
        else:
            is_shaky = denials > 1 and judgement.relation is Relation.REVERSE_ENTAILMENT
        if judgement.assumption and is_shaky:
            judgement = judgement.doubted(_EMPTY)
        if senses := senses_taken(piece):
            judgement = replace(judgement, assumption=f"{judgement.assumption} {senses}".strip())
        return judgement

    return [
        piece if piece.judgement.source == "identity" else piece._replace(judgement=finished(piece))
        for piece in pieces
    ]


def _of_the_words(case: Case, judgement: Judgement) -> Iterator[Doubt]:
    if judgement.has(Flag.GUESS) and not judgement.doubts:
        yield _NO_WHOLE_PHRASE if judgement.has(Flag.LOOSE) else _AS_A_RULE
    if judgement.relation is Relation.COVER and judgement.has(Flag.COUNTS):
        yield DoubtKind.QUANTIFIER("It holds only if there is something to count.")
    if (
        judgement.has(Flag.COUNTS)
        and judgement.assumption
        and any(map(_is_of_a_rule, case.phrases))
    ):
        yield DoubtKind.QUANTIFIER("A rule or a forecast about all such things may apply to none.")
    if judgement.source == "wordnet":
        yield from sense_doubts(case, judgement)
    units = (*case.left, *case.right)
    is_grammar = judgement.has(Flag.GRAMMAR) and (case.is_substitution or not units[0].mention)
    if any(unit.role is not Role.NEGATION for unit in units) and not is_grammar:
        for phrase in case.phrases if judgement.source != "lexicon" else ():
            yield from fixed_phrase_doubts(phrase, not case.is_substitution)


def _is_of_a_rule(phrase: Phrase) -> bool:
    """As "All trespassers will be prosecuted" is, which does not say that there are any."""
    syntax = phrase.side.syntax
    return tense_of(syntax, verb_above(syntax, phrase.head)) == "modal"


def _of_the_place(case: Case, judgement: Judgement) -> Iterator[Grant]:
    pair = case.pair
    if not pair.keeps_roles and not all(p.left and p.right for p in pair.pieces):
        yield DoubtKind.PARSE("A word that stays may play another role in the other sentence.")
    if grammar.changes_tense(case):
        yield DoubtKind.ASPECT("The tense changes too.")
    if judgement.relation is Relation.EQUIVALENCE and judgement.floor is None:
        yield from grammar.aspect_doubts(case)
        return
    if not pair.keeps_scopes:
        yield DoubtKind.SCOPE(
            "A word such as “not” or “every” covers other words in the other sentence."
        )
    if pair.moods == ("command", "command"):
        yield DoubtKind.RULE_OF_THUMB("A command may be meant only as it is worded.")
    elif pair.moods != ("statement", "statement"):
        yield DoubtKind.NOT_ASSERTED("A question or a command states nothing.")
    if grammar.has_relative_adjective(case):
        yield DoubtKind.RULE_OF_THUMB("What counts as big or good depends on the kind of thing.")
    for phrase in case.phrases:
        yield from parse_doubts(phrase)
        yield from figures_beside(phrase)
        yield from links_above(phrase, not case.is_substitution)
    if judgement.relation in _EXCLUSIONS:
        yield from referents.exclusion_doubts(case)
