"""The row of a spreadsheet that names its columns."""

from collections.abc import Sequence
from typing import NamedTuple

from bestiary.formats.keys import spelt, system_key
from encounters.core import limits
from encounters.core.spelling import clean
from encounters.systems import SYSTEMS

Row = Sequence[str]

# How far down the header may stand, below titles and empty rows.
PREAMBLE = 50
MOST_ROWS = PREAMBLE + limits.ROWS
# What a workbook's cell holds if it has a formula and no result. No typed text has this sign.
UNCOMPUTED = "\ufdd0"

_OWN = ("name", "rules", "kind", "side", "tags", "notes", "missing")
_NAME_HEADINGS = ("creature", "foes", "hero", "combatant", "monster", "bezeichnung", "npc")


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


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def as_header(row: Row) -> HeaderRow | None:
    """A header names a name column and at least one value."""
    cells = [cell and clean(cell) for cell in row]
    own = {key: n for n, cell in reversed(list(enumerate(cells))) if (key := spelt(cell, _OWN))}
    names = [n for n, cell in enumerate(cells) if spelt(cell, _NAME_HEADINGS)]
    valued = {
        n for n, c in enumerate(cells) if c and any(system_key(rules, c) for rules in SYSTEMS)
    }
    # "Waffe (Name)" is the weapon's column.
    own = {key: n for key, n in own.items() if n not in valued}
    names = [n for n in names if n not in valued]
    if not valued or not ("name" in own or names):
        return None
    return HeaderRow(cells, own if "name" in own else own | {"name": names[0]})
