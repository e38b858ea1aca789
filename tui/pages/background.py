"""Work that a page waits for without holding up a key."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from encounters.core.wording import Refusal
from tui.kit.faults import report_fault

Found = TypeVar("Found")

# Two at once would put back each other's stderr, and only take each other's time.
_one_at_a_time = Lock()


class Work(Thread, Generic[Found]):
    """Runs until it is done or told to stop. The job keeps `found` and `progress` up to date."""

    def __init__(self, job: Callable[["Work[Found]"], None]) -> None:
        super().__init__(daemon=True)
        self.stop, self._job = Event(), job
        self.found: Found | None = None
        self.progress = self.failure = ""
        self.start()

    @property
    def state(self) -> tuple[Found | None, str, str]:
        return self.found, self.progress, self.failure

    def run(self) -> None:
        try:
            # Textual's stand-in for stderr has no descriptor, and starting a process needs one.
            with _one_at_a_time, redirect_stderr(sys.__stderr__):
                if not self.stop.is_set():
                    self._job(self)
        except Refusal as refusal:
            self.failure = "" if self.stop.is_set() else str(refusal)
        except Exception as error:
            self.failure = report_fault(error)
