"""Laying a fight's outcome on a party: once, and after that only what has changed in it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from encounters.commands import roster
from encounters.commands.edits import become
from encounters.commands.lasting import Changes, Key, changed, facts_of, take_on
from encounters.commands.news import joined_as
from encounters.commands.sources import as_json, from_json
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.log.differences import of_one
from encounters.party.outcome import Share

# The key under which a party's step keeps what it booked.
BOOKING = "booking"


class Booked(Struct, frozen=True, omit_defaults=True):
    """What a party has of one hero's share in one fight."""

    # What the fight asked for, and how much of that there was room for.
    amounts: list[tuple[Key, int, int]] = []
    # What the party had, and what the fight made of it.
    values: list[tuple[Key, Any, Any]] = []


class Posting(Struct, frozen=True, omit_defaults=True):
    """One hero's changes, as a party's step keeps them."""

    hero: str
    # In JSON, for one who is new to the party.
    joins: str = ""
    amounts: list[tuple[Key, int]] = []
    values: list[tuple[Key, Any]] = []


def identity(party: Fight, who: Combatant) -> str:
    return fold(joined_as(party, who))


def member(party: Fight, hero: str, name: str = "") -> Combatant | None:
    """By what they joined as, or else by today's name."""
    named = (who for who in party.lineup if fold(who.name) in (hero, fold(name)))
    return next((who for who in party.lineup if identity(party, who) == hero), next(named, None))


def in_full(share: Share) -> Booked:
    amounts, values = share.changes
    return Booked(
        [(key, by, by) for key, by in amounts.items()],
        [(key, *pair) for key, pair in values.items()],
    )


def book(
    system: System, scene: Scene, fight: str, shares: Mapping[str, Share], had: Mapping[str, Booked]
) -> dict[str, Booked]:
    """Bring the party from what it `had` of a fight to these shares. Returns what it has then."""
    now, postings = dict(had), []
    for hero in {**had, **shares}:
        share = shares.get(hero)
        who = member(scene.fight, hero, share.before.name if share else "")
        joiner = share.before if share and share.joins and not (who or hero in had) else None
        if base := who or joiner:
            wanted = share.changes if share else Changes({}, {})
            posting, now[hero] = _difference(system, base, hero, wanted, had.get(hero, Booked()))
            if joiner or posting.amounts or posting.values:
                own = identity(scene.fight, who) if who else hero
                postings.append(replace(posting, hero=own, joins=as_json(joiner) if joiner else ""))
    if postings:
        scene.recall(BOOKING, lambda: (fight, postings))
        post(system, scene)
    return now


def _difference(
    system: System, who: Combatant, hero: str, wanted: Changes, had: Booked
) -> tuple[Posting, Booked]:
    """Undo and redo leave a hero as they were, whatever has happened to them in between."""
    facts = facts_of(system, who)
    amounts = {key: (asked, got) for key, asked, got in had.amounts}
    shifts = {}
    for key in {**amounts, **wanted.amounts}:
        (asked, got), asks = amounts.get(key, (0, 0)), wanted.amounts.get(key, 0)
        # What found no room is not made up for by a change in the other direction.
        if (asks - got) * (asks - asked) > 0:
            shifts[key] = asks - got
    values = {key: (before, after) for key, before, after in had.values}
    sets = {}
    for key in {**values, **wanted.values}:
        now = facts.values.get(key)
        before, after = values.get(key, (now, now))
        target = wanted.values[key][1] if key in wanted.values else before
        # What has been changed since stays.
        if now == after != target:
            sets[key] = values[key] = before, target
    result = facts_of(system, changed(system, who, Changes(shifts, sets))).amounts
    moved = {key: result.get(key, 0) - facts.amounts.get(key, 0) for key in shifts}
    records = (
        (key, wanted.amounts.get(key, 0), amounts.get(key, (0, 0))[1] + moved.get(key, 0))
        for key in {**amounts, **wanted.amounts}
    )
    return (
        Posting(hero, "", list(shifts.items()), [(key, pair[1]) for key, pair in sets.items()]),
        Booked(
            [record for record in records if any(record[1:])],
            [(key, *pair) for key, pair in values.items() if pair[0] != pair[1]],
        ),
    )


def post(system: System, scene: Scene) -> None:
    """The rule of a party's booking step. A correction before that step runs it again."""
    fight, postings = msgspec.convert(scene.read[BOOKING], tuple[str, list[Posting]])
    for hero, joins, amounts, values in map(msgspec.structs.astuple, postings):
        who = member(scene.fight, hero)
        if joins and not who:
            who = scene[roster.join(scene, from_json(system, joins))]
            scene.tell("log.joins_party", None, who, public=False)
        if who:
            changes = Changes(dict(amounts), {key: (None, value) for key, value in values})
            new = take_on(system, who, changed(system, who, changes))
            others = {fold(each.name) for each in scene.fight.lineup if each.id != who.id}
            become(scene, replace(new, name=who.name) if fold(new.name) in others else new)
            system.changed(scene, scene[who.id])
            if what := tuple(of_one(system, who, scene[who.id])):
                scene.tell(
                    "log.booked" if fight else "log.booked_before",
                    fight=fight,
                    what=what,
                    public=False,
                )
