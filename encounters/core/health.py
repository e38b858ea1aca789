"""Losing and regaining points on a track, and falling and rising with them."""

from typing import Any

from encounters.core.model.state import F, Track
from encounters.core.play.scene import Scene
from encounters.core.wording import label, msg

# The other statuses are the GM's call, and no number changes them.
_FOLLOWS_TRACKS = ("active", "down", "unconscious")


def harm(
    scene: Scene[F],
    key: str,
    actor: F | None,
    victim: F,
    track: Track,
    points: int,
    **args: Any,
) -> F:
    """Take points off a track and tell it with the sentence `key`."""
    before = scene[victim.id]
    had = getattr(before, track.key)
    left = max(0, had - points)
    victim = move(scene, before, track, left)
    figure = msg("log.points", points=points, track=label(track.key))
    scene.tell(key, actor, victim, tone="hit", figure=figure, harm=had - left, public=True, **args)
    # Harm only ever takes out: whom the GM declared down it does not bring back.
    victim = victim if left else settle(scene, victim)
    if victim.status == "active":
        scene.system.harmed(scene, victim, before, points)
    return scene[victim.id]


def heal(scene: Scene[F], who: F, track: Track, points: int) -> None:
    had, most = track.of(who)
    gained = min(points, most - had)
    who = move(scene, who, track, had + gained)
    figure = msg("log.points", points=gained, track=label(track.key))
    scene.tell("log.healed", None, who, tone="heal", figure=figure, public=True)
    settle(scene, who)


def move(scene: Scene[F], who: F, track: Track, value: int) -> F:
    had = getattr(who, track.key)
    scene.reckon(msg("log.change", what=label(track.key), before=had, after=value), of=who)
    return scene.change(who, **{track.key: value})


def settle(scene: Scene[F], who: F) -> F:
    """Bring the status in line with the tracks."""
    who = scene[who.id]
    if who.status not in _FOLLOWS_TRACKS:
        return who
    empty = [track.at_zero for track in scene.system.tracks if not getattr(who, track.key)]
    status = empty[0] if empty else "active"
    if status != who.status:
        who = scene.change(who, status=status)
        scene.tell(
            f"status.{status}", who, tone="heal" if status == "active" else "fall", public=True
        )
    return who
