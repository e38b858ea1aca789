"""Where a tactic goes on a map. It knows only of the enemies in sight."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial

from encounters.core.abilities import Ability, Repertoire
from encounters.core.actions import Plan
from encounters.core.map.board import Board, Cell, neighbours, sphere
from encounters.core.mechanics.movement import Movement, board_of, position_of
from encounters.core.mechanics.sight import cover_at
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.tactics.ways import Way, country_of, nearer, steps_to, way_towards

# How near an enemy may come before someone who shoots backs off.
_TOO_NEAR = 2
# How far from its ward a guard goes to fight or, with none, how near an attacker has to be.
_LEASH = 2

# A tactic asks for the same few over and over.
distance = lru_cache(maxsize=32_768)(Board.distance)
_sees = lru_cache(maxsize=32_768)(Board.sees)
_cover = lru_cache(maxsize=32_768)(cover_at)


def is_in_sight(scene: Scene, who: Combatant, other: Combatant) -> bool:
    """Whether that is an enemy whom it knows of, and who can still fight."""
    return not other.hidden and who.opposes(other) and scene.system.can_act(other)


def enemies_in_sight(scene: Scene, who: Combatant) -> list[Combatant]:
    return [other for other in scene.fight.enemies(who) if is_in_sight(scene, who, other)]


def carries(board: Board, ability: Ability, here: Cell, there: Cell) -> bool:
    if ability.melee and ability.reach:
        return board.reaches(here, there, ability.reach)
    is_near = ability.reach is None or board.distance(here, there) <= ability.reach
    return is_near and _sees(board, here, there)


def within_reach(fight: Fight, ability: Ability, who: Combatant, target: Combatant) -> bool:
    """Off the map, everyone is."""
    board, here, there = fight.board, who.position, target.position
    return not (board and here and there) or carries(board, ability, here, there)


def lacks_room(fight: Fight, who: Combatant, target: Combatant, ability: Ability) -> bool:
    """Whether others stand on every field from which that attack could be made."""
    if not (ability.melee and fight.board and who.position and target.position):
        return False
    spots = _spots_around(fight.board, target.position, ability)
    return who.position not in spots and spots <= fight.occupants().keys()


@lru_cache(maxsize=4096)
def _spots_around(board: Board, there: Cell, ability: Ability) -> frozenset[Cell]:
    """The fields from which to strike at `there`."""
    return sphere(board, there, ability.reach or 1) - board.solid - {there}


@lru_cache(maxsize=32_768)
def _better_spots(
    repertoire: Repertoire,
    board: Board,
    ability: Ability,
    here: Cell,
    there: Cell,
    facing: str | None,
) -> list[Cell]:
    """Those of them that are better than `here`, the best first."""

    def edge(cell: Cell) -> int:
        return repertoire.edge(board, cell, there, facing) if facing else 0

    spots = _spots_around(board, there, ability)
    if here in spots:
        # Within a threat, only one step is free.
        spots &= {cell for cell in neighbours(board, here) if edge(cell) > edge(here)}
    return sorted(spots, key=lambda cell: (-edge(cell), board.distance(here, cell), cell))


@lru_cache(maxsize=4096)
def _retreats(
    board: Board, here: Cell, steps: int, enemies: tuple[Cell, ...], ability: Ability, target: Cell
) -> list[Cell]:
    def worth(cell: Cell) -> tuple[int, ...]:
        gap = min(_gap(board, cell, enemies), _TOO_NEAR + steps)
        return carries(board, ability, cell, target), gap, _shelter(board, cell, target)

    return _better(board, here, steps, worth)


@lru_cache(maxsize=4096)
def _firing_spots(
    board: Board, here: Cell, steps: int, ability: Ability, target: Cell
) -> list[Cell]:
    def worth(cell: Cell) -> tuple[int, ...]:
        has_shot = carries(board, ability, cell, target)
        return has_shot, _shelter(board, cell, target) if has_shot else 0

    return _better(board, here, steps, worth)


def _shelter(board: Board, cell: Cell, target: Cell) -> int:
    """How much more cover one has there than the target has."""
    return _cover(board, target, cell) - _cover(board, cell, target) if board.areas else 0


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
    return sorted(board.around(here, steps), key=lambda c: (board.distance(here, c), -c[1], -c[0]))


def _gap(board: Board, cell: Cell, others: tuple[Cell, ...]) -> int:
    """How far off the nearest of the others is."""
    return min([distance(board, cell, other) for other in others], default=0)


def to_edge(board: Board, cell: Cell) -> int:
    return min(cell[0] - 1, cell[1] - 1, board.width - cell[0], board.height - cell[1])


class MovePlanner:
    """One combatant's next move. Each method gives the plan for it, or None to stay."""

    def __init__(self, repertoire: Repertoire, scene: Scene, who: Combatant) -> None:
        self._repertoire, self.scene, self.who = repertoire, scene, who
        self.board, self.here = board_of(scene.fight), position_of(who)

    @cached_property
    def _walk(self) -> Movement:
        return self._repertoire.movement(self.scene, self.who, sprint=False)

    @cached_property
    def _sprint(self) -> Movement:
        return self._repertoire.movement(self.scene, self.who, sprint=True)

    def _go(self, way: Way, *, sprint: bool) -> Plan | None:
        return self._repertoire.go(self.who, way, sprint=sprint) if way else None

    def to(self, cell: Cell) -> Plan | None:
        walks = self._walk.follow([cell])
        return None if cell == self.here else self._go((cell,), sprint=not walks)

    def _walk_to(self, cells: Iterable[Cell]) -> Plan | None:
        """To the first of these fields that is free, and that a walk reaches unharmed."""
        for cell in cells:
            if cell not in self._walk.occupants and self._may_be_safe(cell):
                path = self._walk.follow([cell])
                is_cool = self._walk.hazards.isdisjoint(path[1:])
                if path and is_cool and not self._walk.strikers(path):
                    return self._go(path[1:], sprint=False)
        return None

    def _may_be_safe(self, cell: Cell) -> bool:
        """Most fields are too far, or cost a blow whatever lies between."""
        fields, walk = self.board.distance(self.here, cell), self._walk
        return (
            fields <= walk.steps
            and walk.can_enter(cell)
            and not walk.strikers((self.here,) * fields + (cell,))
        )

    def _free_steps(self) -> int:
        """No more than these can be walked from here without a blow."""
        steps = self._walk.steps
        while steps > 1 and self._walk.strikers((self.here,) * (steps + 1)):
            steps -= 1
        return steps

    def _best_walk(self, worth: Callable[[Cell], tuple[int, ...]]) -> Plan | None:
        """To the best field that draws no blow, if that is better than this one."""
        return self._walk_to(_better(self.board, self.here, self._free_steps(), worth))

    def _enemies(self) -> tuple[Cell, ...]:
        return tuple([c.position for c in enemies_in_sight(self.scene, self.who) if c.position])

    def close_in(self, ability: Ability, there: Cell, facing: str | None) -> Plan | None:
        """A walk into reach and, where it can, to the flank or the rear."""
        spots = _better_spots(self._repertoire, self.board, ability, self.here, there, facing)
        return self._walk_to(spots)

    def into_range(self, ability: Ability, target: Cell) -> Plan | None:
        """To where it has a shot, and of those fields to the one with the best cover."""
        steps = self._free_steps()
        return self._walk_to(_firing_spots(self.board, self.here, steps, ability, target))

    def out_of_harm(self, ability: Ability | None, target: Cell | None) -> Plan | None:
        """Off a field that does harm, whatever blows that draws. It keeps its target if it can."""
        if self.here not in self.board.unfit or self.here not in self._walk.hazards:
            return None
        routes = self._walk.routes(wary=True)
        free = [cell for cell in routes if cell != self.here and cell not in self._walk.occupants]

        def worth(cell: Cell) -> tuple[int, ...]:
            keeps = bool(ability and target and carries(self.board, ability, cell, target))
            return -(routes.blows(cell) or 0), keeps, -(routes.cost(cell) or 0)

        return self._go((max(free, key=worth),), sprint=False) if free else None

    def door_ahead(self, goal: Cell) -> Cell | None:
        """A shut one beside it, through which the best way leads."""
        onward = nearer(country_of(self._walk), self.here, goal)[:1]
        return next((cell for cell in onward if cell in self.board.solid), None)

    def keep_away(self, ability: Ability, target: Cell) -> Plan | None:
        """From the enemies, and in range of the target."""
        board, here, enemies = self.board, self.here, self._enemies()
        if _gap(board, here, enemies) > _TOO_NEAR:
            return self.into_range(ability, target) if board.areas else None
        return self._walk_to(_retreats(board, here, self._free_steps(), enemies, ability, target))

    def keeps_by(self, cell: Cell | None) -> bool:
        return cell is None or self.board.distance(self.here, cell) <= _LEASH

    def step_up(self, ability: Ability, there: Cell, ward: Cell | None) -> Plan | None:
        """A guard's walk into reach: beside its ward if it can be, and no longer than need be."""
        board, from_post = self.board, partial(self.board.distance, ward or self.here)
        spots = _spots_around(board, there, ability)
        near = [cell for cell in spots if not ward or from_post(cell) <= _LEASH]
        near.sort(key=lambda cell: (from_post(cell), board.distance(self.here, cell), cell))
        return self._walk_to(near)

    def beside(self, ward: Cell) -> Plan | None:
        far = self.board.distance(self.here, ward)
        if far <= 1:
            return None
        if far - 1 > self._walk.steps:
            return self.towards(ward, lambda cell: self.board.reaches(cell, ward, 1))
        return self._best_walk(lambda cell: (-self.board.distance(cell, ward),))

    def flight(self) -> Plan | None:
        """For the edge of the map, past as few blows as can be."""
        routes, left = self._sprint.routes(wary=True), partial(to_edge, self.board)
        free = [c for c in routes if c not in self._sprint.occupants and left(c) < left(self.here)]
        least, enemies = min(map(left, free), default=0), self._enemies()
        goal = min(
            (cell for cell in free if left(cell) == least),
            key=lambda cell: (routes.blows(cell), -_gap(self.board, cell, enemies)),
            default=None,
        )
        route = routes.route(goal) if goal else None
        return self._go(route.path[1:], sprint=True) if route else None

    def towards(self, goal: Cell, suffices: Callable[[Cell], bool]) -> Plan | None:
        """A sprint, unless that would draw a blow. Then a walk that draws none."""
        if self._sprint.threats(self.here) or self._sprint.strikers((self.here,)):
            country = country_of(self._walk)
            return self._best_walk(lambda cell: (-steps_to(country, goal, cell),))
        path = (self.here, *way_towards(self._sprint, goal, suffices))
        # A sprint takes the action, which may be good for something else.
        walks = self._walk.affords(path) and not self._walk.strikers(path)
        return self._go(path[1:], sprint=not walks)

    def in_the_way(self, target: Combatant) -> list[Combatant]:
        """The enemies in sight on the neighbouring fields that are nearer to the target."""
        cells = nearer(country_of(self._walk), self.here, position_of(target))
        enemies = self.scene.fight.enemies(self.who)
        return [enemy for enemy in enemies if enemy.position in cells and not enemy.hidden]
