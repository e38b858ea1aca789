"""Moving and sprinting through spheres of influence, and the Passierschläge they draw."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.map.board import Cell, cell_name
from encounters.core.mechanics.movement import Movement, position_of
from encounters.core.params import Cells
from encounters.core.play.scene import Arena
from encounters.core.wording import label, msg
from encounters.systems.dsa import hampering
from encounters.systems.dsa.blow import pass_by
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Scene
from encounters.systems.dsa.stance import stance

_NOBODY: frozenset[int] = frozenset()


class Advance(Movement[Fighter]):
    """A move, or a sprint, among enemies."""

    # Who has had a blow at the mover in this turn, and which of them for the sprint.
    struck_by = outran = _NOBODY

    def __init__(
        self, arena: Arena[Fighter, Rules], mover: Fighter, *, sprint: bool, unaware: bool = False
    ) -> None:
        """A mover who is `unaware` reckons without the enemies that are hidden."""
        if (mover.sprinting or mover.struck_by) and mover.id in arena.fight.turn:
            sprint = sprint or mover.sprinting
            self.struck_by, self.outran = frozenset(mover.struck_by), frozenset(mover.outran)
        self.rules, self.sprint = arena.rules.moving, sprint
        gs, walk = stance(arena.rules, mover).gs, self.rules.fields
        super().__init__(arena, mover, gs if sprint or gs < walk else walk)
        outlook = self.ground.outlooks[mover.side]
        self._spheres = outlook.known_threats if unaware else outlook.threats

    def threats(self, cell: Cell) -> frozenset[int]:
        return self._spheres[cell]

    def threatened(self) -> frozenset[Cell]:
        return self._spheres.cells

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
    advance = Advance(scene, mover, sprint=sprint)
    path = advance.plan(scene, to) if to else (advance.start,)
    if to and scene.is_heard:
        key = "dsa.sprints" if advance.sprint else "log.moves"
        scene.tell(key, mover, public=True, cell=cell_name(path[-1]))
    _run_the_gauntlet(scene, advance, path)


def _run_the_gauntlet(scene: Scene, advance: Advance, path: tuple[Cell, ...]) -> None:
    mover, strikers = advance.mover, advance.strikers(path)
    if strikers or advance.sprint or mover.sprinting or mover.struck_by:
        struck_by = tuple(sorted(advance.struck_by | strikers))
        outran = tuple(sorted(advance.outran | strikers)) if advance.sprint else ()
        scene.book(
            replace(scene[mover.id], sprinting=advance.sprint, struck_by=struck_by, outran=outran)
        )
    if not strikers or _gets_past(scene, advance, path, strikers):
        advance.arrive(scene, path)


def _gets_past(
    scene: Scene, advance: Advance, path: Sequence[Cell], strikers: frozenset[int]
) -> bool:
    """Each blow falls on its field of the way, and may stop the mover there."""
    mover, blows = advance.mover.id, defaultdict(list)
    for enemy in scene.fight.order:
        if enemy in strikers:
            blows[advance.moment(enemy, path)].append(enemy)
    for moment in sorted(blows):
        here = position_of(advance.arrive(scene, path, moment))
        for enemy in blows[moment]:
            if scene.system.can_act(scene[enemy]):
                pass_by(scene, scene[enemy], scene[mover], undefended=advance.sprint)
            if scene[mover].status != "active" or scene.system.hindrance(scene[mover], moving=True):
                scene.tell("dsa.stopped", scene[mover], public=True, cell=cell_name(here))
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
