"""Lines of styled text: what every view makes and every pane shows.

Text is never markup here, so nothing that a user types can turn into a style or an action.
"""

import unicodedata
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from encounters.core.paragraphs import wrapped

# A piece of text, and its look from the palette.
Span = tuple[str, str]
Line = tuple[Span, ...]

# The terminal's own sixteen colours on its own background: readable on light and dark alike,
# and a fraction of the bytes of true colour.
PALETTE: dict[str, tuple[str | None, tuple[str, ...]]] = {
    "": (None, ()),
    "faint": (None, ("dim",)),
    "strong": (None, ("bold",)),
    "key": ("cyan", ()),
    "title": ("cyan", ("bold",)),
    "heroes": ("green", ()),
    "allies": ("cyan", ()),
    "foes": ("magenta", ()),
    "others": ("yellow", ()),
    "good": ("green", ()),
    "warn": ("yellow", ()),
    "bad": ("red", ()),
    "alarm": ("red", ("bold",)),
    "wet": ("blue", ()),
    "leafy": ("green", ("dim",)),
    "stony": ("yellow", ("dim",)),
    "chosen": (None, ("reverse",)),
    # The row of whoever acts, and the title of the question that takes the keys.
    "lit": ("cyan", ("bold", "reverse")),
    # For a camera, whatever the terminal's own colours are.
    "printed": ("color(16) on color(231)", ()),
}

_ASCII = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "AE", "Ö": "OE", "Ü": "UE", "ß": "ss", "≤": "<="}
    | {
        "→": "->",
        "←": "<-",
        "…": "..",
        "±": "+-",
        "⏎": "Enter",
        "○": "o",
        "▲": "%",
        "⌫": "Bksp",
        "␣": "Space",
    }
    | dict(zip("−–─│·×„“”▶»«●◆█■↑↓✗¶", '---|.x""">><@&##^vx|', strict=True))
)

_ascii_only = False


def use_ascii(only: bool) -> None:
    global _ascii_only
    _ascii_only = only


def is_ascii() -> bool:
    return _ascii_only


def shown(text: str) -> str:
    """The text as this terminal can show it."""
    if not _ascii_only or text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.replace(" · ", " | ").translate(_ASCII))
    return "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))


def size(text: str) -> int:
    return len(text) if text.isascii() else cell_len(shown(text))


def length(line: Line) -> int:
    return sum(size(text) for text, _ in line)


def cut(text: str, width: int) -> str:
    text, dots = shown(text), shown("…")
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, max(0, width - len(dots))) + dots[: max(0, width)]


def short_name(name: str, width: int) -> str:
    """Cut, but keeping the number that tells copies apart."""
    stem, _, number = name.rpartition(" ")
    if stem and number.isdigit() and len(number) < width - 3:
        return f"{cut(stem, width - len(number) - 1)} {number}"
    return cut(name, width)


def left(text: str, width: int) -> str:
    text = cut(text, width)
    return text + " " * (width - size(text))


def right(text: str, width: int) -> str:
    text = cut(text, width)
    return " " * (width - size(text)) + text


def plain(text: str, look: str = "") -> Line:
    return ((text, look),)


def fit(line: Line, width: int) -> Line:
    """Cut or padded to exactly that width."""
    spans, room = list[Span](), width
    for text, look in line:
        if size(text) > room:
            return (*spans, (left(text, room), look))
        spans.append((text, look))
        room -= size(text)
    return (*spans, (" " * room, ""))


def spread(start: Line, end: Line, width: int) -> Line:
    """One part on the left and one on the right. The left one gives way."""
    room = max(0, width - length(end))
    return (*fit(start, room), *end)


def rule(title: str, width: int, aside: str = "", look: str = "title") -> Line:
    """`─ Title ─────── aside ─`"""
    end = f" {aside} ─" if aside else ""
    name = f" {cut(title, width - size(end) - 5)} " if title else ""
    return ("─", "faint"), (name, look), ("─" * (width - 1 - size(name) - size(end)) + end, "faint")


def bar(share: float, width: int) -> str:
    """Never empty for something, and never full for less than everything."""
    filled = min(width - (share < 1), max(share > 0, round(share * width)))
    return "■" * filled + "·" * (width - filled)


def wrap(
    text: str, width: int, look: str = "", first: str = " ", hanging: str = "   "
) -> list[Line]:
    """A paragraph with a hanging indent."""
    return [plain(line, look) for line in wrapped(shown(text), width, first, hanging)]


def abridged(text: str, width: int, look: str = "") -> list[Line]:
    """At most two lines, which show it if there was more."""
    first, *rest = wrapped(shown(text), width, " ", "   ") or [""]
    more = cut(" ".join([rest[0], *map(str.strip, rest[1:])]), width) if rest else ""
    return [plain(line, look) for line in (first, more) if line]


def flow(
    items: Iterable[Line],
    width: int,
    gap: str = "  ",
    first: str = " ",
    hanging: str = " ",
) -> list[Line]:
    """Items side by side on as many lines as they need. One that is too long is broken."""
    lines: list[list[Span]] = []
    room = 0
    for item in items:
        need = length(item)
        if lines and need + size(gap) <= room:
            lines[-1] += [(gap, ""), *item]
            room -= need + size(gap)
            continue
        indent = hanging if lines else first
        if len(item) == 1:
            lines += map(list, wrap(item[0][0], width, item[0][1], indent, hanging))
        else:
            lines.append([(indent, ""), *item])
        room = width - length(tuple(lines[-1]))
    return [tuple(line) for line in lines]


def beside(one: Sequence[Line], width: int, other: Sequence[Line]) -> list[Line]:
    rows = max(len(one), len(other))
    padded = ([*lines, *[()] * (rows - len(lines))] for lines in (one, other))
    return [(*fit(a, width), *b) for a, b in zip(*padded, strict=True)]


def window(count: int, cursor: int, room: int, top: int = 0) -> int:
    """The first of `count` rows to show, moved no more than needed to keep the cursor in view."""
    return max(0, min(max(top, cursor - room + 1), cursor, count - room))


def section(line: Line, start: int, width: int) -> Line:
    """The part of a line that lies in a range of columns."""
    spans = []
    for text, look in line:
        text = shown(text)
        rest = text[len(set_cell_size(text, start)) :] if start > 0 else text
        part = set_cell_size(rest, width) if cell_len(rest) > width else rest
        spans.append((part, look))
        start, width = start - size(text), width - size(part)
    return tuple(spans)


def packed(items: Sequence[Line], width: int) -> tuple[int, list[Line]]:
    """Items row by row in as many columns as fit, each as wide as it needs. Also how many."""
    sizes = [length(item) + 1 for item in items]
    layouts = (
        [max(sizes[n::count]) for n in range(count)] for count in range(min(6, len(items)), 0, -1)
    )
    widths = next((each for each in layouts if sum(each) <= width), [width])
    rows = (items[start : start + len(widths)] for start in range(0, len(items), len(widths)))
    return len(widths), [
        tuple(span for item, room in zip(row, widths, strict=False) for span in fit(item, room))
        for row in rows
    ]


def columns(items: Sequence[Line], width: int, count: int) -> list[Line]:
    """Items row by row in columns of equal width."""
    rows = (items[start : start + count] for start in range(0, len(items), count))
    return [tuple(span for item in row for span in fit(item, width // count)) for row in rows]


def paragraph(text: str, width: int, look: str = "") -> list[Line]:
    return [*wrap(text, min(width, 78), look, hanging=" "), ()]
