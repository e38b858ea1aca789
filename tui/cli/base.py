"""What all commands share: the data folder, the language, and help and errors in that language.

A command's `help`, and an option's, is a catalogue key.
"""

import json
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click
import msgspec

from bestiary.library import Bestiary
from encounters.core.spelling import clean, pick, printable, unknown
from encounters.core.wording import LANGUAGES, Refusal, known, listed_in, say, tr, use_language
from encounters.storage.home import Home
from encounters.storage.settings import read_settings
from encounters.systems import SYSTEMS
from encounters.table.encounter import Encounter
from encounters.table.upgrade import upgrade_house_rules
from tui.cli.completion import FIGHT, starting_with
from tui.kit.text import use_ascii

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def preferred_language(folder: Home | None = None) -> str:
    """The variable, else the settings, else the locale. Faulty settings are named elsewhere."""
    saved = ""
    with suppress(Refusal, OSError):
        saved = read_settings(folder.settings).language if folder else ""
    locale = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, (os.environ.get("KAMPFRUNDE_LANG"), saved, *locale)), "")
    return "de" if chosen.lower().startswith("de") else "en"


def home() -> Home:
    return Home(click.get_current_context().meta.get("home"))


def upgraded_home() -> Home:
    """For the GM's commands. Those that only follow a fight write nothing."""
    for notice in upgrade_house_rules(home()):
        click.echo(say(notice), err=True)
    try:
        read_settings(home().settings)
    except Refusal as refusal:
        click.echo(printable(tr("settings.unused", why=refusal.reason)), err=True)
    return home()


def open_fight(name: str, **options: Any) -> Encounter:
    folder = upgraded_home()
    return Encounter(folder, name, Bestiary(folder), **options)


def print_json(data: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(data), ensure_ascii=False, indent=2))


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    meta = context.meta
    if value:
        meta[str(option.name)] = value
    if option.name == "ascii" and value:
        use_ascii(True)
    elif option.name != "ascii":
        use_language(meta.get("lang") or preferred_language(Home(meta.get("home"))))


def _shared_option(name: str, **settings: Any) -> click.Option:
    return click.Option(
        [f"--{name}"],
        help=f"help.{name}",
        is_eager=True,
        expose_value=False,
        callback=_remember,
        **settings,
    )


class RulesKey(click.ParamType[str]):
    name = "|".join(SYSTEMS)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return pick(value, SYSTEMS, "rules")

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        return starting_with(incomplete, SYSTEMS)


def _end_with_input(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    """For a process that the GM's program starts, and that ends with it."""

    def wait() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    if wanted:
        Thread(target=wait, daemon=True).start()


attached_option = click.option(
    "--attached", is_flag=True, hidden=True, expose_value=False, callback=_end_with_input
)
fight_argument = click.argument("name", type=FIGHT)
rules_option = click.option("--rules", type=RulesKey(), help="help.rules_option")
json_option = click.option("--json", "as_json", is_flag=True, help="help.json")


class Subcommand(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self.params += [
            _shared_option("home", metavar="DIR"),
            _shared_option("lang", type=click.Choice(LANGUAGES, case_sensitive=False)),
            _shared_option("ascii", is_flag=True),
        ]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        option = super().get_help_option(ctx)
        if option:
            # After --lang, wherever that stands.
            option.is_eager, option.help = False, "help.help"
        return option

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """Some shells show the help beside each word."""
        items = super().shell_complete(ctx, incomplete)
        for item in items:
            item.help = tr(item.help) if item.help and known(item.help) else item.help
        return items

    def get_short_help_str(self, limit: int = 45) -> str:
        return tr(str(self.help))

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        usage = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, usage, f"{tr('cli.usage')}: ")
        formatter.write_paragraph()
        formatter.write_text(tr(str(self.help)))
        if isinstance(self, Group):
            with formatter.section(tr("cli.commands")):
                formatter.write_dl([(n, tr(str(c.help))) for n, c in self.all_commands().items()])
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and not p.hidden]
        with formatter.section(tr("cli.options")):
            formatter.write_dl([(_spelt(option, ctx), tr(str(option.help))) for option in options])
        if known(key := f"example.{'_'.join(ctx.command_path.split()[1:]) or 'program'}"):
            with formatter.section(tr("cli.example")):
                # Unwrapped, so that it can be copied.
                formatter.write("".join(f"  {line}\n" for line in tr(key).splitlines()))
        if not ctx.parent:
            with formatter.section(tr("cli.statuses")):
                formatter.write_dl([(each, tr(f"exit.{each}")) for each in listed_in("exit")])
            formatter.write_paragraph()
            formatter.write(
                tr("cli.manual", path=str(Path(sys.prefix, "share", "kampfrunde"))) + "\n"
            )


def _spelt(option: click.Option, context: click.Context) -> str:
    return ", ".join(sorted(option.opts, key=len)) + (
        "" if option.is_flag else f" {option.make_metavar(context)}"
    )


class Group(Subcommand, click.Group):
    command_class = Subcommand
    # Those that are loaded only once a word names none of the commands that it has.
    load_others: Callable[[], Sequence[click.Command]] = tuple

    def all_commands(self) -> Mapping[str, click.Command]:
        for command in self.load_others():
            self.add_command(command)
        return self.commands

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self.all_commands())

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        commands = self.commands if args[0] in self.commands else self.all_commands()
        name = args[0] if ctx.resilient_parsing else pick(args[0], commands, "a_command")
        return super().resolve_command(ctx, [name, *args[1:]])


def complaint(error: click.ClickException) -> str:
    """Click's objection in one line of the user's language."""
    context = getattr(error, "ctx", None)
    advice = tr("cli.see_help", command=context.command_path if context else "kampfrunde")
    if isinstance(error, click.NoSuchOption) and context:
        options = (name for param in context.command.params for name in param.opts)
        return str(unknown(error.option_name, options, "option"))
    if isinstance(error, click.BadParameter) and error.param and context:
        name = (
            error.param.opts[0]
            if error.param.opts[0][0] == "-"
            else error.param.human_readable_name
        )
        if isinstance(error, click.MissingParameter):
            return f"{tr('cli.missing', name=name)} {advice}"
        return tr("cli.bad_value", name=name, allowed=_allowed(error.param, context))
    return f"{tr('cli.misused', detail=clean(error.format_message()))} {advice}"


def _allowed(param: click.Parameter, context: click.Context) -> str:
    if isinstance(param.type, click.IntRange):
        return tr("allowed.whole", least=param.type.min or 0, most=param.type.max or 0)
    return param.make_metavar(context)
