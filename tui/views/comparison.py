"""The answer to a question of "what if": one table, with a bar for each row."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from encounters.core.wording import label, say, tr
from encounters.odds import Odds
from tui.kit.text import Line, Span, bar, beside, left, length, plain, right, size, wrap
from tui.views.report import assumed_lines, verdict_look
from tui.views.results import decimal, decimals, exact_places, percent, percents

if TYPE_CHECKING:
    from encounters.simulation.comparison import Compared

_GAP = 2
_SHORTEST_BAR, _LONGEST_BAR = 6, 24
_WIDEST_VALUE = 20


class _Figures(NamedTuple):
    heading: str
    cells: Sequence[Span]

    @property
    def width(self) -> int:
        return _GAP + max(size(self.heading), *(size(text) for text, _ in self.cells))


def _figures(heading: str, texts: Sequence[str]) -> _Figures:
    return _Figures(heading, [(text, "") for text in texts])


def _block(shares: Sequence[float], columns: Sequence[_Figures], width: int) -> list[Line]:
    """A row of headings, and then each bar with its figures."""
    room = max(_SHORTEST_BAR, min(_LONGEST_BAR, width - sum(each.width for each in columns)))
    headings = "".join(right(each.heading, each.width) for each in columns)
    lines = [plain(" " * room + headings, "faint")]
    for row, share in enumerate(shares):
        cells = ((right(each.cells[row][0], each.width), each.cells[row][1]) for each in columns)
        lines.append(((bar(share, room), "key"), *cells))
    return lines


def _labelled(values: Sequence[str], width: int) -> tuple[list[Line], int]:
    room = min(_WIDEST_VALUE, width // 5, max(1, *map(size, values)))
    align = right if all(value.lstrip("-").isdigit() for value in values) else left
    blank = "–" if values[1:] else ""
    return [plain(f" {align(value or blank, room)}", "strong") for value in values], room + 3


def simulations(rows: Sequence["Compared"], width: int) -> list[Line]:
    reports = [row.report for row in rows]
    wins = [report.wins["heroes"] for report in reports]
    noise = tr("compare.noise"), "warn"
    changes = [
        noise if n - 1 in rows[n].alike else (_change(wins[n - 1], wins[n]), "")
        for n in range(1, len(rows))
    ]
    tracks = dict.fromkeys(key for each in reports for hero in each.heroes for key in hero.tracks)
    rounds = [sum(n * count for n, count in each.rounds.items()) / each.fights for each in reports]
    columns = [
        _Figures(tr("compare.wins"), [(text, "strong") for text in percents(wins)]),
        _Figures(tr("compare.change"), [("", ""), *changes]),
        *(
            _figures(
                say(label(key)),
                decimals([sum(hero.tracks[key] for hero in each.heroes) for each in reports]),
            )
            for key in tracks
        ),
        _figures(tr("compare.rounds"), list(map(decimal, rounds))),
        _Figures(
            tr("compare.verdict"),
            [(tr(f"sim.{each.verdict}"), verdict_look(each.verdict)) for each in reports],
        ),
    ]
    labels, indent = _labelled([row.value for row in rows], width)
    table = beside([(), *labels], indent, _block(wins, columns, width - indent - 1))
    fewest = min(report.fights for report in reports)
    legend = tr("compare.legend", count=fewest, tracks=tuple(map(label, tracks)))
    return [
        *table,
        (),
        *wrap(_best(rows, wins), width, hanging=" "),
        *wrap(legend, width, "faint", hanging=" "),
        *assumed_lines(_shared([report.assumed for report in reports]), width),
    ]


def _change(before: float, now: float) -> str:
    return ("+" if now > before else "−") + decimal(100 * abs(now - before))


def _best(rows: Sequence["Compared"], wins: Sequence[float]) -> str:
    best = rows[wins.index(max(wins))]
    if len(best.alike) == len(rows) - 1:
        return tr("compare.all_noise") if rows[1:] else ""
    if alike := tuple(rows[n].value or "–" for n in best.alike):
        return tr("compare.best_or", value=best.value or "–", others=alike)
    return tr("compare.best", value=best.value or "–")


def _shared(assumed: Sequence[Sequence[str]]) -> list[str]:
    """What only some rows assume is what is being varied."""
    return [text for text in assumed[0] if all(text in other for other in assumed)]


def odds_table(
    values: Sequence[str], commands: Sequence[str], odds: Sequence[Sequence[list[Odds]]], width: int
) -> list[Line]:
    """`odds` has a row for each value, and in that the targets of each command."""
    points = [[sum(_by_track(cell), Fraction()) for cell in row] for row in odds]
    most = max(abs(each) for row in points for each in row) or Fraction(1)
    places = exact_places([*chain(*points), *(p for r in odds for c in r for p in _by_track(c))])
    labels, indent = _labelled(values, width)
    blocks = [_odds_columns(odds, points, n, places) for n in range(len(commands))]
    # The two chances give way, if that brings more columns side by side.
    choices = [[block[: len(block) - fewer] for block in blocks] for fewer in range(3)]
    blocks = max(choices, key=lambda each: _abreast(each, width - indent + 1))
    abreast = _abreast(blocks, width - indent + 1)
    room, lines = (width - indent + 1) // abreast, list[Line]()
    for first in range(0, len(blocks), abreast):
        part: list[Line] = [(), (), *labels]
        for n in range(first, min(first + abreast, len(blocks))):
            block = _block([float(abs(row[n]) / most) for row in points], blocks[n], room - _GAP)
            name = plain(left(commands[n], room - _GAP).rstrip(), "title")
            at = indent if n == first else max(map(length, part)) + _GAP
            part = beside(part, at, [name, *block])
        lines += [*part, ()]
    targets = dict.fromkeys(each.target.name for row in odds for cell in row for each in cell)
    legend = [tr("compare.odds", names=tuple(targets))]
    legend += [tr("compare.first_target")] * any(cell[1:] for row in odds for cell in row)
    legend += [tr("compare.most")] * (len(commands) > 1)
    futile = {say(each.futile): 0 for row in odds for cell in row for each in cell if each.futile}
    warnings = (wrap(tr("odds.futile", why=why), width, "warn") for why in futile)
    return [*lines, *wrap(" ".join(legend), width, "faint", hanging=" "), *chain(*warnings)]


def _abreast(blocks: Sequence[Sequence[_Figures]], width: int) -> int:
    need = max(sum(each.width for each in block) for block in blocks) + _SHORTEST_BAR + _GAP
    return max(1, min(len(blocks), width // need))


def _by_track(targets: Sequence[Odds]) -> list[Fraction]:
    return [sum((each.tracks[key] for each in targets), Fraction()) for key in targets[0].tracks]


def _odds_columns(
    odds: Sequence[Sequence[list[Odds]]],
    points: Sequence[Sequence[Fraction]],
    n: int,
    places: int,
) -> list[_Figures]:
    cells = [row[n] for row in odds]
    totals = [
        (f"*{decimal(row[n], places)}", "good")
        if row[n] == max(row) != min(row)
        else (decimal(row[n], places), "strong")
        for row in points
    ]
    keys = list(cells[0][0].tracks)
    return [
        _Figures(tr("compare.points"), totals),
        *(
            _figures(say(label(key)), [decimal(_by_track(cell)[at], places) for cell in cells])
            for at, key in enumerate(keys if keys[1:] else ())
        ),
        _figures(tr("compare.hit"), [percent(cell[0].hit) for cell in cells]),
        _figures(tr("compare.out"), [percent(cell[0].out) for cell in cells]),
    ]
