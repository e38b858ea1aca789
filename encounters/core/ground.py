"""What the ground does to those who enter it, being pushed over it, and its doors."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.core.health import amount, suffer
from encounters.core.map.board import Cell, cell_name
from encounters.core.map.terrain import DOOR, OPEN_DOOR
from encounters.core.mechanics.movement import terrain_name
from encounters.core.model.events import Painted
from encounters.core.model.state import F
from encounters.core.play.scene import Scene


def expose(scene: Scene[F], who: F, turn_of: int = 0) -> None:
    """To the harm of the field that they are on, once a turn."""
    fight, who = scene.fight, scene[who.id]
    kind = fight.board.terrain.get(who.position) if fight.board and who.position else None
    if not (kind and kind.harm) or fight.phase != "running" or who.status in ("dead", "fled"):
        return
    turn = fight.round, turn_of or (who.id if who.id in fight.turn else min(fight.turn, default=0))
    if who.scorched != turn:
        who, cause = scene.change(who, scorched=turn), terrain_name(kind)
        points = amount(scene, who, cause, kind.harm, binding=True)
        life = scene.system.tracks[0]
        suffer(scene, "log.suffers", who, life, points, kind.deals, condition=cause)


def first_harm(scene: Scene[F], way: Sequence[Cell], start: int = 0) -> int | None:
    """Where on that way, after the field with that index, the ground first does harm."""
    terrain = scene.fight.board.terrain if scene.fight.board else {}
    hot = (n for n in range(start + 1, len(way)) if (kind := terrain.get(way[n])) and kind.harm)
    return next(hot, None) if terrain else None


def push(scene: Scene[F], attacker: F, target: F, fields: int) -> None:
    """Straight away from the attacker, until something is in the way. It draws no blow."""
    board, here, target = scene.fight.board, scene[attacker.id].position, scene[target.id]
    if not (board and here and (there := target.position)):
        scene.tell("log.pushed", None, target, public=True, fields=fields)
        return
    taken, apart, way = scene.fight.occupants(), board.distance(here, there), [there]
    for cell in board.beyond(here, there, apart + fields)[apart:]:
        kind = board.terrain.get(cell)
        is_closed = cell in board.solid or (kind and kind.cost(target.sheet.moves, 1) is None)
        if is_closed or cell in taken:
            break
        way.append(cell)
    if not way[1:]:
        scene.tell("log.not_pushed", None, target, public=True)
        return
    scene.tell("log.pushed_to", None, target, public=True, cell=cell_name(way[-1]))
    if hot := first_harm(scene, way):
        expose(scene, scene.change(target, position=way[hot]))
    scene.change(target, position=way[-1])


def swing_door(scene: Scene[F], actor: F | None, cell: Cell, state: str) -> None:
    """`state` is "open" or "shut"."""
    scene.apply(Painted((cell,), scene.system.terrains[OPEN_DOOR if state == "open" else DOOR]))
    if actor:
        scene.tell(f"log.door_{state}_by", actor, public=True, cell=cell_name(cell))
    else:
        scene.tell(f"log.door_{state}", public=False, cell=cell_name(cell))


def take_up_rules(scene: Scene[F]) -> None:
    """A change to a terrain in the house rules holds for the map that is out, too."""
    if not ((board := scene.fight.board) and board.areas):
        return
    kinds = scene.system.terrains
    if any(kinds.get(kind.key, kind) != kind for kind, _ in board.areas):
        areas = tuple((kinds.get(kind.key, kind), cells) for kind, cells in board.areas)
        scene.change_fight(board=replace(board, areas=areas))
