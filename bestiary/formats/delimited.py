"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from bestiary.entry import Entry
from bestiary.formats.header import MOST_ROWS, PREAMBLE, Row, as_header
from bestiary.formats.keys import MOST_COLUMNS
from bestiary.formats.reference import Reference
from bestiary.formats.rows import cell_text, row_of
from encounters.core import limits
from encounters.core.wording import Refusal, language

_DELIMITERS = ";,\t|"
_HEAD_LETTERS = 50_000
# What a spreadsheet would take for a formula. An apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")


def delimiter_of(text: str) -> str | None:
    """The one that brings out a header near the top, if any does."""
    widths = {}
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text[:_HEAD_LETTERS]), delimiter=delimiter)
        with suppress(csv.Error):
            if header := next(filter(None, map(as_header, islice(reader, PREAMBLE))), None):
                widths[delimiter] = len(header.cells)
    return max(widths, key=widths.__getitem__, default=None)


def rows(text: str, delimiter: str) -> list[Row]:
    # Excel saves every row that was ever formatted, however empty.
    ending = len(text.rstrip(f"{delimiter}\n "))
    filled = text[:ending] + text[ending:].partition("\n")[0] + "\n"
    reader = csv.reader(io.StringIO(filled), delimiter=delimiter, skipinitialspace=True)
    try:
        found = list(islice(reader, MOST_ROWS + 1))
    except csv.Error:
        raise Refusal("importing.broken", form="CSV", line=reader.line_num) from None
    if len(found) > MOST_ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    if _ends_early(text, found):
        raise Refusal("importing.cut_off", form="CSV")
    return [[_unguarded(cell) for cell in row] for row in found]


def _ends_early(text: str, found: Sequence[Row]) -> bool:
    """It stops inside quotation marks, or in the middle of a row after full ones."""
    if text.count('"') % 2 and "".join(found[-1]).endswith("\n"):
        return True
    widths = [len(row) for row in found[-3:]]
    short = len(widths) > 1 and 1 < widths[-1] < min(widths[:-1]) == max(map(len, found))
    return short and not text.endswith("\n")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(reference: Reference, entries: Sequence[Entry]) -> str:
    """Creatures and heroes with their main gear, as Excel expects it in the GM's language."""
    delimiter, point = (";", ",") if language() == "de" else (",", ".")
    shelves = {key: reference.shelf(reference.system(key)) for key in {e.rules for e in entries}}
    rows = (row_of(reference.system(e.rules), e, shelves[e.rules]) for e in entries)
    table = [{key: _cell(value, point) for key, value in row.items()} for row in rows]
    keys = (key for entry in entries for key in reference.system(entry.rules).layout.keys)
    filled = dict.fromkeys(key for row in table for key, cell in row.items() if cell)
    dotted = (key for key in filled if "." in key)
    order = dict.fromkeys(["name", "rules", "kind", "tags", *keys, *dotted, "missing", "notes"])
    columns = [key for key in order if key in filled]
    if len(columns) > MOST_COLUMNS:
        raise Refusal("importing.too_many_columns", most=MOST_COLUMNS)
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, delimiter=delimiter, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(table)
    return out.getvalue()


def _cell(value: object, point: str) -> str:
    text = cell_text(value, point)
    return f"'{text}" if _FORMULA.match(text) and not isinstance(value, int | float) else text
