"""`run`, `list` and `show`: fights without a screen."""

import sys
from pathlib import Path
from random import Random

import click

from encounters.core.wording import Refusal
from encounters.log import feed, summary
from encounters.log.entries import gm_entries
from encounters.log.formats import PlainText
from encounters.storage.text import decode, read_limited
from encounters.systems import SYSTEMS
from tui.cli.base import Subcommand, home, json_option, open_fight, print_json, rules_option
from tui.cli.printer import print_lines, width
from tui.views import fight_list
from tui.views.grid import banner, grid_for
from tui.views.lineup import lineup_of, scores_of
from tui.views.party import party_lines


@click.command(cls=Subcommand, help="help.run")
@click.argument("name")
@click.argument("file", default="-")
@rules_option
@click.option("--seed", type=int, metavar="N", help="help.seed")
def run(name: str, file: str, rules: str | None, seed: int | None) -> None:
    if rules is None and not home().fight(name).exists():
        why = home().no_such_fight(name).reason
        raise Refusal("cli.needs_rules", why=why, systems=" | ".join(SYSTEMS))
    encounter = open_fight(name, rules=rules, rng=Random(seed))
    script = decode(read_limited(sys.stdin.buffer if file == "-" else Path(file), file), file)
    text = PlainText(width())
    for change in encounter.run(script):
        click.echo("".join(map(text.entry, feed.news(change, gm_entries))), nl=False)


@click.command("list", cls=Subcommand, help="help.list")
@json_option
def list_fights(as_json: bool) -> None:
    fights = home().fights()
    if as_json:
        print_json([fight_list.as_data(fight) for fight in fights])
    else:
        print_lines(fight_list.table(fights, width()))


@click.command(cls=Subcommand, help="help.show")
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    encounter = open_fight(name)
    system, fight = encounter.system, encounter.up_to_date()
    if as_json:
        print_json(summary.snapshot(name, system, fight))
        return
    ended = fight.phase == "ended"
    lineup = scores_of(system, encounter.history) if ended else lineup_of(system, fight)
    print_lines([banner(name, system, fight, width()), *grid_for(lineup, width()).whole()])
    if ended and (heroes := party_lines(system, fight, width())):
        print_lines([(), *heroes])
