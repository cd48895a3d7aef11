"""What is known about the relation of an edit."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.logic.doubts import Doubt, describe
from nnl_allennlp.logic.licences import SEPARATOR, Flag, Licence, flags_of, grants
from nnl_allennlp.logic.relations import RELATIONS, Relation

_OTHER_RELATION = DoubtKind.OTHER_RELATION("The words may also be related in another way.")
_OTHER_REFERENT = DoubtKind.OTHER_REFERENT("The two sentences may speak of different things.")
_RULE_OF_THUMB = DoubtKind.RULE_OF_THUMB("This holds as a rule, but not always.")


@dataclass(frozen=True, slots=True)
class Judgement:
    """`relation` is the best guess. The network may move weight only to the `alternatives`."""

    relation: Relation
    source: str
    rule: str
    alternatives: tuple[Relation, ...] = ()
    rarity: int = 0  # of the WordNet senses that it rests on
    needs_same_referent: bool = False  # "man" excludes "woman", but "a man" may be another
    doubts: tuple[Doubt, ...] = ()  # why a rule's relation is only the better guess
    floor: Relation | None = None  # the weaker relation that holds in spite of the doubts
    assumption: str = ""  # what it takes for granted, in plain sentences
    granted_by: str = ""  # the licence that it appeals to, if not the one named after its rule
    links: tuple[str, ...] = ()  # the licences of the links from the edit up to the root
    explanation: str = ""  # in place of its rule's reason, where that would be too general

    def has(self, flag: Flag) -> bool:
        """Whether its rule has the flag."""
        return flag in flags_of(self.rule)

    @property
    def licence(self) -> str:
        """The row or law that makes it certain, or nothing."""
        appealed = self.granted_by or self.rule
        is_clear = self.is_settled and not self.doubts
        return appealed if is_clear and grants(appealed, self.rule, self.relation) else ""

    @property
    def is_certain(self) -> bool:
        """Whether a proof may rest on it. Independence claims nothing, so needs no licence."""
        if self.relation is Relation.INDEPENDENCE:
            return self.is_settled and not self.doubts
        return bool(self.licence)

    @property
    def all_doubts(self) -> tuple[Doubt, ...]:
        """What a step shows: never empty, if it claims a relation that is not certain."""
        if self.doubts or self.is_certain or self.relation is Relation.INDEPENDENCE:
            return self.doubts
        if self.alternatives:
            return (_OTHER_RELATION,)
        return (_OTHER_REFERENT if self.needs_same_referent else _RULE_OF_THUMB,)

    @property
    def doubt(self) -> str:
        return describe(self.doubts)

    def doubted(self, doubt: Doubt, floor: Relation | None = None) -> Judgement:
        """The same relation as a guess. A second doubt leaves no floor."""
        if doubt in self.doubts:
            return self
        return replace(self, doubts=(*self.doubts, doubt), floor=None if self.doubts else floor)

    def under(self, grants: Iterable[Licence | Doubt]) -> Judgement:
        """With the licences that grant the edit itself, or the doubts where they are lacking."""
        licences, doubted = self._sorted(grants)
        return replace(doubted, granted_by=SEPARATOR.join(licences))

    def through(self, grants: Iterable[Licence | Doubt]) -> Judgement:
        """With the licences of the links above the edit, or the doubts where they are lacking."""
        licences, doubted = self._sorted(grants)
        return replace(doubted, links=licences) if licences else doubted

    def _sorted(self, grants: Iterable[Licence | Doubt]) -> tuple[tuple[str, ...], Judgement]:
        licences, judgement = {}, self
        for grant in grants:
            if isinstance(grant, Licence):
                licences[grant.id] = grant
            else:
                judgement = judgement.doubted(grant)
        return tuple(licences), judgement

    @property
    def is_fixed(self) -> bool:
        """Whether no network may change its relation, however doubtful."""
        return not self.alternatives

    @property
    def is_settled(self) -> bool:
        """Whether it fixes the relation of the phrase around the edit too."""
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
