"""Conditions: what they add to values, and how they run out."""

from collections.abc import Callable, Collection, Iterable
from itertools import filterfalse

from msgspec.structs import replace

from encounters.core.model.events import Term
from encounters.core.model.state import Combatant, Condition, F, Fight
from encounters.core.play.scene import Scene
from encounters.core.wording import Text, label, msg

PRONE = "prone"
# Of someone in a hold, of whoever holds them, and of someone whom a spell keeps in the fight.
HELD, HOLDING, SUMMONED = "held", "holding", "summoned"

_ROMAN = {1: "I", 2: "II", 3: "III", 4: "IV"}


def modifiers(who: Combatant, key: str) -> tuple[Term, ...]:
    if not who.conditions:
        return ()
    return tuple([(label(name), amount) for name, amount in modified(who, key).items()])


def modified(who: Combatant, key: str) -> dict[str, int]:
    """By the condition's name. Levels add up, and otherwise the strongest of a name counts."""
    levelled: dict[str, int] = {}
    found: dict[str, int] = {}
    for held in who.conditions:
        for amount in (amount for each, amount in held.modifiers if each == key):
            if held.level:
                amount = levelled[held.name] = levelled.get(held.name, 0) + amount * held.level
            found[held.name] = max(found.get(held.name, 0), amount, key=abs)
    return found


def actions_of(who: Combatant) -> int:
    """How many a turn brings."""
    more = sum(modified(who, "actions").values()) if who.conditions else 0
    return max(0, who.sheet.actions + more)


def is_held_fast(who: Combatant) -> bool:
    """Neither the one who is held nor the holder can move."""
    return any(held.hold or (held.name == HOLDING and held.source) for held in who.conditions)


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
    """Levels add up. Any other condition does not stack, but each keeps its own duration."""
    who = scene[who.id]
    if not (condition.level and who.level(condition.name)):
        is_new = condition not in who.conditions
        return scene.change(who, conditions=(*who.conditions, condition)) if is_new else who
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


def badges_of(name: str, badges: Iterable[Text]) -> list[Text]:
    """Those that state a level of that condition."""
    return [badge for badge in badges if any(badge == with_level(name, n) for n in _ROMAN)]


def tell_eased(scene: Scene[F], before: F, name: str) -> None:
    """That a condition has ended, or what is left of its levels."""
    who = scene[before.id]
    if not who.has(name):
        scene.tell("log.condition_ends", who, public=before.shows(name), condition=label(name))
    elif who.level(name) != before.level(name):
        left = with_level(name, scene.system.levels(who).get(name, 0))
        is_open = not any(held.secret for held in before.conditions if held.name == name)
        scene.tell("log.condition", who, public=is_open, condition=left)


def lift(scene: Scene[F], who: F, ends: Callable[[Condition], bool]) -> F:
    who = scene[who.id]
    if not who.conditions:
        return who
    return scene.change(who, conditions=tuple(filterfalse(ends, who.conditions)))


def tick(scene: Scene[F], anchor: int | None, *, at_end: bool) -> None:
    """Count down what hangs on the start or end of a turn or, with no anchor, of a round."""
    for who in scene.fight.combatants.values():
        if who.conditions:
            _count_conditions(scene, who, anchor, at_end=at_end)
        if (clock := who.countdown) and _is_due(clock, anchor, at_end=at_end):
            scene.change(who, countdown=replace(clock, skips=False))
            if not clock.skips:
                scene.system.counts_down(scene, scene[who.id])


def _is_due(held: Condition, anchor: int | None, *, at_end: bool) -> bool:
    return bool(held.clock) and held.anchor == anchor and (held.clock == "end") == at_end


def _count_conditions(scene: Scene[F], who: F, anchor: int | None, *, at_end: bool) -> None:
    kept, ended = [], []
    for held in who.conditions:
        if not _is_due(held, anchor, at_end=at_end):
            kept.append(held)
        elif held.skips or held.left > 1:
            kept.append(replace(held, left=held.left - (not held.skips), skips=False))
        elif held.times:
            # The order has changed, and it stays until its harm has come as often as it should.
            kept.append(replace(held, anchor=who.id, left=held.times))
        else:
            ended.append(held.name)
    scene.change(who, conditions=tuple(kept))
    for name in dict.fromkeys(ended):
        tell_eased(scene, who, name)


def unanchor(scene: Scene[F], gone: Collection[int]) -> None:
    """What hangs on a turn that will not come again keeps its place in the order."""

    def moved(held: Condition) -> Condition:
        return _at_same_place(scene.fight, held, gone) if held.anchor in gone else held

    for who in scene.fight.lineup:
        countdown = who.countdown and moved(who.countdown)
        scene.change(who, conditions=tuple(map(moved, who.conditions)), countdown=countdown)


def _at_same_place(fight: Fight[F], held: Condition, gone: Collection[int]) -> Condition:
    """That is the start of the next one's turn or, after the last, the change of round."""
    if fight.phase != "running" or held.anchor is None:
        return by_rounds(held)

    def has_begun(who: Combatant) -> bool:
        return who.delaying or who.last_round >= fight.round

    anchor = fight.combatants[held.anchor]
    is_over = anchor.last_round >= fight.round and anchor.id not in fight.turn
    is_through = held.skips or (is_over if held.clock == "end" else has_begun(anchor))
    later = (who for who in fight.lineup[fight.order.index(anchor.id) :] if who.id not in gone)
    heir = next((c for c in later if not c.arrives and (is_through or not has_begun(c))), None)
    skips = is_through and not (heir and has_begun(heir))
    return replace(held, clock="rounds", anchor=heir.id if heir else None, skips=skips)


def listed(who: Combatant) -> list[Condition]:
    """Of several without levels that have the same name, only the one that lasts longest."""
    longest = sorted(who.acquired, key=lambda held: (not held.clock, held.left))
    last = {held.name: held for held in longest if not held.level}
    return [held for held in who.acquired if held.level or last[held.name] is held]


def describe(condition: Condition, owner: Combatant, fight: Fight[F]) -> Text:
    """A condition's name with what is left of it."""
    name = with_level(condition.name, condition.level)
    if condition.name == HOLDING and condition.source in fight.combatants:
        return msg("badge.holds", who=fight.combatants[condition.source].name)
    if condition.secret:
        name = msg("badge.secret", name=name)
    if condition.clock is None:
        return name
    if condition.clock == "rounds" or condition.anchor is None or condition.left > 1:
        return msg("badge.rounds", name=name, left=condition.left)
    if condition.clock == "start" and condition.anchor == owner.id:
        return name
    return msg(
        f"badge.until_{condition.clock}", name=name, who=fight.combatants[condition.anchor].name
    )
