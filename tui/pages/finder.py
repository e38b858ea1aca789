"""Searching the bestiary as the GM types, for its own screen and for adding to a fight."""

from collections.abc import Callable, Mapping

from bestiary.entry import BEINGS, Entry, Key
from bestiary.library import Bestiary
from bestiary.search import Index
from encounters.core.system import System
from encounters.core.wording import label, say
from tui.kit.text import Line, fit, left, window, wrap
from tui.views.sheet import entry_lines


class Finder:
    """A search field over one system's entries, and a cursor in what it finds."""

    def __init__(
        self, bestiary: Bestiary, rules: str, wanted: Callable[[Entry], bool] = lambda _: True
    ) -> None:
        self.rules, self.cursor = rules, 0
        self._bestiary, self._wanted = bestiary, wanted
        self._indexed: tuple[Mapping[Key, Entry], Index] | None = None
        self._last: tuple[str, list[Entry]] | None = None
        self._top = 0

    @property
    def is_stale(self) -> bool:
        return self._indexed is None or self._indexed[0] is not self._bestiary.entries(self.rules)

    def found(self, query: str) -> list[Entry]:
        if self._indexed is None or self.is_stale:
            entries = self._bestiary.entries(self.rules)
            self._indexed = entries, Index(filter(self._wanted, entries.values()))
            self._last = (
                (query, self._indexed[1].search(query))
                if self._last and self._last[0] == query
                else None
            )
        if self._last is None or self._last[0] != query:
            self._last, self.cursor = (query, self._indexed[1].search(query)), 0
        self.cursor = max(0, min(self.cursor, len(self._last[1]) - 1))
        return self._last[1]

    def chosen(self, query: str) -> Entry | None:
        found = self.found(query)
        return found[self.cursor] if found else None

    def move(self, query: str, step: int) -> None:
        self.found(query)
        self.cursor += step

    def lines(self, query: str, width: int, height: int) -> list[Line]:
        """The list, and the chosen entry beside it."""
        found, room = self.found(query), min(38, width * 2 // 5)
        if not found:
            return []
        self._top = window(len(found), self.cursor, height, self._top)
        chosen = found[self.cursor]
        block = block_lines(self._bestiary.system(self.rules), chosen, width - room - 1)
        lines = []
        for n in range(height):
            entry = found[self._top + n] if self._top + n < len(found) else None
            row = _row(entry, room, chosen=entry is chosen) if entry else ()
            lines.append((*fit(row, room), ("│", "faint"), *(block[n] if n < len(block) else ())))
        return lines


def block_lines(system: System, entry: Entry, width: int) -> list[Line]:
    """The stat block, or why there is none."""
    fault = entry.fault(system)
    return wrap(say(fault), width, "warn") if fault else entry_lines(system, entry, width)


def _row(entry: Entry, width: int, *, chosen: bool) -> Line:
    kind = "" if entry.kind == BEINGS[0] else say(label(entry.kind))
    name = left(entry.name, width - 4 - len(kind))
    return (" »" if chosen else "  ", ""), (name, "chosen" if chosen else ""), (f" {kind}", "faint")
