"""Log entries as lines of a pane."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from encounters.core.wording import tr
from encounters.log.entries import LogEntry
from encounters.log.workings import fill, remarks, sums
from tui.kit.text import Line, plain, rule, shown, wrap

_LOOKS = {"fall": "alarm", "heal": "good", "note": "key", "correction": "warn", "hit": "strong"}
# In the margin, so that they stand out without colour too.
_SIGNS = {"hit": ("■", "bad"), "fall": ("✗", "alarm"), "heal": ("+", "good")}
_INDENT = " " * 5


class LogView(NamedTuple):
    # The newest first, and enough of them to fill the pane.
    entries: tuple[LogEntry, ...]
    full: bool
    room: int


def latest_lines(log: LogView, width: int) -> list[Line]:
    blocks = (entry_lines(entry, width, full=log.full) for entry in log.entries)
    return [rule(tr("fight.log"), width, look=""), *tail(blocks, log.room - 1)]


def entry_lines(entry: LogEntry, width: int, *, full: bool = True) -> list[Line]:
    if entry.kind == "round":
        lines = [plain(f" ── {entry.text} ──", "title")]
    elif entry.kind == "turn":
        lines = wrap(f"▶ {entry.text}", width, "key") if full else []
    else:
        lines = _signed(entry, width)
    worked = fill(map(shown, sums(entry)), width - len(_INDENT)) if full else []
    return [*lines, *(plain(_INDENT + text, "faint") for text in worked)]


def _signed(entry: LogEntry, width: int) -> list[Line]:
    lines = wrap(entry.text + remarks(entry), width, _LOOKS.get(entry.kind, ""), "   ", _INDENT)
    if lines and entry.kind in _SIGNS:
        (sign, colour), ((text, look),) = _SIGNS[entry.kind], lines[0]
        lines[0] = (f" {sign} ", colour), (text[3:], look)
    return lines


def story_lines(entry: LogEntry, width: int, *, full: bool = False) -> list[Line]:
    """With `full`, the log that it sums up stands under it."""
    worked = fill(map(shown, entry.workings), width - len(_INDENT)) if full else []
    lines = wrap(entry.text, width, "title") if entry.kind == "round" else _signed(entry, width)
    return [*lines, *(plain(_INDENT + text, "faint") for text in worked)]


def turns_joined(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """A group's turn begins with one heading, and not with one for each member."""
    for is_turn, run in groupby(entries, lambda entry: entry.kind == "turn" and not entry.workings):
        first, *rest = run
        if is_turn and rest:
            yield first._replace(text=", ".join(entry.text for entry in (first, *rest)))
        else:
            yield from (first, *rest)


def tail(newest_first: Iterable[list[Line]], height: int) -> list[Line]:
    """The last lines of a log, without rendering what lies before them."""
    lines: list[Line] = []
    for block in newest_first:
        lines = block + lines
        if len(lines) >= height:
            break
    return lines[-height:] if height > 0 else []
