"""The combatant grid, and the line above it."""

from collections.abc import Collection, Hashable, Sequence

from msgspec import Struct

from encounters.core.mechanics import conditions, turns
from encounters.core.mechanics.counters import counters
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import Msg, label, msg, say, title, tr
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

SIGNS = {"heroes": "●", "allies": "○", "foes": "◆", "others": "▲"}
# Below this width, as beside a map, only the name, the points and the state are left.
_ROOMY = 66
NOTED = "¶"


# One combatant, or several folded into a line.
Row = tuple[Combatant, ...]


class Marks(Struct, frozen=True):
    cursor: int | None = None
    ticked: Collection[int] = ()


def banner(name: str, system: System, fight: Fight, width: int, *, camp: bool = False) -> Line:
    parts = [] if camp else [tr(f"grid.{fight.phase}", round=fight.round)]
    if fight.active:
        parts.append(tr("grid.now", name=short_name(fight.active.name, 16)))
    if fight.phase == "running" and (following := turns.upcoming(fight)):
        parts.append(tr("grid.next", name=short_name(following.name, 16)))
    start = (f" {name}", "strong"), (f" · {say(label(system.key))} ", "faint")
    return spread(start, ((cut(" · ".join(parts), width - 12) + " ", ""),), width)


def brief(who: Combatant) -> str:
    """A name short enough for a heading or a question."""
    return short_name(who.name, 20)


def harm_look(now: int, most: int) -> str:
    return "good" if 3 * now > 2 * most else "warn" if 3 * now > most else "bad"


def state(system: System, fight: Fight, who: Combatant, *, terse: bool = False) -> list[str]:
    words = [label(who.status)] if who.status != "active" else []
    if who.hidden:
        words.append(msg("grid.arrives", round=who.arrives) if who.arrives else label("hidden"))
    held = [conditions.describe(each, who, fight) for each in who.conditions]
    if who.status == "active" and not system.can_act(who):
        # What keeps someone from acting must not be what a narrow column cuts off.
        words += [Msg("grid.unable"), *system.badges(who), *held]
    else:
        words += [*held, *system.badges(who)]
    if who.status == "active":
        words += [f"{stock.name} {stock.value}" for stock in counters(system.layout, who)]
        if fight.board and not who.position:
            words.append(msg("grid.off_map"))
    if who.alias and who.alias != who.name:
        words.append(msg("grid.alias_short" if terse else "grid.alias", name=who.alias))
    return [*map(say, words), *([NOTED] if who.note else [])]


def leading(words: Sequence[str], width: int) -> str:
    """As many whole ones as fit."""
    for count in range(len(words), 0, -1):
        if size(text := ", ".join(words[:count]) + (" …" if words[count:] else "")) <= width:
            return text
    return cut(", ".join(words), width)


