"""Laying out the map, its walls, and who stands where."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from encounters.commands.drawings import read_drawing
from encounters.commands.edits import ONE
from encounters.commands.sources import Sources
from encounters.commands.terrain import paint, signs
from encounters.core import limits
from encounters.core.actions import Action
from encounters.core.map.board import Board, Cell, Shape, cell_name
from encounters.core.map.terrain import OPEN
from encounters.core.mechanics.movement import board_of, check_free, position_of, turn_to
from encounters.core.model.events import Painted, Walled
from encounters.core.model.sides import SIDES, camp
from encounters.core.model.state import Combatant
from encounters.core.params import Cells, Context, Param, Pick, Several, Words, one_of
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.wording import Refusal, label, msg

# What fits beside the grid at 80x24 without scrolling.
USUAL_SIZE = "9x9"


def lay_map(sources: Sources, scene: Scene, shape: str, size: str = "", **more: str) -> None:
    """Make, resize or put away the map. Whoever and whatever still fits stays.

    `more` holds `from`, which Python does not take as a parameter's name.
    """
    old, board = scene.fight.board, None
    fields: Mapping[str, Sequence[Cell]] = {}
    if source := more.get("from"):
        if size or shape == "off":
            raise Refusal("error.either", one=size or shape, other="from")
        text = scene.recall(f"drawing {source}", lambda: _tidy_drawing(sources, source))
        width, height, fields = read_drawing(text, signs(scene.system), source)
        board = Board(cast(Shape, shape), width, height)
    elif shape != "off":
        sides = re.fullmatch(r"([0-9]{1,9})\s*[x×*]\s*([0-9]{1,9})", (size or USUAL_SIZE).lower())
        if not sides or not all(1 <= int(side) <= limits.MAP_SIDE for side in sides.groups()):
            raise Refusal("error.map_size", typed=size, most=limits.MAP_SIDE)
        board = Board(cast(Shape, shape), int(sides[1]), int(sides[2]))
    scene.change_fight(board=board)
    for kind in (kind for kind in fields if kind != OPEN):
        paint(scene, kind, fields[kind])
    if old and board and not source:
        _carry_over(scene, old, board)
    _refit(scene)
    size = f"{board.width}x{board.height}" if board else ""
    scene.tell("log.map" if board else "log.no_map", public=False, shape=label(shape), size=size)


def _tidy_drawing(sources: Sources, source: str) -> str:
    """Checked here too, so that no step keeps a file that is no map."""
    text = sources.library.drawing(source)
    read_drawing(text, signs(sources.system), source)
    return "\n".join(filter(None, ("".join(line.split()) for line in text.splitlines())))


def _carry_over(scene: Scene, old: Board, board: Board) -> None:
    if old.walls:
        scene.apply(Walled(tuple(sorted(filter(board.holds, old.walls))), solid=True))
    for kind, cells in old.areas:
        scene.apply(Painted(tuple(sorted(filter(board.holds, cells))), kind))


def _refit(scene: Scene) -> None:
    """Whoever has no field to stand on any more is off the map."""
    board = scene.fight.board
    for who in scene.fight.lineup:
        scene.change(who, turned_from=None)
        cell = who.position
        kind = board.terrain.get(cell) if board and cell else None
        is_barred = kind and not kind.cost(who.sheet.moves, 1)
        if not (board and cell and board.holds(cell)) or cell in board.walls or is_barred:
            scene.change(who, position=None, facing=None, trail=())
        elif who.facing not in board.directions:
            scene.change(who, facing=_towards_trouble(scene, who, cell))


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
    } | board.unfit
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


def actions(sources: Sources) -> Iterator[Action]:
    def action(verb: str, rule: Callable[..., None], key: str, *params: Param) -> Action:
        return Action(verb, rule, params, "map", key, acts=False, needs_map=verb != "map")

    shape = Pick("shape", one_of("hex", "square", "off"), positional=True, required=True)
    source = Words(
        "from",
        most=limits.LINE,
        asked=lambda c: c.args["shape"] != "off",
        suggest=lambda _: sources.library.drawing_names(),
    )
    size = Words(
        "size",
        greedy=True,
        positional=True,
        asked=lambda c: c.args["shape"] != "off" and "from" not in c.args,
    )
    yield action("map", partial(lay_map, sources), "m", shape, source, size)
    at = Cells("cell", positional=True, required=True)
    yield action("place", place, "p", ONE, at, Pick("face", _directions))
    yield action("deploy", deploy, "d", Several("who", positional=True, with_latecomers=True))
    direction = Pick("direction", _directions, positional=True)
    yield Action("face", face, (direction,), "map", "f", "f", needs_map=True, moves=True)
