"""Conditions: what they add to values, and how they run out."""

from collections.abc import Callable
from itertools import filterfalse

from msgspec.structs import replace

from encounters.core.model.events import Term
from encounters.core.model.state import Combatant, Condition, F, Fight
from encounters.core.play.scene import Scene
from encounters.core.wording import Text, label, msg

PRONE = "prone"

_ROMAN = {1: "I", 2: "II", 3: "III", 4: "IV"}


def modifiers(who: Combatant, key: str) -> tuple[Term, ...]:
    if not who.conditions:
        return ()
    return tuple(
        (label(condition.name), amount * (condition.level or 1))
        for condition in who.conditions
        for modified, amount in condition.modifiers
        if modified == key
    )


def until_next_turn(condition: Condition, owner: Combatant) -> Condition:
    return replace(condition, clock="start", anchor=owner.id, left=1)


def for_rounds(condition: Condition, fight: Fight[F], rounds: int) -> Condition:
    """Whole rounds, counted from the turn in which the condition began."""
    anchor = fight.turn[0] if fight.turn else None
    return replace(condition, clock="rounds", anchor=anchor, left=rounds)


def by_rounds(condition: Condition) -> Condition:
    """With the change of round as its clock, and nobody's turn."""
    return replace(condition, clock="rounds", anchor=None)


def impose(scene: Scene[F], who: F, condition: Condition) -> F:
    """Levels add up. Any other condition does not stack: it starts afresh."""
    who = scene[who.id]
    if not (condition.level and who.level(condition.name)):
        others = (held for held in who.conditions if held.name != condition.name)
        return scene.change(who, conditions=(*others, condition))
    room = scene.system.top_level(condition.name) - who.level(condition.name)
    conditions, level = list(who.conditions), min(condition.level, room)
    for index, held in enumerate(conditions):
        if replace(held, level=condition.level) == condition:
            conditions[index], level = replace(held, level=held.level + level), 0
    added = [replace(condition, level=level)] if level else []
    return scene.change(who, conditions=(*conditions, *added))


def lower(scene: Scene[F], who: F, name: str, levels: int) -> F:
    """Take levels off, the latest first."""
    kept: list[Condition] = []
    for held in reversed(scene[who.id].conditions):
        taken = min(levels, held.level) if held.name == name else 0
        levels -= taken
        if not taken or taken < held.level:
            kept.insert(0, replace(held, level=held.level - taken))
    return scene.change(who, conditions=tuple(kept))


def with_level(name: str, level: int) -> Text:
    """`Furcht II`"""
    if not level:
        return label(name)
    return msg("log.named", name=label(name), value=_ROMAN.get(level, str(level)))


def tell_eased(scene: Scene[F], who: F, name: str) -> None:
    """That a condition has ended, or what is left of its levels."""
    who = scene[who.id]
    if who.has(name):
        left = with_level(name, scene.system.levels(who).get(name, 0))
        scene.tell("log.condition", who, public=True, condition=left)
    else:
        scene.tell("log.condition_ends", who, public=True, condition=label(name))


def lift(scene: Scene[F], who: F, ends: Callable[[Condition], bool]) -> F:
    who = scene[who.id]
    if not who.conditions:
        return who
    return scene.change(who, conditions=tuple(filterfalse(ends, who.conditions)))


def tick(scene: Scene[F], anchor: int | None, *, at_end: bool) -> None:
    """Count down what hangs on the start or end of a turn or, with no anchor, of a round."""
    for who in scene.fight.combatants.values():
        if not who.conditions or not any(
            held.clock and held.anchor == anchor for held in who.conditions
        ):
            continue
        kept, ended = [], []
        for held in who.conditions:
            if not held.clock or held.anchor != anchor or (held.clock == "end") != at_end:
                kept.append(held)
            elif held.left > 1:
                kept.append(replace(held, left=held.left - 1))
            else:
                ended.append(held.name)
        scene.change(who, conditions=tuple(kept))
        for name in dict.fromkeys(ended):
            tell_eased(scene, who, name)


def unanchor(scene: Scene[F], gone: Callable[[int], bool]) -> None:
    """Let the rounds count for conditions whose anchor will have no more turns."""
    for who in scene.fight.lineup:
        loose = (by_rounds(c) if c.anchor and gone(c.anchor) else c for c in who.conditions)
        scene.change(who, conditions=tuple(loose))


def describe(condition: Condition, owner: Combatant, fight: Fight[F]) -> Text:
    """A condition's name with what is left of it."""
    name = with_level(condition.name, condition.level)
    if condition.clock is None:
        return name
    if condition.clock == "rounds" or condition.anchor is None or condition.left > 1:
        return msg("badge.rounds", name=name, left=condition.left)
    if condition.clock == "start" and condition.anchor == owner.id:
        return name
    return msg(
        f"badge.until_{condition.clock}", name=name, who=fight.combatants[condition.anchor].name
    )
