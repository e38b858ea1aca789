"""Sheets and their gear, and how `key=value` pairs change them."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from encounters.core.map.terrain import Gait
from encounters.core.model.fields import (
    Affected,
    Count,
    DiceText,
    EffectText,
    Field,
    Kind,
    Moment,
    Name,
    Prose,
    Takes,
    Threshold,
    Word,
    fields,
    is_blank,
)
from encounters.core.spelling import as_word, find, fold, pick, unknown
from encounters.core.wording import Refusal, label, title

# The moments of a trait that have someone on the other side.
BLOWS = ("hit", "wound", "struck")


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    # Keys that an import could not fill. They are asked for when first needed.
    missing: tuple[Word, ...] = ()


class Gear(Record, frozen=True, kw_only=True):
    name: Name
    description: Prose = ""


class Reserve(Gear, frozen=True, kw_only=True):
    """A counter as the sheet has it: AsP, arrows, potions. What is spent is the combatant's."""

    max: Count = 0
    # Whether a full rest refills it.
    rests: bool = False
    # Whether it can grow without end, as money does. Then `max` is what it begins with.
    limitless: bool = False
    # What one of it does when it is used.
    heal: DiceText | None = None
    harm: DiceText | None = None
    effect: EffectText = ""
    deals: tuple[Kind, ...] = ()


class Trait(Gear, frozen=True, kw_only=True):
    """What a creature does or withstands by its nature. With nothing else, it is a description."""

    when: Moment = "always"
    affects: Affected | None = None
    within: Count | None = None
    with_: Word = field(default="", name="with")
    harm: DiceText | None = None
    deals: tuple[Kind, ...] = ()
    heal: DiceText | None = None
    effect: EffectText = ""
    rounds: Annotated[int, Meta(ge=0, le=999)] = 0
    # The check that spares someone, and the value that the bearer rolls with instead.
    resist: Word = ""
    power: Count | None = None
    unless: tuple[Kind, ...] = ()
    takes: tuple[Takes, ...] = ()
    immune: tuple[Word, ...] = ()
    grants: tuple[Word, ...] = ()

    @property
    def reaches(self) -> str:
        return self.affects or ("other" if self.when in BLOWS else "self")

    @property
    def always_withstands(self) -> bool:
        """Whether `takes` and `immune` are the bearer's own all along, whatever else it does."""
        is_gained = self.when.startswith("below") and self.reaches == "self"
        return self.when != "always" and not is_gained and bool(self.takes or self.immune)

    @property
    def acts(self) -> bool:
        """Whether the rules do anything to anyone for it."""
        return bool(self.harm or self.heal or self.effect or self.takes or self.immune)

    @property
    def has_outcome(self) -> bool:
        """Whether they do anything when its moment comes."""
        return bool(self.harm or self.heal or self.effect) if self.always_withstands else self.acts


class Variant(Gear, frozen=True, kw_only=True):
    """Changes that can be laid on any creature, in the words of `set`."""

    changes: Annotated[str, Meta(max_length=1000)] = ""


class Sheet(Record, frozen=True, kw_only=True):
    actions: Annotated[int, Meta(ge=1, le=20)] = 1
    tactic: Literal["nearest", "weakest", "ranged", "guard"] | None = None
    # Whom a guard stays by. With nobody, it keeps its post.
    ward: Word = ""
    # The life at or below which it runs.
    flees_at: Threshold | None = None
    # Whether it then gives up instead.
    surrenders: bool = False
    # Whether the story makes much of its fall.
    leader: bool = False
    moves: Gait | None = None
    counters: tuple[Reserve, ...] = ()
    traits: tuple[Trait, ...] = ()


Filled = TypeVar("Filled", bound=Record)
S = TypeVar("S", bound=Sheet)

# The gear list: for a kind of gear, every piece under each of its names.
Shelf = Callable[[str], Mapping[str, Gear]]


def own_fields(record: type[Record]) -> dict[str, Field]:
    """The fields that the GM fills in, the record's own before those it inherits."""
    known = fields(record)
    keys = sorted(known, key=lambda key: key in fields(Sheet) or key == "description")
    return {key: known[key] for key in keys if key not in ("name", "missing")}


def keys_beyond(base: type[Gear], record: type[Gear]) -> dict[str, str]:
    """For a slot: the fields that a record adds to its base, each under its own name."""
    return {key: key for key in record.__struct_fields__ if key not in base.__struct_fields__}


