"""The log of a whole fight, and of what happens to it from then on."""

from collections.abc import Callable, Iterator

from encounters.core.play.history import History, Step, Turnover
from encounters.core.wording import tr
from encounters.log.entries import LogEntry, headline

# `gm_entries` or `player_entries`.
Narrator = Callable[[Step], list[LogEntry]]


def so_far(history: History, read: Narrator) -> Iterator[LogEntry]:
    for step in history.steps():
        yield from read(step)


def news(turnover: Turnover, read: Narrator) -> Iterator[LogEntry]:
    """What is printed cannot be taken back, so an undo is announced, if its step had been seen."""
    if turnover.withdrawn and (seen := read(turnover.withdrawn)):
        yield LogEntry("correction", tr("log.taken_back", what=headline(seen)))
    if turnover.applied:
        yield from read(turnover.applied)
