"""How a simulated fight came out."""

import math
from collections import Counter
from collections.abc import Sequence

from encounters.core.wording import label, title, tr
from encounters.simulation.report import HeroFate, Report, in_percent
from tui.kit.text import Line, bar, beside, left, plain, wrap
from tui.views.grid import figures
from tui.views.results import decimal, open_bar, percent


def verdict_look(word: str) -> str:
    return {"trivial": "good", "easy": "good", "fair": "good", "hard": "warn"}.get(word, "alarm")


def assumed_lines(sentences: Sequence[str], width: int) -> list[Line]:
    return wrap(tr("sim.assumed", what=" ".join(sentences)), width, "faint", hanging=" ")


def simulation(report: Report, width: int) -> list[Line]:
    look = verdict_look(report.verdict)
    lines: list[Line] = [
        ((f" {tr('sim.verdict')} ", ""), (tr(f"sim.{report.verdict}"), look),
         (f"  {tr('sim.fights', count=report.fights)}", "faint")),
        *wrap(report.why, width),
        (),
    ]  # fmt: skip
    finely = any(_is_blurred(*ends) for ends in report.intervals.values())
    for side, share in report.wins.items():
        low, high = _ends(*report.intervals[side], finely=finely)
        name, spread = left(f" {tr(f'sim.{side}')}", 16), tr("sim.interval", low=low, high=high)
        lines.append(
            (
                (name, ""),
                (bar(share, 20), side),
                (f" {share_of_fights(share):>4}  ", "strong"),
                (spread, "faint"),
            )
        )
    if draws := report.draws:
        lines.append(
            plain(f" {left(tr('sim.draws'), 15)}{bar(draws, 20)} {share_of_fights(draws):>4}")
        )
    lines += [(), *beside(_heroes(report.heroes), 49, _histogram(report.rounds, width - 50))]
    if pairs := report.cannot_wound:
        who = "; ".join(f"{one} → {other}" for one, other in pairs)
        lines += [(), *wrap(tr("sim.cannot_wound", pairs=who), width, "warn")]
    return [*lines, *assumed_lines(report.assumed, width)]


def share_of_fights(share: float) -> str:
    """As the verdict's sentence has it."""
    whole = in_percent(share)
    return percent(share) if whole in (0, 100) else f"{whole}%"


def _is_blurred(low: float, high: float) -> bool:
    """Whether whole percentages would not tell the two apart."""
    return percent(low) == percent(high) or any(percent(end)[0] in "<>" for end in (low, high))


def _ends(low: float, high: float, *, finely: bool) -> tuple[str, str]:
    if not finely:
        return percent(low), percent(high)
    return (
        f"{decimal(math.floor(1000 * low) / 10)}%",
        f"{decimal(math.ceil(round(1000 * high, 6)) / 10)}%",
    )


def _heroes(heroes: Sequence[HeroFate]) -> list[Line]:
    wears = any(hero.wear is not None for hero in heroes)
    tracks = [tr("sim.loses", track=label(key)) for hero in heroes[:1] for key in hero.tracks]
    names = [tr("sim.down"), *tracks, *([tr("sim.wear")] if wears else [])]
    lines = [plain(f" {left(title(label('heroes')), 15)}{figures(names)}", "faint")]
    for hero in heroes:
        cells = [
            share_of_fights(hero.down),
            *map(decimal, hero.tracks.values()),
            *([] if hero.wear is None else [decimal(hero.wear)]),
        ]
        lines.append(plain(f" {left(hero.name, 15)}{figures(cells)}"))
    return lines


def _histogram(rounds: dict[int, int], width: int, rows: int = 7) -> list[Line]:
    first, last = min(rounds), max(rounds)
    step = (last - first) // rows + 1
    bins = Counter[int]()
    for number, fights in rounds.items():
        bins[(number - first) // step] += fights
    lines = [plain(tr("sim.rounds"), "faint")]
    for n in range(max(bins) + 1):
        low = first + n * step
        name = str(low) if step == 1 else f"{low}–{low + step - 1}"
        gauge = open_bar(bins[n] / max(bins.values()), min(30, width - 14))
        lines.append(
            ((f"{name:>7} ", ""), (gauge, "key"), (f" {percent(bins[n] / bins.total())}", "faint"))
        )
    return lines
