"""What `serve` tells the GM. The address alone goes to standard output, for scripts."""

import gc

import click

from encounters.core.wording import tr
from encounters.storage.home import Home
from encounters.web.server import TableServer
from tui.cli.seat_sheet import describe
from tui.kit.faults import report_fault
from tui.kit.text import shown


def run_server(
    home: Home, name: str | None, host: str, port: int | None, url: str | None, *, new_token: bool
) -> None:
    reported: set[type] = set()

    def report(error: Exception) -> None:
        """Each kind once, since every viewer keeps trying."""
        if type(error) not in reported:
            reported.add(type(error))
            click.echo(report_fault(error), err=True)

    server = TableServer(
        home, name, host, port, url, new_token=new_token, report=report, describe=describe
    )
    serving = server.serving
    reach = (
        "web.relayed" if serving.relayed else "web.public" if serving.public else "web.local_only"
    )
    notes = [tr("web.overlay_at", address=serving.address), tr(reach, port=serving.port)]
    if name and not home.fight(name).exists():
        notes.append(tr("web.awaited", name=name))

    def answering() -> None:
        click.echo(serving.address)
        click.echo(shown("\n".join([*notes, tr("web.stop")])), err=True)

    # The start is over. Streams leave circles of garbage, which hold all that they sent.
    gc.freeze()
    gc.set_threshold(2000)
    server.run(answering)
