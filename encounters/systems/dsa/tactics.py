"""How a DSA combatant fights in a simulation."""

from collections.abc import Iterator
from functools import lru_cache

from encounters.core.actions import Plan
from encounters.core.mechanics.hands import DISARMED
from encounters.core.mechanics.routes import turn_to
from encounters.core.model.board import Board, Cell, neighbours
from encounters.systems.dsa import values
from encounters.systems.dsa.attack import ATTACK
from encounters.systems.dsa.defence import TANK_MODE
from encounters.systems.dsa.movement import MOVE, SPRINT, Advance
from encounters.systems.dsa.sheet import Context, Fighter, Scene, Weapon

# Walls are walked around within this many steps of the target. Farther off, the way is straight.
_HORIZON = 40


def attacks(fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    held = values.in_hand(fighter)
    armed = () if fighter.lost or fighter.has(DISARMED) else fighter.sheet.weapons
    spares = [each for each in armed if each != held and not each.missing]
    # Named even if in hand now, since another target may have called for another by then.
    for weapon in (held, *spares):
        yield Plan(ATTACK, fighter.id, {"target": target.id, "weapon": weapon.name})


def close_in(scene: Scene, plan: Plan, target: Fighter, *, plain: bool) -> Plan | None:
    """Step into reach and attack; from farther off, sprint. Always end facing the target."""
    assert plan.actor is not None
    fighter, board, rules = scene[plan.actor], scene.fight.board, scene.rules
    if not (board and fighter.position and target.position):
        return plan
    weapon = values.in_hand(fighter, plan.args.get("weapon", fighter.wielded))
    reach = values.reach(rules, weapon)
    if weapon.ranged:
        reach = weapon.ranges[-1] // rules.shooting.schritt_per_field if weapon.ranges else 999
    if not _in_range(board, fighter.position, target.position, weapon, reach):
        walled = board.distance(fighter.position, target.position) <= reach
        _approach(scene, fighter, target.position, 1 if walled else reach)
        fighter = scene[fighter.id]
    if not scene.system.can_act(fighter) or fighter.position is None:
        return None
    fighter = turn_to(scene, fighter, _facing(board, fighter.position, target.position))
    if not fighter.actions_left or target.status != scene[target.id].status:
        return None
    if _in_range(board, fighter.position or target.position, target.position, weapon, reach):
        return plan
    return None if plain or not values.shield_of(fighter) else Plan(TANK_MODE, fighter.id, {})


def _in_range(board: Board, here: Cell, there: Cell, weapon: Weapon, reach: int) -> bool:
    return (
        board.distance(here, there) <= reach if weapon.ranged else board.reaches(here, there, reach)
    )


def _approach(scene: Scene, fighter: Fighter, goal: Cell, reach: int) -> None:
    context = Context(scene.system, scene.fight, fighter, {})
    sprint = Advance(context, sprint=True)
    path = _straight_way(sprint, goal, reach) or _way_round(sprint, goal)
    if not path:
        return
    arrives = sprint.board.distance(path[-1], goal) <= reach
    if len(sprint.walked) + len(path) <= scene.rules.moving.fields and (arrives or len(path) == 1):
        walk = Advance(context, sprint=False)
        if not walk.strikers((walk.start, *path)):
            Plan(MOVE, fighter.id, {"to": path}).perform(scene)
            return
    Plan(SPRINT, fighter.id, {"to": path}).perform(scene)


def _straight_way(advance: Advance, goal: Cell, reach: int) -> tuple[Cell, ...]:
    """Ever nearer over free fields, stopping in reach or at the edge of an SOI."""
    board, path, here = advance.board, list[Cell](), advance.start
    while len(path) < advance.steps and board.distance(here, goal) > reach:
        onward = (cell for cell in _nearer(board, here, goal) if cell not in advance.occupants)
        step = next(onward, None)
        if step is None:
            break
        path.append(here := step)
        if advance.threats(here):
            break
    return tuple(path)


def _way_round(advance: Advance, goal: Cell) -> tuple[Cell, ...]:
    """When the straight way is crowded: a few steps to the nearest field that is free."""
    ways: dict[Cell, tuple[Cell, ...]] = {advance.start: ()}
    for _ in range(min(3, advance.steps)):
        # Leaving a field of an SOI would draw a blow, so no way goes on from one.
        for cell in [cell for cell in ways if not advance.threats(cell)]:
            for near in advance.exits(cell):
                ways.setdefault(near, (*ways[cell], near))
    free = [cell for cell in ways if cell == advance.start or cell not in advance.occupants]
    return ways[min(free, key=lambda cell: _steps(advance.board, cell, goal))]


@lru_cache(maxsize=32_768)
def _nearer(board: Board, here: Cell, goal: Cell) -> list[Cell]:
    now = _steps(board, here, goal)
    return [cell for cell in neighbours(board, here) if _steps(board, cell, goal) < now]


def _steps(board: Board, cell: Cell, goal: Cell) -> int:
    if not board.walls:
        return board.distance(cell, goal)
    return _walking_distances(board, goal).get(cell, _HORIZON + board.distance(cell, goal))


@lru_cache(maxsize=128)
def _walking_distances(board: Board, goal: Cell) -> dict[Cell, int]:
    steps, frontier = {goal: 0}, {goal}
    for step in range(1, _HORIZON):
        frontier = {near for cell in frontier for near in neighbours(board, cell)} - steps.keys()
        steps |= dict.fromkeys(frontier, step)
    return steps


_facing = lru_cache(maxsize=4096)(Board.towards)
