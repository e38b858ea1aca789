"""The battle map, with fields as large as the room allows."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from encounters.core.map.board import Board, Cell
from encounters.core.map.terrain import WALL, Terrain
from encounters.core.mechanics.movement import terrain_name
from encounters.core.model.vocabulary import word_in
from encounters.core.wording import say, tr
from tui.kit.text import Line, Span, flow, is_ascii, left, shown, size, window
from tui.views.grid import SIGNS

_ARROWS = dict(zip(("e", "se", "s", "sw", "w", "nw", "n", "ne"), "→↘↓↙←↖↑↗", strict=True))
# Without arrows, the diagonals point with a comma or a quote: low or high, left or right.
_ASCII_ARROWS = dict(zip(_ARROWS, ">.v,<`^'", strict=True))
_LOOKS = {"harm": "bad", "water": "wet", "cover": "leafy", "rough": "stony", "door": "warn"}
_WIDEST = 6

Sight = tuple[range, range]


class Token(Struct, frozen=True):
    mark: str
    side: str
    # None where it does not matter.
    facing: str | None
    standing: bool
    look: str = ""


class Scale(NamedTuple):
    """The characters and lines of a field. Its last character stays free."""

    across: int
    down: int = 1

    def width(self, board: Board) -> int:
        return self.margin(board) + self.across * board.width

    def height(self, board: Board) -> int:
        return 1 + self.down * board.height

    def margin(self, board: Board) -> int:
        return len(str(board.height)) + 1 + (self.across // 2 if board.shape == "hex" else 0)


def scale_for(board: Board, tokens: Mapping[Cell, Token], width: int, height: int) -> Scale:
    """The largest at which the whole map fits, or else the smallest that the tokens allow."""
    least = max([4, *(len(token.mark) + bool(token.facing) + 1 for token in tokens.values())])
    fitting = (n for n in range(_WIDEST, least, -1) if Scale(n).width(board) <= width)
    across = next(fitting, least)
    is_tall = across > least and Scale(across, 2).height(board) <= height
    return Scale(across, 1 + is_tall)


class Viewport:
    """The part of a large map that is in sight. It scrolls only as far as it has to."""

    def __init__(self) -> None:
        self._left = self._top = 0

    def follow(
        self, board: Board, scale: Scale, wanted: Iterable[Cell | None], width: int, height: int
    ) -> Sight:
        """Of the `wanted` fields, the last matters most."""
        columns = max(1, min(board.width, (width - scale.margin(board)) // scale.across))
        rows = max(1, min(board.height, (height - 1) // scale.down))
        cells = list(filter(None, wanted)) or [(self._left + 1, self._top + 1)]
        # With two fields to spare on each side, to see what is next to them.
        spares = [(c + ahead, r + ahead) for c, r in cells for ahead in (-2, 2)]
        for column, row in (*spares, *cells):
            self._left = window(board.width, column - 1, columns, self._left)
            self._top = window(board.height, row - 1, rows, self._top)
        across, down = self._left + 1, self._top + 1
        return range(across, across + columns), range(down, down + rows)


def _token(token: Token, room: int) -> Span:
    """The sign of its side is the first thing to give way."""
    if not token.standing:
        return left(f"x{token.mark}"[-room:], room), token.look or "faint"
    arrow = (_ASCII_ARROWS if is_ascii() else _ARROWS).get(token.facing or "", "")
    text = f"{SIGNS[token.side]}{token.mark}{arrow}"
    return left(text[-room:], room), token.look or token.side


def _pattern(kind: Terrain, room: int) -> Span:
    # A wide sign of the GM's own would push the row out of line.
    sign = shown(kind.sign)[:1] if size(shown(kind.sign)[:1]) == 1 else "?"
    text = f"|{sign * (room - 2)}|" if kind.look == "door" else sign * room
    return text, _LOOKS.get(kind.look, "faint")


def _ground(board: Board, cell: Cell, room: int) -> Span:
    if cell in board.walls:
        return "█" * room, "faint"
    kind = board.terrain.get(cell)
    return _pattern(kind, room) if kind else (" " * room, "faint")


def _field(ground: Span, token: Token | None, mark: Span | None, *, is_cursor: bool) -> Span:
    text, look = ground
    if token and (token.standing or not mark):
        text, look = _token(token, len(text))
    else:
        middle, dot = (len(text) - 1) // 2, "." if is_ascii() else "·"
        sign, look = mark or (text[middle].strip() or dot, look)
        text = text[:middle] + sign + text[middle + 1 :]
        text = f"[{text[1:-1]}]" if is_cursor else text
    return text, "chosen" if is_cursor else look


def draw(
    board: Board,
    tokens: Mapping[Cell, Token],
    scale: Scale,
    sight: Sight,
    marks: Callable[[Cell], Span | None] = lambda _: None,
    cursor: Cell | None = None,
) -> list[Line]:
    (columns, rows), digits, room = sight, len(str(board.height)), scale.across - 1
    numbers = "".join(f"{column:^{room}} " for column in columns).rstrip()
    before, more = "«" if columns[0] > 1 else " ", "»" if columns[-1] < board.width else ""
    lines: list[Line] = [((" " * digits + before + numbers + more, "faint"),)]
    for row in rows:
        indent = " " * (scale.across // 2) if board.shape == "hex" and row % 2 == 0 else ""
        gap = "↓" if row == rows[-1] < board.height else "↑" if row == rows[0] > 1 else " "
        cells = [(column, row) for column in columns]
        grounds = [_ground(board, cell, room) for cell in cells]
        fields = (
            _field(ground, tokens.get(cell), marks(cell), is_cursor=cell == cursor)
            for cell, ground in zip(cells, grounds, strict=True)
        )
        lines.append(_row(f"{row:>{digits}}{gap}{indent}", fields))
        lines += [_row(" " * (digits + 1) + indent, grounds)] * (scale.down - 1)
    return lines


def _row(lead: str, fields: Iterable[Span]) -> Line:
    spans: list[Span] = [(lead, "faint")]
    for text, look in fields:
        if look == "chosen":
            spans += [(text, look), (" ", "faint")]
        else:
            spans.append(((spans.pop()[0] if look == spans[-1][1] else "") + f"{text} ", look))
    return tuple(spans)


def legend(board: Board, width: int) -> list[Line]:
    """Of what is on this map."""
    items = [(("███", "faint"), (f" {say(word_in('terrain', WALL))}", ""))] if board.walls else []
    items += [(_pattern(kind, 3), (f" {explained(kind)}", "")) for kind, _ in board.areas]
    return flow(items, width, "   ")


def explained(kind: Terrain) -> str:
    """`bush (2 steps, half cover)`"""
    step = kind.step if isinstance(kind.step, str) else "costs"
    parts = [
        tr(f"ground.{step}", count=kind.step) if kind.step != 1 and not kind.solid else "",
        tr(f"ground.{kind.cover}") if kind.cover else "",
        tr("ground.hides") if kind.hides else "",
        tr("ground.harm", dice=kind.harm) if kind.harm else "",
    ]
    name, rules = say(terrain_name(kind)), ", ".join(filter(None, parts))
    return f"{name} ({rules})" if rules else name
