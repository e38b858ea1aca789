"""The arithmetic and the marks under a sentence of the log, as lines of text."""

import re
from collections.abc import Iterable

from encounters.core.paragraphs import fits, wrapped
from encounters.core.wording import tr
from encounters.log.entries import LogEntry

BETWEEN = " · "
_JOINTS = re.compile(r" (?=[+−=(])")
_NO_CHANGE = re.compile(r" (−?\d+) → \1$")


def sums(entry: LogEntry) -> tuple[str, ...]:
    """The arithmetic worth showing. Saves also hold changes such as `LP 14 → 14`."""
    return tuple(part for part in entry.workings if not _NO_CHANGE.search(part))


def remarks(entry: LogEntry) -> str:
    """The marks that are spelt out. Table dice carry an asterisk instead."""
    return "".join(f" [{tr(f'mark.{mark}')}]" for mark in entry.marks if mark != "table")


def fill(workings: Iterable[str], width: int) -> list[str]:
    """The arithmetic in lines. A part is broken only if it is too long for a line of its own."""
    lines: list[str] = []
    for part in workings:
        if lines and fits(lines[-1] + BETWEEN + part, width):
            lines[-1] += BETWEEN + part
        else:
            lines += _broken(part, width)
    return lines


def _broken(part: str, width: int) -> list[str]:
    """Before a sign or a bracket, so that a name stays with its number."""
    lines: list[str] = []
    for piece in _JOINTS.split(part):
        if lines and fits(f"{lines[-1]} {piece}", width):
            lines[-1] += f" {piece}"
        else:
            lines += wrapped(piece, width, "  " if lines else "", "  ")
    return lines
