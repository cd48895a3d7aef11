"""Rows from MacCartney's XML edition of the FraCaS problems."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.row import Row
from nnl_allennlp.files.text import Line


def fracas_rows(lines: Iterable[Line], path: str) -> Iterator[Row]:
    """A row for each problem, at the line where it ends."""
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser(["end"])
    section, found = "", False
    try:
        for line in lines:
            parser.feed(line.text)
            for _, element in parser.read_events():  # type: ignore[misc]
                if not isinstance(element, ElementTree.Element):
                    continue
                if element.tag == "comment" and element.get("class") == "section":
                    section = _text(element)
                elif element.tag == "problem":
                    found = True
                    yield Row(line.number, _cells(element, section))
        parser.close()
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: invalid XML ({error}); mend it or fetch it again") from None
    if not found:
        raise InputError(f"{path}: this XML has no FraCaS <problem>; save it as CSV or JSON lines")


def _cells(problem: ElementTree.Element, section: str) -> dict[str, object]:
    premises = [_text(premise) for premise in problem.findall("p")]
    return {
        "id": problem.get("id"),
        "section": section,
        "premise_count": len(premises),
        "premise": " ".join(premises),
        **({"premises": premises} if len(premises) > 1 else {}),
        "hypothesis": " ".join(_text(hypothesis) for hypothesis in problem.findall("h")),
        "fracas_answer": problem.get("fracas_answer", "undef"),
    }


def _text(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())
