"""A page to read and scroll, and the help that is made from another page's bindings."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from encounters.core.wording import tr
from tui.kit.keys import Binding, arrows
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.text import Line, columns, flow, left, length, plain, rule, size, wrap


class ReadingPage(Page):
    def __init__(
        self,
        host: Host,
        title: str,
        text: Callable[[int], Sequence[Line]],
        keys: Sequence[Binding] = (),
    ) -> None:
        super().__init__(host)
        self._title, self._text, self._keys = title, text, keys
        self._top, self._room = 0, 1

    def active_bindings(self) -> list[Binding]:
        down, up = (lambda: self._scroll(self._room)), (lambda: self._scroll(-self._room))
        return [
            *self._keys,
            arrows(tr("key.scroll"), self._scroll),
            Binding({" ": down, "pagedown": down, "pageup": up}, tr("key.page"), "␣"),
            Binding(
                dict.fromkeys(("escape", "q", "?", "i"), self.host.close), tr("key.back"), "Esc"
            ),
        ]

    def _scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def frame(self, width: int, height: int) -> Frame:
        lines = self._text(width)
        notice = self.host.notice
        said = wrap(notice.text, width, notice.look)[:4] if notice.text else []
        foot = [rule("", width), *said]
        foot += flow((key.line for key in self.active_bindings()), width)
        self._room = room = height - 1 - len(foot)
        self._top = top = max(0, min(self._top, len(lines) - room))
        place = f"{top + 1}–{top + room} / {len(lines)}" if len(lines) > room else ""
        body = [*lines[top : top + room], *[()] * (room - len(lines))]
        return {"main": patch(0, 0, width, height, [rule(self._title, width, place), *body, *foot])}


def key_table(title: str, bindings: Sequence[Binding], width: int) -> list[Line]:
    room = min(15, max((size(binding.spelt) for binding in bindings), default=0))
    items = [
        ((f" {left(key.spelt, room)} ", "key"), (key.what, "")) for key in bindings if key.keys
    ]
    count = max(2, width // max(map(length, items), default=width))
    return [plain(f" {title}", "strong"), *columns(items, width, count), ()]


def help_page(page: Page) -> ReadingPage:
    def text(width: int) -> list[Line]:
        now = key_table(tr("ui.keys_now"), page.active_bindings(), width) if page.prompt else []
        return [*now, *key_table(tr("ui.keys"), page.bindings(), width), *page.more_help(width)]

    return ReadingPage(page.host, tr("key.help").capitalize(), text)
