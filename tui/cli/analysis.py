"""`odds` and `simulate`. Neither changes the fight."""

import random
import sys
from contextlib import closing

import click
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from encounters.core.wording import Refusal, say, tr
from encounters.odds import Odds, odds_for_each
from tui.cli.base import Subcommand, json_option, open_fight, print_json
from tui.cli.printer import print_lines, width
from tui.views import results

_MOST_FIGHTS = 1_000_000


class _OddsData(Struct, omit_defaults=True):
    """What `odds --json` prints. Chances are exact fractions."""

    target: str
    damage: dict[int, str]
    hit: str
    expected: str
    out: str
    cannot_wound: str | None
    # The same for each further target.
    others: list["_OddsData"] = []


@click.command(cls=Subcommand, help="help.odds")
@click.argument("name")
@click.argument("command", nargs=-1, required=True)
@json_option
def odds(name: str, command: tuple[str, ...], as_json: bool) -> None:
    encounter = open_fight(name)
    parsed = encounter.resolve(encounter.language.parse(" ".join(command), encounter.fight))
    if parsed.verb not in encounter.language.actions:
        raise Refusal("error.no_odds", verb=parsed.verb)
    fight = encounter.stage(parsed)
    plan = encounter.language.plan(parsed, fight)
    found = odds_for_each(encounter.system, fight, plan, parsed.answers, force=parsed.force)
    if as_json:
        first, *others = map(_data, found)
        print_json(replace(first, others=others))
    else:
        print_lines(
            line for each in found for line in results.odds_chart(encounter.system, each, width())
        )


def _data(found: Odds) -> _OddsData:
    return _OddsData(
        found.target.name,
        {points: str(chance) for points, chance in found.damage.items()},
        str(found.hit),
        str(found.expected),
        str(found.out),
        say(found.futile) if found.futile else None,
    )


@click.command(cls=Subcommand, help="help.simulate")
@click.argument("name")
@click.option(
    "--fights", type=click.IntRange(1, _MOST_FIGHTS), default=1000, metavar="N", help="help.fights"
)
@click.option("--seed", type=int, metavar="N", help="help.seed")
@click.option("--plain", is_flag=True, help="help.plain")
@json_option
def simulate(name: str, fights: int, seed: int | None, plain: bool, as_json: bool) -> None:
    # Imported here, so that no other command pays for multiprocessing.
    from encounters.simulation import runs
    from encounters.simulation.report import report
    from encounters.simulation.simulator import Simulator
    from tui.views.report import simulation

    encounter = open_fight(name)
    simulator = Simulator(encounter.system, encounter.fight, plain=plain)
    seed = random.randrange(1_000_000) if seed is None else seed
    with closing(runs.simulate(simulator, fights, seed)) as tallies:
        try:
            for tally in tallies:
                share = results.percent(tally.results["heroes"] / max(1, tally.fights))
                so_far = tr("sim.progress", done=tally.fights, fights=fights, share=share)
                _progress(so_far if tally.fights else tr("sim.first_round", round=simulator.round))
        finally:
            _progress("")
    found = report(simulator, tally)
    if as_json:
        print_json({**msgspec.structs.asdict(found), "seed": seed})
    else:
        print_lines(simulation(found, width()))


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{text}\x1b[K", err=True, nl=False, color=True)
