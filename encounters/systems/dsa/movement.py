"""Moving and sprinting through spheres of influence, and the Passierschläge they draw."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial

from encounters.core.actions import Action
from encounters.core.mechanics.routes import Movement
from encounters.core.model.board import Board, Cell, cell_name, sphere
from encounters.core.model.state import Fight
from encounters.core.params import Cells
from encounters.core.play.scene import Ruleset
from encounters.core.wording import label, msg
from encounters.systems.dsa import hampering
from encounters.systems.dsa.blow import pass_by
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Scene
from encounters.systems.dsa.stance import stance

_NOBODY: frozenset[int] = frozenset()


class _Spheres(dict[Cell, frozenset[int]]):
    """For each field, the enemies whose SOI covers it."""

    def __init__(self, board: Board, enemies: tuple[tuple[int, Cell, int], ...]) -> None:
        self.each = [(handle, sphere(board, cell, reach)) for handle, cell, reach in enemies]

    def __missing__(self, cell: Cell) -> frozenset[int]:
        self[cell] = found = frozenset([enemy for enemy, fields in self.each if cell in fields])
        return found


_spheres = lru_cache(maxsize=1024)(_Spheres)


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
        self._system, self._unaware, self.rules = system, unaware, system.rules.moving
        in_turn = mover.id in fight.turn
        self.sprint = sprint or (mover.sprinting and in_turn)
        self.struck_by = frozenset(mover.struck_by) if in_turn else _NOBODY
        self.outran = frozenset(mover.outran) if in_turn else _NOBODY
        gs = stance(system.rules, mover.form).gs
        super().__init__(fight, mover, gs if self.sprint else min(gs, self.rules.fields))
        self._found: _Spheres | None = None

    @property
    def _spheres(self) -> _Spheres:
        """Looked for only when needed, since a single step is always free."""
        if self._found is None:
            system = self._system
            enemies = [
                (enemy.id, enemy.position, stance(system.rules, enemy.form).soi)
                for enemy in self.fight.enemies(self.mover)
                if enemy.position and system.can_act(enemy) and not (self._unaware and enemy.hidden)
            ]
            self._found = _spheres(self.board, tuple(enemies))
        return self._found

    def threats(self, cell: Cell) -> frozenset[int]:
        return self._spheres[cell]

    def threatened(self) -> frozenset[Cell]:
        return frozenset().union(*(fields for _, fields in self._spheres.each))

    def strikers(self, path: Sequence[Cell]) -> frozenset[int]:
        if self.sprint:
            # Entering a field of an SOI is free. Leaving one is not, earlier in the turn either.
            threats = self._spheres.__getitem__
            earlier = _NOBODY.union(*map(threats, self.walked)) - self.struck_by
            return earlier.union(*map(threats, path[:-1])) - self.outran
        if len(self.walked) + len(path) - 1 <= self.rules.free_in_soi or len(path) == 1:
            return _NOBODY
        whole = list(map(self._spheres.__getitem__, (*self.walked, *path)))
        touched = _NOBODY.union(*whole)
        if self.rules.soi_edge_only:
            touched -= whole[0].intersection(*whole)
        return touched - self.struck_by

    def moment(self, enemy: int, path: Sequence[Cell]) -> int:
        """On which field of the whole turn's way the enemy's blow falls."""
        way = (*self.walked, *path)
        in_reach = [n for n, cell in enumerate(way) if enemy in self.threats(cell)]
        # As the first step that is not free begins, or as near to that as the reach allows.
        unfree = len(self.walked) if self.sprint else max(len(self.walked), self.rules.free_in_soi)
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
    _run_the_gauntlet(scene, advance, path)


def _run_the_gauntlet(scene: Scene, advance: Advance, path: tuple[Cell, ...]) -> None:
    strikers, blows = advance.strikers(path), defaultdict(list)
    for enemy in scene.fight.order if strikers else ():
        if enemy in strikers:
            blows[advance.moment(enemy, path)].append(enemy)
    mover = advance.mover
    if strikers or advance.sprint or mover.sprinting or mover.struck_by:
        scene.change(
            mover,
            sprinting=advance.sprint,
            struck_by=tuple(sorted(advance.struck_by | strikers)),
            outran=tuple(sorted(advance.outran | strikers)) if advance.sprint else (),
        )
    for moment in sorted(blows):
        here = advance.arrive(scene, path, moment).position
        assert here is not None
        for enemy in blows[moment]:
            if scene.system.can_act(scene[enemy]):
                pass_by(scene, scene[enemy], scene[mover.id], undefended=advance.sprint)
            if scene[mover.id].status != "active" or scene.system.hindrance(
                scene[mover.id], moving=True
            ):
                scene.tell("dsa.stopped", scene[mover.id], public=True, cell=cell_name(here))
                return
    advance.arrive(scene, path)


def _way(*, sprint: bool) -> Cells:
    return Cells(
        "to",
        lambda context: Advance(context.system, context.fight, context.actor, sprint=sprint),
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
