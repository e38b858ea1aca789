"""Sets of fields as large integers, so that a step from all of them at once is a few shifts."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from encounters.core.map.board import Board, Cell


class Bits:
    """A board's fields as bits, with an empty column between the rows."""

    def __init__(self, board: Board) -> None:
        self._row, self._hexes = board.width + 1, board.shape == "hex"
        rows = [((1 << board.width) - 1) * self.bit((1, r)) for r in range(1, board.height + 1)]
        self._odd = sum(rows[::2])
        self.open = sum(rows) & ~self.of(board.solid)

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[1] * self._row + cell[0])

    def of(self, cells: Iterable[Cell]) -> int:
        return _as_bits(self._row, frozenset(cells))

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


@lru_cache(maxsize=256)
def _as_bits(row: int, cells: frozenset[Cell]) -> int:
    """By way of bytes, since adding thousands of large integers is slow."""
    places = [cell[1] * row + cell[0] for cell in cells]
    data = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        data[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(data, "little")


bits_of = lru_cache(maxsize=8)(Bits)
