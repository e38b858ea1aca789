"""`odds` and `simulate`. Neither changes the fight.

What they need is imported late, so that no other command pays for it.
"""

import random
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click
from msgspec.structs import asdict

from encounters.core.wording import Refusal, say, tr
from encounters.odds import Odds
from tui.cli.base import Subcommand, fight_argument, json_option, open_fight, print_json
from tui.cli.printer import print_lines, width
from tui.views import results

if TYPE_CHECKING:
    from encounters.simulation.comparison import Comparison

_MOST_FIGHTS = 1_000_000


def _only_one(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> str | None:
    if given[1:]:
        raise Refusal("cli.vary_once")
    return given[0] if given else None


_with_option = click.option("--with", "given", multiple=True, metavar="COMMAND", help="help.with")
_vary_option = click.option(
    "--vary", multiple=True, callback=_only_one, metavar="COMMAND", help="help.vary"
)


@click.command(cls=Subcommand, help="help.odds")
@fight_argument
@click.argument("command", nargs=-1, required=True)
@_with_option
@_vary_option
@json_option
def odds(
    name: str, command: tuple[str, ...], given: tuple[str, ...], vary: str | None, as_json: bool
) -> None:
    from encounters.simulation import what_if
    from tui.views.comparison import odds_table

    line = " ".join(command)
    columns, has_columns = what_if.columns(line), what_if.has_braces(line)
    cases, found = what_if.cases(open_fight(name), given, vary, 0), list[list[list[Odds]]]()
    with _progress():
        for case in cases:
            _show(tr("compare.row", done=len(found), rows=len(cases)))
            found.append([what_if.odds_in(case, column.line) for column in columns])
    is_table = has_columns or vary is not None
    if as_json:
        objects = [
            _data(*cell)
            | ({} if vary is None else {"value": case.value})
            | ({"command": column.line} if has_columns else {})
            for case, row in zip(cases, found, strict=True)
            for column, cell in zip(columns, row, strict=True)
        ]
        print_json(objects if is_table else objects[0])
    elif is_table:
        values, commands = [case.value for case in cases], [column.line for column in columns]
        print_lines(odds_table(values, commands, found, width()))
    else:
        charts = (results.odds_chart(cases[0].system, each, width()) for each in found[0][0])
        print_lines(each for chart in charts for each in chart)


def _data(found: Odds, *others: Odds) -> dict[str, object]:
    """What `odds --json` prints. Chances are exact fractions."""
    data: dict[str, object] = {
        "target": found.target.name,
        "damage": {points: str(chance) for points, chance in found.damage.items()},
        "hit": str(found.hit),
        "expected": str(found.expected),
        "tracks": {key: str(points) for key, points in found.tracks.items()},
        "out": str(found.out),
        "cannot_wound": say(found.futile) if found.futile else None,
    }
    return data | ({"others": list(map(_data, others))} if others else {})


@click.command(cls=Subcommand, help="help.simulate")
@fight_argument
@_with_option
@_vary_option
@click.option(
    "--fights", type=click.IntRange(1, _MOST_FIGHTS), default=1000, metavar="N", help="help.fights"
)
@click.option("--seed", type=int, metavar="N", help="help.seed")
@click.option("--plain", is_flag=True, help="help.plain")
@json_option
def simulate(
    name: str,
    given: tuple[str, ...],
    vary: str | None,
    fights: int,
    seed: int | None,
    plain: bool,
    as_json: bool,
) -> None:
    from encounters.simulation.comparison import Comparison
    from encounters.simulation.what_if import cases
    from tui.views.comparison import simulations
    from tui.views.report import simulation

    seed = random.randrange(1_000_000) if seed is None else seed
    comparison = Comparison(cases(open_fight(name), given, vary, seed), plain=plain)
    try:
        _play(comparison, fights, seed)
    except KeyboardInterrupt:
        # The rows get on together, so what there is can be compared already.
        if vary is not None and not as_json and (rows := comparison.rows()):
            print_lines(simulations(rows, width()))
        raise
    rows = comparison.rows()
    objects = [asdict(row.report) | {"seed": seed} for row in rows]
    if as_json and vary is None:
        print_json(objects[0])
    elif as_json:
        print_json(
            [
                each | {"value": row.value, "within_noise": [rows[n].value for n in row.alike]}
                for each, row in zip(objects, rows, strict=True)
            ]
        )
    elif vary is None:
        print_lines(simulation(rows[0].report, width()))
    else:
        print_lines(simulations(rows, width()))


def _play(comparison: "Comparison", fights: int, seed: int) -> None:
    total = fights * len(comparison.simulators)
    with _progress(), closing(comparison.play(fights, seed)) as progress:
        for done in progress:
            if not done:
                _show(tr("sim.first_round", round=comparison.simulators[0].round))
            elif total > fights:
                _show(tr("compare.progress", done=done, fights=total))
            else:
                share = results.percent(comparison.tallies[0].results["heroes"] / done)
                _show(tr("sim.progress", done=done, fights=fights, share=share))


@contextmanager
def _progress() -> Iterator[None]:
    try:
        yield
    finally:
        _show("")


def _show(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{text}\x1b[K", err=True, nl=False, color=True)
