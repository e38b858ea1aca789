"""Steering a burst, a cone or a line over the map."""

from collections.abc import Callable, Collection

from encounters.core.areas import Aim, inside
from encounters.core.map.board import Cell, cell_name
from encounters.core.map.shapes import covered
from encounters.core.mechanics.movement import board_of, position_of
from encounters.core.model.state import Combatant
from encounters.core.wording import tr
from encounters.table.composition import Request
from tui.kit.keys import Binding, bind
from tui.kit.text import Line, Span, fit, wrap
from tui.pages.fight.prompts.outlook import preview
from tui.pages.fight.prompts.pointing import MapPrompt
from tui.pages.fight.prompts.stage import Give, heading
from tui.pages.fight.session import Session
from tui.views.grid import brief


class AimPrompt(MapPrompt):
    """It opens on the selected enemy, or else on the nearest."""

    def __init__(
        self,
        session: Session,
        request: Request,
        aim: Aim,
        give: Give,
        keys: Callable[[], list[Binding]],
    ) -> None:
        fight, user = request.context.fight, request.context.actor
        self._session, self._aim, self._give, self._keys = session, aim, give, keys
        self._fight, self._user, self._area = fight, user, aim.area(request.context)
        enemies = [each for each in fight.enemies(user) if each.position and not each.hidden]
        enemies.sort(key=lambda c: (c.id != session.selection.handle, fight.distance(user, c)))
        self._stops = [position_of(each) for each in enemies] or [position_of(user)]
        super().__init__(heading(request), board_of(fight), self._stops[0])

    def bindings(self) -> list[Binding]:
        return [
            *super().bindings(),
            bind(" ", tr("key.next_enemy"), self._next_enemy),
            bind("enter", tr("key.confirm"), lambda: self._give(self._take_cell())),
            bind("tab", tr("key.mark_by_hand"), self._give, quiet=True),
            *self._keys(),
        ]

    def _next_enemy(self) -> None:
        place = self._stops.index(self.cell) + 1 if self.cell in self._stops else 0
        self.cell, self._typed = self._stops[place % len(self._stops)], ""

    @property
    def _caught(self) -> list[Combatant]:
        return inside(self._fight, self._user, self._area, self.cell)

    @property
    def alarmed(self) -> Collection[int]:
        return [who.id for who in self._caught]

    def mark(self, cell: Cell) -> Span | None:
        fields = covered(self._board, self._area, position_of(self._user), self.cell)
        return ("×", "alarm") if cell in fields else None

    def info(self, width: int) -> list[Line]:
        friends = tuple(brief(who) for who in self._caught if not who.opposes(self._user))
        warning = wrap(tr("fight.catches_friends", names=friends), width, "alarm")
        command = self._session.composition.command.having(self._aim.name, cell_name(self.cell))
        return [*(warning if friends else ()), *preview(self._session, command, width)]

    def answer_lines(self, width: int) -> list[Line]:
        names = tuple(map(brief, self._caught))
        caught = tr("fight.catches", names=names) if names else tr("fight.catches_nobody")
        return [fit((*self._place(), (f"  {caught}", "")), width)]
