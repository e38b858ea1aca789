"""Manoeuvres that the GM makes up on the spot, and those kept from earlier."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.effects import afflict, read_effect
from encounters.core.mechanics.conditions import lift
from encounters.core.mechanics.hands import nothing_lost, pick_up
from encounters.core.model.fields import build, plain
from encounters.core.params import Flag, Number, Someone, Values, Words
from encounters.core.play.scene import OutsideWrite
from encounters.core.questions import Roll, total
from encounters.core.spelling import find
from encounters.core.targets import MOD
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa.blow import hurt, thrown
from encounters.systems.dsa.checks import TalentCheck, attempt, written_check
from encounters.systems.dsa.hampering import PRONE
from encounters.systems.dsa.rules import Manoeuvre, Modifier, Rules
from encounters.systems.dsa.sheet import ATTRIBUTES, Context, Fighter, Scene


def known(rules: Rules) -> dict[str, Manoeuvre]:
    """The book's and the GM's own. One of theirs takes the place of the book's of that name."""
    replaced = {find(name, rules.book) for name in rules.manoeuvres}
    return {key: each for key, each in rules.book.items() if key not in replaced} | rules.manoeuvres


def take_stand(scene: Scene, actor: Fighter, manoeuvre: Manoeuvre) -> None:
    if manoeuvre.on_self:
        effect = read_effect(scene.system, manoeuvre.on_self)
        now = afflict(scene, actor, effect._replace(until_start=f"#{actor.id}"))
        scene.tell("log.condition", scene[actor.id], public=True, condition=now)


def riders(name: str, manoeuvre: Manoeuvre) -> list[Callable[[Scene, int, int], None]]:
    """What follows a hit that was struck with a manoeuvre."""

    def follow(scene: Scene, actor: int, target: int) -> None:
        if scene[target].status == "active":
            perform(name, replace(manoeuvre, on_self=""), scene, scene[actor], target)

    return [follow] if _has_outcome(manoeuvre) else []


def _has_outcome(manoeuvre: Manoeuvre) -> bool:
    return any(
        (
            manoeuvre.check,
            manoeuvre.resist,
            manoeuvre.harm,
            manoeuvre.condition,
            manoeuvre.modifiers,
        )
    )


def perform(
    name: str,
    manoeuvre: Manoeuvre,
    scene: Scene,
    actor: Fighter,
    target: int | None = None,
    mod: int = 0,
) -> None:
    take_stand(scene, actor, manoeuvre)
    if manoeuvre.on_self and not _has_outcome(manoeuvre):
        return
    other = scene[target or actor.id]
    aimed_at = None if other.id == actor.id else other
    if manoeuvre.resist and aimed_at is None:
        raise Refusal("dsa.needs_target")
    checks = [written_check(scene, "roll", actor, typed, mod) for typed in manoeuvre.check]
    resists = [written_check(scene, "defence", other, typed) for typed in manoeuvre.resist]
    against = "_on" if aimed_at else ""
    if not (grade := _worst(scene, checks)):
        scene.tell(f"dsa.fails{against}", actor, aimed_at, tone="miss", public=True, manoeuvre=name)
        return
    # Between two talent checks the higher QS wins, and a tie goes to the passive side.
    opposed = bool(checks) and all(
        isinstance(each.judge, TalentCheck) for each in (*checks, *resists)
    )
    if (
        resists
        and scene.system.can_act(other)
        and _worst(scene, resists) >= (grade if opposed else 1)
    ):
        scene.tell("dsa.resisted", actor, aimed_at, tone="miss", public=True, manoeuvre=name)
        return
    scene.hit(other)
    scene.tell(f"dsa.succeeds{against}", actor, aimed_at, tone="hit", public=True, manoeuvre=name)
    if manoeuvre.harm:
        tp = total(thrown(scene, actor, manoeuvre.harm))
        hurt(scene, "dsa.attack_hits", actor, other, tp)
    if manoeuvre.condition or manoeuvre.modifiers:
        _afflict(scene, other, manoeuvre.condition or name, manoeuvre)


def _worst(scene: Scene, checks: list[Roll[int]]) -> int:
    """The lowest grade. Nothing more is rolled after a failure."""
    grades: list[int] = []
    for each in checks:
        grades.append(attempt(scene, each))
        if not grades[-1]:
            break
    return min(grades, default=1)


def _afflict(scene: Scene, who: Fighter, typed: str, manoeuvre: Manoeuvre) -> None:
    numbers = {str(key): str(by) for key, by in manoeuvre.modifiers.items()}
    effect = read_effect(scene.system, typed, numbers)
    now = afflict(scene, who, effect._replace(rounds=manoeuvre.rounds or effect.rounds))
    scene.tell("log.condition", scene[who.id], public=True, condition=now)
    scene.system.changed(scene, scene[who.id])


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
    **parts: Any,
) -> None:
    manoeuvre = build(Manoeuvre, parts)
    perform(name, manoeuvre, scene, actor, target, mod)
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
        Flag("keep", asked=True),
        MOD,
    ),
    key="i",
    cost=1,
)
