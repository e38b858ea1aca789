"""What the roll log is given of a fight's steps."""

from collections.abc import Iterable
from itertools import islice

from encounters.core.play.history import Step
from encounters.log.entries import LogEntry, gm_entries, marked_once
from tui.kit.text import Line
from tui.views.log import LogView, entry_lines, turns_joined

_KEPT = 200


class LogText:
    """Words only the steps that are in sight, so a long fight costs no more than a short one."""

    def __init__(self) -> None:
        self.full, self.large = True, False
        # As it was last drawn.
        self.width, self.height = 80, 8
        self._worded: dict[int, tuple[Step, list[LogEntry]]] = {}

    def _entries(self, step: Step) -> list[LogEntry]:
        if id(step) not in self._worded:
            if len(self._worded) > _KEPT:
                self._worded.clear()
            # The step is held too, so that its id is not given to another.
            self._worded[id(step)] = step, list(turns_joined(marked_once(gm_entries(step))))
        return self._worded[id(step)][1]

    def lines(self, step: Step) -> list[Line]:
        blocks = (entry_lines(each, self.width, full=self.full) for each in self._entries(step))
        return [line for block in blocks for line in block]

    def latest(self, newest_first: Iterable[Step], room: int) -> LogView:
        entries = (entry for step in newest_first for entry in reversed(self._entries(step)))
        shown = (entry for entry in entries if self.full or entry.kind != "turn")
        return LogView(tuple(islice(shown, max(0, room))), self.full, room)
