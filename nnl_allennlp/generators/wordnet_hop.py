"""Two-hop pairs from one-hop pairs, after Appendix A of Feng et al. (2020).

A pair that differs by one inserted or deleted phrase gets a second edit: a noun away from that
phrase is swapped for a WordNet neighbour. The label is the join of the two, left to right.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.pairs import Pair
from nnl_allennlp.generators.fragment.vocabulary import indefinite_article
from nnl_allennlp.generators.monotonicity import monotonicity_tag
from nnl_allennlp.generators.wordnet_nouns import NounSubstitutes
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE, Parser
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.cleaning import normalise
from nnl_allennlp.language.text.sentence import MarkedSentence, Scope
from nnl_allennlp.logic.projectivity import compose
from nnl_allennlp.logic.proof import Span, Step, is_punctuation
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_proof

_BATCH = 256
_MAX_CHARACTERS = 5000
_ARTICLES = ("a", "an")


class _Skip(Exception):
    """The pair cannot take a second hop. The message says why."""


class _Noun(NamedTuple):
    positions: tuple[int, int]  # in the premise and in the hypothesis
    lemma: str
    plural: bool
    scopes: list[Scope]


def add_wordnet_hop(
    pairs: Iterable[Pair],
    *,
    per_pair: int = 2,
    seed: int = 0,
    pipeline: str = DEFAULT_PIPELINE,
    skipped: Counter[str] | None = None,
) -> Iterator[dict[str, Any]]:
    """Up to `per_pair` new pairs from each one. Those that give none are counted in `skipped`."""
    if per_pair < 1:
        raise InputError(f"per_pair is {per_pair}; use 1 or more")
    skipped = Counter() if skipped is None else skipped
    random, nouns = Random(seed), NounSubstitutes(open_wordnet())
    parser, marker = Parser(pipeline), PolarityMarker()
    seen: set[tuple[str, str]] = set()
    remaining = iter(pairs)
    while batch := list(islice(remaining, _BATCH)):
        usable = [p for p in batch if max(len(p.premise), len(p.hypothesis)) <= _MAX_CHARACTERS]
        skipped += Counter({f"over {_MAX_CHARACTERS} characters": len(batch) - len(usable)})
        parses = iter(parser.parse([text for p in usable for text in (p.premise, p.hypothesis)]))
        for pair in usable:
            sides = marker.mark(next(parses)), marker.mark(next(parses))
            try:
                for variant in islice(_variants(pair, sides, nouns, random), per_pair):
                    if (key := (variant["premise"], variant["hypothesis"])) not in seen:
                        seen.add(key)
                        yield variant
            except _Skip as reason:
                skipped[str(reason)] += 1


def _variants(
    pair: Pair, sides: Sequence[MarkedSentence], nouns: NounSubstitutes, random: Random
) -> Iterator[dict[str, Any]]:
    if pair.label is None:
        raise _Skip("with no label")
    first, family = _first_hop(sides)
    label = first.projected.label  # never a contradiction, so two-way labels compare as they are
    if label != pair.label:
        raise _Skip("whose label the logic does not give")
    used = {lemma for side in sides for lemma in side.sentence.lemmas}
    choices = [
        (noun, relation, fresh, side)
        for noun in _free_nouns(sides, first, family)
        for relation, words in nouns.of(noun.lemma).items()
        if (fresh := [word for word in words if word not in used])
        for side in (0, 1)
    ]
    if not choices:
        raise _Skip("with no noun to replace")
    for noun, relation, words, side in random.sample(choices, len(choices)):
        word = random.choice(words)
        word = nouns.plural(word) if noun.plural else word
        texts, tokens = [pair.premise, pair.hypothesis], [list(s.words) for s in sides]
        texts[side], tokens[side], width = _substitute(
            texts[side], tokens[side], noun.positions[side], word
        )
        before, after = ((position + 1 - width, position + 1) for position in noun.positions)
        second = _step(before, after, relation if side else relation.converse, noun.scopes)
        steps = sorted([first, replace(second, source="wordnet")], key=lambda s: s.hypothesis_span)
        proof = write_proof(steps)
        yield {
            "premise": texts[0],
            "hypothesis": texts[1],
            "label": Relation.parse(proof[-1]["state"]).label,
            "monotonicity": monotonicity_tag({step.signature.polarity for step in steps}),
            "hops": 2,
            "premise_tokens": tokens[0],
            "hypothesis_tokens": tokens[1],
            "proof": proof,
            **({} if pair.id is None else {"original_id": pair.id}),
        }


def _step(before: Span, after: Span, relation: Relation, scopes: list[Scope]) -> Step:
    signature = compose(scope.signature for scope in scopes)
    operators = tuple(scope.operator for scope in scopes)
    return Step(before, after, relation, signature, "rule", operators=operators)


def _first_hop(sides: Sequence[MarkedSentence]) -> tuple[Step, set[int]]:
    """The one insertion or deletion, and the words above it in the longer sentence's parse."""
    premise, hypothesis = (_forms(side) for side in sides)
    inserts = len(hypothesis) > len(premise)
    short, long = (premise, hypothesis) if inserts else (hypothesis, premise)
    marked, size = sides[inserts], len(long) - len(short)
    syntax = Syntax(marked.sentence)
    for start in range(len(short) + 1 if size else 0):
        end = start + size
        tops = [top for top in syntax.tops(start, end) if syntax.is_word(top)]
        if len(tops) == 1 and long[:start] + long[end:] == short:
            break
    else:
        raise _Skip("that are not one phrase apart")
    phrase = set(range(start, end))
    own = [scope for scope in marked.scopes if phrase.intersection(scope.trigger)]
    if any(scope.tokens - phrase for scope in own):
        raise _Skip("whose edit changes an operator")
    scopes = [scope for scope in marked.scopes_over(tops[0]) if scope not in own]

    family, token = syntax.subtree(tops[0]), tops[0]
    while syntax.heads[token] not in family:
        token = syntax.heads[token]
        family.add(token)
    # "an old man" and "a man": the article joins the edit.
    left = start - (start > 0 and len({side.words[start - 1].lower() for side in sides}) == 2)
    if inserts:
        return _step((left, start), (left, end), Relation.REVERSE_ENTAILMENT, scopes), family
    return _step((left, end), (left, start), Relation.FORWARD_ENTAILMENT, scopes), family


