"""`log`: what happened in a fight, once or as it happens."""

import os
import select
import sys
import time
from collections.abc import Iterable

import click

from encounters.core.wording import Refusal
from encounters.follower import Follower
from encounters.log import feed
from encounters.log.entries import LogEntry, gm_entries
from encounters.log.formats import FORMATS, Format, PlainText
from encounters.log.players import player_entries
from tui.cli.base import Subcommand, home
from tui.cli.printer import colourful, styled, width
from tui.kit.text import shown
from tui.views.log import entry_lines

_POLL_SECONDS = 0.04


class _Terminal(PlainText):
    """The text format in the colours of the app."""

    def entry(self, entry: LogEntry) -> str:
        lines = ("".join(styled(*span) for span in line) for line in entry_lines(entry, width()))
        return "".join(f"{line}\n" for line in lines)


@click.command(cls=Subcommand, help="help.log")
@click.argument("name", required=False)
@click.option("--gm", is_flag=True, help="help.gm")
@click.option("--follow", is_flag=True, help="help.follow")
@click.option(
    "--format", "kind", type=click.Choice(list(FORMATS)), default="text", help="help.format"
)
def log(name: str | None, gm: bool, follow: bool, kind: str) -> None:
    read = gm_entries if gm else player_entries
    writer = _Terminal() if kind == "text" and colourful() else FORMATS[kind]()
    follower = Follower(home(), name)
    follower.poll()
    if follower.file and follower.file.exists:
        _write(writer, feed.so_far(follower.file.history, read), follower.name)
    elif not follow:
        raise home().no_such_fight(name) if name else Refusal("cli.nothing_in_play")
    complaint = ""
    while follow and not _reader_gone():
        time.sleep(_POLL_SECONDS)
        try:
            other, turnovers = follower.poll()
        except Refusal as refusal:
            # The GM may be restoring the file just now, so say it once and stay.
            if complaint != (complaint := str(refusal)):
                click.echo(complaint, err=True)
            continue
        if other and not name and follower.file:
            _write(writer, feed.so_far(follower.file.history, read), follower.name)
        elif other or turnovers:
            entries = (entry for turnover in turnovers for entry in feed.news(turnover, read))
            _write(writer, entries, follower.name if other else None)


def _write(writer: Format, entries: Iterable[LogEntry], opening: str | None) -> None:
    text = (writer.opening(opening) if opening else "") + "".join(map(writer.entry, entries))
    click.echo(shown(text) if isinstance(writer, PlainText) else text, nl=False)


def _reader_gone() -> bool:
    """A closed pipe or terminal, which would otherwise go unnoticed until the next step."""
    if os.name != "posix":
        return False
    poller = select.poll()
    poller.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll(0))
