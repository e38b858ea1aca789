"""The way towards a goal that is more than one move off: straight, or round a crowd."""

from functools import lru_cache
from itertools import filterfalse

from encounters.core.map.bits import steps_to
from encounters.core.map.board import Board, Cell, neighbours, ruler
from encounters.core.mechanics.movement import Movement

# A way round a crowd is looked for this many steps far, and may lead that much farther off first.
_DETOUR, _ASTRAY = 8, 1

Way = tuple[Cell, ...]


def way_towards(movement: Movement, goal: Cell, reach: int) -> Way:
    """Until it is in reach or under a threat."""
    board, start, far = movement.board, movement.start, ruler(movement.board, goal)
    # With a wall between them, being near enough is not enough.
    reach = 1 if far[start] <= reach else reach
    way = straight_way(movement, goal, reach, round_walls=True)
    is_cut_short = not way or far[way[-1]] > reach
    if not is_cut_short or len(way) >= (steps := min(movement.steps, _DETOUR)):
        return way
    barred, threatened = tuple(movement.barred()), movement.threatened()
    for way in _ways_round(board, start, goal, reach, steps, barred, threatened):
        if way[-1] not in movement.ground.taken:
            return way
    return ()


def straight_way(movement: Movement, goal: Cell, reach: int, *, round_walls: bool) -> Way:
    """Ever nearer over free fields, stopping in reach or under the first threat."""
    board, here, far = movement.board, movement.start, ruler(movement.board, goal)
    way: Way = ()
    while len(way) < movement.steps and far[here] > reach:
        if way and movement.threats(here):
            break
        for step in nearer(board, here, goal, round_walls):
            if step not in movement.ground.taken:
                way += (here := step,)
                break
        else:
            break
    return way


@lru_cache(maxsize=2048)
def _ways_round(
    board: Board,
    start: Cell,
    goal: Cell,
    reach: int,
    most: int,
    barred: tuple[Cell, ...],
    threatened: frozenset[Cell],
) -> list[Way]:
    """To each field nearer to the goal, the best first, wherever the mover's friends stand."""
    steps, ways, seen = steps_to(board, goal), {start: Way()}, {start, *barred}
    newest, astray = [start], steps[start] + _ASTRAY
    for _ in range(most):
        # Leaving a threatened field would draw a blow, so no way goes on from one.
        open_ends, newest = filterfalse(threatened.__contains__, newest), []
        for cell in open_ends:
            for near in filterfalse(seen.__contains__, neighbours(board, cell)):
                seen.add(near)
                if steps[near] <= astray:
                    ways[near] = (*ways[cell], near)
                    newest.append(near)
    gains = [ways[cell] for cell in ways if steps[cell] < steps[start]]
    return sorted(gains, key=lambda way: max(reach, steps[way[-1]]))


@lru_cache(maxsize=32_768)
def nearer(board: Board, here: Cell, goal: Cell, round_walls: bool) -> list[Cell]:
    """Reckoning with the walls takes a search of the whole map."""
    steps = (steps_to if round_walls else ruler)(board, goal)
    return [cell for cell in neighbours(board, here) if steps[cell] < steps[here]]
