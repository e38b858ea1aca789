"""The question that is answered by pointing at a field on the map."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from encounters.core.map.board import Cell, cell_name, parse_cell
from encounters.core.map.paths import Route, Routes
from encounters.core.mechanics.movement import board_of
from encounters.core.params import Cells
from encounters.core.wording import Refusal, tr
from encounters.table.composition import Request
from tui.kit.keys import Binding, Intent, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, Span, plain
from tui.pages.fight.prompts.stage import Give, heading

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STEPS |= dict(zip("hlkj", _STEPS.values(), strict=True))


class CellPrompt(Prompt):
    """A cursor on the map. For a move, it shows where one gets, by which way, and who strikes."""

    hint = "hint.cell"

    def __init__(
        self, request: Request, param: Cells, give: Give, keys: Callable[[], list[Binding]]
    ) -> None:
        super().__init__(heading(request))
        context = request.context
        self._fight, self._board = context.fight, board_of(context.fight)
        subject = context.by or context.fight.combatants.get(context.args.get("who", 0))
        self.cell = (subject and subject.position) or self._board.middle
        self._movement = movement = (
            param.movement(context.system, context.fight, context.actor) if param.movement else None
        )
        self._done, self._keys = give, keys
        self._several, self._optional = param.greedy, not param.required
        self._stops: list[Cell] = []
        self._typed = ""
        self._reach = movement.routes() if movement else None
        self._way: tuple[Routes, Cell, Route | None] | None = None

    def bindings(self) -> list[Binding]:
        keys = [
            Binding(
                {key: partial(self._step, *step) for key, step in _STEPS.items()},
                tr("key.choose"),
                "←↑↓→",
            ),
            Binding(
                {key: partial(self._type, key) for key in "0123456789,"}, tr("key.cell"), "3,4"
            ),
            bind("enter", tr("key.confirm"), self._confirm),
        ]
        if self._several:
            keys.append(
                bind(" ", tr("key.waypoint" if self._movement else "key.corner"), self._stop_here)
            )
        if self._optional:
            keys.append(bind("tab", tr("key.skip"), self._done))
        if self._stops or self._typed:
            keys.append(bind("backspace", tr("key.back"), self._take_back, quiet=True))
        return [*keys, *self._keys()]

    def _step(self, across: int, down: int) -> None:
        cell, self._typed = (self.cell[0] + across, self.cell[1] + down), ""
        if self._board.holds(cell):
            self.cell = cell

    def _type(self, key: str) -> None:
        self._typed = (self._typed + key)[:9]
        with suppress(Refusal):
            if self._board.holds(cell := parse_cell(self._typed)):
                self.cell = cell

    def _stop_here(self) -> None:
        if self._movement and self._route is None:
            raise Refusal("fight.no_route")
        self._stops = [*self._stops, self.cell] if self._movement else [self.cell]
        self._find_routes()

    def _take_back(self) -> None:
        if not self._typed:
            self._stops.pop()
        self._find_routes()

    def _find_routes(self) -> None:
        self._typed = ""
        if self._movement and (so_far := self._movement.follow(self._stops)):
            self._reach = self._movement.routes(so_far)

    def _confirm(self) -> Intent:
        typed, self._typed = self._typed, ""
        stops = self._stops[:-1] if self._stops[-1:] == [self.cell] else self._stops
        return self._done(*map(cell_name, stops), typed or cell_name(self.cell))

    @property
    def _route(self) -> Route | None:
        if self._reach and (self._way is None or self._way[:2] != (self._reach, self.cell)):
            self._way = self._reach, self.cell, self._reach.route(self.cell)
        return self._way[2] if self._way else None

    @property
    def strikers(self) -> Sequence[int]:
        return sorted(self._route.strikers) if self._route else ()

    def ground(self, cell: Cell) -> Span | None:
        """How a free field is marked."""
        if self._movement is None:
            return ("+", "title") if cell in self._stops else None
        if self._route and cell in self._route.path[1:]:
            return "*", "alarm" if self._route.strikers else "title"
        threatened = self._movement.threats(cell)
        if self._reach and (blows := self._reach.blows(cell)) is not None:
            return ("!", "bad") if blows else ("+" if threatened else "o", "good")
        return ("~", "warn") if threatened else None

    def answer_lines(self, width: int) -> list[Line]:
        spans: list[Span] = [(" ", ""), (self._typed or cell_name(self.cell), "chosen")]
        if self._movement is None:
            return [tuple(spans)]
        if self._route is None:
            spans.append((f"  {tr('fight.too_far')}", "bad"))
        else:
            names = tuple(self._fight.combatants[handle].name for handle in self.strikers)
            steps = tr("fight.steps", steps=len(self._route.path) - 1, most=self._movement.steps)
            spans.append((f"  {steps}", ""))
            spans.append((f" · {tr('fight.strikers', names=names)}" if names else "", "alarm"))
        return [tuple(spans), plain(f" {tr('fight.legend')}", "faint")]
