"""The way towards a goal that is more than one move off: straight, or round a crowd."""

from functools import lru_cache, partial

from encounters.core.map.board import Board, Cell, neighbours
from encounters.core.map.paths import Routes
from encounters.core.mechanics.movement import Movement

# A way round a crowd is looked for this many steps far.
_DETOUR = 8

Way = tuple[Cell, ...]


@lru_cache(maxsize=32_768)
def steps_to(board: Board, goal: Cell, cell: Cell) -> int:
    """Round the walls. A field that they shut off counts as farther than any other."""
    if not board.walls:
        return board.distance(goal, cell)
    steps = _routes_from(board, goal).cost(cell)
    return board.width * board.height + board.distance(goal, cell) if steps is None else steps


# Few, since one can take megabytes on a large map.
@lru_cache(maxsize=4)
def _routes_from(board: Board, goal: Cell) -> Routes:
    return Routes(board, (goal,))


@lru_cache(maxsize=32_768)
def nearer(board: Board, here: Cell, goal: Cell) -> list[Cell]:
    now = steps_to(board, goal, here)
    return [cell for cell in neighbours(board, here) if steps_to(board, goal, cell) < now]


def way_towards(movement: Movement, goal: Cell, reach: int) -> Way:
    """Until it is in reach or under a threat."""
    board, here = movement.board, movement.start
    # With a wall between them, being near enough is not enough.
    reach = 1 if board.distance(here, goal) <= reach else reach
    way: Way = ()
    while len(way) < movement.steps and board.distance(here, goal) > reach:
        free = [cell for cell in nearer(board, here, goal) if cell not in movement.occupants]
        if not free or (way and movement.threats(here)):
            return way if len(way) >= _DETOUR else _way_round(movement, goal, reach)
        here = free[0]
        way += (here,)
    return way


def _way_round(movement: Movement, goal: Cell, reach: int) -> Way:
    """To the free field nearest to the goal."""
    board, start, most = movement.board, movement.start, min(movement.steps, _DETOUR)
    barred, threatened = tuple(movement.barred()), movement.threatened()
    routes, ends = _ways_on(board, start, goal, reach, most, barred, threatened)
    end = next((cell for cell in ends if cell not in movement.occupants), None)
    route = routes.route(end) if end else None
    return route.path[1:] if route else ()


@lru_cache(maxsize=1024)
def _ways_on(
    board: Board,
    start: Cell,
    goal: Cell,
    reach: int,
    most: int,
    barred: tuple[Cell, ...],
    threatened: frozenset[Cell],
) -> tuple[Routes, list[Cell]]:
    """The fields nearer to the goal, the best first. Leaving a threatened one would draw a blow."""
    routes = Routes(board, (start,), most, barred=barred, dead_ends=threatened)
    left = partial(steps_to, board, goal)
    ends = [cell for cell in routes if left(cell) < left(start)]
    return routes, sorted(ends, key=lambda cell: (max(reach, left(cell)), routes.cost(cell)))
