"""Where a tactic goes on a map. It knows only of the enemies in sight."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import filterfalse

from encounters.core.actions import Plan
from encounters.core.gambits import Gambit, Repertoire
from encounters.core.mechanics.routes import Movement, board_of, position_of
from encounters.core.model.board import Board, Cell, Ruler, neighbours, ruler, sphere
from encounters.core.model.ground import Ground
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene

# Walls are walked around within this many steps of the goal. Farther off, the way is straight.
_HORIZON = 40
# A way round a crowd is looked for this many steps far, and may lead that much farther off first.
_DETOUR, _ASTRAY = 8, 1
# How near an enemy may come before someone who shoots backs off.
_TOO_NEAR = 2

Way = tuple[Cell, ...]


@lru_cache(maxsize=32_768)
def carries(board: Board, gambit: Gambit, here: Cell, there: Cell) -> bool:
    if gambit.reach is None:
        return True
    return (
        board.reaches(here, there, gambit.reach)
        if gambit.melee
        else board.distance(here, there) <= gambit.reach
    )


def within_reach(fight: Fight, gambit: Gambit, who: Combatant, target: Combatant) -> bool:
    """Off the map, everyone is."""
    board, here, there = fight.board, who.position, target.position
    return not (board and here and there) or carries(board, gambit, here, there)


def lacks_room(
    ground: Ground, who: Combatant, target: Combatant, attacks: Sequence[Gambit]
) -> bool:
    """Whether others stand on every field from which one of these attacks could be made."""
    board, reach = ground.board, 0
    if not (board and who.position and target.position):
        return False
    for gambit in attacks:
        if not gambit.melee:
            return False
        reach = max(reach, gambit.reach or 1)
    spots = sphere(board, target.position, reach)
    return who.position not in spots and not spots.difference(board.walls, ground.occupants)


def in_the_way(fight: Fight, who: Combatant, target: Combatant) -> list[Combatant]:
    """The enemies in sight on the neighbouring fields that are nearer to the target."""
    nearer = _nearer(board_of(fight), position_of(who), position_of(target), True)
    return [enemy for enemy in fight.enemies(who) if enemy.position in nearer and not enemy.hidden]


class Footwork:
    """One combatant's next move. Each method gives the plan for it, or None to stay."""

    def __init__(self, repertoire: Repertoire, scene: Scene, who: Combatant) -> None:
        self._repertoire, self._scene, self._who = repertoire, scene, who
        self._board, self._here = board_of(scene.fight), position_of(who)

    def _movement(self, *, sprint: bool = False) -> Movement:
        return self._repertoire.movement(self._scene, self._who, sprint=sprint)

    def _go(self, way: Way, *, sprint: bool) -> Plan | None:
        return self._repertoire.go(self._who, way, sprint=sprint) if way else None

    def to(self, cell: Cell) -> Plan | None:
        walks = self._movement().follow([cell])
        return None if cell == self._here else self._go((cell,), sprint=not walks)

    def _walk_to(self, walk: Movement, wishes: Iterable[Cell]) -> Plan | None:
        """To the first of these fields that is free, and that a walk reaches without a blow."""
        here, far, survey = self._here, ruler(self._board, self._here), None
        for cell in wishes:
            if far[cell] > walk.steps or cell in walk.occupants:
                continue
            if walk.strikers((here,) * far[cell] + (cell,)):
                # Where it starts and ends costs a blow already, whatever lies between.
                continue
            way = _straight_way(walk, cell, 0, round_walls=False)
            if way[-1:] != (cell,) or (way[1:] and walk.strikers((here, *way))):
                route = (survey := survey or walk.survey()).route(cell)
                way = route.path[1:] if route and not route.strikers else ()
            if way:
                return self._go(way, sprint=False)
        return None

    def _best_walk(self, worth: Callable[[Cell], tuple[int, ...]]) -> Plan | None:
        """To the best field that draws no blow, if that is better than this one."""
        walk, now = self._movement(), worth(self._here)
        steps = walk.steps
        while steps > 1 and walk.strikers((self._here,) * (steps + 1)):
            steps -= 1
        worths = {cell: worth(cell) for cell in _around(self._board, self._here, steps)}
        better = [cell for cell in worths if worths[cell] > now]
        return self._walk_to(walk, sorted(better, key=worths.__getitem__, reverse=True))

    def attack_from(self, gambit: Gambit, target: Combatant) -> Plan | None:
        """Into reach, by walking if that will do, and where it can, to the flank or the rear."""
        board, here, there = self._board, self._here, position_of(target)
        in_reach, walk = carries(board, gambit, here, there), None
        if gambit.melee:
            spots = _spots(self._repertoire, board, gambit, here, there, target.facing)
            if spots and not all(map(self._scene.ground().occupants.__contains__, spots)):
                walk = self._walk_to(self._movement(), spots)
        elif not in_reach:
            walk = self._best_walk(lambda cell: (carries(board, gambit, cell, there),))
        return walk if walk or in_reach else self.towards(there, gambit.reach or 1)

    def keep_away(self, gambit: Gambit, target: Cell) -> Plan | None:
        """From the enemies, and in range of the target."""
        board, nearest = self._board, self._scene.ground().outlook(self._who.side).nearest
        if nearest[self._here][0] > _TOO_NEAR:
            return None
        return self._best_walk(
            lambda cell: (carries(board, gambit, cell, target), nearest[cell][0])
        )

    def beside(self, ward: Cell) -> Plan | None:
        far = self._board.distance(self._here, ward)
        if far <= 1:
            return None
        if far - 1 > self._movement().steps:
            return self.towards(ward, 1)
        return self._best_walk(lambda cell: (-self._board.distance(cell, ward),))

    def flight(self) -> Plan | None:
        """For the edge of the map, past as few blows as can be."""
        board, sprint = self._board, self._movement(sprint=True)
        survey, nearest = sprint.survey(), self._scene.ground().outlook(self._who.side).nearest

        def cost(cell: Cell) -> tuple[int, ...]:
            return to_edge(board, cell), survey.blows(cell) or 0, -nearest[cell][0]

        free = [cell for cell in survey if cell not in sprint.occupants]
        least = min((to_edge(board, cell) for cell in free), default=0)
        goal = min((cell for cell in free if to_edge(board, cell) == least), key=cost, default=None)
        route = survey.route(goal) if goal else None
        return self._go(route.path[1:], sprint=True) if route else None

    def towards(self, goal: Cell, reach: int) -> Plan | None:
        """A sprint, unless that would draw a blow. Then a walk that draws none."""
        board, sprint = self._board, self._movement(sprint=True)
        if sprint.threats(self._here) or (self._who.trail and sprint.strikers((self._here,))):
            return self._best_walk(lambda cell: (-_steps_to(board, goal)[cell],))
        # With a wall between them, being near enough is not enough.
        reach = 1 if board.distance(self._here, goal) <= reach else reach
        way = _straight_way(sprint, goal, reach, round_walls=True)
        is_cut_short = not way or board.distance(way[-1], goal) > reach
        if is_cut_short and len(way) < min(sprint.steps, _DETOUR):
            way = _way_round(sprint, goal, reach)
        walk = self._movement()
        # A sprint takes the action, which may be good for something else.
        walks = len(way) <= walk.steps and not walk.strikers((self._here, *way))
        return self._go(way, sprint=not walks)


