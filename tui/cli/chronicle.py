"""`chronicle`: a party's evening or campaign, for a wiki."""

import time
from contextlib import suppress

import click

from encounters.core.spelling import clean, find, unknown
from encounters.core.wording import Refusal
from tui.cli.base import Subcommand, home, rules_option
from tui.kit.text import shown

_KINDS = ("text", "markdown", "html")


def _midnight(typed: str) -> float:
    for form in ("%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y"):
        with suppress(ValueError, OverflowError):
            return time.mktime(time.strptime(typed.strip(), form))
    raise Refusal("cli.bad_date", typed=clean(typed))


@click.command(cls=Subcommand, help="help.chronicle")
@click.option("--party", "name", metavar="NAME", help="help.party_option")
@rules_option
@click.option("--since", metavar="DATE", help="help.since")
@click.option("--format", "kind", type=click.Choice(_KINDS), default="text", help="help.format")
def chronicle(name: str | None, rules: str | None, since: str | None, kind: str) -> None:
    from encounters.log.formats import FORMATS
    from encounters.log.story.document import chronicle as told
    from encounters.party.ledger import known_parties
    from encounters.party.view import UNNAMED
    from encounters.table import campaign
    from encounters.table.follower import LastGoodRules

    folder, first = home(), _midnight(since) if since else None
    fights = campaign.played(folder)
    parties = [(each.rules, each.name) for each in known_parties(folder)]
    parties += [(header.rules, header.party) for _, header in reversed(fights) if not header.demo]
    parties = [each for each in parties if rules in (None, each[0])]
    fitting = [each for each in parties if name is None or find(name, [each[1] or UNNAMED])]
    if name and not fitting:
        raise unknown(name, (party or UNNAMED for _, party in parties), "a_party")
    own = [each for each in fights if fitting and campaign.is_of(each[1], *fitting[0])]
    own = [f for f in own if f[0].shown >= first] if first else campaign.last_evening(own)
    if not own:
        raise Refusal("cli.no_fights")
    for listed in folder.fights():
        if isinstance(listed.header, Refusal) and listed.modified >= (first or own[0][0].shown):
            click.echo(shown(str(listed.header)), err=True)
    episodes = campaign.episodes(folder, own, LastGoodRules(folder).for_fight)
    for text in told(FORMATS[kind](), episodes, fitting[0][1]):
        click.echo(shown(text) if kind == "text" else text, nl=False)
