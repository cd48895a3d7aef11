"""Reads tables, JSON and settings into the same blocks: one record for each row or object."""

from nnl_allennlp.documents.records.blocks import Home
from nnl_allennlp.documents.records.delimited import records_of_delimited
from nnl_allennlp.documents.records.grids import Cell, records_of_grid
from nnl_allennlp.documents.records.objects import records_of_json, records_of_json_text
from nnl_allennlp.documents.records.recognising import TEXT_READERS, records_in_text
from nnl_allennlp.documents.records.workbooks import records_of_workbook

__all__ = [
    "TEXT_READERS",
    "Cell",
    "Home",
    "records_in_text",
    "records_of_delimited",
    "records_of_grid",
    "records_of_json",
    "records_of_json_text",
    "records_of_workbook",
]
