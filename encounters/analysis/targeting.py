"""Whom a tactic attacks, and with what. It knows only of the enemies in sight."""

from collections.abc import Collection, Iterator

from encounters.analysis.footwork import lacks_room
from encounters.analysis.means import Means
from encounters.core.gambits import Gambit
from encounters.core.model.board import ruler
from encounters.core.model.ground import Ground
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import find, fitting


def aim(
    means: Means, scene: Scene, ground: Ground, who: Combatant, using: str
) -> tuple[Combatant | None, Gambit | None]:
    """Mostly one of the nearest will do, and the others need not be looked at."""
    outlook, board, here = ground.outlooks[who.side], scene.fight.board, who.position
    nearest = outlook.nearest[here][1] if board and here else outlook.handles
    if (who.engaged in nearest or (nearest and board and here)) and who.sheet.tactic != "weakest":
        first = scene[who.engaged] if who.engaged in nearest else _first(scene.fight, who, nearest)
        gambit = means.gambit(scene, who, first, using)
        if gambit and not (board and lacks_room(board, ground, who, first, gambit)):
            return first, gambit
    target = next(targets(means, scene, who), None)
    return target, means.gambit(scene, who, target, using) if target else None


def targets(means: Means, scene: Scene, who: Combatant) -> Iterator[Combatant]:
    """Those who can still fight and whom it can wound. Any that are hemmed in come last."""
    board, ground = scene.fight.board, scene.ground()
    enemies, hemmed_in = preferred(scene, who), []
    if who.sheet.tactic == "guard" and not (board and who.position):
        ward = ward_of(scene.fight, who)
        enemies = [enemy for enemy in enemies if enemy.engaged in (who.id, ward and ward.id)]
    for enemy in enemies:
        attacks = means.attacks(who, enemy)
        if means.spells(who):
            yield enemy
        elif attacks and board and all(lacks_room(board, ground, who, enemy, g) for g in attacks):
            hemmed_in.append(enemy)
        elif attacks:
            yield enemy
    yield from hemmed_in


def preferred(scene: Scene, who: Combatant) -> list[Combatant]:
    """The enemies in sight, the one that it would rather attack first."""
    fight, handles = scene.fight, scene.ground().outlooks[who.side].handles
    far = ruler(fight.board, who.position) if fight.board and who.position else None
    life, weakest = scene.system.tracks[0].key, who.sheet.tactic == "weakest"

    def rank(enemy: Combatant) -> int | tuple[int, ...]:
        fields = far[enemy.position] if far is not None and enemy.position else 0
        # Nobody turns their back on one enemy to run after another.
        return (fields > 1, getattr(enemy, life), fields) if weakest else fields

    return sorted(
        map(scene.__getitem__, handles) if weakest else _of_equals(fight, who, handles), key=rank
    )


def _first(fight: Fight, who: Combatant, equals: Collection[int]) -> Combatant:
    return _of_equals(fight, who, equals)[0]


def _of_equals(fight: Fight, who: Combatant, handles: Collection[int]) -> list[Combatant]:
    """Whoever attacks it comes first, and then whoever has the fewest against them."""
    enemies = list(map(fight.combatants.__getitem__, handles))
    if len(enemies) > 1:
        beset = dict.fromkeys(handles, 0)
        for other in fight.combatants.values():
            if other.engaged in beset and other.status == "active":
                beset[other.engaged] += 1
        enemies.sort(key=lambda enemy: (enemy.engaged != who.id, beset[enemy.id]))
    return enemies


def ward_of(fight: Fight, guard: Combatant) -> Combatant | None:
    standing = {c.name: c for c in fight.lineup if c.status == "active" and not c.opposes(guard)}
    ward = guard.sheet.ward
    names = [find(ward, standing) or "", *fitting(ward, standing)] if ward else []
    return next((standing[name] for name in names if name), None)
