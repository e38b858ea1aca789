"""`party`: all that the party's page does, for scripts."""

from random import Random

import click

from encounters.core.spelling import find, unknown
from encounters.core.wording import Refusal
from encounters.party.ledger import known_parties
from encounters.party.view import UNNAMED
from encounters.systems import SYSTEMS
from encounters.table.encounter import Encounter
from tui.cli.base import Group, json_option, rules_option, upgraded_home
from tui.cli.fights import print_fight, run_script
from tui.pages.workspace import Workspace

_party_option = click.option("--party", "name", metavar="NAME", help="help.party_option")


def _open(
    name: str | None, rules: str | None, *, founds: bool, seed: int | None = None
) -> Encounter:
    workspace = Workspace(upgraded_home(), Random(seed))
    known = [
        each for each in known_parties(workspace.settled(rules)) if rules in (None, each.rules)
    ]
    wanted = "" if name == UNNAMED else name
    fitting = [
        each for each in known if wanted in (None, each.name) or find(wanted or "", [each.name])
    ]
    systems = {each.rules for each in fitting} or {rules or ""}
    if len(systems) > 1 or not all(systems):
        raise Refusal("cli.which_rules", systems=" | ".join(SYSTEMS))
    if name and not (fitting or founds):
        raise unknown(name, (each.name or UNNAMED for each in known), "a_party")
    return workspace.camp(fitting[0].name if fitting else wanted or "", systems.pop())


@click.group(cls=Group, help="help.party")
def party() -> None:
    pass


@party.command(help="help.party_show")
@_party_option
@rules_option
@json_option
def show(name: str | None, rules: str | None, as_json: bool) -> None:
    print_fight(_open(name, rules, founds=False), as_json=as_json)


@party.command(help="help.party_run")
@click.argument("file", default="-", type=click.Path(readable=False))
@_party_option
@rules_option
@click.option("--seed", type=int, metavar="N", help="help.seed")
def run(file: str, name: str | None, rules: str | None, seed: int | None) -> None:
    run_script(_open(name, rules, founds=True, seed=seed), file)
