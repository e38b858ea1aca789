"""Whom a tactic attacks, and with what. It knows only of the enemies in sight."""

from collections.abc import Collection, Iterator
from itertools import filterfalse

from encounters.core.abilities import Ability
from encounters.core.map.board import neighbours, ruler
from encounters.core.model.ground import Ground
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import find, fitting
from encounters.tactics.choosing import Means
from encounters.tactics.moves import lacks_room


def aim(
    means: Means, scene: Scene, ground: Ground, who: Combatant, named: int | None, using: str
) -> tuple[Combatant | None, Ability | None]:
    """Mostly one of the nearest will do, and the others need not be looked at."""
    if named:
        return scene[named], means.ability(scene, who, scene[named], using)
    outlook, board, here = ground.outlooks[who.side], scene.fight.board, who.position
    gap, nearest = outlook.nearest[here] if board and here else (0, outlook.handles)
    keeps = who.engaged in nearest
    looks_further = who.sheet.tactic == "weakest" or (gap > 1 and who.sheet.tactic == "guard")
    if (keeps or (gap and not using)) and not looks_further:
        first = scene[who.engaged] if keeps else _among_equals(scene.fight, who, nearest)[0]
        ability = means.ability(scene, who, first, using)
        if ability and not (gap > 1 and ability.melee and lacks_room(ground, who, first, ability)):
            return first, ability
    target = next(targets(means, scene, who), None)
    return target, means.ability(scene, who, target, using) if target else None


def targets(means: Means, scene: Scene, who: Combatant) -> Iterator[Combatant]:
    """Those who can still fight and whom it can wound. Any that are hemmed in come last."""
    ground, enemies, hemmed_in = scene.ground(), _preferred(scene, who), []
    if who.sheet.tactic == "guard":
        enemies = _of_a_guard(scene.fight, who, enemies, shoots=means.shoots(who))
    for enemy in enemies:
        attacks = means.attacks(who, enemy)
        if means.spells(who):
            yield enemy
        elif attacks and all(lacks_room(ground, who, enemy, ability) for ability in attacks):
            hemmed_in.append(enemy)
        elif attacks:
            yield enemy
    yield from hemmed_in


def _of_a_guard(
    fight: Fight, guard: Combatant, enemies: list[Combatant], *, shoots: bool
) -> list[Combatant]:
    """First whoever is upon it or its ward. Off the map, the others are beyond its blade."""
    ward, board, here = ward_of(fight, guard), fight.board, guard.position
    beside = neighbours(board, here) if board and here else ()

    def is_urgent(enemy: Combatant) -> bool:
        return enemy.position in beside or provokes(enemy, guard, ward)

    others = filterfalse(is_urgent, enemies) if (board and here) or shoots else ()
    return [*filter(is_urgent, enemies), *others]


def several(scene: Scene, who: Combatant, first: Combatant) -> list[int]:
    """For an attack that takes more targets than one."""
    return [first.id, *(enemy.id for enemy in _preferred(scene, who) if enemy.id != first.id)]


def _preferred(scene: Scene, who: Combatant) -> list[Combatant]:
    """The enemies in sight, the one that it would rather attack first."""
    fight, handles = scene.fight, scene.ground().outlooks[who.side].handles
    far = ruler(fight.board, who.position) if fight.board and who.position else None
    life = scene.system.tracks[0].key

    def fields(enemy: Combatant) -> int:
        return far[enemy.position] if far is not None and enemy.position else 0

    if who.sheet.tactic != "weakest":
        return sorted(_among_equals(fight, who, handles), key=fields)
    # Nobody turns their back on one enemy to run after another.
    enemies = map(scene.__getitem__, handles)
    return sorted(enemies, key=lambda each: (fields(each) > 1, getattr(each, life), fields(each)))


def _among_equals(fight: Fight, who: Combatant, handles: Collection[int]) -> list[Combatant]:
    """Whoever attacks it comes first, and then whoever has the fewest against them."""
    enemies = list(map(fight.combatants.__getitem__, handles))
    if len(enemies) > 1:
        beset = dict.fromkeys(handles, 0)
        for other in fight.combatants.values():
            if other.engaged in beset and other.status == "active":
                beset[other.engaged] += 1
        enemies.sort(key=lambda enemy: (enemy.engaged != who.id, beset[enemy.id]))
    return enemies


def provokes(enemy: Combatant, guard: Combatant, ward: Combatant | None) -> bool:
    return enemy.engaged in (guard.id, ward and ward.id)


def ward_of(fight: Fight, guard: Combatant) -> Combatant | None:
    return next((ward for ward in wards_named(fight, guard) if ward.status == "active"), None)


def wards_named(fight: Fight, guard: Combatant) -> list[Combatant]:
    """The friends whom the name on the guard's sheet fits, those who still stand before others."""
    if not (typed := guard.sheet.ward):
        return []
    friends = [c for c in fight.lineup if c.id != guard.id and not c.opposes(guard)]
    found: list[Combatant] = []
    for stands in (True, False):
        named = {c.name: c for c in friends if (c.status == "active") == stands}
        found += [named[name] for name in (find(typed, named), *fitting(typed, named)) if name]
    return found
