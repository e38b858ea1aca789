"""VEW, MVEW, KRW and Gegner-SG: passive values that count as the attacker's SG (8.2)."""

from typing import Literal

from encounters.core.mechanics.conditions import impose, lift, modifiers, until_next_turn
from encounters.core.model.events import Term
from encounters.core.model.state import Condition
from encounters.core.wording import label
from encounters.systems.three_d6.pools import shares
from encounters.systems.three_d6.rules import ConditionRule, Rules
from encounters.systems.three_d6.sheet import Fighter, Scene

Reach = Literal["physical", "mental", "internal"]

_PLAIN = ConditionRule()


def defence(rules: Rules, target: Fighter, reach: Reach) -> tuple[Term, ...]:
    sheet = target.sheet
    if reach == "physical":
        base = ("sg", sheet.sg) if sheet.vew is None else ("vew", sheet.vew)
        return _terms(rules, target, base, "bk", "vew")
    has_own = sheet.mvew is not None or sheet.krw is not None
    is_split = sheet.sg_mental is not None or sheet.sg_widerstand is not None
    if has_own:
        mind, body = ("mvew", sheet.mvew), ("krw", sheet.krw)
    elif is_split:
        mind = ("sg", sheet.sg) if sheet.sg_mental is None else ("sg_mental", sheet.sg_mental)
        body = ("sg_widerstand", sheet.sg_widerstand)
    else:
        mind, body = ("sg", sheet.sg), ("sg", 0)
    terms = _terms(rules, target, mind, "bg", "mvew")
    if reach == "internal":
        terms += ((label(body[0]), body[1] or 0), *modifiers(target, "krw"))
    return terms


def _terms(
    rules: Rules, target: Fighter, base: tuple[str, int | None], pool: str, modifier: str
) -> tuple[Term, ...]:
    return (
        (label(base[0]), base[1] or 0),
        (label(f"{pool}_defence"), shares(rules, target, pool)[1]),
        *modifiers(target, modifier),
    )


def condition_named(rules: Rules, name: str) -> Condition:
    return Condition(name, tuple(rules.conditions.get(name, _PLAIN).modifiers.items()))


def take_on(scene: Scene, fighter: Fighter, name: str) -> Fighter:
    """Give someone a condition for as long as the rules let it last."""
    condition = condition_named(scene.rules, name)
    if scene.rules.conditions.get(name, _PLAIN).until == "next_turn":
        condition = until_next_turn(condition, fighter)
    return impose(scene, fighter, condition)


def use_up(scene: Scene, target: Fighter, *causes: str) -> Fighter:
    """End the conditions, such as Blocken, that hold against one attack only."""
    if not target.conditions:
        return target
    rules = scene.rules.conditions
    return lift(scene, target, lambda held: rules.get(held.name, _PLAIN).spent_by in causes)
