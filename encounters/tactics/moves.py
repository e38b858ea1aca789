"""Where a tactic goes on a map. It knows only of the enemies in sight."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from msgspec import Struct

from encounters.core.abilities import Ability, Repertoire
from encounters.core.actions import Plan
from encounters.core.map.bits import steps_to
from encounters.core.map.board import Board, Cell, gap, neighbours, ruler, sphere
from encounters.core.mechanics.movement import Movement, position_of
from encounters.core.model.ground import Ground
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.tactics.ways import Way, nearer, straight_way, way_towards

# How near an enemy may come before someone who shoots backs off.
_TOO_NEAR = 2
# How far from its ward a guard goes to fight or, with none, how near an attacker has to be.
_LEASH = 2


@lru_cache(maxsize=32_768)
def carries(board: Board, ability: Ability, here: Cell, there: Cell) -> bool:
    if ability.reach is None:
        return True
    return (
        board.reaches(here, there, ability.reach)
        if ability.melee
        else board.distance(here, there) <= ability.reach
    )


def within_reach(fight: Fight, ability: Ability, who: Combatant, target: Combatant) -> bool:
    """Off the map, everyone is."""
    board, here, there = fight.board, who.position, target.position
    return not (board and here and there) or carries(board, ability, here, there)


def lacks_room(ground: Ground, who: Combatant, target: Combatant, ability: Ability) -> bool:
    """Whether others stand on every field from which that attack could be made."""
    if not (ability.melee and ground.board and who.position and target.position):
        return False
    spots = _stands(ground.board, target.position, ability.reach or 1)
    return who.position not in spots and spots <= ground.taken


class MovePlanner(Struct, gc=False):
    """One combatant's next move. Each method gives the plan for it, or None to stay."""

    repertoire: Repertoire
    scene: Scene
    ground: Ground
    who: Combatant
    board: Board
    here: Cell
    _walking: Movement | None = None

    def _walk(self) -> Movement:
        if self._walking is None:
            self._walking = self.repertoire.movement(self.scene, self.who, sprint=False)
        return self._walking

    def _sprint(self) -> Movement:
        return self.repertoire.movement(self.scene, self.who, sprint=True)

    def _go(self, way: Way, *, sprint: bool) -> Plan | None:
        return self.repertoire.go(self.who, way, sprint=sprint) if way else None

    def to(self, cell: Cell) -> Plan | None:
        walks = self._walk().follow([cell])
        return None if cell == self.here else self._go((cell,), sprint=not walks)

    def _walk_to(self, wishes: Iterable[Cell]) -> Plan | None:
        """To the first of these fields that is free, and that a walk reaches without a blow."""
        walk, here, far, survey = self._walk(), self.here, ruler(self.board, self.here), None
        for cell in wishes:
            if far[cell] > walk.steps or cell in self.ground.taken:
                continue
            if walk.strikers((here,) * far[cell] + (cell,)):
                # Where it starts and ends costs a blow already, whatever lies between.
                continue
            way = straight_way(walk, cell, 0, round_walls=False) if far[cell] > 1 else (cell,)
            if way[-1:] != (cell,) or (way[1:] and walk.strikers((here, *way))):
                route = (survey := survey or walk.survey()).route(cell)
                way = route.path[1:] if route and not route.strikers else ()
            if way:
                return self._go(way, sprint=False)
        return None

    def _free_steps(self) -> int:
        """No more than these can be walked from here without a blow."""
        walk = self._walk()
        steps = walk.steps
        while steps > 1 and walk.strikers((self.here,) * (steps + 1)):
            steps -= 1
        return steps

    def _best_walk(self, worth: Callable[[Cell], tuple[int, ...]]) -> Plan | None:
        """To the best field that draws no blow, if that is better than this one."""
        return self._walk_to(_better(self.board, self.here, self._free_steps(), worth))

    def close_in(self, ability: Ability, there: Cell, facing: str | None) -> Plan | None:
        """A walk into reach and, where it can, to the flank or the rear."""
        spots = _spots(self.repertoire, self.board, ability, self.here, there, facing)
        return None if self.ground.taken.issuperset(spots) else self._walk_to(spots)

    def into_range(self, ability: Ability, target: Cell) -> Plan | None:
        return self._best_walk(lambda cell: (carries(self.board, ability, cell, target),))

    def keep_away(self, ability: Ability, target: Cell) -> Plan | None:
        """From the enemies, and in range of the target."""
        nearest = self.ground.outlooks[self.who.side].nearest
        if nearest[self.here][0] > _TOO_NEAR:
            return None
        steps = self._free_steps()
        return self._walk_to(
            _retreats(self.board, nearest.cells, ability, self.here, target, steps)
        )

    def keeps_by(self, cell: Cell | None) -> bool:
        return cell is None or self.board.distance(self.here, cell) <= _LEASH

    def step_up(self, ability: Ability, there: Cell, ward: Cell | None) -> Plan | None:
        """A guard's walk into reach: beside its ward if it can be, and no longer than need be."""
        board, far = self.board, ruler(self.board, ward or self.here)
        spots = [
            c for c in _stands(board, there, ability.reach or 1) if not ward or far[c] <= _LEASH
        ]
        spots.sort(key=lambda cell: (far[cell], board.distance(self.here, cell), cell))
        return self._walk_to(spots)

    def beside(self, ward: Cell) -> Plan | None:
        far = self.board.distance(self.here, ward)
        if far <= 1:
            return None
        if far - 1 > self._walk().steps:
            return self.towards(ward, 1)
        return self._best_walk(lambda cell: (-self.board.distance(cell, ward),))

    def flight(self) -> Plan | None:
        """For the edge of the map, past as few blows as can be."""
        board, sprint = self.board, self._sprint()
        survey, nearest = sprint.survey(), self.ground.outlooks[self.who.side].nearest

        def cost(cell: Cell) -> tuple[int, ...]:
            return to_edge(board, cell), survey.blows(cell) or 0, -nearest[cell][0]

        now = to_edge(board, self.here)
        free = [c for c in survey if c not in self.ground.taken and to_edge(board, c) < now]
        least = min((to_edge(board, cell) for cell in free), default=0)
        goal = min((cell for cell in free if to_edge(board, cell) == least), key=cost, default=None)
        route = survey.route(goal) if goal else None
        return self._go(route.path[1:], sprint=True) if route else None

    def towards(self, goal: Cell, reach: int) -> Plan | None:
        """A sprint, unless that would draw a blow. Then a walk that draws none."""
        sprint = self._sprint()
        if sprint.threats(self.here) or (self.who.trail and sprint.strikers((self.here,))):
            steps = steps_to(self.board, goal)
            return self._best_walk(lambda cell: (-steps[cell],))
        if not (way := way_towards(sprint, goal, reach)):
            return None
        walk = self._walk()
        # A sprint takes the action, which may be good for something else.
        walks = len(way) <= walk.steps and not walk.strikers((self.here, *way))
        return self._go(way, sprint=not walks)

    def in_the_way(self, target: Combatant) -> list[Combatant]:
        """The enemies in sight on the neighbouring fields that are nearer to the target."""
        cells = nearer(self.board, self.here, position_of(target), True)
        enemies = self.scene.fight.enemies(self.who)
        return [enemy for enemy in enemies if enemy.position in cells and not enemy.hidden]


