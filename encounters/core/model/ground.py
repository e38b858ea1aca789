"""Who stands where and who can still fight: all that moves and choices of target rest on.

Most of what happens in a fight leaves that alone, so what follows from it is worked out once.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from encounters.core.map.board import Board, Cell, gap, ruler, sphere
from encounters.core.model.sides import ENEMIES, Side, contested

_towards = lru_cache(maxsize=32_768)(Board.towards)


class Pawn(Struct, frozen=True, gc=False, cache_hash=True):
    """A combatant, as far as the ground knows it."""

    id: int
    side: Side
    # The field on which it is in the way.
    cell: Cell | None
    able: bool
    arrived: bool
    hidden: bool
    # How many fields far it threatens those who move past, in a system that knows of that.
    reach: int


class Threats(dict[Cell, frozenset[int]]):
    """For each field, the enemies whose reach covers it."""

    def __init__(self, board: Board, enemies: list[Pawn]) -> None:
        self._spheres = [(e.id, sphere(board, e.cell, e.reach)) for e in enemies if e.cell]

    def __missing__(self, cell: Cell) -> frozenset[int]:
        self[cell] = found = frozenset([enemy for enemy, cells in self._spheres if cell in cells])
        return found

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset().union(*[cells for _, cells in self._spheres])


class Nearest(dict[Cell, tuple[int, dict[int, str]]]):
    """For each field, how far off the nearest enemies are, and the way to face each of them."""

    def __init__(self, board: Board, enemies: list[Pawn]) -> None:
        self._board, self._places = board, {e.id: e.cell for e in enemies if e.cell}
        self.cells = frozenset(self._places.values())

    def __missing__(self, cell: Cell) -> tuple[int, dict[int, str]]:
        board, far = self._board, ruler(self._board, cell)
        fields = gap(board, cell, self.cells)
        ways = {h: _towards(board, cell, at) for h, at in self._places.items() if far[at] == fields}
        self[cell] = fields, ways
        return fields, ways


class Outlook:
    """The enemies of one side that can still fight and, on a map, where they are a danger."""

    def __init__(self, board: Board | None, *enemies: Pawn) -> None:
        seen = [enemy for enemy in enemies if not enemy.hidden]
        self.handles = [enemy.id for enemy in seen]
        if board:
            self.nearest = Nearest(board, seen)
            self.threats = self.known_threats = Threats(board, seen)
            if len(seen) < len(enemies):
                self.threats = Threats(board, list(enemies))


# The same positions come up again and again.
_outlook = lru_cache(maxsize=1024)(Outlook)


class Outlooks(dict[Side, Outlook]):
    def __init__(self, board: Board | None, pawns: dict[int, Pawn]) -> None:
        self._board, self._pawns = board, pawns.values()

    def __missing__(self, side: Side) -> Outlook:
        hostile = ENEMIES[side]
        enemies = [p for p in self._pawns if p.able and p.side in hostile and p.arrived]
        self[side] = found = _outlook(self._board, *enemies)
        return found


class Ground:
    def __init__(self, board: Board | None, pawns: Iterable[Pawn]) -> None:
        self.board, self._pawns = board, {pawn.id: pawn for pawn in pawns}
        self._cells = {pawn.id: pawn.cell for pawn in self._pawns.values()}
        self.taken = frozenset(self._cells.values())
        # The side of each who can act.
        self.able = {pawn.id: pawn.side for pawn in self._pawns.values() if pawn.able}
        self.contested = contested(self.able.values())
        self.outlooks = Outlooks(board, self._pawns)

    def update(self, pawn: Pawn) -> None:
        old = self._pawns[pawn.id]
        if pawn == old:
            return
        self._pawns[pawn.id] = pawn
        if pawn.cell != old.cell:
            self._cells[pawn.id] = pawn.cell
            self.taken = frozenset(self._cells.values())
        if (pawn.able, pawn.side) != (old.able, old.side):
            self.able.pop(pawn.id, None)
            if pawn.able:
                self.able[pawn.id] = pawn.side
            self.contested = contested(self.able.values())
            for side in ENEMIES[old.side]:
                self.outlooks.pop(side, None)
        for side in ENEMIES[pawn.side]:
            self.outlooks.pop(side, None)

    def barred(self, side: Side) -> list[Cell]:
        """A move may lead past friends, but not through enemies."""
        hostile = ENEMIES[side]
        return [pawn.cell for pawn in self._pawns.values() if pawn.side in hostile and pawn.cell]
