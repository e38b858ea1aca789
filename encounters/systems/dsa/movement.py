"""Moving and sprinting through spheres of influence, and the Passierschläge they draw."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial

from encounters.core.actions import Action
from encounters.core.mechanics.routes import Movement
from encounters.core.model.board import Board, Cell, cell_name
from encounters.core.params import Cells
from encounters.core.wording import label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.attack import passing
from encounters.systems.dsa.sheet import Context, Fighter, Scene

_NOBODY: frozenset[int] = frozenset()


@lru_cache(maxsize=4096)
def _sphere(board: Board, centre: Cell, reach: int) -> frozenset[Cell]:
    return frozenset([centre, *board.around(centre, reach)])


class Advance(Movement[Fighter]):
    """A move, or a sprint, among enemies."""

    def __init__(self, context: Context, *, sprint: bool) -> None:
        system, fight, mover = context.system, context.fight, context.actor
        self.rules = system.rules.moving
        self.sprint = sprint or (mover.sprinting and mover.id in fight.turn)
        self.struck_by = frozenset(mover.struck_by if mover.id in fight.turn else ())
        allowance = values.gs(system.rules, mover) if self.sprint else self.rules.fields
        super().__init__(fight, mover, allowance)
        # Everyone has an SOI, but only those who can strike a melee blow make it felt.
        self.spheres = {
            enemy.id: _sphere(self.board, enemy.position, values.reach(system.rules, weapon))
            for enemy in fight.enemies(mover)
            if enemy.position
            and system.can_act(enemy)
            and not (weapon := values.in_hand(enemy)).ranged
        }
        self._threats: dict[Cell, frozenset[int]] = {}

    def threats(self, cell: Cell) -> frozenset[int]:
        if cell not in self._threats:
            covering = [enemy for enemy, sphere in self.spheres.items() if cell in sphere]
            self._threats[cell] = frozenset(covering)
        return self._threats[cell]

    def strikers(self, path: Sequence[Cell]) -> frozenset[int]:
        if self.sprint:
            # Entering a field of an SOI is free. Leaving one is not.
            return _NOBODY.union(*map(self.threats, path[:-1])) - self.struck_by
        whole = [self.threats(cell) for cell in (*self.walked, *path)]
        if len(whole) - 1 <= self.rules.free_in_soi or len(path) == 1:
            return _NOBODY
        touched = _NOBODY.union(*whole)
        if self.rules.soi_edge_only:
            touched -= whole[0].intersection(*whole)
        return touched - self.struck_by

    def moment(self, enemy: int, path: Sequence[Cell]) -> int:
        """On which field of the path the enemy's blow falls."""
        in_reach = [n for n, cell in enumerate(path) if enemy in self.threats(cell)]
        if self.sprint:
            return in_reach[0]
        # As the first step that is not free begins, or as near to that as the reach allows.
        unfree = self.rules.free_in_soi - len(self.walked)
        return next((n for n in in_reach if n >= unfree), in_reach[-1] if in_reach else 0)


def go(scene: Scene, mover: Fighter, to: tuple[Cell, ...] = (), *, sprint: bool) -> None:
    if not to:
        scene.change(mover, sprinting=True)
        scene.reckon(
            msg("log.named", name=label("gs"), value=values.gs(scene.rules, mover)), of=mover
        )
        scene.tell("dsa.sprints_on", mover, public=True)
        return
    advance = Advance(Context(scene.system, scene.fight, mover, {}), sprint=sprint)
    path, strikers = advance.plan(scene, to)
    blows = defaultdict(list)
    for enemy in scene.fight.order:
        if enemy in strikers:
            blows[advance.moment(enemy, path)].append(enemy)
    scene.change(
        mover, sprinting=advance.sprint, struck_by=tuple(sorted(advance.struck_by | strikers))
    )
    scene.tell(
        "dsa.sprints" if advance.sprint else "log.moves",
        mover,
        public=True,
        cell=cell_name(path[-1]),
    )
    for moment in sorted(blows):
        mover = advance.arrive(scene, path[: moment + 1])
        for enemy in blows[moment]:
            if scene.system.can_act(scene[enemy]):
                passing(scene, scene[enemy], mover.id, undefended=advance.sprint)
            if not scene.system.can_act(scene[mover.id]):
                scene.tell(
                    "dsa.stopped", scene[mover.id], public=True, cell=cell_name(path[moment])
                )
                return
    advance.arrive(scene, path)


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
)
SPRINT = Action(
    "sprint", partial(go, sprint=True), (_way(sprint=True),), key="s", hotkey="g", cost=1
)
