"""What a DSA combatant can do when a tactic plays it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from encounters.core.abilities import Ability, Repertoire
from encounters.core.actions import Action, Plan, is_granted
from encounters.core.map.board import Board, Cell
from encounters.core.mechanics.conditions import with_level
from encounters.core.mechanics.counters import purse
from encounters.core.mechanics.hands import is_disarmed
from encounters.core.play.scene import Ruleset
from encounters.core.spelling import find
from encounters.core.spells import usual_pay
from encounters.core.wording import label, say
from encounters.systems.dsa import manoeuvres, values
from encounters.systems.dsa.attack import ATTACK
from encounters.systems.dsa.defence import TANK_MODE
from encounters.systems.dsa.hampering import PRONE, TANK, gs
from encounters.systems.dsa.magic import curse_of
from encounters.systems.dsa.movement import MOVE, SPRINT, Advance, gets_away, pursuers
from encounters.systems.dsa.rules import Manoeuvre, Rules
from encounters.systems.dsa.sheet import LAYOUT, Fighter, Scene, Weapon
from encounters.systems.dsa.shooting import LOAD
from encounters.systems.dsa.zones import ZONES, zone_at


class DsaRepertoire(Repertoire[Fighter]):
    def __init__(self, system: Ruleset[Fighter, Rules], actions: Mapping[str, Action]) -> None:
        self._system, self._rules, self._actions = system, system.rules, actions
        self._cast = actions["cast"]

    def abilities(self, fighter: Fighter) -> Iterator[Ability]:
        held = values.in_hand(fighter)
        armed = () if is_disarmed(fighter) else fighter.sheet.weapons
        # Named even if in hand now, since another target may have called for another by then.
        for weapon in (held, *(each for each in armed if each != held and not each.missing)):
            plain = self._blow(weapon).over(weapon.area)
            yield plain
            for key, level in () if weapon.area else self._trained(fighter, weapon):
                args = {**plain.args, "with": ((key, level),)}
                yield replace(
                    plain, name=f"{weapon.name} + {say(with_level(key, level))}", args=args
                )
        for key, manoeuvre in manoeuvres.known(self._rules).items():
            if manoeuvre.attack == "none" and _is_aimed(manoeuvre) and is_granted(fighter, key):
                yield Ability(say(label(key)), self._actions[key], {}, reach=1, melee=True)
        for spell in fighter.sheet.spells:
            curse = None if spell.harm or spell.heal else curse_of(self._system, spell)
            if (spell.harm or spell.heal or curse) and not spell.missing:
                pay = usual_pay(LAYOUT, fighter, spell)
                counter = purse(LAYOUT, fighter, spell.pays)
                heals = bool(spell.heal and not spell.harm)
                yield Ability(
                    spell.name,
                    self._cast,
                    {"spell": spell.name, "pay": pay},
                    price=(counter, pay or spell.price) if spell.cost else None,
                    means=spell,
                    targets=1,
                    time=spell.time,
                    heals=heals,
                    curse=curse,
                ).over(spell.area)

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
            weapon.name,
            ATTACK,
            {"weapon": weapon.name},
            reach,
            not weapon.ranged,
            price,
            means=weapon,
        )

    def _trained(self, fighter: Fighter, weapon: Weapon) -> Iterator[tuple[str, int]]:
        """Each level of the trained attack manoeuvres that risk nothing, and the granted ones."""
        known = manoeuvres.known(self._rules)
        tops = {key: each.levels for key, each in known.items() if is_granted(fighter, key)}
        for typed, _, most in (word.partition(":") for word in fighter.sheet.manoeuvres):
            key = find(typed, known)
            if key and not (known[key].risky or known[key].on_self or known[key].granted):
                tops.setdefault(key, min(known[key].levels, int(most) if most.isdecimal() else 1))
        for key, top in tops.items():
            if known[key].attack in ("any", "ranged" if weapon.ranged else "melee"):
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


def _is_aimed(manoeuvre: Manoeuvre) -> bool:
    return bool(manoeuvre.harm or manoeuvre.resist)
