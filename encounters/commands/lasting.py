"""What outlasts a fight, taken apart so that a change to a hero can be laid on another state."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from encounters.core import limits
from encounters.core.mechanics.counters import counters
from encounters.core.mechanics.turns import outlasts_fight
from encounters.core.model.fields import plain
from encounters.core.model.sheets import COUNTERS
from encounters.core.model.state import Combatant, Condition, Status
from encounters.core.system import System
from encounters.core.wording import Msg, msg

Key = tuple[str, ...]

_OWN = ("name", "entry", "origin", "dice", "wielded", "overdrawn", "recent")
# The numbers of a piece of gear that count up and down, and how high they go.
_GEAR_AMOUNTS = {"qs": 99, "max": limits.NUMBER}


class Facts(NamedTuple):
    # Changes to these add up. One that is missing is 0.
    amounts: dict[Key, int]
    # Of changes to these, the later holds. One that is missing is None.
    values: dict[Key, Any]


class Changes(NamedTuple):
    amounts: dict[Key, int]
    # What each was, and what it is now.
    values: dict[Key, tuple[Any, Any]]


def at_rest(system: System, who: Combatant) -> Combatant:
    """With their harm, gear and conditions, but without their place in any fight."""
    kept = {key: getattr(who, key) for key in _kept(system)}
    return replace(
        system.enlist(who.sheet, id=0, name="", side="heroes"),
        status=_by_tracks(system, who) if who.status in ("fled", "surrendered") else who.status,
        conditions=tuple(filter(outlasts_fight, who.conditions)),
        **kept,
    )


def _by_tracks(system: System, who: Combatant) -> Status:
    return next((track.at_zero for track in system.tracks if not track.of(who)[0]), "active")


def _counted(system: System) -> list[str]:
    """The system's own fields that are amounts."""
    whole = {field.name for field in msgspec.structs.fields(system.fighter) if field.type is int}
    return [key for key in system.lasting if key in whole]


def _kept(system: System) -> list[str]:
    tracks = (key for track in system.tracks for key in (track.key, f"{track.key}_max"))
    return [*_OWN, *tracks, *system.lasting, "note", "spent"]


def facts_of(system: System, who: Combatant) -> Facts:
    who, counted = at_rest(system, who), _counted(system)
    amounts: dict[Key, int] = {("own", key): getattr(who, key) for key in counted}
    amounts |= {("left", stock.name): stock.value for stock in counters(system.layout, who)}
    for line in who.note.split("\n") if who.note else ():
        amounts["note", line] = amounts.get(("note", line), 0) + 1
    for held in who.conditions:
        key: Key = (
            "condition",
            msgspec.json.encode(replace(held, level=min(held.level, 1))).decode(),
        )
        amounts[key] = amounts.get(key, 0) + (held.level or 1)
    own = (name for name in (*_OWN, *system.lasting) if name not in counted)
    values: dict[Key, Any] = {("own", name): plain(getattr(who, name)) for name in own}
    fresh = system.enlist(who.sheet, id=0, name="")
    for track in system.tracks:
        now, most = track.of(who)
        # The maximum goes with the sheet, so that a level-up which came two ways counts once.
        amounts["lost", track.key], values["beyond", track.key] = (
            most - now,
            most - track.of(fresh)[1],
        )
    if who.status != _by_tracks(system, who):
        values["status",] = who.status
    sheet = plain(who.sheet)
    for kind in (slot.attribute for slot in system.layout.slots):
        pieces = sheet.pop(kind, [])
        values["order", kind] = [piece["name"] for piece in pieces]
        for piece in pieces:
            for field, value in piece.items():
                key = "gear", kind, piece["name"], field
                if field in _GEAR_AMOUNTS:
                    amounts[key], value = value, True
                values[key] = value
    return Facts(amounts, values | {("sheet", key): value for key, value in sheet.items()})


def changes_between(system: System, before: Combatant, after: Combatant) -> Changes:
    old, new = facts_of(system, before), facts_of(system, after)
    by = {k: new.amounts.get(k, 0) - old.amounts.get(k, 0) for k in old.amounts | new.amounts}
    pairs = {k: (old.values.get(k), new.values.get(k)) for k in old.values | new.values}
    return Changes(
        {key: amount for key, amount in by.items() if amount},
        {key: pair for key, pair in pairs.items() if pair[0] != pair[1]},
    )


