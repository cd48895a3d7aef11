"""Which units of two sentences correspond."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.proving.aligning.units import Role, Side, Unit, has_coordinator_at_edge

Pair = tuple[int, int]


def _worth(left: Unit, right: Unit) -> int:
    if left.same_as(right):
        if left.has_content:
            # Where a word comes twice, a subject goes with a subject and an object with an object.
            return 12 + 2 * (bool(left.part) and left.part == right.part)
        return 3 if left.role is Role.LIGHT else 5
    if left.quantity and right.quantity:
        return 6 if left.quantity.dimension == right.quantity.dimension else 4
    if (quantity := left.quantity or right.quantity) and quantity.dimension == "share":
        return 4 if Role.DETERMINER in (left.role, right.role) else 0  # half, all
    return 4 if left.role is right.role and left.role in (Role.DETERMINER, Role.NEGATION) else 0


def align(left: Sequence[Unit], right: Sequence[Unit]) -> list[Pair]:
    """The heaviest pairing that keeps the order. Operators of one kind may always pair."""
    shorter = min(len(left), len(right))
    head = 0
    while head < shorter and left[head].same_as(right[head]):
        head += 1
    tail = 0
    while tail < shorter - head and left[-1 - tail].same_as(right[-1 - tail]):
        tail += 1
    middle = _heaviest(left[head : len(left) - tail], right[head : len(right) - tail])
    return [
        *((index, index) for index in range(head)),
        *((head + i, head + j) for i, j in middle),
        *((len(left) - index, len(right) - index) for index in range(tail, 0, -1)),
    ]


def _heaviest(left: Sequence[Unit], right: Sequence[Unit]) -> list[Pair]:
    # best[i][j] is the worth of left[i:] against right[j:]. A run of neighbours earns a bonus,
    # so that "a" pairs with the "a" of the same noun.
    worth = [[_worth(ours, theirs) for theirs in right] + [0] for ours in left]
    worth.append([0] * (len(right) + 1))
    best = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i in reversed(range(len(left))):
        row, below = best[i], best[i + 1]
        for j in reversed(range(len(right))):
            if worth[i][j]:
                worth[i][j] += bool(worth[i + 1][j + 1])
                row[j] = max(below[j], row[j + 1], worth[i][j] + below[j + 1])
            else:
                row[j] = max(below[j], row[j + 1])
    pairs = []
    i = j = 0
    while i < len(left) and j < len(right):
        if worth[i][j] and best[i][j] == worth[i][j] + best[i + 1][j + 1]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs


def drop_false_anchors(
    pairs: list[Pair], left: Sequence[Unit], right: Sequence[Unit]
) -> list[Pair]:
    """Unpair a light word that would turn one substitution into a deletion and an insertion.

    "There is no one" and "someone is" share an "is" that lies on different sides of the subject.
    """

    def changes(first: Pair, second: Pair) -> list[bool]:
        gaps = left[first[0] + 1 : second[0]], right[first[1] + 1 : second[1]]
        return [any(unit.role is not Role.LIGHT for unit in gap) for gap in gaps]

    bounds = [(-1, -1), *pairs, (len(left), len(right))]
    return [
        pair
        for before, pair, after in zip(bounds, pairs, bounds[2:], strict=False)
        if left[pair[0]].role is not Role.LIGHT
        or sorted((changes(before, pair), changes(pair, after))) != [[False, True], [True, False]]
    ]


def shared_words(left: Sequence[Unit], right: Sequence[Unit]) -> int:
    """How many content words an alignment pairs, less those whose voice differs."""
    pairs = [(left[i], right[j]) for i, j in align(left, right)]
    return sum(a.has_content and a.same_as(b) and not differ_in_voice(a, b) for a, b in pairs)


def differ_in_voice(left: Unit, right: Unit) -> bool:
    return bool(left.voice and right.voice and left.voice != right.voice)


def follow_phrases(pairs: list[Pair], premise: Side, hypothesis: Side) -> list[Pair]:
    """Slide each deletion or insertion to where it cuts the parse least.

    "A [dog and a] cat" and "[a dog and] a cat" delete the same words; the second is a phrase.
    """
    pairs = list(pairs)
    ends = (len(premise.units), len(hypothesis.units))
    for index in range(1, len(pairs) + 1):
        before, after = pairs[index - 1], pairs[index] if index < len(pairs) else ends
        sizes = [after[axis] - before[axis] - 1 for axis in (0, 1)]
        if all(sizes) or not any(sizes):
            continue
        axis = 0 if sizes[0] else 1
        side, start, size = (premise, hypothesis)[axis], before[axis] + 1, sizes[axis]
        shifts = [0]
        while shifts[-1] < index:
            shift = shifts[-1] + 1
            paired = pairs[index - shift]
            if paired != (before[0] + 1 - shift, before[1] + 1 - shift):
                break
            if not side.units[start - shift].same_as(side.units[start + size - shift]):
                break
            shifts.append(shift)
        if len(shifts) > 1:
            shift = min(shifts, key=lambda s: _cuts(side, side.units[start - s : start + size - s]))
            for moved in range(index - shift, index):
                i, j = pairs[moved]
                pairs[moved] = (i + size, j) if axis == 0 else (i, j + size)
    return pairs


def _cuts(side: Side, units: Sequence[Unit]) -> float:
    inside = {token for unit in units for token in range(unit.start, unit.end)}
    syntax = side.syntax
    if has_coordinator_at_edge(units):
        return 0
    orphans = sum(child not in inside for token in inside for child in syntax.children[token])
    return 2 * orphans + sum(syntax.heads[token] not in inside for token in inside)
