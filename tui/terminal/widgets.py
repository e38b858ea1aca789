"""The widgets. They are given lines, and repaint only those that changed."""

from functools import cache, lru_cache
from itertools import takewhile

from rich.segment import Segment
from rich.style import Style
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.reactive import reactive
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.panel import Patch
from tui.kit.text import PALETTE, Line, Span, is_ascii, length, shown


@cache
def _style(look: str) -> Style:
    colour, attributes = PALETTE[look]
    return Style.parse(" ".join([*attributes, colour or ""]).strip() or "none")


@lru_cache(maxsize=512)
def _strip(line: Line, width: int, _in_ascii: bool) -> Strip:
    segments = [Segment(shown(text), _style(look)) for text, look in line if text]
    return Strip(segments).adjust_cell_length(width, _style("")).simplify()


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


class Stage(Screen[None], inherit_css=False):
    """The one screen, on which the panes lie."""


class Pane(Widget, inherit_css=False):
    """One area of the screen.

    DataTable and RichLog repaint everything for one changed cell, which is too much for SSH.
    """

    patch: reactive[Patch | None] = reactive(None, repaint=False, init=False)
    # Where its styles put it, also while it is hidden.
    _place: tuple[int, ...] = ()

    def watch_patch(self, old: Patch | None, new: Patch | None) -> None:
        if new is None:
            # Not `display`, which would renumber the other panes and so repaint them all.
            self.visible = False
        elif old is None or (*old[:3], len(old.lines)) != (*new[:3], len(new.lines)):
            self.visible = True
            if self._place != (place := (*new[:3], len(new.lines))):
                self._place = place
                self.styles.offset = new.x, new.y
                self.styles.width, self.styles.height = new.width, len(new.lines)
            self.refresh(layout=True)
        else:
            pairs = enumerate(zip(old.lines, new.lines, strict=True))
            self.refresh(
                *(_changed(was, now, y, new.width) for y, (was, now) in pairs if was != now)
            )

    def render_lines(self, crop: Region) -> list[Strip]:
        """A pane has no border, padding or tint for Textual to work in, line by line."""
        lines, width = self.patch.lines if self.patch else (), self.size.width
        strips = [
            _strip(lines[y] if y < len(lines) else (), width, is_ascii()).crop(crop.x, crop.right)
            for y in crop.line_range
        ]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, TRANSPARENT) for strip in strips]
        return strips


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
