"""`seats`: each hero's own address."""

import click

from encounters.core.spelling import pick, printable
from encounters.core.wording import Refusal
from encounters.storage.home import Home
from tui.cli.base import Subcommand, home, json_option, print_json
from tui.cli.completion import FIGHT


@click.command(cls=Subcommand, help="help.seats")
@click.argument("name", type=FIGHT, required=False)
@click.option("--revoke", metavar="HERO", help="help.seats_revoke")
@click.option("--trust", type=click.BOOL, metavar="yes|no", help="help.seats_trust")
@json_option
def seats(name: str | None, revoke: str | None, trust: bool | None, as_json: bool) -> None:
    from encounters.seats.register import SeatRegister, heroes_of
    from encounters.table.encounter import fight_file
    from encounters.web.registry import ServerRegistry

    folder = home()
    register, serving = SeatRegister(folder), next(iter(ServerRegistry(folder).running()), None)
    if trust is not None:
        register.trust(trust)
    if not (name := name or (serving and serving.fight) or _at_hand(folder)):
        raise Refusal("seat.no_heroes")
    (file := fight_file(folder, name)).refresh()
    if not file.exists:
        raise folder.no_such_fight(name)
    if not (heroes := heroes_of(file.header.rules, file.history.fight)):
        raise Refusal("seat.no_heroes")
    named = {who.name: hero for hero, who in heroes.items()}
    found = register.seats_for(heroes, named[pick(revoke, named, "combatant")] if revoke else None)
    if as_json:
        print_json([{"hero": seat.name, "path": f"/{seat.token}/"} for seat in found])
        return
    width = max(len(seat.name) for seat in found)
    for seat in found:
        address = serving.address_of(seat.token) if serving else f"/{seat.token}/"
        click.echo(printable(f"{seat.name:{width}}  {address}"))


def _at_hand(folder: Home) -> str | None:
    """The fight on show while it runs, and otherwise the one that was worked on last."""
    phases = {f.name: f.header.phase for f in folder.fights() if not isinstance(f.header, Refusal)}
    on_show = folder.in_play()
    return on_show if phases.get(on_show or "") == "running" else next(iter(phases), None)
