"""Painting the map, and its doors."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from encounters.core.actions import Action
from encounters.core.ground import swing_door
from encounters.core.map.board import Board, Cell, cell_name
from encounters.core.map.terrain import DOOR, FIXED_SIGNS, OPEN, OPEN_DOOR, WALL
from encounters.core.mechanics.movement import board_of, terrain_name
from encounters.core.model.events import Painted, Walled
from encounters.core.model.state import Combatant
from encounters.core.model.vocabulary import key_in, word_in
from encounters.core.params import Cells, Context, Flag, Pick, one_of
from encounters.core.play.scene import Ruleset, Scene
from encounters.core.questions import Option
from encounters.core.wording import Refusal, Text, msg


def stroke(board: Board, corners: Sequence[Cell], *, line: bool) -> list[Cell]:
    """One field, or the block or the straight line between two."""
    if len(corners) > 2:
        raise Refusal("error.corners")
    if line:
        first, last = corners[0], corners[-1]
        return [first, *board.beyond(first, last, board.distance(first, last))]
    columns, rows = (sorted(axis) for axis in zip(*corners, strict=True))
    return [
        (c, r) for r in range(rows[0], rows[-1] + 1) for c in range(columns[0], columns[-1] + 1)
    ]


def paint(scene: Scene, kind: str, cells: Sequence[Cell]) -> None:
    if kind == WALL:
        scene.apply(Walled(tuple(cells), solid=True))
    else:
        scene.apply(Painted(tuple(cells), None if kind == OPEN else scene.system.terrains[kind]))


def _check_vacant(scene: Scene, kind: str, cells: Sequence[Cell]) -> None:
    """Nobody is walled in, or has a pit dug under them."""
    ground, chosen = scene.system.terrains.get(kind), set(cells)
    for cell, who in scene.fight.occupants().items():
        if cell in chosen and (kind == WALL or (ground and not ground.cost(who.sheet.moves, 1))):
            raise Refusal("error.taken", cell=cell_name(cell), name=who.name)


def name_of(system: Ruleset, kind: str) -> Text:
    ground = system.terrains.get(kind)
    return terrain_name(ground) if ground else word_in("terrain", kind)


def terrain(scene: Scene, kind: str, corners: tuple[Cell, ...], line: bool = False) -> None:
    cells = stroke(board_of(scene.fight), corners, line=line)
    _check_vacant(scene, kind, cells)
    paint(scene, kind, cells)
    where = " – ".join(map(cell_name, corners))
    scene.tell("log.terrain", public=False, terrain=name_of(scene.system, kind), cells=where)


def wall(scene: Scene, corners: tuple[Cell, ...], clear: bool = False) -> None:
    cells = stroke(board_of(scene.fight), corners, line=False)
    _check_vacant(scene, OPEN if clear else WALL, cells)
    scene.apply(Walled(tuple(cells), solid=not clear))
    where = " – ".join(map(cell_name, corners))
    scene.tell("log.wall_gone" if clear else "log.wall", public=False, cells=where)


def door(
    scene: Scene, actor: Combatant | None = None, *, cell: tuple[Cell, ...], state: str = ""
) -> None:
    """Without a `state`, it goes to the other."""
    board, at = board_of(scene.fight), cell[-1]
    now = board.terrain[at].key if at in board.terrain else ""
    if now not in (DOOR, OPEN_DOOR):
        raise Refusal("error.no_door", cell=cell_name(at))
    state = state or ("open" if now == DOOR else "shut")
    if actor and not (actor.position and board.distance(actor.position, at) <= 1):
        scene.forbid(msg("blocked.not_at_door", name=actor.name, cell=cell_name(at)))
    _check_vacant(scene, OPEN_DOOR if state == "open" else DOOR, [at])
    swing_door(scene, actor, at, state)


def signs(system: Ruleset) -> dict[str, str]:
    """The kinds of ground by their signs."""
    return FIXED_SIGNS | {kind.sign: key for key, kind in system.terrains.items()}


class _Kind(Pick):
    def read(self, words: Sequence[str], context: Context) -> str | int:
        typed = " ".join(words)
        known = signs(context.system)
        key = known.get(typed) or key_in("terrain", typed)
        return key if key and key in known.values() else super().read(words, context)


def _kinds(context: Context) -> list[Option]:
    names = {kind: name_of(context.system, kind) for kind in signs(context.system).values()}
    return [
        Option(k, name, alias=name if isinstance(name, str) else "") for k, name in names.items()
    ]


def _doors(board: Board | None) -> list[frozenset[Cell]]:
    return [cells for kind, cells in board.areas if kind.key in (DOOR, OPEN_DOOR)] if board else []


def _nearest_door(context: Context) -> Cell | None:
    board = board_of(context.fight)
    here = (context.by and context.by.position) or board.middle
    return min(sorted(chain(*_doors(board))), key=partial(board.distance, here), default=None)


def actions() -> Iterator[Action]:
    corners = Cells("corners", greedy=True, positional=True, required=True)
    painting = (_Kind("kind", _kinds, positional=True, required=True), corners, Flag("line"))
    yield Action("terrain", terrain, painting, "map", "t", "T", acts=False, needs_map=True)
    walling = (corners, Flag("clear", key="c"))
    yield Action("wall", wall, walling, "map", "w", acts=False, needs_map=True)
    opening = (
        Cells("cell", opens_on=_nearest_door, positional=True, required=True),
        Pick("state", one_of("open", "shut"), positional=True),
    )
    yield Action(
        "door",
        door,
        opening,
        "map",
        "o",
        "O",
        needs_map=True,
        moves=True,
        unattended=True,
        offered=lambda fight, _: bool(_doors(fight.board)),
    )
