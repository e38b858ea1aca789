"""The names that a shell can complete. They are only read."""

import os
import shlex
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from bestiary.library import Bestiary
from encounters.core.spelling import clean
from encounters.core.wording import Refusal
from encounters.storage.home import Home
from encounters.systems import SYSTEMS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def starting_with(typed: str, names: Iterable[str]) -> "list[CompletionItem]":
    # Imported here, so that only completing pays for it.
    from click.shell_completion import CompletionItem

    wanted = typed.lstrip("'\"").casefold()
    fitting = sorted({clean(name) for name in names if name.casefold().startswith(wanted)})
    # Bash puts a word on the line as it gets it. The other shells quote for themselves.
    is_bash = os.environ.get("_KAMPFRUNDE_COMPLETE") == "bash_complete"
    return [CompletionItem(_for_bash(name) if is_bash else name) for name in fitting]


def _for_bash(name: str) -> str:
    return name if all(sign.isalnum() or sign in "-_." for sign in name) else shlex.quote(name)


class Named(click.types.StringParamType):
    """Any text will do, and those of the data folder are offered."""

    def __init__(self, names: Callable[[Home, click.Context], Iterable[str]]) -> None:
        self._names = names

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        with suppress(Refusal):
            return starting_with(incomplete, self._names(Home(ctx.meta.get("home")), ctx))
        return []


def _entries(home: Home, context: click.Context) -> Iterable[str]:
    rules = context.params.get("rules") or (context.parent and context.parent.params.get("rules"))
    bestiary = Bestiary(home)
    keys = [key for key in SYSTEMS if rules not in SYSTEMS or key == rules]
    return (entry.name for key in keys for entry in bestiary.entries(key).values())


FIGHT = Named(lambda home, _: (path.stem for path in home.fight_files()))
ENTRY = Named(_entries)
