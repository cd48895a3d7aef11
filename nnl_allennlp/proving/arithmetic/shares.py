"""Checks claims about the share that some cells are of others."""

from __future__ import annotations

from itertools import takewhile

from nnl_allennlp.language.parsing.syntax import FINITE
from nnl_allennlp.proving.arithmetic.columns import (
    knowns_in,
    one_column,
)
from nnl_allennlp.proving.arithmetic.known import (
    Incomparable,
    gathered,
    proportion,
)
from nnl_allennlp.proving.arithmetic.testing import tested
from nnl_allennlp.proving.records.claims import Stated, Wording
from nnl_allennlp.proving.records.findings import Finding, Tokens
from nnl_allennlp.proving.records.inquiry import Inquiry, Scope
from nnl_allennlp.proving.records.mentions import Mention
from nnl_allennlp.proving.records.words import words_of


def share_finding(inquiry: Inquiry, scope: Scope, stated: Stated) -> Finding:
    """As in "North made up 57% of revenue", or "returns were 3% of units sold"."""
    claim = inquiry.claim
    after = _whole_phrase(claim, scope.own, stated)
    if not after and not claim.with_form(scope.own, "share"):
        raise Incomparable
    part = one_column(inquiry, scope.narrowed(scope.own - after, after))
    whole = one_column(inquiry, scope.narrowed(after, scope.own - after))
    words = claim.of_class("share", scope.own)
    if whole.column is part.column:
        subjects = subjects_among(inquiry, part.selection.mentions)
        named = frozenset().union(*(mention.tokens for mention in subjects))
        whole = one_column(inquiry, Scope(scope.own - named))
        if claim.unexplained(scope.own - part.tokens - whole.tokens - words - stated.tokens):
            raise Incomparable  # "70% of their games" is no share of a column
    if whole.cells == part.cells:
        raise Incomparable
    totals = [gathered("sum", knowns_in(inquiry, choice)) for choice in (part, whole)]
    finding = tested(claim, stated, proportion("ratio", *totals), "The share")
    return finding.with_words(part.tokens | whole.tokens | words)


def _whole_phrase(claim: Wording, among: Tokens, stated: Stated) -> Tokens:
    """The tokens of "of visitors" in "2% of visitors signed up"."""
    links = [token for token in claim.with_form(among, "of") if token >= stated.quantity.end]
    following = [token for token in sorted(among) if links and token >= min(links)]
    has_verb = any(claim.tags[token] in FINITE for token in among if token < stated.start)
    return frozenset(takewhile(lambda t: has_verb or not claim.syntax.is_verb(t), following))


def subjects_among(
    inquiry: Inquiry, mentions: tuple[Mention, ...], has_fallback: bool = True
) -> list[Mention]:
    """The mentions that something is said of. One after "in", or before a noun, only narrows."""
    claim = inquiry.claim

    def narrows(mention: Mention) -> bool:
        last = max(mention.tokens)
        is_led = claim.syntax.form(claim.before(mention.start)) in words_of("preposition") | {
            "among"
        }
        is_kind = inquiry.kind_tokens(mention.table, frozenset({last + 1}))
        is_before_noun = claim.tags[last + 1 : last + 2] in (("NN",), ("NNS",), ("POS",))
        return is_led or (is_before_noun and not is_kind)

    return [mention for mention in mentions if not narrows(mention)] or list(
        mentions[-1:] if has_fallback else ()
    )
