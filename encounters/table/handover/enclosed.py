"""The sheets and the drawing of a file, as the library that its commands draw on."""

from collections.abc import Mapping, Sequence
from typing import Any

from encounters.commands.sources import Creature, Library
from encounters.core.model.fields import build, plain
from encounters.core.model.sheets import Sheet, Shelf
from encounters.core.model.vocabulary import key_in
from encounters.core.play.scene import OutsideWrite
from encounters.core.spelling import find, pick, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.table.handover.contents import PreparedFight, place_in_file

DRAWING = "drawing"


def key_of(number: int) -> str:
    """What `add` calls a sheet of the file, whose own name could be that of a hero or an entry."""
    return f"[[{number}]]"


def summoned_by(system: System, sheet: Sheet) -> list[str]:
    gear = system.layout.gear(sheet)
    return [name for _, piece in gear if (name := getattr(piece, "summons", ""))]


class Enclosed:
    """It reads the GM's library for entries and gear, and no other file."""

    def __init__(self, library: Library, prepared: PreparedFight) -> None:
        self._library, self._prepared = library, prepared
        self._own = {key_of(n): each for n, each in enumerate(prepared.combatants, 1)}

    def creature(self, system: System, name: str) -> Creature | None:
        if name not in self._own:
            return self._library.creature(system, name)
        own = self._own[name]
        base = self.known(system, own.entry) if own.entry else None
        sheet = self._sheet(system, base.sheet if base else system.layout.sheet(), own.sheet or {})
        notes = "\n".join(filter(None, (base.notes if base else "", own.note)))
        calls = self._summonable(system) if summoned_by(system, sheet) else ()
        return Creature(base.name if base else "", own.side, sheet, notes, calls)

    def known(self, system: System, entry: str) -> Creature:
        if creature := self._library.creature(system, entry):
            return creature
        raise unknown(entry, self._library.creature_names(system), "creature")

    def _summonable(self, system: System) -> tuple[Creature, ...]:
        creatures = []
        for number, each in enumerate(self._prepared.summonable, 1):
            try:
                sheet = self._sheet(system, system.layout.sheet(), each.sheet or {})
            except Refusal as refusal:
                where = place_in_file("summonable", number, each.name)
                raise Refusal("error.at", where=where, why=refusal.reason) from None
            creatures.append(Creature(each.name, "foes", sheet))
        return tuple(creatures)

    def _sheet(self, system: System, base: Sheet, table: Mapping[str, Any]) -> Sheet:
        """Gear is listed in full, or given by the short keys that `set` takes."""
        layout, lists, values = system.layout, {}, {}
        for typed, value in table.items():
            names = ["missing", *(slot.attribute for slot in layout.slots)]
            if isinstance(value, list) and (key := find(typed, names)):
                lists[key] = value
            else:
                values[typed if "." in typed else pick(typed, layout.keys, "key")] = value
        is_short = not values.keys() <= layout.fields.keys()
        sheet = build(layout.sheet, plain(base) | lists | ({} if is_short else values), "sheet")
        sheet = system.assign(sheet, values, self.shelf(system)) if is_short else sheet
        for _, piece in layout.gear(sheet):
            system.check_piece(sheet, piece)
        return sheet

    def drawing(self, name: str) -> str:
        if name == DRAWING and self._prepared.map and self._prepared.map.drawing:
            return self._prepared.map.drawing
        if key := key_in("map", name):
            return self._library.drawing(key)
        raise unknown(name, self.drawing_names(), "map")

    def entry(self, system: System, name: str) -> Creature | None:
        return self._library.entry(system, name)

    def creature_names(self, system: System) -> Sequence[str]:
        return self._library.creature_names(system)

    def shelf(self, system: System) -> Shelf:
        return self._library.shelf(system)

    def drawing_names(self) -> Sequence[str]:
        return self._library.drawing_names()

    def stored(self, system: System, name: str) -> object:
        return self._library.stored(system, name)

    def keep(self, system: System, write: OutsideWrite, *, undo: bool) -> bool:
        return self._library.keep(system, write, undo=undo)

    def supply(
        self, system: System, entry_name: str, kind: str, gear: str, key: str, value: str
    ) -> None:
        self._library.supply(system, entry_name, kind, gear, key, value)
