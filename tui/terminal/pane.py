"""What all widgets share: a place on the screen, and repainting only what changed."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Generic

from rich.segment import Segment
from rich.style import Style
from textual.color import TRANSPARENT
from textual.geometry import Region
from textual.reactive import var
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.panel import Content, Patch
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


class Pane(Widget, Generic[Content], inherit_css=False):
    """One area of the screen. A subclass holds its data in reactives, and lays that out.

    DataTable and RichLog repaint everything for one changed cell, which is too much for SSH.
    """

    # Where it lies and what covers it. It keeps its place while it is hidden.
    place: var[Patch[None]] = var(Patch(0, 0, 0, 0, None), init=False)
    drawn: tuple[Line, ...] = ()
    _outdated = False

    def take(self, content: Content) -> None:
        """Set the reactives. Their watchers call `outdate`."""
        raise NotImplementedError

    def lay_out(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def outdate(self) -> None:
        self._outdated = True

    def show(self, patch: Patch[Content] | None) -> None:
        """Lays out once, however many reactives have changed."""
        if patch is None:
            # Not `display`, which would renumber the other panes and so repaint them all.
            self.visible = False
            return
        moved = not self.visible or patch[:4] != self.place[:4]
        self.place = Patch(*patch[:4], None, patch.covered)
        self.take(patch.content)
        old = self.drawn
        if self._outdated:
            self.drawn = patch.filled(self.lay_out(patch.width, patch.height))
            self._outdated = False
        if moved:
            self.visible = True
            self.refresh(layout=True)
        elif old != self.drawn:
            pairs = enumerate(zip(old, self.drawn, strict=True))
            self.refresh(
                *(_changed(was, now, y, patch.width) for y, (was, now) in pairs if was != now)
            )

    def watch_place(self, old: Patch[None], new: Patch[None]) -> None:
        if old[:4] != new[:4]:
            self.styles.offset = new.x, new.y
            self.styles.width, self.styles.height = new.width, new.height
        self.outdate()

    def render_lines(self, crop: Region) -> list[Strip]:
        """A pane has no border, padding or tint for Textual to work in, line by line."""
        lines, width = self.drawn, self.size.width
        strips = [
            _strip(lines[y] if y < len(lines) else (), width, is_ascii()).crop(crop.x, crop.right)
            for y in crop.line_range
        ]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, TRANSPARENT) for strip in strips]
        return strips
