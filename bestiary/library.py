"""The bestiary: the GM's entries in a TinyDB file, laid over the starter content."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from bestiary.entry import BEINGS, CREATURE, HERO, Entry, Key, Stored, as_stored, key_of
from bestiary.starter import map_names, reworded, shipped_map, starter, starter_keys
from encounters.commands.sources import Creature
from encounters.core.model.sheets import Gear, Shelf
from encounters.core.play.scene import OutsideWrite
from encounters.core.spelling import clean, find, fold
from encounters.core.system import System
from encounters.core.wording import LANGUAGES, Msg, Refusal, language, msg
from encounters.storage.database import Database, Document, Tables
from encounters.storage.files import locked
from encounters.storage.home import Home
from encounters.storage.text import decode, read_limited
from encounters.storage.versions import FileFormat
from encounters.systems import SYSTEMS
from encounters.table.encounter import rules_file

# Merging and gaps are imported where they are used, so that a fight's first frame does not wait.
if TYPE_CHECKING:
    from bestiary.gaps import Need
    from bestiary.merge import Merge

# Versions 2 and 3 only add keys. An earlier release would drop them unsaid.
FORMAT = FileFormat[Tables](lambda tables: tables, lambda tables: tables)

# What is to be stored under each key. A write returns those that undo it.
Changes = Mapping[Key, Stored | None]


class Bestiary:
    def __init__(self, home: Home, *, as_shipped: bool = False) -> None:
        """`as_shipped` shows the starter content alone, whatever the GM has made of it."""
        self.home, self._as_shipped = home, as_shipped
        self._database = Database(home.bestiary, FORMAT, empty_is_new=True)
        self._rules = cache(partial(rules_file, home))
        self._own: dict[Key, tuple[int, Stored]] = {}
        self._strays: list[Msg] = []
        self._merged: dict[tuple[str, str], tuple[dict[Key, Entry], dict[Key, Key]]] = {}

    def system(self, rules: str) -> System:
        return self._rules(rules).system()

    def entries(self, rules: str) -> Mapping[Key, Entry]:
        """The same object until something changes, so others may cache by it."""
        return self._view(rules)[0]

    def find(self, rules: str, kind: str, name: str) -> Entry | None:
        """By its name or, for a starter entry, by its name in the other language."""
        entries, aliases = self._view(rules)
        key = key_of(rules, kind, name)
        return entries.get(key) or entries.get(aliases.get(key, key))

    def translated(self, rules: str, kind: str, name: str) -> Entry | None:
        """The untouched starter entry that has this name in the other language, in that one."""
        key = key_of(rules, kind, name)
        found = self.find(rules, kind, name) if key in starter_keys(rules) else None
        if found is None or isinstance(found, Stored):
            return None
        others = (e for code in LANGUAGES if code != language() for e, _ in starter(rules, code))
        return next((entry for entry in others if entry.key == key), None)

    def strays(self) -> list[Msg]:
        """What the file holds that is no entry of any system. It stays there as it is."""
        self._refresh()
        return self._strays

    def own(self, rules: str) -> dict[Key, Entry]:
        """The GM's entries, without the starter content, whose numbers are invented."""
        return {key: e for key, e in self.entries(rules).items() if isinstance(e, Stored)}

    def granted(self, rules: str) -> set[str]:
        """The manoeuvres that the GM's traits grant, told from the plain values."""
        values = (entry.values for entry in self.own(rules).values())
        traits = (trait for each in values for trait in (each, *each.get("traits", ())))
        return {word for trait in traits for word in trait.get("grants", ())}

    def is_shipped(self, rules: str, kind: str, name: str) -> bool:
        """Whether the name leads to starter content that the GM has not made their own."""
        return not isinstance(self.find(rules, kind, name), Stored)

    def revise(self, decide: Callable[[], Changes]) -> Changes:
        """Read, decide and write under one lock, so that no other program comes in between."""
        with locked(self.home.bestiary):
            self._refresh()
            changes = decide()
            return self._write(changes) if changes else {}

    def changes(self, entries: Iterable[Entry] = (), remove: Iterable[Entry] = ()) -> Changes:
        """An entry takes the place of any with its name, also of one that is to be removed."""
        changes: dict[Key, Stored | None] = {}
        entries, remove = list(entries), list(remove)
        for entry in remove:
            shipped = entry.key in starter_keys(entry.rules) and not self._is_apart(entry.key)
            gone = Stored(rules=entry.rules, kind=entry.kind, name=entry.name, deleted=True)
            changes[entry.key] = gone if shipped else None
        renames = len(entries) == len(remove) == 1
        return changes | {e.key: self._stored(e, remove[0] if renames else e) for e in entries}

    def _is_apart(self, key: Key) -> bool:
        return key in self._own and self._own[key][1].apart

    def _stored(self, entry: Entry, old: Entry) -> Stored:
        new, (held,) = as_stored(entry), self.as_written([old.key]).values()
        is_starters = entry.key in starter_keys(entry.rules)
        apart = is_starters and (held.apart if held and old.key == entry.key else new.apart)
        names = (*(held.formerly if held else ()), old.name)
        return replace(
            new,
            language=language() if is_starters and not apart else "",
            formerly=tuple(name for name in dict.fromkeys(names) if fold(name) != fold(new.name)),
            apart=apart,
            source=new.source or (held.source if held else None),
        )

    def save(self, entries: Iterable[Entry] = (), remove: Iterable[Entry] = ()) -> Changes:
        return self.revise(partial(self.changes, entries, remove))

    def as_written(self, keys: Iterable[Key]) -> Changes:
        """What is stored under those keys, as of this program's last look or write."""
        return {key: self._own[key][1] if key in self._own else None for key in keys}

    def take_back(self, undo: Changes, written: Changes) -> None:
        """Unless another program has changed what was `written`, as its edit would be lost."""

        def checked() -> Changes:
            for key, now in self.as_written(written).items():
                if now != written[key]:
                    raise Refusal("stored.changed_since", name=now.name if now else key[2])
            return undo

        self.revise(checked)

    def merged(self, base: Entry, edited: Entry) -> "Merge":
        """An edit of `base`, together with whatever has been saved to that entry since."""
        from bestiary.merge import Merge

        now = self.find(base.rules, base.kind, base.name)
        return Merge(self.system(base.rules), base, edited, now or base)

    def supply(
        self, system: System, entry_name: str, kind: str, gear: str, key: str, value: str
    ) -> None:
        """Fill in a number for all who share it and lack it. `kind` and `gear` may be empty."""
        from bestiary.gaps import Gap
        from bestiary.supplies import supplied

        def changed() -> Changes:
            own = self.find(system.key, CREATURE, entry_name)
            everyone = self.entries(system.key).values()
            return self.changes(supplied(system, everyone, own, Gap(kind, gear, key), value))

        # Once without the lock, so that having nothing to do needs no writable folder.
        if changed():
            self.revise(changed)

    def needs(self, rules: str) -> list["Need"]:
        from bestiary.gaps import needs

        return needs(self.system(rules), self.own(rules).values())

    def answer(self, rules: str, answers: Sequence[tuple["Need", str]]) -> Changes:
        """Fill in the book's numbers for every hero who lacks them."""
        from bestiary.supplies import answered

        system = self.system(rules)
        return self.revise(
            lambda: self.changes(answered(system, self.own(rules).values(), answers))
        )

    def _write(self, changes: Changes) -> Changes:
        old = {key: self._own[key] for key in changes if key in self._own}
        first = max((each.doc_id for each in self._database.documents("entries")), default=0) + 1
        stored = [entry for entry in changes.values() if entry]
        new = {entry.key: (number, entry) for number, entry in enumerate(stored, first)}
        with self._database.writing():
            table = self._database.table("entries")
            table.remove(doc_ids=[number for number, _ in old.values()])
            table.insert_multiple(Document(e, number) for number, e in new.values())
        self._own = {key: held for key, held in self._own.items() if key not in old} | new
        self._merged.clear()
        return {key: old[key][1] if key in old else None for key in changes}

    def _refresh(self) -> None:
        if self._as_shipped or not self._database.refresh():
            return
        documents = self._database.documents("entries")
        self._own, self._strays = {}, []
        self._merged.clear()
        for held in documents:
            try:
                entry = held.read(Stored)
            except (msgspec.MsgspecError, UnicodeError):
                name = _name_in(held)
                path = str(self._database.path)
                self._strays.append(
                    msg("stored.stray", number=held.doc_id, name=clean(name), path=path)
                )
                continue
            if entry.rules in SYSTEMS:
                self._own[entry.key] = held.doc_id, entry
            else:
                self._strays.append(
                    msg("stored.rules", name=clean(entry.name), rules=clean(entry.rules))
                )

    def _view(self, rules: str) -> tuple[dict[Key, Entry], dict[Key, Key]]:
        """The entries, and for each name of a starter entry the key of what it now stands for."""
        self._refresh()
        if (rules, language()) not in self._merged:
            own = {key: entry for key, (_, entry) in self._own.items() if key[0] == rules}
            entries: dict[Key, Entry] = {}
            aliases: dict[Key, Key] = {}
            for entry, names in starter(rules, language()):
                keys = [key_of(rules, entry.kind, name) for name in names]
                edits = (entry.key, *(key for key in keys if not self._is_apart(key)))
                edited = next((key for key in edits if key in own), None)
                aliases |= dict.fromkeys(keys, edited or entry.key)
                entries |= {} if edited else {entry.key: entry}
            entries |= {
                key: entry if entry.language in ("", language()) else reworded(entry)
                for key, entry in own.items()
                if not entry.deleted
            }
            self._merged[rules, language()] = entries, aliases
        return self._merged[rules, language()]

    # What a fight asks of a library.

    def creature(self, system: System, name: str) -> Creature | None:
        entry = self.find(system.key, CREATURE, name)
        if entry is None:
            return None
        # Under the name that was typed, so that a script works whatever the language.
        names = (each for _, both in starter(system.key, language()) for each in both)
        typed = (each for each in (entry.name, *names) if fold(each) == fold(name))
        return replace(entry.creature(system), name=next(typed, entry.name))

    def entry(self, system: System, name: str) -> Creature | None:
        if creature := self.creature(system, name):
            return creature
        beings = (e for e in self.entries(system.key).values() if e.kind in BEINGS)
        renamed = (e for e in beings if isinstance(e, Stored) and find(name, e.formerly))
        return next((entry.creature(system) for entry in renamed), None)

    def creature_names(self, system: System) -> list[str]:
        return [entry.name for entry in self.entries(system.key).values() if entry.kind in BEINGS]

    def shelf(self, system: System) -> Shelf:
        return cache(partial(self._gear, system))

    def _gear(self, system: System, kind: str) -> dict[str, Gear]:
        record = system.layout.slot(kind).record
        entries, aliases = self._view(system.key)
        pieces = {key: entry for key, entry in entries.items() if entry.kind == kind}
        # A faulty piece is named wherever the bestiary is listed, and must not stop the others.
        listed = {key: e.record(system) for key, e in pieces.items() if not e.fault(system)}
        gear = {
            name: piece
            for names, piece in system.stock()
            for name in names
            if isinstance(piece, record)
        }
        gear |= {alias[2]: listed[key] for alias, key in aliases.items() if key in listed}
        own = {piece.name: piece for piece in listed.values()}
        taken = {key[2] for key in pieces}
        return own | {name: piece for name, piece in gear.items() if fold(name) not in taken}

    def drawing(self, name: str) -> str:
        if shipped := shipped_map(name):
            return shipped
        path = Path(name).expanduser() if name.startswith("~/") else Path(name)
        return decode(read_limited(path, clean(name)), clean(name))

    def drawing_names(self) -> list[str]:
        return map_names()

    def stored(self, system: System, name: str) -> Stored | None:
        (held,) = self.as_written([self._key(system, name)]).values()
        return held

    def _key(self, system: System, name: str) -> Key:
        found = self.find(system.key, CREATURE, name)
        return found.key if found else key_of(system.key, CREATURE, name)

    def keep(self, system: System, write: OutsideWrite, *, undo: bool) -> bool:
        kind, values = HERO if write.value["side"] == "heroes" else CREATURE, write.value["sheet"]
        before = msgspec.convert(write.before, Stored) if write.before else None

        def changes() -> Changes:
            now = self.stored(system, write.name)
            if undo:
                untouched = now and (now.kind, now.values) == (kind, values)
                return {self._key(system, write.name): before} if untouched else {}
            old = self.find(system.key, kind, write.name) or Entry(
                rules=system.key, name=write.name
            )
            return self.changes([replace(old, kind=kind, values=values)]) if now == before else {}

        return bool(self.revise(changes))


def _name_in(stray: Document) -> str:
    try:
        return str(stray.get("name", "?"))
    except (msgspec.MsgspecError, UnicodeError):
        return "?"
