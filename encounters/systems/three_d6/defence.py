"""VEW, MVEW, KRW and Gegner-SG: passive values that count as the attacker's SG (8.2)."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from encounters.core.effects import Effect
from encounters.core.mechanics.conditions import impose, lift, modifiers, until_next_turn
from encounters.core.model.events import Term
from encounters.core.model.state import Condition
from encounters.core.wording import Msg, label, msg
from encounters.systems.three_d6.pools import shares
from encounters.systems.three_d6.rules import ConditionRule, Rules
from encounters.systems.three_d6.sheet import Fighter, Scene, Sheet

Reach = Literal["physical", "mental", "internal"]

_PLAIN = ConditionRule()
# For each of VEW, MVEW and KRW, the Gegner-SG that stands in its place.
_GEGNER_SG = {"vew": "sg", "mvew": "sg_mental", "krw": "sg_widerstand"}


def defence(rules: Rules, target: Fighter, reach: Reach) -> tuple[Term, ...]:
    sheet = target.sheet
    if reach == "physical":
        base = ("sg", sheet.sg) if sheet.vew is None else ("vew", sheet.vew)
        return _terms(rules, target, base, "bk", "vew")
    minds = (("mvew", sheet.mvew), ("sg_mental", sheet.sg_mental), ("sg", sheet.sg))
    usual = ("sg" if sheet.krw is None else "mvew", 0)
    mind = next((each for each in minds if each[1] is not None), usual)
    body = ("sg_widerstand", sheet.sg_widerstand) if sheet.krw is None else ("krw", sheet.krw)
    terms = _terms(rules, target, mind, "bg", "mvew")
    if reach == "internal":
        terms += ((label(body[0]), body[1] or 0), *modifiers(target, "krw"))
    return terms


def in_own_terms(sheet: Sheet, values: Mapping[str, Any]) -> dict[str, Any]:
    """Defences of the other kind than the sheet's go to the value that stands in their place."""
    values = dict(values)
    typed = [any(key in values for key in kind) for kind in (_GEGNER_SG, _GEGNER_SG.values())]
    if all(typed):
        return values
    is_monster = all(getattr(sheet, own) is None for own in _GEGNER_SG)
    has_sg = any(getattr(sheet, sg) is not None for sg in _GEGNER_SG.values())
    if is_monster and "vew" in values and sheet.sg is not None and sheet.sg_mental is None:
        # The one Gegner-SG goes on holding against spells.
        values.setdefault("mvew", sheet.sg)
    for own, sg in _GEGNER_SG.items():
        if is_monster and has_sg and own in values:
            values[sg] = values.pop(own)
        elif sg in values and not is_monster and (getattr(sheet, own) is not None or not has_sg):
            values[own] = values.pop(sg)
    return values


def rivals(sheet: Sheet) -> Iterator[Msg]:
    for own, sg in _GEGNER_SG.items():
        if getattr(sheet, own) is not None and getattr(sheet, sg) is not None:
            yield msg(
                "3w6.both_kinds",
                own=label(own),
                value=getattr(sheet, own),
                sg=label(sg),
                other=getattr(sheet, sg),
            )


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


def as_it_lasts(rules: Rules, fighter: Fighter, effect: Effect) -> Effect:
    """The same for an effect, which may bring a duration of its own."""
    rule = rules.conditions.get(effect.condition.name, _PLAIN)
    if rule.until == "next_turn" and not any(effect[1:]):
        return effect._replace(until_start=f"#{fighter.id}")
    return effect


def resistance(rules: Rules, target: Fighter, key: str) -> tuple[Term, ...]:
    """KRW or MVEW alone, or the Gegner-SG in its place."""
    if key == "mvew":
        return defence(rules, target, "mental")
    sheet = target.sheet
    bodies = (("krw", sheet.krw), ("sg_widerstand", sheet.sg_widerstand), ("sg", sheet.sg))
    name, value = next((each for each in bodies if each[1] is not None), ("krw", 0))
    return (label(name), value or 0), *modifiers(target, "krw")


def use_up(scene: Scene, target: Fighter, *causes: str) -> Fighter:
    """End the conditions, such as Blocken, that hold against one attack only."""
    rules = scene.rules.conditions
    return lift(scene, target, lambda held: rules.get(held.name, _PLAIN).spent_by in causes)
