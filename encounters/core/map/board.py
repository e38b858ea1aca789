"""The battle map: fields, directions, distances and angles, in hexes or squares."""

import math
import re
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.map import lines
from encounters.core.map.terrain import Terrain
from encounters.core.wording import Refusal

Cell = lines.Cell
Shape = lines.Shape

# Degrees, clockwise from east.
_HEADINGS = {
    "hex": {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300},
    "square": {"e": 0, "se": 45, "s": 90, "sw": 135, "w": 180, "nw": 225, "n": 270, "ne": 315},
}
_SQUARE_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_ODD_ROW_STEPS = ((1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1))
_EVEN_ROW_STEPS = ((1, 0), (-1, 0), (1, 1), (0, 1), (1, -1), (0, -1))


class Board(Struct, frozen=True, cache_hash=True, dict=True):
    """Hexes lie in rows, and the even rows are set half a field to the right."""

    shape: Shape
    width: int
    height: int
    walls: frozenset[Cell] = frozenset()
    # Each kind with its rule, so that a saved map and the players' views need no house rules.
    areas: tuple[tuple[Terrain, frozenset[Cell]], ...] = ()

    @cached_property
    def terrain(self) -> dict[Cell, Terrain]:
        return {cell: kind for kind, cells in self.areas for cell in cells}

    @cached_property
    def solid(self) -> frozenset[Cell]:
        """Walls, and what counts as one."""
        return self.walls.union(*(cells for kind, cells in self.areas if kind.solid))

    @cached_property
    def opaque(self) -> frozenset[Cell]:
        return self.solid.union(*(cells for kind, cells in self.areas if kind.hides))

    @cached_property
    def unfit(self) -> frozenset[Cell]:
        """Where the program puts nobody."""
        bad = (cells for kind, cells in self.areas if kind.harm or isinstance(kind.step, str))
        return self.solid.union(*bad)

    def with_walls(self, cells: Collection[Cell]) -> Self:
        bare = self.painted(cells, None)
        return replace(bare, walls=bare.walls.union(cells))

    def painted(self, cells: Collection[Cell], kind: Terrain | None) -> Self:
        """With that terrain on those fields, or with open ground."""
        new = frozenset(cells)
        areas = {each: had if had.isdisjoint(new) else had - new for each, had in self.areas}
        if kind:
            areas[kind] = areas.get(kind, frozenset()) | new
        filled = tuple((each, fields) for each, fields in areas.items() if fields)
        return replace(self, walls=self.walls - new, areas=filled)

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
        return steps <= fields and (steps < 2 or self._is_clear(one, other, self.solid))

    def sees(self, one: Cell, other: Cell) -> bool:
        return self._is_clear(one, other, self.opaque)

    def _is_clear(self, one: Cell, other: Cell, obstacles: frozenset[Cell]) -> bool:
        """A line along the edge of two fields is open if either of them is."""
        return not (obstacles and any(map(obstacles.issuperset, self.between(one, other))))

    def between(self, one: Cell, other: Cell) -> Iterator[tuple[Cell, ...]]:
        """The fields of the straight line, without its ends, as `lines.steps_along` gives them."""
        for cells in lines.steps_along(self.shape, one, other, self.distance(one, other) - 1):
            yield tuple(filter(self.holds, cells)) if cells[1:] else cells

    def beyond(self, one: Cell, other: Cell, count: int) -> list[Cell]:
        """That many fields from `one` through `other` and on, as far as the map goes."""
        steps = lines.steps_along(self.shape, one, other, count if one != other else 0)
        fields = (next(filter(self.holds, cells), cells[0]) for cells in steps)
        return list(takewhile(self.holds, fields))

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
        return _apart(self._bearing(origin, other), _HEADINGS[self.shape][facing])

    def angle_between(self, origin: Cell, one: Cell, other: Cell) -> float:
        return _apart(self._bearing(origin, one), self._bearing(origin, other))

    def _bearing(self, origin: Cell, other: Cell) -> float:
        (x, y), (to_x, to_y) = self.centre(origin), self.centre(other)
        return math.degrees(math.atan2(to_y - y, to_x - x))

    def towards(self, origin: Cell, other: Cell) -> str:
        return min(self.directions, key=lambda facing: self.angle(origin, facing, other))


def _apart(one: float, other: float) -> float:
    # Rounded, so that a field exactly on a boundary is not moved across it by float noise.
    return round(abs((one - other + 180) % 360 - 180), 6)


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
    return tuple(near for near in cells if board.holds(near) and near not in board.solid)


def parse_cell(text: str) -> Cell:
    found = re.fullmatch(r"(-?\d{1,6}),(-?\d{1,6})", text.strip())
    if not found:
        raise Refusal("error.cell", typed=text)
    return int(found[1]), int(found[2])


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
