"""Where a tactic goes on a map. It knows only of the enemies in sight."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from encounters.core.actions import Plan
from encounters.core.gambits import Gambit, Repertoire
from encounters.core.mechanics.routes import Movement, board_of, position_of
from encounters.core.mechanics.survey import Route
from encounters.core.model.board import Board, Cell, neighbours, sphere
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene

# Walls are walked around within this many steps of the goal. Farther off, the way is straight.
_HORIZON = 40
# How near an enemy may come before someone who shoots backs off.
_TOO_NEAR = 2

Way = tuple[Cell, ...]


def carries(board: Board, gambit: Gambit, here: Cell, there: Cell) -> bool:
    if gambit.reach is None:
        return True
    return (
        board.reaches(here, there, gambit.reach)
        if gambit.melee
        else board.distance(here, there) <= gambit.reach
    )


class Footwork:
    """One combatant's next move. Each method gives the plan for it, or None to stay."""

    def __init__(self, repertoire: Repertoire, scene: Scene, who: Combatant) -> None:
        self._repertoire, self._scene, self._who = repertoire, scene, who
        self._board, self._here = board_of(scene.fight), position_of(who)

    @cached_property
    def _walk(self) -> Movement:
        return self._repertoire.movement(self._scene, self._who, sprint=False)

    @cached_property
    def _sprint(self) -> Movement:
        return self._repertoire.movement(self._scene, self._who, sprint=True)

    def _go(self, way: Way, *, sprint: bool) -> Plan | None:
        return self._repertoire.go(self._who, way, sprint=sprint) if way else None

    def to(self, cell: Cell) -> Plan | None:
        walks = self._walk.follow([cell])
        return None if cell == self._here else self._go((cell,), sprint=not walks)

    def _best_walk(self, worth: Callable[[Cell], tuple[int, ...]]) -> Plan | None:
        """To the best field that draws no blow, if that is better than this one."""
        walk = self._walk
        survey = walk.survey()
        free = [cell for cell in survey if cell not in walk.occupants and not survey.blows(cell)]
        best = max(
            free,
            key=lambda cell: (worth(cell), -self._board.distance(self._here, cell)),
            default=None,
        )
        route = survey.route(best) if best and worth(best) > worth(self._here) else None
        return self._go(route.path[1:], sprint=False) if route else None

    def attack_from(self, gambit: Gambit, target: Combatant) -> Plan | None:
        """Into reach, by walking if that will do, and where it can, to the flank or the rear."""
        board, here, there, edge = (
            self._board,
            self._here,
            position_of(target),
            self._repertoire.edge,
        )
        in_reach = carries(board, gambit, here, there)
        if not gambit.melee:
            walk = (
                None
                if in_reach
                else self._best_walk(lambda cell: (carries(board, gambit, cell, there),))
            )
            return walk or (None if in_reach else self.towards(there, gambit.reach or 1))
        spots = sphere(board, there, gambit.reach or 1)
        if in_reach:
            # Within a threat, only one step is free.
            now = edge(board, here, target)
            spots = frozenset(
                c for c in neighbours(board, here) if c in spots and edge(board, c, target) > now
            )
        return self._walk_to(spots, target) or (
            None if in_reach else self.towards(there, gambit.reach or 1)
        )

    def _walk_to(self, spots: frozenset[Cell], target: Combatant) -> Plan | None:
        """To the best of these fields that draws no blow."""
        board, here, edge = self._board, self._here, self._repertoire.edge
        if not (spots := spots - self._scene.fight.occupants().keys()):
            return None
        walk, far = self._walk, {cell: board.distance(here, cell) for cell in spots}
        near = (cell for cell in far if far[cell] <= walk.steps)
        survey = None
        for cell in sorted(near, key=lambda cell: (-edge(board, cell, target), far[cell], cell)):
            if far[cell] == 1 and cell not in board.walls:
                route: Route | None = Route((here, cell), walk.strikers((here, cell)))
            elif walk.strikers((here,) * far[cell] + (cell,)):
                # Where it starts and ends costs a blow already, whatever lies between.
                continue
            else:
                route = (survey := survey or walk.survey()).route(cell)
            if route and not route.strikers:
                return self._go(route.path[1:], sprint=False)
        return None

    def away_from(self, enemies: Sequence[Cell], gambit: Gambit, target: Cell) -> Plan | None:
        board = self._board

        def worth(cell: Cell) -> tuple[int, ...]:
            return carries(board, gambit, cell, target), min(
                board.distance(cell, each) for each in enemies
            )

        return self._best_walk(worth) if worth(self._here)[1] <= _TOO_NEAR else None

    def beside(self, ward: Cell) -> Plan | None:
        far = self._board.distance(self._here, ward)
        if far <= 1:
            return None
        if far - 1 > self._walk.steps:
            return self.towards(ward, 1)
        return self._best_walk(lambda cell: (-self._board.distance(cell, ward),))

    def flight(self, enemies: Sequence[Cell]) -> Plan | None:
        """For the edge of the map, past as few blows as can be."""
        board, sprint = self._board, self._sprint
        survey = sprint.survey()

        def cost(cell: Cell) -> tuple[int, ...]:
            nearest = min((board.distance(cell, enemy) for enemy in enemies), default=0)
            return to_edge(board, cell), survey.blows(cell) or 0, -nearest

        free = [cell for cell in survey if cell not in sprint.occupants]
        least = min((to_edge(board, cell) for cell in free), default=0)
        goal = min((cell for cell in free if to_edge(board, cell) == least), key=cost, default=None)
        route = survey.route(goal) if goal else None
        return self._go(route.path[1:], sprint=True) if route else None

    def towards(self, goal: Cell, reach: int) -> Plan | None:
        """A sprint, unless that would draw a blow. Then a walk that draws none."""
        board, sprint = self._board, self._sprint
        if sprint.threats(self._here) or (self._who.trail and sprint.strikers((self._here,))):
            return self._best_walk(lambda cell: (-_steps(board, cell, goal),))
        walled = board.distance(self._here, goal) <= reach
        way = _straight_way(sprint, goal, 1 if walled else reach) or _way_round(sprint, goal)
        return self._go(way, sprint=True)


