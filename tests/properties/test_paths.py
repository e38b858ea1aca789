"""The path search against a plain one that relaxes every field until nothing changes."""

from random import Random

import pytest

from encounters.core.map.board import Board, neighbours
from encounters.core.map.paths import Routes
from encounters.core.map.terrain import Terrain


def cheapest(board, start, costs, barred):
    found, before = {start: 0}, None
    while found != before:
        before = dict(found)
        for cell, cost in before.items():
            for near in set(neighbours(board, cell)) - barred:
                found[near] = min(found.get(near, 9999), cost + costs.get(near, 1))
    return found


@pytest.mark.parametrize("shape", ["hex", "square"])
@pytest.mark.parametrize("seed", range(10))
def test_each_field_has_its_cheapest_way_and_no_other_has_any(shape, seed):
    rng = Random(seed)
    cells = [(column, row) for column in range(1, 11) for row in range(1, 9)]
    start, *rest = rng.sample(cells, 60)
    board, barred = Board(shape, 10, 8, frozenset(rest[:14])), set(rest[14:18])
    costs, most = {cell: rng.choice([2, 2, 5]) for cell in rest[10:]}, rng.randint(4, 20)
    pairs = [(cost, frozenset([cell])) for cell, cost in costs.items()]
    routes = Routes(board, (start,), most, costs=pairs, barred=barred)
    within = {c: cost for c, cost in cheapest(board, start, costs, barred).items() if cost <= most}
    assert {cell: routes.cost(cell) for cell in routes} == within
    for cell in cells:
        if route := routes.route(cell):
            steps = list(zip(route.path, route.path[1:], strict=False))
            assert all(to in neighbours(board, here) for here, to in steps)
            assert sum(costs.get(to, 1) for _, to in steps) == within[cell]
        assert bool(route) == (cell in within)


@pytest.mark.parametrize("shape", ["hex", "square"])
@pytest.mark.parametrize("seed", range(3))
def test_sight_is_the_same_in_both_directions(shape, seed):
    rng = Random(seed)
    cells = [(column, row) for column in range(1, 11) for row in range(1, 9)]
    walls, smoke = (frozenset(rng.sample(cells, 8)) for _ in range(2))
    board = Board(shape, 10, 8, walls).painted(smoke, Terrain(key="smoke", sign="*", hides=True))
    seen = {(one, other) for one in cells for other in cells if board.sees(one, other)}
    assert seen == {(other, one) for one, other in seen}
    assert len(cells) < len(seen) < len(cells) ** 2
