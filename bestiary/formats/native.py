"""Kampfrunde's own TOML and JSON, which hold everything that an entry does."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import tomli
import tomli_w
from msgspec.structs import replace

from bestiary.entry import BEINGS, CREATURE, Entry, kinds, plain, record_type
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.formats.keys import likeliest_rules
from bestiary.formats.reference import Reference
from encounters.commands.variants import changes_of
from encounters.core import limits
from encounters.core.model import fields
from encounters.core.model.sheets import Gear, Record, Shelf, Slot, Trait, Variant
from encounters.core.spelling import clean, find, pick, unknown
from encounters.core.system import System
from encounters.core.wording import Refusal, msg
from encounters.storage.versions import FileFormat
from encounters.systems import SYSTEMS

FORMAT = FileFormat[dict[str, Any]]()

HEAD = ("rules", "kind", "name", "tags", "notes")
# What the library says in English, and our message for it.
_TOML_MISTAKES = {
    "overwrite|twice|Duplicate": "importing.toml_twice",
    "Invalid value|Expected newline": "importing.toml_value",
}
# Files that people try in good faith, and the keys that give each away.
_OTHERS = {
    "importing.vtt_map": ({"resolution", "line_of_sight"}, {"resolution", "image"}),
    "importing.foundry": ({"type", "system"}, {"type", "data", "items"}, {"walls", "grid"}),
}


def to_toml(reference: Reference, entries: Iterable[Entry]) -> str:
    parts = [f"format = {FORMAT.version}\n"]
    parts += (f"[[entries]]\n{entry_toml(reference, entry, 'entries.')}" for entry in entries)
    return "\n".join(parts)


def entry_toml(reference: Reference, entry: Entry, parent: str = "") -> str:
    """One entry, with a table for each piece of gear, however short."""
    system = reference.system(entry.rules)
    if entry.fault(system):
        # As it is stored, so that it can be mended in an editor.
        return tomli_w.dumps(_head(entry) | _without_nulls(entry.values), multiline_strings=True)
    table, slots = _table(reference, entry), system.layout.slots
    gear = [(s.attribute, piece) for s in slots for piece in table.pop(s.attribute, ())]
    parts = (f"[[{parent}{key}]]\n{tomli_w.dumps(piece)}" for key, piece in gear)
    return "\n".join([tomli_w.dumps(table, multiline_strings=True), *parts])


def to_json(reference: Reference, entries: Iterable[Entry]) -> str:
    document = {
        "format": FORMAT.version,
        "entries": [_table(reference, entry) for entry in entries],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _head(entry: Entry) -> dict[str, object]:
    return {key: getattr(entry, key) for key in HEAD if getattr(entry, key)}


def _without_nulls(table: Mapping[str, object]) -> dict[str, object]:
    """TOML has no way to write them."""

    def bare(value: object) -> object:
        if isinstance(value, list):
            return [bare(item) for item in value if item is not None]
        return _without_nulls(value) if isinstance(value, dict) else value

    return {key: bare(value) for key, value in table.items() if value is not None}


def _table(reference: Reference, entry: Entry) -> dict[str, Any]:
    system = reference.system(entry.rules)
    values = _without_missing(plain(entry.record(system)))
    for key in [slot.attribute for slot in system.layout.slots if slot.attribute in values]:
        values[key] = list(map(_without_missing, values[key]))
    return _head(entry) | values


def _without_missing(values: dict[str, Any]) -> dict[str, Any]:
    """What only stands in for a missing number must not be read back as that number."""
    return {key: value for key, value in values.items() if key not in values.get("missing", ())}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        if "end of document" in str(error):
            raise Refusal("importing.cut_off", form="TOML") from None
        line = re.search(r"at line (\d+)", str(error))
        if line is None:
            raise Refusal("importing.unknown_kind") from None
        keys = (key for words, key in _TOML_MISTAKES.items() if re.search(words, str(error)))
        raise Refusal(next(keys, "importing.broken"), form="TOML", line=int(line[1])) from None


def read(reference: Reference, document: Any, rules: str | None) -> Iterator[Finding]:
    """A document holds `entries`, or is a list of them, or is one."""
    top = {"entries": document} if isinstance(document, list) else dict(document)
    _refuse_others(top)
    version = FORMAT.stated(top.pop("format", None))
    top = FORMAT.upgraded(top, version)
    tables = top.get("entries", [top] if any(find(key, ["name"]) for key in top) else None)
    if not isinstance(tables, list):
        raise Refusal("importing.unknown_kind")
    if len(tables) > limits.ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    if "entries" in top:
        rules = pick(str(top["rules"]), SYSTEMS, "rules") if "rules" in top else rules
        if strays := top.keys() - {"entries", "rules"}:
            yield msg("importing.unknown_keys", keys=tuple(sorted(map(clean, strays))))
    shelves = {key: reference.shelf(reference.system(key)) for key in SYSTEMS}
    for number, table in enumerate(tables, 1):
        place = msg("importing.numbered", number=number)
        try:
            yield Found(read_entry(reference, table, rules, shelves), place)
        except Refusal as refusal:
            yield Skipped(place, refusal.reason)


def _refuse_others(top: Mapping[str, Any]) -> None:
    """Before the version is looked at, since other programs' files have a `format` too."""
    listed = top.get("entries")
    first = listed[0] if isinstance(listed, list) and listed else top
    for why, signs in _OTHERS.items():
        if isinstance(first, Mapping) and any(first.keys() >= keys for keys in signs):
            raise Refusal(why)
    if "combatants" in top or "header" in top:
        raise Refusal("importing.a_save")
    version = str(top.get("format", 1))
    if not version.isdigit() and "entries" not in top and "rules" not in top:
        raise Refusal("importing.unknown_kind")


