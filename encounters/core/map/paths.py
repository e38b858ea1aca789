"""The one path search: which fields can be reached, at what cost, and by which way.

It is Dijkstra's search, taking a whole front of fields at a time, which keeps 200x200 quick.
A way that draws fewer blows is worth a detour, so a field can lie in several fronts.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from encounters.core.map.bits import bits_of
from encounters.core.map.board import Board, Cell, neighbours

# How many differently dangerous ways to one field are kept. Only a crowd makes more.
_WAYS_KEPT = 6

# The handles of those who get a blow at the mover.
Strikers = frozenset[int]
NOBODY: Strikers = frozenset()
# What a step onto each of those fields costs, or None if there is none. The first entry counts.
Costs = Iterable[tuple[int | None, frozenset[Cell]]]


class Route(Struct, frozen=True):
    # Every field of the way, the starting one first.
    path: tuple[Cell, ...]
    strikers: Strikers


class _Front(Struct, eq=False):
    """Fields that are reached at the same cost, past the same threats."""

    bits: int
    cost: int
    strikers: Strikers
    # The way to one of them, which stands for all when the blows are counted.
    sample: tuple[Cell, ...]
    sources: list["_Front"]


class Routes:
    def __init__(
        self,
        board: Board,
        via: tuple[Cell, ...],
        most: float = math.inf,
        *,
        costs: Costs = (),
        barred: Iterable[Cell] = (),
        dead_ends: Iterable[Cell] = (),
        threatened: Iterable[Cell] = (),
        strikers: Callable[[Sequence[Cell]], Strikers] = lambda path: NOBODY,
    ) -> None:
        """The ways that go on from the end of `via`, and cost no more than `most`.

        A step onto a field costs 1, or what `costs` says. No way enters a `barred` field, or
        leaves one of the `dead_ends`. Only a way over `threatened` fields can have `strikers`.
        """
        self._board, self._via, self._strikers = board, via, strikers
        self._grid = grid = bits_of(board)
        self._threatened, self._dead_ends = grid.of(threatened), grid.of(dead_ends)
        self._by_cost, rest = defaultdict[int, int](int), grid.open & ~grid.of(barred)
        for cost, cells in costs:
            bits = grid.of(cells) & rest
            rest &= ~bits
            if cost:
                self._by_cost[cost] |= bits
        self._by_cost[1] |= rest
        self._fronts: list[_Front] = []
        self._seen: dict[Strikers, int] = {}
        # The fields with at least one way to them, at least two, and so on.
        self._ways = [0] * _WAYS_KEPT
        self._search(most)

    def _search(self, most: float) -> None:
        first = _Front(self._grid.of(self._via[-1:]), 0, self._strikers(self._via), self._via, [])
        self._note(first)
        # By cost, and then by what makes two fronts one.
        due = defaultdict[int, dict[tuple[Strikers, int], _Front]](dict)
        due[0][first.strikers, 0] = first
        while due:
            fronts = sorted(due.pop(min(due)).values(), key=lambda front: len(front.strikers))
            self._fronts += fronts
            for front in fronts:
                for new in self._next_fronts(front, most):
                    self._note(new)
                    key = new.strikers, new.bits & self._threatened
                    same = due[new.cost].setdefault(key, new)
                    same.bits |= new.bits
                    same.sources.append(front)

    def _next_fronts(self, front: _Front, most: float) -> Iterator[_Front]:
        grid = self._grid
        around = grid.around(front.bits & ~self._dead_ends)
        for step, fields in self._by_cost.items():
            if (cost := front.cost + step) > most:
                continue
            # A longer way never draws fewer blows, which rules most fields out at a glance.
            near = self._unseen(around & fields, front.strikers)
            if not self._threatened:
                yield from [_Front(near, cost, NOBODY, (), [])] if near else []
                continue
            # Threatened fields are looked at one by one, and all the others together.
            parts = [grid.bit(cell) for cell in grid.cells(near & self._threatened)]
            for bits in filter(None, [*parts, near & ~self._threatened]):
                sample = (*front.sample, next(grid.cells(bits)))
                strikers = self._strikers(sample)
                if new := self._unseen(bits, strikers):
                    yield _Front(new, cost, strikers, sample, [])

    def _unseen(self, bits: int, strikers: Strikers) -> int:
        """Without the fields that a way with no other strikers than these has reached."""
        for known, seen in self._seen.items():
            if known <= strikers:
                bits &= ~seen
        return bits & ~self._ways[-1]

    def _note(self, front: _Front) -> None:
        bits = front.bits
        self._seen[front.strikers] = self._seen.get(front.strikers, 0) | bits
        for count, had in enumerate(self._ways):
            self._ways[count], bits = had | bits, had & bits

    def _reaching(self, cell: Cell) -> Iterator[_Front]:
        """The cheapest first."""
        bit = self._grid.bit(cell)
        return (front for front in self._fronts if front.bits & bit)

    def __iter__(self) -> Iterator[Cell]:
        return self._grid.cells(self._ways[0])

    def cost(self, cell: Cell) -> int | None:
        """Of the cheapest way there, or None if there is no way."""
        return next((front.cost for front in self._reaching(cell)), None)

    def blows(self, cell: Cell) -> int | None:
        """How many the safest way there draws."""
        bit = self._grid.bit(cell)
        return min((len(known) for known, seen in self._seen.items() if seen & bit), default=None)

    def route(self, cell: Cell) -> Route | None:
        """The way with the fewest blows, and of those the cheapest."""
        front = min(self._reaching(cell), key=lambda front: len(front.strikers), default=None)
        if front is None:
            return None
        way = [cell]
        while front.sources:
            near = sorted(neighbours(self._board, way[-1]), key=partial(math.dist, self._via[-1]))
            front, step = next(
                (source, before)
                for source in front.sources
                for before in near
                if source.bits & self._grid.bit(before)
            )
            way.append(step)
        path = (*self._via[:-1], *reversed(way))
        return Route(path, self._strikers(path))