def edit(record: Filled, key: str, value: object, typed_key: str = "") -> Filled:
    changed = fields(type(record))[key]
    missing = record.missing if is_blank(value) else tuple(k for k in record.missing if k != key)
    return replace(record, missing=missing, **{changed.attribute: changed.read(value, typed_key)})


class Slot(Struct, frozen=True):
    """One kind of gear on a sheet."""

    kind: str
    attribute: str
    record: type[Gear]
    # Short keys that reach the main piece, such as `armour_qs` for its `qs`.
    keys: Mapping[str, str] = {}
    # The key that names a piece, if the kind's own word is taken by a number.
    name_key: str = ""
    # The field that a number after the name stands for, as in "Gezielter Angriff 2".
    grade: str = ""
    # Whether a name that is not on the gear list makes a piece even without numbers.
    open: bool = False

    def on(self, sheet: Sheet) -> tuple[Gear, ...]:
        pieces: tuple[Gear, ...] = getattr(sheet, self.attribute)
        return pieces

    def put(self, sheet: S, piece: Gear, instead_of: str = "") -> S:
        old, pieces = instead_of or piece.name, self.on(sheet)
        if any(held.name == old for held in pieces):
            pieces = tuple(piece if held.name == old else held for held in pieces)
        else:
            pieces = (*pieces, piece)
        return replace(sheet, **{self.attribute: pieces})

    def drop(self, sheet: S, name: str) -> S:
        return replace(
            sheet, **{self.attribute: tuple(p for p in self.on(sheet) if p.name != name)}
        )

    def main(self, sheet: Sheet, held: str = "") -> Gear | None:
        pieces = [piece for piece in self.on(sheet) if getattr(piece, "worn", True)]
        return next((p for p in pieces if p.name == held), pieces[0] if pieces else None)

    def take_off(self, sheet: S) -> S:
        """What can be carried is carried. The rest is gone."""
        carried = "worn" in fields(self.record)
        pieces = tuple(edit(piece, "worn", False) for piece in self.on(sheet)) if carried else ()
        return replace(sheet, **{self.attribute: pieces})

    def listed(self, typed: str, shelf: Shelf) -> Gear | None:
        stock = shelf(self.kind)
        name = find(typed, stock)
        return None if name is None else stock[name]

    def blank(self, name: str) -> Gear:
        return self.record(name=fields(self.record)["name"].read(name, self.kind))


COUNTERS = Slot("counter", "counters", Reserve, grade="max")
TRAITS = Slot("trait", "traits", Trait, open=True)
# They stand on the gear list, and never on a sheet.
VARIANTS = Slot("variant", "", Variant)


