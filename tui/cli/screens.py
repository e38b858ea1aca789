"""The commands that open a screen. Pages are imported late, to keep the other commands quick."""

import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bestiary.starter import DEMOS
from encounters.core.spelling import clean, find, unknown
from encounters.core.wording import Msg, Refusal, msg, say
from encounters.storage.home import Home
from encounters.storage.settings import read_settings
from encounters.storage.text import read_limited
from encounters.systems import SYSTEMS
from encounters.table.encounter import fight_file
from encounters.table.upgrade import upgrade_house_rules
from encounters.table.verbs import shipped_language
from tui.cli.base import Group, Subcommand, fight_argument, rules_option
from tui.cli.base import home as data_folder
from tui.cli.completion import FIGHT, starting_with
from tui.pages.workspace import Workspace

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from tui.kit.shell import Shell


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _moved_keys(folder: Home) -> dict[str, str]:
    if not (typed := read_settings(folder.settings).keys):
        return {}
    from tui.pages.fight.keymap import checked

    try:
        return checked(typed, map(shipped_language, SYSTEMS))
    except Refusal as refusal:
        raise Refusal("error.in_file", path=str(folder.settings), why=refusal.reason) from None


def _run(opening: Callable[["Shell", Workspace], None], *, follows: bool = False) -> None:
    if not _has_terminal():
        raise Refusal("cli.no_terminal")
    from tui.kit.shell import Shell

    workspace, said = Workspace(data_folder()), list[Msg]()
    if not follows:
        said += upgrade_house_rules(workspace.home)
        try:
            workspace.keys = _moved_keys(workspace.home)
        except Refusal as refusal:
            said.append(msg("settings.unused", why=refusal.reason))
    notices = "\n".join(map(say, said))
    if notices:
        # The screen shows it only until the first key.
        click.echo(notices, err=True)
    shell = Shell()
    opening(shell, workspace)
    if notices:
        shell.say(notices, "warn")

    from tui.terminal.app import KampfrundeApp

    app = KampfrundeApp(shell)
    # Ending in the usual way gives the terminal its echo back.
    signal.signal(signal.SIGTERM, lambda number, _: app.exit(return_code=128 + number))
    app.run(mouse=False)
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)


@click.group(cls=Group, help="help.program", invoke_without_command=True)
@click.version_option(
    package_name="kampfrunde", message="kampfrunde %(version)s", help="help.version"
)
@click.pass_context
def home(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        from tui.pages.home import HomePage

        _run(lambda shell, workspace: shell.open(HomePage(shell, workspace)))


def _demos(context: click.Context, param: click.Parameter, typed: str) -> "list[CompletionItem]":
    return starting_with(typed, DEMOS) or click.Path().shell_complete(context, param, typed)


@click.command(cls=Subcommand, help="help.demo")
@click.argument("which", metavar="[NAME|FILE]", default=DEMOS[0], shell_complete=_demos)
@click.option("--print", "as_text", is_flag=True, help="help.print_demo")
def demo(which: str, as_text: bool) -> None:
    shipped = find(which, DEMOS)
    if not shipped and (as_text or not (Path(which).suffix or Path(which).name != which)):
        raise Refusal("error.among", why=unknown(which, DEMOS, "demo").reason, words=DEMOS)
    if shipped and as_text:
        from bestiary.starter.examples import demo_text

        click.echo(demo_text(shipped), nl=False)
        return
    from tui.pages.launcher import open_demo, open_file_as_demo

    if shipped:
        _run(lambda shell, workspace: open_demo(shell, workspace, shipped))
    else:
        data = read_limited(Path(which), source := clean(which))
        _run(lambda shell, workspace: open_file_as_demo(shell, workspace, data, source))


@click.command(cls=Subcommand, help="help.play")
@fight_argument
@rules_option
def play(name: str, rules: str | None) -> None:
    from tui.pages.launcher import open_fight

    if not _has_terminal():
        # A name or a file that will not do is the better message.
        fight_file(data_folder(), name).refresh()
    if rules or data_folder().fight(name).exists():
        _run(lambda shell, workspace: open_fight(shell, workspace, name, rules))
    else:
        from tui.pages.home import ask_for_rules

        _run(lambda shell, workspace: ask_for_rules(shell, workspace, name))


@click.command(cls=Subcommand, help="help.watch")
@click.argument("name", required=False, type=FIGHT)
def watch(name: str | None) -> None:
    from tui.pages.watch import WatchPage

    _run(lambda shell, workspace: shell.open(WatchPage(shell, workspace.home, name)), follows=True)


def open_bestiary(rules: str | None) -> None:
    from tui.pages.bestiary.browser import BestiaryPage

    key = rules or next(iter(SYSTEMS))
    _run(lambda shell, workspace: shell.open(BestiaryPage(shell, workspace.bestiary, key)))
