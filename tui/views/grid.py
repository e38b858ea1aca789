"""The combatant grid, and the line above it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from encounters.core.mechanics import turns
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, say, tr
from tui.kit.text import (
    Line,
    Span,
    bar,
    cut,
    fit,
    left,
    length,
    plain,
    right,
    short_name,
    size,
    spread,
)
from tui.views.lineup import Lineup, Row
from tui.views.rows import Band, arranged

SIGNS = {"heroes": "●", "allies": "○", "foes": "◆", "others": "▲"}
# Below this width, as beside a map, only the name, the points and the state are left.
ROOMY = 66
# What the state keeps there, at the cost of the gauges, the maxima and long names.
_LEAST_STATE = 12


class Marks(NamedTuple):
    cursor: int | None = None
    ticked: Collection[int] = ()
    # Who has to stay in sight, the most important first.
    wanted: tuple[int, ...] = ()


class GridView(NamedTuple):
    rows: Lineup
    marks: Marks
    room: int


def banner(name: str, system: System, fight: Fight, width: int, *, camp: bool = False) -> Line:
    parts = [] if camp else [tr(f"grid.{fight.phase}", round=fight.round)]
    if fight.active:
        parts.append(tr("grid.now", name=short_name(fight.active.name, 16)))
    if fight.phase == "running" and (following := turns.upcoming(fight)):
        parts.append(tr("grid.next", name=short_name(following.name, 16)))
    rules = tr("grid.own_rules", rules=label(system.key)) if fight.own_rules else label(system.key)
    start = (f" {name}", "strong"), (f" · {say(rules)} ", "warn" if fight.own_rules else "faint")
    return spread(start, ((cut(" · ".join(parts), width - 12) + " ", ""),), width)


def brief(who: Combatant) -> str:
    """A name short enough for a heading or a question."""
    return short_name(who.name, 20)


def harm_look(now: int, most: int) -> str:
    return "good" if 3 * now > 2 * most else "warn" if 3 * now > most else "bad"


def leading(words: Sequence[str], width: int) -> str:
    """As many whole ones as fit."""
    for count in range(len(words), 0, -1):
        if size(text := ", ".join(words[:count]) + (" …" if words[count:] else "")) <= width:
            return text
    return cut(words[0], width) if words else ""


class Grid:
    """Columns sized for one lineup at one width."""

    def __init__(self, lineup: Lineup, width: int) -> None:
        self.lineup, self.width = lineup, width
        self._lines: dict[tuple[int, bool, bool], Line] = {}
        rows, tracks = lineup.rows, len(lineup.tracks)
        self._roomy = width >= ROOMY
        self._handle = len(str(lineup.highest_handle))
        self._mark = max((len(row.mark) for row in rows), default=0)
        longest = max((size(row.name) for row in rows), default=0)
        self._name = min(max(8, longest), 12 if not self._roomy else 16 if width < 100 else 24)
        self._bar = (8 if self._roomy else 5 if width >= 50 else 0) // tracks
        self._bar += tracks - 1 if self._bar else 0
        self._digits = [
            max(2, len(str(max((row.points[n][1] for row in rows), default=0))))
            for n in range(tracks)
        ]
        self._maxima = True
        # The state matters most, so the other columns give way to it, from the right.
        self._ini, self._columns = self._roomy, lineup.columns if self._roomy else ()
        needed = max((size(", ".join(self._state(row))) for row in rows), default=0)
        while self._ini and size(self._titles()) + needed > width:
            self._ini, self._columns = bool(self._columns), self._columns[:-1]
        self._bar = 0 if self._lacking > 0 else self._bar
        self._maxima = self._lacking <= 0
        self._name = max(8, self._name - max(0, self._lacking))

    @property
    def _lacking(self) -> int:
        return size(self._titles()) + _LEAST_STATE - self.width if not self._roomy else 0

    @property
    def is_whole(self) -> bool:
        return self._columns == self.lineup.columns

    def whole(self) -> list[Line]:
        return [self._heading(), *(self._line(row, Marks()) for row in self.lineup.rows)]

    def scrolled(self, marks: Marks, height: int, top: int) -> tuple[list[Line], int]:
        """What fits that height, and how far it has scrolled from `top` on."""
        bands, top = arranged(self.lineup.rows, height - 1, marks.wanted, top)
        hidden = len(self.lineup.rows) - sum(map(len, bands))
        lines = (self._folded(band) if band[1:] else self._line(band[0], marks) for band in bands)
        return [self._heading(hidden), *lines], top

    def _state(self, row: Row) -> tuple[str, ...]:
        return row.state if self._roomy else row.terse_state

    @property
    def _gap(self) -> str:
        return " " if self._roomy else ""

    def _name_title(self) -> str:
        return (
            f"  {right('#', self._handle)}   {' ' * self._mark}{left(tr('grid.name'), self._name)}"
        )

    def _titles(self) -> str:
        text = self._name_title() + (" INI" if self._ini else "")
        for track, digits in zip(self.lineup.tracks, self._digits, strict=True):
            room = 2 * digits + 1 + (self._bar + 1 if self._bar else 0)
            text += " " + (left(track, room) if self._maxima else right(track, max(3, digits)))
        text += "".join(f"  {left(name, room)}" for name, room in self._columns)
        return f"{text} {self._gap}"

    def _all_titles(self) -> str:
        return self._titles() + tr("grid.state")

    def _heading(self, hidden: int = 0) -> Line:
        """The count of those without a row is on the left, where it is cheap to repaint."""
        titles, end = self._all_titles(), self._handle + 2
        numbers = right(f"+{hidden}", end) if hidden else titles[:end]
        return fit(((numbers, "faint"), (titles[end:], "faint")), self.width)

    def _folded(self, band: Band) -> Line:
        """The fallen by name, and the members of a group with what is left of each."""
        lead, first = " " * (self._handle + 3), band[0]
        if not first.standing:
            names = ", ".join(f"{row.id} {row.name}" for row in band)
            return fit(plain(f"{lead}✗ {len(band)} {tr('grid.out')} {names}", "faint"), self.width)
        spans = [
            (f"{lead}{SIGNS[first.side]} {' ' * self._mark}", first.side),
            (left(f"{len(band)}× {first.kind}", self._name), ""),
        ]
        for row in band:
            now, most = min(row.points, key=lambda of: of[0] / of[1])
            spans += [
                (f" {row.id}", "faint"),
                (bar(now / most, 3), harm_look(now, most)),
                ("*" if row.afflicted else "", "warn"),
            ]
        return fit(tuple(spans), self.width)

    def _line(self, row: Row, marks: Marks) -> Line:
        key = _, chosen, ticked = row.id, row.id == marks.cursor, row.id in marks.ticked
        if key not in self._lines:
            start = *self._lead(row, chosen, ticked), *self._values(row)
            state = leading(self._state(row), self.width - length(start))
            look = "warn" if row.suffers and row.standing else start[-1][1]
            line = fit((*start, (state, look)), self.width)
            self._lines[key] = (
                plain("".join(text for text, _ in line), "lit") if row.acting else line
            )
        return self._lines[key]

    def _lead(self, row: Row, chosen: bool, ticked: bool) -> list[Span]:
        """Whose turn it is, the handle, the side and the name."""
        turn = "▶" if row.acting else "·" if row.in_turn else " "
        mark = "+" if ticked else "»" if chosen else " "
        spans = [
            (f"{turn}{mark}{right(str(row.id), self._handle)} ", "title" if ticked else ""),
            (f"{SIGNS[row.side]}{row.mark:<{self._mark}} ", row.side),
            (left(short_name(row.name, self._name), self._name), "" if row.standing else "faint"),
        ]
        return [("".join(text for text, _ in spans), "chosen")] if chosen else spans

    def _values(self, row: Row) -> list[Span]:
        spans, quiet = [], "" if row.standing else "faint"
        text = f" {'–' if row.initiative is None else row.initiative:>3}" if self._ini else ""
        for (now, most), digits in zip(row.points, self._digits, strict=True):
            points = (
                f"{now:>{digits}}/{most:<{digits}}" if self._maxima else f"{now:>{max(3, digits)}}"
            )
            gauge = bar(now / most, self._bar) if self._bar else points
            spans += [(text + " ", quiet), (gauge, quiet or harm_look(now, most))]
            text = f" {points}" if self._bar else ""
        for cell, (_, room) in zip(row.cells, self._columns, strict=False):
            text += f"  {left(cell, room)}"
        return [*spans, (f"{text} {self._gap}", quiet)]


class _ScoreGrid(Grid):
    """The grid of a fight that has ended: what everyone did, and what is left of them."""

    def _all_titles(self) -> str:
        names = figures([*self.lineup.tracks, *(name for name, _ in self.lineup.columns)])
        return f"{self._name_title()}{names}  {tr('grid.state')}"

    def _values(self, row: Row) -> list[Span]:
        points = (f"{now}/{most}" for now, most in row.points)
        return [(f"{figures([*points, *row.cells])}  ", "")]


@lru_cache(maxsize=1)
def grid_for(lineup: Lineup, width: int) -> Grid:
    """Its last column is left free, for a map beside it."""
    return _ScoreGrid(lineup, width) if lineup.final else Grid(lineup, width - 1)


def figures(texts: list[str]) -> str:
    return "".join(right(text, 10) for text in texts)
