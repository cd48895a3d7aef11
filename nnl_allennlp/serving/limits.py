"""How much the service takes on."""

from typing import NamedTuple


class Limits(NamedTuple):
    body_bytes: int = 2_000_000  # room for a source of 200,000 words
    queue: int = 64  # requests that wait or are being answered
    answer_length: int = 20_000  # in characters; time grows with the answer, hardly with the source
