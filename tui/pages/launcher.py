"""Getting a fight onto the screen."""

from bestiary.library import Bestiary
from bestiary.starter import demo_script
from encounters.commands.language import Command
from encounters.core.wording import tr
from encounters.table.encounter import Encounter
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


def open_demo(host: Host, workspace: Workspace, rules: str) -> None:
    """Resume the demo or, if it has ended, set it up afresh."""
    name = f"demo-{rules}"
    encounter = workspace.encounter(name, rules, demo=True)
    if encounter.fight.phase == "ended":
        workspace.home.discard(name)
        encounter = workspace.encounter(name, rules, demo=True)
    if not encounter.history.can_undo:
        shipped = Bestiary(workspace.home, as_shipped=True)
        set_up = Encounter(workspace.home, name, shipped, rules=rules, demo=True, rng=workspace.rng)
        set_up.run(demo_script(rules))
        encounter.refresh()
    host.open(FightPage(host, workspace, encounter))
