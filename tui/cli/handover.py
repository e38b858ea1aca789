"""`export` and `import`: a prepared fight as a file to pass on."""

import sys
from pathlib import Path

import click

from bestiary.library import Bestiary
from encounters.core.spelling import clean
from encounters.core.wording import say, tr
from encounters.storage.text import read_limited
from tui.cli.base import Subcommand, fight_argument, open_fight, upgraded_home
from tui.cli.printer import print_lines, width


@click.command(cls=Subcommand, help="help.export")
@fight_argument
@click.option(
    "-o", "--output", type=click.Path(readable=False), metavar="FILE", help="help.export_file"
)
def export(name: str, output: str | None) -> None:
    from encounters.storage.exports import write_export
    from encounters.table.handover.writing import export_fight

    encounter = open_fight(name)
    text, notices = export_fight(encounter)
    if output in (None, "-"):
        click.echo(text, nl=False)
    else:
        write_export(encounter.home, Path(output), text.encode())
        click.echo(tr("export.written", name=name, path=clean(output)))
    for notice in notices:
        click.echo(say(notice), err=True)


@click.command("import", cls=Subcommand, help="help.import")
@click.argument("file", type=click.Path(readable=False))
@click.option("--as", "name", metavar="NAME", help="help.import_as")
def import_fight(file: str, name: str | None) -> None:
    from encounters.table.handover.contents import read_fight
    from encounters.table.handover.setting_up import Incoming, name_for
    from tui.views.handover import contents

    home, source = upgraded_home(), clean(file)
    prepared = read_fight(
        read_limited(sys.stdin.buffer if file == "-" else Path(file), source), source
    )
    if name is None:
        name = name_for(prepared.title or tr("home.default_name") if file == "-" else file)
    incoming = Incoming(home, Bestiary(home), prepared, source, name)
    lines = contents(incoming, incoming.preview(), width())
    incoming.save()
    print_lines([*lines, ()])
    click.echo(tr("import.done", name=name))
