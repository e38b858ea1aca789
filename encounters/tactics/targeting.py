"""Whom a tactic attacks, and with what. It knows only of the enemies in sight."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import filterfalse, islice

from encounters.core.abilities import Ability
from encounters.core.map.board import neighbours
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import find, fitting
from encounters.tactics.choosing import best_ability
from encounters.tactics.moves import (
    distance,
    enemies_in_sight,
    is_in_sight,
    lacks_room,
    within_reach,
)
from encounters.tactics.ranking import Ranking


def aim(
    ranking: Ranking, scene: Scene, who: Combatant, named: int | None, using: str
) -> tuple[Combatant | None, Ability | None]:
    fight = scene.fight
    if named:
        return scene[named], best_ability(ranking, fight, who, scene[named], using)
    if near := _near_target(scene, who, using):
        ability = best_ability(ranking, fight, who, near, using)
        if ability and not lacks_room(fight, who, near, ability):
            return near, ability
    target = next(targets(ranking, scene, who), None)
    return target, best_ability(ranking, fight, who, target, using) if target else None


def nearest_enemies(scene: Scene, who: Combatant) -> list[Combatant]:
    """Just the one that it is fighting, if that is among them. Off the map, no other counts."""
    fight, board, here = scene.fight, scene.fight.board, who.position
    last = fight.combatants.get(who.engaged)
    at_hand = not (board and here) or (
        last and last.position and distance(board, here, last.position) == 1
    )
    if at_hand and last and is_in_sight(scene, who, last):
        return [last]
    if not (board and here):
        return []
    by_distance = defaultdict(list)
    for enemy in fight.enemies(who):
        if enemy.position:
            by_distance[distance(board, here, enemy.position)].append(enemy)
    for fields in sorted(by_distance):
        if nearest := [enemy for enemy in by_distance[fields] if is_in_sight(scene, who, enemy)]:
            return [enemy for enemy in nearest if enemy is last] or nearest
    return []


def _near_target(scene: Scene, who: Combatant, using: str) -> Combatant | None:
    """Mostly one of the nearest will do, and the others need not be looked at."""
    fight, tactic = scene.fight, who.sheet.tactic
    if tactic == "weakest" or not (nearest := nearest_enemies(scene, who)):
        return None
    if tactic == "guard" and (fight.distance(who, nearest[0]) or 0) > 1:
        return None
    if nearest[0].id == who.engaged:
        return nearest[0]
    return None if using else _among_equals(fight, who, nearest)[0]


def targets(ranking: Ranking, scene: Scene, who: Combatant) -> Iterator[Combatant]:
    """Those who can still fight and whom it can wound. Any that are hemmed in come last."""
    own, enemies, hemmed_in = ranking.profile(who), _preferred(scene, who), []
    if who.sheet.tactic == "guard":
        enemies = _of_a_guard(scene.fight, who, enemies, ranged=own.shoots)
    for enemy in enemies:
        attacks = ranking.attacks(own, enemy)
        if own.remedies or own.curses:
            yield enemy
        elif attacks and all(lacks_room(scene.fight, who, enemy, ability) for ability in attacks):
            hemmed_in.append(enemy)
        elif attacks:
            yield enemy
    yield from hemmed_in


def _of_a_guard(
    fight: Fight, guard: Combatant, enemies: list[Combatant], *, ranged: bool
) -> list[Combatant]:
    """First whoever is upon it or its ward. Off the map, the others are beyond its blade."""
    ward, board, here = ward_of(fight, guard), fight.board, guard.position
    beside = neighbours(board, here) if board and here else ()

    def is_urgent(enemy: Combatant) -> bool:
        return enemy.position in beside or provokes(enemy, guard, ward)

    others = filterfalse(is_urgent, enemies) if (board and here) or ranged else ()
    return [*filter(is_urgent, enemies), *others]


def further(scene: Scene, who: Combatant, first: Combatant, ability: Ability) -> list[int]:
    """For an attack that takes more targets than one."""
    others = (enemy for enemy in _preferred(scene, who) if enemy.id != first.id)
    near = (enemy.id for enemy in others if within_reach(scene.fight, ability, who, enemy))
    return list(islice(near, ability.targets - 1))


def _preferred(scene: Scene, who: Combatant) -> list[Combatant]:
    """The enemies in sight, the one that it would rather attack first."""
    fight, enemies, life = scene.fight, enemies_in_sight(scene, who), scene.system.tracks[0]

    def fields(enemy: Combatant) -> int:
        return fight.distance(who, enemy) or 0

    if who.sheet.tactic != "weakest":
        return sorted(_among_equals(fight, who, enemies), key=fields)
    # Nobody turns their back on one enemy to run after another.
    return sorted(enemies, key=lambda each: (fields(each) > 1, life.of(each)[0], fields(each)))


def _among_equals(fight: Fight, who: Combatant, enemies: list[Combatant]) -> list[Combatant]:
    """Whoever attacks it comes first, and then whoever has the fewest against them."""
    if len(enemies) < 2:
        return enemies
    beset = Counter([other.engaged for other in fight.lineup if other.status == "active"])
    return sorted(enemies, key=lambda enemy: (enemy.engaged != who.id, beset[enemy.id]))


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
