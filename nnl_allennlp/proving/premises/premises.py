"""A document as premises: its sentences, what each is asserted under, and which bear on a claim."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from nnl_allennlp.documents.document import Document, Kind
from nnl_allennlp.language.discourse.references import is_dummy
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import syntax_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.logic.evidence import Evidence
from nnl_allennlp.proving.premises.citing import cite, cite_field
from nnl_allennlp.proving.premises.objections import Objector
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.passages import Passage, PassageWriter
from nnl_allennlp.proving.premises.readings import Reworder, Rewording
from nnl_allennlp.proving.premises.retrieval import SentenceIndex
from nnl_allennlp.proving.premises.search import Retriever, Search
from nnl_allennlp.proving.premises.settings import Settings

PASSAGE_WORDS = 110


@dataclass(frozen=True, slots=True)
class Reading:
    """A sentence as a prover should read it. Only one without `doubts` can support a proof."""

    text: str
    evidence: tuple[Evidence, ...]  # the sentence and those that it draws on, in the source's order
    positions: tuple[int, ...]
    rule: str = ""  # how it was reworded: "reference", "completion" or "cut clause"
    doubts: tuple[Doubt, ...] = ()  # of its setting, and of the rewording
    assumptions: tuple[str, ...] = ()


class Premises:
    """One source, for any number of claims. Nothing is indexed or parsed until it is needed.

    A position counts `sentences`. Where a method takes `among`, that limits it to the chunks or
    files with these positions in `document.origins`.
    """

    def __init__(self, document: Document, marker: SentenceMarker) -> None:
        self._marker = marker
        self._outline = Outline(document, marker)
        self.document = document
        self.sentences = self._outline.sentences
        self.warnings = self._outline.warnings

    @property
    def is_one_sentence(self) -> bool:
        """Whether the source is that of a plain pair: one sentence, and no list or record."""
        is_prose = not any(block.fields for block in self.document.blocks)
        is_single = len(self.sentences) == 1 and self._outline.is_complete
        return is_single and not self.document.is_list and is_prose

    @cached_property
    def index(self) -> SentenceIndex:
        return SentenceIndex(self.sentences)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each sentence first stands."""
        return {text: position for position, text in reversed([*enumerate(self.sentences)])}

    def origin(self, position: int) -> int:
        """The position in `document.origins` of the sentence's chunk or file."""
        return self._outline.block(position).origin

    def number(self, position: int) -> int:
        """The `index` by which the sentence is cited."""
        return self._outline.premises[position].number

    def is_worded(self, position: int) -> bool:
        """Whether the sentence is our wording of a record, and not the source's own."""
        return self._outline.is_worded(position)

    def antecedent(self, position: int) -> int | None:
        """The sentence that it leans on, if it opens with a pronoun that stands for something."""
        if (antecedent := self._outline.antecedent(position)) is None:
            return None
        [marked] = self._marker.mark([self.sentences[position]])
        return None if is_dummy(syntax_of(marked.sentence), 0) else antecedent

    def evidence(self, position: int) -> Evidence:
        """The sentence as written, with the licence of its setting or the doubts about that."""
        return cite(self._outline, position, self._settings.frames(position))

    def cite(self, block: int, field: int) -> Evidence:
        """A field of a record, with the licence of its setting or the doubts about that."""
        return cite_field(self._outline, self._settings, block, field)

    def readings(self, position: int, claim: str) -> list[Reading]:
        """The sentence as written, and then any other readings that may bear on the claim."""
        return [self._reading(position, r) for r in self._reworder.rewordings(position, claim)]

    def nearest(
        self,
        claim: str,
        lexicons: Sequence[TermLexicon] = (),
        most: int = 3,
        among: Collection[int] | None = None,
    ) -> list[int]:
        """The sentences that bear on a claim most, the best first. One that it copies leads."""
        if len(self.sentences) <= 1:
            return self._allowed(among)[:most]
        ranked = self._search(claim, lexicons, among).ranked(most)
        found = list(dict.fromkeys([*self._copied(claim, among), *ranked]))
        self._settings.prepare(found[:most])
        return found[:most] or self._allowed(among)[:1]

    def passage(
        self,
        claim: str,
        lexicons: Sequence[TermLexicon] = (),
        words: int = PASSAGE_WORDS,
        among: Collection[int] | None = None,
    ) -> Passage:
        """What a judge should read. If nothing bears on the claim, that is the first sentence."""
        allowed = self._allowed(among)
        if not allowed:
            return Passage("", (), 0)
        spread = self._search(claim, lexicons, among).spread() if allowed[1:] else iter(())
        picks = chain(self._copied(claim, among), spread)
        best = next(picks, allowed[0])
        grounds = [p for p in self.index.within(best) if among is None or self.origin(p) in among]
        writer = PassageWriter(self._outline, self._settings, self._reworder)
        return writer.write(chain([best], picks, grounds), words)

    def objections(
        self, claim: str, positions: Sequence[int], given: str = ""
    ) -> tuple[Doubt, ...]:
        """Why these sentences do not support the claim, however like it they are.

        It repeats one that is denied, quoted or conditional, or drops a condition or an exception,
        or changes a deadline or a rate. `given` is text that may state the condition for it: the
        question, and the claim's own heading or lead-in.
        """
        objector = Objector(self._outline, self.index, self._settings, self._marker)
        return objector.objections(claim, positions, given)

    @cached_property
    def _settings(self) -> Settings:
        return Settings(self._outline, self.index, self._marker)

    @cached_property
    def _reworder(self) -> Reworder:
        return Reworder(self._outline, self._settings, self._marker)

    @cached_property
    def _retriever(self) -> Retriever:
        return Retriever(self._outline, self.index, self._marker.pipeline)

    @cached_property
    def _origins(self) -> np.ndarray:
        return np.array([self.origin(position) for position in range(len(self.sentences))])

    def _search(
        self, claim: str, lexicons: Sequence[TermLexicon], among: Collection[int] | None
    ) -> Search:
        allowed = np.ones_like(self._origins, bool)
        if among is not None:
            allowed = np.isin(self._origins, list(among))
        return self._retriever.search(claim, lexicons, allowed)

    @cached_property
    def _headings_last(self) -> list[int]:
        """Since they say least."""
        positions = range(len(self.sentences))
        return sorted(positions, key=lambda p: self._outline.block(p).kind is Kind.HEADING)

    def _allowed(self, among: Collection[int] | None) -> list[int]:
        """The first two positions in these origins, which tell whether there is a choice."""
        allowed = (p for p in self._headings_last if among is None or self.origin(p) in among)
        return list(islice(allowed, 2))

    def _copied(self, claim: str, among: Collection[int] | None) -> list[int]:
        position = self.positions.get(claim)
        is_allowed = position is not None and (among is None or self.origin(position) in among)
        return [position] if position is not None and is_allowed else []

    def _reading(self, position: int, rewording: Rewording) -> Reading:
        frames = self._settings.frames(position)
        own = cite(self._outline, position, frames, rewording.spelt_out)
        others = {other: self.evidence(other) for other in rewording.drawn_on}
        if rewording.rule == "completion":  # a heading is asserted as a part of its sentences
            others = {
                p: replace(e, licence=own.licence, doubts=own.doubts) for p, e in others.items()
            }
        cited = dict(sorted({**others, position: own}.items()))
        doubts = (*own.doubts, *rewording.doubts)
        text, rule, assumptions = rewording.text, rewording.rule, rewording.assumptions
        return Reading(text, tuple(cited.values()), tuple(cited), rule, doubts, assumptions)
