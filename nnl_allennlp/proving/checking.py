"""`nnl check --deep`: derives a proof's steps again, from its sentences and the knowledge."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.discourse.parts import Split, split_claim
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.parser import DEFAULT_PIPELINE
from nnl_allennlp.language.text.sentence_breaks import sentences_of
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.calculation_lemmas import LOOKUP
from nnl_allennlp.logic.doubts import describe
from nnl_allennlp.logic.step_checker import is_token_proof
from nnl_allennlp.proving.chaining.recheck import recheck
from nnl_allennlp.proving.guessing.focus import focused
from nnl_allennlp.proving.guessing.wide import with_wide_step
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.planning.derivation import Derivation
from nnl_allennlp.proving.planning.planner import Planner
from nnl_allennlp.proving.planning.search import Problem, derive
from nnl_allennlp.proving.rederiving import cites_knowledge, differences

_SIDES = ("premise", "hypothesis")


class DeepChecker:
    """Takes answers that `check_prediction` has passed.

    With no `lexicon`, the entries that a proof cites are taken on trust, as are the operators that
    it lists under `marking`. `trusting` counts such proofs.
    """

    def __init__(
        self, lexicon: TermLexicon | None = None, pipeline: str = DEFAULT_PIPELINE
    ) -> None:
        self.trusting = 0
        self._lexicon = lexicon
        self._marker = lru_cache(maxsize=8)(partial(_marker, pipeline))

    def check(self, answer: Mapping[str, Any]) -> list[str]:
        """All that is wrong with the answer's steps."""
        try:
            cited = [] if self._lexicon else list(_cited_entries(answer))
            self.trusting += bool(cited or answer.get("marking"))
            marker = self._marker(json.dumps(answer.get("marking", {})))
            return _problems(answer, marker, [self._lexicon or TermLexicon(cited)])
        except InputError as error:
            return [str(error)]


def _marker(pipeline: str, marking: str) -> SentenceMarker:
    settings = json.loads(marking)
    if not isinstance(settings, dict) or not isinstance(settings.get("operators", []), list):
        raise InputError("`marking` must be an object, and its `operators` a list")
    return SentenceMarker(
        pipeline, settings.get("operators", ()), settings.get("same_referent", True)
    )


def _cited_entries(answer: Mapping[str, Any]) -> Iterator[list[str]]:
    for step in answer.get("proof", ()) if "premise_tokens" in answer else ():
        if step.get("source") == "lexicon":
            old, new = (" ".join(answer[f"{s}_tokens"][slice(*step[f"{s}_span"])]) for s in _SIDES)
            yield [old, step["relation"], new]
    for inner in (*answer.get("parts", ()), *answer.get("lemmas", ())):
        yield from _cited_entries(inner)


def _problems(
    answer: Mapping[str, Any], marker: SentenceMarker, lexicons: Sequence[TermLexicon]
) -> list[str]:
    if "readings" in answer:
        prove = partial(PairProver(marker).prove, lexicons=lexicons)
        return recheck(answer, marker, prove)
    if "parts" in answer:
        return _part_problems(answer, marker) + [
            f"part {number}: {problem}"
            for number, part in enumerate(answer["parts"], start=1)
            for problem in _problems(part, marker, lexicons)
        ]
    if any(LOOKUP in lemma for lemma in answer.get("lemmas", ())):
        return []  # `check_prediction` has computed it again
    if is_token_proof(answer) or not any(map(cites_knowledge, answer["proof"])):
        return []
    texts = [str(answer.get(f"{s}_text") or join_words(answer[f"{s}_tokens"])) for s in _SIDES]
    premise, hypothesis = marker.mark(texts)
    for side, marked in zip(_SIDES, (premise, hypothesis), strict=True):
        if list(marked.words) != answer[f"{side}_tokens"]:
            return [f"the {side} does not split into `{side}_tokens` under this pipeline"]
    found = []
    for derivation in _derivations(Problem(premise, hypothesis, lexicons), marker):
        found.append(list(differences(answer["proof"], derivation)))
        if not found[-1]:
            break
    return min(found, key=len)


def _part_problems(answer: Mapping[str, Any], marker: SentenceMarker) -> list[str]:
    """What is wrong with a sure step from `parts` to their claim. Their own proofs are not read."""
    [step] = answer["proof"]
    if not step.get("sure"):
        return []
    sentences = sentences_of(answer["hypothesis_text"])
    split = Split(sentences) if sentences[1:] else split_claim(marker.mark(sentences)[0])
    written = [part.get("hypothesis_text") for part in answer["parts"]]
    deciding = [step["part"]] if "part" in step else range(len(written))
    if (
        not split
        or len(split.parts) != len(written)
        or any(split.parts[n] != written[n] for n in deciding)
    ):
        return ["`parts` are not the parts of the hypothesis"]
    return (
        [f"the step from the parts is not sure. {describe(split.doubts)}"] if split.doubts else []
    )


def _derivations(problem: Problem, marker: SentenceMarker) -> Iterator[Derivation]:
    """Those that the prover may have used: by rewrites, or with unneeded phrases dropped."""
    planner = Planner()
    [tried] = derive([problem], planner, marker)
    yield from tried
    direct = next(derivation for derivation in tried if derivation.is_direct)
    if cut := focused(direct, planner, marker, problem.lexicons):
        yield cut
        yield with_wide_step(cut)[0]