def read_entry(
    reference: Reference, table: object, rules: str | None, shelves: Mapping[str, Shelf] = {}
) -> Entry:
    if not isinstance(table, Mapping):
        raise Refusal("importing.no_table")
    values = {find(key, HEAD) or key: value for key, value in table.items()}
    head = {key: values.pop(key) for key in HEAD if key in values}
    stated = head.get("rules") or rules or likeliest_rules(values)
    system = reference.system(pick(str(stated), SYSTEMS, "rules"))
    kind = pick(str(head.get("kind") or CREATURE), kinds(system), "kind")
    entry = fields.build(Entry, head | {"rules": system.key, "kind": kind})
    if kind in BEINGS:
        record = _sheet(system, values, shelves.get(system.key) or reference.shelf(system))
    else:
        record = _record(record_type(system, kind), values | {"name": entry.name})
        if isinstance(record, Variant):
            changes_of(system, record)
        elif isinstance(record, Trait):
            system.check_piece(system.layout.sheet(), record)
    return replace(entry, values=plain(record))


def _record(record: type[Record], table: Mapping[str, Any], path: str = "") -> Any:
    """A number that the table gives is no longer missing, whatever its `missing` says."""
    built = fields.build(record, table, path)
    given = {find(key, built.missing) for key in table} if built.missing else set()
    return replace(built, missing=tuple(key for key in built.missing if key not in given))


def _sheet(system: System, table: Mapping[str, Any], shelf: Shelf) -> Record:
    layout = system.layout
    lists = {slot.attribute: slot for slot in layout.slots}
    gear, values = {}, {}
    for typed, value in table.items():
        if isinstance(value, list) and (attribute := find(typed, lists)):
            gear[attribute] = _pieces(lists[attribute], value, shelf)
        else:
            values[pick(typed, [*layout.keys, "missing"], "key")] = value
    sheet = _record(layout.sheet, {"missing": values.pop("missing", None)})
    sheet = system.assign(replace(sheet, **gear), values, shelf)
    if values.keys() <= layout.fields.keys():
        # A system may hand out a weapon to go with an attack value. A round trip must not.
        sheet = replace(sheet, **{attribute: gear.get(attribute, ()) for attribute in lists})
    for trait in sheet.traits:
        system.check_piece(sheet, trait)
    assert isinstance(sheet, Record)
    return sheet


def _pieces(slot: Slot, items: Sequence[str | Mapping[str, Any]], shelf: Shelf) -> tuple[Gear, ...]:
    """Each is a table of its own, or the name of something on the gear list."""
    pieces: dict[str, Gear] = {}
    for item in items:
        if isinstance(item, Mapping):
            piece = _record(slot.record, item, slot.attribute)
        elif (piece := slot.listed(str(item), shelf)) is None:
            raise Refusal("error.gear", why=unknown(str(item), shelf(slot.kind), slot.kind).reason)
        if piece.name in pieces:
            raise Refusal("importing.gear_twice", name=piece.name)
        pieces[piece.name] = piece
    return tuple(pieces.values())
