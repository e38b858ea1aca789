"""Parties: who is in each, and how they are.

A party has a record of its own, its camp, which is a fight that never starts. Laid over that are
its fights that have ended since the camp last caught up. A party with no camp, as all were in
version 1, is the heroes of its latest fight.
"""

import math
import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from encounters.commands.sources import FightMark, Party, Stamp
from encounters.core.model.events import Joined
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant
from encounters.core.spelling import fold
from encounters.core.wording import Refusal, label
from encounters.storage.fights import FightFile, FightHeader
from encounters.storage.files import stamp
from encounters.storage.home import Home
from encounters.systems import SYSTEMS

# The file of the party that has no name.
_USUAL = "_"
# How a command names it.
UNNAMED = "-"


def camp_path(home: Home, rules: str, name: str) -> Path:
    return home.parties / rules / (home.fight(name).name if name else f"{_USUAL}.json")


def open_fight_file(path: Path) -> FightFile:
    return FightFile(path, SYSTEMS)


def _mark(file: FightFile) -> FightMark:
    return FightMark(file.header.id, len(file.history.journal), file.header.ended or 0)


def _last_taken_in(camp: FightFile) -> FightMark:
    return Stamp.read(camp.history.fight.party).last_fight


class Parties:
    """Those of one rule system."""

    def __init__(self, home: Home, rules: str) -> None:
        self._home, self._rules = home, rules
        self._files: dict[Path, FightFile] = {}

    def names(self) -> list[str]:
        """The one that was played last comes first."""
        played = self.played()
        return sorted(played, key=played.__getitem__, reverse=True)

    def spellings(self) -> list[str]:
        return [name or UNNAMED for name in self.names()]

    def played(self) -> dict[str, float]:
        """When each was last played."""
        camps = camp_path(self._home, self._rules, "").parent.glob("*.json")
        times = [
            (found[1] / 1e9, "" if path.stem == _USUAL else path.stem)
            for path in camps
            if (found := stamp(path))
        ]
        times += [(header.ended or 0, header.party) for _, header in self._ended()]
        return {name: when for when, name in sorted(times)}

    def party(self, name: str, *, but: str = "") -> Party | None:
        """`but` is a fight that does not count."""
        fights = [
            (each, header) for each, header in self._ended() if header.party == name and each != but
        ]
        camp = self._read(camp_path(self._home, self._rules, name))
        if not camp.exists:
            found = (self.of_fight(each) for each, _ in reversed(fights))
            return next(filter(None, found), None)
        members = {fold(who.name): who for who in camp.history.fight.lineup if who.side == "heroes"}
        source, seen = name, _last_taken_in(camp)
        since = seen.ended or camp.header.made
        for each, header in fights:
            if (header.ended or 0) < since:
                continue
            file = self._fight(each)
            if (now := _mark(file)) != seen:
                members |= {fold(who.name): who for who in self._heroes(file)}
                source, seen = each, now
        alive = [who for who in members.values() if who.status != "dead"]
        dead = [who.name for who in members.values() if who.status == "dead"]
        mark = Stamp(seen, len(camp.history.journal))
        return Party(source, mark, alive, name, dead) if members else None

    def is_behind(self, name: str) -> bool:
        """Whether a fight has ended that the party's camp does not know of."""
        party, camp = self.party(name), self._read(camp_path(self._home, self._rules, name))
        return party is not None and party.stamp.last_fight != _last_taken_in(camp)

    def of_fight(self, name: str) -> Party | None:
        file = self._fight(name)
        heroes = [who for who in self._heroes(file) if who.status != "dead"]
        return Party(name, Stamp(_mark(file)), heroes, file.header.party) if heroes else None

    def _ended(self) -> list[tuple[str, FightHeader]]:
        """The earliest first."""
        headers = [
            (f.name, f.header) for f in self._home.fights() if isinstance(f.header, FightHeader)
        ]
        own = [
            (name, h) for name, h in headers if h.ended and h.rules == self._rules and not h.demo
        ]
        return sorted(own, key=lambda each: each[1].ended or 0)

    def _read(self, path: Path) -> FightFile:
        if path not in self._files:
            self._files[path] = open_fight_file(path)
        file = self._files[path]
        file.refresh()
        return file

    def _fight(self, name: str) -> FightFile:
        file = self._read(self._home.fight(name))
        if not file.exists:
            raise self._home.no_such_fight(name)
        if file.header.rules != self._rules:
            raise Refusal("error.other_rules", name=name, rules=label(file.header.rules))
        return file

    def _heroes(self, file: FightFile) -> list[Combatant]:
        heroes = sorted(
            (who for who in file.history.fight.lineup if who.side == "heroes"),
            key=lambda who: who.id,
        )
        return [
            replace(who, origin=self._origin(file, who)) if who.entry and not who.origin else who
            for who in heroes
        ]

    def _origin(self, file: FightFile, hero: Combatant) -> Sheet | None:
        """Version 1 kept no entry's sheet, but the first fight that a hero joined has it."""
        steps = ((step, event) for step in file.history.backwards() for event in step.events)
        step, joined = next(
            (s, e.combatant)
            for s, e in steps
            if isinstance(e, Joined) and e.combatant.id == hero.id
        )
        earlier = [
            name
            for name, header in self._ended()
            if (header.ended or 0) < (file.header.ended or math.inf)
        ]
        for name in earlier[-1:]:
            with suppress(Refusal):
                before = self._fight(name)
                for same in (
                    who
                    for who in before.history.fight.lineup
                    if who.name == joined.name and who.entry
                ):
                    return same.origin or self._origin(before, same)
        # Values given on joining are the hero's own, and cannot be told from the entry's.
        sheet: Sheet = joined.sheet
        return None if re.search(r" '?(?!ini=|side=|name=)\S+=", step.line) else sheet
