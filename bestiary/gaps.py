"""The numbers that imports could not tell, and who has them in common."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bestiary.entry import BEINGS, HERO, Entry
from encounters.core.model.fields import Field, fields
from encounters.core.model.sheets import Gear, Record, Sheet
from encounters.core.spelling import fold
from encounters.core.system import System

# Optolith gives no more of a spell than this, and it means the same for everyone.
_SPELL_ID = re.compile(r"(SPELL|LITURGY)_\d+")
# These are numbers of the thing itself. An AT or a parry is its bearer's.
_OF_THE_THING = ("tp", "rs", "stein", "cost", "attributes")
# An import calls a second sabre "Säbel 2".
_SECOND = re.compile(r" \d{1,2}$")


class Gap(NamedTuple):
    """One number on one sheet. For the sheet's own, `kind` and `gear` are empty."""

    kind: str
    gear: str
    key: str

    def holder(self, system: System, sheet: Sheet) -> Record | None:
        if not self.kind:
            return sheet
        pieces = system.layout.slot(self.kind).on(sheet)
        return next((piece for piece in pieces if piece.name == self.gear), None)


class Subject(NamedTuple):
    """What a number is about. Gaps with the same subject are filled by one answer."""

    kind: str
    name: str
    key: str
    # A dagger to throw is another thing than the one to stab with.
    ranged: bool
    # The key of the entry that it is particular to, or the kind of those who share it, if not all.
    scope: tuple[str, ...]


def has_gaps(entry: Entry) -> bool:
    """Told from the plain values, since it is asked of every row of a long table."""
    lists = (value for value in entry.values.values() if isinstance(value, list))
    return entry.kind in BEINGS and (
        "missing" in entry.values
        or any(isinstance(piece, dict) and "missing" in piece for each in lists for piece in each)
    )


def gaps_in(system: System, sheet: Sheet) -> Iterator[tuple[Gap, Record]]:
    """Each with the record that has it."""
    gear = ((slot.kind, piece.name, piece) for slot, piece in system.layout.gear(sheet))
    holders: list[tuple[str, str, Record]] = [("", "", sheet), *gear]
    for kind, name, record in holders:
        known = fields(type(record))
        yield from ((Gap(kind, name, key), record) for key in record.missing if key in known)


def is_spell_id(name: str) -> bool:
    return bool(_SPELL_ID.fullmatch(name))


def subject_of(entry: Entry, gap: Gap, holder: Record) -> Subject:
    """Heroes have their gear from one book. Two creatures' bites have only the word in common."""
    name, scope = gap.gear, tuple[str, ...](entry.key)
    if is_spell_id(name):
        scope = ()
    elif entry.kind == HERO and gap.key in _OF_THE_THING:
        name, scope = _SECOND.sub("", name), (HERO,)
    return Subject(gap.kind, fold(name), gap.key, getattr(holder, "ranged", False), scope)


class Need(NamedTuple):
    """A number that one hero or several lack."""

    # As the first of them has it.
    gap: Gap
    holder: Record
    heroes: list[Entry]

    @property
    def field(self) -> Field:
        return fields(type(self.holder))[self.gap.key]

    @property
    def is_shared(self) -> bool:
        return subject_of(self.heroes[0], self.gap, self.holder).scope != self.heroes[0].key

    @property
    def first_names(self) -> str:
        return ", ".join(hero.name.split()[0] for hero in self.heroes)

    @property
    def name(self) -> str:
        return self.holder.name if isinstance(self.holder, Gear) else self.heroes[0].name


def needs(system: System, entries: Iterable[Entry]) -> list[Need]:
    """Those of all heroes, in the order of a sheet: what any fight calls for comes first."""
    found: dict[Subject, Need] = {}
    for entry in sorted((e for e in entries if e.kind == HERO), key=lambda entry: entry.key):
        if has_gaps(entry) and not entry.fault(system):
            for gap, holder in gaps_in(system, entry.record(system)):
                need = found.setdefault(subject_of(entry, gap, holder), Need(gap, holder, []))
                if entry not in need.heroes:
                    need.heroes.append(entry)
    kinds = ["", *(slot.kind for slot in system.layout.slots)]
    return sorted(found.values(), key=lambda need: kinds.index(need.gap.kind))
