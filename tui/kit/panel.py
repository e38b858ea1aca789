"""A frame's parts, and the panel that every page has at its foot."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from tui.kit.keys import Binding
from tui.kit.text import Line, flow, rule, section

# The panel keeps this height whatever it asks, so a question never moves the rest of the screen.
PANEL_HEIGHT = 5

Content = TypeVar("Content")


class Patch(NamedTuple, Generic[Content]):
    """One area of the screen: where it lies, and what its widget is to lay out there."""

    x: int
    y: int
    width: int
    height: int
    content: Content
    # What a tall panel lays over its last lines.
    covered: tuple[Line, ...] = ()

    def filled(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        return *padded(lines, self.height - len(self.covered)), *self.covered


# The patch for each area that is in use.
Frame = dict[str, Patch[Any]]


class Notice(Struct, frozen=True):
    text: str = ""
    look: str = ""


def padded(lines: Sequence[Line], height: int) -> tuple[Line, ...]:
    return (*lines[:height], *[()] * (height - len(lines)))


def patch(x: int, y: int, width: int, height: int, lines: Sequence[Line]) -> Patch[Sequence[Line]]:
    return Patch(x, y, width, height, tuple(lines))


def panel(
    title: str, body: Sequence[Line], bindings: Iterable[Binding], width: int, *, asks: bool = False
) -> list[Line]:
    keys = flow((key.line for key in bindings if not key.quiet), width)
    gap: list[Line] = [()] * (PANEL_HEIGHT - 1 - len(body) - len(keys))
    return [rule(title, width, look="lit" if asks else "title"), *body, *gap, *keys]


def footed(frame: Frame, lines: Sequence[Line], width: int, height: int) -> Frame:
    """What does not fit spills over the foot of the areas above, which are not laid out anew."""
    top, spill = height - PANEL_HEIGHT, lines[:-PANEL_HEIGHT]
    if spill:
        frame = {name: _covered(area, spill, top) for name, area in frame.items()}
    # It also takes the room that the page has left free.
    rows = min(len(lines), max(PANEL_HEIGHT, height - max(a.y + a.height for a in frame.values())))
    return frame | {"panel": patch(0, height - rows, width, rows, lines[-rows:])}


def _covered(area: Patch[Content], spill: Sequence[Line], bottom: int) -> Patch[Content]:
    rows = range(max(area.y, bottom - len(spill)), area.y + area.height)
    return area._replace(
        covered=tuple(section(spill[y - bottom], area.x, area.width) for y in rows)
    )
