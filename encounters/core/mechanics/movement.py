"""Standing, turning and moving on the map."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Generic

from encounters.core.map.board import Board, Cell, cell_name, neighbours
from encounters.core.map.paths import NOBODY, Route, Routes, Strikers
from encounters.core.map.terrain import Terrain
from encounters.core.mechanics.conditions import is_held_fast
from encounters.core.mechanics.resistances import why_unharmed
from encounters.core.model.sides import Side, camp
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.model.vocabulary import word_in
from encounters.core.play.scene import Scene
from encounters.core.wording import Refusal, Text, msg

# How far a move may go when the GM overrides its limit.
_FAR = 60


def board_of(fight: Fight[F]) -> Board:
    if fight.board is None:
        raise Refusal("error.no_map")
    return fight.board


def position_of(who: Combatant) -> Cell:
    if who.position is None:
        raise Refusal("error.not_placed", name=who.name)
    return who.position


def terrain_name(kind: Terrain) -> Text:
    return kind.name or word_in("terrain", kind.key)


def harmful(board: Board, who: Combatant) -> frozenset[Cell]:
    """The fields whose harm is something to that one."""
    hot = [cells for kind, cells in board.areas if kind.harm and not why_unharmed(who, kind.deals)]
    return hot[0].union(*hot[1:]) if hot[1:] else hot[0] if hot else frozenset()


def check_free(fight: Fight[F], cell: Cell, who: Combatant) -> None:
    if cell in board_of(fight).walls:
        raise Refusal("error.wall", cell=cell_name(cell))
    kind = board_of(fight).terrain.get(cell)
    if kind and kind.cost(who.sheet.moves, 1) is None:
        raise Refusal("error.no_footing", cell=cell_name(cell), terrain=terrain_name(kind))
    other = fight.occupants().get(cell)
    if other and other.id != who.id:
        raise Refusal("error.taken", cell=cell_name(cell), name=other.name)


def turn_to(scene: Scene[F], who: F, facing: str) -> F:
    """In one's own turn, that is the facing for its end."""
    began = (who.turned_from or who.facing) if who.id in scene.fight.turn else None
    began = None if began == facing else began
    return scene.change(who, facing=facing, turned_from=began)


