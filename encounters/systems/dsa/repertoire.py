"""What a DSA combatant can do when a tactic plays it."""

from collections.abc import Iterator

from msgspec.structs import replace

from encounters.core.abilities import Ability, Repertoire
from encounters.core.actions import Plan
from encounters.core.map.board import Board, Cell
from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import purse
from encounters.core.mechanics.hands import is_disarmed
from encounters.core.play.scene import Ruleset
from encounters.core.spelling import find
from encounters.core.wording import say
from encounters.systems.dsa import manoeuvres, values
from encounters.systems.dsa.attack import ATTACK
from encounters.systems.dsa.defence import TANK_MODE
from encounters.systems.dsa.hampering import PRONE, TANK, gs
from encounters.systems.dsa.magic import casting_action, curse_of
from encounters.systems.dsa.movement import MOVE, SPRINT, Advance, gets_away, pursuers
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LAYOUT, Fighter, Scene, Weapon
from encounters.systems.dsa.shooting import LOAD
from encounters.systems.dsa.zones import ZONES, zone_at


class DsaRepertoire(Repertoire[Fighter]):
    def __init__(self, system: Ruleset[Fighter, Rules]) -> None:
        self._system, self._rules = system, system.rules
        self._cast = casting_action(system.rules)

    def abilities(self, fighter: Fighter) -> Iterator[Ability]:
        held = values.in_hand(fighter)
        armed = () if is_disarmed(fighter) else fighter.sheet.weapons
        # Named even if in hand now, since another target may have called for another by then.
        for weapon in (held, *(each for each in armed if each != held and not each.missing)):
            plain = self._blow(weapon)
            yield plain
            for key, level in self._trained(fighter, weapon):
                args = {**plain.args, "with": ((key, level),)}
                yield replace(
                    plain, name=f"{weapon.name} + {say(with_level(key, level))}", args=args
                )
        for spell in fighter.sheet.spells:
            curse = "" if spell.harm or spell.heal else curse_of(self._system, spell)
            if (spell.harm or spell.heal or curse) and not spell.missing:
                price = (purse(LAYOUT, fighter, spell.pays), spell.cost) if spell.cost else None
                heals = bool(spell.heal and not spell.harm)
                yield Ability(
                    spell.name,
                    self._cast,
                    {"spell": spell.name},
                    price=price,
                    targets=1,
                    time=spell.time,
                    heals=heals,
                    curse=curse,
                )

    def _blow(self, weapon: Weapon) -> Ability:
        reach: int | None = values.reach(self._rules, weapon)
        if weapon.ranged:
            reach = (
                weapon.ranges[-1] // self._rules.shooting.schritt_per_field
                if weapon.ranges
                else None
            )
        price = (weapon.ammo, 1) if weapon.ammo else None
        return Ability(
            weapon.name, ATTACK, {"weapon": weapon.name}, reach, not weapon.ranged, price
        )

    def _trained(self, fighter: Fighter, weapon: Weapon) -> Iterator[tuple[str, int]]:
        """Each level of the attack manoeuvres on the sheet that risk nothing."""
        known = manoeuvres.known(self._rules)
        for typed, _, most in (word.partition(":") for word in fighter.sheet.manoeuvres):
            each = known[key] if (key := find(typed, known)) else None
            if (
                key
                and each
                and each.attack in ("any", "ranged" if weapon.ranged else "melee")
                and not (each.risky or each.on_self or each.sweep)
            ):
                top = min(each.levels, int(most) if most.isdecimal() else 1)
                yield from ((key, level) for level in range(1, top + 1))

    def first_things(self, scene: Scene, fighter: Fighter) -> Plan | None:
        if fighter.casting:
            return Plan(self._cast, fighter.id, {})
        if fighter.has(PRONE):
            return Plan(manoeuvres.STAND, fighter.id, {})
        if is_disarmed(fighter):
            return Plan(manoeuvres.REARM, fighter.id, {})
        return None

    def brace(self, fighter: Fighter) -> Plan | None:
        weapon = values.in_hand(fighter)
        if weapon.ranged and weapon.name not in fighter.loaded:
            return Plan(LOAD, fighter.id, {})
        return (
            Plan(TANK_MODE, fighter.id, {})
            if fighter.sheet.shield and not fighter.has(TANK)
            else None
        )

    def is_mobile(self, fighter: Fighter) -> bool:
        return gs(self._rules, fighter) > 0

    def movement(self, scene: Scene, fighter: Fighter, *, sprint: bool) -> Advance:
        return Advance(scene.system, scene.fight, fighter, sprint=sprint, unaware=True)

    def go(self, fighter: Fighter, path: tuple[Cell, ...], *, sprint: bool) -> Plan:
        return Plan(SPRINT if sprint else MOVE, fighter.id, {"to": path})

    def pursuers(self, scene: Scene, fighter: Fighter) -> list[int]:
        return pursuers(scene, fighter, unaware=True)

    def gets_away(self, scene: Scene, fighter: Fighter) -> bool:
        return gets_away(scene, fighter)

    def edge(self, board: Board, cell: Cell, target: Cell, facing: str) -> int:
        return max(0, ZONES.index(zone_at(self._rules, board, target, facing, cell)) - 1)
