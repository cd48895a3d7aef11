"""The ways in which a prover may read a sentence: as written, completed, resolved or cut."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.language.discourse.completion import (
    Completion,
    as_denied,
    as_spoken_by,
    under_heading,
    under_lead_in,
    under_title,
)
from nnl_allennlp.language.discourse.force import Force
from nnl_allennlp.language.discourse.parts import split_claim
from nnl_allennlp.language.discourse.references import (
    REACH,
    Reference,
    has_pronoun,
    resolve_name,
    resolve_pronoun,
)
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.premises.frames import Frame, Role
from nnl_allennlp.proving.premises.outline import Outline
from nnl_allennlp.proving.premises.retrieval import terms_of, words_in
from nnl_allennlp.proving.premises.settings import Settings, label_of

_CUT = Doubt("cut sentence", "The rest of the source's sentence may limit the part that was read.")
_LONGEST_NAME = 5  # words that a judge is given in the place of a pronoun
_LEAST_SAVED = 3  # terms that a clause must drop, to be an easier start than its sentence


@dataclass(frozen=True, slots=True)
class Rewording:
    """A sentence in other words. It says itself what its `spelt_out` frames say."""

    text: str
    rule: str = ""
    drawn_on: tuple[int, ...] = ()  # the positions of other sentences that it takes words from
    spelt_out: tuple[Frame, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    assumptions: tuple[str, ...] = ()


class Reworder:
    def __init__(self, outline: Outline, settings: Settings, marker: SentenceMarker) -> None:
        self._outline = outline
        self._settings = settings
        self._marker = marker

    def rewordings(self, position: int, claim: str) -> Iterator[Rewording]:
        """The sentence as written, and then those other readings that may bear on the claim."""
        text, frames = self._outline.sentences[position], self._settings.frames(position)
        label = label_of(text)[0]
        kept = [f for f in frames if (f.role, f.position) == (Role.LABEL, position)]
        yield Rewording(text, spelt_out=tuple(kept) if claim.startswith(f"{label}:") else ())
        if text == claim or self._outline.is_worded(position):
            return
        found = (self.completed(position), self._spoken(position), self._resolved(position, claim))
        yield from filter(None, (*found, self._titled(position, claim)))
        if len(self._outline.sentences) > 1 and (clause := self._clause(text, claim)):
            yield clause

    def completed(self, position: int) -> Rewording | None:
        """The sentence made whole by what it stands under, or turned into its denial by that."""
        outline, frames = self._outline, self._settings.frames(position)
        above = [f for f in frames if f.role in (Role.HEADING, Role.LEAD_IN)]
        text = outline.sentences[position]
        if outline.is_worded(position) or not above or outline.block(position).kind is Kind.HEADING:
            return None
        frame, is_item = above[-1], outline.lead(position) == above[-1].position
        completion = under_lead_in(frame.text, text, self._marker) if is_item else None
        if frame.role is Role.HEADING and frame.force not in (Force.DENIED, Force.CONDITIONAL):
            completion = None if frame.text[-1] not in ":…" else completion
        completion = completion or under_heading(frame.text, text, self._marker)
        denials = [f for f in above if f.force is Force.DENIED]
        if not completion and len(denials) == 1:
            [frame] = denials
            completion = as_denied(text, frame.text, self._marker)
        return _from_completion(completion, frame) if completion else None

    def plainest(self, position: int) -> str:
        """The sentence with its speaker for "I", or its antecedent for an opening pronoun."""
        text, antecedent = self._outline.sentences[position], self._outline.antecedent(position)
        if spoken := self._spoken(position):
            return spoken.text
        if antecedent is None or self._outline.block(position).speaker:
            return text
        reference = resolve_pronoun(
            self._marker.mark(self._outline.sentences[antecedent : position + 1])
        )
        is_short = reference is not None and len(reference.new.split()) <= _LONGEST_NAME
        return reference.sentence if reference and is_short else text

    def _titled(self, position: int, claim: str) -> Rewording | None:
        """With the label of the claim, if that repeats a heading or a lead-in of the sentence."""
        title = label_of(claim)[0]
        for frame in self._settings.frames(position) if title else ():
            is_above = frame.role in (Role.HEADING, Role.LEAD_IN)
            if is_above and words_in(frame.text) == words_in(title):
                return _from_completion(
                    under_title(title, self._outline.sentences[position]), frame
                )
        return None

    def _spoken(self, position: int) -> Rewording | None:
        """It keeps the speaker's frame, since saying a thing of oneself does not make it so."""
        speaker, text = self._outline.block(position).speaker, self._outline.sentences[position]
        completion = as_spoken_by(speaker, text, self._marker) if speaker else None
        return _from_completion(completion) if completion else None

    def _resolved(self, position: int, claim: str) -> Rewording | None:
        """With a name that the claim uses, in the place of a pronoun or a short name."""
        sentences = self._outline.sentences
        if has_pronoun(sentences[position]):
            around = [*self._outline.neighbours(position, -1, REACH)][::-1] + [position]
            reference = resolve_pronoun(self._marker.mark([sentences[p] for p in around]))
            if reference and _is_named(reference, claim):
                return _from_reference(reference, around[reference.antecedent], position)
        reference = resolve_name(sentences, position, claim)
        return _from_reference(reference, reference.antecedent, position) if reference else None

    def _clause(self, text: str, claim: str) -> Rewording | None:
        """The one part of a compound sentence that holds all that the claim shares with it."""
        terms = set(terms_of(text))
        shared = terms.intersection(terms_of(claim))
        if not shared or len(terms - shared) < _LEAST_SAVED:
            return None
        split = split_claim(self._marker.mark([text])[0])
        parts = [part for part in split.parts if shared <= set(terms_of(part))] if split else []
        if split is None or len(parts) != 1 or len(terms) - len(terms_of(parts[0])) < _LEAST_SAVED:
            return None
        return Rewording(parts[0], "cut clause", doubts=(*split.doubts, _CUT))


def _from_completion(completion: Completion, *frames: Frame) -> Rewording:
    drawn_on = tuple(frame.position for frame in frames if frame.position is not None)
    doubts, assumptions = (completion.doubt,), (completion.assumption,)
    return Rewording(completion.sentence, "completion", drawn_on, frames, doubts, assumptions)


def _from_reference(reference: Reference, antecedent: int, position: int) -> Rewording:
    drawn_on = () if antecedent == position else (antecedent,)
    doubts, assumptions = (reference.doubt,), (reference.assumption,)
    return Rewording(reference.sentence, "reference", drawn_on, (), doubts, assumptions)


def _is_named(reference: Reference, claim: str) -> bool:
    is_named = not set(terms_of(reference.new)).isdisjoint(terms_of(claim))
    return is_named and reference.old.lower() not in words_in(claim)