class Movement(Generic[F]):
    """One move that is about to be made. A system with zones of control extends it."""

    def __init__(self, fight: Fight[F], mover: F, allowance: int) -> None:
        """`allowance` is the fields in all this turn, those already walked included."""
        self.fight, self.mover = fight, mover
        self.board = board_of(fight)
        self.start = position_of(mover)
        self.occupants = fight.occupants()
        # A move out of turn starts afresh.
        self.walked = mover.trail[:-1] if mover.id in fight.turn else ()
        self._allowance = allowance
        self.steps = max(
            0, allowance - (self.cost((*self.walked, self.start)) if self.walked else 0)
        )

    def _step_cost(self, cell: Cell) -> int | None:
        kind = self.board.terrain.get(cell)
        return kind.cost(self.mover.sheet.moves, self._allowance) if kind else 1

    def cost(self, path: Sequence[Cell]) -> int:
        if not self.board.areas:
            return len(path) - 1
        return sum([self._step_cost(cell) or 1 for cell in path[1:]])

    def affords(self, path: Sequence[Cell], steps: int | None = None) -> bool:
        """A first step is always allowed, to one who can move at all."""
        left = self.steps if steps is None else steps
        return self.cost(path) <= left or (len(path) == 2 and not self.walked and left > 0)

    def can_enter(self, cell: Cell) -> bool:
        return self._step_cost(cell) is not None

    @cached_property
    def hazards(self) -> frozenset[Cell]:
        return harmful(self.board, self.mover)

    def threats(self, *cells: Cell) -> Strikers:
        """The enemies whose reach covers any of these fields."""
        return NOBODY

    def threatened(self) -> frozenset[Cell]:
        return frozenset()

    def strikers(self, path: Sequence[Cell]) -> Strikers:
        """Who gets a blow at the mover on this path."""
        return NOBODY

    def barred(self) -> list[Cell]:
        """A move may lead past friends, but not through enemies."""
        return [cell for cell, other in self.occupants.items() if other.opposes(self.mover)]

    def routes(
        self, via: tuple[Cell, ...] = (), steps: int | None = None, *, wary: bool = False
    ) -> Routes:
        """One who is `wary` enters no field that would do them harm."""
        path = via or (self.start,)
        left = (self.steps if steps is None else steps) - self.cost(path)
        return Routes(
            self.board,
            path,
            left,
            costs=self.costs(left if len(path) == 1 else 0, wary=wary),
            barred=self.barred(),
            threatened=self.threatened(),
            strikers=self.strikers,
        )

    def costs(
        self, first_step: int, *, wary: bool
    ) -> tuple[tuple[int | None, frozenset[Cell]], ...]:
        """`first_step` is the most that a step from the start can take."""
        if not (areas := self.board.areas):
            return ()
        near = neighbours(self.board, self.start) if first_step > 0 and not self.walked else ()
        dear = frozenset(cell for cell in near if (self._step_cost(cell) or 0) > first_step)
        gait = self.mover.sheet.moves
        usual = ((kind.cost(gait, self._allowance), cells) for kind, cells in areas)
        return (None, self.hazards if wary else frozenset()), (first_step, dear), *usual

    def route(self, via: tuple[Cell, ...], stop: Cell, steps: int | None = None) -> Route | None:
        """Round what does harm, if there is such a way."""
        safe = self.routes(via, steps, wary=True).route(stop) if self.hazards else None
        return safe or self.routes(via, steps).route(stop)

    def follow(self, stops: Sequence[Cell], steps: int | None = None) -> tuple[Cell, ...]:
        """The way through those fields, if any. A step to a neighbour is taken as given."""
        path: tuple[Cell, ...] = (self.start,)
        for stop in stops:
            is_near = stop in neighbours(self.board, path[-1]) and self.can_enter(stop)
            if is_near and stop not in self.barred():
                path = (*path, stop)
            elif route := self.route(path, stop, steps):
                path = route.path
            else:
                return ()
        return path if self.affords(path, steps) else ()

    def plan(self, scene: Scene[F], stops: Sequence[Cell]) -> tuple[Cell, ...]:
        goal = stops[-1]
        check_free(scene.fight, goal, self.mover)
        if len(stops) == 1 and goal == self.start:
            raise Refusal("error.there", name=self.mover.name, cell=cell_name(goal))
        if path := self.follow(stops):
            return path
        name, cell = self.mover.name, cell_name(goal)
        too_far = msg("blocked.too_far", cell=cell, name=name, steps=self.steps)
        scene.forbid(msg("blocked.held_fast", name=name) if is_held_fast(self.mover) else too_far)
        if path := Movement(scene.fight, self.mover, 0).follow(stops, _FAR):
            return path
        raise Refusal("error.no_way", cell=cell)

    def arrive(self, scene: Scene[F], path: Sequence[Cell], at: int | None = None) -> F:
        """Put the mover at the end of the path, or `at` that field of the whole turn's way."""
        way = (*self.walked, *path)[: None if at is None else at + 1]
        return scene.change(scene[self.mover.id], position=way[-1], trail=way)


def free_near(fight: Fight[F], cell: Cell) -> Cell | None:
    """That field or, if it is taken, the nearest one that is not."""
    board, taken = board_of(fight), fight.occupants()
    rings = chain([cell], (near for radius in range(1, 9) for near in board.around(cell, radius)))
    return next((near for near in rings if near not in taken and near not in board.unfit), None)


def find_room(scene: Scene[F], who: F) -> None:
    """Whoever gets up on a field that has been taken gets up on the nearest free one."""
    others = (c for c in scene.fight.combatants.values() if c.id != who.id)
    if scene.fight.board and who.occupies and any(c.occupies == who.occupies for c in others):
        cell = free_near(scene.fight, who.occupies)
        risen = scene.change(who, position=cell, trail=())
        if cell:
            scene.tell("log.placed", risen, public=True, cell=cell_name(cell))


def entrance(fight: Fight[F], side: Side) -> tuple[Cell, str]:
    """Where a side's reinforcements come in, and their facing.

    That is the edge behind the side or, if walls shut it off, as far in from there as it takes.
    """
    board = board_of(fight)
    column, row = board.middle
    cell = {"heroes": (1, row), "foes": (board.width, row), "others": (column, 1)}[camp(side)]
    facing, fray = board.towards(cell, board.middle), next(iter(fight.occupants()), None)
    if fray:
        open_ground = Routes(board, (fray,), costs=[(None, board.unfit - {fray})])
        while open_ground.cost(cell) is None:
            cell = min(board.around(cell, 1), key=partial(board.distance, fray))
    return cell, facing
