"""The few sentences of a passage that hold a claim's words."""

from __future__ import annotations

from nnl_allennlp.language.text.sentence_breaks import sentences_of
from nnl_allennlp.proving.premises.retrieval import terms_of

_MOST_SENTENCES = 3


def core_of(passage: str, claim: str) -> str:
    """The sentence with most of the claim's terms, and then each that adds most of the rest."""
    sentences = sentences_of(passage)
    held = [set(terms_of(sentence)) for sentence in sentences]
    wanted, chosen = set(terms_of(claim)), list[int]()
    while wanted and held and len(chosen) < _MOST_SENTENCES:
        best = max(range(len(held)), key=lambda n: (len(wanted & held[n]), -len(held[n])))
        if wanted.isdisjoint(held[best]):
            break
        chosen.append(best)
        wanted -= held[best]
    is_part = 0 < len(chosen) < len(sentences)
    return " ".join(sentences[number] for number in sorted(chosen)) if is_part else passage
