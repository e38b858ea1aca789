"""A saved fight: a header, and the journal with one document for each entry."""

import os
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import force_setattr, replace

from encounters.core.model.events import restore_types, shared
from encounters.core.model.state import Combatant, Fight, Phase
from encounters.core.play.history import Correction, History, HistoryChange, JournalEntry, Step
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.storage.database import DAMAGE, Database, Document, Tables, record
from encounters.storage.files import locked, stamp
from encounters.storage.versions import FileFormat


def _version_2(tables: Tables) -> Tables:
    """Version 1 called the counterattack `counter`, which is a counter of points now."""
    old, new = re.compile(rb'("key":\s*)"name\.counter"'), rb'\1"name.counterattack"'
    journal = tables.get("journal", {})
    for number, entry in journal.items():
        if old.search(text := msgspec.json.encode(entry)):
            journal[number] = Raw(old.sub(new, text))
    return tables


def _version_3(tables: Tables) -> Tables:
    """Up to version 2 a party was worked out from its fights, so it has all that they did."""
    header = record(tables["header"]["1"], dict[str, object])
    if header.get("phase") == "ended" and "copied" not in header:
        tables["header"]["1"] = header | {"upgraded": len(tables.get("journal", ()))}
    return tables


FORMAT = FileFormat[Tables](_version_2, _version_3)
# From this many steps on, memory matters more than the time that saving it takes.
_LONG = 5000
# How many entries are decoded together.
_AT_ONCE = 500
_END_BYTES = 2000
_HEADER = re.compile(rb'"header":\{"1":(\{"format"[^{}]*(?:\{[^{}]*\}[^{}]*)?\})')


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
    ended: float | None = None
    party: str = ""
    # The name that it was last saved under. Versions 1 and 2 kept none.
    name: str = ""
    # For each party, a digest of what that should have booked from this fight.
    booked: dict[str, str] = {}
    # How many entries of the journal it had when it was copied, or when it had ended in version 2.
    copied: int = 0
    upgraded: int = 0
    # When players last saw something happen in it while it ran.
    shown: float = 0
    # For a party: higher than that of any other when it was last played.
    played: int = 0


def new_header(rules: str, *, demo: bool = False) -> FightHeader:
    return FightHeader(rules=rules, id=os.urandom(16).hex(), made=time.time(), demo=demo)


def last_shown(header: FightHeader, modified: float) -> float:
    """Up to version 2, only the file's date tells."""
    if header.name or header.copied or header.phase == "preparing":
        return header.shown
    return header.ended or modified


def as_copy(header: FightHeader, entries: int) -> FightHeader:
    """Another fight, which has yet to do anything to any party."""
    return replace(header, id=new_header("").id, copied=entries, upgraded=0, booked={}, shown=0)


def headers_in(folder: Path) -> dict[str, FightHeader]:
    """Of the files that have one, by name. It stands first or last, so their ends will do."""
    headers = {}
    for path in folder.glob("*.json"):
        with suppress(Refusal, OSError):
            if path.is_file():
                headers[path.stem] = _header_at_an_end(path) or whole_header(path)
    return headers


def _header_at_an_end(path: Path) -> FightHeader | None:
    with path.open("rb") as file, suppress(*DAMAGE):
        ends = file.read(_END_BYTES)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _END_BYTES))
        found = _HEADER.search(file.read()) or _HEADER.search(ends)
        if found and msgspec.json.decode(found[1])["format"] <= FORMAT.version:
            return msgspec.json.decode(found[1], type=FightHeader)
    return None


def whole_header(path: Path) -> FightHeader:
    database = Database(path, FORMAT)
    database.refresh()
    return read_header(database)


def is_copy(name: str, header: FightHeader, others: Iterable[tuple[str, FightHeader]]) -> bool:
    """Whether a file was copied from outside, which leaves it its original's id."""
    return header.name != name and any(
        each.id == header.id and other != name and (each.name == other or other in name)
        for other, each in others
    )


def read_header(database: Database) -> FightHeader:
    try:
        return database.documents("header")[0].read(FightHeader)
    except DAMAGE:
        raise database.distrust() from None


