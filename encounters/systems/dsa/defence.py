"""Parry, shield or dodge, and Tankmode."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.actions import Action, spend
from encounters.core.dice import W20, Dice, Faces
from encounters.core.mechanics.conditions import actions_of, impose, until_next_turn
from encounters.core.mechanics.missing_numbers import complete_gear, complete_sheet
from encounters.core.model.state import Condition
from encounters.core.questions import Choice, Judge, Option, Roll, likeliest, total
from encounters.core.wording import Msg, Text, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import check, passes
from encounters.systems.dsa.concentration import break_off, cost_of_defending
from encounters.systems.dsa.hampering import BLINDED, TANK, WIDE_OPEN, is_blind
from encounters.systems.dsa.quality import mark_used
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.schips import LUCKY, has_schip, schip
from encounters.systems.dsa.sheet import Fighter, Scene, Weapon
from encounters.systems.dsa.sizes import too_heavy
from encounters.systems.dsa.values import Terms

_KEYS = {"parry": "p", "shield": "s", "dodge": "d"}
_NO_DEFENCE = Option("none", label("no_defence"), "n")
_SCHIP = Option("schip", msg("dsa.schip_option"), "*")


class Defence(Struct, frozen=True):
    holds: bool = False
    doubles: bool = False
    # Whether it was a 1 or a 20, where that matters.
    extreme: bool = False
    way: str = "none"


UNDEFENDED = Defence()


class DefenceRoll(Judge[Defence], frozen=True):
    """One die, or in Tankmode two, of which the lower counts."""

    by_sum: ClassVar[bool] = False

    needed: int
    extremes: bool = False

    def verdict(self, faces: Faces) -> Defence:
        face, doubles = min(faces), len(set(faces)) < len(faces)
        return Defence(passes(face, self.needed), doubles, self.extremes and face in (1, 20))

    def botched(self, faces: Faces) -> bool:
        return self.extremes and min(faces) == 20

    def result(self, faces: Faces) -> int:
        return min(faces)

    def succeeds(self, verdict: Defence) -> bool:
        return verdict.holds

    def remark(self, verdict: Defence) -> Text:
        return label("doubles") if verdict.doubles else ""

    def spoken(self) -> Mapping[str, Defence]:
        return {"success": Defence(holds=True), "failure": Defence()}


def defend(
    scene: Scene,
    defender: Fighter,
    attacker: Fighter,
    weapon: Weapon,
    divisor: int,
    feint: Terms = (),
) -> Defence:
    """Let the defender choose a way, and roll."""
    if not scene.system.can_act(defender):
        return UNDEFENDED
    if reason := _defenceless(scene.rules, defender, weapon):
        scene.reckon(reason, of=defender)
        return UNDEFENDED
    if defender.sheet.has_gaps:
        defender = _complete(scene, defender, weapon)
    ways = [_way(scene.rules, way, defender, attacker, weapon, divisor, feint) for way in _KEYS]
    if defender.casting and (loss := cost_of_defending(defender)):
        ways = [replace(each, cost=loss) if each.roll else each for each in ways]
    schips = [_SCHIP] if has_schip(defender) and not defender.has(LUCKY) else []
    options = (*ways, _NO_DEFENCE, *schips)
    best = likeliest(options)
    if not (best.roll or schips):
        scene.reckon(Msg("dsa.sunk"), of=defender)
        return UNDEFENDED

    chosen = scene.choose(Choice("defend", defender, label("defence"), options, best, attacker))
    if chosen is _SCHIP:
        schip(scene, defender.id, "guard")
        return defend(scene, scene[defender.id], attacker, weapon, divisor, feint)
    if chosen.roll is None:
        if chosen is not _NO_DEFENCE:
            scene.reckon(Msg("dsa.sunk"), of=defender)
        return UNDEFENDED

    if defender.casting:
        break_off(scene, defender)
    defence: Defence = scene.roll(chosen.roll)
    if defence.extreme:
        terms = ((chosen.name, total(chosen.roll.terms)),)
        again = check("confirm", defender, label("confirm"), terms, attacker)
        defence = replace(defence, extreme=bool(scene.roll(again)) == defence.holds)
    scene.change(defender, defences=defender.defences + 1)
    if chosen.value == "parry":
        mark_used(scene, defender, values.in_hand(defender))
    return replace(defence, way=chosen.value)


def _way(
    rules: Rules,
    way: str,
    defender: Fighter,
    attacker: Fighter,
    weapon: Weapon,
    divisor: int,
    feint: Terms,
) -> Option:
    """Parieren und Ausweichen: one way to defend against that weapon, with its roll."""
    shield = defender.sheet.shield
    if way == "parry" and not values.can_parry(own := values.in_hand(defender)):
        return Option(way, label(way), blocked=msg("dsa.cannot_parry", weapon=own.name))
    if way == "shield" and not shield:
        return Option(way, label(way), blocked=_no_shield(defender))
    # Only a shield parries a shot.
    blocked = Msg("dsa.missile") if way == "parry" and weapon.ranged else None
    blocked = blocked or too_heavy(rules, way, attacker, weapon)

    vs_parry, vs_dodge = values.shifts(rules, weapon)
    # A beast's VW does not sink with use.
    earlier = defender.defences if defender.sheet.vw is None else 0
    situation = (
        (weapon.name, vs_dodge if way == "dodge" else vs_parry),
        (label("further_defence"), -earlier * rules.defending.further_harder),
        *feint,
    )
    terms = values.defence(rules, defender, way, situation, divisor)
    if (needed := total(terms)) <= 0:
        # Choosing it is the same as choosing no defence.
        name = msg("dsa.nothing_left", way=label(way))
        return Option(way, name, _KEYS[way], None, blocked, open_name=label(way))

    # Tankmode: any parry has two dice.
    tanks = way != "dodge" and shield and defender.has(TANK)
    dice = Dice(rules.defending.tank_dice, 20) if tanks else W20
    judge = DefenceRoll(needed, rules.defending.extremes)
    roll = Roll("defence", defender, label(way), dice, judge, terms, needed, attacker)
    return Option(way, label(way), _KEYS[way], roll, blocked)


def _defenceless(rules: Rules, defender: Fighter, against: Weapon) -> Msg | None:
    if rules.edition == "4.1" and defender.defences:
        return msg("dsa.one_defence")
    if defender.has(WIDE_OPEN):
        return msg("dsa.no_defence_for", condition=label(WIDE_OPEN))
    if against.ranged and is_blind(defender):
        return msg("dsa.no_defence_for", condition=label(BLINDED))
    return None


def _complete(scene: Scene, defender: Fighter, against: Weapon) -> Fighter:
    if not against.ranged:
        complete_gear(scene, defender, "weapon", values.in_hand(defender), "pa", "pa_mod")
    if shield := defender.sheet.shield:
        complete_gear(scene, defender, "shield", shield, "pa", "bonus")
    if defender.sheet.aw is None and defender.sheet.vw is None:
        for piece in defender.sheet.worn_armour:
            complete_gear(scene, defender, "armour", piece, "stein")
    return complete_sheet(scene, defender, "aw")


def _no_shield(fighter: Fighter) -> Msg | None:
    return None if fighter.sheet.shield else msg("dsa.no_shield", name=fighter.name)


def tank(scene: Scene, fighter: Fighter) -> None:
    """It takes all of the turn's actions."""
    if fighter.id in scene.fight.turn and fighter.actions_left + 1 < actions_of(fighter):
        scene.forbid(msg("dsa.tank_takes_all", name=fighter.name))
    spend(scene, fighter, fighter.actions_left)
    impose(scene, fighter, until_next_turn(Condition(TANK), fighter))
    scene.tell("dsa.tanks", fighter, public=True)


TANK_MODE = Action("tank", tank, key="t", hotkey="t", cost=1, blocked=_no_shield)
