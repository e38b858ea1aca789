"""Setting up Discord, starting to post, and seeing whether it gets through."""

import os
import signal
from contextlib import suppress

from encounters.chat.store import VARIABLE, ChatStore, checked_address
from encounters.core.wording import tr
from encounters.storage.home import Home
from tui.kit.editor import Editor
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.prompts import TextPrompt
from tui.kit.text import Line, paragraph, rule
from tui.pages.sharing.child import Child

# By data folder. They outlast the page, so that it can say later why one has given up.
_started: dict[str, Child] = {}
_LOOKS = {"done": "good", "following": "good"}


class _Covered(Editor):
    """The GM's screen may be on a stream."""

    def line(self, width: int) -> Line:
        return Editor("•" * len(self.text)).line(width)


def discord_state(home: Home) -> tuple[str, str]:
    """In a sentence, and its look. It is empty while nothing posts."""
    child = _started.get(str(home.root))
    for posting in ChatStore(home).running():
        return tr(f"chat.{posting.progress}"), _LOOKS.get(posting.progress, "warn")
    if child and child.is_running:
        return tr("share.post_starting"), ""
    return child.complaint() if child else "", "bad"


class DiscordPage(Page):
    def __init__(self, host: Host, home: Home) -> None:
        super().__init__(host)
        self._home, self._store = home, ChatStore(home)
        self._address, self._state = self._store.address(), discord_state(home)
        if not (self._address or self._is_on):
            self._ask()

    @property
    def _is_on(self) -> bool:
        return self._state[1] != "bad"

    def bindings(self) -> list[Binding]:
        keys = [bind("w", tr("share.webhook"), self._ask)]
        if self._is_on:
            keys.append(bind("x", tr("share.post_stop"), self._stop))
        elif self._address:
            keys.insert(0, bind("s", tr("share.post_start"), self._start))
        back = Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc")
        return [*keys, back]

    def _ask(self) -> None:
        self.prompt = TextPrompt(tr("share.paste"), "", self._take, editor=_Covered())

    def _take(self, typed: str) -> None:
        self._store.keep_address(address := checked_address(typed))
        self._address, self.prompt = address, None
        self._stop()
        self._start()

    def _start(self) -> None:
        # Anyone on this computer could read it among the arguments.
        _started[str(self._home.root)] = Child(self._home, "post", **{VARIABLE: self._address})
        self.poll()

    def _stop(self) -> None:
        if child := _started.pop(str(self._home.root), None):
            child.process.terminate()
        for posting in self._store.running():
            with suppress(OSError):
                os.kill(posting.pid, signal.SIGTERM)

    def poll(self) -> bool:
        before, self._state = self._state, discord_state(self._home)
        return before != self._state

    def frame(self, width: int, height: int) -> Frame:
        text, look = self._state if self._state[0] else (tr("share.post_off"), "warn")
        lines = [rule("Discord", width), (), *paragraph(text, width, look)]
        for key in ("share.post_what", "share.post_lasts" if self._address else "share.post_how"):
            lines += paragraph(tr(key), width)
        return self.with_panel({"main": patch(0, 0, width, height, lines)}, width, height)
