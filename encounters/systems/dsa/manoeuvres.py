"""Manoeuvres that the GM makes up on the spot, and those kept from earlier."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

import msgspec

from encounters.core.actions import Action
from encounters.core.mechanics.conditions import for_rounds, impose
from encounters.core.model.fields import build
from encounters.core.model.state import Condition
from encounters.core.params import Flag, Number, Someone, Values, Words
from encounters.core.play.scene import Keepsake
from encounters.core.questions import total
from encounters.core.spelling import find
from encounters.core.targets import MOD
from encounters.core.wording import Refusal, label
from encounters.systems.dsa.blow import hurt, thrown
from encounters.systems.dsa.checks import written_check
from encounters.systems.dsa.rules import Manoeuvre, Modifier, Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Context, Fighter, Scene


def perform(
    name: str,
    manoeuvre: Manoeuvre,
    scene: Scene,
    actor: Fighter,
    target: int | None = None,
    mod: int = 0,
) -> None:
    rules, other = scene.rules, scene[target or actor.id]
    aimed_at = None if other.id == actor.id else other
    if manoeuvre.resist and aimed_at is None:
        raise Refusal("dsa.needs_target")
    checks = [written_check(rules, "roll", actor, typed, mod) for typed in manoeuvre.check]
    resists = [written_check(rules, "defence", other, typed) for typed in manoeuvre.resist]
    against = "_on" if aimed_at else ""
    if not all(map(scene.roll, checks)):
        scene.tell(f"dsa.fails{against}", actor, aimed_at, tone="miss", public=True, manoeuvre=name)
        return
    if resists and scene.system.can_act(other) and all(map(scene.roll, resists)):
        scene.tell("dsa.resisted", actor, aimed_at, tone="miss", public=True, manoeuvre=name)
        return
    scene.tell(f"dsa.succeeds{against}", actor, aimed_at, tone="hit", public=True, manoeuvre=name)
    if manoeuvre.harm:
        tp = total(thrown(scene, actor, manoeuvre.harm))
        hurt(scene, "dsa.attack_hits", actor, other, tp)
    if manoeuvre.condition or manoeuvre.modifiers:
        _afflict(scene, other, manoeuvre.condition or name, manoeuvre)


def _afflict(scene: Scene, who: Fighter, typed: str, manoeuvre: Manoeuvre) -> None:
    name = find(typed, scene.rules.conditions) or typed
    modifiers = scene.rules.conditions.get(name, {}) | manoeuvre.modifiers
    condition = Condition(name, tuple(modifiers.items()))
    if manoeuvre.rounds:
        condition = for_rounds(condition, scene.fight, manoeuvre.rounds)
    scene.tell("log.condition", impose(scene, who, condition), public=True, condition=label(name))


def improvise(
    scene: Scene,
    actor: Fighter,
    name: str,
    target: int | None = None,
    keep: bool = False,
    mod: int = 0,
    **parts: Any,
) -> None:
    manoeuvre = build(Manoeuvre, parts)
    perform(name, manoeuvre, scene, actor, target, mod)
    if keep:
        scene.keepsakes.append(Keepsake("manoeuvre", name, msgspec.to_builtins(manoeuvre)))


def _checks(context: Context) -> list[str]:
    return ["AT", "AT-2", "PA", "AW", *(key.upper() for key in ATTRIBUTES), "MU/GE/KK:4"]


def _afflicts(context: Context) -> bool:
    return "condition" in context.args


IMPROVISE = Action(
    "improvise",
    improvise,
    (
        Words("name", greedy=True, positional=True, required=True),
        Someone("target", enemy=True, asked=True),
        Words("check", most=200, suggest=_checks, asked=True),
        Words("resist", most=200, suggest=_checks, asked=True),
        Words("harm", asked=True),
        Words("condition", suggest=lambda context: list(context.system.conditions()), asked=True),
        Values("modifiers", lambda _: get_args(Modifier), asked=_afflicts),
        Number("rounds", asked=_afflicts),
        Flag("keep", asked=True),
        MOD,
    ),
    key="i",
    cost=1,
)


def kept(rules: Rules) -> Iterator[Action]:
    target = Someone("target", positional=True, enemy=True, asked=True)
    for name, manoeuvre in rules.manoeuvres.items():
        rule = partial(perform, name, manoeuvre)
        yield Action(name, rule, (target, MOD), name=name, cost=manoeuvre.cost)
