"""The roll log's lines."""

from collections.abc import Iterator
from itertools import chain

from encounters.core.play.history import Step
from encounters.core.wording import tr
from encounters.log.entries import gm_entries
from tui.kit.text import Line, rule
from tui.views import log

_KEPT = 200


class LogText:
    """Renders only the steps that are in sight, so a long fight costs no more than a short one."""

    def __init__(self) -> None:
        self.full, self.large = True, False
        # As it was last drawn.
        self.width, self.height = 80, 8
        self._rendered: dict[tuple[int, int, bool], tuple[Step, list[Line]]] = {}

    def lines(self, step: Step) -> list[Line]:
        key = id(step), self.width, self.full
        if key not in self._rendered:
            if len(self._rendered) > _KEPT:
                self._rendered.clear()
            blocks = (
                log.entry_lines(e, self.width, full=self.full)
                for e in log.turns_joined(gm_entries(step))
            )
            # The step is held too, so that its id is not given to another.
            self._rendered[key] = step, list(chain.from_iterable(blocks))
        return self._rendered[key][1]

    def latest(self, newest_first: Iterator[Step], height: int) -> list[Line]:
        lines = log.tail(map(self.lines, newest_first), height - 1)
        return [rule(tr("fight.log"), self.width), *lines]
