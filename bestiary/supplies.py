"""Numbers that an import lacked and the GM has supplied, so that each is asked for once."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, Key, Stored, plain
from bestiary.formats import dsa
from bestiary.gaps import Gap, Need, Subject, gaps_in, has_gaps, is_spell_id, subject_of
from encounters.core.model.fields import fields, written
from encounters.core.model.sheets import Filled, Gear, Record, Sheet, Shelf, edit
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Refusal, label, say

# A book's total is split between these and the QS, so the QS has to come along.
_WITH_QS = {"tp", "rs", "pa"}


def supplied(
    system: System, entries: Iterable[Entry], own: Entry | None, gap: Gap, value: str
) -> list[Entry]:
    """Those that lacked the number which `own` was asked for in a fight, now with it as typed."""
    if own is None or own.fault(system) or not (holder := gap.holder(system, own.record(system))):
        return []
    return _filled(system, entries, {subject_of(own, gap, holder): value}, edit)


def answered(
    system: System, entries: Iterable[Entry], answers: Iterable[tuple[Need, str]]
) -> list[Entry]:
    """Those that had one of the needs, now with the book's number for it."""
    values = {subject_of(n.heroes[0], n.gap, n.holder): value for n, value in answers}
    return _filled(system, entries, values, dsa.from_the_book)


def check_answer(need: Need, typed: str) -> None:
    need.field.read(typed, say(label(need.gap.key)))
    dsa.from_the_book(need.holder, need.gap.key, typed)


def _filled(
    system: System,
    entries: Iterable[Entry],
    values: Mapping[Subject, str],
    enter: Callable[[Any, str, str], Any],
) -> list[Entry]:
    changed = []
    for entry in entries:
        if not has_gaps(entry) or entry.fault(system):
            continue
        before = sheet = entry.record(system)
        for gap, holder in gaps_in(system, before):
            if (value := values.get(subject_of(entry, gap, holder))) is not None:
                record = enter(gap.holder(system, sheet), gap.key, value)
                sheet = system.layout.slot(gap.kind).put(sheet, record) if gap.kind else record
        if sheet != before:
            changed.append(replace(entry, values=plain(sheet)))
    return changed


def suggestion(system: System, shelf: Shelf, holder: Record, key: str) -> str:
    """What a piece of that name on the gear list has in all. It is never taken unasked."""
    slot = next((each for each in system.layout.slots if type(holder) is each.record), None)
    if slot is None or not isinstance(holder, Gear) or key in ("at", "pa", "fk"):
        return ""
    # "(Lang-)Schwert" is also a Schwert, and "Kettenhemd, Lang" a Kettenhemd.
    stem = re.sub(r"\(\w+-\)|,.*| als \w+$| \d+$", "", holder.name)
    listed = slot.listed(holder.name, shelf) or slot.listed(stem, shelf)
    if listed is None or key in listed.missing:
        return ""
    return dsa.in_all(listed, key) or written(getattr(listed, fields(slot.record)[key].attribute))


def taken_over(record: Filled, other: Filled) -> Filled:
    """With the other's numbers for its gaps."""
    known = fields(type(record))
    keys = {key for key in record.missing if key in known and key not in other.missing}
    if not keys:
        return record
    if keys & _WITH_QS:
        keys |= {"qs"} & known.keys()
    values = {known[key].attribute: getattr(other, known[key].attribute) for key in keys}
    return replace(record, missing=tuple(k for k in record.missing if k not in keys), **values)


def _with_effect(spell: Filled, other: Filled) -> Filled:
    """What a spell does is in no source, and is the same whoever casts it."""
    known = fields(type(spell))
    blank = {
        key for key, field in known.items() if getattr(spell, field.attribute) == field.default
    }
    return replace(spell, **{key: getattr(other, key) for key in blank - {"fw", "missing"}})


class Precedents:
    """What the GM has already said of the things that an import lacks numbers for."""

    def __init__(self, system: System, entries: Mapping[Key, Entry]) -> None:
        self._system, self._entries = system, entries

    def complete(self, entry: Entry) -> tuple[Entry, list[str]]:
        """The entry with fewer gaps, and the names of what has gained numbers."""
        system, names = self._system, dict[str, None]()
        before = sheet = entry.record(system)
        old = self._entries.get(entry.key)
        earlier = old.record(system) if old and not old.fault(system) else None
        for gap, holder in gaps_in(system, before):
            others = (
                gap.holder(system, earlier) if earlier else None,
                self._listed.get((gap.kind, fold(gap.gear))),
                self._entered.get(subject_of(entry, gap, holder)),
            )
            other = next((each for each in others if each and gap.key not in each.missing), None)
            record: Any = gap.holder(system, sheet)
            if other is None:
                continue
            rest = tuple(key for key in record.missing if key != gap.key)
            record = replace(taken_over(replace(record, missing=(gap.key,)), other), missing=rest)
            if gap.kind == "spell":
                record = _with_effect(record, other)
            sheet = system.layout.slot(gap.kind).put(sheet, record) if gap.kind else record
            names[gap.gear or entry.name] = None
        return replace(entry, values=plain(sheet)), list(names)

    @cached_property
    def _listed(self) -> dict[tuple[str, str], Record]:
        """The spells of the gear list."""
        spells = (e for e in self._entries.values() if e.kind == "spell")
        sound = (e for e in spells if not e.fault(self._system))
        return {(e.kind, fold(e.name)): e.record(self._system) for e in sound}

    @cached_property
    def _entered(self) -> dict[Subject, Record]:
        found: dict[Subject, Record] = {}
        for entry in self._entries.values():
            with suppress(Refusal):
                for gap, holder in self._once_open(entry):
                    if gap.key not in holder.missing:
                        found.setdefault(subject_of(entry, gap, holder), holder)
        return found

    def _once_open(self, entry: Entry) -> Iterator[tuple[Gap, Record]]:
        """What its file left open. A number that a file gave may be that one hero's alone."""
        system, slot = self._system, self._system.layout.slot("spell")
        if entry.kind in BEINGS and slot.attribute in entry.values:
            for spell in slot.on(entry.record(system)):
                keys = ("attributes", "cost") if is_spell_id(spell.name) else ()
                yield from ((Gap(slot.kind, spell.name, key), spell) for key in keys)
        if isinstance(entry, Stored) and entry.source and has_gaps(entry.source):
            sheet: Sheet = entry.record(system)
            for gap, _ in gaps_in(system, entry.source.record(system)):
                if holder := gap.holder(system, sheet):
                    yield gap, holder
