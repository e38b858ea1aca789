"""Where the map's fields and tokens lie in a drawing."""

from typing import NamedTuple

from encounters.core.map.board import Cell
from encounters.log.summary import MapData
from encounters.web.view import FigureData

# From the middle of one field to the next. The outlines are drawn to match.
_ACROSS, _DOWN = 40, {"square": 40, "hex": 35}
_OUTLINES = {"square": "m-20-20h40v40h-40z", "hex": "m0-23l20 11v24l-20 11l-20-11v-24z"}
_DEGREES = {
    "square": {"e": 0, "se": 45, "s": 90, "sw": 135, "w": 180, "nw": 225, "n": 270, "ne": 315},
    "hex": {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300},
}
# A larger map is cut to where people stand, or its tokens would be specks on a phone.
_WHOLE, _MARGIN = 12, 2


class Marker(NamedTuple):
    figure: FigureData
    x: int
    y: int
    degrees: int | None


class Chart(NamedTuple):
    box: str
    # The paths of one row of fields, and of all walls.
    row: str
    walls: str
    # Where each row begins.
    rows: list[tuple[int, int]]
    # The number of each column and row, and where it is written.
    numbers: list[tuple[int, int, int]]
    markers: list[Marker]


def chart(board: MapData, figures: list[FigureData]) -> Chart:
    placed = [(figure, figure.position) for figure in figures if figure.position]
    columns = _span([cell[0] for _, cell in placed], board.width)
    rows = _span([cell[1] for _, cell in placed], board.height)
    hexes, outline = board.shape == "hex", _OUTLINES[board.shape]

    def middle(cell: Cell) -> tuple[int, int]:
        shift = _ACROSS // 2 if hexes and cell[1] % 2 == 0 else 0
        return (cell[0] - columns[0]) * _ACROSS + shift, (cell[1] - rows[0]) * _DOWN[board.shape]

    walls = (middle(cell) for cell in board.walls if cell[0] in columns and cell[1] in rows)
    width = len(columns) * _ACROSS + (_ACROSS // 2 if hexes else 0)
    top = [middle((column, rows[0]))[0] for column in columns]
    starts = [middle((columns[0], row)) for row in rows]
    return Chart(
        f"-40 -42 {width + 23} {starts[-1][1] + 68}",
        "".join(f"M{n * _ACROSS} 0{outline}" for n in range(len(columns))),
        "".join(f"M{x} {y}{outline}" for x, y in walls),
        starts,
        [(column, x, -32) for column, x in zip(columns, top, strict=True)]
        + [(row, -31, y) for row, (_, y) in zip(rows, starts, strict=True)],
        [
            Marker(figure, *middle(cell), _DEGREES[board.shape].get(figure.facing or ""))
            for figure, cell in sorted(placed, key=lambda each: each[0].standing)
        ],
    )


def _span(taken: list[int], size: int) -> range:
    spare = max(_MARGIN, (_WHOLE - (max(taken) - min(taken))) // 2)
    if size <= _WHOLE:
        return range(1, size + 1)
    return range(max(1, min(taken) - spare), min(size, max(taken) + spare) + 1)
