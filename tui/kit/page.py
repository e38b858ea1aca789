"""A page: what is on the screen, and what the keys do there.

Pages are plain synchronous objects. A key is dealt with completely before the next is looked at,
so a burst over SSH cannot reach the wrong question, not even across a change of page.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from encounters.core.wording import Refusal, tr
from tui.kit.keys import Binding, Intent, bind, bound
from tui.kit.panel import Frame, Notice, footed, panel
from tui.kit.prompts import Prompt
from tui.kit.text import Line, wrap


class Host(Protocol):
    """What a page may ask of whoever shows it."""

    notice: Notice

    def say(self, text: str, look: str = "good") -> None: ...
    def open(self, page: Page) -> None: ...
    def close(self, intent: Intent | None = None) -> None:
        """Leave the top page, and hand the intent to the one beneath."""

    def show_help(self) -> None: ...
    def wake(self) -> None:
        """Ask for a redraw, from any thread."""


class Page:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.prompt: Prompt | None = None

    def bindings(self) -> list[Binding]:
        """The keys while no question is open."""
        return []

    def frame(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def poll(self) -> bool:
        """Look for changes from outside. True if the page has to be drawn again."""
        return False

    def resume(self) -> None:
        """The page above this one has closed."""

    def leave(self) -> None:
        """Stop whatever runs in the background."""

    def more_help(self, width: int) -> list[Line]:
        return []

    def active_bindings(self) -> list[Binding]:
        prompt = self.prompt
        keys = self.bindings() if prompt is None else prompt.bindings()
        if prompt:
            keys.append(bind("escape", tr("key.cancel"), self.cancel))
        if not (prompt and prompt.takes_text):
            keys.append(bind("?", tr("key.help"), self.host.show_help))
        return keys

    def cancel(self) -> None:
        self.prompt = None

    def press(self, key: str) -> bool:
        """Whether the key meant anything here."""
        if self.prompt and self.prompt.takes(key):
            return True
        handler = bound(self.active_bindings(), key)
        if handler and (intent := handler()):
            self.apply(intent)
        return handler is not None or bool(self.prompt and self.prompt.keeps(key))

    def apply(self, intent: Intent) -> None:
        """Only a page whose keys return intents is given any."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        if self.prompt is None:
            raise Refusal("ui.no_paste")
        self.prompt.paste(text)

    def with_panel(
        self,
        frame: Frame,
        width: int,
        height: int,
        title: str = "",
        lines: Sequence[Line] = (),
        hint: str = "",
        notes: Sequence[Line] = (),
    ) -> Frame:
        """Add the panel: the open question, or else `title` and `lines`; a notice; the keys."""
        if self.prompt:
            title, lines = (
                self.prompt.title,
                [*notes, *self.prompt.info(width), *self.prompt.answer_lines(width)],
            )
        notice = self.host.notice
        said = [
            line for text in notice.text.splitlines() for line in wrap(text, width, notice.look)
        ]
        body = [*lines, *said[: height // 3], *(wrap(hint, width, "warn") if hint else ())]
        foot = panel(title, body, self.active_bindings(), width, asks=self.prompt is not None)
        return footed(frame, foot, width, height)
