"""Sets of fields as large integers, so that a step from all of them at once is a few shifts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from encounters.core.map.board import Board, Cell, Ruler, ruler


class Bits:
    """A board's fields as bits, with an empty column between the rows."""

    def __init__(self, board: Board) -> None:
        self._row, self._hexes = board.width + 1, board.shape == "hex"
        rows = [((1 << board.width) - 1) << self.index((1, r)) for r in range(1, board.height + 1)]
        self._odd = sum(rows[::2])
        self.open = sum(rows) & ~self.of(board.walls)

    def index(self, cell: Cell) -> int:
        return cell[1] * self._row + cell[0]

    def of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self.index(cell) for cell in cells)

    def cells(self, bits: int) -> Iterator[Cell]:
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            yield index % self._row, index // self._row

    def around(self, bits: int) -> int:
        beside = bits << 1 | bits >> 1
        odd = bits & self._odd
        across = bits | (odd >> 1 | (bits ^ odd) << 1 if self._hexes else beside)
        return beside | across << self._row | across >> self._row


bits_of = lru_cache(maxsize=8)(Bits)


class _Steps(Ruler):
    """Fields that walls cut off from the origin count as farther than any other."""

    def __init__(self, board: Board, origin: Cell) -> None:
        super().__init__(board, origin)
        self._grid = grid = bits_of(board)
        # For each binary digit of the number of steps, the fields for which it is 1.
        self._digits = [0] * (board.width * board.height).bit_length()
        front, steps = grid.of([origin]), 0
        self._cut_off = grid.open & ~front
        while front := grid.around(front) & self._cut_off:
            steps += 1
            # All that have not been reached count on together, and mostly few digits change.
            for digit in range((steps ^ (steps - 1)).bit_length()):
                self._digits[digit] ^= self._cut_off
            self._cut_off ^= front

    def __missing__(self, cell: Cell) -> int:
        board, bit = self.board, self._grid.of([cell])
        if bit & self._cut_off:
            self[cell] = board.width * board.height + board.distance(self.origin, cell)
        else:
            self[cell] = sum(1 << n for n, fields in enumerate(self._digits) if fields & bit)
        return self[cell]


@lru_cache(maxsize=128)
def steps_to(board: Board, goal: Cell) -> Ruler:
    """How many steps it takes from each field, round the walls."""
    return _Steps(board, goal) if board.walls else ruler(board, goal)


def leads_to(board: Board, cell: Cell, goal: Cell) -> bool:
    return cell not in board.walls and steps_to(board, goal)[cell] < board.width * board.height
