"""What the house rules take from the original game: the values of DSA 5 and of DSA 4.1.

A value stated on the sheet wins over its formula. Encumbrance and injury count on top.
"""

from functools import lru_cache

from encounters.core.dice import Dice, parse_dice, round_half_up
from encounters.core.mechanics.resistances import is_immune
from encounters.core.model.state import Condition
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter, Sheet, Shield, Weapon

_PAIN = Condition("pain")


def _bonus(rules: Rules, attribute: int) -> int:
    return max(0, attribute - rules.original.attribute_over) // rules.original.attribute_step


def _base(rules: Rules, *attributes: int) -> int:
    return round_half_up(sum(attributes), rules.original.base_divisor)


def _at_share(weapon: Weapon) -> int:
    return round_half_up(weapon.ktw, 2) if weapon.at_share is None else weapon.at_share


def at(rules: Rules, sheet: Sheet, weapon: Weapon) -> int:
    if weapon.at is not None:
        return weapon.at
    if rules.edition == "5":
        return weapon.ktw + _bonus(rules, sheet.mu) + weapon.at_mod
    return _base(rules, sheet.mu, sheet.ge, sheet.kk) + _at_share(weapon) + weapon.at_mod


def pa(rules: Rules, sheet: Sheet, weapon: Weapon) -> int:
    if weapon.pa is not None:
        return weapon.pa
    if rules.edition == "5":
        lead = max(map(sheet.attribute, weapon.lead.split("/")))
        return round_half_up(weapon.ktw, 2) + _bonus(rules, lead) + weapon.pa_mod
    share = weapon.ktw - _at_share(weapon)
    return _base(rules, sheet.in_, sheet.ge, sheet.kk) + share + weapon.pa_mod


def fk(rules: Rules, sheet: Sheet, weapon: Weapon) -> int:
    if weapon.fk is not None:
        return weapon.fk
    if rules.edition == "5":
        return weapon.ktw + _bonus(rules, sheet.ff)
    return _base(rules, sheet.in_, sheet.ff, sheet.kk) + weapon.ktw


def shield_pa(rules: Rules, sheet: Sheet, shield: Shield) -> int:
    if shield.pa is not None:
        return shield.pa
    if rules.edition == "5":
        return round_half_up(shield.ktw, 2) + _bonus(rules, sheet.kk) + 2 * shield.bonus
    return _base(rules, sheet.in_, sheet.ge, sheet.kk) + shield.bonus


def ini(rules: Rules, sheet: Sheet) -> Dice:
    if sheet.ini is not None:
        return parse_dice(sheet.ini)
    if rules.edition == "5":
        return Dice(1, 6, round_half_up(sheet.mu + sheet.ge, 2))
    return Dice(1, 6, _base(rules, sheet.mu, sheet.mu, sheet.in_, sheet.ge))


def lep(rules: Rules, sheet: Sheet) -> int:
    if sheet.lep is not None:
        return sheet.lep
    species = rules.species[sheet.species]
    if rules.edition == "5":
        base = 2 * sheet.ko + species.lep_dsa5
    else:
        base = round_half_up(2 * sheet.ko + sheet.kk, 2) + species.lep_dsa41
    return max(1, base + sheet.lep_bonus)


def gs(rules: Rules, sheet: Sheet) -> int:
    if sheet.gs is not None:
        return sheet.gs
    nimble = (sheet.ge >= 16) - (sheet.ge <= 10) if rules.edition == "4.1" else 0
    return rules.species[sheet.species].gs + nimble


def encumbrance(rules: Rules, sheet: Sheet, ebe: int = 0) -> tuple[int, int]:
    """What armour takes off AT, and off a parry."""
    levels = sheet.be
    if rules.edition == "5":
        return levels, levels
    effective = max(0, levels + ebe) if levels else 0
    return effective // 2, effective - effective // 2


def pain(rules: Rules, fighter: Fighter) -> int:
    """Levels of Schmerz. DSA 4.1 has wounds instead."""
    left, most = fighter.lep, fighter.lep_max
    if left >= most or rules.edition != "5" or is_painless(fighter):
        return 0
    return _marks_reached(rules, left, most)


@lru_cache(maxsize=4096)
def _marks_reached(rules: Rules, left: int, most: int) -> int:
    shares = (round_half_up(most * percent, 100) for percent in rules.original.pain_at_percent)
    return sum(left <= mark for mark in (*shares, rules.original.pain_at_lep))


def is_painless(fighter: Fighter) -> bool:
    return fighter.sheet.painless or (bool(fighter.conditions) and is_immune(fighter, _PAIN))


def wounds_from(rules: Rules, fighter: Fighter, damage: int) -> int:
    if rules.edition == "5" or is_painless(fighter):
        return 0
    sheet = fighter.sheet
    shift = rules.hampering.wound_shift * (sheet.iron - sheet.brittle)
    marks = (round_half_up(percent * sheet.ko, 100) for percent in rules.original.wound_at_percent)
    return sum(damage > mark + shift for mark in marks)


def resistance(rules: Rules, sheet: Sheet, key: str) -> int:
    """SK or ZK. DSA 4.1 has MR for both."""
    if rules.edition == "4.1" or key == "mr":
        stated = (each for each in (sheet.mr, getattr(sheet, key)) if each is not None)
        return next(stated, _base(rules, sheet.mu, sheet.kl, sheet.ko))
    species = rules.species[sheet.species]
    if key == "sk":
        return (
            round_half_up(sheet.mu + sheet.kl + sheet.in_, 6) + species.sk
            if sheet.sk is None
            else sheet.sk
        )
    return round_half_up(2 * sheet.ko + sheet.kk, 6) + species.zk if sheet.zk is None else sheet.zk
