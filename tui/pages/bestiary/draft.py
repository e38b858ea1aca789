"""A bestiary entry while it is being edited: its fields as text, and what they add up to."""

from typing import Any, NamedTuple

from msgspec import Struct, inspect
from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, plain
from encounters.core.model.fields import Field, fields, written
from encounters.core.model.sheets import Gear, Shelf, Slot, edit, own_fields
from encounters.core.model.state import Combatant
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Refusal

# Notes are edited on one line, with this sign for a line break.
_BREAK = " ¶ "
ADD = "+"


class Place(NamedTuple):
    """Where a field belongs: the entry, its record, or a piece of gear by kind and number."""

    part: str
    number: int
    key: str


class Draft:
    def __init__(self, system: System, entry: Entry, shelf: Shelf) -> None:
        self.system, self.entry, self.shelf = system, entry, shelf
        self.is_being = entry.kind in BEINGS
        self.record = replace(entry, name=entry.name or "?").record(system)
        # What was typed but will not do, and why. The rest of the input stands meanwhile.
        self.wrong: dict[Place, tuple[str, str]] = {}

    def sections(self) -> list[list[Place]]:
        layout = self.system.layout
        own = layout.fields if self.is_being else own_fields(type(self.record))
        about = ["kind", "tags"] if self.is_being else ["tags"]
        sections = [[Place("entry", 0, "name")], [Place("record", 0, key) for key in own]]
        if self.is_being:
            for slot in layout.slots:
                keys = [
                    "name",
                    *(key for key in own_fields(slot.record) if not key.endswith("_original")),
                ]
                sections += [
                    [Place(slot.kind, n, key) for key in keys]
                    for n in range(len(slot.on(self.record)))
                ]
            sections.append([Place(slot.kind, 0, ADD) for slot in layout.slots])
        return [*sections, [Place("entry", 0, key) for key in about], [Place("entry", 0, "notes")]]

    def holder(self, place: Place) -> Any:
        if place.part in ("entry", "record"):
            return getattr(self, place.part)
        return self._slot(place).on(self.record)[place.number]

    def _slot(self, place: Place) -> Slot:
        return self.system.layout.slot(place.part)

    def _field(self, place: Place) -> Field:
        record: type[Struct] = type(self.holder(place))
        return fields(record)[place.key]

    def _kind(self, place: Place) -> inspect.Type:
        kind = inspect.StrType() if place.key == ADD else self._field(place).kind
        return kind.types[0] if isinstance(kind, inspect.UnionType) else kind

    def choices(self, place: Place) -> list[str]:
        """The values to switch between, for a field that has only a few."""
        kind = self._kind(place)
        if place == ("entry", 0, "kind"):
            return list(BEINGS)
        if isinstance(kind, inspect.BoolType):
            return ["yes", "no", ""] if self._field(place).default is None else ["yes", "no"]
        return list(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else []

    def is_words(self, place: Place) -> bool:
        kind = self._kind(place)
        is_graded = isinstance(kind, inspect.Metadata) and kind.extra == {"form": "graded"}
        is_text = place.part == "entry" or is_graded or isinstance(kind, inspect.StrType)
        return is_text and not self.choices(place)

    def text(self, place: Place) -> str:
        if place in self.wrong:
            return self.wrong[place][0]
        if place.key == ADD or self.is_missing(place):
            return ""
        return written(getattr(self.holder(place), self._field(place).attribute)).replace(
            "\n", _BREAK
        )

    def is_missing(self, place: Place) -> bool:
        return place.key != ADD and place.key in getattr(self.holder(place), "missing", ())

    def formula(self, place: Place) -> object:
        """What the rules make of a field that is left empty."""
        if not self.is_being or place.part == "entry" or place.key == ADD:
            return None
        fighter = self.fighter()
        if place.part == "record":
            tracks = {track.key: track.of(fighter)[1] for track in self.system.tracks}
            return (self.system.derived(fighter) | tracks).get(place.key)
        return self.system.gear_derived(fighter, self.holder(place)).get(place.key)

    def fighter(self) -> Combatant:
        return self.system.enlist(self.record, id=0, name=self.entry.name)

    def write(self, place: Place, text: str) -> None:
        try:
            self._apply(place, text)
            self.wrong.pop(place, None)
        except Refusal as refusal:
            self.wrong[place] = text, str(refusal)

    def _apply(self, place: Place, text: str) -> None:
        if place.part == "entry":
            value = self._field(place).read(
                text.replace(_BREAK.strip(), "\n") if place.key == "notes" else text
            )
            self.entry = replace(self.entry, **{place.key: value})
        elif place.part == "record":
            self.record = edit(self.record, place.key, text)
        else:
            piece = self.holder(place)
            changed = edit(piece, place.key, text)
            self._check_new(place, changed, piece)
            self.record = self._slot(place).put(self.record, changed, piece.name)

    def _check_new(self, place: Place, piece: Gear, instead_of: Gear | None = None) -> None:
        others = (held for held in self._slot(place).on(self.record) if held is not instead_of)
        if any(fold(held.name) == fold(piece.name) for held in others):
            raise Refusal("form.twice", name=piece.name)

    def listed(self, place: Place, typed: str) -> list[str]:
        """The names on the gear list that fit what has been typed."""
        stock = self.shelf(place.part)
        fitting = sorted(
            (name for name in stock if fold(typed) in fold(name)),
            key=lambda n: not fold(n).startswith(fold(typed)),
        )
        return list(dict.fromkeys(stock[name].name for name in (fitting if typed else stock)))

    def add(self, place: Place, typed: str) -> Place:
        """Take gear from the list or, under any other name, a blank piece."""
        slot = self._slot(place)
        piece = slot.listed(typed, self.shelf) or slot.blank(typed)
        self._check_new(place, piece)
        self.record = slot.put(self.record, piece)
        return Place(slot.kind, len(slot.on(self.record)) - 1, next(iter(own_fields(slot.record))))

    def remove(self, place: Place) -> None:
        self.record = self._slot(place).drop(self.record, self.holder(place).name)
        self.wrong = {
            other._replace(
                number=other.number - (other.part == place.part and other.number > place.number)
            ): why
            for other, why in self.wrong.items()
            if other[:2] != place[:2]
        }

    def finished(self) -> Entry:
        return replace(self.entry, values=plain(self.record))
