"""A saved fight: a header, and the journal with one document for each entry."""

import os
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from tinydb.table import Document

from encounters.core.model.events import shared, typed
from encounters.core.model.state import Combatant, Fight, Phase
from encounters.core.play.history import Correction, History, JournalEntry, Step, Turnover
from encounters.storage.database import DAMAGE, Database, Tables, document, record
from encounters.storage.versions import FileFormat


def _version_2(tables: Tables) -> Tables:
    """Version 1 called the counterattack `counter`, which is a counter of points now."""
    old, new = re.compile(rb'(?<!\\)"name\.counter"'), b'"name.counterattack"'
    for entry in tables.get("journal", {}).values():
        if old.search(events := bytes(entry.get("events", b""))):
            entry["events"] = msgspec.Raw(old.sub(new, events))
    return tables


FORMAT = FileFormat[Tables](_version_2)
# From this many steps on, memory matters more than the time that saving it takes.
_LONG = 5000


class FightHeader(Struct, frozen=True, kw_only=True):
    """Besides the system, what a list of fights shows without replaying them."""

    rules: str
    # Tells a fight from another that was later saved under the same name.
    id: str
    made: float = 0
    demo: bool = False
    phase: Phase = "preparing"
    round: int = 0
    combatants: int = 0
    # When it ended, which decides whose heroes are the party.
    ended: float | None = None
    party: str = ""


def new_header(rules: str, *, demo: bool = False) -> FightHeader:
    return FightHeader(rules=rules, id=os.urandom(16).hex(), made=time.time(), demo=demo)


def read_header(database: Database) -> FightHeader:
    try:
        return record(database.documents("header")["1"], FightHeader)
    except DAMAGE:
        raise database.distrust() from None


class FightFile:
    def __init__(self, path: Path, fighters: dict[str, type[Combatant]]) -> None:
        self.header = new_header("")
        self.history = History()
        self._database = Database(path, FORMAT)
        self._fighters = fighters
        self._last_read: object = None

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def exists(self) -> bool:
        return self._database.exists

    def refresh(self) -> list[Turnover]:
        """Catch up with the file. `history` is a new object if anything changed."""
        if not self._database.refresh() or not self.exists:
            return []
        header, journal = read_header(self._database), self._database.documents("journal")
        if header.rules not in self._fighters:
            raise self._database.distrust()
        known = len(self.history.journal)
        continues = header.id == self.header.id and journal.get(str(known)) == self._last_read
        if continues and known == len(journal):
            # Only touched, as opening it or a syncing program does.
            history = self.history
        else:
            history = self.history.fork() if continues else History()
        try:
            numbers = range(len(history.journal) + 1, len(journal) + 1)
            entries = (self._entry(journal[str(n)], header.rules) for n in numbers)
            turnovers = [history.add(entry) for entry in entries]
            whole = _fits(header, history.fight)
        except DAMAGE:
            whole = False
        if not whole:
            raise self._database.distrust()
        if header.id == self.header.id and not continues:
            # An earlier copy was put back.
            turnovers = history.since(self.history)
        self.header, self.history, self._last_read = header, history, journal.get(str(len(journal)))
        return turnovers

    def _entry(self, stored: Any, rules: str) -> JournalEntry:
        entry: JournalEntry = record(stored, cast(Any, JournalEntry))
        if isinstance(entry, Correction):
            steps = (s if isinstance(s, int) else self._typed(s, rules) for s in entry.steps)
            return replace(entry, steps=tuple(steps))
        return self._typed(entry, rules) if isinstance(entry, Step) else entry

    def _typed(self, step: Step, rules: str) -> Step:
        events = [typed(event, self._fighters[rules]) for event in step.events]
        is_long = len(self._database.documents("journal")) > _LONG
        return replace(step, events=tuple(map(shared, events) if is_long else events))

    def save(self, history: History) -> bool:
        """Write a continuation of `history`. False if another process got there first."""
        fight = history.fight
        ended = (self.header.ended or time.time()) if fight.phase == "ended" else None
        header = replace(
            self.header,
            phase=fight.phase,
            round=fight.round,
            combatants=len(fight.order),
            ended=ended,
            party=fight.party_name,
        )
        with self._database.locked():
            if self._database.stale:
                return False
            # After the file was deleted under us, that is the whole journal.
            saved = len(self._database.documents("journal"))
            with self._database.writing(header) as tables:
                tables.table("journal").insert_multiple(
                    _documents(history.journal[saved:], saved + 1)
                )
        self.header, self.history = header, history
        self._last_read = self._database.documents("journal").get(str(len(history.journal)))
        return True


def _fits(header: FightHeader, fight: Fight) -> bool:
    """A journal that has lost its end must not pass for a shorter fight."""
    stated = header.phase, header.round, header.combatants
    sound = fight.combatants.keys() == set(fight.order) >= set(fight.turn)
    return sound and stated == (fight.phase, fight.round, len(fight.order))


def _documents(entries: Iterable[JournalEntry], first: int) -> Iterable[Document]:
    return (Document(document(entry), number) for number, entry in enumerate(entries, first))