@lru_cache(maxsize=32_768)
def _spots(
    repertoire: Repertoire,
    board: Board,
    gambit: Gambit,
    here: Cell,
    there: Cell,
    facing: str | None,
) -> list[Cell]:
    """The fields from which to strike at `there` that are better than `here`, the best first."""

    def edge(cell: Cell) -> int:
        return repertoire.edge(board, cell, there, facing) if facing else 0

    spots = sphere(board, there, gambit.reach or 1) - board.walls - {there}
    if here in spots:
        # Within a threat, only one step is free.
        spots &= {cell for cell in neighbours(board, here) if edge(cell) > edge(here)}
    return sorted(spots, key=lambda cell: (-edge(cell), board.distance(here, cell), cell))


@lru_cache(maxsize=256)
def _around(board: Board, here: Cell, steps: int) -> list[Cell]:
    """The nearest first."""
    cells = (cell for cell in reversed(board.around(here, steps)) if cell not in board.walls)
    return sorted(cells, key=partial(board.distance, here))


def to_edge(board: Board, cell: Cell) -> int:
    return min(cell[0] - 1, cell[1] - 1, board.width - cell[0], board.height - cell[1])


def _straight_way(movement: Movement, goal: Cell, reach: int, *, round_walls: bool) -> Way:
    """Ever nearer over free fields, stopping in reach or under the first threat."""
    board, here, far = movement.board, movement.start, ruler(movement.board, goal)
    way: Way = ()
    while len(way) < movement.steps and far[here] > reach:
        if way and movement.threats(here):
            break
        for step in _nearer(board, here, goal, round_walls):
            if step not in movement.occupants:
                way += (here := step,)
                break
        else:
            break
    return way


def _way_round(movement: Movement, goal: Cell, reach: int) -> Way:
    """When the straight way is crowded: past friends to the free field nearest to the goal."""
    board, best, ways = movement.board, movement.start, {movement.start: Way()}
    steps, seen = _steps_to(board, goal), {best, *movement.barred()}
    newest, astray = [best], steps[best] + _ASTRAY
    for _ in range(min(_DETOUR, movement.steps)):
        # Leaving a threatened field would draw a blow, so no way goes on from one.
        open_ends, newest = filterfalse(movement.threats, newest), []
        for cell in open_ends:
            for near in filterfalse(seen.__contains__, neighbours(board, cell)):
                seen.add(near)
                if steps[near] <= astray:
                    ways[near] = (*ways[cell], near)
                    newest.append(near)
                    if steps[near] < steps[best] and near not in movement.occupants:
                        best = near
        if steps[best] <= reach or not newest:
            break
    return ways[best]


@lru_cache(maxsize=32_768)
def _nearer(board: Board, here: Cell, goal: Cell, round_walls: bool) -> list[Cell]:
    """Reckoning with the walls takes a search of the map around the goal."""
    steps = (_steps_to if round_walls else ruler)(board, goal)
    return [cell for cell in neighbours(board, here) if steps[cell] < steps[here]]


class _Steps(Ruler):
    """Round the walls as far as the horizon, and straight on from there."""

    def __missing__(self, cell: Cell) -> int:
        return _HORIZON + self.board.distance(self.origin, cell)


@lru_cache(maxsize=128)
def _steps_to(board: Board, goal: Cell) -> Ruler:
    if not board.walls:
        return ruler(board, goal)
    steps, frontier = _Steps(board, goal), {goal}
    steps[goal] = 0
    for step in range(1, _HORIZON):
        frontier = {near for cell in frontier for near in neighbours(board, cell)} - steps.keys()
        steps.update(dict.fromkeys(frontier, step))
    return steps
