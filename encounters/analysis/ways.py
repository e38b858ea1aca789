"""The way towards a goal that is more than one move off: straight, or round a crowd."""

from functools import lru_cache

from encounters.core.mechanics.routes import Movement
from encounters.core.model.board import Board, Cell, Ruler, neighbours, ruler

# Walls are walked around within this many steps of the goal. Farther off, the way is straight.
_HORIZON = 40
# A way round a crowd is looked for this many steps far, and may lead that much farther off first.
_DETOUR, _ASTRAY = 8, 1

Way = tuple[Cell, ...]


def way_towards(movement: Movement, goal: Cell, reach: int) -> Way:
    """Until it is in reach or under a threat."""
    far = ruler(movement.board, goal)
    # With a wall between them, being near enough is not enough.
    reach = 1 if far[movement.start] <= reach else reach
    way = straight_way(movement, goal, reach, round_walls=True)
    is_cut_short = not way or far[way[-1]] > reach
    if is_cut_short and len(way) < min(movement.steps, _DETOUR):
        return _way_round(movement, goal, reach)
    return way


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


def _way_round(movement: Movement, goal: Cell, reach: int) -> Way:
    """Past friends to the free field nearest to the goal."""
    board, best = movement.board, movement.start
    steps, detours = steps_to(board, goal), _detours(board, goal, best)
    threatened, closed = movement.threatened(), {best, *movement.barred()}
    # For each step, the fields from which it is made.
    rings, ring, length = list[set[Cell]](), {best}, 0
    while ring and len(rings) < min(_DETOUR, movement.steps) and steps[best] > reach:
        rings.append(ring)
        ring = set().union(*map(detours.__getitem__, ring)) - closed
        closed |= ring
        for cell in ring - movement.ground.taken:
            if steps[cell] < steps[best]:
                best, length = cell, len(rings)
        # Leaving a threatened field would draw a blow, so no way goes on from one.
        ring -= threatened
    way = (best,) if length else Way()
    for ring in reversed(rings[1:length]):
        way = (min(ring.intersection(neighbours(board, way[0]))), *way)
    return way


class _Detours(dict[Cell, frozenset[Cell]]):
    """For each field, the neighbours that do not lead too far astray."""

    def __init__(self, board: Board, goal: Cell, farthest: int) -> None:
        self._board, self._steps, self._farthest = board, steps_to(board, goal), farthest

    def __missing__(self, cell: Cell) -> frozenset[Cell]:
        near = neighbours(self._board, cell)
        self[cell] = found = frozenset([c for c in near if self._steps[c] <= self._farthest])
        return found


_within = lru_cache(maxsize=512)(_Detours)


def _detours(board: Board, goal: Cell, start: Cell) -> _Detours:
    return _within(board, goal, steps_to(board, goal)[start] + _ASTRAY)


@lru_cache(maxsize=32_768)
def nearer(board: Board, here: Cell, goal: Cell, round_walls: bool) -> list[Cell]:
    """Reckoning with the walls takes a search of the map around the goal."""
    steps = (steps_to if round_walls else ruler)(board, goal)
    return [cell for cell in neighbours(board, here) if steps[cell] < steps[here]]


class _Steps(Ruler):
    """Round the walls as far as the horizon, and straight on from there."""

    def __missing__(self, cell: Cell) -> int:
        return _HORIZON + self.board.distance(self.origin, cell)


@lru_cache(maxsize=128)
def steps_to(board: Board, goal: Cell) -> Ruler:
    if not board.walls:
        return ruler(board, goal)
    steps, frontier = _Steps(board, goal), {goal}
    steps[goal] = 0
    for step in range(1, _HORIZON):
        frontier = {near for cell in frontier for near in neighbours(board, cell)} - steps.keys()
        steps.update(dict.fromkeys(frontier, step))
    return steps
