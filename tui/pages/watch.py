"""The players' screen. It reads through the players' filter, and no key here changes anything."""

from typing import NamedTuple

from encounters.core.map.board import Board, Cell
from encounters.core.wording import tr
from encounters.log import feed
from encounters.log.players import Figure, Overview, as_seen, heading, player_entries
from encounters.log.story.rounds import latest
from encounters.storage.home import Home
from encounters.table.follower import Shown, Spectator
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
from tui.views import log
from tui.views.board import Token, Viewport, draw, scale_for
from tui.views.grid import SIGNS, harm_look

_INDENT = " " * 6


class _Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class WatchPage(Page):
    def __init__(self, host: Host, home: Home, name: str | None) -> None:
        super().__init__(host)
        self._spectator = Spectator(home, name)
        self._viewport, self._full = Viewport(), False
        self._spectator.look()

    def active_bindings(self) -> list[Binding]:
        quitting = bind("q", tr("key.quit"), self.host.close)
        return [bind("b", tr("watch.arithmetic"), self._switch), quitting]

    def _switch(self) -> None:
        self._full = not self._full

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
        stage = tr(
            "grid.ended" if seen.over else "grid.running" if seen.round else "grid.preparing",
            round=seen.round,
        )
        name = plain(f" {heading(shown.history.fight)}", "strong")
        tokens = _tokens(seen, facing=shown.system.has_facing)
        field = seen.board if tokens else None
        places = _places(seen, field, tokens, width, height)
        order, log_area = places["side"], places["main"]
        entries = reversed(latest(shown.system, shown.history, log_area.height))
        lines = (log.story_lines(entry, log_area.width, full=self._full) for entry in entries)
        story = log.tail(lines, log_area.height - 1)
        keys = f"b {tr('watch.arithmetic')} · q {tr('key.quit')}"
        contents = {
            "banner": [spread(name, plain(f"{stage} "), width)],
            "side": _order(seen, _blocks(seen, order.width), order.height),
            "main": [rule(tr("watch.log"), log_area.width, keys, look=""), *story],
        }
        if field:
            contents["map"] = self._map(shown, seen, field, tokens, places["map"])
        return {key: patch(*places[key], contents[key]) for key in contents}

    def _map(
        self, shown: Shown, seen: Overview, field: Board, tokens: dict[Cell, Token], area: _Area
    ) -> list[Line]:
        """It shows as many as it can, and above all whoever acts and the latest deed."""
        scale = scale_for(field, tokens, area.width, area.height)
        deeds = (e for e in feed.backwards(as_seen(shown.history), player_entries) if e.target)
        named = next(((deed.actor, deed.target) for deed in deeds), ())
        figures = sorted(seen.figures, key=lambda f: (f.acting, f.name in named, f.standing))
        wanted = (figure.position for figure in figures)
        sight = self._viewport.follow(field, scale, wanted, area.width, area.height)
        return draw(field, tokens, scale, sight)


def _tokens(seen: Overview, *, facing: bool) -> dict[Cell, Token]:
    return {
        f.position: Token(
            f.mark, f.side, f.facing if facing else None, f.standing, "chosen" if f.acting else ""
        )
        for f in sorted(seen.figures, key=lambda figure: figure.standing)
        if f.position
    }


def _places(
    seen: Overview, field: Board | None, tokens: dict[Cell, Token], width: int, height: int
) -> dict[str, _Area]:
    """The map lies beside the order or, if that would leave someone out, across the top."""
    places, room, tall, wide = {"banner": _Area(0, 0, width, 1)}, width // 2 + 2, 0, 0
    if field:
        scale = scale_for(field, tokens, room, height // 2)
        columns = [cell[0] for cell in tokens]
        tall, wide = scale.height(field), min(scale.width(field), room)
        if scale.margin(field) + scale.across * (max(columns) - min(columns) + 1) > room:
            top = min(height // 2 + 1, scale_for(field, tokens, width, height // 2).height(field))
            left_part, rest = width // 2, height - top - 1
            return places | {
                "map": _Area(0, 1, width, top),
                "side": _Area(0, top + 1, left_part, rest),
                "main": _Area(left_part, top + 1, width - left_part, rest),
            }
    top = min(height // 2, max(1 + sum(map(len, _blocks(seen, width - wide))), tall))
    return places | {
        "map": _Area(width - wide, 1, wide, top),
        "side": _Area(0, 1, width - wide, top),
        "main": _Area(0, top + 1, width, height - top - 1),
    }


def _blocks(seen: Overview, width: int) -> list[list[Line]]:
    room = min(
        max((len(figure.told_name) for figure in seen.figures), default=0), max(8, width - 28), 24
    )
    return [_block(figure, room, width) for figure in seen.figures]


def _order(seen: Overview, blocks: list[list[Line]], height: int) -> list[Line]:
    """The actor and the heroes stay, then those whose turns come next. The rest are counted."""
    figures, count = seen.figures, len(seen.figures)
    acting = next((n for n, figure in enumerate(figures) if figure.acting), 0)

    def rank(n: int) -> tuple[bool, bool, bool, int]:
        return n != acting, not figures[n].hero, not figures[n].standing, (n - acting) % count

    kept, room = list[int](), height - 1
    for n in sorted(range(count), key=rank):
        if (room := room - len(blocks[n])) >= 0:
            kept.append(n)
    more = tr("watch.more", count=count - len(kept)) if len(kept) < count else ""
    return [plain(f"      {more}", "faint"), *(line for n in sorted(kept) for line in blocks[n])]


def _block(figure: Figure, room: int, width: int) -> list[Line]:
    look = "" if figure.standing else "faint"
    spans = [
        ("▶" if figure.acting else " ", ""),
        (f"{SIGNS[figure.side]}{figure.mark:<3} ", figure.side),
        (f"{left(short_name(figure.told_name, room), room)} ", look),
    ]
    for n, (track, now, most) in enumerate(figure.tracks):
        if n == 0 and width >= 70:
            spans.append((f"{bar(now / most, 10)} ", harm_look(now, most)))
        spans.append(
            (f"{now:>2}/{most:<2} {track} ", look or ("" if width >= 70 else harm_look(now, most)))
        )
    row = (*spans, (", ".join(figure.state), look))
    # A row may lose its counters, but no condition.
    if length(row) < width or not figure.conditions:
        lines = [fit(row, width - 1)]
    else:
        parts = (plain(part, look) for part in figure.state)
        lines = [fit(tuple(spans), width - 1), *flow(parts, width - 1, ", ", _INDENT, _INDENT)]
    if figure.acting:
        lines[0] = plain("".join(text for text, _ in lines[0]), "lit")
    return lines
