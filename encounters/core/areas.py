"""Weapons and spells that fill an area: where they are aimed, and whom they catch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from encounters.core.map.board import Cell, cell_name
from encounters.core.map.shapes import BURST, covered
from encounters.core.mechanics.movement import board_of, position_of
from encounters.core.model.sheets import Layout
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.params import Cells, Context, Several, Someone
from encounters.core.play.scene import Scene
from encounters.core.wording import Refusal, msg


def area_of(layout: Layout, who: Combatant, kind: str, args: Mapping[str, Any]) -> str:
    """Of the weapon or spell that an action with these values uses."""
    named = args.get(kind) or (who.wielded if kind == "weapon" else "")
    piece = layout.slot(kind).main(who.sheet, named)
    is_meant = piece and piece.name == args.get(kind, piece.name)
    return (is_meant and getattr(piece, "area", None)) or ""


class Aim(Cells, kw_only=True):
    # The kind of gear that has the area.
    of: str
    asked: bool | Callable[[Context[Any, Any]], bool] = True

    def area(self, context: Context) -> str:
        return area_of(context.system.layout, context.actor, self.of, context.args)

    def is_asked(self, context: Context) -> bool:
        is_open = context.by and context.by.position and "target" not in context.args
        return bool(is_open and self.area(context)) and super().is_asked(context)


class Targets(Someone):
    """One or, for someone whose weapon fills an area, all those whom the GM marks."""

    def read(self, words: Sequence[str], context: Context) -> Any:
        try:
            return super().read(words, context)
        except Refusal:
            weapons = (
                context.system.layout.slot("weapon").on(context.by.sheet) if context.by else ()
            )
            if not any(getattr(weapon, "area", None) for weapon in weapons):
                raise
            return Several(self.name).read(words, context)


def aimed_at(
    fight: Fight[F], user: Combatant, area: str | None, aim: Sequence[Cell], targets: Sequence[int]
) -> Cell | None:
    """A sole target stands for its field. Off the map, and with several, they are all there is."""
    if aim or not (area and user.position and len(targets) == 1):
        return aim[-1] if aim else None
    return fight.combatants[targets[0]].position


def inside(fight: Fight[F], user: Combatant, area: str, aim: Cell) -> list[F]:
    """Friends and the hidden too, but those last. Fallen foes are left alone."""
    fields = covered(board_of(fight), area, position_of(user), aim)
    there = (who for who in fight.lineup if who.position in fields and not who.arrives)
    fates = {True: ("dead", "fled"), False: ("dead", "fled", "down")}
    caught = (who for who in there if who.status not in fates[who.side == "heroes"])
    return sorted(caught, key=lambda who: who.hidden)


def check_aim(scene: Scene[F], user: F, name: str, area: str | None, aim: Cell) -> None:
    board, here = board_of(scene.fight), position_of(user)
    if not area:
        raise Refusal("error.no_area", what=name)
    if not area.startswith(BURST) and aim == here:
        raise Refusal("error.aim_elsewhere")
    if area.startswith(BURST) and (aim in board.solid or not board.sees(here, aim)):
        scene.forbid(msg("blocked.out_of_sight", name=user.name, other=cell_name(aim)))


def in_focus(scene: Scene[F], targets: list[F]) -> list[F]:
    """Each has its own defence, so the odds for one need not play out the others'."""
    return [who for who in targets if who.id == scene.focus] or targets
