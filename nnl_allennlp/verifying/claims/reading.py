"""Goes through the checked text in order, keeping what each sentence is to be read with."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from nnl_allennlp.documents.document import Kind
from nnl_allennlp.documents.limits import check_size
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.discourse.forms import Form
from nnl_allennlp.language.discourse.references import REACH
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.text.cleaning import clean_sentence
from nnl_allennlp.verifying.claim import Claim
from nnl_allennlp.verifying.claims.citations import heads_sources, names_a_document, only_cites
from nnl_allennlp.verifying.claims.framing import Unframer, capitalised
from nnl_allennlp.verifying.claims.meanings import Meaning
from nnl_allennlp.verifying.claims.outline import Outline
from nnl_allennlp.verifying.claims.pieces import Piece, pieces_of
from nnl_allennlp.verifying.claims.pleasantries import (
    is_bare_title,
    is_signature,
    presents,
    signs_off,
)
from nnl_allennlp.verifying.claims.pronouns import with_antecedent
from nnl_allennlp.verifying.claims.replies import Replies
from nnl_allennlp.verifying.claims.settings import Settings
from nnl_allennlp.verifying.claims.short_answers import Polar, read_polar
from nnl_allennlp.verifying.claims.vocabulary import has_a, topic_stems

_FIGURE = re.compile(r"(?<![A-Za-z\d])\d")  # "P60" is a name
_BATCH = 256  # sentences that are parsed together


def read_claims(text: str, question: str | None, marker: SentenceMarker) -> list[Claim]:
    """A claim for each sentence, heading and cell of a text, which may answer a `question`.

    A sentence that cannot be parsed is given as it stands, for whoever checks it to refuse.
    """
    check_size([text], "text to verify")
    pieces = pieces_of(text)
    reader = _Reader(_cleaned(question or "", marker), marker)
    claims = []
    for index, (piece, sentence) in enumerate(_with_sentences(pieces, marker)):
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        meaning = reader.read(piece, sentence, following) if sentence else Meaning(piece.text)
        cites = tuple(dict.fromkeys(piece.cites or reader.outline.cites()))
        given = " ".join([question or "", *reader.outline.topics(), *reader.outline.lead_ins()])
        written = text[slice(*piece.span)]
        claim = Claim(index, piece.span, written, piece.text, is_checked=False, given=given.strip())
        claims.append(claim if meaning is None else _checked(claim, meaning, cites))
    return claims


def _checked(claim: Claim, meaning: Meaning, cites: tuple[int, ...]) -> Claim:
    return replace(
        claim,
        meaning=meaning.text,
        is_checked=True,
        is_bare=meaning.is_bare,
        cites=cites,
        doubts=meaning.doubts,
        assumptions=meaning.assumptions,
    )


def _with_sentences(pieces: list[Piece], marker: SentenceMarker) -> Iterator[tuple[Piece, str]]:
    for start in range(0, len(pieces), _BATCH):
        batch = pieces[start : start + _BATCH]
        sentences = [_cleaned(piece.text, marker) for piece in batch]
        marker.mark(list(filter(None, sentences)))
        yield from zip(batch, sentences, strict=True)


def _cleaned(text: str, marker: SentenceMarker) -> str:
    """The text as the parser takes it, or nothing if it cannot."""
    try:
        sentence = clean_sentence(text, "claim")
        marker.check_length(sentence, "claim")
    except InputError:
        return ""
    return sentence


class _Reader:
    def __init__(self, question: str, marker: SentenceMarker) -> None:
        self.outline = Outline()
        self._marker = marker
        self._known = topic_stems(question)
        self._unframer = Unframer(self._known, marker)
        self._settings = Settings(marker)
        self._replies = Replies(question, marker) if question else None
        self._earlier: deque[str] = deque([self._replies.text] if self._replies else [], REACH)
        self._is_answered = False  # whether a statement has been made
        self._closing = ""  # the "Best regards," or "Sources:" that is in force

    def read(self, piece: Piece, sentence: str, following: Piece | None) -> Meaning | None:
        """None for what is not to be checked."""
        self.outline.enter(piece.block)
        if self._is_appended(piece, sentence):
            return None
        self._closing = sentence if signs_off(sentence) or heads_sources(sentence) else ""
        meaning = None if only_cites(sentence) else self._meaning(piece, sentence, following)
        self._known |= topic_stems(sentence)
        if meaning is None:
            return None
        meaning = with_antecedent(meaning, self._earlier, self._marker)
        self._earlier.append(meaning.text)
        return meaning

    def _is_appended(self, piece: Piece, sentence: str) -> bool:
        """Whether it is a line of a signature, or an entry in a list of sources."""
        if signs_off(self._closing):
            is_name = is_signature(sentence)
        elif self._closing:
            is_name = bool(piece.cites) or names_a_document(sentence)
        else:
            return False
        return is_name and self._settings.form(sentence) is not Form.STATEMENT

    def _meaning(self, piece: Piece, sentence: str, following: Piece | None) -> Meaning | None:
        if piece.column:
            return self._settings.read_cell(piece.row, piece.column, sentence)
        if piece.block.kind is Kind.CODE:
            return Meaning(sentence)
        if (polar := read_polar(sentence)) and not self._is_mere_assent(sentence, following):
            return self._polar(piece, sentence, polar, following)
        if not (substance := self._unframer.substance(sentence)):
            self.outline.note(piece, "")
            return None
        return self._statement(piece, substance, following)

    def _is_mere_assent(self, sentence: str, following: Piece | None) -> bool:
        """Whether "Sure!" agrees to answer, and is not itself the answer."""
        may_answer = self._replies is not None and self._replies.is_polar and not self._is_answered
        is_emphatic = sentence.lower().startswith(("absolutely", "yes", "no,", "no."))
        return has_a(sentence, "courtesy") and not (may_answer and (is_emphatic or not following))

    def _polar(
        self, piece: Piece, sentence: str, polar: Polar, following: Piece | None
    ) -> Meaning | None:
        rest = polar.rest and self._unframer.substance(polar.rest)
        if self._replies and not self._is_answered:
            said = polar if rest else polar._replace(rest="")
            if meaning := self._replies.to_polar(said):
                self._is_answered = True
                return meaning
        if rest:
            return self._statement(piece, capitalised(re.sub("^(?:but|and) ", "", rest)), following)
        return Meaning.fragment(sentence, is_bare=True)

    def _statement(self, piece: Piece, text: str, following: Piece | None) -> Meaning | None:
        is_lead_in = text.endswith(":") and piece.is_last and following is not None
        heads_a_list = following and self.outline.is_inside(following.block) and ": " not in text
        is_name = heads_a_list and not self._settings.is_whole(text) and not _FIGURE.search(text)
        if piece.block.kind is Kind.HEADING or is_lead_in or is_name:
            return self._title(piece, text)
        form = self._settings.form(text)
        only_presents = presents(text) and (following or text.endswith(":"))
        if form is Form.QUESTION or (only_presents and not _FIGURE.search(text)):
            return None
        label, rest = self._settings.split_label(text)
        if label:
            self._earlier.append(label)
            rest = self._unframer.substance(rest)
        meaning = self._in_setting(label, rest) if rest else None
        self.outline.note(piece, label)
        if meaning and meaning.is_fragment and self._replies and not self._is_answered:
            return self._replies.to_fragment(meaning.text)
        self._is_answered |= meaning is not None
        return meaning

    def _title(self, piece: Piece, text: str) -> Meaning | None:
        """A heading or a lead-in is checked only if it states something by itself."""
        self.outline.note(piece, text)
        text = re.sub(r",? as follows(?=:?$)", "", text)
        if self._settings.only_leads_in(text):
            if not is_bare_title(text) and not presents(text):
                self._earlier.append(text.rstrip(": "))
            return None
        return Meaning(f"{text.rstrip(':. ')}.")

    def _in_setting(self, label: str, text: str) -> Meaning:
        topics, lead_ins = self.outline.topics(), self.outline.lead_ins()
        if label and not is_bare_title(label):
            if not self._settings.is_whole(text):
                return self._settings.read_field(label, text, topics, lead_ins)
            topics.append(label)
        return self._settings.read(text, lead_ins, topics)
