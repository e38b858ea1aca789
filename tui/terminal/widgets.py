"""The widgets. Each holds what it shows as reactive data, and lays that out for its own size."""

from collections.abc import Sequence
from typing import Any

from textual.reactive import var

from encounters.log.entries import LogEntry
from tui.kit.text import Line
from tui.terminal.pane import Pane
from tui.views.grid import GridView, Marks, grid_for
from tui.views.lineup import Lineup
from tui.views.log import LogView, latest_lines
from tui.views.menu import MenuView, Section, menu_lines


class TextPane(Pane[Sequence[Line]]):
    """Lines that a page has laid out itself."""

    lines: var[Sequence[Line]] = var((), init=False)

    def take(self, content: Sequence[Line]) -> None:
        self.lines = content

    def lay_out(self, width: int, height: int) -> Sequence[Line]:
        return self.lines

    watch_lines = Pane.outdate


class CombatantGrid(Pane[GridView]):
    """Everyone in the order, with their points and state. What will not fit folds or scrolls."""

    rows: var[Lineup] = var(Lineup(), init=False)
    marks: var[Marks] = var(Marks(), init=False)
    # How many lines the menu leaves in sight.
    room: var[int] = var(0, init=False)
    _top = 0

    def take(self, content: GridView) -> None:
        self.rows, self.marks, self.room = content

    def lay_out(self, width: int, height: int) -> Sequence[Line]:
        lines, self._top = grid_for(self.rows, width).scrolled(self.marks, self.room, self._top)
        return lines

    watch_rows = watch_marks = watch_room = Pane.outdate


class ManoeuvreMenu(Pane[MenuView]):
    """The menu's sections as tabs, and the entries of the open one in columns."""

    sections: var[tuple[Section, ...]] = var((), init=False)
    marked: var[int] = var(0, init=False)

    def take(self, content: MenuView) -> None:
        self.sections, self.marked = content

    def lay_out(self, width: int, height: int) -> Sequence[Line]:
        return menu_lines(MenuView(self.sections, self.marked), width, height)

    watch_sections = watch_marked = Pane.outdate


class RollLog(Pane[LogView]):
    """The latest entries, wrapped, with or without their arithmetic."""

    entries: var[tuple[LogEntry, ...]] = var((), init=False)
    full: var[bool] = var(True, init=False)
    # How many lines the menu leaves in sight.
    room: var[int] = var(0, init=False)

    def take(self, content: LogView) -> None:
        self.entries, self.full, self.room = content

    def lay_out(self, width: int, height: int) -> Sequence[Line]:
        return latest_lines(LogView(self.entries, self.full, self.room), width)

    watch_entries = watch_full = watch_room = Pane.outdate


# The widget for each area of a frame. A later one lies on top.
WIDGETS: dict[str, type[Pane[Any]]] = {
    "grid": CombatantGrid,
    "log": RollLog,
    **dict.fromkeys(("banner", "map", "main", "side", "overlay", "panel"), TextPane),
    "menu": ManoeuvreMenu,
}
