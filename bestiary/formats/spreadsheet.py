"""Rows of cells as creatures, whichever file they came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bestiary.entry import BEINGS, CREATURE, HERO, Entry, plain
from bestiary.formats import lists
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.formats.keys import fit, is_extra, likeliest_rules, spelt, system_key
from bestiary.formats.reference import Reference
from encounters.core import limits
from encounters.core.model import fields
from encounters.core.model.sheets import Shelf, edit
from encounters.core.model.sides import SIDES
from encounters.core.spelling import clean, find, fold, pick
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems import SYSTEMS

Row = Sequence[str]

# How far down the header may stand, below titles and empty rows.
PREAMBLE = 50
MOST_ROWS = PREAMBLE + limits.ROWS

_OWN = ("name", "rules", "kind", "side", "tags", "notes", "missing")
_HEAD = ("name", "tags", "notes")
_NAME_HEADINGS = ("creature", "foes", "hero", "combatant", "monster", "bezeichnung", "npc")
# The line under the header of a Markdown table.
_RULE = re.compile(":?-{2,}:?")
_TOTALS = ("summe", "gesamt", "total", "sum")


class HeaderRow(NamedTuple):
    cells: Row
    # The columns that mean the same in every system, by their key.
    own: dict[str, int]

    @property
    def others(self) -> dict[int, str]:
        return {n: cell for n, cell in enumerate(self.cells) if n not in self.own.values()}

    def title(self, column: int) -> str:
        heading = self.cells[column][: limits.NAME] if column < len(self.cells) else ""
        return f"{_letters(column)} ({heading})" if heading else _letters(column)


class BadCell(Exception):
    def __init__(self, column: int, why: Msg) -> None:
        self.column, self.why = column, why


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def as_header(row: Row) -> HeaderRow | None:
    """A header names a name column and at least one value."""
    cells = [clean(cell) for cell in row]
    own = {key: n for n, cell in reversed(list(enumerate(cells))) if (key := spelt(cell, _OWN))}
    names = [n for n, cell in enumerate(cells) if spelt(cell, _NAME_HEADINGS)]
    valued = {n for n, c in enumerate(cells) if any(system_key(rules, c) for rules in SYSTEMS)}
    # "Waffe (Name)" is the weapon's column.
    own = {key: n for key, n in own.items() if n not in valued}
    names = [n for n in names if n not in valued]
    if not valued or not ("name" in own or names):
        return None
    return HeaderRow(cells, own if "name" in own else own | {"name": names[0]})


def read(
    reference: Reference, sheets: Mapping[str, Sequence[Row]], rules: str | None
) -> Iterator[Finding]:
    headers = {
        name: next(((n, h) for n, row in enumerate(rows[:PREAMBLE]) if (h := as_header(row))), None)
        for name, rows in sheets.items()
    }
    if not any(headers.values()):
        raise Refusal("importing.no_header")
    if sum(len(sheets[name]) - at[0] - 1 for name, at in headers.items() if at) > limits.ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    for name, found in headers.items():
        if found:
            table = Table(reference, found[1], rules, clean(name) if len(sheets) > 1 else "")
            yield from table.read(sheets[name], found[0] + 1)
        elif sheets[name]:
            yield msg("importing.sheet_ignored", sheet=clean(name))
    yield Msg("importing.defaults")


class Table:
    """The rows under one header."""

    def __init__(
        self, reference: Reference, header: HeaderRow, rules: str | None, sheet: str
    ) -> None:
        self._header, self._rules, self._sheet = header, rules, sheet
        self._systems = {key: reference.system(key) for key in SYSTEMS}
        self._shelves = {key: reference.shelf(system) for key, system in self._systems.items()}
        self._columns = header.others
        self._unknown = {
            column
            for column, heading in self._columns.items()
            if heading and not any(system_key(key, heading) for key in SYSTEMS)
        }
        if "rules" not in header.own:
            self._rules = _rules_for(list(self._columns.values()), rules)

    def read(self, rows: Sequence[Row], first: int) -> Iterator[Finding]:
        for number, row in enumerate(rows[first:], first + 1):
            cells = {column: text for column, cell in enumerate(row) if (text := cell.strip())}
            if not cells or row == rows[first - 1] or all(map(_RULE.fullmatch, cells.values())):
                continue
            place = msg("importing.row", row=number)
            if self._sheet:
                place = msg("importing.on_sheet", sheet=self._sheet, place=place)
            try:
                yield self._salvaged(cells, place)
            except BadCell as bad:
                column = self._header.title(bad.column)
                yield Skipped(msg("importing.cell", place=place, column=column), bad.why)
        if self._unknown:
            columns = tuple(map(self._header.title, sorted(self._unknown)))
            yield msg("importing.unknown_columns", columns=columns)

    def _salvaged(self, cells: dict[int, str], place: Msg) -> Found:
        """An extra that cannot be read is named and left out, and does not cost the row."""
        dropped: list[Msg] = []
        while True:
            try:
                found = self._creature(cells, place)
            except BadCell as bad:
                if not self._holds_extra(cells, bad.column):
                    raise
                del cells[bad.column]
                column = self._header.title(bad.column)
                dropped.append(msg("importing.cell_ignored", column=column, why=bad.why))
            else:
                return found._replace(remarks=(*found.remarks, *dropped)) if dropped else found

    def _holds_extra(self, cells: Mapping[int, str], column: int) -> bool:
        if column not in cells or column not in self._columns:
            return False
        rules = self._system(cells.get(self._header.own.get("rules", -1), "")).key
        return is_extra(rules, system_key(rules, self._columns[column]) or "")

    def _creature(self, cells: Mapping[int, str], place: Msg) -> Found:
        header = self._header
        if max(cells) >= len(header.cells):
            raise BadCell(max(cells), Msg("importing.surplus"))
        own = {key: cells.get(column, "") for key, column in header.own.items()}
        system = self._system(own.get("rules", ""))
        columns = self._keyed(system.key, cells)
        if not columns or fold(own["name"]).strip(":") in _TOTALS:
            raise BadCell(
                header.own["name"], msg("importing.no_creature", name=_short(own["name"]))
            )
        values = {key: cells[column] for key, column in columns.items()}
        listing = not lists.KEYS.isdisjoint(values)
        values = lists.spelt_out(system, values) if listing else values
        remarks = []
        kind = own.get("kind") and find(own["kind"], BEINGS)
        if not kind and not fields.is_blank(own.get("kind")):
            own["tags"] = f"{own.get('tags', '')},{own['kind']}"
            remarks.append(msg("importing.kind_as_tag", kind=_short(own["kind"])))
        side = own.get("side") and find(own["side"], SIDES)
        if side not in ("heroes", "foes") and not fields.is_blank(own.get("side")):
            remarks.append(msg("importing.side_ignored", side=_short(own["side"])))
        kind = kind or (HERO if side == "heroes" else CREATURE)
        shelf = self._shelves[system.key]
        try:
            head = {key: fields.fields(Entry)[key].read(own[key]) for key in _HEAD if key in own}
            sheet = system.assign(system.layout.sheet(), values, shelf)
        except Refusal as refusal:
            key = str(dict(refusal.reason.args).get("key") or _culprit(system, values, shelf))
            column = (header.own | columns).get(key, header.own["name"])
            raise BadCell(column, refusal.reason) from None
        if listing:
            sheet = lists.with_gaps(sheet, values, shelf)
            remarks += lists.doubts(system, sheet)
        if own.get("missing"):
            sheet = _marked(system, sheet, own["missing"])
        entry = Entry(rules=system.key, kind=kind, values=plain(sheet), **head)
        life = system.tracks[0]
        if fields.is_blank(values.get(life.key)):
            points = life.of(entry.fighter(system))[1]
            remarks.append(msg("importing.no_life", key=label(life.key), value=points))
        return Found(entry, place, tuple(remarks))

    def _system(self, stated: str) -> System:
        try:
            rules = stated or self._rules or likeliest_rules(self._columns.values())
            return self._systems.get(rules) or self._systems[pick(rules, SYSTEMS, "rules")]
        except Refusal as refusal:
            raise BadCell(self._header.own["rules"], refusal.reason) from None

    def _keyed(self, rules: str, cells: Mapping[int, str]) -> dict[str, int]:
        """The row's filled columns by their short key."""
        columns: dict[str, int] = {}
        keys = {c: system_key(rules, self._columns[c]) for c in sorted(cells) if c in self._columns}
        traits = next((cells[column] for column in keys if keys[column] == "trait"), "")
        for column, key in keys.items():
            if key is None:
                self._unknown.add(column)
            elif (
                "." in key and fields.is_blank(cells[column]) and not lists.names_trait(traits, key)
            ):
                continue
            elif cells[columns.setdefault(key, column)] != cells[column]:
                other = self._header.title(columns[key])
                raise BadCell(column, msg("importing.column_twice", column=other))
        return columns


