"""Parry, shield or dodge, and Tankmode."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.dice import W20, Dice, Faces
from encounters.core.mechanics.conditions import impose, until_next_turn
from encounters.core.mechanics.missing_numbers import complete_gear, complete_sheet
from encounters.core.model.state import Condition
from encounters.core.questions import Choice, Judge, Option, Roll, likeliest, total
from encounters.core.wording import Msg, Text, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import check, passes
from encounters.systems.dsa.concentration import break_off
from encounters.systems.dsa.hampering import BLINDED, TANK, WIDE_OPEN, is_blind
from encounters.systems.dsa.schips import LUCKY, has_schip, schip
from encounters.systems.dsa.sheet import Fighter, Scene, Weapon
from encounters.systems.dsa.stance import Stance, stance
from encounters.systems.dsa.values import Terms

_KEYS = {"parry": "p", "shield": "s", "dodge": "d"}
_NO_DEFENCE = Option("none", label("no_defence"), "n")
_DEFENCE, _SUNK = label("defence"), Msg("dsa.sunk")
_SCHIP = Option("schip", msg("dsa.schip_option"), "*")


class Defence(Struct, frozen=True, gc=False):
    holds: bool = False
    doubles: bool = False
    # Whether it was a 1 or a 20, where that matters.
    extreme: bool = False


class DefenceRoll(Judge[Defence], frozen=True):
    """One die, or in Tankmode two, of which the lower counts."""

    by_sum: ClassVar[bool] = False

    needed: int
    extremes: bool = False

    def verdict(self, faces: Faces) -> Defence:
        face, doubles = faces[0], False
        if len(faces) > 1:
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


# The way chosen, and how it went.
UNDEFENDED = "none", Defence()


class _Ways(Struct, frozen=True):
    """What a defender may choose from."""

    options: tuple[Option, ...] = ()
    best: Option = _NO_DEFENCE
    # Why there is nothing to choose.
    closed: Msg | None = None


def defend(
    scene: Scene,
    defender: Fighter,
    attacker: Fighter,
    weapon: Weapon,
    divisor: int,
    feint: Terms = (),
) -> tuple[str, Defence]:
    """Let the defender choose and roll. Returns the way chosen, and how it went."""
    if not scene.system.can_act(defender):
        return UNDEFENDED
    now = stance(scene.rules, defender)
    if now.has_gaps and not _defenceless(now, defender.defences, weapon):
        defender = _complete(scene, defender, weapon)
        now = stance(scene.rules, defender)
    lucky = has_schip(defender) and not defender.has(LUCKY)
    ways = _ways(now, defender.name, defender.defences, lucky, weapon, divisor, feint)
    if ways.closed:
        scene.reckon(ways.closed, of=defender)
        return UNDEFENDED
    chosen = scene.choose(Choice("defend", defender, _DEFENCE, ways.options, ways.best, attacker))
    if chosen is _SCHIP:
        schip(scene, defender.id, "guard")
        return defend(scene, scene[defender.id], attacker, weapon, divisor, feint)
    if chosen.roll is None:
        if chosen is not _NO_DEFENCE:
            scene.reckon(_SUNK, of=defender)
        return UNDEFENDED
    if defender.casting:
        break_off(scene, defender)
    defence: Defence = scene.roll(replace(chosen.roll, who=defender, against=attacker))
    if defence.extreme:
        terms = ((chosen.name, total(chosen.roll.terms)),)
        again = check("confirm", defender, label("confirm"), terms, attacker)
        defence = replace(defence, extreme=bool(scene.roll(again)) == defence.holds)
    used = defender.used
    if chosen.value == "parry" and now.weapon.name not in used:
        used = (*used, now.weapon.name)
    scene.book(replace(scene[defender.id], defences=defender.defences + 1, used=used))
    return chosen.value, defence


def _defenceless(now: Stance, defences: int, against: Weapon) -> Msg | None:
    if now.rules.edition == "4.1" and defences:
        return msg("dsa.one_defence")
    if now.form.has(WIDE_OPEN):
        return msg("dsa.no_defence_for", condition=label(WIDE_OPEN))
    if against.ranged and is_blind(now.form):
        return msg("dsa.no_defence_for", condition=label(BLINDED))
    return None


def _complete(scene: Scene, defender: Fighter, against: Weapon) -> Fighter:
    if not against.ranged:
        complete_gear(scene, defender, "weapon", values.in_hand(defender), "pa", "pa_mod")
    if shield := values.shield_of(defender):
        complete_gear(scene, defender, "shield", shield, "pa", "bonus")
    if defender.sheet.aw is None and defender.sheet.vw is None:
        for piece in values.worn(defender.sheet):
            complete_gear(scene, defender, "armour", piece, "stein")
    return complete_sheet(scene, defender, "aw")


@lru_cache(maxsize=8192)
def _ways(
    now: Stance, name: str, defences: int, lucky: bool, against: Weapon, divisor: int, feint: Terms
) -> _Ways:
    if reason := _defenceless(now, defences, against):
        return _Ways(closed=reason)
    rules, form = now.rules, now.form
    vs_parry, vs_dodge = values.shifts(rules, against)
    # A beast's VW does not sink with use.
    further = defences if form.sheet.vw is None else 0
    spent = (label("further_defence"), -further * rules.defending.further_harder)
    parry_dice = Dice(rules.defending.tank_dice, 20) if now.shield and form.has(TANK) else W20

    def option(way: str, terms: Terms, blocked: Msg | None = None) -> Option:
        terms = (*terms, (against.name, vs_dodge if way == "dodge" else vs_parry), spent, *feint)
        needed = total(terms)
        if divisor > 1 and needed > 0:
            whole, needed = needed, -(-needed // divisor)
            terms = (*terms, (label("halved"), needed - whole))
        if needed <= 0:
            # Choosing it is the same as choosing no defence.
            return Option(way, msg("dsa.nothing_left", way=label(way)), _KEYS[way], None, blocked)
        dice = W20 if way == "dodge" else parry_dice
        terms = values.unseeing(rules, form, terms)
        needed = total(terms)
        judge = DefenceRoll(needed, rules.defending.extremes)
        roll = Roll("defence", None, label(way), dice, judge, terms, needed)
        return Option(way, label(way), _KEYS[way], roll, blocked)

    if values.can_parry(now.weapon):
        missile = Msg("dsa.missile") if against.ranged else None
        parry = option("parry", values.parry(rules, form, now.weapon), missile)
    else:
        unfit = msg("dsa.cannot_parry", weapon=now.weapon.name)
        parry = Option("parry", label("parry"), blocked=unfit)
    if now.shield:
        block = option("shield", values.shield_parry(rules, form, now.shield))
    else:
        block = Option("shield", label("shield"), blocked=msg("dsa.no_shield", name=name))
    ways = parry, block, option("dodge", values.dodge(rules, form))
    if not (lucky or any(way.roll and not way.blocked for way in ways)):
        return _Ways(closed=_SUNK)
    options = (*ways, _NO_DEFENCE, *([_SCHIP] if lucky else []))
    return _Ways(options, likeliest(options))


def _no_shield(fighter: Fighter) -> Msg | None:
    return None if values.shield_of(fighter) else msg("dsa.no_shield", name=fighter.name)


def tank(scene: Scene, fighter: Fighter) -> None:
    impose(scene, fighter, until_next_turn(Condition(TANK), fighter))
    scene.tell("dsa.tanks", fighter, public=True)


TANK_MODE = Action("tank", tank, key="t", hotkey="t", cost=1, blocked=_no_shield)
