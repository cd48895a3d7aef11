"""Aligns clauses before words: finds the rewrites that bring two sentences closest together."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nnl_allennlp.language.knowledge.rule_book import is_loose
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.words import spell_out
from nnl_allennlp.logic.licences import Flag
from nnl_allennlp.logic.proof import is_punctuation
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Side
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.readings import Reading
from nnl_allennlp.proving.rules.rewrites.catalogue import drafts
from nnl_allennlp.proving.rules.rewrites.draft import Draft

_MOST_REWRITES = 3  # in one proof
_NEAR = 10  # words that differ
_BEAM = 3  # rewrites that are parsed and planned in one round


class Problem(NamedTuple):
    premise: MarkedSentence
    hypothesis: MarkedSentence
    lexicons: Sequence[TermLexicon] = ()


class _Candidate(NamedTuple):
    distance: int
    start: Derivation
    axis: int
    draft: Draft
    text: str


def derive(
    problems: Sequence[Problem], planner: Planner, sentences: SentenceMarker
) -> list[list[Derivation]]:
    """For each pair, the derivations that were tried. The best comes first.

    The best is a proof, else the least doubtful one that gives a label, else the direct one.
    """
    found = [
        [Derivation(Reading.of(p.premise), Reading.of(p.hypothesis), planner.plan(*p))]
        for p in problems
    ]
    latest = {
        index: list(tried)
        for index, tried in enumerate(found)
        if planner.search_orders and not _changes_one_word(tried[0])
    }
    for _ in range(_MOST_REWRITES):
        candidates = [
            (index, candidate)
            for index, starts in latest.items()
            if not any(derivation.is_proved for derivation in starts)
            for candidate in _closest(starts, found[index])
        ]
        latest = {}
        parsed = sentences.mark([candidate.text for _, candidate in candidates])
        for (index, (_, start, axis, draft, _)), marked in zip(candidates, parsed, strict=True):
            sides = [start.premise, start.hypothesis]
            sides[axis] = sides[axis].rewritten(draft, marked)
            plan = planner.plan(sides[0].marked, sides[1].marked, problems[index].lexicons)
            found[index].append(Derivation(sides[0], sides[1], plan))
            latest.setdefault(index, []).append(found[index][-1])
    return [sorted(tried, key=_rank) if len(tried) > 1 else tried for tried in found]


def _changes_one_word(direct: Derivation) -> bool:
    """Whether only a noun or its modifier differs, which no rewrite of a clause can account for."""
    edits = [move.edit for move in direct.plan.narrow[0]]
    if len(edits) != 1 or not any(map(edits[0].judgement.has, (Flag.DETAIL, Flag.KINDS))):
        return False
    sides = zip((direct.premise, direct.hypothesis), edits[0].spans, strict=True)
    tags = (tag for side, span in sides for tag in side.marked.sentence.tags[slice(*span)])
    return all(tag in ("JJ", "NN", "NNS") for tag in tags)


def _rank(derivation: Derivation) -> tuple[int, int]:
    order = derivation.best_order
    is_shaky = not derivation.is_direct and any(is_loose(move.edit.judgement) for move in order)
    if derivation.label_of(order) == "neutral" or is_shaky:
        return 2, not derivation.is_direct
    doubts = sum(not move.edit.judgement.is_certain for move in derivation.whole(order))
    return bool(doubts), doubts


def _closest(starts: list[Derivation], tried: list[Derivation]) -> list[_Candidate]:
    """The few rewrites of either sentence that leave least to edit, if that is less than now."""
    seen = {_texts(derivation) for derivation in tried}
    candidates: dict[tuple[str, ...], _Candidate] = {}
    for start in starts:
        readings = start.premise, start.hypothesis
        sides = [Side(reading.marked) for reading in readings]
        stems = {
            f: lemma
            for s in sides
            for f, lemma in zip(s.syntax.forms, s.syntax.lemmas, strict=True)
        }
        keys = [_keys(reading.marked.words, stems) for reading in readings]
        now = None
        for axis, reading in enumerate(readings):
            for draft in drafts(sides[axis], sides[1 - axis]):
                now = _distance(*keys) if now is None else now
                drafted = _keys(reading.words_of(draft), stems)
                distance = _distance(drafted, keys[1 - axis])
                # A first restatement may gain nothing by this count, and still line the words up.
                is_free = start.is_direct and draft.judgement.relation is Relation.EQUIVALENCE
                if drafted and distance < now + (is_free and now <= _NEAR):
                    texts = list(_texts(start))
                    texts[axis] = reading.text_of(draft)
                    if tuple(texts) not in seen:
                        candidate = _Candidate(distance, start, axis, draft, texts[axis])
                        candidates.setdefault(tuple(texts), candidate)
    return sorted(candidates.values(), key=lambda candidate: candidate.distance)[:_BEAM]


def _texts(derivation: Derivation) -> tuple[str, ...]:
    return tuple(str(side.marked.sentence) for side in (derivation.premise, derivation.hypothesis))


def _keys(words: Sequence[str], stems: dict[str, str]) -> list[str]:
    keys = (stems.get(form, form) for form in spell_out(words) if not is_punctuation(form))
    return [key for key in keys if key != "do"]


def _distance(ours: list[str], theirs: list[str]) -> int:
    """How many words of either sentence have no counterpart in the other."""
    blocks = SequenceMatcher(None, ours, theirs, False).get_matching_blocks()
    return len(ours) + len(theirs) - 2 * sum(block.size for block in blocks)
