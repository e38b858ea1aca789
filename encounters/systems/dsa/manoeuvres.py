"""Manoeuvres that the GM makes up on the spot, and those kept from earlier."""

import re
import shlex
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, get_args

from msgspec.structs import replace

from encounters.core.actions import Action, is_granted
from encounters.core.dice import parse_pool
from encounters.core.effects import afflict_and_tell, read_effect, try_to_afflict
from encounters.core.ground import push
from encounters.core.holds import GRAPPLE
from encounters.core.mechanics.conditions import lift
from encounters.core.mechanics.hands import nothing_lost, pick_up
from encounters.core.model.fields import build, plain
from encounters.core.model.vocabulary import MELEE
from encounters.core.params import Flag, Number, Someone, Values, Words
from encounters.core.play.scene import OutsideWrite
from encounters.core.questions import Roll, total
from encounters.core.spelling import find
from encounters.core.targets import MOD
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.checks import (
    DEFENCES,
    TalentCheck,
    attempt,
    combat_value,
    named_check,
    written_check,
)
from encounters.systems.dsa.damage import hurt, thrown
from encounters.systems.dsa.hampering import PINNED, PRONE
from encounters.systems.dsa.quality import mark_used
from encounters.systems.dsa.rules import Manoeuvre, Modifier, Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Context, Fighter, Scene, Weapon
from encounters.systems.dsa.zones import ZONE, zone_damage, zone_of


@lru_cache(maxsize=8)
def known(rules: Rules) -> dict[str, Manoeuvre]:
    """The book's, less any that one of the GM's own has taken the name of, and the GM's own."""
    taken = {find(name, rules.book) for name in rules.manoeuvres}
    book = {key: each for key, each in rules.book.items() if key not in taken}
    hold = f"{PINNED} hold={shlex.quote(rules.holding.escape)}"
    grapple = Manoeuvre(attack="melee", at=rules.holding.at, harms=False, condition=hold)
    return book | {GRAPPLE: grapple} | rules.manoeuvres


def take_stand(scene: Scene, actor: Fighter, manoeuvre: Manoeuvre) -> None:
    if manoeuvre.on_self:
        effect = read_effect(scene.system, manoeuvre.on_self)
        afflict_and_tell(scene, actor, effect._replace(until_start=f"#{actor.id}"))


def riders(name: str, manoeuvre: Manoeuvre) -> list[Callable[[Scene, int, int, Weapon], None]]:
    """What a manoeuvre that goes with an attack does once that has hit."""

    def follow(scene: Scene, actor: int, target: int, weapon: Weapon) -> None:
        effect = re.sub(r"=TP\b", f"={parse_pool(weapon.tp)[-1]}", manoeuvre.condition)
        rest = replace(manoeuvre, on_self="", condition=effect)
        if scene[target].status == "active":
            perform(name, rest, scene, scene[actor], target, follows_hit=True)

    return [follow] if has_outcome(manoeuvre) else []


def has_outcome(manoeuvre: Manoeuvre) -> bool:
    return any(
        (
            manoeuvre.check,
            manoeuvre.resist,
            manoeuvre.harm,
            manoeuvre.condition,
            manoeuvre.modifiers,
            manoeuvre.push,
        )
    )


