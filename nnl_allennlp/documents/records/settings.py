"""Lines of `key = value` or `key: value`, as one record. A `[section]` leads the keys under it."""

from __future__ import annotations

import re

from nnl_allennlp.documents.document import Block, Field
from nnl_allennlp.documents.records.blocks import Home, record_block
from nnl_allennlp.documents.records.cells import Spelling
from nnl_allennlp.logic.evidence import Place

_LINE = re.compile(r"\S[^\r\n]*")
_SECTION = re.compile(r"\[([^\W\d][\w. -]*)\]\s*")
_SETTING = re.compile(
    r"(?:export )?(?P<key>[^\W\d][\w.()/-]*(?: [\w.()/%$-]+){0,3})[ \t]*(?P<sign>=|:(?=\s))[ \t]*"
    r"""(?P<quote>["']?)(?P<value>.*?)(?P=quote)(?:\s+# .*)?"""
)
_LONGEST_VALUE = 6  # words after a colon; more may be what a speaker says
_LONGEST_LINE = 1000


def records_of_settings(text: str, home: Home) -> tuple[Block, ...] | None:
    """None unless every line is a setting, a section or a comment."""
    section: tuple[str, ...] = ()
    fields, signs = [], set()
    for line in _LINE.finditer(text):
        written = line[0].rstrip()
        setting = _SETTING.fullmatch(written) if len(written) <= _LONGEST_LINE else None
        if heading := _SECTION.fullmatch(written):
            section = tuple(heading[1].split("."))
        elif setting and _is_value(setting):
            keys = (*section, *setting["key"].split("."))
            span = home.span(*(line.start() + offset for offset in setting.span("value")))
            place = Place(home.name, pointer="".join(f"/{key.replace('/', '~1')}" for key in keys))
            fields.append(Field(keys, Spelling().value_of(setting["value"]), place, span))
            signs.add(setting["sign"])
            home.check_size(rows=len(fields))
        elif written.startswith(("#", ";")):
            signs.add("#")
        else:
            return None
    # With colons, a heading or a key that comes twice shows Markdown or a dialogue.
    is_listing = signs == {":"} and 2 < len(fields) == len({field.keys for field in fields})
    return (record_block(fields, home),) if is_listing or signs - {"#"} == {"="} else None


def _is_value(setting: re.Match[str]) -> bool:
    """Whether it is no sentence: "x = 5 solves it." and "Ann: I agree." are."""
    value = setting["value"]
    is_long = setting["sign"] == ":" and len(value.split()) > _LONGEST_VALUE
    return bool(setting["quote"]) or not (is_long or value.endswith((".", "!", "?")))
