"""Terms that an alignment word by word would cut: "type 1 diabetes", "sea lion"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, product

from nnl_allennlp.language.knowledge.judgement import Judgement
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.aligning.alignment import Pair
from nnl_allennlp.proving.aligning.units import Unit
from nnl_allennlp.proving.rules.substitutions import (
    in_lexicon,
    judge_compounds,
    spellings,
    through_wordnet,
)

# Corresponding units of the two sentences; an ordinary pair of the alignment has no judgement.
Block = tuple[range, range, Judgement | None]


def find_terms(
    left: Sequence[Unit], right: Sequence[Unit], pairs: list[Pair], lexicons: Sequence[TermLexicon]
) -> list[Block]:
    """The pairs in order, with related terms in the place of the pairs that they overlap."""
    kept = [(i, j) for i, j in pairs if left[i].same_as(right[j])]
    listed = [_lexicon_terms(left, right, kept, lexicon) for lexicon in lexicons if lexicon.longest]
    terms: list[Block] = []
    for block in chain(*listed, _compounds(left, right, pairs)):
        if all(_are_apart(block, other) for other in terms):
            terms.append(block)
    singles: list[Block] = [(range(i, i + 1), range(j, j + 1), None) for i, j in pairs]
    if not terms:
        return singles
    singles = [pair for pair in singles if all(_are_apart(pair, term) for term in terms)]
    return sorted([*terms, *singles], key=lambda block: block[0].start)


def _are_apart(first: Block, second: Block) -> bool:
    return any(
        a[0].stop <= b[0].start and a[1].stop <= b[1].start
        for a, b in ((first, second), (second, first))
    )


def _occurrences(units: Sequence[Unit], lexicon: TermLexicon) -> list[range]:
    return [
        range(start, end)
        for start, first in enumerate(units)
        if lexicon.may_start_with(first.form) or lexicon.may_start_with(first.key)
        for end in range(start + 1, min(start + lexicon.longest, len(units)) + 1)
        if any(spelling in lexicon for spelling in spellings(units[start:end]))
    ]


def _lexicon_terms(
    left: Sequence[Unit], right: Sequence[Unit], kept: list[Pair], lexicon: TermLexicon
) -> list[Block]:
    our_terms, their_terms = _occurrences(left, lexicon), _occurrences(right, lexicon)
    if not (our_terms or their_terms):
        return []
    our_words = _changed_words(left, {i for i, _ in kept})
    their_words = _changed_words(right, {j for _, j in kept})
    found: list[Block] = []
    for ours, theirs in (
        *product(our_terms, their_terms),
        *product(our_terms, their_words),
        *product(our_words, their_terms),
    ):
        # The terms must stand in the same place: no shared content word lies across them.
        if any(
            (i < ours.start, i < ours.stop) != (j < theirs.start, j < theirs.stop)
            for i, j in kept
            if left[i].part_of_speech
        ):
            continue
        phrases = left[ours.start : ours.stop], right[theirs.start : theirs.stop]
        if (relation := in_lexicon(lexicon, *phrases)) is None:
            relation = through_wordnet(lexicon, *phrases)
        if relation is not None:
            found.append(
                (ours, theirs, Judgement(relation, "lexicon", "", granted_by="user lexicon"))
            )
    return sorted(found, key=lambda block: -len(block[0]) - len(block[1]))


def _changed_words(units: Sequence[Unit], kept: set[int]) -> list[range]:
    return [
        range(i, i + 1) for i, unit in enumerate(units) if unit.part_of_speech and i not in kept
    ]


def _compounds(left: Sequence[Unit], right: Sequence[Unit], pairs: list[Pair]) -> Iterator[Block]:
    """A shared noun together with the changed words on one side of it."""
    bounds = [(-1, -1), *pairs, (len(left), len(right))]
    for before, (i, j), after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        if not left[i].part_of_speech or before == (i - 1, j - 1) and after == (i + 1, j + 1):
            continue
        starts = range(max(before[0] + 1, i - 2), i + 1), range(max(before[1] + 1, j - 2), j + 1)
        stops = range(min(after[0], i + 3), i, -1), range(min(after[1], j + 3), j, -1)
        candidates = [(range(a, i + 1), range(b, j + 1)) for a in starts[0] for b in starts[1]]
        candidates += [(range(i, a), range(j, b)) for a in stops[0] for b in stops[1]]
        for ours, theirs in candidates:
            # "Young mammals" is no kind of "young" in "young horses".
            cuts_a_phrase = any(
                own.stop < min(len(units), limit) and units[own.stop].part_of_speech == "n"
                for units, own, limit in ((left, ours, after[0]), (right, theirs, after[1]))
            )
            if len(ours) + len(theirs) > 2 and not cuts_a_phrase:
                phrases = left[ours.start : ours.stop], right[theirs.start : theirs.stop]
                if judgement := judge_compounds(*phrases):
                    yield ours, theirs, judgement
