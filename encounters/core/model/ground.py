"""Who stands where and who can still fight: all that moves and choices of target rest on.

Most of what happens in a fight leaves that alone, so what follows from it is worked out once.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from encounters.core.model.board import Board, Cell, ruler, sphere
from encounters.core.model.sides import ENEMIES, Side, contested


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

    def __init__(self, board: Board, enemies: tuple[Pawn, ...]) -> None:
        self._spheres = [(e.id, sphere(board, e.cell, e.reach)) for e in enemies if e.cell]

    def __missing__(self, cell: Cell) -> frozenset[int]:
        self[cell] = found = frozenset([enemy for enemy, cells in self._spheres if cell in cells])
        return found

    def cells(self) -> frozenset[Cell]:
        return frozenset().union(*(cells for _, cells in self._spheres))


class Nearest(dict[Cell, tuple[int, dict[int, Cell]]]):
    """For each field, how far off the nearest enemies are, and where each of those stands."""

    def __init__(self, board: Board, enemies: tuple[Pawn, ...]) -> None:
        self._board, self._cells = board, {enemy.id: enemy.cell for enemy in enemies if enemy.cell}

    def __missing__(self, cell: Cell) -> tuple[int, dict[int, Cell]]:
        far = ruler(self._board, cell)
        fields = min(map(far.__getitem__, self._cells.values()), default=0)
        self[cell] = found = fields, {h: at for h, at in self._cells.items() if far[at] == fields}
        return found


class Outlook:
    """The enemies of one side that can still fight and, on a map, where they are a danger."""

    def __init__(self, board: Board | None, enemies: tuple[Pawn, ...]) -> None:
        self.handles = [enemy.id for enemy in enemies]
        if board:
            self.threats, self.nearest = Threats(board, enemies), Nearest(board, enemies)


_outlook = lru_cache(maxsize=512)(Outlook)


class Ground:
    def __init__(self, board: Board | None, pawns: Iterable[Pawn]) -> None:
        self.board, self._pawns = board, {pawn.id: pawn for pawn in pawns}
        self.occupants, self.contested = self._occupants(), self._contested()
        self._known: dict[Side, Outlook] = {}
        # Whether anyone is hidden, or has been.
        self._hides = any(pawn.hidden for pawn in self._pawns.values())

    def _occupants(self) -> dict[Cell, Pawn]:
        return {pawn.cell: pawn for pawn in self._pawns.values() if pawn.cell}

    def _contested(self) -> bool:
        return contested({pawn.side for pawn in self._pawns.values() if pawn.able})

    def update(self, pawn: Pawn) -> None:
        old = self._pawns[pawn.id]
        if pawn == old:
            return
        self._pawns[pawn.id] = pawn
        self._hides |= pawn.hidden
        # Made anew, so that a move under way keeps the occupants that it began with.
        self.occupants = self._occupants()
        if (pawn.able, pawn.side) != (old.able, old.side):
            self.contested = self._contested()
        for side in ENEMIES[pawn.side] | ENEMIES[old.side]:
            self._known.pop(side, None)

    def outlook(self, side: Side) -> Outlook:
        """As far as that side can know."""
        if side not in self._known:
            self._known[side] = self._look(side, unseen=False)
        return self._known[side]

    def threats(self, side: Side) -> Threats:
        """Those of hidden enemies too."""
        outlook = self._look(side, unseen=True) if self._hides else self.outlook(side)
        return outlook.threats

    def _look(self, side: Side, *, unseen: bool) -> Outlook:
        sides = ENEMIES[side]
        enemies = [
            pawn
            for pawn in self._pawns.values()
            if pawn.side in sides and pawn.able and pawn.arrived and (unseen or not pawn.hidden)
        ]
        return _outlook(self.board, tuple(enemies))
