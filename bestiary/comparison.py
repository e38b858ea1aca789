"""What an entry that has been read would do to the bestiary."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bestiary.differences import additions, differences
from bestiary.entry import BEINGS, HERO, Entry, Key, Stored, as_stored, key_of
from bestiary.formats.findings import Found, Skipped
from bestiary.gaps import gaps_in, has_gaps
from bestiary.library import Bestiary
from bestiary.merge import Merge
from bestiary.starter import starter, starter_keys
from bestiary.supplies import Precedents
from encounters.core.system import System
from encounters.core.wording import LANGUAGES, Msg, label, language, msg
from encounters.systems import SYSTEMS

# What a reader has to say even of an entry that the GM knows already: these were passed over.
_WARNINGS = ("not_understood", "twice", "parrying_weapon", "shield_attack")


class Arrival(NamedTuple):
    found: Found
    standing: Literal["new", "changed", "unchanged"]
    # The entry that it was compared with.
    old: Entry | None = None


class EntryChanges:
    """Lays what has been read beside the entries of one system."""

    def __init__(self, bestiary: Bestiary, seen: set[Key], rules: str) -> None:
        self._bestiary, self._seen, self._system = bestiary, seen, bestiary.system(rules)
        self._entries, own = bestiary.entries(rules), bestiary.own(rules)
        self._precedents = Precedents(self._system, own)
        # Entries that the GM has renamed, by the name in their source.
        self._renamed = {
            entry.source.key: entry
            for entry in own.values()
            if isinstance(entry, Stored) and entry.source and entry.formerly
            if entry.source.key in (key_of(rules, entry.kind, name) for name in entry.formerly)
        }

    def weigh(self, found: Found) -> Arrival | Skipped:
        entry, system = found.entry, self._system
        old = self._entries.get(entry.key) or (
            self._renamed.get(entry.key) if found.merges else None
        )
        if (key := old.key if old else entry.key) in self._seen:
            return Skipped(found.place, msg("importing.twice", name=entry.name))
        self._seen.add(key)
        twin = self._bestiary.translated(entry.rules, entry.kind, entry.name)
        if twin and _same(system, twin, entry):
            return Arrival(found, "unchanged", old)
        if old is None:
            return Arrival(self._whole(found, apart=key in starter_keys(entry.rules)), "new")
        if fault := old.fault(system):
            found = self._whole(found)
            return Arrival(found._replace(remarks=(*found.remarks, fault)), "changed", old)
        return self._onto(found, old)

    def _completed(self, entry: Entry) -> tuple[Entry, list[Msg]]:
        """With the numbers that the bestiary has for its gaps."""
        entry, names = self._precedents.complete(entry) if has_gaps(entry) else (entry, [])
        return entry, [msg("assumed.taken_over", names=tuple(names))] if names else []

    def _doubts(self, entry: Entry) -> list[Msg]:
        return self._system.doubts(entry.record(self._system)) if entry.kind in BEINGS else []

    def _whole(self, found: Found, *, apart: bool = False) -> Found:
        entry, taken = self._completed(found.entry)
        remarks = (*found.remarks, *taken, *_gaps(entry), *self._doubts(entry))
        if found.merges or apart:
            source = found.entry if found.merges else None
            entry = replace(as_stored(entry), source=source, apart=apart)
        return found._replace(entry=entry, remarks=remarks)

    def _onto(self, found: Found, old: Entry) -> Arrival:
        system, entry = self._system, found.entry
        if _same(system, old, entry):
            return Arrival(found._replace(remarks=tuple(_warnings(found))), "unchanged", old)
        clashes: list[str] = []
        if found.merges:
            merge = Merge(system, _base(system, old, entry), entry, old)
            entry, clashes = merge.entry, merge.clashes
        entry, taken = self._completed(entry)
        remarks = [*differences(system, old, entry), *taken]
        if clashes and isinstance(old, Stored) and old.source:
            remarks.append(msg("differs.clash", values=tuple(clashes)))
        if found.merges:
            if names := tuple(additions(system, found.entry, entry)):
                remarks.append(msg("differs.stays", names=names))
            entry = replace(as_stored(entry), source=found.entry)
        if has_gaps(entry):
            count = len(list(gaps_in(system, entry.record(system))))
            remarks.append(msg("differs.gaps", count=count))
        remarks += (*_warnings(found), *self._doubts(entry))
        standing: Literal["changed", "unchanged"] = (
            "unchanged" if _same(system, old, entry) else "changed"
        )
        return Arrival(found._replace(entry=entry, remarks=tuple(remarks)), standing, old)


def _warnings(found: Found) -> Iterator[Msg]:
    for remark in found.remarks:
        if not found.merges or remark.key.partition(".")[2] in _WARNINGS:
            yield remark


def _same(system: System, one: Entry, other: Entry) -> bool:
    # Records are compared, since stored values may spell out what is only a default.
    before, after = ((e.kind, e.name, e.tags, e.notes, e.record(system)) for e in (one, other))
    return before == after


def _base(system: System, old: Entry, new: Entry) -> Entry:
    """What the entry was before the GM worked on it, as far as that is known."""
    if not isinstance(old, Stored):
        return old
    if old.source and not old.source.fault(system):
        return old.source
    codes = () if old.apart else (language(), *LANGUAGES)
    shipped = (e for code in codes for e, _ in starter(old.rules, code) if e.key == old.key)
    # Otherwise all that the file states holds. A hero's states even an attribute of 10.
    stated = system.presentation.attributes if new.kind == HERO else ()
    values = {key: old.values[key] for key in stated if key in old.values}
    return next(shipped, Entry(rules=old.rules, name=old.name, values=values))


def _gaps(entry: Entry) -> Iterator[Msg]:
    owners: dict[tuple[str, ...], list[str]] = {}
    if keys := entry.values.get("missing"):
        owners[tuple(keys)] = [entry.name]
    for slot in SYSTEMS[entry.rules].layout.slots:
        lacking = [piece for piece in entry.values.get(slot.attribute, ()) if "missing" in piece]
        if lacking and slot.kind == "talent":
            yield msg("assumed.no_check", names=tuple(piece["name"] for piece in lacking))
            continue
        for piece in lacking:
            owners.setdefault(tuple(piece["missing"]), []).append(piece["name"])
    for keys, names in owners.items():
        yield msg("assumed.missing", name="; ".join(names), keys=tuple(map(label, keys)))
