"""What the 2-hop set records about each edit of a pair."""

from typing import NamedTuple


class GoldStep(NamedTuple):
    """An edit: its hypothesis tokens, and the keys of the state after it and of its relation."""

    positions: tuple[int, ...]
    state: str
    relation: str  # as projected
