"""What injury, armour and conditions take off a fighter, and when they stop one altogether."""

from typing import Literal

from encounters.core import limits
from encounters.core.dice import round_half_up
from encounters.core.mechanics.conditions import is_held_fast, modifiers
from encounters.core.model.events import Term
from encounters.core.questions import total
from encounters.core.wording import label
from encounters.systems.dsa import original
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import Fighter

PAIN, CONFUSION, PARALYSIS, RAPTURE, ENCUMBRANCE = (
    "pain",
    "confusion",
    "paralysis",
    "rapture",
    "encumbrance",
)
LEVELLED = (PAIN, "stupor", "fear", CONFUSION, PARALYSIS, RAPTURE, ENCUMBRANCE)
PRONE, BLINDED, PINNED, BLEEDING, BURNING = "prone", "blinded", "pinned", "bleeding", "burning"
# No defence after a Vorstoß; a Schip's round without levelled conditions.
WIDE_OPEN, UNFAZED = "wide_open", "unfazed"
TANK = "tank"
COMBAT_VALUES = ("at", "fk", "pa", "aw")
# What a check is on, if not on one of those. "body" is a bodily talent or a craft.
Subject = Literal["at", "fk", "pa", "aw", "attribute", "talent", "body", "spell"]
# The levelled conditions besides Schmerz that make such a check harder.
_ALWAYS = ("stupor", "fear", CONFUSION, PARALYSIS)
_TOUCHING = {
    **dict.fromkeys(COMBAT_VALUES, (*_ALWAYS, ENCUMBRANCE)),
    "attribute": _ALWAYS,
    "talent": (*_ALWAYS, RAPTURE),
    "spell": (*_ALWAYS, RAPTURE),
    "body": (*_ALWAYS, RAPTURE, ENCUMBRANCE),
}


def levels(rules: Rules, fighter: Fighter) -> dict[str, int]:
    """Those given by hand, added to those from injury and armour."""
    found = {PAIN: original.pain(rules, fighter)}
    if rules.edition == "5":
        # Armour alone never incapacitates, since DSA 4.1's BE of 4 or 5 comes in with imports.
        found[ENCUMBRANCE] = min(fighter.sheet.be, limits.LEVELS - 1)
    for held in fighter.conditions:
        found[held.name] = found.get(held.name, 0) + held.level
    return {name: min(level, limits.LEVELS) for name, level in found.items() if level}


def _felt_pain(rules: Rules, fighter: Fighter) -> int:
    pain = original.pain(rules, fighter)
    if fighter.conditions:
        pain = 0 if fighter.has(UNFAZED) else min(limits.LEVELS, pain + fighter.level(PAIN))
    return pain - 1 if fighter.sheet.tough and 0 < pain < limits.LEVELS else pain


def hampered(rules: Rules, fighter: Fighter, subject: Subject, be: int = 0) -> tuple[Term, ...]:
    """`be` is what the armour takes off this roll. Only in DSA 5 is that a levelled condition."""
    armour: tuple[Term, ...] = ((label("be"), -be),) if be else ()
    apart, levelled = ((), armour) if rules.edition == "5" else (armour, ())
    if pain := _felt_pain(rules, fighter):
        levelled += ((label(PAIN), -pain),)
    modified: tuple[Term, ...] = ()
    if fighter.conditions:
        held = [(label(n), -fighter.level(n)) for n in _TOUCHING[subject] if fighter.has(n)]
        levelled = () if fighter.has(UNFAZED) else (*levelled, *held)
        modified = modifiers(fighter, subject) + modifiers(fighter, "checks")
    terms = apart + levelled
    if levelled and (excess := -total(levelled) - rules.hampering.most) > 0:
        terms += ((label("capped"), excess),)
    if fighter.wounds and subject in COMBAT_VALUES:
        terms += ((label("wounds"), -fighter.wounds * rules.original.wound_penalty),)
    return terms + modified


def attribute(rules: Rules, fighter: Fighter, key: str) -> int:
    wounds = fighter.wounds * rules.original.wound_penalty if key == "ge" else 0
    return fighter.sheet.attribute(key) - wounds


def is_blind(fighter: Fighter) -> bool:
    """Unless the house rules give blindness numbers of their own, which then stand instead."""
    for held in fighter.conditions:
        if held.name == BLINDED:
            return not any(key in COMBAT_VALUES for key, _ in held.modifiers)
    return False


def is_helpless(rules: Rules, fighter: Fighter) -> bool:
    """DSA 4.1: at the last few LeP, one can only crawl."""
    if rules.edition != "4.1":
        return False
    sheet, low = fighter.sheet, min(rules.hampering.helpless_at_lep, fighter.lep_max - 1)
    return fighter.lep <= low and not (sheet.iron or sheet.tough or original.is_painless(fighter))


def overcome_by(rules: Rules, fighter: Fighter) -> str:
    """The levelled condition that incapacitates, "conditions" if their sum does, or nothing."""
    if not fighter.conditions:
        return PAIN if original.pain(rules, fighter) >= rules.original.pain_incapacitates else ""
    if fighter.has(UNFAZED):
        return ""
    found = {name: level for name, level in levels(rules, fighter).items() if name in LEVELLED}
    for name, level in found.items():
        top = rules.original.pain_incapacitates if name == PAIN else limits.LEVELS
        if name != RAPTURE and level >= top:
            return name
    return "conditions" if sum(found.values()) >= rules.hampering.incapacitating_sum else ""


def gs(rules: Rules, fighter: Fighter) -> int:
    unfazed = fighter.has(UNFAZED)
    be = 0 if unfazed and rules.edition == "5" else fighter.sheet.be
    speed = original.gs(rules, fighter.sheet) - be - _felt_pain(rules, fighter) - fighter.wounds
    speed += total(modifiers(fighter, "gs")) - (0 if unfazed else fighter.level(ENCUMBRANCE))
    if (level := fighter.level(PARALYSIS)) and not unfazed:
        percents = (*rules.hampering.paralysis_gs_percent, 0)
        speed = round_half_up(speed * percents[min(level, len(percents)) - 1], 100)
    if fighter.has(PRONE):
        speed = min(speed, rules.hampering.prone_gs)
    if fighter.conditions and (fighter.has(PINNED) or is_held_fast(fighter)):
        speed = 0
    return max(0, min(speed, 1) if is_helpless(rules, fighter) else speed)


def initiative_lost(rules: Rules, fighter: Fighter) -> int:
    wounds = fighter.wounds * rules.original.wound_penalty
    return fighter.sheet.be + fighter.level(ENCUMBRANCE) + wounds
