"""Painting terrain, stroke after stroke."""

from functools import lru_cache, partial

from encounters.commands.language import UNDO, Command
from encounters.commands.terrain import name_of, signs, stroke
from encounters.core.map.board import Board, Cell, cell_name
from encounters.core.map.terrain import WALL
from encounters.core.mechanics.movement import board_of
from encounters.core.wording import Refusal, label, say, title, tr
from tui.kit.keys import Binding, Intent, bind
from tui.kit.text import Line, Span, flow
from tui.pages.fight.intents import Ask, Run
from tui.pages.fight.prompts.pointing import MapPrompt
from tui.pages.fight.session import Session


@lru_cache(maxsize=2)
def _stroke(board: Board, corner: Cell, cell: Cell, line: bool) -> frozenset[Cell]:
    return frozenset(stroke(board, (corner, cell), line=line))


class BrushPrompt(MapPrompt):
    def __init__(self, session: Session) -> None:
        board = board_of(session.fight)
        super().__init__(title(label("terrain")), board, board.middle)
        self._session, self._signs = session, signs(session.system)
        self._kind, self._is_line = WALL, False
        self._corner: Cell | None = None

    def bindings(self) -> list[Binding]:
        kinds = {sign: partial(self._take, kind) for sign, kind in self._signs.items()}
        turns = {"tab": partial(self._turn, 1), "shift+tab": partial(self._turn, -1)}
        return [
            *super().bindings(),
            Binding(turns, tr("key.other_terrain"), "Tab"),
            bind(" ", tr("key.corner"), self._set_corner),
            bind("-", tr("key.as_block" if self._is_line else "key.as_line"), self._switch),
            bind("enter", tr("key.paint"), self._paint),
            bind("u", say(label(UNDO)), partial(Run, Command(UNDO), then=self._go_on)),
            bind("backspace", tr("key.back"), self._forget, quiet=True),
            Binding(kinds, tr("key.other_terrain"), quiet=True),
        ]

    def _take(self, kind: str) -> None:
        self._kind = kind

    def _turn(self, by: int) -> None:
        kinds = list(self._signs.values())
        self._kind = kinds[(kinds.index(self._kind) + by) % len(kinds)]

    def _switch(self) -> None:
        self._is_line = not self._is_line

    def _set_corner(self) -> None:
        if (typed := self._take_cell()) != cell_name(self.cell):
            size = f"{self._board.width}x{self._board.height}"
            raise Refusal("error.off_map", cell=typed, size=size)
        self._corner = self.cell

    def _forget(self) -> None:
        self._corner, self._typed = self._corner if self._typed else None, ""

    def _paint(self) -> Intent:
        corners = (*([cell_name(self._corner)] if self._corner else []), self._take_cell())
        command = Command("terrain", {"kind": (self._kind,), "corners": corners})
        return Run(command.having("line", "yes") if self._is_line else command, then=self._go_on)

    def _go_on(self) -> Intent | None:
        """Unless an undo has taken the map away."""
        board, self._corner = self._session.fight.board, None
        if not (board and board.holds(self.cell)):
            return None
        self._board = board
        return Ask(self)

    def is_outdated(self, only_added: bool) -> bool:
        return self._session.fight.board != self._board

    def mark(self, cell: Cell) -> Span | None:
        if self._corner and cell in _stroke(self._board, self._corner, self.cell, self._is_line):
            return next(sign for sign, kind in self._signs.items() if kind == self._kind), "title"
        return None

    def answer_lines(self, width: int) -> list[Line]:
        def item(sign: str, kind: str) -> Line:
            name = say(name_of(self._session.system, kind))
            return (f"{sign} ", "key"), (name, "chosen" if kind == self._kind else "")

        start = ((f" {cell_name(self._corner)} –", ""),) if self._corner else ()
        kinds = (item(sign, kind) for sign, kind in self._signs.items())
        return [*flow(kinds, width), (*start, *self._place())]
