"""Losing and regaining points on a track, and falling and rising with them."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from encounters.core.dice import parse_dice
from encounters.core.mechanics.movement import find_room
from encounters.core.mechanics.resistances import after_armour, before_armour, kinds_of
from encounters.core.model.state import F, Track
from encounters.core.model.vocabulary import Kinds, is_among, is_reached
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.questions import Roll, Total
from encounters.core.wording import Msg, Text, label, msg

# The other statuses are the GM's call, and no number changes them.
_FOLLOWS_TRACKS = ("active", "down", "unconscious")


def harm(
    scene: Scene[F],
    key: str,
    actor: F | None,
    victim: F,
    track: Track,
    points: int,
    kinds: Kinds = (),
    **args: Any,
) -> F:
    """Take points off a track and tell it with the sentence `key`."""
    before = scene[victim.id]
    if before.sheet.traits and points:
        _stop_traits(scene, before, kinds)
    had, _ = track.of(before)
    lost = min(had, points)
    victim = _move(scene, before, track, had - lost)
    if points > had and track is scene.system.tracks[0]:
        scene.system.overflows(scene, victim, points - had)
    figure = _points(points, track.key)
    scene.tell(key, actor, victim, tone="hit", figure=figure, harm=lost, public=True, **args)
    # Harm only ever takes out: whom the GM declared down it does not bring back.
    if lost == had:
        victim = settle(scene, victim)
    if before.status == "active":
        scene.system.harmed(scene, victim, before, points)
        if wants_to_flee(scene.system, victim) and not wants_to_flee(scene.system, before):
            _remind_of_flight(scene, victim)
    return scene[victim.id]


def _stop_traits(scene: Scene[F], who: F, kinds: Kinds) -> None:
    hurt = [t.name for t in who.sheet.traits if any(is_among(kind, kinds) for kind in t.unless)]
    scene.change(who, stopped=tuple(dict.fromkeys((*who.stopped, *hurt))))


def suffer(
    scene: Scene[F], key: str, victim: F, track: Track, points: int, kinds: Kinds, **args: Any
) -> None:
    """Harm that passes any armour."""
    victim = scene[victim.id]
    taken = after_armour(scene, victim, kinds, before_armour(scene, victim, kinds, points))
    if points and not taken:
        scene.tell("log.unharmed", None, victim, tone="glance", public=True)
    else:
        harm(scene, key, None, victim, track, taken, kinds, **args)


def heal(
    scene: Scene[F],
    who: F,
    track: Track,
    points: int,
    key: str = "log.healed",
    healer: F | None = None,
    **args: Any,
) -> None:
    """Give points back and tell it with the sentence `key`."""
    gained = restore(scene, who, track, points)
    figure = _points(gained, track.key)
    scene.tell(key, healer, scene[who.id], tone="heal", figure=figure, public=True, **args)
    settle(scene, who)


def _points(points: int, track: str) -> Msg:
    return msg("log.points", points=points, track=label(track))


def restore(scene: Scene[F], who: F, track: Track, points: int) -> int:
    """Returns how many of the points were of use."""
    paid = scene.system.pays_off(scene, scene[who.id], points)
    had, most = track.of(scene[who.id])
    gained = min(points - paid, most - had)
    _move(scene, scene[who.id], track, had + gained)
    return paid + gained


def with_maximum(who: F, track: Track, most: int) -> F:
    """The points lost stay lost. A lower maximum alone takes nobody out."""
    (now, old), overdrawn = track.of(who), dict(who.overdrawn)
    left = now + most - old - overdrawn.pop(track.key, 0)
    if now and left < 1:
        overdrawn[track.key] = 1 - left
    points = {track.key: now and max(1, left), f"{track.key}_max": most}
    return replace(who, overdrawn=tuple(overdrawn.items()), **points)


def wants_to_flee(system: Ruleset[F], who: F) -> bool:
    if not (mark := who.sheet.flees_at) or who.status != "active":
        return False
    name, _, level = mark.partition(":")
    if level:
        return system.levels(who).get(name, 0) >= int(level)
    return is_reached(mark, *system.tracks[0].of(who))


def _remind_of_flight(scene: Scene[F], who: F) -> None:
    key = "log.would_surrender" if who.sheet.surrenders else "log.would_flee"
    scene.tell(key, who, public=False)


def neediest(scene: Scene[F], who: F) -> Track:
    """The track that keeps someone out of the fight, or else life."""
    tracks = scene.system.tracks
    return next((track for track in tracks if not track.of(scene[who.id])[0]), tracks[0])


def amount(
    scene: Scene[F],
    who: F,
    name: Text,
    notation: str,
    *,
    binding: bool = False,
    secret: bool = False,
) -> int:
    """Roll points of harm or healing that nothing is taken off."""
    dice = parse_dice(notation)
    if not dice.number:
        return max(0, dice.bonus)
    bonus = (("", dice.bonus),)
    roll = Roll("damage", who, name, dice, Total(), bonus, adds_up=True, binding=binding)
    shown = scene.roll(replace(roll, secret=secret, chore=secret))
    if dice.bonus:
        scene.reckon(name, (("", shown), *bonus), of=None if secret else who, floor=0)
    return max(0, shown + dice.bonus)


def upkeep(scene: Scene[F], who: F) -> None:
    """What is due in any system when someone's turn starts."""
    if who.conditions:
        _undergo_conditions(scene, who)
    if who.sheet.flees_at and not who.arrives and wants_to_flee(scene.system, scene[who.id]):
        _remind_of_flight(scene, who)


