"""The battle map. A field is four characters wide, so that hex rows can be set off by half."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from encounters.core.map.board import Board, Cell
from tui.kit.text import Line, Span, is_ascii, left, window
from tui.views.grid import SIGNS

_FIELD = 4
_ARROWS = dict(zip(("e", "se", "s", "sw", "w", "nw", "n", "ne"), "→↘↓↙←↖↑↗", strict=True))
# Without arrows, the diagonals point with a comma or a quote: low or high, left or right.
_ASCII_ARROWS = dict(zip(_ARROWS, ">.v,<`^'", strict=True))


class Token(Struct, frozen=True):
    number: int
    side: str
    facing: str | None
    standing: bool
    look: str = ""


class Viewport:
    """The part of a large map that is in sight. It scrolls only as far as it has to."""

    def __init__(self) -> None:
        self._left = self._top = 0

    def follow(
        self, board: Board, focus: Cell | None, width: int, height: int
    ) -> tuple[range, range]:
        columns = min(board.width, (width - _margin(board)) // _FIELD)
        rows = min(board.height, height - 1)
        column, row = focus or (self._left + 1, self._top + 1)
        # With a field to spare on each side, to see what is next to the focus.
        for ahead in (-1, 1):
            self._left = window(board.width, column - 1 + ahead, columns, self._left)
            self._top = window(board.height, row - 1 + ahead, rows, self._top)
        return range(self._left + 1, self._left + columns + 1), range(
            self._top + 1, self._top + rows + 1
        )


def _margin(board: Board) -> int:
    return len(str(board.height)) + (3 if board.shape == "hex" else 1)


def full_width(board: Board) -> int:
    return _margin(board) + _FIELD * board.width


def token_span(token: Token) -> Span:
    arrows = _ASCII_ARROWS if is_ascii() else _ARROWS
    if not token.standing:
        return left(f"x{token.number}", _FIELD), token.look or "faint"
    text = f"{SIGNS[token.side]}{token.number}{arrows.get(token.facing or '', '')}"
    return left(text[-_FIELD:], _FIELD), token.look or token.side


def draw(
    board: Board,
    tokens: Mapping[Cell, Token],
    sight: tuple[range, range],
    ground: Callable[[Cell], Span | None] = lambda _: None,
    cursor: Cell | None = None,
) -> list[Line]:
    columns, rows = sight
    digits = len(str(board.height))
    numbers = "".join(f"{column:^3} " for column in columns)
    more = "»" if columns[-1] < board.width else ""
    lines: list[Line] = [((" " * (digits + 1) + numbers.rstrip() + more, "faint"),)]
    for row in rows:
        indent = "  " if board.shape == "hex" and row % 2 == 0 else ""
        gap = "↓" if row == rows[-1] < board.height else " "
        spans: list[Span] = [(f"{row:>{digits}}{gap}{indent}", "faint")]
        for cell in ((column, row) for column in columns):
            token = tokens.get(cell)
            mark = None if token and token.standing else ground(cell)
            if cell in board.walls:
                text, look = "███ ", "faint"
            elif mark:
                text, look = f" {mark[0]}  ", mark[1]
            else:
                text, look = (
                    token_span(token) if token else (" .  " if is_ascii() else " ·  ", "faint")
                )
            if cell == cursor:
                text, look = text if token else f"[{text[1]}] ", "chosen"
            if look == spans[-1][1]:
                text = spans.pop()[0] + text
            spans.append((text, look))
        lines.append(tuple(spans))
    return lines
