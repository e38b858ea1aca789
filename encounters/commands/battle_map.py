"""Laying out the map, its walls, and who stands where."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from encounters.commands.edits import ONE
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.map.board import Board, Cell, Shape, cell_name
from encounters.core.mechanics.movement import board_of, check_free, position_of, turn_to
from encounters.core.model.events import Walled
from encounters.core.model.sides import SIDES, camp
from encounters.core.model.state import Combatant
from encounters.core.params import Cells, Context, Flag, Param, Pick, Several, Words, one_of
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.wording import Refusal, label, msg

# What fits beside the grid at 80x24 without scrolling.
USUAL_SIZE = "9x9"


def lay_map(scene: Scene, shape: str, size: str = USUAL_SIZE) -> None:
    """Make, resize or put away the map. Whoever and whatever still fits stays."""
    old, board = scene.fight.board, None
    if shape != "off":
        sides = re.fullmatch(r"([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})", size.lower())
        if not sides or not all(1 <= int(side) <= limits.MAP_SIDE for side in sides.groups()):
            raise Refusal("error.map_size", typed=size, most=limits.MAP_SIDE)
        board = Board(cast(Shape, shape), int(sides[1]), int(sides[2]))
    scene.change_fight(board=board)
    if old and board and old.walls:
        scene.apply(Walled(tuple(sorted(filter(board.holds, old.walls))), solid=True))
    for who in scene.fight.lineup:
        scene.change(who, turned_from=None)
        if board is None or not who.position or not board.holds(who.position):
            scene.change(who, position=None, facing=None, trail=())
        elif who.facing not in board.directions:
            scene.change(who, facing=_towards_trouble(scene, who, who.position))
    scene.tell("log.map" if board else "log.no_map", public=False, shape=label(shape), size=size)


def wall(scene: Scene, corners: tuple[Cell, ...], clear: bool = False) -> None:
    """One field, or the block between two corners."""
    if len(corners) > 2:
        raise Refusal("error.corners")
    columns, rows = (sorted(axis) for axis in zip(*corners, strict=True))
    cells = [
        (c, r) for r in range(rows[0], rows[-1] + 1) for c in range(columns[0], columns[-1] + 1)
    ]
    occupants = scene.fight.occupants()
    for cell in () if clear else occupants.keys() & set(cells):
        raise Refusal("error.taken", cell=cell_name(cell), name=occupants[cell].name)
    scene.apply(Walled(tuple(cells), solid=not clear))
    where = " – ".join(map(cell_name, corners))
    scene.tell("log.wall_gone" if clear else "log.wall", public=False, cells=where)


def place(scene: Scene, who: int, cell: tuple[Cell, ...], face: str = "") -> None:
    fighter = scene[who]
    check_free(scene.fight, cell[-1], fighter)
    facing = face or fighter.facing or _towards_trouble(scene, fighter, cell[-1])
    scene.change(fighter, position=cell[-1], facing=facing, turned_from=None, trail=())
    scene.tell("log.placed", fighter, public=False, cell=cell_name(cell[-1]))


def _towards_trouble(scene: Scene, who: Combatant, cell: Cell) -> str:
    """The direction of the nearest enemy, or else of the middle of the map."""
    board = board_of(scene.fight)
    enemies = [c.position for c in scene.fight.enemies(who) if c.position and not c.hidden]
    return board.towards(
        cell, min(enemies, key=lambda at: board.distance(cell, at), default=board.middle)
    )


def deploy(scene: Scene, who: tuple[int, ...] = ()) -> None:
    """Line up the named, or everyone not yet placed: the heroes' camp left, the rest right."""
    board = board_of(scene.fight)
    fighters = [scene[h] for h in who] or [c for c in scene.fight.lineup if c.position is None]
    handles = {fighter.id for fighter in fighters}
    taken = {
        cell for cell, c in scene.fight.occupants().items() if c.id not in handles
    } | board.walls
    middle = (board.height + 1) / 2
    rows = sorted(range(1, board.height + 1), key=lambda row: abs(row - middle))
    inset = max(1, (board.width - 5) // 2)
    for side in SIDES:
        left = camp(side) == "heroes"
        front, back, facing = (inset, -1, "e") if left else (board.width + 1 - inset, 1, "w")
        if side == "others":
            # Between the two, from the edge inwards.
            front, rows = board.middle[0], rows[::-1]
        # The front line first, then the lines behind it, and only then those ahead.
        columns = sorted(
            range(1, board.width + 1), key=lambda c: ((c - front) * back < 0, abs(c - front))
        )
        free = ((c, r) for c in columns for r in rows if (c, r) not in taken)
        # The hidden come last, so that they leave no gap in the line.
        for fighter in sorted((f for f in fighters if f.side == side), key=lambda f: f.hidden):
            cell = next(free, None)
            if cell is None:
                raise Refusal("error.map_full", name=fighter.name)
            taken.add(cell)
            scene.change(fighter, position=cell, facing=facing, trail=())
    scene.tell("log.deployed", public=False)


def face(scene: Scene, actor: Combatant, direction: str = "") -> None:
    cell = position_of(actor)
    facing = direction or _towards_trouble(scene, actor, cell)
    out_of_turn = scene.fight.phase == "running" and actor.id not in scene.fight.turn
    if out_of_turn and scene.system.has_facing and facing != actor.facing:
        scene.mark_override(msg("blocked.turning", name=actor.name))
    scene.tell("log.faces", turn_to(scene, actor, facing), public=True, direction=label(facing))


def _directions(context: Context) -> list[Option]:
    return [Option(name, label(name)) for name in board_of(context.fight).directions]


def actions() -> Iterator[Action]:
    def action(verb: str, rule: Callable[..., None], key: str, *params: Param) -> Action:
        return Action(verb, rule, params, "map", key, acts=False, needs_map=verb != "map")

    shape = Pick("shape", one_of("hex", "square", "off"), positional=True, required=True)
    size = Words("size", greedy=True, positional=True, asked=lambda c: c.args["shape"] != "off")
    yield action("map", lay_map, "m", shape, size)
    at = Cells("cell", positional=True, required=True)
    yield action("place", place, "p", ONE, at, Pick("face", _directions))
    yield action("deploy", deploy, "d", Several("who", positional=True, with_latecomers=True))
    corners = Cells("corners", greedy=True, positional=True, required=True)
    yield action("wall", wall, "w", corners, Flag("clear", key="c"))
    direction = Pick("direction", _directions, positional=True)
    yield Action("face", face, (direction,), "map", "f", "f", needs_map=True, moves=True)
