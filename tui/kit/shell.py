"""The stack of pages, and the one way in for keys."""

from collections.abc import Callable

from encounters.core.wording import Refusal, tr
from tui.kit.faults import report_fault
from tui.kit.keys import Intent, is_text
from tui.kit.page import Page
from tui.kit.panel import Frame, Notice, patch
from tui.kit.reading import help_page
from tui.kit.text import wrap

_LEAST_WIDTH, _LEAST_HEIGHT = 60, 18


class Shell:
    """The pages' host."""

    def __init__(self) -> None:
        self.pages: list[Page] = []
        # Shown until the next key.
        self.notice = Notice()
        self._redraw: Callable[[], None] = lambda: None

    def on_wake(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw

    def wake(self) -> None:
        self._redraw()

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, intent: Intent | None = None) -> None:
        self.pages.pop().leave()
        if intent:
            self.pages[-1].apply(intent)
        if self.pages:
            self.pages[-1].resume()

    def quit(self) -> None:
        while self.pages:
            self.pages.pop().leave()

    def say(self, text: str, look: str = "good") -> None:
        self.notice = Notice(text, look)

    def show_help(self) -> None:
        self.open(help_page(self.pages[-1]))

    def press(self, key: str) -> None:
        self.notice = Notice()
        if key in ("ctrl+c", "ctrl+q"):
            self.quit()
        elif self.pages:
            self._guarded(lambda: self._press(key))

    def paste(self, text: str) -> None:
        self.notice = Notice()
        self._guarded(lambda: self.pages[-1].paste(text))

    def poll(self) -> bool:
        before = self.notice
        return bool(self.pages and self._guarded(self.pages[-1].poll)) or self.notice != before

    def frame(self, width: int, height: int) -> Frame:
        text = tr(
            "ui.too_small", width=width, height=height, least=f"{_LEAST_WIDTH}x{_LEAST_HEIGHT}"
        )
        if width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT:
            try:
                return self.pages[-1].frame(width, height)
            except Refusal as refusal:
                text = str(refusal)
            except Exception as error:
                text = report_fault(error)
            # A question that cannot be drawn cannot be answered either, not even with Escape.
            self.pages[-1].cancel()
        return {
            "main": patch(
                0, 0, width, height, wrap(" ".join(text.split()), width, "warn", hanging=" ")
            )
        }

    def _guarded(self, act: Callable[[], object]) -> object:
        """Whatever goes wrong costs this key only. The fight is as it was last saved."""
        try:
            return act()
        except Refusal as refusal:
            self.say(str(refusal), "bad")
        except Exception as error:
            self.say(report_fault(error), "bad")
            if self.pages:
                self.pages[-1].cancel()
        return None

    def _press(self, key: str) -> None:
        if self.pages[-1].press(key) or not is_text(key):
            return
        bound = {k: binding for binding in self.pages[-1].active_bindings() for k in binding.keys}
        if key.swapcase() in bound:
            near = key.swapcase()
            self.say(tr("ui.near_key", key=key, near=near, what=bound[near].what), "warn")
        else:
            self.say(tr("ui.no_key", key=key), "warn")
