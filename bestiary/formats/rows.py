"""An entry as one row of a spreadsheet, and what a row changes in an entry that is there."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from bestiary.entry import BEINGS, CREATURE, HERO, Entry, bare, missing_keys, plain
from bestiary.formats import lists
from bestiary.formats.keys import system_key
from encounters.core import limits
from encounters.core.model.fields import fields, is_blank, written
from encounters.core.model.sheets import Sheet, Shelf, edit
from encounters.core.model.sides import SIDES
from encounters.core.spelling import clean, find, fold
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg

# An empty cell leaves a number alone, so "none" needs a sign of its own.
_NONE = "–"
_KINDS = {"heroes": HERO, "foes": CREATURE}


def row_of(system: System, entry: Entry, shelf: Shelf) -> dict[str, object]:
    layout, sheet = system.layout, entry.record(system)
    values, missing = layout.flatten(sheet), missing_keys(system, sheet)
    for slot in layout.slots:
        if slot.main(sheet):
            values |= {key: _NONE for key in slot.keys if values[key] in (None, ())}
    values |= lists.as_cells(system, sheet, shelf)
    head = {key: getattr(entry, key) for key in ("name", "rules", "kind", "tags", "notes")}
    return head | values | dict.fromkeys(missing, _NONE) | {"missing": missing}


def cell_text(value: object, point: str) -> str:
    if isinstance(value, int | float):
        return written(value).replace(".", point)
    # With slashes between them, Excel would make a date of three ranges.
    return ", ".join(map(written, value)) if isinstance(value, tuple | list) else written(value)


def from_cells(
    system: System,
    shelf: Shelf,
    old: Entry | None,
    own: Mapping[str, str],
    values: Mapping[str, str],
) -> tuple[Entry, list[Msg]]:
    """`own` are the cells that mean the same in every system. An `old` entry keeps all else."""
    entry, remarks = _heading(system, old, own)
    before = entry.record(system)
    values = news(system, old, shelf, values) if old else values
    listing = not lists.KEYS.isdisjoint(values)
    values = lists.spelt_out(system, values) if listing else values
    sheet = system.assign(before, values, shelf) if values else before
    if listing:
        sheet = lists.with_gaps(before, sheet, values, shelf)
        remarks += lists.doubts(system, sheet)
    if own.get("missing"):
        sheet = _marked(system, sheet, own["missing"])
    if old:
        remarks += _unlisted(system, before, values)
        sheet = _settled(system, before, sheet, values)
    entry, life = replace(entry, values=plain(sheet)), system.tracks[0]
    if not old and is_blank(values.get(life.key)):
        points = life.of(entry.fighter(system))[1]
        remarks.append(msg("importing.no_life", key=label(life.key), value=points))
    return entry, remarks


def _heading(system: System, old: Entry | None, own: Mapping[str, str]) -> tuple[Entry, list[Msg]]:
    head = {key: fields(Entry)[key].read(own[key]) for key in ("tags", "notes") if own.get(key)}
    name = fields(Entry)["name"].read(own["name"])
    entry, remarks = (
        replace(bare(old) if old else Entry(rules=system.key, name=name), name=name, **head),
        [],
    )
    kind = own.get("kind") and find(own["kind"], BEINGS)
    if not kind and not is_blank(own.get("kind")):
        tags = (*entry.tags, *fields(Entry)["tags"].read(own["kind"]))
        entry = replace(entry, tags=tuple(dict.fromkeys(tags)))
        remarks.append(msg("importing.kind_as_tag", kind=clean(own["kind"])[: limits.NAME]))
    side = own.get("side") and find(own["side"], SIDES)
    if side not in _KINDS and not is_blank(own.get("side")):
        remarks.append(msg("importing.side_ignored", side=clean(own["side"])[: limits.NAME]))
    return replace(entry, kind=kind or _KINDS.get(side or "", entry.kind)), remarks


def culprit(system: System, shelf: Shelf, old: Entry | None, values: Mapping[str, str]) -> str:
    """The key at fault, where the refusal names none: the last one that cannot be added."""
    values = lists.spelt_out(system, news(system, old, shelf, values) if old else values)
    keys, sheet = list(values), old.record(system) if old else system.layout.sheet()
    for count in reversed(range(len(keys))):
        try:
            system.assign(sheet, {key: values[key] for key in keys[:count]}, shelf)
        except Refusal:
            continue
        return keys[count]
    return "name"


def _marked(system: System, sheet: Any, listed: str) -> Any:
    """The sheet with the short keys of the `missing` column marked, unless they have a value."""
    keys = [key.strip() for key in listed.split(",")]

    def mark(record: Any, names: list[str]) -> Any:
        unset = (name for name in names if edit(record, name, None) == record)
        return replace(record, missing=tuple(dict.fromkeys((*record.missing, *unset))))

    for slot in system.layout.slots:
        if main := slot.main(sheet):
            sheet = slot.put(sheet, mark(main, [slot.keys[k] for k in keys if k in slot.keys]))
    return mark(sheet, [key for key in keys if key in system.layout.fields])


def news(system: System, entry: Entry, shelf: Shelf, cells: Mapping[str, str]) -> dict[str, str]:
    """The cells that say something else than the entry's own row would."""
    row = row_of(system, entry, shelf).items()
    own = {system_key(system.key, key) or key: _plain(cell_text(value, ".")) for key, value in row}
    changed = {key for key, cell in cells.items() if _plain(cell) != own.get(key, "")}
    for slot in system.layout.slots:
        # Beside another name, the same numbers are those of another piece.
        if (name := slot.name_key or slot.kind) in changed and not is_blank(cells[name]):
            changed |= {*slot.keys, *(key for key in cells if key.startswith(f"{slot.kind}."))}
    return {key: cell for key, cell in cells.items() if key in changed}


def _plain(cell: str) -> str:
    return "" if is_blank(cell) else cell.strip().replace(",", ".")


def _settled(system: System, before: Sheet, after: Any, values: Mapping[str, str]) -> Any:
    """Without what a command would change besides, and with only one suit of armour on."""
    layout = system.layout
    for key, field in layout.fields.items():
        if key not in values and getattr(after, field.attribute) is None:
            after = replace(after, **{field.attribute: getattr(before, field.attribute)})
    for slot in (slot for slot in layout.slots if slot.kind in ("armour", "shield")):
        old, new = slot.main(before), slot.main(after)
        if old and new and old.name != new.name and not getattr(old, "adds", False):
            can_carry = "worn" in fields(slot.record)
            after = (
                slot.put(after, edit(old, "worn", False))
                if can_carry
                else slot.drop(after, old.name)
            )
    return after


def _unlisted(system: System, before: Sheet, values: Mapping[str, str]) -> Iterator[Msg]:
    """A cell that lists things may be older than what the GM has added, so it takes none away."""
    names = tuple(
        piece.name
        for slot in system.layout.slots
        if slot.kind in values and (slot.grade or slot.kind == "trait")
        for piece in slot.on(before)
        if fold(piece.name) not in fold(values[slot.kind])
    )
    if names:
        yield msg("differs.unlisted", names=names)
