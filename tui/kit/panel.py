"""A frame's parts, and the panel that every page has at its foot."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from tui.kit.keys import Binding
from tui.kit.text import Line, flow, rule, section

# The panel keeps this height whatever it asks, so a question never moves the rest of the screen.
PANEL_HEIGHT = 5


class Patch(NamedTuple):
    """The lines of one area of the screen, and where it lies."""

    x: int
    y: int
    width: int
    lines: tuple[Line, ...]


# The patch for each area that is in use.
Frame = dict[str, Patch]


class Notice(Struct, frozen=True):
    text: str = ""
    look: str = ""


def padded(lines: Sequence[Line], height: int) -> tuple[Line, ...]:
    return (*lines[:height], *[()] * (height - len(lines)))


def patch(x: int, y: int, width: int, height: int, lines: Sequence[Line]) -> Patch:
    return Patch(x, y, width, padded(lines, height))


def panel(title: str, body: Sequence[Line], bindings: Iterable[Binding], width: int) -> list[Line]:
    keys = flow((key.line for key in bindings if not key.quiet), width)
    gap: list[Line] = [()] * (PANEL_HEIGHT - 1 - len(body) - len(keys))
    return [rule(title, width), *body, *gap, *keys]


def footed(frame: Frame, lines: Sequence[Line], width: int, height: int) -> Frame:
    """What does not fit spills over the foot of the areas above, which are not laid out anew."""
    top, spill = height - PANEL_HEIGHT, lines[:-PANEL_HEIGHT]
    if spill:
        frame = {name: _covered(area, spill, top) for name, area in frame.items()}
    return frame | {"panel": patch(0, top, width, PANEL_HEIGHT, lines[-PANEL_HEIGHT:])}


def _covered(area: Patch, spill: Sequence[Line], bottom: int) -> Patch:
    lines = list(area.lines)
    for y, line in enumerate(spill, bottom - len(spill)):
        if 0 <= y - area.y < len(lines):
            lines[y - area.y] = section(line, area.x, area.width)
    return area._replace(lines=tuple(lines))
