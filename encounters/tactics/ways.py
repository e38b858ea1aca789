"""The way towards a goal that is more than one move off: straight, or round a crowd."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.map.board import Board, Cell, neighbours
from encounters.core.map.paths import Routes
from encounters.core.map.terrain import DOOR, Gait
from encounters.core.mechanics.movement import Movement

# A way round a crowd is looked for this many steps far.
_DETOUR = 8
# The detours that it is worth to stay out of what takes a whole move, and of what does harm.
_WHOLE_MOVE, _HARM = 6, 12

Way = tuple[Cell, ...]


class Country(Struct, frozen=True, cache_hash=True):
    """The map as one who plans a long way sees it."""

    board: Board
    gait: Gait | None
    hazards: frozenset[Cell]


def country_of(movement: Movement) -> Country:
    board = movement.board
    if not board.areas:
        return _plain(board)
    return _country(board, movement.mover.sheet.moves, movement.hazards)


@lru_cache(maxsize=4)
def _plain(board: Board) -> Country:
    return Country(board, None, frozenset())


@lru_cache(maxsize=16)
def _country(board: Board, gait: Gait | None, hazards: frozenset[Cell]) -> Country:
    """A door can be opened."""
    areas = tuple((kind, cells) for kind, cells in board.areas if kind.key != DOOR)
    return Country(board if areas == board.areas else replace(board, areas=areas), gait, hazards)


@lru_cache(maxsize=32_768)
def steps_to(country: Country, goal: Cell, cell: Cell) -> int:
    """With what the terrain costs. A field that is shut off counts as farther than any other."""
    board = country.board
    if not (board.walls or board.areas):
        return board.distance(goal, cell)
    steps = _routes_from(country, goal).cost(cell)
    return (
        _HARM * board.width * board.height + board.distance(goal, cell) if steps is None else steps
    )


# Few, since one can take megabytes on a large map.
@lru_cache(maxsize=4)
def _routes_from(country: Country, goal: Cell) -> Routes:
    usual = ((kind.cost(country.gait, _WHOLE_MOVE), cells) for kind, cells in country.board.areas)
    return Routes(country.board, (goal,), costs=((_HARM, country.hazards), *usual))


@lru_cache(maxsize=32_768)
def nearer(country: Country, here: Cell, goal: Cell) -> list[Cell]:
    """The best first."""
    left = partial(steps_to, country, goal)
    return sorted((c for c in neighbours(country.board, here) if left(c) < left(here)), key=left)


def way_towards(movement: Movement, goal: Cell, suffices: Callable[[Cell], bool]) -> Way:
    """Until a field `suffices` or is under a threat, and no farther than to a shut door."""
    country, here = country_of(movement), movement.start
    way: Way = ()
    while not (way and suffices(here)):
        onward = nearer(country, here, goal)
        # A dearer step than the best would be into the water beside the bridge.
        best = [cell for cell in onward if _is_as_good(country, goal, cell, onward[0])]
        free = [c for c in best if c not in movement.occupants and movement.can_enter(c)]
        if way and best and not any(map(movement.can_enter, best)):
            return way
        if not free or (way and movement.threats(here)):
            return way if len(way) >= _DETOUR else _way_round(movement, goal, suffices)
        if not movement.affords((movement.start, *way, free[0])):
            return way
        here = free[0]
        way += (here,)
    return way


def _is_as_good(country: Country, goal: Cell, cell: Cell, best: Cell) -> bool:
    return steps_to(country, goal, cell) <= steps_to(country, goal, best) + 1


def _way_round(movement: Movement, goal: Cell, suffices: Callable[[Cell], bool]) -> Way:
    """To the free field nearest to the goal."""
    most, country = min(movement.steps, _DETOUR), country_of(movement)
    barred, threatened = tuple(movement.barred()), movement.threatened()
    costs = movement.costs(most, wary=True)
    routes, ends = _ways_on(
        movement.board, country, movement.start, goal, most, costs, barred, threatened
    )
    free = [cell for cell in ends if cell not in movement.occupants]
    end = min(filter(suffices, free), key=lambda c: routes.cost(c) or 0, default=None)
    route = routes.route(end or free[0]) if free else None
    return route.path[1:] if route else ()


@lru_cache(maxsize=1024)
def _ways_on(
    board: Board,
    country: Country,
    start: Cell,
    goal: Cell,
    most: int,
    costs: tuple[tuple[int | None, frozenset[Cell]], ...],
    barred: tuple[Cell, ...],
    threatened: frozenset[Cell],
) -> tuple[Routes, list[Cell]]:
    """The fields nearer to the goal, the best first. Leaving a threatened one would draw a blow."""
    routes = Routes(board, (start,), most, costs=costs, barred=barred, dead_ends=threatened)
    left = partial(steps_to, country, goal)
    ends = [cell for cell in routes if left(cell) < left(start)]
    return routes, sorted(ends, key=lambda cell: (left(cell), routes.cost(cell)))
