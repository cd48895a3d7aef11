"""A rule relates two phrases. Whether the sentence around them carries that is checked here.

A doubt leaves the relation as it is, and makes an answer that rests on it `likely`.
"""

from __future__ import annotations

from dataclasses import replace

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.rule_book import is_guess
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role
from nnl_allennlp.proving.rules import grammar, places, referents
from nnl_allennlp.proving.rules.case import Case, Piece

_EXCLUSIONS = (Relation.NEGATION, Relation.ALTERNATION, Relation.COVER)


def with_doubts(case: Case, judgement: Judgement) -> Judgement:
    relation = judgement.relation
    if relation in _EXCLUSIONS and any(referents.is_beside_a_clause(*p) for p in case.phrases):
        # Denying one of two clauses does not deny the sentence, so two such denials never cancel.
        weaker = Relation.INDEPENDENCE if relation is Relation.COVER else Relation.ALTERNATION
        judgement = replace(judgement, relation=weaker)
    is_settled = judgement.is_certain or judgement.floor is not None
    if relation is Relation.INDEPENDENCE or not is_settled:
        return judgement
    if doubt := _of_the_words(case, judgement) or _of_the_place(case, judgement):
        judgement = judgement.doubted(doubt)
    if not judgement.assumption and relation is not Relation.EQUIVALENCE:
        taken = (referents.same_referent(p, relation in _EXCLUSIONS) for p in case.phrases)
        judgement = replace(judgement, assumption=next(filter(None, taken), ""))
    return judgement


def with_joint_doubts(pieces: list[Piece]) -> list[Piece]:
    """An assumption about a noun phrase may fail for the phrases that arise between two edits."""
    relations = [piece.judgement.relation for piece in pieces]
    denials = sum(relation in _EXCLUSIONS for relation in relations)
    changes = sum(relation is not Relation.EQUIVALENCE for relation in relations)

    def is_shaky(judgement: Judgement) -> bool:
        if judgement.rule == "quantifier":  # "every dog" has dogs to speak of
            return changes > 2
        return denials > 1 and judgement.relation is Relation.REVERSE_ENTAILMENT

    return [
        piece._replace(
            judgement=piece.judgement.doubted("A description on the way may fit nothing.")
        )
        if piece.judgement.assumption and is_shaky(piece.judgement)
        else piece
        for piece in pieces
    ]


def _of_the_words(case: Case, judgement: Judgement) -> str:
    if is_guess(judgement):
        return "This holds as a rule, but not always."
    if judgement.relation is Relation.COVER and judgement.rule != "implicative":
        return "It holds only if there is something to count."
    if judgement.source == "wordnet":
        return _of_the_senses(case, judgement)
    return ""


def _of_the_senses(case: Case, judgement: Judgement) -> str:
    # A noun in its first sense may be a kind of another in its second. All else needs first senses.
    is_kind = case.left[-1].part_of_speech == "n" and judgement.relation is not Relation.EQUIVALENCE
    if judgement.rarity > is_kind and judgement.rule != "antonym":
        return "It rests on a less common sense of one of the words."
    is_action = any(
        u.part_of_speech == "v" or u.form.endswith("ing") for u in (case.left[-1], case.right[-1])
    )
    if is_action and judgement.rule in ("hypernym", "hyponym"):
        return "WordNet's kinds of an action are looser than its kinds of a thing."
    for side, units in case.phrases:
        syntax, word = side.syntax, units[-1].start
        if syntax.deps[word] == "compound" or syntax.dependents(word, "prt"):
            return "The word is part of a longer term."
        if syntax.tags[word].startswith("NNP") and not units[-1].text.islower():
            return "The word is part of a name."
    return ""


def _of_the_place(case: Case, judgement: Judgement) -> str:
    pair = case.pair
    if not pair.keeps_roles and not all(p.left and p.right for p in pair.pieces):
        return "A word that stays may play another role in the other sentence."
    if grammar.changes_tense(case):
        return "The tense changes too."
    if judgement.relation is Relation.EQUIVALENCE and judgement.floor is None:
        return _of_the_aspect(case)
    if not pair.keeps_scopes:
        return "A negation or a quantifier reaches over other words in the other sentence."
    if pair.moods != ("statement", "statement"):
        return "A question or a command states nothing."
    if grammar.has_relative_adjective(case):
        return "The adjective is measured against its noun."
    for phrase in case.phrases:
        if doubt := places.why_not_monotone(phrase):
            return doubt
        if judgement.relation in _EXCLUSIONS and (doubt := referents.why_not_exclusive(phrase)):
            return doubt
    if judgement.relation in _EXCLUSIONS and any(
        referents.indefinite_subject(side, token) is not None for side, token in case.places
    ):
        return "The two sentences may speak of different things."
    return ""


def _of_the_aspect(case: Case) -> str:
    """One who was building a house may never have built it."""
    if verbs := grammar.verbs_of(case):
        sides = case.pair.premise, case.pair.hypothesis
        tags = [side.syntax.tags[verb] for side, verb in zip(sides, verbs, strict=True)]
        shares_subject = [s.syntax.deps[v] for s, v in zip(sides, verbs, strict=True)].count(
            "xcomp"
        ) == 1
        shares_subject &= (
            len({s.syntax.lemmas[s.syntax.heads[v]] for s, v in zip(sides, verbs, strict=True)}) > 1
        )
        if tags.count("VBG") == 1 and not shares_subject:
            return "One sentence shows the action as under way, and the other does not."
    elif not case.is_substitution:
        [(side, units)] = case.phrases
        if any(u.role is Role.LIGHT and side.syntax.deps[u.start] == "ROOT" for u in units):
            return "The sentence loses its main verb."
    return ""