class FightFile:
    def __init__(self, path: Path, systems: Mapping[str, type[System]]) -> None:
        self.header = new_header("")
        self.history = History()
        self._database = Database(path, FORMAT)
        self._systems = systems
        self._last_read: list[Raw] = []

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def exists(self) -> bool:
        return self._database.exists

    def refresh(self) -> list[HistoryChange]:
        """Catch up with the file. `history` is a new object if anything changed."""
        if not self._database.refresh() or not self.exists:
            return []
        header, journal = read_header(self._database), self._journal()
        if header.rules not in self._systems:
            raise self._database.distrust()
        known = len(self.history.journal)
        continues = header.id == self.header.id and journal[:known][-1:] == self._last_read
        if continues and known == len(journal):
            # Only touched, as opening it or a syncing program does.
            history = self.history
        else:
            history = self.history.fork() if continues else History()
        try:
            entries = _entries(journal, len(history.journal), self._systems[header.rules].fighter)
            changes = [history.add(entry) for entry in entries]
            history.house_rules = [dict(each) for each in self._database.documents("rules")]
            whole = _fits(header, history.fight)
        except DAMAGE:
            whole = False
        if not whole:
            raise self._database.distrust()
        if header.id == self.header.id and not continues:
            # An earlier copy was put back.
            changes = history.since(self.history)
        self.header, self.history, self._last_read = header, history, journal[-1:]
        return changes

    def _journal(self) -> list[Raw]:
        documents = sorted(self._database.documents("journal"), key=attrgetter("doc_id"))
        if documents and (documents[0].doc_id, documents[-1].doc_id) != (1, len(documents)):
            raise self._database.distrust()
        return [each.json for each in documents]

    def save(self, history: History, header: FightHeader | None = None) -> bool:
        """Write a continuation of `history`. False if another process got there first."""
        fight = history.fight
        ended = (self.header.ended or time.time()) if fight.phase == "ended" else None
        header = replace(
            header or self.header,
            name=self.path.stem,
            phase=fight.phase,
            round=fight.round,
            combatants=len(fight.order),
            ended=ended,
            party=fight.party_name,
            shown=self._shown(history, header or self.header),
        )
        with locked(self.path):
            if self._database.stale:
                return False
            journal = self._database.table("journal")
            # After the file was deleted under us, that is the whole journal.
            first = len(journal) + 1
            new = [Document(each, n) for n, each in enumerate(history.journal[first - 1 :], first)]
            with self._database.writing(header):
                journal.insert_multiple(new)
                self._save_beside(history)
        self.header, self.history = header, history
        self._last_read = [new[-1].json] if new else self._last_read
        return True

    def _shown(self, history: History, header: FightHeader) -> float:
        new = [e for e in history.journal[len(self.history.journal) :] if isinstance(e, Step)]
        phases = self.header.phase, history.fight.phase
        ran = "running" in phases or any(step.line == "start" for step in new)
        if ran and any(told.in_sight for step in new for told in step.told):
            return time.time()
        found = stamp(self.path)
        return last_shown(header, found[1] / 1e9 if found else 0)

    def _save_beside(self, history: History) -> None:
        """The other tables."""
        if new := history.house_rules[len(table := self._database.table("rules")) :]:
            table.insert_multiple(new)


def _fits(header: FightHeader, fight: Fight) -> bool:
    """A journal that has lost its end must not pass for a shorter fight."""
    stated = header.phase, header.round, header.combatants
    sound = fight.combatants.keys() == set(fight.order) >= set(fight.turn)
    return sound and stated == (fight.phase, fight.round, len(fight.order))


def _entries(journal: list[Raw], known: int, fighter: type[Combatant]) -> Iterator[JournalEntry]:
    """Those after the first `known`."""
    for first in range(known, len(journal), _AT_ONCE):
        entries = record(journal[first : first + _AT_ONCE], list[JournalEntry])
        steps = [
            step
            for entry in entries
            for step in (entry.steps if isinstance(entry, Correction) else (entry,))
            if isinstance(step, Step)
        ]
        restore_types([event for step in steps for event in step.events], fighter)
        for step in steps if len(journal) > _LONG else ():
            force_setattr(step, "events", tuple(map(shared, step.events)))
        yield from entries
