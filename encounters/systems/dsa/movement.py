"""Moving and sprinting through spheres of influence, and the Passierschläge they draw."""

from collections.abc import Sequence
from functools import cached_property, partial
from operator import itemgetter

from encounters.core.actions import Action
from encounters.core.ground import expose, first_harm
from encounters.core.map.board import Cell, cell_name, sphere
from encounters.core.map.paths import NOBODY, Strikers
from encounters.core.mechanics.conditions import is_held_fast
from encounters.core.mechanics.movement import Movement, position_of
from encounters.core.model.state import Fight
from encounters.core.params import Cells
from encounters.core.play.scene import Ruleset
from encounters.core.wording import label, msg
from encounters.systems.dsa import hampering, values
from encounters.systems.dsa.blow import pass_by, threatens
from encounters.systems.dsa.concentration import break_off
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Scene


class Advance(Movement[Fighter]):
    """A move, or a sprint, among enemies."""

    def __init__(
        self,
        system: Ruleset[Fighter, Rules],
        fight: Fight[Fighter],
        mover: Fighter,
        *,
        sprint: bool,
        unaware: bool = False,
    ) -> None:
        """A mover who is `unaware` reckons without the enemies that are hidden."""
        in_turn = mover.id in fight.turn
        self.rules, self.sprint = system.rules.moving, sprint or (in_turn and mover.sprinting)
        # Who has had a blow at the mover in this turn, and which of them for the sprint.
        self.struck_by = frozenset(mover.struck_by if in_turn else ())
        self.outran = frozenset(mover.outran if in_turn else ())
        gs = hampering.gs(system.rules, mover)
        super().__init__(fight, mover, gs if self.sprint else min(gs, self.rules.fields))
        self._system, self._unaware = system, unaware

    @cached_property
    def _spheres(self) -> dict[int, frozenset[Cell]]:
        """The SOI of each enemy who can act."""
        system = self._system
        return {
            enemy.id: sphere(self.board, enemy.position, values.soi(system.rules, enemy))
            for enemy in self.fight.enemies(self.mover)
            if enemy.position and threatens(system, enemy) and not (self._unaware and enemy.hidden)
        }

    def threats(self, *cells: Cell) -> Strikers:
        spheres = self._spheres.items()
        return frozenset([enemy for enemy, fields in spheres if not fields.isdisjoint(cells)])

    def threatened(self) -> frozenset[Cell]:
        return frozenset().union(*self._spheres.values())

    def strikers(self, path: Sequence[Cell]) -> Strikers:
        if self.sprint:
            # Entering a field of an SOI is free. Leaving one is not, earlier in the turn either.
            earlier = self.threats(*self.walked) - self.struck_by
            return (earlier | self.threats(*path[:-1])) - self.outran
        way = (*self.walked, *path)
        if len(path) == 1 or self.cost(way) <= self.rules.free_in_soi:
            return NOBODY
        touched = self.threats(*way)
        if self.rules.soi_edge_only:
            touched -= frozenset.intersection(*map(self.threats, way))
        return touched - self.struck_by

    def moment(self, enemy: int, path: Sequence[Cell]) -> int:
        """On which field of the whole turn's way the enemy's blow falls."""
        way = (*self.walked, *path)
        in_reach = [n for n, cell in enumerate(way) if cell in self._spheres[enemy]]
        # As the first step that is not free begins, or as near to that as the reach allows.
        free = sum(self.cost(way[: n + 1]) <= self.rules.free_in_soi for n in range(1, len(way)))
        unfree = len(self.walked) if self.sprint else max(len(self.walked), free)
        left = [n for n in in_reach if n < len(way) - 1] if self.sprint else in_reach
        return next((n for n in left if n >= unfree), left[-1])


def go(scene: Scene, mover: Fighter, to: tuple[Cell, ...] = (), *, sprint: bool) -> None:
    if not to:
        scene.change(mover, sprinting=True)
        gs = hampering.gs(scene.rules, mover)
        scene.reckon(msg("log.named", name=label("gs"), value=gs), of=mover)
        scene.tell("dsa.sprints_on", mover, public=True)
        if not mover.trail or mover.id not in scene.fight.turn:
            return
    advance = Advance(scene.system, scene.fight, mover, sprint=sprint)
    path = advance.plan(scene, to) if to else (advance.start,)
    if to:
        key = "dsa.sprints" if advance.sprint else "log.moves"
        scene.tell(key, mover, public=True, cell=cell_name(path[-1]))
    _go_past(scene, advance, path)


def _go_past(scene: Scene, advance: Advance, path: Sequence[Cell]) -> None:
    """Each Passierschlag and the ground's harm fall on their field, and may stop the mover."""
    mover, strikers = advance.mover.id, advance.strikers(path)
    scene.change(
        advance.mover,
        sprinting=advance.sprint,
        struck_by=tuple(sorted(advance.struck_by | strikers)),
        outran=tuple(sorted(advance.outran | strikers)) if advance.sprint else (),
    )
    moments = {each: advance.moment(each, path) for each in scene.fight.order if each in strikers}
    stops: list[tuple[int, int | None]] = [(at, enemy) for enemy, at in moments.items()]
    if hot := first_harm(scene, (*advance.walked, *path), len(advance.walked)):
        stops.insert(0, (hot, None))
    for at, enemy in sorted(stops, key=itemgetter(0)):
        here = position_of(advance.arrive(scene, path, at))
        if enemy is None:
            expose(scene, scene[mover])
        elif scene.system.can_act(scene[enemy]):
            pass_by(scene, scene[enemy], scene[mover], undefended=advance.sprint)
        now = scene[mover]
        if now.status != "active" or scene.system.hindrance(now, moving=True) or is_held_fast(now):
            scene.tell("dsa.stopped", scene[mover], public=True, cell=cell_name(here))
            return
    advance.arrive(scene, path)


def pursuers(scene: Scene, runner: Fighter, *, unaware: bool = False) -> list[int]:
    """Who gets a blow at someone who runs off the map's edge or, with no map, out of a melee."""
    if scene.fight.board and runner.position:
        advance = Advance(scene.system, scene.fight, runner, sprint=True, unaware=unaware)
        strikers = advance.strikers((runner.position, runner.position))
        return [handle for handle in scene.fight.order if handle in strikers]

    def strikes_at(one: Fighter, other: Fighter) -> bool:
        return one.engaged == other.id and not one.from_afar

    return [
        enemy.id
        for enemy in scene.fight.enemies(runner)
        if threatens(scene.system, enemy)
        and (strikes_at(enemy, runner) or strikes_at(runner, enemy))
        if not (unaware and enemy.hidden)
    ]


def gets_away(scene: Scene, runner: Fighter) -> bool:
    """Fleeing is a sprint, so there is no defence against its Passierschläge."""
    if runner.casting:
        break_off(scene, runner)
    for enemy in pursuers(scene, scene[runner.id]):
        pass_by(scene, scene[enemy], scene[runner.id], undefended=True)
        if not scene.system.can_act(scene[runner.id]) or is_held_fast(scene[runner.id]):
            return False
    return True


def _way(*, sprint: bool) -> Cells:
    return Cells(
        "to",
        partial(Advance, sprint=sprint),
        greedy=True,
        positional=True,
        required=not sprint,
        asked=lambda context: context.actor.position is not None,
    )


MOVE = Action(
    "move",
    partial(go, sprint=False),
    (_way(sprint=False),),
    section="map",
    key="v",
    hotkey="v",
    needs_map=True,
    moves=True,
)
SPRINT = Action(
    "sprint", partial(go, sprint=True), (_way(sprint=True),), key="s", hotkey="g", cost=1
)
