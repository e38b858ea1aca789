"""Getting a fight onto the screen."""

from bestiary.library import Bestiary
from encounters.commands.language import Command
from encounters.core.wording import tr
from tui.kit.page import Host
from tui.pages.fight.page import FightPage
from tui.pages.workspace import Workspace


def open_fight(host: Host, workspace: Workspace, name: str, rules: str | None = None) -> None:
    """Open a fight or, given `rules`, make it. Until it starts, it has the party as it is now."""
    is_new = not workspace.home.fight(name).exists()
    encounter = workspace.encounter(name, rules)
    if is_new:
        encounter.run("")
        if encounter.sources.parties.party(""):
            encounter.submit(Command("party"))
            host.say(tr("home.party"))
    host.open(FightPage(host, workspace, encounter))


def open_party(host: Host, workspace: Workspace, name: str, rules: str) -> None:
    host.open(FightPage(host, workspace, workspace.camp(name, rules)))


def open_demo(host: Host, workspace: Workspace, which: str) -> None:
    """Resume one that ships or, if it has ended, set it up afresh."""
    home, name = workspace.home, f"demo-{which}"
    if home.fight(name).exists():
        encounter = workspace.encounter(name)
        if encounter.fight.phase != "ended" and encounter.history.can_undo:
            host.open(FightPage(host, workspace, encounter))
            return
        home.discard(name)
    # Imported here, to keep the first frame of any other fight quick.
    from bestiary.starter.examples import demo
    from encounters.table.handover.setting_up import Incoming

    shipped = Bestiary(home, as_shipped=True)
    Incoming(home, shipped, demo(which), which, name, demo=True, rng=workspace.rng).save()
    open_fight(host, workspace, name)


def open_file_as_demo(host: Host, workspace: Workspace, data: bytes, source: str) -> None:
    """Afresh each time, since whoever tries a file is likely to have changed it."""
    from encounters.table.handover.contents import read_fight
    from encounters.table.handover.setting_up import Incoming, name_for

    home, prepared = workspace.home, read_fight(data, source)
    name = home.free_name(name_for(f"demo-{name_for(source)}"))
    Incoming(home, workspace.bestiary, prepared, source, name, demo=True, rng=workspace.rng).save()
    open_fight(host, workspace, name)
