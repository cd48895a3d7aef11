"""Relations between terms as a user states them: term, relation, term."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from re import findall

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import Relation, join

Term = tuple[str, ...]

_CHAINS = (Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT)


@lru_cache(maxsize=50_000)
def as_term(text: str) -> Term:
    """Letters and digits alone decide, so that a term matches however it was tokenised."""
    return tuple(findall(r"[^\W\d_]+|\d+|[+#%]", text.lower()))


class TermLexicon:
    """Holds the stated relations, their converses, and what follows along chains of them."""

    def __init__(self, entries: Iterable[Sequence[str]] = ()) -> None:
        self._stated: dict[Term, dict[Term, Relation]] = defaultdict(dict)
        for first, name, second in entries:
            left, relation, right = as_term(first), Relation.parse(name), as_term(second)
            if (earlier := self._stated[left].get(right, relation)) is not relation:
                raise InputError(
                    f"The lexicon relates {first!r} to {second!r} by both {earlier.key} and "
                    f"{relation.key}. Keep one."
                )
            self._stated[left][right] = relation
            self._stated[right][left] = relation.converse
        self.longest = max(map(len, self._stated), default=0)

    def __contains__(self, term: Term) -> bool:
        return term in self._stated

    def relation(self, left: Term, right: Term) -> Relation | None:
        if left not in self._stated or right not in self._stated or left == right:
            return None
        if right in self._stated[left]:
            return self._stated[left][right]
        above_left, above_right = dict(self.above(left)), dict(self.above(right))
        if right in above_left:
            return above_left[right]
        if left in above_right:
            return above_right[left].converse
        for term, step in above_left.items():
            for other, relation in self._stated[term].items():
                if other in above_right and relation.label == "contradiction":
                    return join(join(step, relation), above_right[other].converse)
        return None

    def above(self, term: Term) -> Iterator[tuple[Term, Relation]]:
        """The term and all that it entails."""
        found, seen = [(term, Relation.EQUIVALENCE)], {term}
        for current, so_far in found:
            yield current, so_far
            for other, relation in self._stated[current].items():
                if relation in _CHAINS and other not in seen:
                    seen.add(other)
                    found.append((other, join(so_far, relation)))
