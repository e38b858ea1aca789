"""The screens' lines on an ordinary terminal, or in a pipe."""

import os
import shutil
import sys
from collections.abc import Iterable

import click

from encounters.core.spelling import printable
from tui.kit.text import PALETTE, Line, shown


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 100


def colourful() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def styled(text: str, look: str) -> str:
    colour, attributes = PALETTE[look]
    if not look or not colourful():
        return text
    return click.style(text, colour, **dict.fromkeys(attributes, True))


def print_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        click.echo("".join(styled(shown(printable(text)), look) for text, look in line).rstrip())
