"""Which fields a move can reach, and by which way.

Fields are taken a whole front at a time. Only those under a threat are looked at one by one.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from encounters.core.map.bits import bits_of
from encounters.core.map.board import Board, Cell, neighbours

# How many differently dangerous ways to one field are kept. Only a crowd makes more.
_WAYS_KEPT = 6
Strikers = frozenset[int]


class Route(Struct, frozen=True):
    # Every field of the way, the starting one first.
    path: tuple[Cell, ...]
    strikers: Strikers


class _Front(Struct, eq=False):
    """Fields that are reached in as many steps, past the same threats."""

    bits: int
    strikers: Strikers
    # Stands for the way to any of them when the blows are counted.
    model: tuple[Cell, ...]
    sources: list["_Front"]


class Routes:
    def __init__(
        self,
        board: Board,
        via: tuple[Cell, ...],
        steps: int,
        barred: Iterable[Cell],
        threatened: Iterable[Cell],
        strikers: Callable[[Sequence[Cell]], Strikers],
    ) -> None:
        """`steps` go on from the end of `via`."""
        self._board, self._via, self._strikers = board, via, strikers
        self._grid = grid = bits_of(board)
        self._open, self._hot = grid.open & ~grid.of(barred), grid.of(threatened)
        fronts = [_Front(grid.of(via[-1:]), strikers(via), via, [])]
        self._fronts = list(fronts)
        self._seen = {fronts[0].strikers: fronts[0].bits}
        # The fields with at least one way to them, at least two, and so on.
        self._ways = [fronts[0].bits, *[0] * (_WAYS_KEPT - 1)]
        for _ in range(steps):
            fronts = self._step(sorted(fronts, key=lambda front: len(front.strikers)))
            self._fronts += fronts

    def _step(self, fronts: list[_Front]) -> list[_Front]:
        grid, onward = self._grid, dict[tuple[Strikers, int], _Front]()
        for front in fronts:
            # A longer way never draws fewer blows, which rules most fields out at a glance.
            near = self._new(grid.around(front.bits) & self._open, front.strikers)
            parts = [(cell, grid.of([cell])) for cell in grid.cells(near & self._hot)]
            if cool := near & ~self._hot:
                parts.append((next(grid.cells(cool)), cool))
            for cell, bits in parts:
                model = (*front.model, cell)
                strikers = self._strikers(model)
                if bits := bits if strikers == front.strikers else self._new(bits, strikers):
                    self._note(bits, strikers)
                    same = onward.setdefault(
                        (strikers, bits & self._hot), _Front(0, strikers, model, [])
                    )
                    same.bits |= bits
                    same.sources.append(front)
        return list(onward.values())

    def _new(self, bits: int, strikers: Strikers) -> int:
        bits &= ~self._ways[-1]
        for known, seen in self._seen.items():
            if bits and known <= strikers:
                bits &= ~seen
        return bits

    def _note(self, bits: int, strikers: Strikers) -> None:
        self._seen[strikers] = self._seen.get(strikers, 0) | bits
        for count, had in enumerate(self._ways):
            self._ways[count], bits = had | bits, had & bits

    def __iter__(self) -> Iterator[Cell]:
        return self._grid.cells(self._ways[0])

    def blows(self, cell: Cell) -> int | None:
        """How many the safest way there draws, or None if there is no way."""
        index = self._grid.index(cell)
        return min(
            (len(known) for known, seen in self._seen.items() if seen >> index & 1), default=None
        )

    def route(self, cell: Cell) -> Route | None:
        """The way with the fewest blows, and of those the shortest."""
        index = self._grid.index(cell)
        reaching = (front for front in self._fronts if front.bits >> index & 1)
        front = min(reaching, key=lambda front: len(front.strikers), default=None)
        if front is None:
            return None
        way = [cell]
        while front.sources:
            near = sorted(neighbours(self._board, way[-1]), key=partial(math.dist, self._via[-1]))
            before = (
                (s, c) for s in front.sources for c in near if s.bits >> self._grid.index(c) & 1
            )
            front, step = next(before)
            way.append(step)
        path = (*self._via[:-1], *reversed(way))
        return Route(path, self._strikers(path))