def changed(system: System, who: Combatant, changes: Changes) -> Combatant:
    """The hero at rest, with those changes as far as there is room for them."""
    who = at_rest(system, who)
    if not any(changes):
        return who
    amounts, values = facts_of(system, who)
    for key, by in changes.amounts.items():
        amounts[key] = max(0, amounts.get(key, 0) + by)
    values |= {key: after for key, (_, after) in changes.values.items()}
    facts = Facts(amounts, {key: value for key, value in values.items() if value is not None})
    own = {key[1]: value for key, value in (facts.values | amounts).items() if key[0] == "own"}
    sheet = _sheet(system, facts)
    fresh = system.enlist(msgspec.convert(sheet, system.layout.sheet), id=0, name="")
    for track in system.tracks:
        most = max(1, track.of(fresh)[1] + facts.values["beyond", track.key])
        own |= {track.key: max(0, most - amounts["lost", track.key]), f"{track.key}_max": most}
    lines = (key[1] for key, times in amounts.items() if key[0] == "note" for _ in range(times))
    own |= {"id": 0, "side": "heroes", "sheet": sheet, "note": "\n".join(lines)}
    who = msgspec.convert(own, system.fighter)
    return replace(
        who,
        status=facts.values.get(("status",)) or _by_tracks(system, who),
        conditions=_conditions(system, facts),
        spent=_spent(system, who, facts),
    )


def lacking(system: System, who: Combatant, changes: Changes) -> list[Msg]:
    """What the changes take from a hero who no longer has it, so that it may now exist twice."""
    amounts, values = facts_of(system, who)
    points = (
        f"{-by - amounts.get(key, 0)} {key[1]}"
        for key, by in changes.amounts.items()
        if key[0] == "left" and amounts.get(key, 0) + by < 0
    )
    pieces = (
        key[2]
        for key, (_, after) in changes.values.items()
        if is_presence(key) and after is None and key not in values
    )
    return [msg("party.lacking", name=who.name, what=what) for what in (*points, *pieces)]


def is_presence(key: Key) -> bool:
    """Whether it is the fact that someone has a piece of gear at all."""
    return key[0] == "gear" and key[3] == "name" and key[1] != COUNTERS.attribute


def _sheet(system: System, facts: Facts) -> dict[str, Any]:
    sheet = {key[1]: value for key, value in facts.values.items() if key[0] == "sheet"}
    for kind in (slot.attribute for slot in system.layout.slots):
        pieces: dict[str, dict[str, Any]] = {n: {} for n in facts.values.get(("order", kind), ())}
        for key, value in facts.values.items():
            if key[:2] == ("gear", kind):
                pieces.setdefault(key[2], {})[key[3]] = value
        for name, piece in pieces.items():
            for field in piece.keys() & _GEAR_AMOUNTS.keys():
                amount = facts.amounts.get(("gear", kind, name, field), 0)
                piece[field] = min(amount, _GEAR_AMOUNTS[field])
        sheet[kind] = [piece for piece in pieces.values() if "name" in piece]
    return sheet


def _conditions(system: System, facts: Facts) -> tuple[Condition, ...]:
    held = (
        (msgspec.json.decode(key[1], type=Condition), amount)
        for key, amount in facts.amounts.items()
        if key[0] == "condition" and amount
    )
    return tuple(
        replace(each, level=each.level and min(amount, system.top_level(each.name)))
        for each, amount in held
    )


def _spent(system: System, who: Combatant, facts: Facts) -> tuple[tuple[str, int], ...]:
    spent = {}
    for each in system.layout.counters(who.sheet):
        gone = each.max - facts.amounts.get(("left", each.name), 0)
        spent[each.name] = gone if each.limitless else max(0, gone)
    return tuple(pair for pair in sorted(spent.items()) if pair[1])


def take_on(system: System, who: Combatant, rested: Combatant) -> Combatant:
    """A combatant in their place in the fight, but otherwise as `rested`."""
    keys = *_kept(system), "sheet", "status"
    passing = (held for held in who.conditions if not outlasts_fight(held))
    lasting = {key: getattr(rested, key) for key in keys}
    return replace(who, conditions=(*rested.conditions, *passing), **lasting)
