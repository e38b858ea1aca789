"""Editing TOML in $EDITOR until it is right."""

import re
from collections.abc import Callable
from typing import TypeVar

import click

from encounters.core.spelling import clean
from encounters.core.wording import Refusal, tr

T = TypeVar("T")

# An editor that is really a script would otherwise be opened for ever.
_TRIES = 20


def edit_until_right(text: str, check: Callable[[str], T]) -> T | None:
    """What `check` makes of the edited text, or None if the GM changed nothing.

    Leaving a mistake as it is gives up. `check` gets empty lines in place of ours on top, so
    that its line numbers are the editor's.
    """
    problem = None
    for _ in range(_TRIES):
        said = [*map(clean, str(problem).splitlines())] if problem else [tr("cli.instructions")]
        before, text = text, _open(text, said)
        if not text.strip():
            return None
        if text.strip() == before.strip():
            break
        try:
            return check("\n" * len(said) + text)
        except Refusal as refusal:
            problem = Refusal("cli.not_saved", why=refusal.reason)
    if problem:
        raise problem
    return None


def _open(text: str, said: list[str]) -> str:
    head = "".join(f"#> {line}\n" for line in said)
    try:
        saved = click.edit(head + text, extension=".toml", require_save=False)
    except (click.ClickException, ValueError):
        raise Refusal("cli.editor_failed") from None
    return re.sub(r"\A(#>.*\n?)+", "", saved or "")