@lru_cache(maxsize=4096)
def _stands(board: Board, there: Cell, reach: int) -> frozenset[Cell]:
    """The fields from which to strike at `there`."""
    return sphere(board, there, reach) - board.walls - {there}


@lru_cache(maxsize=32_768)
def _spots(
    repertoire: Repertoire,
    board: Board,
    ability: Ability,
    here: Cell,
    there: Cell,
    facing: str | None,
) -> list[Cell]:
    """The fields from which to strike at `there` that are better than `here`, the best first."""

    def edge(cell: Cell) -> int:
        return repertoire.edge(board, cell, there, facing) if facing else 0

    spots = _stands(board, there, ability.reach or 1)
    if here in spots:
        # Within a threat, only one step is free.
        spots &= {cell for cell in neighbours(board, here) if edge(cell) > edge(here)}
    return sorted(spots, key=lambda cell: (-edge(cell), board.distance(here, cell), cell))


@lru_cache(maxsize=4096)
def _retreats(
    board: Board, enemies: frozenset[Cell], ability: Ability, here: Cell, target: Cell, steps: int
) -> list[Cell]:
    def worth(cell: Cell) -> tuple[int, ...]:
        return carries(board, ability, cell, target), gap(board, cell, enemies)

    return _better(board, here, steps, worth)


def _better(
    board: Board, here: Cell, steps: int, worth: Callable[[Cell], tuple[int, ...]]
) -> list[Cell]:
    """The fields within those steps that are worth more than this one, the best first."""
    now, worths = worth(here), {cell: worth(cell) for cell in _around(board, here, steps)}
    better = [cell for cell in worths if worths[cell] > now]
    return sorted(better, key=worths.__getitem__, reverse=True)


@lru_cache(maxsize=256)
def _around(board: Board, here: Cell, steps: int) -> list[Cell]:
    """The nearest first."""
    cells = (cell for cell in reversed(board.around(here, steps)) if cell not in board.walls)
    return sorted(cells, key=partial(board.distance, here))


def to_edge(board: Board, cell: Cell) -> int:
    return min(cell[0] - 1, cell[1] - 1, board.width - cell[0], board.height - cell[1])
