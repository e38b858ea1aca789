"""The straight line between two fields' centres, in whole numbers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

# Column and row, counted from 1,1 at the top left.
Cell = tuple[int, int]
Shape = Literal["hex", "square"]


def steps_along(shape: Shape, one: Cell, other: Cell, count: int) -> Iterator[tuple[Cell, ...]]:
    """The field under each of that many steps. Where it runs along an edge, there are two."""
    (column, row), hexes = one, shape == "hex"
    # Hexes are counted along a slanted axis, on which a line has the same steps anywhere.
    column -= (row - 1) // 2 * hexes
    across = other[0] - (other[1] - 1) // 2 * hexes - column
    for step in range(1, count + 1):
        offsets = _offsets(hexes, across, other[1] - row, step)
        yield tuple([(column + x + (row + y - 1) // 2 * hexes, row + y) for x, y in offsets])


@lru_cache(maxsize=65_536)
def _offsets(hexes: bool, across: int, down: int, step: int) -> tuple[tuple[int, int], ...]:
    length = max(abs(across), abs(down), abs(across + down) * hexes)

    def nearest(whole: int) -> list[int]:
        low, rest = divmod(whole * step, length)
        return [low, low + 1] if 2 * rest == length else [low + (2 * rest > length)]

    if length in (abs(across), abs(down)):
        return tuple([(x, y) for x in nearest(across) for y in nearest(down)])
    (both,) = nearest(across + down)
    return tuple([(x, both - x) for x in nearest(across)])
