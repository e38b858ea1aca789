"""Damage, healing, rest and conditions by hand."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from encounters.commands.edits import PRESENT, SEVERAL, dealt_in
from encounters.core import health, limits
from encounters.core.actions import Action
from encounters.core.dice import Dice, parse_dice
from encounters.core.effects import EFFECT_KEYS, afflict_and_tell, is_spared, read_effect
from encounters.core.holds import free, holds_on
from encounters.core.mechanics import conditions
from encounters.core.mechanics.counters import Stock, counters, set_counter, shift_counter
from encounters.core.model.fields import fields
from encounters.core.model.sheets import Trait
from encounters.core.model.state import Combatant, Track
from encounters.core.params import (
    Context,
    Flag,
    Number,
    Param,
    Pick,
    Several,
    Someone,
    Values,
    Words,
)
from encounters.core.play.scene import Scene
from encounters.core.questions import Option, Roll, Total, total
from encounters.core.system import System
from encounters.core.traits.checking import doubts_about
from encounters.core.wording import Refusal, Text, label, listed_in, msg, tr


def _named_track(scene: Scene, flags: Mapping[str, bool]) -> Track | None:
    return next((track for track in scene.system.tracks if flags.get(track.key)), None)


def damage(scene: Scene, who: tuple[int, ...], points: int, deals: str = "", **flags: bool) -> None:
    track = _named_track(scene, flags) or scene.system.tracks[0]
    kinds = fields(Trait)["deals"].read(deals)
    for handle in who:
        health.suffer(scene, "log.damaged", scene[handle], track, points, kinds)


def heal(scene: Scene, who: tuple[int, ...], points: int, **flags: bool) -> None:
    """Unless a track is named, it is the one that keeps them out of the fight, or else life."""
    for handle in who:
        track = _named_track(scene, flags) or health.neediest(scene, scene[handle])
        health.heal(scene, scene[handle], track, points)


def rest(
    system: System,
    scene: Scene,
    who: tuple[int, ...] = (),
    points: int | None = None,
    night: bool = False,
    mod: int = 0,
) -> None:
    """A full rest mends everything but gear. A short one gives back `points` on each track."""
    if scene.fight.phase == "running":
        scene.forbid(msg("blocked.running"))
    if night and points is not None:
        raise Refusal("error.night_or_points")
    heroes = (c.id for c in scene.fight.lineup if c.side == "heroes" and c.status != "dead")
    for fighter in [scene[handle] for handle in who or heroes]:
        if night:
            _regenerate(scene, fighter, parse_dice(system.night_dice()), mod)
        else:
            _recover(scene, fighter, points)
        key, public = "log.sleeps" if night else "log.rests", scene.fight.phase != "preparing"
        scene.tell(key, scene[fighter.id], tone="heal", public=public)
        if health.settle(scene, fighter).status == "down":
            scene.tell("log.still_down", scene[fighter.id], tone="fall", public=public)


def _refilling(scene: Scene, who: Combatant) -> list[Stock]:
    return [
        stock
        for stock in counters(scene.system.layout, who)
        if stock.reserve.rests and stock.max is not None
    ]


def _recover(scene: Scene, who: Combatant, points: int | None) -> None:
    for track in scene.system.tracks:
        health.restore(scene, who, track, 2 * limits.NUMBER if points is None else points)
    if points is None:
        for stock in _refilling(scene, who):
            set_counter(scene, who, stock.name, stock.reserve.max)
        scene.system.rested(scene, scene.change(who, conditions=(), overdrawn=()))


def _regenerate(scene: Scene, who: Combatant, dice: Dice, mod: int) -> None:
    def rolled(name: Text) -> int:
        terms = ("", dice.bonus), (label("mod"), mod)
        shown = scene.roll(
            Roll("roll", who, name, dice, Total(), terms, adds_up=True, binding=True)
        )
        if total(terms):
            scene.reckon(name, (("", shown), *terms), of=who, floor=0)
        return max(0, shown + total(terms))

    life = scene.system.tracks[0]
    health.restore(scene, who, life, rolled(label(life.key)))
    for stock in _refilling(scene, who):
        shift_counter(scene, who, stock.name, rolled(stock.name))


def condition(
    scene: Scene,
    who: tuple[int, ...],
    name: str,
    rounds: int = 0,
    until_start: int | None = None,
    until_end: int | None = None,
    modifiers: Mapping[str, str] = {},
    secret: bool = False,
) -> None:
    clock = {
        "rounds": rounds and str(rounds),
        "until_start": until_start and f"#{until_start}",
        "until_end": until_end and f"#{until_end}",
    }
    effect = read_effect(scene.system, name, {**modifiers, **{k: v for k, v in clock.items() if v}})
    if secret:
        effect = effect._replace(condition=replace(effect.condition, secret=True))
    for handle in who:
        if not is_spared(scene, scene[handle], effect, by_hand=True):
            afflict_and_tell(scene, scene[handle], effect)
    for doubt in doubts_about(scene.system, [effect.condition], dealt_in(scene)):
        scene.tell("log.note", tone="note", public=False, text=doubt)


def lift(scene: Scene, who: tuple[int, ...], name: str, level: int = 0) -> None:
    for fighter in [scene[handle] for handle in who if scene[handle].has(name)]:
        if level and not fighter.level(name):
            raise Refusal("error.no_levels", condition=label(name))
        if level:
            conditions.lower(scene, fighter, name, level)
        else:
            for hold in (each for each in holds_on(fighter) if each.name == name):
                free(scene, fighter, hold)
            conditions.lift(scene, fighter, lambda held: held.name == name and not held.is_innate)
        conditions.tell_eased(scene, fighter, name)


def _has_levels(context: Context) -> bool:
    fighters = (context.fight.combatants[handle] for handle in context.args["who"])
    return any(fighter.level(context.args["name"]) > 1 for fighter in fighters)


def _held(context: Context) -> list[Option]:
    fighters = (context.fight.combatants[handle] for handle in context.args["who"])
    names = dict.fromkeys(
        held.name for fighter in fighters for held in fighter.acquired if not held.is_aura
    )
    return [Option(name, label(name)) for name in names]


def actions(system: System) -> Iterator[Action]:
    tracks = (
        Flag(track.key, key=track.key[0] if n else "") for n, track in enumerate(system.tracks)
    )
    amount = (PRESENT, Number("points", positional=True, required=True, dice=True), *tracks)
    kinds = Words("deals", most=200, key="k", suggest=_usual_kinds)
    yield Action("damage", damage, (*amount, kinds), "combatant", "d", "d", acts=False)
    yield Action("heal", heal, amount, "combatant", "h", "h", acts=False)
    params = (
        PRESENT,
        Words(
            "name",
            most=200,
            suggest=lambda _: list(system.conditions()),
            positional=True,
            required=True,
        ),
        Values("modifiers", lambda _: (*system.modifiers, *EFFECT_KEYS), asked=_is_free),
        Number("rounds", most=999, asked=_has_no_duration, dice=True),
        Someone("until_start", key="s"),
        Someone("until_end", key="e"),
        Flag("secret", key="g"),
    )
    yield Action("condition", condition, params, "combatant", "c", "c", acts=False)
    held = Pick("name", _held, positional=True, required=True)
    levels = Number("level", least=1, most=limits.LEVELS, asked=_has_levels)
    yield Action("lift", lift, (SEVERAL, held, levels), "combatant", "l", "-", acts=False)
    resting: list[Param] = [
        Several("who", positional=True, with_latecomers=True),
        Number("points", asked=_by_day, dice=True),
    ]
    if system.night_dice():
        resting += [Flag("night", key="n"), Number("mod", least=-99, most=99, nudge="+-")]
    yield Action("rest", partial(rest, system), tuple(resting), "fight", "r", acts=False)


def _usual_kinds(context: Context) -> list[str]:
    return [tr(f"kind.{kind}") for kind in listed_in("kind")]


def _by_day(context: Context) -> bool:
    return not context.args.get("night")


def _is_free(context: Context) -> bool:
    """Whether the name alone says nothing of what the condition does."""
    name = context.args["name"]
    return (
        "=" not in name
        and read_effect(context.system, name).condition.name not in context.system.conditions()
    )


def _has_no_duration(context: Context) -> bool:
    """Levels mostly last until they are lifted, so nobody is asked about theirs."""
    effect = read_effect(context.system, context.args["name"])
    return not (effect.rounds or effect.condition.level)
