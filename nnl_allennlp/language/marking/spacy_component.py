"""The polarity marker as a spaCy component: `nlp.add_pipe("nnl_polarity")`.

spaCy imports this module, through an entry point, whenever it builds any pipeline.
"""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.text.cleaning import normalise
from nnl_allennlp.language.text.sentence import Sentence

_EXTENSIONS = ("polarity", "signature", "operators")


@Language.factory(
    "nnl_polarity",
    default_config={"operators": [], "same_referent": True},
    assigns=[f"token._.{name}" for name in _EXTENSIONS],
    requires=["token.tag", "token.dep", "token.head", "token.lemma"],
)
class PolarityComponent:
    """Sets `polarity`, `signature` and `operators` under `token._`. Whitespace keeps None."""

    def __init__(
        self, nlp: Language, name: str, operators: list[dict[str, Any]], same_referent: bool
    ) -> None:
        self._marker = PolarityMarker(operators, same_referent)
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        if not all(doc.has_annotation(column) for column in ("TAG", "DEP", "LEMMA")):
            raise InputError(
                "nnl_polarity needs tags, dependencies and lemmas. "
                "Add it at the end of a pipeline such as en_core_web_md."
            )
        _add_extensions()  # again, for a worker process that was handed a pickled pipeline
        for span in doc.sents:
            if tokens := [token for token in span if normalise(token.text)]:
                marked = self._marker.mark(_sentence(tokens))
                for position, token in enumerate(tokens):
                    token._.polarity = marked.signatures[position].polarity
                    token._.signature = marked.signatures[position].key
                    token._.operators = marked.operators(position)
        return doc


def _add_extensions() -> None:
    for name in _EXTENSIONS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)


def _sentence(tokens: list[Token]) -> Sentence:
    """The tokens as our own parser would give them: no whitespace, straight quotes."""
    positions = {token.i: position for position, token in enumerate(tokens)}
    return Sentence(
        words=tuple(normalise(token.text) for token in tokens),
        lemmas=tuple(normalise(token.lemma_).lower() for token in tokens),
        tags=tuple(token.tag_ for token in tokens),
        deps=tuple(token.dep_ for token in tokens),
        heads=tuple(
            next((positions[up.i] for up in token.ancestors if up.i in positions), position)
            for position, token in enumerate(tokens)
        ),
    )
