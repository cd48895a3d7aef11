"""Whether the words that two sentences share play the same parts in both."""

from __future__ import annotations

from collections.abc import Mapping

from nnl_allennlp.language.parsing.clauses import ancestors, first_conjunct
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.sentence import MarkedSentence

_PARTS = {
    "nsubj": "subject",
    "csubj": "subject",
    "nsubjpass": "object",
    "csubjpass": "object",
    "dobj": "object",
    "dative": "recipient",
    "ROOT": "root",
}
_CONTENT = ("NN", "VB", "JJ", "PR")


def part_of(syntax: Syntax, token: int) -> str:
    """`subject`, `object`, `recipient` or `root`, as in the active voice. Otherwise empty."""
    token = first_conjunct(syntax, token)
    dep, head = syntax.deps[token], syntax.heads[token]
    if dep == "pobj":
        return {"agent": "subject", "dative": "recipient"}.get(syntax.deps[head], "")
    return _PARTS.get(dep, "")


def _host_of(syntax: Syntax, token: int) -> int:
    """The noun, verb or adjective that a word hangs from, or -1."""
    above = list(ancestors(syntax, first_conjunct(syntax, token)))[1:]
    return next((t for t in above if syntax.tags[t][:2] in _CONTENT), -1)


def keep_their_parts(ours: Syntax, theirs: Syntax, twins: Mapping[int, int]) -> bool:
    """Whether each shared subject is the subject of the same verb in both sentences."""
    kept = set(twins.values())
    for i, j in twins.items():
        if ours.tags[i][:2] not in _CONTENT or theirs.tags[j][:2] not in _CONTENT:
            continue
        parts = part_of(ours, i), part_of(theirs, j)
        above = _host_of(ours, i), _host_of(theirs, j)
        both_stay = above[0] in twins and above[1] in kept
        if both_stay and "subject" in parts:
            same_verb = twins[above[0]] == above[1]
            if parts[0] != parts[1] or not same_verb:
                return False
        elif "root" in parts and parts[0] != parts[1] and (above[0] in twins or above[1] in kept):
            return False
    return True


def keep_their_scopes(
    ours: MarkedSentence, theirs: MarkedSentence, twins: Mapping[int, int], same: Mapping[int, int]
) -> bool:
    """Whether the operators that both sentences share, `same`, turn the same words round."""
    for i, j in twins.items():
        if ours.sentence.tags[i][:2] not in ("NN", "VB", "JJ") or ours.sentence.deps[i].startswith(
            "aux"
        ):
            continue
        above = [
            {
                s.trigger[0]
                for s in marked.scopes_over(token)
                if s.trigger and s.signature.polarity != "up"
            }
            for marked, token in ((ours, i), (theirs, j))
        ]
        if {same[trigger] for trigger in above[0] if trigger in same} != above[1] & set(
            same.values()
        ):
            return False
    return True


def keep_their_heads(ours: Syntax, theirs: Syntax, twins: Mapping[int, int]) -> bool:
    """Whether each shared word hangs from the same word in both, as it must if phrases move."""
    return all(
        twins.get(_host_of(ours, i), -1) == _host_of(theirs, j)
        for i, j in twins.items()
        if ours.tags[i][:2] in (*_CONTENT, "RB", "CD") and ours.deps[i] not in ("aux", "auxpass")
    )
