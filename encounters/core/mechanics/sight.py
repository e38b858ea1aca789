"""What the map says of an attack: reach, sight and cover. Off the map it says nothing."""

from collections.abc import Collection

from encounters.core.map.board import Board, Cell
from encounters.core.map.terrain import COVERS
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.wording import Msg, msg


def beyond_reach(
    board: Board | None, attacker: Combatant, target: Combatant, reach: int
) -> Msg | None:
    """Why a melee blow cannot get there."""
    here, there = attacker.position, target.position
    if not (board and here and there) or board.reaches(here, there, reach):
        return None
    if (fields := board.distance(here, there)) > reach:
        return msg("blocked.out_of_reach", name=target.name, fields=fields, reach=reach)
    return msg("blocked.behind_wall", name=target.name)


def out_of_sight(board: Board | None, attacker: Combatant, target: Combatant) -> Msg | None:
    here, there = attacker.position, target.position
    if not (board and here and there) or board.sees(here, there):
        return None
    return msg("blocked.out_of_sight", name=attacker.name, other=target.name)


def cover_of(fight: Fight[F], shooter: Combatant, target: Combatant) -> str:
    """The hidden give none, or a shot would tell of them."""
    board, here, there = fight.board, shooter.position, target.position
    if not (board and here and there):
        return ""
    standing = {who.occupies for who in fight.combatants.values() if not who.hidden}
    return COVERS[cover_at(board, here, there, standing)]


def cover_at(board: Board, here: Cell, there: Cell, standing: Collection[Cell | None] = ()) -> int:
    """The best on the line or under the target. Along an edge, the lesser of its two fields."""

    def of_ground(cell: Cell) -> int:
        kind = board.terrain.get(cell)
        return COVERS.index(kind.cover or "") if kind else 0

    def of_field(cell: Cell) -> int:
        # Where the line passes a wall's edge, the field beside it decides.
        return len(COVERS) if cell in board.opaque else max(of_ground(cell), cell in standing)

    on_line = (min(map(of_field, cells)) for cells in board.between(here, there))
    return max([of_ground(there), *(each for each in on_line if each < len(COVERS))])
