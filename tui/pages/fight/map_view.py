"""The GM's map: everyone's token, and whatever the open question marks on it."""

from encounters.core.map.board import Board, Cell
from encounters.log.marks import token_marks
from tui.kit.text import Line
from tui.pages.fight.prompts.pointing import MapPrompt
from tui.pages.fight.view import FightView
from tui.views.board import Scale, Token, Viewport, draw


def tokens_of(view: FightView) -> dict[Cell, Token]:
    looks, marks = {view.selection.handle or 0: "chosen"}, token_marks(view.fight)
    if isinstance(view.prompt, MapPrompt):
        looks = dict.fromkeys(view.prompt.alarmed, "alarm")
    return {
        who.position: Token(
            marks[who.id],
            who.side,
            who.facing if view.system.has_facing else None,
            view.system.can_act(who),
            looks.get(who.id, ""),
        )
        for who in sorted(view.fight.lineup, key=lambda who: who.status == "active")
        if who.position and who.status != "fled"
    }


class MapView:
    """It remembers how far it has scrolled."""

    def __init__(self) -> None:
        self._viewport = Viewport()

    def lines(
        self,
        view: FightView,
        board: Board,
        tokens: dict[Cell, Token],
        scale: Scale,
        size: tuple[int, int],
    ) -> list[Line]:
        if isinstance(prompt := view.prompt, MapPrompt):
            sight = self._viewport.follow(board, scale, [prompt.cell], *size)
            return draw(board, tokens, scale, sight, prompt.mark, prompt.cell)
        wanted = (who.position for who in (view.actor, view.selection.on(view.fight)) if who)
        return draw(board, tokens, scale, self._viewport.follow(board, scale, wanted, *size))
