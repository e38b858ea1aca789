"""What a 3W6 combatant can do when a tactic plays it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from encounters.core.abilities import Ability, Repertoire
from encounters.core.actions import Action, Plan, is_granted
from encounters.core.dice import at_grade
from encounters.core.effects import read_effect, worth
from encounters.core.map.board import Cell
from encounters.core.mechanics.counters import purse
from encounters.core.mechanics.hands import is_disarmed
from encounters.core.mechanics.movement import Movement
from encounters.core.model.state import Condition
from encounters.core.play.scene import Ruleset
from encounters.core.spells import usual_pay
from encounters.core.wording import Msg, label, msg, say
from encounters.systems.three_d6.magic import CAST
from encounters.systems.three_d6.manoeuvres import MOVE, movement_by, speed
from encounters.systems.three_d6.pools import POOLS, SPLIT, shares
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import LAYOUT, Fighter, Scene, Spell
from encounters.systems.three_d6.weapons import in_hand


class ThreeD6Repertoire(Repertoire[Fighter]):
    def __init__(self, system: Ruleset[Fighter, Rules], actions: Mapping[str, Action]) -> None:
        self._system, self._actions = system, actions

    def abilities(self, fighter: Fighter) -> Iterator[Ability]:
        held = in_hand(fighter)
        armed = () if is_disarmed(fighter) else fighter.sheet.weapons
        # Named even if in hand now, since another target may have called for another by then.
        for weapon in (held, *(each for each in armed if each != held)):
            args = {"weapon": weapon.name} if armed[1:] else {}
            reach, melee = (None, False) if weapon.ranged else (weapon.reach, True)
            price = (weapon.ammo, 1) if weapon.ammo else None
            plain = Ability(
                weapon.name, self._actions["attack"], args, reach, melee, price, means=weapon
            )
            yield plain.over(weapon.area)
            if weapon.area:
                continue
            for key, manoeuvre in self._system.rules.manoeuvres.items():
                fits = manoeuvre.attack in ("physical", "ranged" if weapon.ranged else "melee")
                if fits and key in self._actions and is_granted(fighter, key):
                    action, targets = self._actions[key], int(manoeuvre.attacks > 1)
                    name = f"{weapon.name} + {say(action.title)}"
                    yield replace(plain, name=name, action=action, targets=targets)
            for count in (2, 3):
                name, several = f"{weapon.name} ×{count}", args | {"count": str(count)}
                yield Ability(
                    name,
                    self._actions["multiattack"],
                    several,
                    reach,
                    melee,
                    price and (price[0], count),
                    targets=1,
                )
        for spell in fighter.sheet.spells:
            curse = None if spell.wounds or spell.heal else self._curse(spell)
            if (spell.wounds or spell.heal or curse) and (
                spell.zauberwert is not None or fighter.sheet.manw is not None
            ):
                pay = usual_pay(LAYOUT, fighter, spell)
                counter = purse(LAYOUT, fighter, spell.pays)
                yield Ability(
                    spell.name,
                    CAST,
                    {"spell": spell.name, "pay": pay},
                    price=(counter, pay or spell.price) if spell.cost else None,
                    means=spell,
                    targets=spell.max_targets or 1,
                    heals=bool(spell.heal),
                    curse=curse,
                ).over(spell.area)

    def _curse(self, spell: Spell) -> Condition | None:
        effect = read_effect(self._system, at_grade(spell.effect, 1)) if spell.effect else None
        return effect.condition if effect and worth(effect.condition, bad=("own_sg",)) < 0 else None

    def first_things(self, scene: Scene, fighter: Fighter) -> Plan | None:
        if fighter.has("prone"):
            return Plan(self._actions["stand"], fighter.id, {})
        if is_disarmed(fighter):
            return Plan(self._actions["rearm"], fighter.id, {})
        return None

    def before_attack(self, scene: Scene, fighter: Fighter) -> None:
        """Everything on attack while unshaken, half on defence once half the LP are gone.

        BG defends only against spells, so it stays on attack while no enemy in sight has any.
        """
        bold = 2 * fighter.lp > fighter.lp_max
        for pool in POOLS:
            size = getattr(fighter.sheet, pool)
            attack = (
                size if bold or (pool == "bg" and not _faces_magic(scene, fighter)) else size // 2
            )
            free = pool not in fighter.has_split and pool not in fighter.has_used
            if size and free and attack != shares(scene.rules, fighter, pool)[0]:
                Plan(SPLIT, fighter.id, {pool: attack}).perform(scene)

    def habits(self, fighters: Sequence[Fighter]) -> Iterator[Msg]:
        if pools := [p for p in POOLS if any(getattr(who.sheet, p) for who in fighters)]:
            yield msg("3w6.splits_anew", pools="/".join(say(label(pool)) for pool in pools))

    def brace(self, fighter: Fighter) -> Plan | None:
        return None if fighter.has("blocking") else Plan(self._actions["block"], fighter.id, {})

    def is_mobile(self, fighter: Fighter) -> bool:
        return speed(self._system.rules, fighter) > 0

    def movement(self, scene: Scene, fighter: Fighter, *, sprint: bool) -> Movement[Fighter]:
        manoeuvre = scene.rules.manoeuvres["sprint"] if sprint else MOVE
        return movement_by(manoeuvre, scene.system, scene.fight, fighter)

    def go(self, fighter: Fighter, path: tuple[Cell, ...], *, sprint: bool) -> Plan:
        return Plan(self._actions["sprint" if sprint else "move"], fighter.id, {"to": path})


def _faces_magic(scene: Scene, fighter: Fighter) -> bool:
    return any(enemy.sheet.spells for enemy in scene.fight.enemies(fighter) if not enemy.hidden)
