"""What is known about the relation of an edit."""

from __future__ import annotations

from dataclasses import dataclass, replace

from nnl_allennlp.logic.relations import RELATIONS, Relation


@dataclass(frozen=True, slots=True)
class Judgement:
    """`relation` is the best guess. The network may move weight only to the `alternatives`."""

    relation: Relation
    source: str
    rule: str
    alternatives: tuple[Relation, ...] = ()
    rarity: int = 0  # of the WordNet senses that it rests on
    needs_same_referent: bool = False  # "man" excludes "woman", but "a man" may be another

    @property
    def is_sure(self) -> bool:
        return not self.alternatives

    @property
    def is_settled(self) -> bool:
        """Whether it is sure of the phrase around the edit too."""
        return not self.alternatives and not self.needs_same_referent

    @property
    def converse(self) -> Judgement:
        alternatives = tuple(relation.converse for relation in self.alternatives)
        return replace(self, relation=self.relation.converse, alternatives=alternatives)


def by_rule(relation: Relation, rule: str, *alternatives: Relation) -> Judgement:
    return Judgement(relation, "rule", rule, alternatives)


# Open-class phrases are hardly ever exhaustive, so the network is not offered negation or cover.
OPEN_RELATIONS = tuple(r for r in RELATIONS if r not in (Relation.NEGATION, Relation.COVER))
UNKNOWN = Judgement(Relation.INDEPENDENCE, "network", "", OPEN_RELATIONS)
