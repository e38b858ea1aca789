"""Numbers that an import lacked and the GM has supplied, so that each is asked for once."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, Key, plain
from encounters.core.model.fields import fields
from encounters.core.model.sheets import Filled, Gear, Sheet, edit
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Refusal

# Optolith gives no more of a spell than this, and it means the same for every hero.
_SPELL_ID = re.compile(r"(SPELL|LITURGY)_\d+")
# A book's total is split between these and the QS, so the QS has to come along.
_WITH_QS = {"tp", "rs", "pa"}


def is_shared(kind: str, gear: str) -> bool:
    return kind == "spell" and bool(_SPELL_ID.fullmatch(gear))


def has_gaps(entry: Entry) -> bool:
    """Told from the plain values, since it is asked of every row of a long table."""
    lists = (value for value in entry.values.values() if isinstance(value, list))
    return entry.kind in BEINGS and (
        "missing" in entry.values
        or any(isinstance(piece, dict) and "missing" in piece for each in lists for piece in each)
    )


def supplied(
    system: System, entries: Iterable[Entry], kind: str, gear: str, key: str, value: str
) -> list[Entry]:
    """Those of the entries that lacked the value, now with it."""
    changed = []
    for entry in entries:
        if not has_gaps(entry) or entry.fault(system):
            continue
        before = sheet = entry.record(system)
        if kind:
            slot = system.layout.slot(kind)
            for piece in slot.on(sheet):
                if piece.name == gear and key in piece.missing:
                    sheet = slot.put(sheet, edit(piece, key, value))
        elif key in sheet.missing:
            sheet = edit(sheet, key, value)
        if sheet != before:
            changed.append(replace(entry, values=plain(sheet)))
    return changed


class Precedents:
    """What the bestiary already knows of the things that an import lacks numbers for."""

    def __init__(self, system: System, entries: Mapping[Key, Entry]) -> None:
        self._system, self._entries = system, entries

    def complete(self, entry: Entry) -> tuple[Entry, list[str]]:
        """The entry with fewer gaps, and the names of what has gained numbers."""
        layout, names = self._system.layout, []
        sheet: Sheet = entry.record(self._system)
        old = self._entries.get(entry.key)
        earlier = old.record(self._system) if old and not old.fault(self._system) else None
        if earlier and (known := _taken_over(sheet, earlier)) != sheet:
            sheet = known
            names.append(entry.name)
        for slot, piece in layout.gear(sheet):
            known = piece
            for other in slot.on(earlier) if earlier else ():
                if other.name == piece.name:
                    known = _taken_over(known, other)
            for other in self._spells.get(fold(piece.name), ()) if slot.kind == "spell" else ():
                known = _taken_over(known, other)
            if known != piece:
                sheet = slot.put(sheet, known)
                names.append(piece.name)
        return replace(entry, values=plain(sheet)), names

    @cached_property
    def _spells(self) -> dict[str, list[Gear]]:
        """Those on the gear list, and those that anyone has under an id."""
        slot, found = self._system.layout.slot("spell"), dict[str, list[Gear]]()
        for entry in self._entries.values():
            with suppress(Refusal):
                if entry.kind == slot.kind:
                    found.setdefault(fold(entry.name), []).insert(0, entry.record(self._system))
                elif entry.kind in BEINGS and slot.attribute in entry.values:
                    for spell in slot.on(entry.record(self._system)):
                        if is_shared(slot.kind, spell.name):
                            found.setdefault(fold(spell.name), []).append(spell)
        return found


def _taken_over(record: Filled, other: Filled) -> Filled:
    known = fields(type(record))
    keys = {key for key in record.missing if key in known and key not in other.missing}
    if not keys:
        return record
    if keys & _WITH_QS:
        keys |= {"qs"} & known.keys()
    if "fw" in known:
        # What a spell does is in no source, and is the same whoever casts it.
        blank = (key for key, field in known.items() if getattr(record, key) == field.default)
        keys |= set(blank) - {"fw", "missing", *other.missing}
    values = {known[key].attribute: getattr(other, known[key].attribute) for key in keys}
    return replace(record, missing=tuple(k for k in record.missing if k not in keys), **values)
