"""The players' view as data. It is made only of what `log/players.py` lets through."""

from itertools import islice
from typing import Literal

from msgspec import Struct

from encounters.core.map.board import Cell
from encounters.core.map.terrain import Terrain
from encounters.core.mechanics.movement import terrain_name
from encounters.core.model.sides import Side
from encounters.core.wording import say
from encounters.log import feed
from encounters.log.players import Figure, as_seen, heading, player_entries
from encounters.log.story.highlights import highlights
from encounters.log.story.rounds import latest, rounds_of
from encounters.log.summary import CounterData, MapData, map_data
from encounters.log.workings import sums
from encounters.table.follower import Shown

LOG_LINES = 40


class FigureData(Struct, frozen=True, kw_only=True):
    number: int
    mark: str
    name: str
    side: Side
    hero: bool
    standing: bool
    acting: bool
    next: bool
    health: str
    tracks: list[CounterData]
    counters: list[CounterData]
    conditions: tuple[str, ...]
    position: Cell | None
    facing: str | None


class TerrainData(Struct, frozen=True):
    key: str
    name: str
    look: str


class LineData(Struct, frozen=True):
    kind: str
    text: str
    workings: tuple[str, ...]
    marks: tuple[str, ...]


class TableView(Struct, frozen=True, kw_only=True):
    """`state` gives these fields under these names. None of them counts steps or tells the time."""

    format: int = 1
    name: str | None = None
    phase: Literal["waiting", "preparing", "running", "ended"] = "waiting"
    round: int = 0
    outcome: str | None = None
    combatants: list[FigureData] = []
    map: MapData | None = None
    terrains: list[TerrainData] = []
    # The latest lines, the oldest first.
    log: list[LineData] = []
    story: list[LineData] = []
    highlights: list[str] = []


def table_view(shown: Shown | None) -> TableView:
    if shown is None:
        return TableView()
    seen, history = shown.overview(), as_seen(shown.history)
    deeds = (e for e in feed.backwards(history, player_entries) if e.kind != "turn" or sums(e))
    recent = list(islice(deeds, LOG_LINES))
    endings = (entry.text for entry in recent if seen.over and feed.is_ending(entry))
    board = seen.board if any(figure.position for figure in seen.figures) else None
    return TableView(
        name=heading(shown.history.fight),
        phase=shown.history.fight.phase,
        round=seen.round,
        outcome=next(endings, None),
        combatants=[figure_data(figure) for figure in seen.figures],
        map=map_data(board),
        terrains=[_terrain(kind) for kind, _ in board.areas] if board else [],
        log=[LineData(e.kind, e.text, sums(e), e.marks) for e in reversed(recent)],
        story=[LineData(*e[:4]) for e in latest(shown.system, shown.history, LOG_LINES)],
        highlights=highlights(rounds_of(shown.system, shown.history)) if seen.over else [],
    )


def figure_data(figure: Figure) -> FigureData:
    return FigureData(
        number=figure.number,
        mark=figure.mark,
        name=figure.name,
        side=figure.side,
        hero=figure.hero,
        standing=figure.standing,
        acting=figure.acting,
        next=figure.up_next,
        health=figure.health,
        tracks=[CounterData(*track) for track in figure.tracks],
        counters=[CounterData(*stock) for stock in figure.counters],
        conditions=figure.conditions,
        position=figure.position,
        facing=figure.facing,
    )


def _terrain(kind: Terrain) -> TerrainData:
    return TerrainData(kind.key, say(terrain_name(kind)), kind.look)
