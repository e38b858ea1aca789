"""The Textual app: keys go in to the shell, and its frames are handed to the widgets."""

import asyncio
import sys
from contextlib import suppress

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen

from tui.kit.shell import Shell
from tui.terminal.pane import Stage
from tui.terminal.widgets import WIDGETS

_POLL_SECONDS = 0.15
# Enter typed before the app has taken over the terminal arrives as a line feed.
_SAME_KEYS = {"ctrl+j": "enter", "ctrl+h": "backspace"}
# The kitty keyboard protocol tells when Shift is still down from the letter before.
_SAME_KEYS |= {"shift+space": " ", "shift+enter": "enter", "shift+backspace": "backspace"}
# Some terminals report Shift and its kin as keys of their own.
_MODIFIERS = ("left_", "right_", "iso_level", "caps_lock", "num_lock")


# Textual's own styles are for scrollbars, links and themes. Parsing them slows the first frame.
class KampfrundeApp(App[None], inherit_css=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Kampfrunde"

    def __init__(self, shell: Shell) -> None:
        super().__init__(_driver(), ansi_color=True)
        self.shell = shell
        self._panes = {area: widget(id=area) for area, widget in WIDGETS.items()}
        self._draw_due, self._drawn_at = False, Size()

    def get_default_screen(self) -> Screen[None]:
        return Stage(id="_default")

    def compose(self) -> ComposeResult:
        yield from self._panes.values()

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            # A worker may finish after the app has.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._request_draw)

        self.shell.on_wake(wake)
        self.set_interval(_POLL_SECONDS, self._poll)
        self._draw()

    def on_unmount(self) -> None:
        self.shell.quit()

    async def on_event(self, event: events.Event) -> None:
        """Keys never travel through focus or bindings, where a burst could overtake a change."""
        if isinstance(event, events.Key):
            typed = event.character if event.is_printable and "+" not in event.key[:-1] else None
            if typed or not event.key.startswith(_MODIFIERS):
                self.shell.press(typed or _SAME_KEYS.get(event.key, event.key))
        elif isinstance(event, events.Paste):
            self.shell.paste(event.text)
        else:
            await super().on_event(event)
            if not (isinstance(event, events.Resize) and event.size != self._drawn_at):
                return
        self._request_draw()

    def _poll(self) -> None:
        if self.shell.poll():
            self._request_draw()

    def _request_draw(self) -> None:
        """Once for a whole burst of keys."""
        if not self._draw_due:
            self._draw_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._draw_due, self._drawn_at = False, self.size
        if not self.shell.pages:
            self.exit()
            return
        frame = self.shell.frame(*self.size)
        for area, pane in self._panes.items():
            pane.show(frame.get(area))


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from tui.terminal.driver import SshDriver

    return SshDriver
