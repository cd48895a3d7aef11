"""Puts a name for a pronoun that leans on an earlier claim, a heading or the question."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nnl_allennlp.language.discourse.references import (
    Reference,
    has_pronoun,
    referring_pronouns,
    resolve_pronoun,
)
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.verifying.claims.meanings import UNRESOLVED_PRONOUN, Meaning

_CONTRACTED_IS = re.compile(r"(?<=^It)'s (?!been|got)")


def with_antecedent(meaning: Meaning, earlier: Sequence[str], marker: SentenceMarker) -> Meaning:
    """After "Pro has 500 GB.", "It is free." becomes "Pro is free.".

    If no one phrase fits, there is a doubt, since the source may say the same of another thing.
    """
    if not earlier or not has_pronoun(meaning.text):
        return meaning
    context = marker.mark([*earlier, _CONTRACTED_IS.sub(" is ", meaning.text)])
    syntax = syntax_of(context[-1].sentence)
    pronoun = next(referring_pronouns(syntax), None)
    if pronoun is None or _follows_a_subject(syntax, pronoun):
        return meaning
    reference = resolve_pronoun(context)
    if reference and reference.antecedent < len(earlier) and _is_safe(reference, earlier):
        return meaning.guessed(reference.sentence, reference.doubt, reference.assumption)
    if reference and reference.antecedent == len(earlier):  # to something in the claim itself
        return meaning
    doubt = Doubt(UNRESOLVED_PRONOUN, f"It is not clear what “{syntax.words[pronoun]}” stands for.")
    return meaning.guessed(meaning.text, doubt)


def _follows_a_subject(syntax: Syntax, pronoun: int) -> bool:
    """As in "Ann lost her keys", and also "To his surprise, Bob won"."""
    is_opening_aside = (
        syntax.deps[pronoun] == "poss" and syntax.deps[syntax.heads[pronoun]] == "pobj"
    )
    subjects = (t for t in range(pronoun) if syntax.deps[t] in (*SUBJECTS, "ROOT"))
    return is_opening_aside or next(subjects, None) is not None


def _is_safe(reference: Reference, earlier: Sequence[str]) -> bool:
    """ "They" often means the people of a firm, so it takes only the subject of its sentence."""
    name = reference.new.lower().removesuffix("'s").removesuffix("'")
    is_subject = earlier[reference.antecedent].lower().startswith(name)
    return is_subject or not reference.old.lower().startswith("the")
