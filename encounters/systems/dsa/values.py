"""A fighter's values as they stand now, each as the terms that make it up."""

import math

from encounters.core.dice import round_half_up
from encounters.core.mechanics.conditions import modifiers
from encounters.core.model.events import Term
from encounters.core.questions import total
from encounters.core.wording import label, title
from encounters.systems.dsa import original
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Armour, Fighter, Sheet, Shield, Weapon

Terms = tuple[Term, ...]


def in_hand(fighter: Fighter, name: str = "") -> Weapon:
    name = name or fighter.wielded
    for weapon in fighter.sheet.weapons:
        if weapon.name == name:
            return weapon
    return (
        fighter.sheet.weapons[0] if fighter.sheet.weapons else Weapon(name=title(label("unarmed")))
    )


def shield_of(fighter: Fighter) -> Shield | None:
    for shield in fighter.sheet.shields:
        if shield.worn:
            return shield
    return None


def worn(sheet: Sheet) -> list[Armour]:
    return [piece for piece in sheet.armour if piece.worn]


def reach(rules: Rules, weapon: Weapon) -> int:
    """The SOI, which is also how far a melee attack goes."""
    return rules.moving.soi_long_weapon if weapon.reach > 1 else rules.moving.soi


def hampered(rules: Rules, fighter: Fighter, key: str = "") -> Terms:
    """Injury and conditions, on checks in general or on one combat value."""
    terms: Terms = ()
    if levels := original.pain(rules, fighter):
        terms = ((label("pain"), -levels),)
    if fighter.wounds and key:
        terms += ((label("wounds"), -fighter.wounds * rules.original.wound_penalty),)
    if fighter.conditions:
        terms += modifiers(fighter, key) + modifiers(fighter, "checks")
    return terms


def attack(rules: Rules, fighter: Fighter, weapon: Weapon) -> Terms:
    sheet = fighter.sheet
    if weapon.ranged:
        return (label("fk"), original.fk(rules, sheet, weapon)), *hampered(rules, fighter, "fk")
    return (
        (label("at"), original.at(rules, sheet, weapon)),
        (label("be"), -original.encumbrance(rules, sheet, weapon.ebe)[0]),
        *hampered(rules, fighter, "at"),
    )


def can_parry(weapon: Weapon) -> bool:
    return weapon.parries and (weapon.pa is not None or not weapon.ranged)


def parry(rules: Rules, fighter: Fighter, weapon: Weapon) -> Terms:
    shield = shield_of(fighter)
    return (
        (label("pa"), original.pa(rules, fighter.sheet, weapon)),
        (label("shield"), shield.bonus if shield and rules.edition == "5" else 0),
        (label("be"), -original.encumbrance(rules, fighter.sheet, weapon.ebe)[1]),
        *hampered(rules, fighter, "pa"),
    )


def shield_parry(rules: Rules, fighter: Fighter, shield: Shield) -> Terms:
    return (
        (label("pa"), original.shield_pa(rules, fighter.sheet, shield)),
        (label("qs"), shield.qs or 0),
        (label("be"), -original.encumbrance(rules, fighter.sheet)[1]),
        *hampered(rules, fighter, "pa"),
    )


def dodge_base(rules: Rules, sheet: Sheet) -> Terms:
    if sheet.aw is not None:
        return ((label("aw"), sheet.aw),)
    stein = round(sum([piece.stein for piece in worn(sheet)]), 6)
    return (
        (label("aw"), round_half_up(sheet.in_ + 2 * sheet.ge, rules.defending.dodge_divisor)),
        (label("armour"), -math.floor(stein / rules.defending.stein_per_point + 0.5)),
    )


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
    armour = total(modifiers(fighter, "rs")) if fighter.conditions else 0
    for piece in worn(fighter.sheet):
        armour += piece.rs + (piece.qs or 0)
    return max(0, armour)


def gs(rules: Rules, fighter: Fighter) -> int:
    slowed = original.be(fighter.sheet) + original.pain(rules, fighter) + fighter.wounds
    return max(0, original.gs(rules, fighter.sheet) - slowed + total(modifiers(fighter, "gs")))
