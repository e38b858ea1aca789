"""The battle map: fields, directions, distances and angles, in hexes or squares."""

import math
import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from encounters.core.wording import Refusal

# Column and row, counted from 1,1 at the top left.
Cell = tuple[int, int]
Shape = Literal["hex", "square"]

# Degrees, clockwise from east.
_HEADINGS = {
    "hex": {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300},
    "square": {"e": 0, "se": 45, "s": 90, "sw": 135, "w": 180, "nw": 225, "n": 270, "ne": 315},
}
_SQUARE_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_ODD_ROW_STEPS = ((1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1))
_EVEN_ROW_STEPS = ((1, 0), (-1, 0), (1, 1), (0, 1), (1, -1), (0, -1))


class Board(Struct, frozen=True, cache_hash=True):
    """Hexes lie in rows, and the even rows are set half a field to the right."""

    shape: Shape
    width: int
    height: int
    walls: frozenset[Cell] = frozenset()

    @property
    def directions(self) -> tuple[str, ...]:
        return tuple(_HEADINGS[self.shape])

    @property
    def middle(self) -> Cell:
        return (self.width + 1) // 2, (self.height + 1) // 2

    def holds(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.width and 1 <= cell[1] <= self.height

    def distance(self, one: Cell, other: Cell) -> int:
        across, down = other[0] - one[0], other[1] - one[1]
        if self.shape == "square":
            return max(abs(across), abs(down))
        across -= (other[1] - 1) // 2 - (one[1] - 1) // 2
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def reaches(self, one: Cell, other: Cell, fields: int) -> bool:
        """Whether `other` is that near, with no wall on the straight line between the two."""
        steps = self.distance(one, other)
        return steps <= fields and (steps < 2 or not self.walls or _is_clear(self, one, other))

    def centre(self, cell: Cell) -> tuple[float, float]:
        if self.shape == "square":
            return cell
        return cell[0] - cell[1] % 2 / 2, cell[1] * math.sqrt(3) / 2

    def around(self, centre: Cell, radius: int) -> list[Cell]:
        span = range(-radius, radius + 1)
        cells = ((centre[0] + across, centre[1] + down) for down in span for across in span)
        return [c for c in cells if self.holds(c) and 0 < self.distance(centre, c) <= radius]

    def angle(self, origin: Cell, facing: str, other: Cell) -> float:
        """How far `other` lies off the facing, from 0 to 180 degrees."""
        (x, y), (to_x, to_y) = self.centre(origin), self.centre(other)
        off = math.degrees(math.atan2(to_y - y, to_x - x)) - _HEADINGS[self.shape][facing]
        # Rounded, so that a field exactly on a boundary is not moved across it by float noise.
        return round(abs((off + 180) % 360 - 180), 6)

    def towards(self, origin: Cell, other: Cell) -> str:
        return min(self.directions, key=lambda facing: self.angle(origin, facing, other))


@lru_cache(maxsize=16_384)
def _is_clear(board: Board, one: Cell, other: Cell) -> bool:
    steps = board.distance(one, other)
    (x, y), (to_x, to_y) = board.centre(one), board.centre(other)
    near = board.around(one, steps - 1)
    for step in range(1, steps):
        point = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
        gaps = {cell: round(math.dist(point, board.centre(cell)), 6) for cell in near}
        # A line along the edge of two fields is open if either of them is.
        if all(cell in board.walls for cell in gaps if gaps[cell] == min(gaps.values())):
            return False
    return True


@lru_cache(maxsize=4096)
def sphere(board: Board, centre: Cell, reach: int) -> frozenset[Cell]:
    """The fields within that reach, the centre included."""
    near = board.around(centre, reach)
    return frozenset([centre, *(cell for cell in near if board.reaches(centre, cell, reach))])


@lru_cache(maxsize=4096)
def neighbours(board: Board, cell: Cell) -> tuple[Cell, ...]:
    """The fields that one step leads to."""
    column, row = cell
    hex_steps = _ODD_ROW_STEPS if row % 2 else _EVEN_ROW_STEPS
    steps = _SQUARE_STEPS if board.shape == "square" else hex_steps
    cells = ((column + across, row + down) for across, down in steps)
    return tuple(near for near in cells if board.holds(near) and near not in board.walls)


def parse_cell(text: str) -> Cell:
    found = re.fullmatch(r"(-?\d{1,6}),(-?\d{1,6})", text.strip())
    if not found:
        raise Refusal("error.cell", typed=text)
    return int(found[1]), int(found[2])


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