class Grid:
    """Columns sized for one fight at one width."""

    def __init__(
        self, system: System, fight: Fight, width: int, last: "Grid | None" = None
    ) -> None:
        """Rows that would be the same are taken over from the `last` one."""
        self.system, self.fight, self.width = system, fight, width
        self._rows: dict[Hashable, Line] = {}
        everyone, self._active = fight.combatants.values(), fight.active
        self._roomy = width >= _ROOMY
        self._handle = len(str(len(fight.roster)))
        longest = max((size(who.name) for who in everyone), default=0)
        self._name = min(max(8, longest), 12 if not self._roomy else 16 if width < 100 else 24)
        self._bar = (8 if self._roomy else 5 if width >= 50 else 0) // len(system.tracks)
        self._bar += len(system.tracks) - 1 if self._bar else 0
        self._digits = [
            max(2, len(str(max((getattr(who, f"{track.key}_max") for who in everyone), default=0))))
            for track in system.tracks
        ]
        self._states = {
            who.id: state(system, fight, who, terse=not self._roomy) for who in everyone
        }
        # The state matters most, so the other columns give way to it, from the right.
        self._ini, self._columns = self._roomy, list(system.columns if self._roomy else ())
        needed = max((size(", ".join(words)) for words in self._states.values()), default=0)
        while self._ini and size(self._titles()) + needed > width:
            self._ini, self._columns = bool(self._columns), self._columns[:-1]
        self._shape = type(self), system, width, self._titles(), self._digits, self._name
        self._earlier = last._rows if last and last._shape == self._shape else {}

    def _titles(self) -> str:
        text = f"  {right('#', self._handle)}   {left(tr('grid.name'), self._name)}"
        text += " INI" if self._ini else ""
        for track, digits in zip(self.system.tracks, self._digits, strict=True):
            text += " " + left(
                say(label(track.key)), 2 * digits + 1 + (self._bar + 1 if self._bar else 0)
            )
        text += "".join(f"  {left(title(label(key)), room)}" for key, room in self._columns)
        return f"{text} {self._gap}"

    def heading(self, aside: str = "") -> Line:
        return spread(
            ((self._titles() + tr("grid.state"), "faint"),), ((aside, "faint"),), self.width
        )

    @property
    def _gap(self) -> str:
        return " " if self._roomy else ""

    @property
    def is_whole(self) -> bool:
        return len(self._columns) == len(self.system.columns)

    def folded(self, row: Row) -> Line:
        """The fallen by name, and the members of a group with what is left of each."""
        lead = " " * (self._handle + 3)
        if row[0].status != "active":
            names = ", ".join(f"{who.id} {who.name}" for who in row)
            return fit(plain(f"{lead}✗ {len(row)} {tr('grid.out')} {names}", "faint"), self.width)
        spans = [
            (f"{lead}{SIGNS[row[0].side]} ", row[0].side),
            (left(f"{len(row)}× {row[0].entry or row[0].group}", self._name), ""),
        ]
        for who in row:
            now, most = min(
                (track.of(who) for track in self.system.tracks), key=lambda of: of[0] / of[1]
            )
            spans += [
                (f" {who.id}", "faint"),
                (bar(now / most, 3), harm_look(now, most)),
                ("*" if who.conditions else "", "warn"),
            ]
        return fit(tuple(spans), self.width)

    def lead(self, who: Combatant, marks: Marks) -> list[Span]:
        """Whose turn it is, the handle, the side and the name."""
        acting = self._active is who
        turn = "▶" if acting else "·" if who.id in self.fight.turn else " "
        mark = "+" if who.id in marks.ticked else "»" if who.id == marks.cursor else " "
        out = who.status != "active"
        look = (
            "chosen" if who.id == marks.cursor else "strong" if acting else "faint" if out else ""
        )
        return [
            (f"{turn}{mark}{right(str(who.id), self._handle)} ", "title" if acting else ""),
            (SIGNS[who.side] + " ", who.side),
            (left(short_name(who.name, self._name), self._name), look),
        ]

    def row(self, who: Combatant, marks: Marks) -> Line:
        turn = self._active is who, who.id in self.fight.turn
        key = who, who.id == marks.cursor, who.id in marks.ticked, *turn, *self._states[who.id]
        if key not in self._rows:
            self._rows[key] = self._earlier.get(key) or self._row(who, marks)
        return self._rows[key]

    def _row(self, who: Combatant, marks: Marks) -> Line:
        system, spans = self.system, self.lead(who, marks)
        quiet = "" if who.status == "active" else "faint"
        text = f" {'–' if who.initiative is None else who.initiative:>3}" if self._ini else ""
        for track, digits in zip(system.tracks, self._digits, strict=True):
            now, most = track.of(who)
            points = f"{now:>{digits}}/{most:<{digits}}"
            gauge = bar(now / most, self._bar) if self._bar else points
            spans += [(text + " ", quiet), (gauge, quiet or harm_look(now, most))]
            text = f" {points}" if self._bar else ""
        cells = system.cells(who) if self._columns else ()
        for cell, (_, room) in zip(cells, self._columns, strict=False):
            text += f"  {left(say(cell), room)}"
        spans.append((f"{text} {self._gap}", quiet))
        spans.append((leading(self._states[who.id], self.width - length(tuple(spans))), quiet))
        return fit(tuple(spans), self.width)
