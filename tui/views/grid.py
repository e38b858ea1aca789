"""The combatant grid, and the line above it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from encounters.core.mechanics import conditions, turns
from encounters.core.mechanics.counters import counters
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import label, msg, say, title, tr
from tui.kit.text import Line, Span, bar, cut, fit, left, right, short_name, size, spread

SIGNS = {"heroes": "●", "allies": "○", "foes": "◆", "others": "▲"}
# Below this width, as beside a map, only the name, the points and the state are left.
_ROOMY = 66


class Marks(NamedTuple):
    cursor: int | None = None
    ticked: Collection[int] = ()


def banner(name: str, system: System, fight: Fight, width: int) -> Line:
    parts = [tr(f"grid.{fight.phase}", round=fight.round)]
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


def state(system: System, fight: Fight, who: Combatant) -> list[str]:
    words = [label(who.status)] if who.status != "active" else []
    if who.hidden:
        words.append(label("hidden"))
    words += [conditions.describe(held, who, fight) for held in who.conditions]
    words += system.badges(who)
    if who.status == "active":
        words += [f"{stock.name} {stock.value}" for stock in counters(system.layout, who)]
        if fight.board and not who.position:
            words.append(msg("grid.off_map"))
    return [*map(say, words), *([f"“{who.note}”"] if who.note else [])]


class Grid:
    """Columns sized for one fight at one width."""

    def __init__(self, system: System, fight: Fight, width: int) -> None:
        self.system, self.fight, self.width = system, fight, width
        self._rows: dict[tuple[int, bool, bool], Line] = {}
        everyone = fight.combatants.values()
        self._roomy = width >= _ROOMY
        self._handle = len(str(len(fight.roster)))
        longest = max((size(who.name) for who in everyone), default=0)
        self._name = min(max(8, longest), 12 if not self._roomy else 16 if width < 100 else 24)
        self._bar = 8 if self._roomy else 5 if width >= 50 else 0
        self._digits = [
            max(2, len(str(max((getattr(who, f"{track.key}_max") for who in everyone), default=0))))
            for track in system.tracks
        ]

    def heading(self, aside: str = "") -> Line:
        text = f"  {right('#', self._handle)}   {left(tr('grid.name'), self._name)}"
        text += " INI" if self._roomy else ""
        for n, (track, digits) in enumerate(zip(self.system.tracks, self._digits, strict=True)):
            room = 2 * digits + 1 + (self._bar + 1 if self._bar and not n else 0)
            text += " " + (right if n else left)(say(label(track.key)), room)
        text += "".join(f"  {left(title(label(key)), room)}" for key, room in self._columns())
        return spread(
            ((f"{text} {self._gap}{tr('grid.state')}", "faint"),), ((aside, "faint"),), self.width
        )

    @property
    def _gap(self) -> str:
        return " " if self._roomy else ""

    def _columns(self) -> Sequence[tuple[str, int]]:
        return self.system.columns if self._roomy else ()

    def lead(self, who: Combatant, marks: Marks) -> list[Span]:
        """Whose turn it is, the handle, the side and the name."""
        acting = self.fight.active is who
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
        key = who.id, who.id == marks.cursor, who.id in marks.ticked
        if key not in self._rows:
            self._rows[key] = self._row(who, marks)
        return self._rows[key]

    def _row(self, who: Combatant, marks: Marks) -> Line:
        system, spans = self.system, self.lead(who, marks)
        quiet = "" if who.status == "active" else "faint"
        text = f" {'–' if who.initiative is None else who.initiative:>3}" if self._roomy else ""
        for n, (track, digits) in enumerate(zip(system.tracks, self._digits, strict=True)):
            now, most = track.of(who)
            points = f"{now:>{digits}}/{most:<{digits}}"
            if n == 0:
                gauge = bar(now / most, self._bar) if self._bar else points
                spans += [(text + " ", quiet), (gauge, quiet or harm_look(now, most))]
                text = f" {points}" if self._bar else ""
            else:
                text += f" {points}"
        cells = system.cells(who) if self._roomy else ()
        for cell, (_, room) in zip(cells, self._columns(), strict=True):
            text += f"  {left(say(cell), room)}"
        spans.append((f"{text} {self._gap}{', '.join(state(system, self.fight, who))}", quiet))
        return fit(tuple(spans), self.width)


def in_view(order: Sequence[int], top: int, room: int, wanted: Sequence[int]) -> list[int]:
    """The rows from `top` on. Wanted ones that lie outside are pinned to the nearer edge."""
    rows = list(order[top : top + room])
    for handle in wanted:
        spare = [other for other in rows if other not in wanted]
        if handle not in rows and spare:
            rows.remove(spare[0] if order.index(handle) < top else spare[-1])
            rows.append(handle)
    return sorted(rows, key=order.index)
