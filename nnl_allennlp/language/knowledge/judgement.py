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
    doubt: str = ""  # why a rule's relation is only the better guess, in a plain sentence
    floor: Relation | None = None  # the weaker relation that holds in spite of the doubt
    assumption: str = ""  # what it takes for granted, in a plain sentence

    @property
    def is_certain(self) -> bool:
        """Whether a proof may rest on it. `is_sure` says only that no network may change it."""
        return not (self.alternatives or self.needs_same_referent or self.doubt)

    def doubted(self, why: str, floor: Relation | None = None) -> Judgement:
        """The same relation as a guess. A second doubt leaves no floor."""
        return replace(self, doubt=self.doubt or why, floor=None if self.doubt else floor)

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
        floor = None if self.floor is None else self.floor.converse
        relation = self.relation.converse
        return replace(self, relation=relation, alternatives=alternatives, floor=floor)


def by_rule(relation: Relation, rule: str, *alternatives: Relation) -> Judgement:
    return Judgement(relation, "rule", rule, alternatives)


# Open-class phrases are hardly ever exhaustive, so the network is not offered negation or cover.
OPEN_RELATIONS = tuple(r for r in RELATIONS if r not in (Relation.NEGATION, Relation.COVER))
UNKNOWN = Judgement(Relation.INDEPENDENCE, "network", "", OPEN_RELATIONS)