def perform(
    name: str,
    manoeuvre: Manoeuvre,
    scene: Scene,
    actor: Fighter,
    target: int | None = None,
    mod: int = 0,
    zone: str = "",
    *,
    follows_hit: bool = False,
) -> None:
    take_stand(scene, actor, manoeuvre)
    if manoeuvre.on_self and not has_outcome(manoeuvre):
        return
    other = scene[target or actor.id]
    aimed_at = None if other.id == actor.id else other
    if manoeuvre.resist and aimed_at is None:
        raise Refusal("dsa.needs_target")
    checks = [written_check(scene, "roll", actor, typed, mod) for typed in manoeuvre.check]
    # Positionierung: one that is parried or dodged is a blow like any other.
    is_blow = any(combat_value(typed) in DEFENCES for typed in manoeuvre.resist)
    zone = (zone or zone_of(scene.rules, scene.fight.board, other, actor)) if is_blow else "A"
    if is_blow:
        mark_used(scene, actor, values.in_hand(actor))
    resists = _resistances(scene, other, manoeuvre, zone)
    against = "_on" if aimed_at else ""
    helps = not (manoeuvre.harm or manoeuvre.resist or manoeuvre.push or actor.opposes(other))
    report = partial(scene.tell, helps=helps, public=True, manoeuvre=label(name))
    if not (grade := _worst(scene, checks)):
        report(f"dsa.fails{against}", actor, aimed_at, tone="miss")
        return
    # Between two talent checks the higher QS wins, and a tie goes to the passive side.
    opposed = bool(checks) and all(
        isinstance(each.judge, TalentCheck) for each in (*checks, *resists)
    )
    if resists and scene.system.can_act(other):
        if "pa" in map(combat_value, manoeuvre.resist):
            mark_used(scene, other, values.in_hand(other))
        if _worst(scene, resists) >= (grade if opposed else 1):
            report("dsa.resisted", actor, aimed_at, tone="miss")
            return
    scene.hit(other)
    # A granted one has the name of a trait, which is not for players.
    key = "dsa.lands" if follows_hit and is_granted(actor, name) else f"dsa.succeeds{against}"
    report(key, actor, aimed_at, tone="hit")
    if manoeuvre.harm:
        # The blow that it follows has had the zone's damage.
        flank = () if follows_hit else zone_damage(scene.rules, zone)
        early, late = (flank, ()) if scene.rules.zones.before_armour else ((), flank)
        tp = total(thrown(scene, actor, manoeuvre.harm, early))
        kinds = (MELEE,) if is_blow or follows_hit else ()
        hurt(scene, "dsa.attack_hits", actor, other, tp, kinds, late)
    if manoeuvre.condition or manoeuvre.modifiers:
        _afflict(scene, actor, other, manoeuvre.condition or name, manoeuvre)
    if manoeuvre.push and aimed_at:
        push(scene, actor, aimed_at, manoeuvre.push)


def _resistances(scene: Scene, who: Fighter, manoeuvre: Manoeuvre, zone: str) -> list[Roll[int]]:
    """A parry or a dodge is halved against zone C, and there is none against D."""
    divisor = scene.rules.zones.c_divisor if zone == "C" else 1
    possible = (t for t in manoeuvre.resist if not (zone == "D" and combat_value(t) in DEFENCES))
    return [named_check(scene, "defence", who, typed, divisor=divisor)[1] for typed in possible]


def _worst(scene: Scene, checks: list[Roll[int]]) -> int:
    """The lowest grade. Nothing more is rolled after a failure."""
    grades: list[int] = []
    for each in checks:
        grades.append(attempt(scene, each))
        if not grades[-1]:
            break
    return min(grades, default=1)


def _afflict(scene: Scene, actor: Fighter, who: Fighter, typed: str, manoeuvre: Manoeuvre) -> None:
    numbers = {str(key): str(by) for key, by in manoeuvre.modifiers.items()}
    effect = read_effect(scene.system, typed, numbers)
    effect = effect._replace(rounds=manoeuvre.rounds or effect.rounds)
    try_to_afflict(scene, who, effect if who.id == actor.id else effect.held_by(actor))


def stand(scene: Scene, actor: Fighter) -> None:
    scene.tell("dsa.stands", lift(scene, actor, lambda held: held.name == PRONE), public=True)


def rearm(scene: Scene, actor: Fighter) -> None:
    scene.tell("dsa.rearms", pick_up(scene, actor), public=True)


def _upright(fighter: Fighter) -> Msg | None:
    return (
        None
        if fighter.has(PRONE)
        else msg("error.not_held", name=fighter.name, condition=label(PRONE))
    )


STAND = Action("stand", stand, key="u", cost=1, blocked=_upright)
REARM = Action("rearm", rearm, key="e", cost=1, blocked=nothing_lost)


def improvise(
    scene: Scene,
    actor: Fighter,
    name: str,
    target: int | None = None,
    keep: bool = False,
    mod: int = 0,
    zone: str = "",
    **parts: Any,
) -> None:
    manoeuvre = build(Manoeuvre, parts)
    perform(name, manoeuvre, scene, actor, target, mod, zone)
    if keep:
        scene.writes.append(OutsideWrite("manoeuvre", name, plain(manoeuvre)))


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
        Number("push", most=9),
        Flag("keep", asked=True),
        ZONE,
        MOD,
    ),
    key="i",
    cost=1,
)