def _undergo_conditions(scene: Scene[F], who: F) -> None:
    """Each round's harm and healing, past any armour. The fallen go on bleeding."""
    due = [held for held in who.conditions if held.times != 0]
    if any(held.times for held in due):
        less = (replace(c, times=c.times - 1) if c.times else c for c in who.conditions)
        scene.change(who, conditions=tuple(less))
    for name in dict.fromkeys(held.name for held in due):
        alike = [held for held in due if held.name == name]
        if dice := _strongest(scene.system.harm_of(who, held) for held in alike):
            kinds = tuple(kind for held in alike for kind in kinds_of(held))
            _undergo(scene, who, name, dice, kinds)
        if dice := _strongest(held.heal for held in alike):
            _undergo(scene, who, name, dice, heals=True)


def _strongest(notations: Iterable[str]) -> str:
    def mean(notation: str) -> float:
        number, sides, bonus = parse_dice(notation)
        return number * (sides + 1) / 2 + bonus

    return max(filter(None, notations), key=mean, default="")


def _undergo(
    scene: Scene[F], who: F, name: str, dice: str, kinds: Kinds = (), *, heals: bool = False
) -> None:
    """Of a secret condition, players learn only what it does."""
    who, is_open, cause = scene[who.id], who.shows(name), label(name)
    if who.status in ("dead", "fled") or (heals and not is_open and is_unhurt(scene, who)):
        return
    points = amount(scene, who, cause, dice, binding=True, secret=not is_open)
    named: dict[str, Any] = {"condition": cause} if is_open else {}
    if not is_open:
        scene.reckon(cause)
    if heals:
        key = "log.mends" if is_open else "log.healed"
        heal(scene, who, neediest(scene, who), points, key, **named)
    else:
        key = "log.suffers" if is_open else "log.damaged"
        suffer(scene, key, who, scene.system.tracks[0], points, kinds, **named)


def is_unhurt(scene: Scene[F], who: F) -> bool:
    """As far as healing goes."""
    now, most = neediest(scene, who).of(scene[who.id])
    return now >= most


def _move(scene: Scene[F], who: F, track: Track, value: int) -> F:
    had, _ = track.of(scene[who.id])
    scene.reckon(msg("log.change", what=label(track.key), before=had, after=value), of=who)
    return scene.change(who, **{track.key: value})


def settle(scene: Scene[F], who: F) -> F:
    """Bring the status in line with the tracks."""
    who = scene[who.id]
    empty = [track.at_zero for track in scene.system.tracks if not getattr(who, track.key)]
    status = empty[0] if empty else "active"
    if status != who.status and who.status in _FOLLOWS_TRACKS:
        who = scene.change(who, status=status)
        tell_status(scene, who)
        find_room(scene, who)
    scene.system.changed(scene, who)
    return scene[who.id]


def tell_status(scene: Scene[F], who: F) -> None:
    rises = who.status == "active"
    key = "log.comes_to" if rises and not scene.system.can_act(who) else f"status.{who.status}"
    scene.tell(key, who, tone="heal" if rises else "fall", public=True)
