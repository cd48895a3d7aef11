"""Words the question that a judge is asked once rules have settled the quantities."""

from __future__ import annotations

from collections.abc import Sequence

from nnl_allennlp.language.parsing.clauses import ancestors, own_subject
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.proving.rules.quantity_counterparts import CLOSE, Counterpart
from nnl_allennlp.proving.rules.quantity_places import Placed


def question_for(hypothesis: MarkedSentence, matches: Sequence[Counterpart]) -> tuple[str, str]:
    """The hypothesis with the premise's quantities in it, and what that takes for granted."""
    if not matches:
        return str(hypothesis.sentence), ""
    words, assumption = list(hypothesis.words), ""
    best = max(matches, key=lambda match: match.score)
    length = _length_of_new_name(best) if best.score >= CLOSE else 0
    subject = _unnamed_subject(best.old) if length else []
    for old, new, _, _ in reversed(matches):
        if not subject or new.quantity.start >= length:
            words[new.quantity.start : new.quantity.end] = _fitted(old, new)
    if subject:
        assumption = f"It takes “{join_words(subject)}” to be “{join_words(words[:length])}”."
        words[:length] = subject
    text = join_words(words)
    return text[:1].upper() + text[1:], assumption


def _fitted(old: Placed, new: Placed) -> list[str]:
    words = old.words
    if old.quantity.start == 0 and not old.syntax.tags[0].startswith("NNP"):
        words[0] = words[0].lower()
    if _has_preposition(new) == _has_preposition(old):
        return words
    return words[1:] if _has_preposition(old) else [new.quantity.aspect or "in", *words]


def _has_preposition(placed: Placed) -> bool:
    quantity, syntax = placed.quantity, placed.syntax
    if quantity.is_time:
        return syntax.tags[quantity.start] == "IN"
    return syntax.forms[quantity.start] == quantity.aspect


def _length_of_new_name(match: Counterpart) -> int:
    """The tokens before the hypothesis's verb, if they are a name that the premise lacks.

    A title seldom parses as one phrase, so this goes by capitals.
    """
    syntax, known = match.new.syntax, set(match.old.syntax.forms)
    verbs = (t for t in range(len(syntax)) if syntax.is_verb(t) and syntax.words[t].islower())
    length = next(verbs, 0)
    new = [t for t in range(length) if syntax.forms[t] not in known and syntax.is_word(t)]
    is_name = any(syntax.tags[t].startswith("NNP") for t in new) and not any(
        syntax.words[t].islower() and syntax.tags[t][:2] in ("NN", "JJ", "RB", "PO")
        for t in new
        if syntax.form(t - 1) != "("
    )
    return length if is_name and syntax.tags[0] != "IN" and "," not in syntax.forms[:length] else 0


def _unnamed_subject(placed: Placed) -> list[str]:
    """The "it" or "the film" of a premise that names no subject of its own."""
    syntax = placed.syntax
    subjects = (own_subject(syntax, token) for token in ancestors(syntax, placed.top))
    subject = next((token for token in subjects if token is not None), None)
    if subject is None or any(
        tag.startswith("NNP") and dep in SUBJECTS
        for tag, dep in zip(syntax.tags, syntax.deps, strict=True)
    ):
        return []
    words = [syntax.forms[token] for token in sorted(syntax.subtree(subject))]
    is_definite = words[:-1] == ["the"] and syntax.tags[subject] == "NN"
    return words if is_definite or words in (["it"], ["he"], ["she"]) else []
