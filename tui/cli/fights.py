"""Fights without a screen: running, showing and filing them."""

import sys
from itertools import starmap
from pathlib import Path
from random import Random

import click
from msgspec import to_builtins

from encounters.core.wording import Refusal, tr
from encounters.log import feed, summary
from encounters.log.entries import LogEntry, gm_entries
from encounters.log.formats import PlainText
from encounters.storage.home import Home
from encounters.storage.text import decode, read_limited
from encounters.systems import SYSTEMS
from encounters.table.encounter import Encounter
from encounters.table.fight_rules import as_pair, dotted, own_settings
from tui.cli.base import (
    Subcommand,
    fight_argument,
    home,
    json_option,
    open_fight,
    print_json,
    rules_option,
    upgraded_home,
)
from tui.cli.printer import print_lines, width
from tui.kit.text import wrap
from tui.pages.workspace import Workspace
from tui.views import fight_list
from tui.views.grid import banner, grid_for
from tui.views.lineup import lineup_of, scores_of
from tui.views.party import party_lines


@click.command(cls=Subcommand, help="help.run")
@fight_argument
@click.argument("file", default="-", type=click.Path(readable=False))
@rules_option
@click.option("--seed", type=int, metavar="N", help="help.seed")
def run(name: str, file: str, rules: str | None, seed: int | None) -> None:
    if rules is None and not home().fight(name).exists():
        why = home().no_such_fight(name).reason
        raise Refusal("cli.needs_rules", why=why, systems=" | ".join(SYSTEMS))
    run_script(open_fight(name, rules=rules, rng=Random(seed)), file)


def run_script(encounter: Encounter, file: str) -> None:
    script = decode(read_limited(sys.stdin.buffer if file == "-" else Path(file), file), file)
    text = PlainText(width())
    for change in encounter.run(script):
        click.echo("".join(map(text.entry, feed.news(change, gm_entries))), nl=False)
    for notice in encounter.take_notices():
        click.echo(text.entry(LogEntry("correction", notice)), nl=False)


@click.command("list", cls=Subcommand, help="help.list")
@json_option
def list_fights(as_json: bool) -> None:
    fights = home().fights()
    if as_json:
        print_json([fight_list.as_data(fight) for fight in fights])
    else:
        print_lines(fight_list.table(fights, width()))


@click.command(cls=Subcommand, help="help.show")
@fight_argument
@json_option
def show(name: str, as_json: bool) -> None:
    print_fight(open_fight(name), as_json=as_json)


def print_fight(encounter: Encounter, *, as_json: bool) -> None:
    name, system, fight = encounter.name, encounter.system, encounter.fight
    settings = own_settings(fight)
    if as_json:
        own = {"own_rules": {dotted(key): settings[key] for key in settings}} if settings else {}
        print_json(to_builtins(summary.snapshot(name, system, fight)) | own)
        return
    ended = fight.phase == "ended"
    lineup = scores_of(system, encounter.history) if ended else lineup_of(system, fight)
    if encounter.is_camp:
        name = f"{tr('grid.camp')} {name}".strip()
    print_lines(
        [
            banner(name, system, fight, width(), camp=encounter.is_camp),
            *grid_for(lineup, width()).whole(),
        ]
    )
    if pairs := tuple(starmap(as_pair, settings.items())):
        print_lines(wrap(tr("import.its_rules", rules=pairs), width(), "warn"))
    if (ended or encounter.is_camp) and (heroes := party_lines(system, fight, width())):
        print_lines([(), *heroes])


def _settled_home() -> Home:
    return Workspace(upgraded_home()).settled()


@click.command(cls=Subcommand, help="help.copy")
@fight_argument
@click.argument("new")
def copy(name: str, new: str) -> None:
    _settled_home().copy(name, new)
    click.echo(tr("cli.copied", name=name, new=new))


@click.command(cls=Subcommand, help="help.rename")
@fight_argument
@click.argument("new")
def rename(name: str, new: str) -> None:
    _settled_home().rename(name, new)
    click.echo(tr("cli.renamed", name=name, new=new))


@click.command(cls=Subcommand, help="help.delete")
@fight_argument
def delete(name: str) -> None:
    _settled_home().discard(name)
    click.echo(tr("cli.deleted", name=name))


@click.command(cls=Subcommand, help="help.restore")
def restore() -> None:
    click.echo(tr("home.restored", name=home().restore()))
