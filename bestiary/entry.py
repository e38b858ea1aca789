"""An entry of the bestiary: a creature, a hero or a piece of gear."""

from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import Struct, inspect

from encounters.commands.sources import Creature
from encounters.core.model.fields import Name, Prose, Word, build, fields
from encounters.core.model.sheets import VARIANTS, Record, Sheet
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant
from encounters.core.spelling import clean, fold
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg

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
        """The typed sheet or gear. If the stored values are faulty, the refusal names the entry."""
        try:
            if self.kind not in BEINGS and self.kind not in kinds(system):
                raise Refusal("stored.kind", kind=clean(self.kind))
            values = self.values if self.kind in BEINGS else self.values | {"name": self.name}
            return _typed(system, record_type(system, self.kind), values)
        except Refusal as refusal:
            what = msg("stored.entry", name=clean(self.name), rules=label(system.key))
            raise Refusal("stored.faulty", what=what, why=refusal.reason) from None

    def fault(self, system: System) -> Msg | None:
        try:
            self.record(system)
        except Refusal as refusal:
            return refusal.reason
        return None

    def creature(self, system: System) -> Creature:
        side: Side = "heroes" if self.kind == HERO else "foes"
        return Creature(self.name, side, self.record(system), self.notes)

    def fighter(self, system: System) -> Combatant:
        """As it would join a fight, which is what derived values are worked out from."""
        creature = self.creature(system)
        return system.enlist(creature.sheet, id=0, name=creature.name, side=creature.side)


class Stored(Entry, frozen=True, kw_only=True):
    """An entry of the GM's own, as the file has it."""

    # It stands for a starter entry that the GM deleted.
    deleted: bool = False
    # For an edit of a starter entry: the language that its gear was named in at the time.
    language: str = ""
    # The names that it had before, by which heroes and fights may still know it.
    formerly: tuple[str, ...] = ()
    # It has the name of a starter entry in the other language, and is no edit of that one.
    apart: bool = False
    # What its hero file or stat block said last. Whatever differs from that is the GM's work.
    source: Entry | None = None


def as_stored(entry: Entry) -> Stored:
    return Stored(**msgspec.structs.asdict(entry))


def bare(entry: Entry) -> Entry:
    """Without what only the file needs."""
    return Entry(**{key: getattr(entry, key) for key in Entry.__struct_fields__})


def _typed(system: System, record: type[Record], values: dict[str, Any]) -> Record:
    try:
        typed = msgspec.convert(values, record)
    except msgspec.ValidationError:
        # The slow way says what is wrong in the GM's language.
        return build(record, values)
    gear = system.layout.gear(typed) if isinstance(typed, Sheet) else ()
    for part in (typed, *(piece for _, piece in gear)):
        for key in _notations(type(part)):
            _check_notation(type(part), key, getattr(part, key))
    return typed


@cache
def _notations(record: type[Record]) -> list[str]:
    """The keys of dice and the like, which the quick conversion takes for any text."""
    return [
        key
        for key, field in fields(record).items()
        for kind in getattr(field.kind, "types", (field.kind,))
        if isinstance(getattr(kind, "item_type", kind), inspect.Metadata)
    ]


@lru_cache(maxsize=4096)
def _check_notation(record: type[Record], key: str, text: object) -> None:
    fields(record)[key].read(text)


def key_of(rules: str, kind: str, name: str) -> Key:
    return rules, CREATURE if kind in BEINGS else kind, fold(name)


def first_values(system: System, kind: str) -> dict[str, Any]:
    """Those of an entry that is made from nothing."""
    return dict(system.hero_values) if kind == HERO else {}


def kinds(system: System) -> list[str]:
    return [*BEINGS, *(slot.kind for slot in (*system.layout.slots, VARIANTS))]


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
