"""A bestiary entry while it is being edited: its fields as text, and what they add up to."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, inspect
from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, plain
from bestiary.spoken import VOCABULARY, spoken
from encounters.commands.renaming import DRAWS_ON, redirected
from encounters.commands.sources import Library
from encounters.commands.variants import changes_of
from encounters.core.model.fields import Field, fields, written
from encounters.core.model.sheets import Gear, Slot, Trait, Variant, edit, own_fields
from encounters.core.model.state import Combatant
from encounters.core.spelling import as_word, fold, pick
from encounters.core.system import System
from encounters.core.traits.checking import dealt_by, doubts_about
from encounters.core.wording import Refusal, label, say, title, tr
from tui.kit.text import Line
from tui.pages.bestiary.offers import effects, offers_for
from tui.views.figures import effect_parts
from tui.views.sheet import entry_lines

# Notes and descriptions are edited on one line, with this sign for a line break.
_BREAK = "¶"
_WORDS = ("graded", "prose", "kind", "takes", "moment", "affected", "area")
_LONG = ("name", "tags", "effect", "changes", "manoeuvres")
_DICE = ("dice", "damage", "initiative")


class Place(NamedTuple):
    """Where a field belongs: the entry, its record, or a piece of gear by kind and number."""

    part: str
    number: int
    key: str


class FormSection(NamedTuple):
    heading: str
    places: list[Place]


NAME = Place("entry", 0, "name")


class Draft:
    def __init__(self, system: System, entry: Entry, library: Library) -> None:
        self.system, self.entry, self.shelf = system, entry, library.shelf(system)
        self._library = library
        self.look = system.presentation
        self.is_being = entry.kind in BEINGS
        self.record = replace(entry, name=entry.name or "?").record(system)
        # What was typed but will not do, and why. The rest of the input stands meanwhile.
        self.wrong: dict[Place, tuple[str, str]] = {}

    def sections(self) -> list[FormSection]:
        about = ["name", "kind", "tags"] if self.is_being else ["name", "tags"]
        name, *others = (Place("entry", 0, key) for key in (*about, "notes"))
        return [
            FormSection(title(label(self.entry.kind)), [name]),
            *self._record_sections(),
            FormSection(tr("heading.about"), others),
        ]

    def _record_sections(self) -> list[FormSection]:
        layout = self.system.layout
        if not self.is_being:
            places = [Place("record", 0, key) for key in self._gear_keys(self.entry.kind)]
            return [FormSection(tr("heading.values"), places)]
        grouped = {key for keys in self.look.groups.values() for key in keys}
        groups = {**self.look.groups, "conduct": [k for k in layout.fields if k not in grouped]}
        *values, conduct = (
            FormSection(tr(f"heading.{heading}"), [Place("record", 0, key) for key in keys])
            for heading, keys in groups.items()
        )
        gear = (
            FormSection(
                title(label(slot.kind)),
                [Place(slot.kind, n, key) for key in ("name", *self._gear_keys(slot.kind))],
            )
            for slot in layout.slots
            for n in range(len(slot.on(self.record)))
        )
        return [*values, *gear, conduct]

    def _gear_keys(self, kind: str) -> list[str]:
        keys = (
            *self.look.headline.get(kind, ()),
            *own_fields(self.system.layout.slot(kind).record),
        )
        return [key for key in dict.fromkeys(keys) if not key.endswith("_original")]

    def places(self) -> list[Place]:
        return [place for section in self.sections() for place in section.places]

    def is_gear(self, place: Place) -> bool:
        return any(slot.kind == place.part for slot in self.system.layout.slots)

    def gear_kind(self, place: Place) -> str:
        """The kind of gear that a field describes, on a sheet or as an entry of its own."""
        if self.is_gear(place):
            return place.part
        return "" if self.is_being else self.entry.kind

    def holder(self, place: Place) -> Any:
        if self.is_gear(place):
            return self._slot(place).on(self.record)[place.number]
        return getattr(self, place.part)

    def _slot(self, place: Place) -> Slot:
        return self.system.layout.slot(place.part)

    def field(self, place: Place) -> Field:
        record: type[Struct] = type(self.holder(place))
        return fields(record)[place.key]

    def _kind(self, place: Place) -> inspect.Type:
        kind = self.field(place).kind
        return kind.types[0] if isinstance(kind, inspect.UnionType) else kind

    def _form(self, place: Place) -> str:
        kind = getattr(whole := self._kind(place), "item_type", whole)
        return str((kind.extra or {})["form"]) if isinstance(kind, inspect.Metadata) else ""

    def caption(self, place: Place) -> str:
        return "" if place.key == "name" and self.is_gear(place) else say(label(place.key))

    def choices(self, place: Place) -> list[str]:
        """The values to switch between, for a field that has only a few."""
        kind = self._kind(place)
        if place == ("entry", 0, "kind"):
            return list(BEINGS)
        blank = [""] if self.field(place).default is None else []
        if isinstance(kind, inspect.BoolType):
            return ["yes", "no", *blank]
        return [*map(str, kind.values), *blank] if isinstance(kind, inspect.LiteralType) else []

    def offers(self, place: Place) -> Sequence[str]:
        """What a text field can be filled with from a list."""
        if place.key == "effect":
            return [self._in_words(text) for text in effects(self.system, self.shelf)]
        if place.key in DRAWS_ON and self.is_being:
            return [counter.name for counter in self.system.layout.counters(self.record)]
        if place.key == "summons":
            return self._library.creature_names(self.system)
        own = [say(label(word)) for word in self.look.choices(self.system.rules, place.key)]
        return own or offers_for(self.system, self.record if self.is_being else None, place.key)

    def _in_words(self, effect: str) -> str:
        return _effect_text(*effect_parts(self.system, effect))

    def take_offer(self, place: Place, offer: str) -> None:
        """An effect keeps its numbers, and a list gains or loses the word."""
        now = self.text(place)
        if place.key == "effect" and "=" not in offer:
            offer = _effect_text(offer, effect_parts(self.system, now)[1])
        elif isinstance(self._kind(place), inspect.VarTupleType):
            words = [word.strip() for word in now.split(",") if word.strip()]
            others = [word for word in words if offer not in (word, word.partition(":")[0])]
            offer = ", ".join([*words, offer] if others == words else others)
        self.write(place, offer)

    def is_words(self, place: Place) -> bool:
        kind = self._kind(place)
        item = kind.item_type if isinstance(kind, inspect.VarTupleType) else kind
        is_text = isinstance(item, inspect.StrType) or self._form(place) in _WORDS
        return is_text and not self.choices(place)

    def is_long(self, place: Place) -> bool:
        """Whether it tends to hold a sentence or a list."""
        return self._form(place) == "prose" or place.key in _LONG

    def is_dice(self, place: Place) -> bool:
        return self._form(place) in _DICE

    def value(self, place: Place) -> object:
        return getattr(self.holder(place), self.field(place).attribute)

    def is_stated(self, place: Place) -> bool:
        differs = self.value(place) != self.field(place).default
        return differs or place in self.wrong or self.is_missing(place)

    def text(self, place: Place) -> str:
        if place in self.wrong:
            return self.wrong[place][0]
        if self.is_missing(place):
            return ""
        value = self.value(place)
        if place.key == "effect":
            return self._in_words(str(value))
        if place.key == "changes":
            return re.sub(r"(?<![\w.])\w+(?=[+-]?=)", lambda key: as_word(key[0]), str(value))
        if place.key in VOCABULARY or value == "any":
            return spoken(place.key, value)
        return written(value).replace("\n", f" {_BREAK} ")

    def is_missing(self, place: Place) -> bool:
        return place.key in getattr(self.holder(place), "missing", ())

    def formula(self, place: Place) -> object:
        """What the rules make of a field that is left empty."""
        if not self.is_being:
            return None
        fighter = self.fighter()
        if self.is_gear(place):
            return self.system.gear_derived(fighter, self.holder(place)).get(place.key)
        tracks = {track.key: track.of(fighter)[1] for track in self.system.tracks}
        return (self.system.derived(fighter) | tracks).get(place.key)

    def fighter(self) -> Combatant:
        return self.system.enlist(self.record, id=0, name=self.entry.name)

    def block(self, width: int) -> list[Line]:
        """The stat block as it stands."""
        return entry_lines(
            self.system, replace(self.finished(), name=self.entry.name or "?"), width
        )

    def doubts(self) -> list[str]:
        if not self.is_being:
            return []
        traits = [trait for trait in self.record.traits if trait != Trait(name=trait.name)]
        strange = doubts_about(self.system, traits, self._dealt())
        return [say(doubt) for doubt in (*self.system.doubts(self.record), *strange)]

    def _dealt(self) -> Iterator[str]:
        """By this creature, or by anything on the gear list."""
        yield from dealt_by(self.system, self.record)
        for slot in self.system.layout.slots:
            for piece in self.shelf(slot.kind).values():
                yield from getattr(piece, "deals", ())

    def write(self, place: Place, text: str) -> None:
        try:
            self._apply(place, text)
            self.wrong.pop(place, None)
        except Refusal as refusal:
            self.wrong[place] = text, str(refusal)

    def _apply(self, place: Place, text: str) -> None:
        if self._form(place) == "prose":
            text = text.replace(_BREAK, "\n")
        if known := self.look.choices(self.system.rules, place.key):
            parts = (word.strip().partition(":") for word in text.split(",") if word.strip())
            text = ",".join(pick(name, known, "word") + colon + n for name, colon, n in parts)
        shown = self.caption(place)
        if place.part == "entry":
            self.entry = replace(self.entry, **{place.key: self.field(place).read(text, shown)})
            return
        old = self.holder(place)
        changed = edit(old, place.key, text, shown)
        if kind := self.gear_kind(place):
            self._check(self.system.layout.slot(kind), old, changed, place.key)
        if not self.is_gear(place):
            self.record = changed
            return
        self._check_new(self._slot(place), changed, old)
        self.record = self._slot(place).put(self.record, changed, old.name)
        if changed.name != old.name:
            self._follow_name(place.part, old.name, changed.name)

    def _follow_name(self, kind: str, old: str, new: str) -> None:
        self.record = redirected(self.system.layout, self.record, {kind: {old: new}})

    def _check(self, slot: Slot, old: Gear, new: Gear, key: str) -> None:
        """What `set` would refuse, tried on a sheet that has nothing but this piece."""
        if isinstance(new, Trait):
            self.system.check_piece(
                self.record if self.is_being else self.system.layout.sheet(), new
            )
        elif isinstance(new, Variant):
            changes_of(self.system, new)
        elif key in ("effect", "attributes"):
            self.look.check(new)
            sheet = slot.put(self.system.layout.sheet(), old)
            self.system.assign(sheet, {f"{old.name}.{key}": getattr(new, key)}, self.shelf)

    def _check_new(self, slot: Slot, piece: Gear, instead_of: Gear | None = None) -> None:
        others = [held.name for held in slot.on(self.record) if held is not instead_of]
        if slot.kind == "counter":
            others += [reserve.name for reserve in self.system.layout.reserves.values()]
        if fold(piece.name) in map(fold, others):
            raise Refusal("form.twice", name=piece.name)

    def add(self, slot: Slot, piece: Gear) -> Place:
        """Returns the first of its numbers."""
        self._check_new(slot, piece)
        self.system.check_piece(self.record, piece)
        self.record = slot.put(self.record, piece)
        places = [
            Place(slot.kind, len(slot.on(self.record)) - 1, k) for k in self._gear_keys(slot.kind)
        ]
        is_blank_trait = piece == Trait(name=piece.name)
        return places[0] if is_blank_trait else min(places, key=self.is_words)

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


def _effect_text(name: str, numbers: Sequence[tuple[str, str]]) -> str:
    short = {say(label("harm")): tr("editing.harm")}
    pairs = (f"{short.get(k, k).replace(' ', '-')}={shlex.quote(value)}" for k, value in numbers)
    return " ".join((name, *pairs))
