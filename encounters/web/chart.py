"""Where the map's fields, terrain and tokens lie in a drawing."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from encounters.core.map.board import Cell
from encounters.log.summary import MapData
from encounters.web.view import FigureData, TerrainData

# From the middle of one field to the next. The outlines are drawn to match.
_ACROSS, _DOWN = 40, {"square": 40, "hex": 35}
_OUTLINES = {"square": "m-20-20h40v40h-40z", "hex": "m0-23l20 11v24l-20 11l-20-11v-24z"}
_DEGREES = {
    "square": {"e": 0, "se": 45, "s": 90, "sw": 135, "w": 180, "nw": 225, "n": 270, "ne": 315},
    "hex": {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300},
}
# What is drawn on each field of a terrain, from its middle, by the terrain's look.
MOTIFS = {
    "water": "m-13-5q4-4 8 0t8 0t8 0m-22 11q4-4 8 0t8 0t8 0",
    "cover": "m-9 9a6 6 0 0 1-2-11a7 7 0 0 1 12-7a6 6 0 0 1 9 7a6 6 0 0 1-2 11z",
    "rough": "m-12-2l3-5 5 1 1 4zm14-4l3-4 5 2v3zm-5 16l3-6 6 1 2 5z",
    "harm": "m0 13c-12 0-12-11-6-17q0 5 3 5q-2-9 5-15q0 7 5 11c6 6 4 16-7 16z",
    "smoke": "m-12-4q6-8 12-2t12-2m-24 12q6-8 12-2t12-2m-20 12q4-5 8-2t8-2",
    "pit": "m-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0z",
    "door": "m-8 12v-18a8 7 0 0 1 16 0v18zm12-11h1",
}
# How many fields around those who stand are in view at first, and how many are drawn at all.
_MARGIN, _DRAWN = 2, 12
# Of more, the heroes and those nearest to the actor are drawn.
_MOST_TOKENS = 200


class Marker(NamedTuple):
    figure: FigureData
    x: int
    y: int
    degrees: int | None


class Layer(NamedTuple):
    terrain: TerrainData
    fields: str
    motifs: str


class Chart(NamedTuple):
    # As a `viewBox`: all that is drawn, and the part where the fighting is.
    whole: str
    fray: str
    # The paths of one row of fields, and of all walls.
    row: str
    walls: str
    layers: list[Layer]
    # Where each row begins.
    rows: list[tuple[int, int]]
    # The number of each column and row, and where along its edge it is written.
    column_numbers: list[tuple[int, int]]
    row_numbers: list[tuple[int, int]]
    markers: list[Marker]


def middle(shape: str, cell: Cell) -> tuple[int, int]:
    shift = _ACROSS // 2 if shape == "hex" and not cell[1] % 2 else 0
    return cell[0] * _ACROSS + shift, cell[1] * _DOWN[shape]


def chart(board: MapData, terrains: list[TerrainData], figures: list[FigureData]) -> Chart:
    placed = [(figure, figure.position) for figure in figures if figure.position]
    if placed[_MOST_TOKENS:]:
        focus = max(placed, key=lambda each: (each[0].acting, each[0].hero))[1]
        placed.sort(key=lambda each: (not each[0].hero, dist(focus, each[1])))
        del placed[_MOST_TOKENS:]
    everyone = [cell for _, cell in placed]
    standing = [cell for figure, cell in placed if figure.standing] or everyone
    columns, rows = _around(board, everyone, _DRAWN)
    outline, down = _OUTLINES[board.shape], _DOWN[board.shape]
    shift = _ACROSS // 2 if board.shape == "hex" else 0

    def path(cells: Iterable[Cell], shape: str) -> str:
        drawn = (
            middle(board.shape, cell) for cell in cells if cell[0] in columns and cell[1] in rows
        )
        return "".join(f"M{x} {y}{shape}" for x, y in drawn if shape)

    def box(across: range, along: range) -> str:
        width, height = len(across) * _ACROSS + shift + 23, (len(along) - 1) * down + 68
        return f"{across[0] * _ACROSS - 40} {along[0] * down - 42} {width} {height}"

    def layer(kind: TerrainData) -> Layer:
        cells = board.terrain[kind.key]
        return Layer(kind, path(cells, outline), path(cells, MOTIFS.get(kind.look, "")))

    return Chart(
        box(columns, rows),
        box(*_around(board, standing, _MARGIN)),
        "".join(f"M{n * _ACROSS} 0{outline}" for n in range(len(columns))),
        path(board.walls, outline),
        list(map(layer, terrains)),
        [middle(board.shape, (columns[0], row)) for row in rows],
        [(column, column * _ACROSS) for column in columns],
        [(row, row * down) for row in rows],
        [
            Marker(
                figure, *middle(board.shape, cell), _DEGREES[board.shape].get(figure.facing or "")
            )
            for figure, cell in sorted(placed, key=lambda each: each[0].standing)
        ],
    )


def _around(board: MapData, cells: list[Cell], spare: int) -> tuple[range, range]:
    def span(taken: tuple[int, ...], size: int) -> range:
        return range(max(1, min(taken) - spare), min(size, max(taken) + spare) + 1)

    columns, rows = zip(*cells, strict=True)
    return span(columns, board.width), span(rows, board.height)