def _short(text: str) -> str:
    return clean(text)[: limits.NAME]


def _rules_for(headings: Sequence[str], asked: str | None) -> str:
    if asked is None:
        return likeliest_rules(headings)
    better = max(SYSTEMS, key=lambda rules: fit(rules, headings))
    keys = {system_key(asked, heading) for heading in headings}
    outdone = fit(better, headings).basics > fit(asked, headings).basics
    if outdone and keys.isdisjoint(SYSTEMS[asked].attack_keys):
        raise Refusal("importing.wrong_rules", asked=label(asked), rules=label(better))
    return asked


def _culprit(system: System, values: Mapping[str, str], shelf: Shelf) -> str:
    """The key at fault, where the refusal names none: the last one that cannot be added."""
    keys = list(values)
    for count in reversed(range(len(keys))):
        try:
            system.assign(system.layout.sheet(), {key: values[key] for key in keys[:count]}, shelf)
        except Refusal:
            continue
        return keys[count]
    return "name"


def _marked(system: System, sheet: Any, listed: str) -> Any:
    """The sheet with the short keys of the `missing` column marked, unless they have a value."""
    keys = [key.strip() for key in listed.split(",")]

    def mark(record: Any, names: list[str]) -> Any:
        unset = (name for name in names if edit(record, name, None) == record)
        return replace(record, missing=tuple(unset)) if names else record

    for slot in system.layout.slots:
        if main := slot.main(sheet):
            sheet = slot.put(sheet, mark(main, [slot.keys[k] for k in keys if k in slot.keys]))
    return mark(sheet, [key for key in keys if key in system.layout.fields])
