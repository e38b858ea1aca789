"""A party as versions 1 and 2 had it, for its one upgrade.

Its file held a fight that never starts. Laid over that were its fights that had ended since the
file last caught up. A party with no file was the heroes of its latest fight.
"""

import math
import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from encounters.core.model.events import Joined
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant
from encounters.core.spelling import fold
from encounters.core.wording import Refusal
from encounters.storage.fights import FightFile, FightHeader
from encounters.storage.home import Home
from encounters.systems import SYSTEMS


class Mark(NamedTuple):
    """A fight at one step, a rest after its end included."""

    id: str = ""
    steps: int = 0
    ended: float = 0

    @classmethod
    def read(cls, text: str) -> "Mark":
        """Version 1 wrote only the fight's id and steps."""
        parts = re.fullmatch(r"(?:(\w*)/(\d{1,9})(?:/(\d+\.?\d*))?)?(?:\+\d{1,9})?", text)
        fight, steps, ended = parts.groups("") if parts else ("",) * 3
        return cls(fight, int(steps or 0), float(ended or 0))


def is_released_end(header: FightHeader, rules: str) -> bool:
    return bool(header.ended and header.rules == rules and not (header.demo or header.name))


class ReleasedParties:
    def __init__(self, home: Home, rules: str) -> None:
        self._home, self._fight = home, cache(self._read)
        headers = ((f.name, f.header) for f in home.fights() if isinstance(f.header, FightHeader))
        own = ((name, header) for name, header in headers if is_released_end(header, rules))
        # The earliest first.
        self._ended = sorted(own, key=lambda each: each[1].ended or 0)

    def heroes(self, name: str, camp: FightFile) -> list[Combatant]:
        fights = [(each, header) for each, header in self._ended if header.party == name]
        if not camp.exists:
            lineups = (self._heroes(self._fight(each)) for each, _ in reversed(fights))
            living = ([who for who in heroes if who.status != "dead"] for heroes in lineups)
            return next(filter(None, living), [])
        members = {fold(who.name): who for who in camp.history.fight.lineup if who.side == "heroes"}
        seen = Mark.read(camp.history.fight.party)
        since = seen.ended or camp.header.made
        for each, header in fights:
            if (ended := header.ended or 0) >= since:
                file = self._fight(each)
                if (now := Mark(header.id, len(file.history.journal), ended)) != seen:
                    members |= {fold(who.name): who for who in self._heroes(file)}
                    seen = now
        return list(members.values())

    def _read(self, name: str) -> FightFile:
        file = FightFile(self._home.fight(name), SYSTEMS)
        file.refresh()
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
            for name, header in self._ended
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
