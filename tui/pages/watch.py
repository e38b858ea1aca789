"""The players' screen. It reads through the players' filter, and no key here changes anything."""

from itertools import chain

from encounters.core.wording import tr
from encounters.log import feed
from encounters.log.players import Figure, Overview, as_seen, heading, player_entries
from encounters.storage.home import Home
from encounters.table.follower import Spectator
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import Frame, patch
from tui.kit.text import (
    Line,
    bar,
    fit,
    flow,
    left,
    length,
    plain,
    rule,
    short_name,
    spread,
)
from tui.views import board, log
from tui.views.grid import SIGNS, harm_look

_INDENT = " " * 6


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
        map_width = min(board.full_width(placed), width // 2 + 2) if placed else 0
        blocks = _blocks(seen, width - map_width)
        top = min(height // 2, 1 + max(sum(map(len, blocks)), placed.height if placed else 0))
        stage = tr(
            "grid.ended" if seen.over else "grid.running" if seen.round else "grid.preparing",
            round=seen.round,
        )
        banner = spread(
            plain(f" {heading(shown.history.fight)}", "strong"), plain(f"{stage} "), width
        )
        entries = feed.backwards(as_seen(shown.history), player_entries, live=True)
        room = height - top - 2
        story = log.tail((log.entry_lines(entry, width) for entry in entries), room)
        frame = {
            "banner": patch(0, 0, width, 1, [banner]),
            "side": patch(0, 1, width - map_width, top, _order(seen, blocks, top)),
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


def _blocks(seen: Overview, width: int) -> list[list[Line]]:
    room = min(max((len(figure.name) for figure in seen.figures), default=0), width // 3)
    return [_block(figure, room, width) for figure in seen.figures]


def _order(seen: Overview, blocks: list[list[Line]], height: int) -> list[Line]:
    """As many as fit around whoever acts, under a line that counts the rest."""
    acting = next((n for n, figure in enumerate(seen.figures) if figure.acting), 0)

    def fit_in(first: int, end: int) -> bool:
        return sum(map(len, blocks[first:end])) < height

    first = next((n for n in range(acting) if fit_in(n, acting + 3)), acting)
    end = next((n for n in range(first + 1, len(blocks)) if not fit_in(first, n + 1)), len(blocks))
    outside = {"above": first, "below": len(blocks) - end}
    more = " · ".join(tr(f"watch.{where}", count=n) for where, n in outside.items() if n)
    return [plain(f"    {more}", "faint"), *chain.from_iterable(blocks[first:end])]


def _block(figure: Figure, room: int, width: int) -> list[Line]:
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
    row = (*spans, (", ".join(figure.state), look))
    # A row may be cut short, but not by the rounds that a condition has left.
    if length(row) < width or not any(part.endswith(")") for part in figure.conditions):
        return [fit(row, width - 1)]
    parts = (plain(part, look) for part in figure.state)
    return [fit(tuple(spans), width - 1), *flow(parts, width - 1, ", ", _INDENT, _INDENT)]