class Layout(Struct, frozen=True, eq=False, dict=True):
    """What a system's sheet holds. Commands, forms and spreadsheets derive from it."""

    sheet: type[Sheet]
    slots: tuple[Slot, ...]
    # Counters that have a key of their own on the sheet, which holds their maximum.
    reserves: Mapping[str, Reserve] = {}

    @cached_property
    def fields(self) -> dict[str, Field]:
        gear = {slot.attribute for slot in self.slots}
        return {key: each for key, each in own_fields(self.sheet).items() if key not in gear}

    @cached_property
    def keys(self) -> tuple[str, ...]:
        gear = (key for slot in self.slots for key in (slot.name_key or slot.kind, *slot.keys))
        return (*self.fields, *gear)

    def slot(self, kind: str) -> Slot:
        return next(slot for slot in (*self.slots, VARIANTS) if slot.kind == kind)

    def counters(self, sheet: Sheet) -> list[Reserve]:
        keyed = ((reserve, getattr(sheet, key)) for key, reserve in self.reserves.items())
        return [*(replace(reserve, max=most) for reserve, most in keyed if most), *sheet.counters]

    def with_counter(self, sheet: S, counter: Reserve) -> S:
        for key, reserve in self.reserves.items():
            if fold(reserve.name) == fold(counter.name):
                return edit(sheet, key, counter.max)
        return COUNTERS.put(sheet, counter)

    def gear(self, sheet: Sheet) -> list[tuple[Slot, Gear]]:
        return [(slot, piece) for slot in self.slots for piece in slot.on(sheet)]

    def piece(self, sheet: Sheet, typed: str) -> tuple[Slot, Gear]:
        """The gear with that name, or the main piece of that kind."""
        named = {piece.name: (slot, piece) for slot, piece in self.gear(sheet)}
        filled = [slot for slot in self.slots if slot.on(sheet)]
        kinds = {slot.kind: (slot, slot.main(sheet) or slot.on(sheet)[0]) for slot in filled}
        return (kinds | named)[pick(typed, [*named, *kinds], "gear")]

    def flatten(self, sheet: Sheet, held: str = "") -> dict[str, object]:
        """The sheet and its main gear under their short keys."""
        values = {key: getattr(sheet, each.attribute) for key, each in self.fields.items()}
        for slot in self.slots:
            if slot.keys and (main := slot.main(sheet, held)):
                values[slot.name_key or slot.kind] = main.name
                values |= {key: getattr(main, name) for key, name in slot.keys.items()}
        return values

    def assign(self, sheet: S, values: Mapping[str, object], shelf: Shelf, held: str = "") -> S:
        """Apply short keys and `Gear.key` pairs. Naming a piece makes it the main one."""
        for key in values.keys() & self.fields.keys():
            sheet = edit(sheet, key, values[key])
        for slot in self.slots:
            sheet = self._equip(sheet, slot, values, shelf, held)
        for key, value in values.items():
            if key not in self.keys:
                name, _, typed = key.rpartition(".")
                slot, piece = self.piece(sheet, self.as_carried(sheet, name, shelf))
                known = _key_of(slot, typed)
                sheet = slot.put(sheet, edit(piece, known, value, key), piece.name)
        return sheet

    def as_carried(self, sheet: Sheet, name: str, shelf: Shelf) -> str:
        """Listed gear may be carried under its name in the other language."""
        carried = [piece.name for _, piece in self.gear(sheet)]
        listed = () if find(name, carried) else (slot.listed(name, shelf) for slot in self.slots)
        return next((piece.name for piece in listed if piece and piece.name in carried), name)

    def _equip(self, sheet: S, slot: Slot, values: Mapping[str, Any], shelf: Shelf, held: str) -> S:
        numbers = {key: name for key, name in slot.keys.items() if key in values}
        typed = values.get(slot.name_key or slot.kind)
        if not is_blank(typed) and find(str(typed), ["none"]):
            sheet = slot.take_off(sheet)
        elif not is_blank(typed):
            described = any(fold(key.rpartition(".")[0]) == fold(str(typed)) for key in values)
            pieces = _named(sheet, slot, str(typed), shelf, invent=bool(numbers) or described)
            names = {piece.name for piece in pieces}
            rest = (piece for piece in slot.on(sheet) if piece.name not in names)
            sheet, held = replace(sheet, **{slot.attribute: (*pieces, *rest)}), pieces[0].name
        for key, name in numbers.items():
            main = slot.main(sheet, held)
            if main or not is_blank(values[key]):
                piece = main or slot.blank(title(label(slot.kind)))
                sheet = slot.put(sheet, edit(piece, name, values[key], key))
        return sheet


def _key_of(slot: Slot, typed: str) -> str:
    keys = ["name", *own_fields(slot.record)]
    try:
        return pick(typed, keys, "key")
    except Refusal as refusal:
        raise Refusal("error.among", why=refusal.reason, words=tuple(map(as_word, keys))) from None


def _named(sheet: Sheet, slot: Slot, typed: str, shelf: Shelf, *, invent: bool) -> list[Gear]:
    """The pieces that a name, or a list of names, stands for: carried, listed or new."""
    carried = {piece.name: piece for piece in slot.on(sheet)}
    pieces: dict[str, Gear] = {}
    # Names such as "Armschiene, Leder" hold commas themselves.
    whole = invent or find(typed, carried) or slot.listed(typed, shelf)
    for part in [typed] if whole else typed.split(","):
        graded = re.fullmatch(r"(.+?)\s+(\d+)", part.strip()) if slot.grade else None
        name = graded[1] if graded else part.strip()
        piece = carried.get(find(name, carried) or "") or slot.listed(name, shelf)
        if piece is None and not (invent or graded or slot.open):
            known = [*carried, *shelf(slot.kind)]
            raise Refusal("error.gear", why=unknown(name, known, slot.kind).reason)
        piece = piece or slot.blank(name)
        piece = carried.get(piece.name, piece)
        if not getattr(piece, "worn", True):
            piece = edit(piece, "worn", True)
        pieces[piece.name] = edit(piece, slot.grade, graded[2]) if graded else piece
    return list(pieces.values())
