"""`log` and `serve`: what happened in a fight, once or as it happens."""

import os
import select
import stat
import sys
import time

import click

from encounters.core.wording import Refusal
from encounters.log.entries import LogEntry
from encounters.log.formats import FORMATS, PlainText, markdown_text
from encounters.storage.fights import FightFile
from encounters.table.follower import Follower, LastGoodRules
from tui.cli.base import Subcommand, attached_option, home
from tui.cli.completion import FIGHT
from tui.cli.printer import colourful, styled, width
from tui.kit.text import shown
from tui.views.log import entry_lines, story_lines

_POLL_SECONDS = 0.04


class _Terminal(PlainText):
    """The text format in the colours of the app."""

    def entry(self, entry: LogEntry) -> str:
        lines = ("".join(styled(*span) for span in line) for line in entry_lines(entry, width()))
        return "".join(f"{line}\n" for line in lines)

    def line(self, entry: LogEntry) -> str:
        lines = ("".join(styled(*span) for span in line) for line in story_lines(entry, width()))
        return "".join(f"{line}\n" for line in lines)


@click.command(cls=Subcommand, help="help.log")
@click.argument("name", required=False, type=FIGHT)
@click.option("--gm", is_flag=True, help="help.gm")
@click.option("--follow", is_flag=True, help="help.follow")
@click.option("--brief", is_flag=True, help="help.brief")
@click.option("--recap", is_flag=True, help="help.recap")
@click.option(
    "--format", "kind", type=click.Choice(list(FORMATS)), default="text", help="help.format"
)
def log(name: str | None, gm: bool, follow: bool, brief: bool, recap: bool, kind: str) -> None:
    from encounters.log.transcript import log_document

    writer = _Terminal() if kind == "text" and colourful() else FORMATS[kind]()
    document = log_document(writer, gm=gm, brief=brief)
    if recap and (follow or kind not in ("text", "markdown")):
        raise Refusal("cli.recap_alone")
    follower, rules = Follower(home(), name), LastGoodRules(home())

    def write(text: str) -> None:
        click.echo(shown(text) if kind == "text" else text, nl=False)

    def write_all(file: FightFile) -> None:
        system, ended = rules.for_fight(file), file.header.ended
        if recap:
            from encounters.log.story.recap import recap as in_short

            escaped = markdown_text if kind == "markdown" else shown
            write(in_short(system, file.history, escaped, gm=gm) + "\n")
        else:
            write(document.so_far(str(follower.name), system, file.history, ended, live=follow))

    follower.poll()
    if (file := follower.file) and file.exists:
        write_all(file)
    elif not follow:
        raise home().no_such_fight(name) if name else Refusal("cli.nothing_in_play")
    complaint = ""
    while follow and not _reader_gone():
        time.sleep(_POLL_SECONDS)
        try:
            other, changes = follower.poll()
        except Refusal as refusal:
            # The GM may be restoring the file just now, so say it once and stay.
            if complaint != (complaint := str(refusal)):
                click.echo(complaint, err=True)
            continue
        if other and (file := follower.file):
            write_all(file)
        elif changes and (file := follower.file):
            write(document.news(rules.for_fight(file), file.history, changes))


def _reader_gone() -> bool:
    """A closed pipe or terminal, which would otherwise go unnoticed until the next step."""
    if os.name != "posix":
        return False
    output = sys.stdout.fileno()
    if stat.S_ISFIFO(mode := os.fstat(output).st_mode) or stat.S_ISSOCK(mode):
        poller = select.poll()
        poller.register(output, select.POLLOUT)
        return any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll(0))
    # macOS cannot poll a terminal. One that has hung up refuses even an empty write.
    try:
        os.write(output, b"")
    except OSError:
        return True
    return False


@click.command(cls=Subcommand, help="help.serve")
@click.argument("name", required=False, type=FIGHT)
@click.option("--host", default="127.0.0.1", metavar="HOST", help="help.serve_host")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="help.serve_port")
@click.option("--url", metavar="URL", help="help.serve_url")
@click.option("--new-token", is_flag=True, help="help.serve_token")
@attached_option
def serve(name: str | None, host: str, port: int | None, url: str | None, new_token: bool) -> None:
    # Imported here, so that no other command pays for the web server.
    from tui.cli.serve import run_server

    run_server(home(), name, host, port, url, new_token=new_token)
