"""Whether the words that the claim shares with its passage still stand as they stood."""

from __future__ import annotations

from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import combinations, pairwise

from nnl_allennlp.language.parsing.clauses import first_conjunct
from nnl_allennlp.scoring.features.comparison import Comparison, Words, amount, share

_ALIKE = {"nsubjpass": "dobj", "by": "nsubj", "poss": "of", "compound": "of", "amod": "of"}

Role = tuple[str, str]  # a relation, and the stem of the word that it leads to


def copying(pair: Comparison) -> dict[str, float]:
    ours, theirs = pair.passage.keys, pair.claim.keys
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    features = {
        "share copied in order": share(sum(block.size for block in blocks), len(theirs)),
        "longest copied run": share(max(block.size for block in blocks), len(theirs)),
        "copied runs": amount(len(blocks) - 1),
        "same words in another order": float(Counter(ours) == Counter(theirs) and ours != theirs),
    }
    for name, size in (("words", 1), ("bigrams", 2), ("trigrams", 3)):
        known, claimed = set(_grams(ours, size)), _grams(theirs, size)
        features[f"share of copied {name}"] = share(sum(g in known for g in claimed), len(claimed))
    return features


def roles(pair: Comparison) -> dict[str, float]:
    """Counts the words that hang from another head, or have traded places with another word."""
    ours, theirs = _roles(pair.passage), _roles(pair.claim)
    shared = [word for word in theirs if word in ours]
    changed = [word for word in shared if ours[word].isdisjoint(theirs[word])]
    traded = sum(
        bool(theirs[one] & ours[other] and theirs[other] & ours[one])
        for one, other in combinations(changed, 2)
    )
    usurping = sum(
        any(theirs[word] & ours[other] for other in ours if other != word) for word in changed
    )
    names = {pair.claim.stems[t] for t in pair.claim.content if pair.claim.is_name(t)}
    replacing = [
        word
        for word in theirs.keys() - ours.keys()
        if any(theirs[word] & ours[other] for other in ours.keys() - theirs.keys())
    ]
    return {
        "share of changed roles": share(len(changed), len(shared)),
        "changed roles": amount(len(changed)),
        "names in changed roles": amount(len(names.intersection(changed))),
        "traded roles": float(traded > 0),
        "words in another's role": amount(usurping),
        "replaced words": amount(len(replacing)),
        "replaced names": amount(len(names.intersection(replacing))),
    }


def order(pair: Comparison) -> dict[str, float]:
    """Tells "from Oslo to Rome" for "from Rome to Oslo" from a phrase that has only moved."""
    ours, theirs = _places(pair.passage), _places(pair.claim)
    shared = [word for word in theirs if word in ours]
    crossed = [(a, b) for a, b in combinations(shared, 2) if ours[a] > ours[b]]
    before, after = _neighbours(pair.passage), _neighbours(pair.claim)
    exchanged = [
        (a, b)
        for a, b in crossed
        if before[a][0] == after[b][0] != after[a][0] == before[b][0]
        or before[a][1] == after[b][1] != after[a][1] == before[b][1]
    ]
    listed = [_are_listed(pair.passage, ours[a], ours[b]) for a, b in exchanged]
    return {
        "share of crossed words": share(len(crossed), len(shared) * (len(shared) - 1) / 2),
        "breaks in the order": amount(sum(ours[a] > ours[b] for a, b in pairwise(shared))),
        "exchanged words": float(not all(listed)),
        "exchanged members of a list": float(any(listed)),
        "neighbours turned round": amount(sum(ours[a] - ours[b] == 1 for a, b in crossed)),
    }


def _grams(keys: list[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(keys[start : start + size]) for start in range(len(keys) - size + 1)]


def _roles(words: Words) -> dict[str, set[Role]]:
    """A conjunct has the role of the first, and a part of a name that of the whole name."""
    syntax, found = words.syntax, defaultdict(set)
    for token in words.content:
        top = token
        while syntax.deps[top] == "compound" and words.is_name(syntax.heads[top]):
            top = syntax.heads[top]
        top = first_conjunct(syntax, top)
        link, head = syntax.deps[top], syntax.heads[top]
        if link == "pobj":
            link, head = syntax.forms[head], syntax.heads[head]
        found[words.stems[token]].add((_ALIKE.get(link, link), syntax.lemmas[head]))
    return dict(found)


def _places(words: Words) -> dict[str, int]:
    """The token of each content word that occurs just once."""
    counts = Counter(words.stems)
    return {words.stems[t]: t for t in words.content if counts[words.stems[t]] == 1}


def _neighbours(words: Words) -> dict[str, tuple[str, str]]:
    keys = ["", *(key for key in words.keys if key not in ("a", "an", "the")), ""]
    return {keys[at]: (keys[at - 1], keys[at + 1]) for at in range(1, len(keys) - 1)}


def _are_listed(words: Words, *tokens: int) -> bool:
    """Whether the words lie in different members of one coordination."""
    syntax, firsts = words.syntax, set()
    for token in tokens:
        while syntax.deps[token] in ("compound", "amod", "nummod"):
            token = syntax.heads[token]
        firsts.add(first_conjunct(syntax, token))
    return len(firsts) == 1 and bool(syntax.dependents(firsts.pop(), "conj"))
