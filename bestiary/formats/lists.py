"""The cells of a spreadsheet that list things: spells, talents, counters and ammunition."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bestiary.formats import training
from encounters.core.model.fields import fields, is_blank
from encounters.core.model.sheets import TRAITS, S, Sheet, Shelf, Trait, own_fields
from encounters.core.spelling import fold
from encounters.core.system import System
from encounters.core.wording import Msg, msg
from encounters.systems.dsa import sheet as dsa

KEYS = frozenset(("spell", "talent", "counter", "ammo"))

_COUNTED = re.compile(r"(?P<name>\D+?) (?P<n>\d{1,4})|(?P<m>\d{1,4})(?: ?x? (?P<what>\D+))?")
_AMMUNITION = "Munition"


def spelt_out(system: System, cells: Mapping[str, str]) -> dict[str, str]:
    """With `20 Pfeile` as ammunition and `Glut 9` as a spell in the keys that a command takes."""
    values = dict(cells)
    if counted := _COUNTED.fullmatch(values.get("ammo", "")):
        values["ammo"] = counted["name"] or counted["what"] or _AMMUNITION
        others = () if is_blank(values.get("counter")) else (values["counter"],)
        values["counter"] = ", ".join([*others, f"{values['ammo']} {counted['n'] or counted['m']}"])
    if "spell" in values and "fw" in fields(system.layout.slot("spell").record):
        parts = [part.strip() for part in re.split("[,;]", values["spell"]) if part.strip()]
        graded = {part: found for part in parts if (found := re.fullmatch(r"(.+) (\d+)", part))}
        if graded and "spell.fw" not in values:
            values["spell"] = ", ".join(graded[p][1] if p in graded else p for p in parts)
            values |= {f"{found[1]}.fw": found[2] for found in graded.values()}
    return values


def with_gaps(before: S, sheet: S, values: Mapping[str, str], shelf: Shelf) -> S:
    """A DSA spell or talent that is only named has no check, and must not seem to have one."""
    if not isinstance(sheet, dsa.Sheet):
        return sheet
    given = {fold(key) for key, value in values.items() if not is_blank(value)}

    def lacking(kind: str, number: int, name: str, *keys: str) -> tuple[str, ...]:
        slot = dsa.LAYOUT.slot(kind)
        if slot.listed(name, shelf) or any(piece.name == name for piece in slot.on(before)):
            return ()
        owners = (name,) if number else (name, kind)
        return tuple(k for k in keys if given.isdisjoint(fold(f"{o}.{k}") for o in owners))

    spells = [
        replace(
            spell, missing=spell.missing or lacking("spell", n, spell.name, "attributes", "cost")
        )
        for n, spell in enumerate(sheet.spells)
    ]
    talents = [
        training.talent(talent.name, talent.points)
        if lacking("talent", n, talent.name, "attributes")
        else talent
        for n, talent in enumerate(sheet.talents)
    ]
    return replace(sheet, spells=tuple(spells), talents=tuple(talents))


def doubts(system: System, sheet: Sheet) -> Iterator[Msg]:
    owned = {fold(counter.name) for counter in system.layout.counters(sheet)}
    for weapon in system.layout.slot("weapon").on(sheet):
        if (ammo := getattr(weapon, "ammo", "")) and fold(ammo) not in owned:
            yield msg("importing.no_counter", weapon=weapon.name, counter=ammo)


def as_cells(system: System, sheet: Sheet, shelf: Shelf) -> dict[str, object]:
    """The first spell in full, and all talents, counters and traits."""
    layout, cells = system.layout, dict[str, object]()
    slot = layout.slot("spell")
    if spell := slot.main(sheet):
        cells["spell"] = spell.name
        for key, field in own_fields(slot.record).items():
            value = getattr(spell, field.attribute)
            stated = value != field.default or (
                key in ("attributes", "cost", "fw") and not slot.keys
            )
            if stated and key not in (*spell.missing, *slot.keys.values()):
                cells[f"spell.{key}"] = value
    for slot in (slot for slot in layout.slots if slot.grade):
        # A list has no way to spell a comma in a name, or points below 0.
        pieces = [p for p in slot.on(sheet) if "," not in p.name and getattr(p, slot.grade) >= 0]
        cells[slot.kind] = [f"{piece.name} {getattr(piece, slot.grade)}" for piece in pieces]
        for piece in pieces:
            for key, field in own_fields(slot.record).items():
                value = getattr(piece, field.attribute)
                stated = value != field.default or key == "attributes"
                if stated and key not in (slot.grade, *piece.missing):
                    cells[f"{piece.name}.{key}"] = value
    return cells | _trait_cells(sheet, shelf)


def _trait_cells(sheet: Sheet, shelf: Shelf) -> dict[str, object]:
    """In full, and with a dash for what the gear list's trait of that name has and this lacks."""
    names = {trait.name: trait.name.replace(",", "") for trait in sheet.traits}
    cells: dict[str, object] = {TRAITS.kind: list(names.values())}
    for trait in sheet.traits:
        listed = TRAITS.listed(names[trait.name], shelf) or trait
        for key, field in own_fields(Trait).items():
            if (value := getattr(trait, field.attribute)) != field.default:
                cells[f"{names[trait.name]}.{key}"] = value
            elif value != getattr(listed, field.attribute):
                cells[f"{names[trait.name]}.{key}"] = "-"
    return cells


def names_trait(cell: str, key: str) -> bool:
    """Whether a key such as `Rage.when` is about one of the traits in that cell."""
    return fold(key.rpartition(".")[0]) in (fold(name.strip()) for name in cell.split(","))
