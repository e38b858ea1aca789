"""What a fight has done to its heroes, read from its own journal alone."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from encounters.commands.lasting import Changes, at_rest, changes_between
from encounters.commands.news import joined_as
from encounters.commands.sources import from_json
from encounters.commands.updates import same_edition
from encounters.core.model.events import Changed, Joined, Left
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.history import History, Step
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.storage.fights import FightHeader


class Part(NamedTuple):
    """One hero, from the start of a fight until its end or until they were removed."""

    party: str
    hero: str
    before: Combatant
    after: Combatant
    # Whether they have no party yet.
    joins: bool
    # A fight that has ended can be started again. This is the start, and which one it is.
    start: Step
    bout: int


class Share(NamedTuple):
    """What one hero's party has to book."""

    # As they came into the fight.
    before: Combatant
    joins: bool
    changes: Changes


# By party, and then by hero.
Outcome = dict[str, dict[str, Share]]


class Due(NamedTuple):
    outcome: Outcome
    # What the parties had of it already when they were upgraded from version 2.
    upgraded: Outcome

    def digests(self) -> dict[str, str]:
        return {party: self._digest(party) for party in self.outcome | self.upgraded}

    def _digest(self, party: str) -> str:
        # Imported here, as it loads OpenSSL, and opening a fight needs no digest.
        import hashlib

        shares = self.outcome.get(party, {}).items()
        changes = [(hero, [list(each.items()) for each in share.changes]) for hero, share in shares]
        return hashlib.sha256(msgspec.json.encode(changes)).hexdigest()[:16]


def due(system: System, header: FightHeader, history: History, *, so_far: bool = False) -> Due:
    """With `so_far`, a fight that is under way counts as if it ended now."""
    if header.demo:
        return Due({}, {})
    parts = list(_parts(system, history, so_far=so_far))
    if header.copied:
        parts = _since_copied(system, history, header.copied, parts)
    upgraded = _parts(system, history.up_to(header.upgraded), so_far=False)
    return Due(_outcome(system, parts), _outcome(system, list(upgraded)))


def _since_copied(system: System, history: History, entries: int, parts: list[Part]) -> list[Part]:
    """What had happened when it was copied is the original's to book."""
    copied = history.up_to(entries)
    earlier = {(p.bout, p.after.id): p for p in _parts(system, copied, so_far=True)}
    own_steps = set(map(id, history.journal[entries:]))
    return [
        part._replace(before=old.after, joins=part.joins and copied.fight.phase != "ended")
        if (old := earlier.get((part.bout, part.after.id))) and id(part.start) not in own_steps
        else part
        for part in parts
    ]


def _outcome(system: System, parts: list[Part]) -> Outcome:
    outcome: Outcome = {}
    for party, hero, before, after, joins, *_ in parts:
        before = same_edition(system, before, after)
        first = Share(at_rest(system, before), joins and after.status != "dead", Changes({}, {}))
        amounts, values = outcome.setdefault(party, {}).setdefault(hero, first).changes
        more = changes_between(system, before, after)
        amounts |= {key: amounts.get(key, 0) + by for key, by in more.amounts.items()}
        values |= {key: (values.get(key, pair)[0], pair[1]) for key, pair in more.values.items()}
    return outcome


def _parts(system: System, history: History, *, so_far: bool) -> Iterator[Part]:
    if history.fight.phase == "preparing":
        return
    starts = [
        (number, step)
        for number, step in enumerate(history.steps(), 1)
        if any(isinstance(e, Changed) and e.values.get("phase") == "running" for e in step.events)
    ]
    ends = [*(number for number, _ in starts[1:]), history.length + 1]
    counted = starts if so_far or history.fight.phase == "ended" else starts[:-1]
    for bout, (first, start) in enumerate(counted):
        fight = history.before(ends[bout])
        bases = as_they_came(history, ends[bout], first if bout else 0)
        for who in (*_removed(history, first, ends[bout]), *fight.lineup):
            if who.member:
                party, hero = who.member.party, who.member.hero
                before = from_json(system, who.member.taken)
                yield Part(party, hero, before, who, False, start, bout)
            elif who.side == "heroes" or bases[who.id].side == "heroes":
                joins = who.side == "heroes" and who.id in fight.combatants
                hero = fold(joined_as(fight, who))
                yield Part(own_party(fight), hero, bases[who.id], who, joins, start, bout)


def _removed(history: History, first: int, end: int) -> Iterator[Combatant]:
    for number, step in enumerate(history.steps(first + 1)[: end - first - 1], first + 1):
        for event in step.events:
            if isinstance(event, Left):
                yield history.before(number).combatants[event.id]


def as_they_came(history: History, end: int, restart: int) -> dict[int, Combatant]:
    """Everyone as they joined before step `end`, or as a `restart` found them."""
    bases = dict(history.before(restart).combatants) if restart else {}
    for number, step in enumerate(
        history.steps(restart or 1)[: end - (restart or 1)], restart or 1
    ):
        bases |= {e.combatant.id: e.combatant for e in step.events if isinstance(e, Joined)}
        if step.line.startswith("party") and not step.rules:
            # Up to version 2, that overwrote those who were there already.
            touched = {event.id for event in step.events if isinstance(event, Changed)}
            bases |= {who.id: who for who in history.before(number + 1).lineup if who.id in touched}
    return bases


def own_party(fight: Fight) -> str:
    """The one that it has brought, or else that of its first hero, or the one without a name."""
    members = (who.member for who in fight.combatants.values() if who.member)
    return fight.party_name if fight.party else next((each.party for each in members), "")
