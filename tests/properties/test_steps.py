"""The steps to a field, counted in bits, are those of a plain search from field to field."""

from random import Random

import pytest

from encounters.core.map.bits import steps_to
from encounters.core.map.board import Board, neighbours


@pytest.mark.parametrize("shape", ["hex", "square"])
@pytest.mark.parametrize("seed", range(10))
def test_steps_round_walls(shape, seed):
    cells = [(column, row) for column in range(1, 14) for row in range(1, 12)]
    goal, *walls = Random(seed).sample(cells, 65)
    board = Board(shape, 13, 11, frozenset(walls))
    expected, queue = {goal: 0}, [goal]
    for cell in queue:
        new = [near for near in neighbours(board, cell) if near not in expected]
        expected |= dict.fromkeys(new, expected[cell] + 1)
        queue += new
    steps = steps_to(board, goal)
    assert {cell: steps[cell] for cell in expected} == expected
    cut_off = set(cells) - set(walls) - set(expected)
    assert all(steps[cell] > max(expected.values()) for cell in cut_off)
