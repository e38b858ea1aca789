"""A fighter's values as they stand now, each as the terms that make it up."""

import math

from encounters.core.dice import round_half_up
from encounters.core.mechanics.conditions import modifiers
from encounters.core.mechanics.hands import DISARMED, UNARMED, is_bare
from encounters.core.model.events import Term
from encounters.core.questions import total
from encounters.core.wording import label, title
from encounters.systems.dsa import original
from encounters.systems.dsa.hampering import BLINDED, hampered, is_blind
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Sheet, Shield, Weapon

Terms = tuple[Term, ...]


def in_hand(fighter: Fighter, name: str = "") -> Weapon:
    """The named weapon, the wielded one, or bare hands."""
    weapons = fighter.sheet.weapons
    disarmed = not name and fighter.has(DISARMED)
    wanted = UNARMED if disarmed else name or fighter.wielded
    for weapon in weapons:
        if weapon.name == wanted:
            return weapon
    if weapons and not (disarmed or (name and is_bare(name))):
        return weapons[0]
    listed = (each for each in weapons if is_bare(each.name))
    return next(listed, None) or Weapon(name=title(label(UNARMED)))


def at_close_quarters(fighter: Fighter) -> Weapon:
    """What a Passierschlag or a counter is struck with. An archer uses bare hands."""
    weapon = in_hand(fighter)
    return in_hand(fighter, UNARMED) if weapon.ranged else weapon


def reach(rules: Rules, weapon: Weapon) -> int:
    """How far a melee attack goes."""
    return rules.moving.soi_long_weapon if weapon.reach > 1 else rules.moving.soi


def soi(rules: Rules, fighter: Fighter) -> int:
    return reach(rules, at_close_quarters(fighter))


def attack(rules: Rules, fighter: Fighter, weapon: Weapon, situation: Terms = ()) -> Terms:
    """What an attack is rolled against, and what the screen shows."""
    terms = at_or_fk(rules, fighter, weapon) + situation
    return _unseeing(rules, fighter, terms, halves=not weapon.ranged)


def defence(
    rules: Rules, fighter: Fighter, way: str, situation: Terms = (), divisor: int = 1
) -> Terms:
    """The same for "parry", "shield" or "dodge". What is divided is rounded up."""
    if way == "dodge":
        terms = dodge(rules, fighter) + situation
    elif way == "shield" and (shield := fighter.sheet.shield):
        terms = _shield_parry(rules, fighter, shield) + situation
    else:
        terms = parry(rules, fighter, in_hand(fighter)) + situation
    if divisor > 1 and (whole := total(terms)) > 0:
        terms = (*terms, (label("halved"), math.ceil(whole / divisor) - whole))
    return _unseeing(rules, fighter, terms)


def at_or_fk(rules: Rules, fighter: Fighter, weapon: Weapon) -> Terms:
    sheet = fighter.sheet
    if weapon.ranged:
        return (label("fk"), original.fk(rules, sheet, weapon)), *hampered(rules, fighter, "fk")
    be = original.encumbrance(rules, sheet, weapon.ebe)[0]
    return (label("at"), original.at(rules, sheet, weapon)), *hampered(rules, fighter, "at", be)


def _unseeing(rules: Rules, fighter: Fighter, terms: Terms, *, halves: bool = False) -> Terms:
    """The finished sum, for one who is blind: halved, or else good only on a 1."""
    if not (fighter.conditions and is_blind(fighter)) or (whole := total(terms)) <= 1:
        return terms
    left = round_half_up(whole, rules.hampering.blind_divisor) if halves else 1
    return (*terms, (label(BLINDED), left - whole))


def can_parry(weapon: Weapon) -> bool:
    return weapon.parries and (weapon.pa is not None or not weapon.ranged)


def parry(rules: Rules, fighter: Fighter, weapon: Weapon) -> Terms:
    shield = fighter.sheet.shield
    vw = fighter.sheet.vw if weapon.pa is None else None
    return (
        (label("pa"), original.pa(rules, fighter.sheet, weapon))
        if vw is None
        else (label("vw"), vw),
        (label("shield"), shield.bonus if shield and rules.edition == "5" else 0),
        *hampered(rules, fighter, "pa", original.encumbrance(rules, fighter.sheet, weapon.ebe)[1]),
    )


def _shield_parry(rules: Rules, fighter: Fighter, shield: Shield) -> Terms:
    return (
        (label("pa"), original.shield_pa(rules, fighter.sheet, shield)),
        (label("qs"), shield.qs or 0),
        *hampered(rules, fighter, "pa", original.encumbrance(rules, fighter.sheet)[1]),
    )


def dodge_base(rules: Rules, sheet: Sheet) -> Terms:
    if sheet.aw is not None:
        return ((label("aw"), sheet.aw),)
    if sheet.vw is not None:
        return ((label("vw"), sheet.vw),)
    return (
        (label("aw"), round_half_up(sheet.in_ + 2 * sheet.ge, rules.defending.dodge_divisor)),
        (label("armour"), -weighed_down(rules, sheet)),
    )


def weighed_down(rules: Rules, sheet: Sheet) -> int:
    """What the worn armour's weight takes off the dodge."""
    stein = round(sum([piece.stein for piece in sheet.worn_armour]), 6)
    return math.floor(stein / rules.defending.stein_per_point + 0.5)


def dodge(rules: Rules, fighter: Fighter) -> Terms:
    return dodge_base(rules, fighter.sheet) + hampered(rules, fighter, "aw")


def shifts(rules: Rules, weapon: Weapon) -> tuple[int, int]:
    """What the attacker's weapon adds to the defender's parry and dodge."""
    usual = rules.shifts[weapon.type]
    return (
        usual.parry if weapon.vs_parry is None else weapon.vs_parry,
        usual.dodge if weapon.vs_dodge is None else weapon.vs_dodge,
    )


def rs(fighter: Fighter) -> int:
    armour = sum(piece.rs + (piece.qs or 0) for piece in fighter.sheet.worn_armour)
    return max(0, armour + total(modifiers(fighter, "rs")))
