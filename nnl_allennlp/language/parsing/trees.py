"""Binary trees over a sentence's tokens. Nothing here recurses, so depth is never a danger."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.text.sentence import Sentence

MAX_BRACKET_DEPTH = 512

# Only ASCII white space separates: Stanford's tokeniser puts a no-break space inside "1 1/2".
_BRACKET_TOKEN = re.compile(r"[()]|[^\s()]+", re.ASCII)
_ESCAPE = re.compile(r"-[lr][rsc]b-|&amp;")
_UNESCAPED = {
    "-lrb-": "(",
    "-rrb-": ")",
    "-lsb-": "[",
    "-rsb-": "]",
    "-lcb-": "{",
    "-rcb-": "}",
    "&amp;": "&",
}


@dataclass(frozen=True)
class BinaryTree:
    """A bracketing of tokens that keeps their order.

    Token `i` is node `i`. `merges[k]` holds the two children of node `leaves + k`. Merges are in
    post-order, so children come before their parent, and the last node is the root.
    """

    leaves: int
    merges: tuple[tuple[int, int], ...]

    @classmethod
    def from_gaps(cls, ranks: Sequence[Any]) -> BinaryTree:
        """The tree that closes the gaps between tokens from the lowest rank to the highest.

        `ranks[i]` belongs to the gap after token `i`. Of equal ranks, the leftmost closes first.
        """
        leaves = len(ranks) + 1
        merges: list[tuple[int, int]] = []
        waiting: list[tuple[int, Any]] = []  # a left child, and the rank of the gap after it
        for token in range(leaves):
            node, last = token, token == leaves - 1
            while waiting and (last or waiting[-1][1] <= ranks[token]):
                merges.append((waiting.pop()[0], node))
                node = leaves + len(merges) - 1
            if not last:
                waiting.append((node, ranks[token]))
        return cls(leaves, tuple(merges))

    @classmethod
    def from_sentence(cls, sentence: Sentence) -> BinaryTree:
        """Binarise a dependency parse: a head takes its right dependents, then its left ones.

        Nearer dependents come first. A gap belongs to the lowest arc that passes over it, which
        also settles crossing arcs. The gaps between the sentences of a text close last.
        """
        if not len(sentence):
            raise InputError("an empty sentence has no tree; give at least one word")
        depths = _depths(sentence.heads)
        ranks: list[Any] = [None] * (len(sentence) - 1)
        for token, head in enumerate(sentence.heads):
            for gap in range(min(token, head), max(token, head)):
                rank = (-depths[head], gap < head, abs(gap - head))
                ranks[gap] = min(rank, ranks[gap] or rank)
        return cls.from_gaps([rank or (1, False, 0) for rank in ranks])

    @classmethod
    def from_table(cls, rows: Iterable[Sequence[int]]) -> BinaryTree:
        """The inverse of `table`. Padding rows, which are all zero, are dropped."""
        merges = tuple((row[0], row[1]) for row in rows if row[2])
        return cls(len(merges) + 1, merges)

    def table(self) -> list[tuple[int, int, int, int, int]]:
        """A row a merge: left child, right child, height (1 or more), and its token span."""
        nodes = [(0, 0, 0, token, token + 1) for token in range(self.leaves)]
        for left, right in self.merges:
            height = 1 + max(nodes[left][2], nodes[right][2])
            nodes.append((left, right, height, nodes[left][3], nodes[right][4]))
        return nodes[self.leaves :]

    def nested(self) -> Any:
        """Nested lists of token indexes, such as `[[0, 1], 2]`. A lone token gives `0`."""
        nodes: list[Any] = list(range(self.leaves))
        for left, right in self.merges:
            nodes.append([nodes[left], nodes[right]])
        return nodes[-1]

    def brackets(self, words: Sequence[str]) -> str:
        """The text that `parse_brackets` reads, such as `( ( all dogs ) bark )`."""
        pieces = [word.replace("(", "-LRB-").replace(")", "-RRB-") for word in words]
        for *_, start, end in self.table():
            pieces[start] = f"( {pieces[start]}"
            pieces[end - 1] += " )"
        return " ".join(pieces)


def parse_brackets(text: str, max_depth: int = MAX_BRACKET_DEPTH) -> tuple[list[str], BinaryTree]:
    """The words and the tree of an unlabelled binary parse. The outermost pair is optional."""
    words: list[str] = []
    ranks: list[int] = []
    parts = [0]  # how many parts each open bracket holds so far
    for token in _BRACKET_TOKEN.findall(text):
        if token == ")":
            if len(parts) == 1:
                raise InputError(
                    f"unbalanced brackets: a ')' after word {len(words)} closes nothing; "
                    "remove it, or add its '('"
                )
            if not parts.pop():
                raise InputError(f"empty brackets after word {len(words)}; remove them")
            continue
        if parts[-1] == 2:
            _refuse_third_part(text, len(words) + 1)
        if parts[-1] == 1:
            ranks.append(-len(parts))
        parts[-1] += 1
        if token != "(":
            words.append(token)
        elif len(parts) > max_depth:
            raise InputError(f"brackets nest deeper than the limit of {max_depth}; split the text")
        else:
            parts.append(0)
    _check_balance(text)
    if not words:
        raise InputError("the parse is empty; give at least one word")
    return words, BinaryTree.from_gaps(ranks)


def reconcile(parse: str, words: Sequence[str], max_depth: int = MAX_BRACKET_DEPTH) -> BinaryTree:
    """A file's binary parse as a tree over our `words`, which may be split differently.

    Tokens are matched by their characters. Where we split one of the file's tokens, the pieces
    form a constituent; where we join several, the brackets between them go. Case and punctuation
    may differ. Any other difference means a parse of another sentence, and is an error.
    """
    parsed, tree = parse_brackets(parse, max_depth)
    if parsed == list(words):
        return tree
    theirs, ours = [_plain(word) for word in parsed], [_plain(word) for word in words]
    their_text, our_text = "".join(theirs), "".join(ours)
    if not words or [*filter(str.isalnum, their_text)] != [*filter(str.isalnum, our_text)]:
        raise InputError(
            f"the parse has the words {' '.join(parsed)!r}, but the sentence is "
            f"{' '.join(words)!r}; correct the parse, or use dependency trees"
        )
    # Both ends of a gap as offsets in their text: they part where it has extra punctuation.
    source = _source_offsets(our_text, their_text)
    their_ends = list(accumulate(map(len, theirs)))
    nodes = [(0, 0, 0, token, token + 1) for token in range(tree.leaves)] + tree.table()
    height_at = {their_ends[nodes[row[0]][4] - 1]: row[2] for row in nodes[tree.leaves :]}
    ranks = []
    for end in accumulate(map(len, ours[:-1])):
        before = source[end - 1] + 1 if end else 0
        offsets = range(before, source[end] + 1)
        ranks.append(max((height_at.get(offset, 0) for offset in offsets), default=0))
    return BinaryTree.from_gaps(ranks)


def _source_offsets(text: str, source: str) -> list[int]:
    """For each character of `text`, and its end, the matching offset in `source`."""
    if text == source:
        return list(range(len(text) + 1))
    offsets: list[int] = []
    matcher = SequenceMatcher(None, text, source, autojunk=False)
    for _, start, end, source_start, source_end in matcher.get_opcodes():
        last = max(source_end, source_start + 1) - 1
        offsets += [min(source_start + step, last) for step in range(end - start)]
    return [*offsets, len(source)]


def _plain(word: str) -> str:
    """A token without case, spaces, accents or the Penn Treebank's escapes."""
    word = _ESCAPE.sub(lambda match: _UNESCAPED[match[0]], word.casefold())
    word = unicodedata.normalize("NFKD", re.sub("``|''|[“”]", '"', word))
    word = re.sub("[`‘’]", "'", word)
    return "".join(char for char in word if not (char.isspace() or unicodedata.combining(char)))


def _check_balance(text: str) -> None:
    opening, closing = text.count("("), text.count(")")
    if opening != closing:
        raise InputError(
            f"unbalanced brackets: {opening} '(' but {closing} ')'; add the missing bracket"
        )


def _refuse_third_part(text: str, word: int) -> None:
    _check_balance(text)  # the likelier cause
    raise InputError(
        f"the parse is not binary: word {word} starts a third part in one pair of brackets; "
        "group the parts in twos, without category labels"
    )


def _depths(heads: Sequence[int]) -> list[int]:
    depths: dict[int, int] = {token: 0 for token, head in enumerate(heads) if token == head}
    for token in range(len(heads)):
        path = []
        while token not in depths:
            path.append(token)
            token = heads[token]
            if len(path) > len(heads):
                raise InputError("the dependency parse has a cycle; a root must be its own head")
        for steps, below in enumerate(reversed(path), start=1):
            depths[below] = depths[token] + steps
    return [depths[token] for token in range(len(heads))]
