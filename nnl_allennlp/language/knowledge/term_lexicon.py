"""Relations between terms as a user states them: term, relation, term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from re import findall

from nnl_allennlp.errors import InputError
from nnl_allennlp.logic.relations import Relation, join

Term = tuple[str, ...]

_CHAINS = (Relation.EQUIVALENCE, Relation.FORWARD_ENTAILMENT)


@lru_cache(maxsize=50_000)
def as_term(text: str) -> Term:
    """Letters and digits alone decide, so that a term matches however it was tokenised.

    Words are put in lower case, but for those in capitals, such as "ALL" and "NSAIDs".
    """
    words = findall(r"[^\W\d_]+|\d+|[+#%]", text)
    return tuple(word if _is_in_capitals(word) else word.lower() for word in words)


class ConflictingEntries(InputError):
    """Two entries relate the same terms differently. `indexes` says which two."""

    indexes: tuple[int, int]


class TermLexicon:
    """Holds the stated relations, their converses, and what follows along chains of them.

    A word that an entry writes in capitals matches only in capitals, and any other in any case.
    Nothing changes after construction, so threads may share one.
    """

    def __init__(self, entries: Iterable[Sequence[str]] = ()) -> None:
        self._stated: dict[Term, dict[Term, Relation]] = {}
        # Apart from `_stated`, so that a term's many kinds cost nothing on the way up through it.
        self._parents: dict[Term, dict[Term, Relation]] = {}
        self._in_capitals: dict[Term, list[Term]] = {}  # by their `_outline`
        stated_at: dict[tuple[Term, Term], int] = {}
        for index, (first, name, second) in enumerate(entries):
            left, relation, right = as_term(first), Relation.parse(name), as_term(second)
            if (earlier := self._stated.get(left, {}).get(right, relation)) is not relation:
                error = ConflictingEntries(
                    f"The lexicon relates {first!r} to {second!r} by both {earlier.key} and "
                    f"{relation.key}. Keep one."
                )
                error.indexes = stated_at[min(left, right), max(left, right)], index
                raise error
            stated_at.setdefault((min(left, right), max(left, right)), index)
            self._state(left, relation, right)
            self._state(right, relation.converse, left)
        self.longest = max(map(len, self._stated), default=0)
        self._openings = {(), *(_outline(term[:1]) for term in self._stated)}

    def __deepcopy__(self, memo: object) -> TermLexicon:
        return self  # AllenNLP copies an instance with its metadata

    def __contains__(self, term: Term) -> bool:
        return self._listed(term) in self._stated

    def may_start_with(self, text: str) -> bool:
        """False if no term begins with the text's first word, in any spelling."""
        return _opening(text) in self._openings

    def relation(self, left: Term, right: Term) -> Relation | None:
        left, right = self._listed(left), self._listed(right)
        if left not in self._stated or right not in self._stated or left == right:
            return None
        if right in self._stated[left]:
            return self._stated[left][right]
        above_left, above_right = dict(self.above(left)), dict(self.above(right))
        if right in above_left:
            return above_left[right]
        if left in above_right:
            return above_right[left].converse
        for term, other in product(above_left, above_right):
            relation = self._stated[term].get(other)
            if relation is not None and relation.label == "contradiction":
                return join(join(above_left[term], relation), above_right[other].converse)
        return None

    def above(self, term: Term) -> Iterator[tuple[Term, Relation]]:
        """The term and all that it entails."""
        term = self._listed(term)
        found, seen = [(term, Relation.EQUIVALENCE)], {term}
        for current, so_far in found:
            yield current, so_far
            for other, relation in self._parents.get(current, {}).items():
                if other not in seen:
                    seen.add(other)
                    found.append((other, join(so_far, relation)))

    def neighbours(self, term: Term) -> list[Term]:
        """The terms that an entry relates to this one."""
        return list(self._stated.get(self._listed(term), ()))

    def _state(self, left: Term, relation: Relation, right: Term) -> None:
        if left not in self._stated and left != _lower(left):
            self._in_capitals.setdefault(_outline(left), []).append(left)
        self._stated.setdefault(left, {})[right] = relation
        if relation in _CHAINS:
            self._parents.setdefault(left, {})[right] = relation

    def _listed(self, written: Term) -> Term:
        """The term as the entries spell it."""
        if written in self._stated or (lower := _lower(written)) == written:
            return written
        for term in self._in_capitals.get(_outline(written), ()):
            if all(map(_matches, term, written)):
                return term
        return lower


def _is_in_capitals(word: str) -> bool:
    singular = word.removesuffix("s")
    return len(singular) > 1 and singular.isupper()


def _lower(term: Term) -> Term:
    return tuple(map(str.lower, term))


def _outline(term: Term) -> Term:
    """What all the spellings that may match each other have in common."""
    return tuple(word.lower().rstrip("s") for word in term)


@lru_cache(maxsize=50_000)
def _opening(text: str) -> Term:
    return _outline(as_term(text)[:1])


def _matches(listed: str, written: str) -> bool:
    """Lemmatisers leave the plural of an abbreviation alone, so "NSAID" matches "NSAIDs" here."""
    if _is_in_capitals(listed):
        return listed == written.removesuffix("s") or listed == written
    return listed == written.lower()
