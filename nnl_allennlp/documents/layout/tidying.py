"""Makes the lines of a block into the text that its writer would have typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from nnl_allennlp.documents.layout.words import OPENERS, PREFIXES, PREPOSITIONS
from nnl_allennlp.documents.traced import Traced
from nnl_allennlp.language.storage.resources import open_wordnet

# Each pattern that edits passes over `code` first, so that "argv[1]" and "os.Path" stay whole.
_CODE = r"(?P<code>`[^`]*`)|"
_CODE_SPAN = re.compile(r"`[^`]+`")
_INVISIBLE = re.compile(r"\u00ad\n?|[\u200b\u2060\ufeff]|\x1b\[[\d;]*m")  # the last is a colour
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_LINE_END_HYPHEN = re.compile(r"(?<![^\W\d])(?P<head>[^\W\d]+)[-‐]\n(?=(?P<tail>[^\W\d]+))")
_AFTER_HYPHEN = re.compile(r"(?<=\w[-‐/])\n")
_FOOTNOTE = re.compile(
    _CODE + r"(?P<numbers> ?(?:\[\^?[1-9]\d{0,2}(?: ?[,–-] ?\d{1,3})*\](?:,? ?(?=\[))?)+)"
    r"| ?\[(?:\^\w+|citation needed|note \d+|edit)\]"
    r"|(?:(?<=[^\W\d]{3})|(?<=[.,;:?!”\")]))[¹²³⁰⁴-⁹†‡]+"
    r"|(?<=[a-z]{4}\.)\d\d?(?= [A-Z]|$)"
)
_MISSING_SPACE = re.compile(
    _CODE + r"(?:(?<=[a-z]{2}[.?!])|(?<=[\d%)][.?!])|(?<=[A-Z]{2}\.)(?!Net\b))"
    r"(?=(?:[A-Z][a-z]+|[AI])(?:[ ,'’]|[.!?]?$))"
)
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?")
_CAPITALS = re.compile(r"(?:^|(?<=[.?!:] ))[^a-z]+?(?:[.?!:](?= )|$)")
_TOKEN = re.compile(r"(?P<amount>\d\S* ?[A-Z]{1,3}\b|THE (?:US|WHO)\b|(?:[A-Z]\.){2,})|\w+")
_INNER_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z]\w*")


class Tidier:
    """Tidies the blocks of one text, by how that text spells its words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = list(lines)

    def tidy(self, lines: Sequence[Traced]) -> Traced:
        text = Traced.join([line.strip() for line in lines], "\n") if lines[1:] else lines[0]
        text = text.sub(_INVISIBLE, "").sub(_LIGATURE, _letters)
        if "\n" in text.text:
            text = text.sub(_LINE_END_HYPHEN, self._mended).sub(_AFTER_HYPHEN, "")
        text = text.sub(_SPACES, " ").sub(_FOOTNOTE, _without_footnote)
        text = text.sub(_MISSING_SPACE, lambda match: match["code"] or " ")
        return _without_backticks(text.sub(_CAPITALS, self._recased)).strip()

    def _mended(self, match: re.Match[str]) -> str:
        """The first half of a word that was cut at a line's end, with its hyphen if it has one."""
        head, tail = match["head"], match["tail"]
        if tail in ("and", "or"):  # "pre- and post-war"
            return f"{head}- "
        return f"{head}-" if self._is_compound(head, tail) else head

    def _is_compound(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not (head.isupper() and _is_word(f"{head}{tail}".lower())):
            return True
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words or head in PREFIXES:
            return True
        if head + tail in self._words or _is_word(head + tail):
            return False
        return _is_word(head) and _is_word(tail)

    def _recased(self, match: re.Match[str]) -> str:
        """A sentence in capitals, in ordinary case. "IBM, HP, SAP" is no sentence."""
        words = re.findall("[A-Z]+", match[0])
        has_grammar = any(word.lower() in OPENERS | PREPOSITIONS for word in words)
        has_long_word = any(len(word) > 4 for word in words)
        is_whole = match[0] == match.string
        if not (has_grammar and len(words) > 2 or has_long_word and (is_whole or words[1:])):
            return match[0]
        text = _TOKEN.sub(self._in_lower_case, match[0])
        return re.sub(r"^\W*[a-z]", lambda first: first[0].upper(), text)

    def _in_lower_case(self, token: re.Match[str]) -> str:
        word = token[0].lower()
        if token["amount"] or any(map(str.isdigit, word)) or word == "i":
            return token[0].replace("THE ", "the ")
        return word if word in OPENERS | PREPOSITIONS else self._names.get(word, word)

    @cached_property
    def _words(self) -> set[str]:
        return {word for line in self._lines for word in _WORD.findall(line.lower())}

    @cached_property
    def _names(self) -> dict[str, str]:
        """The words that have a capital inside an ordinary sentence."""
        return {name.lower(): name for line in self._lines for name in _INNER_CAPITAL.findall(line)}


def _letters(ligature: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", ligature[0])


def _without_footnote(match: re.Match[str]) -> str:
    """Nothing for a mark, but "The range is [1, 5]" has none."""
    before = match.string[max(match.start() - 20, 0) : match.start()].split()
    is_needed = match["numbers"] and before and before[-1].lower() in OPENERS | PREPOSITIONS
    return match[0] if match["code"] or is_needed else ""


def _without_backticks(text: Traced) -> Traced:
    pieces, end = [], 0
    for span in _CODE_SPAN.finditer(text.text):
        pieces += [text[end : span.start()], text[span.start() + 1 : span.end() - 1]]
        end = span.end()
    return Traced.join([*pieces, text[end:]]) if pieces else text


def _is_word(form: str) -> bool:
    return form in OPENERS | PREPOSITIONS or open_wordnet().morphy(form) is not None
