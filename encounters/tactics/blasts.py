"""Where a tactic aims an area: where it hurts most, and spares its own."""

from fractions import Fraction
from typing import NamedTuple

from encounters.core.abilities import Ability
from encounters.core.actions import Plan
from encounters.core.areas import inside
from encounters.core.map.board import Board, Cell, neighbours
from encounters.core.map.shapes import BURST
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.tactics.choosing import is_allowed, is_ready
from encounters.tactics.moves import carries, enemies_in_sight
from encounters.tactics.ranking import Ranking

# Harm to a friend weighs that many times as much.
_FRIEND = 2
# Only the fields on and around so many of the nearest enemies are tried.
_NEAREST = 8


class Blast(NamedTuple):
    worth: Fraction
    ability: Ability
    aim: Cell

    def plan(self, who: Combatant) -> Plan:
        return Plan(self.ability.action, who.id, {**self.ability.args, "aim": (self.aim,)})


def best_blast(
    ranking: Ranking, scene: Scene, who: Combatant, using: str, named: int | None
) -> Blast | None:
    """If the GM has `named` a target, it is one that catches that."""
    own, board, here = ranking.profile(who), scene.fight.board, who.position
    usable = [each for each in own.areas if using in ("", each.name)]
    usable = [each for each in usable if is_ready(ranking, scene.fight, who, each)]
    if not (usable and board and here):
        return None
    blasts = []
    for ability in usable:
        for aim in _aims(scene, board, who, here, ability):
            caught = inside(scene.fight, who, ability.area, aim)
            known = [c for c in caught if not (c.hidden and c.opposes(who))]
            if named is None or any(c.id == named for c in known):
                worths = (_worth(ranking, scene, who, ability, other) for other in known)
                blasts.append(Blast(sum(worths, Fraction()), ability, aim))
    blasts.sort(key=lambda blast: -blast.worth)
    good = (blast for blast in blasts if blast.worth > 0 or (using and named))
    return next((b for b in good if is_allowed(ranking.system, scene.fight, b.plan(who))), None)


def _aims(scene: Scene, board: Board, who: Combatant, here: Cell, ability: Ability) -> list[Cell]:
    enemies = filter(None, (enemy.position for enemy in enemies_in_sight(scene, who)))
    nearest = sorted(enemies, key=lambda cell: board.distance(here, cell))[:_NEAREST]
    aims = dict.fromkeys(
        [*nearest, *(near for cell in nearest for near in neighbours(board, cell))]
    )
    is_thrown = ability.area.startswith(BURST)
    return [a for a in aims if a != here and (not is_thrown or carries(board, ability, here, a))]


def _worth(
    ranking: Ranking, scene: Scene, who: Combatant, ability: Ability, other: Combatant
) -> Fraction:
    worth = ranking.worth(ranking.profile(who), other, ability)
    if not other.opposes(who):
        return -_FRIEND * worth
    return worth if scene.system.can_act(other) else Fraction()
