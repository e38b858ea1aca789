"""Laying a fight's outcome on a party: once, and after that only what has changed in it."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from encounters.commands import roster
from encounters.commands.edits import become
from encounters.commands.lasting import (
    Changes,
    Facts,
    Key,
    changed,
    facts_of,
    is_presence,
    lacking,
    take_on,
)
from encounters.commands.news import joined_as
from encounters.commands.sources import as_json, from_json
from encounters.core.mechanics.sightings import numbered
from encounters.core.model.sheets import COUNTERS
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Msg
from encounters.log.differences import of_one
from encounters.party.outcome import Share

# The key under which a party's step keeps what it booked.
BOOKING = "booking"
# And the id of the fight that it came from.
FIGHT = "fight"


class Booked(Struct, frozen=True, omit_defaults=True):
    """What a party has of one hero's share in one fight."""

    # What the fight asked for, and how much of that there was room for.
    amounts: list[tuple[Key, int, int]] = []
    # What the party had, and what the fight made of it.
    values: list[tuple[Key, Any, Any]] = []
    # Gear that had to take another name, because the hero had such a piece by then.
    renamed: dict[str, str] = {}


class Posting(Struct, frozen=True, omit_defaults=True):
    """One hero's changes, as a party's step keeps them."""

    hero: str
    # In JSON, for one who is new to the party.
    joins: str = ""
    amounts: list[tuple[Key, int]] = []
    values: list[tuple[Key, Any]] = []
    lacking: list[Msg] = []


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
            if joiner or posting.amounts or posting.values or posting.lacking:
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
    values = {key: (before, after) for key, before, after in had.values}
    renamed = had.renamed | _clashes(facts, wanted, values, had.renamed)
    wanted = _under_names(wanted, renamed)
    shifts = {}
    for key in {**amounts, **wanted.amounts}:
        (asked, got), asks = amounts.get(key, (0, 0)), wanted.amounts.get(key, 0)
        # What found no room is not made up for by a change in the other direction.
        if (asks - got) * (asks - asked) > 0:
            shifts[key] = asks - got
    due: dict[Key, tuple[Any, Any]] = {}
    for key in {**values, **wanted.values}:
        before, after = values.get(key) or (facts.values.get(key), wanted.values[key][0])
        if after != (target := wanted.values[key][1] if key in wanted.values else before):
            due[key] = before, target
    missed = lacking(system, who, Changes(shifts, due))
    # What has been changed since stays, and so does a counter that has more from elsewhere.
    stays = {key for key in due if key in values and facts.values.get(key) != values[key][1]}
    pieces = {key[:3] for key in stays if is_presence(key)} | {
        ("gear", COUNTERS.attribute, key[1])
        for key, left in facts.amounts.items()
        if key[0] == "left" and left + shifts.get(key, 0) > 0 and _unmakes(due, values, key[1])
    }
    sets = {key: pair for key, pair in due.items() if key not in stays and key[:3] not in pieces}
    shifts = {key: by for key, by in shifts.items() if key[:3] not in pieces or key[3] == "max"}
    result = facts_of(system, changed(system, who, Changes(shifts, sets))).amounts
    moved = {key: result.get(key, 0) - facts.amounts.get(key, 0) for key in shifts}
    records = (
        (key, wanted.amounts.get(key, 0), amounts.get(key, (0, 0))[1] + moved.get(key, 0))
        for key in {**amounts, **wanted.amounts}
    )
    return (
        Posting(hero, "", list(shifts.items()), [(k, pair[1]) for k, pair in sets.items()], missed),
        Booked(
            [record for record in records if any(record[1:])],
            [(key, old, new) for key, (old, new) in (values | sets).items() if old != new],
            renamed,
        ),
    )


def _unmakes(due: Mapping[Key, tuple[Any, Any]], had: Collection[Key], counter: str) -> bool:
    key = "gear", COUNTERS.attribute, counter, "name"
    return key in had and key in due and due[key][1] is None


def _clashes(
    facts: Facts, wanted: Changes, had: Collection[Key], renamed: Mapping[str, str]
) -> dict[str, str]:
    carried = [key[2] for key in facts.values if is_presence(key)]
    return {
        key[2]: numbered(key[2], 1, carried)[0]
        for key, (before, _) in wanted.values.items()
        if is_presence(key) and before is None and key in facts.values
        if key not in had and key[2] not in renamed
    }


def _under_names(changes: Changes, renamed: Mapping[str, str]) -> Changes:
    def moved(key: Key) -> Key:
        return (*key[:2], renamed.get(key[2], key[2]), key[3]) if key[0] == "gear" else key

    values = {moved(key): pair for key, pair in changes.values.items()}
    values |= {
        key: (None, key[2]) for key in values if is_presence(key) and key[2] in renamed.values()
    }
    return Changes({moved(key): by for key, by in changes.amounts.items()}, values)


def post(system: System, scene: Scene) -> None:
    """The rule of a party's booking step. A correction before that step runs it again."""
    fight, postings = msgspec.convert(scene.read[BOOKING], tuple[str, list[Posting]])
    for hero, joins, amounts, values, missed in map(msgspec.structs.astuple, postings):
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
            for each in missed:
                scene.tell("log.note", tone="note", public=False, text=each)
