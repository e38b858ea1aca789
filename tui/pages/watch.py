"""The players' screen. It reads through the players' filter, and no key here changes anything."""

import re

from encounters.core.wording import tr
from encounters.follower import Spectator
from encounters.log import feed
from encounters.log.players import Figure, Overview, player_entries
from encounters.storage.home import Home
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.text import (
    Line,
    bar,
    cut,
    fit,
    left,
    length,
    plain,
    rule,
    short_name,
    size,
    spread,
    window,
)
from tui.views import board, log
from tui.views.grid import SIGNS, harm_look


class WatchPage(Page):
    def __init__(self, host: Host, home: Home, name: str | None) -> None:
        super().__init__(host)
        self._spectator = Spectator(home, name)
        self._viewport = board.Viewport()
        self._spectator.look()

    def active_bindings(self) -> list[Binding]:
        return [bind("q", tr("key.quit"), self.host.close)]

    def press(self, key: str) -> bool:
        super().press(key)
        return True

    def poll(self) -> bool:
        return self._spectator.look()

    def frame(self, width: int, height: int) -> Frame:
        shown = self._spectator.shown
        if shown is None:
            return {
                "main": patch(0, 0, width, height, [(), plain(f" {tr('watch.waiting')}", "faint")])
            }
        seen = shown.overview()
        placed = seen.board if any(figure.position for figure in seen.figures) else None
        top = min(height // 2, 1 + max(len(seen.figures), placed.height if placed else 0))
        map_width = min(board.full_width(placed), width // 2 + 2) if placed else 0
        stage = tr(
            "grid.ended" if seen.over else "grid.running" if seen.round else "grid.preparing",
            round=seen.round,
        )
        banner = spread(plain(f" {shown.name}", "strong"), plain(f"{stage} "), width)
        entries = feed.backwards(shown.history, player_entries, live=True)
        room = height - top - 2
        story = log.tail((log.entry_lines(entry, width) for entry in entries), room)
        frame = {
            "banner": patch(0, 0, width, 1, [banner]),
            "grid": patch(0, 1, width - map_width, top, _order(seen, width - map_width, top)),
            "main": patch(
                0,
                top + 1,
                width,
                room + 1,
                [rule(tr("watch.log"), width, f"q {tr('key.quit')}"), *story],
            ),
        }
        if placed:
            tokens = {
                f.position: board.Token(
                    f.number, f.side, f.facing, f.standing, "chosen" if f.acting else ""
                )
                for f in sorted(seen.figures, key=lambda figure: figure.standing)
                if f.position
            }
            focus = next((figure.position for figure in seen.figures if figure.acting), None)
            sight = self._viewport.follow(placed, focus, map_width, top)
            frame["map"] = patch(
                width - map_width, 1, map_width, top, board.draw(placed, tokens, sight)
            )
        return frame


def _order(seen: Overview, width: int, height: int) -> list[Line]:
    figures = seen.figures
    acting = next((n for n, figure in enumerate(figures) if figure.acting), 0)
    top = window(len(figures), acting + 2, height - 1)
    room = min(max((len(figure.name) for figure in figures), default=0), width // 3)
    outside = {"above": top, "below": len(figures) - top - (height - 1)}
    more = " · ".join(tr(f"watch.{where}", count=n) for where, n in outside.items() if n > 0)
    rows = (_row(figure, room, width) for figure in figures[top:][: height - 1])
    return [plain(f"    {more}", "faint"), *rows]


def _row(figure: Figure, room: int, width: int) -> Line:
    look = "strong" if figure.acting else "" if figure.standing else "faint"
    spans = [
        (f"{'▶' if figure.acting else ' '}{figure.number:>2} ", "title" if figure.acting else ""),
        (f"{SIGNS[figure.side]} ", figure.side),
        (f"{left(short_name(figure.name, room), room)} ", look),
    ]
    for n, (track, now, most) in enumerate(figure.tracks):
        if n == 0 and width >= 60:
            spans.append((f"{bar(now / most, 10)} ", harm_look(now, most)))
        spans.append((f"{now:>2}/{most:<2} {track} " if width >= 60 or n == 0 else "", look))
    return fit((*spans, (_state(figure.state, width - 1 - length(tuple(spans))), look)), width - 1)


def _state(parts: tuple[str, ...], width: int) -> str:
    """Where room is short the words give way, and their rounds and numbers stay."""
    split = [re.split(r"(?= \(?[\d/]+\)?$)", part, maxsplit=1) for part in parts]
    for most in range(max(map(len, parts), default=0), 2, -1):
        text = ", ".join(cut(words, most) + "".join(number) for words, *number in split)
        if size(text) <= width:
            return text
    return ", ".join(parts)
