"""The fields that a burst, a cone or a line covers."""

from functools import lru_cache

from encounters.core.map.board import Board, Cell

BURST = "burst"
# How far a field may lie off the line to the chosen one, in degrees.
_CONE = 30


@lru_cache(maxsize=4096)
def covered(board: Board, area: str, origin: Cell, aim: Cell) -> frozenset[Cell]:
    """`area` is as `burst:2`. Only fields in sight of where it starts count."""
    shape, _, size = area.partition(":")
    if shape == BURST:
        origin, cells = aim, [aim, *board.around(aim, int(size))]
    elif shape == "line":
        cells = board.beyond(origin, aim, int(size))
    else:
        near = board.around(origin, int(size)) if aim != origin else ()
        cells = [cell for cell in near if board.angle_between(origin, aim, cell) <= _CONE]
    return frozenset(c for c in cells if c not in board.solid and board.sees(origin, c))
