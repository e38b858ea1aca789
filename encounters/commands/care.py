"""Damage, healing, rest and conditions by hand."""

from collections.abc import Iterator, Mapping

from msgspec import inspect
from msgspec.structs import replace

from encounters.commands.edits import SEVERAL
from encounters.core import health
from encounters.core.actions import Action
from encounters.core.mechanics import conditions
from encounters.core.mechanics.turns import SURPRISED
from encounters.core.model.fields import read
from encounters.core.model.state import Condition, Track
from encounters.core.params import Context, Flag, Number, Pick, Several, Someone, Values, Words
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.spelling import find, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal, label, msg


def _named_track(scene: Scene, flags: Mapping[str, bool]) -> Track | None:
    return next((track for track in scene.system.tracks if flags.get(track.key)), None)


def damage(scene: Scene, who: tuple[int, ...], points: int, **flags: bool) -> None:
    track = _named_track(scene, flags) or scene.system.tracks[0]
    for handle in who:
        health.harm(scene, "log.damaged", None, scene[handle], track, points)


def heal(scene: Scene, who: tuple[int, ...], points: int, **flags: bool) -> None:
    """Unless a track is named, it is the one that keeps them out of the fight, or else life."""
    tracks = scene.system.tracks
    for handle in who:
        empty = (track for track in tracks if not track.of(scene[handle])[0])
        health.heal(
            scene, scene[handle], _named_track(scene, flags) or next(empty, tracks[0]), points
        )


def rest(scene: Scene, who: tuple[int, ...] = (), points: int | None = None) -> None:
    """A full rest mends everything but gear. A short one gives back `points` on each track."""
    if scene.fight.phase == "running":
        scene.forbid(msg("blocked.running"))
    heroes = (c.id for c in scene.fight.lineup if c.side == "heroes" and c.status != "dead")
    for handle in who or tuple(heroes):
        for track in scene.system.tracks:
            now, most = track.of(scene[handle])
            health.move(
                scene, scene[handle], track, most if points is None else min(most, now + points)
            )
        if points is None:
            scene.system.rested(scene, scene.change(scene[handle], conditions=()))
        scene.tell("log.rests", scene[handle], tone="heal", public=True)
        health.settle(scene, scene[handle])


def condition(
    scene: Scene,
    who: tuple[int, ...],
    name: str,
    rounds: int = 0,
    until_start: int | None = None,
    until_end: int | None = None,
    modifiers: Mapping[str, str] = {},
) -> None:
    own = scene.system.conditions()
    known = find(name, [*own, SURPRISED])
    # One of our own words, such as "hex", would be translated as something else.
    free = name if label(name) == name else name.capitalize()
    held = own.get(known or "", Condition(known or free))
    typed = {
        key: read(inspect.IntType(ge=-99, le=99), value, key) for key, value in modifiers.items()
    }
    if stray := typed.keys() - set(scene.system.modifiers):
        raise unknown(stray.pop(), scene.system.modifiers, "key")
    held = replace(held, modifiers=tuple((dict(held.modifiers) | typed).items()))
    if until_start and until_end:
        raise Refusal("error.either", one="until_start", other="until_end")
    if until_start or until_end:
        clock = "start" if until_start else "end"
        held = replace(held, clock=clock, anchor=until_start or until_end, left=rounds or 1)
    elif rounds:
        held = conditions.for_rounds(held, scene.fight, rounds)
    for handle in who:
        conditions.impose(scene, scene[handle], held)
        scene.tell("log.condition", scene[handle], public=True, condition=label(held.name))


def lift(scene: Scene, who: tuple[int, ...], name: str) -> None:
    for fighter in [scene[handle] for handle in who if scene[handle].has(name)]:
        conditions.lift(scene, fighter, lambda held: held.name == name)
        scene.tell("log.condition_ends", fighter, public=True, condition=label(name))


def _held(context: Context) -> list[Option]:
    fighters = (context.fight.combatants[handle] for handle in context.args["who"])
    names = dict.fromkeys(held.name for fighter in fighters for held in fighter.conditions)
    return [Option(name, label(name)) for name in names]


def actions(system: System) -> Iterator[Action]:
    tracks = (
        Flag(track.key, key=track.key[0] if n else "") for n, track in enumerate(system.tracks)
    )
    amount = (SEVERAL, Number("points", positional=True, required=True), *tracks)
    yield Action("damage", damage, amount, "combatant", "d", "d", acts=False)
    yield Action("heal", heal, amount, "combatant", "h", "h", acts=False)
    params = (
        SEVERAL,
        Words("name", suggest=lambda _: list(system.conditions()), positional=True, required=True),
        Values("modifiers", lambda _: system.modifiers, asked=_is_free),
        Number("rounds", most=999, asked=True),
        Someone("until_start", key="s"),
        Someone("until_end", key="e"),
    )
    yield Action("condition", condition, params, "combatant", "c", "c", acts=False)
    held = Pick("name", _held, positional=True, required=True)
    yield Action("lift", lift, (SEVERAL, held), "combatant", "l", "-", acts=False)
    resting = (Several("who", positional=True), Number("points", asked=True))
    yield Action("rest", rest, resting, "fight", "r", acts=False)


def _is_free(context: Context) -> bool:
    return not find(context.args["name"], context.system.conditions())
