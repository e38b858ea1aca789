"""`post`: the players' story in a Discord channel."""

import click

from encounters.core.wording import Refusal, tr
from tui.cli.base import Subcommand, attached_option, home
from tui.cli.completion import FIGHT


@click.command(cls=Subcommand, help="help.post")
@click.argument("name", required=False, type=FIGHT)
@click.option("--webhook", metavar="URL", help="help.webhook")
@attached_option
def post(name: str | None, webhook: str | None) -> None:
    from encounters.chat.poster import Poster
    from encounters.chat.store import ChatStore, checked_address

    store = ChatStore(home())
    if not (typed := webhook or store.address()):
        raise Refusal("chat.no_address")
    poster = Poster(home(), name, address := checked_address(typed))
    if webhook:
        store.keep_address(address)
    troubled = False

    def report(progress: str) -> None:
        nonlocal troubled
        if progress != "done" or troubled:
            click.echo(tr(f"chat.{progress}"), err=progress != "following")
        troubled = progress not in ("following", "done")

    poster.run(report)
