"""Rows of cells as creatures, whichever file they came from."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache

from bestiary.entry import CREATURE, Entry, Stored, key_of
from bestiary.formats import lists
from bestiary.formats.findings import Finding, Found, Skipped
from bestiary.formats.header import PREAMBLE, UNCOMPUTED, HeaderRow, Row, as_header
from bestiary.formats.keys import (
    MOST_COLUMNS,
    fit,
    is_extra,
    likeliest_rules,
    system_key,
)
from bestiary.formats.reference import Reference
from bestiary.formats.rows import culprit, from_cells, news
from encounters.core import limits
from encounters.core.model import fields
from encounters.core.spelling import as_word, clean, fold, pick
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, label, msg, tr
from encounters.systems import SYSTEMS

# The line under the header of a Markdown table.
_RULE = re.compile(":?-{2,}:?")
_TOTALS = ("summe", "gesamt", "total", "sum")
# A whole number in a column that is formatted with decimals.
_WHOLE = re.compile(r"([+-]?\d+)[.,]00?")
# A row with more unreadable extras than this is no creature.
_MOST_DROPPED = 20
_MOST_NAMED = 30


class BadCell(Exception):
    def __init__(self, column: int, why: Msg) -> None:
        self.column, self.why = column, why


def read(
    reference: Reference,
    sheets: Mapping[str, Sequence[Row]],
    rules: str | None,
    hidden: Collection[str] = (),
) -> Iterator[Finding]:
    headers = {name: _header(rows) for name, rows in sheets.items()}
    shown = {name: found for name, found in headers.items() if found and name not in hidden}
    if not shown:
        raise Refusal("importing.all_hidden" if any(headers.values()) else "importing.no_header")
    if sum(len(sheets[name]) - at - 1 for name, (at, _) in shown.items()) > limits.ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    for name, rows in sheets.items():
        if name in shown:
            for at, header, end in _tables(rows, *shown[name]):
                table = Table(reference, header, rules, clean(name) if len(sheets) > 1 else "")
                yield from table.read(rows[at + 1 : end], at + 2)
        elif rows:
            why = "importing.sheet_hidden" if name in hidden else "importing.sheet_ignored"
            yield msg(why, sheet=clean(name))
    yield Msg("importing.defaults")


def _header(rows: Sequence[Row]) -> tuple[int, HeaderRow] | None:
    if any(sum(map(bool, row)) > MOST_COLUMNS for row in rows[:PREAMBLE]):
        raise Refusal("importing.too_many_columns", most=MOST_COLUMNS)
    return next(((n, h) for n, row in enumerate(rows[:PREAMBLE]) if (h := as_header(row))), None)


def _tables(
    rows: Sequence[Row], at: int, header: HeaderRow
) -> Iterator[tuple[int, HeaderRow, int]]:
    """People put a second table, with other columns, below the first."""
    title = rows[at][header.own["name"]]
    for number in range(at + 1, len(rows)):
        row = rows[number]
        if title in row and row != rows[at] and (found := _header([row])):
            yield at, header, number
            at, header = number, found[1]
    yield at, header, len(rows)


class Table:
    """The rows under one header."""

    def __init__(
        self, reference: Reference, header: HeaderRow, rules: str | None, sheet: str
    ) -> None:
        self._reference, self._header, self._rules, self._sheet = reference, header, rules, sheet
        self._systems = {key: reference.system(key) for key in SYSTEMS}
        self._shelves = {key: reference.shelf(system) for key, system in self._systems.items()}
        self._entries = cache(reference.entries)
        self._columns = header.others
        self._unknown = {
            column
            for column, heading in self._columns.items()
            if heading and not any(system_key(key, heading) for key in SYSTEMS)
        }
        self._likeliest = cache(lambda: likeliest_rules(self._columns.values()))
        if "rules" not in header.own:
            self._rules = _rules_for(list(self._columns.values()), rules)

    def read(self, rows: Sequence[Row], first: int) -> Iterator[Finding]:
        headings = {column: cell for column, cell in enumerate(self._header.cells) if cell}
        for number, row in enumerate(rows, first):
            cells = {column: text for column, cell in enumerate(row) if (text := cell.strip())}
            if not cells or cells == headings or all(map(_RULE.fullmatch, cells.values())):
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
            named = [*map(self._header.title, sorted(self._unknown)[:_MOST_NAMED])]
            if more := len(self._unknown) - len(named):
                named[-1] = f"{named[-1]} {tr('importing.more', count=more)}"
            yield msg("importing.unknown_columns", columns=tuple(named))

    def _salvaged(self, cells: dict[int, str], place: Msg) -> Found:
        """An extra that cannot be read is named and left out, and does not cost the row."""
        dropped: list[Msg] = []
        while True:
            try:
                found = self._creature(cells, place)
            except BadCell as bad:
                if len(dropped) == _MOST_DROPPED or not self._holds_extra(cells, bad.column):
                    raise
                del cells[bad.column]
                column = self._header.title(bad.column)
                dropped.append(msg("importing.cell_ignored", column=column, why=bad.why))
            else:
                return found._replace(remarks=(*found.remarks, *dropped)) if dropped else found

    def _holds_extra(self, cells: Mapping[int, str], column: int) -> bool:
        if column not in cells or column not in self._columns:
            return column in cells and column in map(self._header.own.get, ("tags", "notes"))
        rules = self._system(cells.get(self._header.own.get("rules", -1), "")).key
        return is_extra(rules, system_key(rules, self._columns[column]) or "")

    def _creature(self, cells: Mapping[int, str], place: Msg) -> Found:
        header = self._header
        if max(cells) >= len(header.cells):
            raise BadCell(max(cells), Msg("importing.surplus"))
        own = {key: cells.get(column, "") for key, column in header.own.items()}
        system = self._system(own.get("rules", ""))
        old = self._entries(system.key).get(key_of(system.key, CREATURE, clean(own["name"])))
        old = None if old and old.fault(system) else old
        columns = self._keyed(system.key, cells, old)
        if not (columns or old) or fold(own["name"]).strip(":") in _TOTALS:
            raise BadCell(
                header.own["name"], msg("importing.no_creature", name=_short(own["name"]))
            )
        for column in (*columns.values(), *header.own.values()):
            if cells.get(column) == UNCOMPUTED:
                raise BadCell(column, Msg("importing.formula"))
        values = {key: _whole(cells[column]) for key, column in columns.items()}
        shelf = self._shelves[system.key]
        twin = self._reference.translated(system.key, CREATURE, own["name"])
        if twin and not news(system, twin, shelf, values):
            # An export that was made in the other language.
            old = twin
        try:
            entry, remarks = from_cells(system, shelf, old, own, values)
        except Refusal as refusal:
            args = dict(refusal.reason.args)
            key = str(args.get("key") or culprit(system, shelf, old, values))
            column = (header.own | columns).get(key, header.own["name"])
            raise BadCell(column, _in_own_words(refusal.reason)) from None
        if names := self._invented(system, values) if old is None else ():
            remarks.append(msg("assumed.invented", names=names))
        return Found(entry, place, tuple(remarks))

    def _invented(self, system: System, values: Mapping[str, str]) -> tuple[str, ...]:
        """Gear that is only named, and so has the numbers of the starter gear."""
        slots = (s for s in system.layout.slots if s.keys and values.keys().isdisjoint(s.keys))
        named = ((slot.kind, values.get(slot.name_key or slot.kind)) for slot in slots)
        listed = (self._entries(system.key).get(key_of(system.key, k, n)) for k, n in named if n)
        return tuple(entry.name for entry in listed if entry and not isinstance(entry, Stored))

    def _system(self, stated: str) -> System:
        try:
            rules = stated or self._rules or self._likeliest()
            return self._systems.get(rules) or self._systems[pick(rules, SYSTEMS, "rules")]
        except Refusal as refusal:
            raise BadCell(self._header.own["rules"], refusal.reason) from None

    def _keyed(self, rules: str, cells: Mapping[int, str], old: Entry | None) -> dict[str, int]:
        """The row's filled columns by their short key."""
        columns: dict[str, int] = {}
        keys = {c: system_key(rules, self._columns[c]) for c in sorted(cells) if c in self._columns}
        traits = next((cells[column] for column in keys if keys[column] == "trait"), "")
        mentions = _mentions(rules, cells, keys, old)
        for column, key in keys.items():
            owner = key.rpartition(".")[0] if key else ""
            if (
                key
                and owner
                and fields.is_blank(cells[column])
                and not lists.names_trait(traits, key)
            ):
                continue
            if key is None or (owner and not mentions(owner)):
                self._unknown.add(column)
            elif cells[columns.setdefault(key, column)] != cells[column]:
                other = self._header.title(columns[key])
                raise BadCell(column, msg("importing.column_twice", column=other))
        return columns


def _mentions(
    rules: str, cells: Mapping[int, str], keys: Mapping[int, str | None], old: Entry | None
) -> Callable[[str], bool]:
    """Whether a row has the piece that a column such as `Glut.cost` is about."""
    slots = SYSTEMS[rules].layout.slots

    @cache
    def names() -> str:
        typed = (cells[column] for column, key in keys.items() if key and "." not in key)
        held = (p["name"] for s in slots for p in (old.values if old else {}).get(s.attribute, ()))
        return fold("\n".join([*typed, *held, *(slot.kind for slot in slots)]))

    return lambda owner: fold(owner) in names()


def _in_own_words(why: Msg) -> Msg:
    """A refusal about a key, with that key as it is typed in the user's language."""
    args = dict(why.args)
    if isinstance(path := args.get("key"), str):
        owner, dot, key = path.rpartition(".")
        args["key"] = f"{owner}{dot}{as_word(key)}"
    return Msg(why.key, tuple(args.items()))


def _whole(cell: str) -> str:
    found = _WHOLE.fullmatch(cell)
    return found[1] if found else cell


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
