"""What such a file holds, and reading it. Nothing in it can name another file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import tomli
from msgspec import Meta, Struct
from msgspec.structs import replace

from encounters.core import limits
from encounters.core.map.board import Shape
from encounters.core.model.fields import EffectText, Name, Prose, Word, build, fields
from encounters.core.model.sides import Side
from encounters.core.model.state import Roller
from encounters.core.spelling import clean, find, pick
from encounters.core.wording import LANGUAGES, Msg, Refusal, language, msg
from encounters.storage.text import decode
from encounters.storage.versions import FileFormat
from encounters.systems import SYSTEMS

FORMAT = FileFormat[dict[str, Any]]()
KIND = "fight"
# TOML that is cut off between two lines is still TOML, so the last table says that it is whole.
END = "end"

Part = TypeVar("Part", bound=Struct)


class Participant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One or several of a kind. On the heroes' side they are samples, which only a demo uses."""

    name: Word = ""
    # An entry of the reader's bestiary, which the sheet then only changes.
    entry: Word = ""
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1
    side: Side = "foes"
    # A field for each, with the direction that it faces: "3,4 e".
    places: tuple[Word, ...] = ()
    hidden: bool = False
    arrives: Annotated[int, Meta(ge=0, le=999)] = 0
    group: Word = ""
    initiative: Annotated[int, Meta(ge=-99, le=limits.NUMBER)] | None = None
    dice: Roller | None = None
    note: Prose = ""
    conditions: tuple[EffectText, ...] = ()
    # In the words of `set`.
    changes: str = ""
    sheet: Any = None


class Summonable(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    sheet: Any = None


class MapPart(Struct, frozen=True, kw_only=True, omit_defaults=True):
    shape: Shape
    # One of the maps that ship, instead of a drawing.
    ready: Word = ""
    drawing: Prose = ""
    # The places for the party.
    heroes: tuple[Word, ...] = ()


class PreparedFight(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: Word
    title: Annotated[str, Meta(max_length=2 * limits.NAME)] = ""
    notes: Prose = ""
    narration: Prose = ""
    disclose: bool = True
    house_rules: Any = None
    map: MapPart | None = None
    combatants: tuple[Participant, ...] = ()
    summonable: tuple[Summonable, ...] = ()


def place_in_file(key: str, number: int, name: object) -> Msg:
    return msg("handover.entry", key=key, number=number, name=clean(str(name))[: limits.NAME])


def read_fight(data: bytes, source: str) -> PreparedFight:
    if len(data) > limits.FIGHT_BYTES:
        raise Refusal("error.too_big", path=source, most=limits.FIGHT_BYTES // 1_000_000)
    return parse_fight(decode(data, source), source)


def parse_fight(text: str, source: str) -> PreparedFight:
    try:
        return _prepared(_in_language(_whole(text)))
    except Refusal as refusal:
        raise Refusal("error.in_file", path=source, why=refusal.reason) from None


def _whole(text: str) -> dict[str, Any]:
    """Its tables in today's format, if it is such a file and all there."""
    try:
        document = tomli.loads(re.sub(r"\r\n?", "\n", text))
    except (ValueError, RecursionError) as error:
        if not re.search(r"^\s*kind\b", text, re.MULTILINE | re.IGNORECASE):
            raise Refusal("handover.other_kind") from None
        if not re.search(rf"\[\s*{END}\s*\]", text, re.IGNORECASE):
            raise Refusal("handover.cut_off") from None
        raise Refusal("handover.toml", why=clean(str(error))) from None
    heads = ("format", "kind", END, *fields(PreparedFight))
    tables = {find(key, heads) or key: value for key, value in document.items()}
    if len(tables) < len(document):
        raise Refusal("handover.twice")
    if not find(str(tables.pop("kind", "")), [KIND]):
        raise Refusal("handover.a_bestiary" if "entries" in tables else "handover.other_kind")
    version = FORMAT.stated(tables.pop("format", None))
    if END not in tables:
        raise Refusal("handover.cut_off")
    if tables.pop(END) != {}:
        raise Refusal("handover.after_end")
    return FORMAT.upgraded(tables, version)


def _in_language(value: Any) -> Any:
    """A text may be given as `{ de = "…", en = "…" }`."""
    if isinstance(value, list):
        return list(map(_in_language, value))
    if not isinstance(value, dict):
        return value
    if value and value.keys() <= set(LANGUAGES):
        return value.get(language(), next(iter(value.values())))
    return {key: _in_language(each) for key, each in value.items()}


def _prepared(tables: dict[str, Any]) -> PreparedFight:
    combatants = _listed(Participant, "combatants", tables.pop("combatants", []))
    summonable = _listed(Summonable, "summonable", tables.pop("summonable", []))
    if sum(each.count for each in combatants) > limits.COMBATANTS:
        raise Refusal("error.combatants", most=limits.COMBATANTS)
    area = _part(MapPart, tables.pop("map"), "map") if "map" in tables else None
    if area and bool(area.ready) == bool(area.drawing):
        raise Refusal("error.either", one="drawing", other="ready")
    fight = _part(PreparedFight, tables)
    rules = pick(fight.rules, SYSTEMS, "rules")
    return replace(fight, rules=rules, map=area, combatants=combatants, summonable=summonable)


def _listed(record: type[Part], key: str, tables: object) -> tuple[Part, ...]:
    tables = tables if isinstance(tables, list) else [tables]
    if len(tables) > limits.COMBATANTS:
        raise Refusal("error.combatants", most=limits.COMBATANTS)
    parts = []
    for number, table in enumerate(tables, 1):
        try:
            parts.append(_part(record, table))
        except Refusal as refusal:
            name = isinstance(table, dict) and (table.get("name") or table.get("entry"))
            where = place_in_file(key, number, name or "?")
            raise Refusal("error.at", where=where, why=refusal.reason) from None
    return tuple(parts)


def _part(record: type[Part], table: object, path: str = "") -> Part:
    """Sheets and rules stay plain tables, since what they may hold depends on the system."""
    if not isinstance(table, Mapping):
        return build(record, table, path)
    known, values, loose = fields(record), {}, {}
    for typed, value in table.items():
        key = find(typed, known) or typed
        if key in values or key in loose:
            raise Refusal("handover.twice")
        if key in ("sheet", "house_rules") and key in known:
            if not isinstance(value, dict):
                raise Refusal("handover.no_table", key=key)
            loose[key] = value
        else:
            # Fields and conditions have commas of their own, so one text is no list.
            is_one = key in ("places", "heroes", "conditions") and isinstance(value, str)
            values[key] = [value] if is_one else value
    return replace(build(record, values, path), **loose)
