"""The widgets. They are given lines, and repaint only those that changed."""

from functools import cache
from itertools import takewhile

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.panel import Patch
from tui.kit.text import PALETTE, Line, Span, length, shown


@cache
def _style(look: str) -> Style:
    colour, attributes = PALETTE[look]
    return Style.parse(" ".join([*attributes, colour or ""]).strip() or "none")


def _changed(old: Line, new: Line, y: int, width: int) -> Region:
    """The stretch of a line between what stays the same at either end."""
    start, end = _common(old, new), max(length(old), length(new))
    if old and new and length(old) == length(new):
        end -= _common(old[::-1], new[::-1]) or _common_end(old[-1], new[-1])
    return Region(start, y, max(1, min(end, width) - start), 1)


def _common_end(one: Span, other: Span) -> int:
    """Of a rule, whose title has changed."""
    dashes = (len(text) - len(text.rstrip("─")) for text, _ in (one, other))
    return min(dashes) if one[1] == other[1] else 0


def _common(one: Line, other: Line) -> int:
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return length(tuple(span for span, _ in alike))


class Pane(Widget):
    """One area of the screen.

    DataTable and RichLog repaint everything for one changed cell, which is too much for SSH.
    """

    patch: reactive[Patch | None] = reactive(None, repaint=False, init=False)

    def watch_patch(self, old: Patch | None, new: Patch | None) -> None:
        if new is None:
            # Not `display`, which would renumber the other panes and so repaint them all.
            self.visible = False
        elif old is None or (*old[:3], len(old.lines)) != (*new[:3], len(new.lines)):
            self.visible = True
            self.styles.offset = new.x, new.y
            self.styles.width, self.styles.height = new.width, len(new.lines)
            self.refresh(layout=True)
        else:
            pairs = enumerate(zip(old.lines, new.lines, strict=True))
            self.refresh(
                *(_changed(was, now, y, new.width) for y, (was, now) in pairs if was != now)
            )

    def render_line(self, y: int) -> Strip:
        line = self.patch.lines[y] if self.patch and y < len(self.patch.lines) else ()
        segments = [Segment(shown(text), _style(look)) for text, look in line if text]
        return Strip(segments).adjust_cell_length(self.size.width, _style("")).simplify()


class CombatantGrid(Pane):
    """Everyone in the order, with their points and state."""


class ManoeuvreMenu(Pane):
    """The open section of the menu."""


class RollLog(Pane):
    """The latest steps with their arithmetic, or the part that is being read."""


# The widget for each area of a frame.
WIDGETS: dict[str, type[Pane]] = {
    "grid": CombatantGrid,
    "log": RollLog,
    **dict.fromkeys(("banner", "map", "main", "side", "panel"), Pane),
    # The last lies on top.
    "menu": ManoeuvreMenu,
}
