"""The question that is answered by pointing at a field on the map."""

from collections.abc import Callable, Sequence

from encounters.core.map.board import Cell, cell_name
from encounters.core.map.paths import Route, Routes
from encounters.core.mechanics.movement import board_of
from encounters.core.params import Cells
from encounters.core.wording import Refusal, tr
from encounters.table.composition import Request
from tui.kit.keys import Binding, Intent, bind
from tui.kit.text import Line, Span, plain
from tui.pages.fight.prompts.pointing import MapPrompt
from tui.pages.fight.prompts.stage import Give, heading


class CellPrompt(MapPrompt):
    """A cursor on the map. For a move, it shows where one gets, by which way, and who strikes."""

    hint = "hint.cell"

    def __init__(
        self, request: Request, param: Cells, give: Give, keys: Callable[[], list[Binding]]
    ) -> None:
        context, board = request.context, board_of(request.context.fight)
        subject = context.by or context.fight.combatants.get(context.args.get("who", 0))
        cell = param.opens_on(context) or (subject and subject.position) or board.middle
        super().__init__(heading(request), board, cell)
        self._fight = context.fight
        self._movement = movement = (
            param.movement(context.system, context.fight, context.actor) if param.movement else None
        )
        self._done, self._keys = give, keys
        self._several, self._optional = param.greedy, not param.required
        self._stops: list[Cell] = []
        self._reach = movement.routes() if movement else None
        self._safe = movement.routes(wary=True) if movement and movement.hazards else None
        self._way: tuple[Routes, Cell, Route | None] | None = None

    def bindings(self) -> list[Binding]:
        keys = [*super().bindings(), bind("enter", tr("key.confirm"), self._confirm)]
        if self._several:
            keys.append(
                bind(" ", tr("key.waypoint" if self._movement else "key.corner"), self._stop_here)
            )
        if self._optional:
            keys.append(bind("tab", tr("key.skip"), self._done))
        if self._stops or self._typed:
            keys.append(bind("backspace", tr("key.back"), self._take_back, quiet=True))
        return [*keys, *self._keys()]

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
            self._safe = self._safe and self._movement.routes(so_far, wary=True)

    def _confirm(self) -> Intent:
        stops = self._stops[:-1] if self._stops[-1:] == [self.cell] else self._stops
        return self._done(*map(cell_name, stops), self._take_cell())

    @property
    def _route(self) -> Route | None:
        if self._reach and (self._way is None or self._way[:2] != (self._reach, self.cell)):
            safe = self._safe and self._safe.route(self.cell)
            self._way = self._reach, self.cell, safe or self._reach.route(self.cell)
        return self._way[2] if self._way else None

    @property
    def alarmed(self) -> Sequence[int]:
        return sorted(self._route.strikers) if self._route else ()

    def mark(self, cell: Cell) -> Span | None:
        if self._movement is None:
            return ("+", "title") if cell in self._stops else None
        if self._route and cell in self._route.path[1:]:
            return "*", "alarm" if self._route.strikers else "title"
        threatened = self._movement.threats(cell)
        if self._reach and (blows := self._reach.blows(cell)) is not None:
            return ("!", "bad") if blows else ("+" if threatened else "o", "good")
        return ("-", "warn") if threatened else None

    def answer_lines(self, width: int) -> list[Line]:
        spans: list[Span] = list(self._place())
        if self._movement is None:
            return [tuple(spans)]
        if self._route is None:
            spans.append((f"  {tr('fight.too_far')}", "bad"))
        else:
            names = tuple(self._fight.combatants[handle].name for handle in self.alarmed)
            cost = self._movement.cost(self._route.path)
            steps = tr("fight.steps", steps=cost, most=self._movement.steps)
            if not self._movement.hazards.isdisjoint(self._route.path[1:]):
                spans.append((f"  {tr('fight.harmful_way')}", "alarm"))
            spans.append((f"  {steps}", ""))
            spans.append((f" · {tr('fight.strikers', names=names)}" if names else "", "alarm"))
        return [tuple(spans), plain(f" {tr('fight.legend')}", "faint")]
