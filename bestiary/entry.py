"""An entry of the bestiary: a creature, a hero or a piece of gear."""

from typing import Any

import msgspec
from msgspec import Struct

from encounters.commands.sources import Creature
from encounters.core.model.fields import Name, Prose, Word
from encounters.core.model.sheets import Record, Sheet
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant
from encounters.core.spelling import fold
from encounters.core.system import System

CREATURE, HERO = BEINGS = ("creature", "hero")

# No two entries share one. Creatures and heroes share their names, as `add` takes either.
Key = tuple[str, str, str]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: Word
    # "creature", "hero", or one of the system's kinds of gear.
    kind: Word = CREATURE
    name: Name
    tags: tuple[Word, ...] = ()
    notes: Prose = ""
    # The sheet or the gear as plain data, so that 5,000 entries open without being checked.
    values: dict[str, Any] = {}

    @property
    def key(self) -> Key:
        return key_of(self.rules, self.kind, self.name)

    def record(self, system: System) -> Any:
        """The typed sheet or gear."""
        if self.kind in BEINGS:
            return msgspec.convert(self.values, system.layout.sheet)
        return msgspec.convert(self.values | {"name": self.name}, record_type(system, self.kind))

    def creature(self, system: System) -> Creature:
        side: Side = "heroes" if self.kind == HERO else "foes"
        return Creature(self.name, side, self.record(system), self.notes)

    def fighter(self, system: System) -> Combatant:
        """As it would join a fight, which is what derived values are worked out from."""
        name, side, sheet, _ = self.creature(system)
        return system.enlist(sheet, id=0, name=name, side=side)


def key_of(rules: str, kind: str, name: str) -> Key:
    return rules, CREATURE if kind in BEINGS else kind, fold(name)


def kinds(system: System) -> list[str]:
    return [*BEINGS, *(slot.kind for slot in system.layout.slots)]


def record_type(system: System, kind: str) -> type[Record]:
    return system.layout.sheet if kind in BEINGS else system.layout.slot(kind).record


def plain(record: Record) -> dict[str, Any]:
    """A sheet or a piece of gear as an entry's `values`."""
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    values.pop("name", None)
    return values


def missing_keys(system: System, sheet: Sheet) -> list[str]:
    """The short keys of what the sheet and its main gear lack."""
    keys = list(sheet.missing)
    for slot in system.layout.slots:
        if main := slot.main(sheet):
            keys += [key for key, name in slot.keys.items() if name in main.missing]
    return keys
