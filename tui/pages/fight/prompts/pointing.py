"""A cursor on the map, which the questions about fields share."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from encounters.core.map.board import Board, Cell, cell_name, parse_cell
from encounters.core.wording import Refusal, say, tr
from tui.kit.keys import Binding
from tui.kit.prompts import Prompt
from tui.kit.text import Line, Span
from tui.views.board import explained

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STEPS |= dict(zip("hlkj", _STEPS.values(), strict=True))


class MapPrompt(Prompt):
    def __init__(self, title: str, board: Board, cell: Cell) -> None:
        super().__init__(title)
        self._board, self.cell, self._typed = board, cell, ""

    def bindings(self) -> list[Binding]:
        steps = {key: partial(self._step, *step) for key, step in _STEPS.items()}
        digits = {key: partial(self._type, key) for key in "0123456789,"}
        return [Binding(steps, tr("key.choose"), "←↑↓→"), Binding(digits, tr("key.cell"), "3,4")]

    def _step(self, across: int, down: int) -> None:
        cell, self._typed = (self.cell[0] + across, self.cell[1] + down), ""
        if self._board.holds(cell):
            self.cell = cell

    def _type(self, key: str) -> None:
        self._typed = (self._typed + key)[:9]
        with suppress(Refusal):
            if self._board.holds(cell := parse_cell(self._typed)):
                self.cell = cell

    def _take_cell(self) -> str:
        """What was typed comes first, so that a field off the map is refused."""
        typed, self._typed = self._typed, ""
        return typed or cell_name(self.cell)

    @property
    def alarmed(self) -> Collection[int]:
        """The handles of the tokens that stand out."""
        return ()

    def mark(self, cell: Cell) -> Span | None:
        """What a free field shows in its middle."""
        return None

    def _place(self) -> Line:
        kind = self._board.terrain.get(self.cell)
        ground = f" {say(explained(kind))}" if kind else ""
        return (" ", ""), (self._typed or cell_name(self.cell), "chosen"), (ground, "faint")
