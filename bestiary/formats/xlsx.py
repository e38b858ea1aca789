"""Excel workbooks."""

import io
import re
import zipfile
import zlib

from bestiary.formats.header import MOST_ROWS, UNCOMPUTED, Row
from encounters.core import limits
from encounters.core.model.fields import written
from encounters.core.wording import Refusal

_UNPACKED_BYTES = 5 * limits.FILE_BYTES
_CELLS = 100 * limits.ROWS
_ROW_END = re.compile(rb"</(?:\w{1,9}:)?row>")
# The address of a cell that has content. One that is only formatted closes at once.
_FILLED = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,20})["'][^<>/]*>""")
# A formula with no result beside it. One whose result is an empty text has the type `str`.
_UNCOMPUTED = re.compile(
    rb"""<((?:\w{1,9}:)?)c( r=["']\w{1,20}["'])(?![^<>]{0,200}t=["']str)[^<>]{0,200}>\s*"""
    rb"<\1f\b[^<>]{0,200}(?:/>|>[^<]*</\1f>)\s*(?:<\1v ?/>|<\1v></\1v>)?\s*</\1c>"
)
_MARKED = rb'<\1c\2 t="str"><\1v>' + UNCOMPUTED.encode() + rb"</\1v></\1c>"


def sheets(data: bytes) -> tuple[dict[str, list[Row]], set[str]]:
    """The rows of each sheet, and the names of those that are hidden."""
    # Imported here, so that playing does not pay for it.
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_repacked(data))
        hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
        return {
            name: [
                [_text(cell) for cell in row]
                for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in book.sheet_names
        }, hidden
    except CalamineError:
        raise Refusal("importing.cut_off", form="xlsx") from None


def _text(cell: object) -> str:
    # A number is no text, so it is rounded to where nobody could take its point for thousands.
    return f"{cell:.2f}".rstrip("0").rstrip(".") if isinstance(cell, float) else written(cell)


def _repacked(data: bytes) -> io.BytesIO:
    """The workbook as the library can be trusted with it.

    The library fills in every cell up to the farthest one, so it must not see a vast sheet. And it
    takes an error such as #DIV/0!, or a formula without a result, for an empty cell. So those
    become text.
    """
    parts = _unpacked(data)
    if sum(map(_area, parts.values())) > _CELLS:
        raise Refusal("importing.too_wide", most=_CELLS // 1_000_000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _UNCOMPUTED.sub(_MARKED, part.replace(b' t="e"', b' t="str"')))
    file.seek(0)
    return file


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Refusal("importing.other_office")
            if sum(part.file_size for part in archive.infolist()) > _UNPACKED_BYTES:
                raise Refusal("importing.unpacks", most=_UNPACKED_BYTES // 1_000_000)
            names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
            return {name: archive.read(name) for name in names}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("importing.cut_off", form="xlsx") from None


def _area(part: bytes) -> int:
    """How many cells lie between A1 and the farthest filled one."""
    rows = _ROW_END.split(part, MOST_ROWS + 1)
    if len(rows) > MOST_ROWS + 1 and _FILLED.search(rows[-1]):
        raise Refusal("importing.too_long", most=limits.ROWS)
    addresses = _FILLED.findall(part)
    height = max((int(row) for _, row in addresses), default=0)
    if height > MOST_ROWS:
        raise Refusal("importing.too_long", most=limits.ROWS)
    return height * max(map(_column_number, {column for column, _ in addresses}), default=0)


def _column_number(letters: bytes) -> int:
    return sum((code - ord("A") + 1) * 26**n for n, code in enumerate(letters.upper()[::-1]))