def _forms(side: MarkedSentence) -> list[str]:
    forms = ["a" if word.lower() in _ARTICLES else word.lower() for word in side.words]
    while forms and is_punctuation(forms[-1]):
        forms.pop()
    return forms


def _free_nouns(sides: Sequence[MarkedSentence], first: Step, family: set[int]) -> Iterator[_Noun]:
    """Common nouns, apart from the first edit, that both parses put in the same context."""
    inserts = first.relation is Relation.REVERSE_ENTAILMENT
    long, short = sides[inserts], sides[not inserts]
    start, end = first.hypothesis_span if inserts else first.premise_span
    shift = len(_forms(long)) - len(_forms(short))
    parse = long.sentence
    fixed = {token for scope in long.scopes for token in scope.trigger}
    for token, dep in enumerate(parse.deps):
        if dep == "compound":
            fixed |= {token, parse.heads[token]}
        elif parse.words[token] == "of":  # "a glass of milk"
            fixed.add(token - 1)
        elif parse.words[token] == "-":
            fixed |= {token - 1, token + 1}
    # A bare singular is a mass noun, an idiom or a wrong tag.
    counted = {parse.heads[t] for t, dep in enumerate(parse.deps) if dep in ("det", "poss")}
    for token, tag in enumerate(parse.tags[: len(_forms(long))]):
        is_count_noun = tag == "NNS" or (tag == "NN" and token in counted)
        if is_count_noun and token not in family | fixed and not start <= token <= end:
            other = token if token < start else token - shift
            if long.signatures[token] is short.signatures[other]:
                positions = (other, token) if inserts else (token, other)
                yield _Noun(positions, parse.lemmas[token], tag == "NNS", long.scopes_over(token))


def _substitute(text: str, tokens: list[str], at: int, word: str) -> tuple[str, list[str], int]:
    """The text and tokens with `word` put in, and how many tokens that changed."""
    new = {at: word}
    if at and tokens[at - 1].lower() in set(_ARTICLES) - {indefinite_article(word)}:
        new[at - 1] = indefinite_article(word)
    edited = [
        (new[index].capitalize() if token[0].isupper() else new[index]) if index in new else token
        for index, token in enumerate(tokens)
    ]
    rest, pieces = normalise(text), []
    for old, token in zip(tokens, edited, strict=True):
        space, _, rest = rest.partition(old)
        pieces += [space, token]
    return "".join(pieces), edited, len(new)