def to_edge(board: Board, cell: Cell) -> int:
    return min(cell[0] - 1, cell[1] - 1, board.width - cell[0], board.height - cell[1])


def _straight_way(movement: Movement, goal: Cell, reach: int) -> Way:
    """Ever nearer over free fields, stopping in reach or under the first threat."""
    board, way, here = movement.board, list[Cell](), movement.start
    while len(way) < movement.steps and board.distance(here, goal) > reach:
        step = next(
            (cell for cell in _nearer(board, here, goal) if cell not in movement.occupants), None
        )
        if step is None:
            break
        way.append(here := step)
        if movement.threats(here):
            break
    return tuple(way)


def _way_round(movement: Movement, goal: Cell) -> Way:
    """When the straight way is crowded: a few steps to the nearest field that is free."""
    ways: dict[Cell, Way] = {movement.start: ()}
    for _ in range(min(3, movement.steps)):
        # Leaving a threatened field would draw a blow, so no way goes on from one.
        for cell in [cell for cell in ways if not movement.threats(cell)]:
            for near in movement.exits(cell):
                ways.setdefault(near, (*ways[cell], near))
    free = [cell for cell in ways if cell == movement.start or cell not in movement.occupants]
    return ways[min(free, key=lambda cell: _steps(movement.board, cell, goal))]


@lru_cache(maxsize=32_768)
def _nearer(board: Board, here: Cell, goal: Cell) -> list[Cell]:
    now = _steps(board, here, goal)
    return [cell for cell in neighbours(board, here) if _steps(board, cell, goal) < now]


def _steps(board: Board, cell: Cell, goal: Cell) -> int:
    if not board.walls:
        return board.distance(cell, goal)
    return _walking_distances(board, goal).get(cell, _HORIZON + board.distance(cell, goal))


@lru_cache(maxsize=128)
def _walking_distances(board: Board, goal: Cell) -> dict[Cell, int]:
    steps, frontier = {goal: 0}, {goal}
    for step in range(1, _HORIZON):
        frontier = {near for cell in frontier for near in neighbours(board, cell)} - steps.keys()
        steps |= dict.fromkeys(frontier, step)
    return steps
