"""The fight as data for scripts, and who dealt and took how much."""

from collections import Counter
from typing import Any

from msgspec import Struct

from encounters.core.map.board import Board, Cell, Shape
from encounters.core.mechanics import initiative
from encounters.core.mechanics.counters import counters
from encounters.core.model.sheets import own_fields
from encounters.core.model.sides import SIDES, Side
from encounters.core.model.state import Combatant, Fight, Phase, Status
from encounters.core.play.history import History
from encounters.core.system import System
from encounters.log.marks import token_marks


class Score(Struct, frozen=True):
    who: Combatant
    dealt: int
    taken: int
    hits: int
    attacks: int


def scores(history: History) -> list[Score]:
    dealt, taken, hits, attacks = (Counter[int]() for _ in range(4))
    for told in (told for step in history.backwards() for told in step.told):
        if told.target:
            taken[told.target.id] += told.harm
        # A blessing is no blow. Up to version 2, only the sides tell one.
        among_heroes = told.actor and told.target and told.actor.hero and told.target.hero
        friendly = told.helps or (among_heroes and not told.harm)
        if told.actor and told.target and told.tone in ("hit", "glance", "miss") and not friendly:
            dealt[told.actor.id] += told.harm
            hits[told.actor.id] += told.tone != "miss"
            attacks[told.actor.id] += 1
    lineup = sorted(history.fight.lineup, key=lambda who: (SIDES.index(who.side), who.id))
    return [Score(c, dealt[c.id], taken[c.id], hits[c.id], attacks[c.id]) for c in lineup]


def values(system: System, who: Combatant) -> dict[str, Any]:
    """The sheet under its short keys, with what is current and what is derived."""
    found = system.layout.flatten(who.sheet, who.wielded) | system.derived(who)
    for track in system.tracks:
        found[track.key], found[f"{track.key}_max"] = track.of(who)
    ini = str(found["ini"] if who.initiative is None else initiative.current(system, who))
    found["ini"] = ini if "W" in ini else int(ini)
    return {key: value for key, value in found.items() if value is not None}


def gear(system: System, who: Combatant) -> list[dict[str, Any]]:
    listed = []
    for slot, piece in system.layout.gear(who.sheet):
        if not slot.grade:
            own = {key: getattr(piece, f.attribute) for key, f in own_fields(slot.record).items()}
            found = {
                "name": piece.name,
                "kind": slot.kind,
                **own,
                **system.gear_derived(who, piece),
            }
            # A number that is still missing is not reported as if it were known.
            listed.append(found | dict.fromkeys(piece.missing) | {"missing": piece.missing})
    return listed


class CounterData(Struct, frozen=True):
    name: str
    value: int
    max: int | None


class CombatantData(Struct, frozen=True, kw_only=True):
    name: str
    handle: int
    mark: str
    side: Side
    status: Status
    hidden: bool
    arrives: int | None
    position: Cell | None
    facing: str | None
    conditions: list[str]
    levels: dict[str, int]
    counters: list[CounterData]
    note: str
    # Their keys are the system's own.
    values: dict[str, Any]
    gear: list[dict[str, Any]]


class MapData(Struct, frozen=True):
    shape: Shape
    width: int
    height: int
    walls: list[Cell]
    terrain: dict[str, list[Cell]] = {}


def map_data(board: Board | None) -> MapData | None:
    if board is None:
        return None
    terrain = {kind.key: sorted(cells) for kind, cells in board.areas}
    return MapData(board.shape, board.width, board.height, sorted(board.walls), terrain)


class Snapshot(Struct, frozen=True, kw_only=True):
    """`show --json` prints these fields under these names."""

    name: str
    rules: str
    phase: Phase
    round: int
    active: str | None
    map: MapData | None
    combatants: list[CombatantData]


def snapshot(name: str, system: System, fight: Fight) -> Snapshot:
    tokens = token_marks(fight)
    return Snapshot(
        name=name,
        rules=system.key,
        phase=fight.phase,
        round=fight.round,
        active=fight.active.name if fight.active else None,
        map=map_data(fight.board),
        combatants=[_combatant(system, who, tokens[who.id]) for who in fight.lineup],
    )


def _combatant(system: System, who: Combatant, mark: str) -> CombatantData:
    return CombatantData(
        name=who.name,
        handle=who.id,
        mark=mark,
        side=who.side,
        status=who.status,
        hidden=who.hidden,
        arrives=who.arrives or None,
        position=who.position,
        facing=who.facing,
        conditions=list(dict.fromkeys(condition.name for condition in who.acquired)),
        levels=system.levels(who),
        counters=[CounterData(*stock[:3]) for stock in counters(system.layout, who)],
        note=who.note,
        values=values(system, who),
        gear=gear(system, who),
    )
