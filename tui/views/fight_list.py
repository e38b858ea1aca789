"""Saved fights, one to a line."""

import time
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from encounters.core.model.state import Phase
from encounters.core.wording import Refusal, label, say, tr
from encounters.storage.home import Listed
from tui.kit.text import Line, left, plain, rule


def row(fight: Listed, width: int, *, chosen: bool = False) -> Line:
    room = max(12, min(46, width - 54))
    name = (" » " if chosen else "   ", ""), (left(fight.name, room), "chosen" if chosen else "")
    header = fight.header
    if isinstance(header, Refusal):
        return *name, (f"  {tr('home.unreadable', why=header.reason)}", "bad")
    when = time.strftime(tr("home.date"), time.localtime(fight.modified))
    stage = left(tr(f"grid.{header.phase}", round=header.round), 13)
    size = left(tr("home.combatants", count=header.combatants), 12)
    return *name, (f"  {say(label(header.rules))}  {stage} {size} ", ""), (when, "faint")


STAGES = ("running", "preparing", "ended")


def stage(fight: Listed) -> str:
    return "ended" if isinstance(fight.header, Refusal) else fight.header.phase


def sections(fights: Sequence[Listed], chosen: int, width: int) -> tuple[list[Line], int]:
    """Under a heading for each stage. Also the line that the chosen one is on."""
    lines, at = list[Line](), 0
    for phase, part in groupby(enumerate(fights), lambda each: stage(each[1])):
        lines.append(rule(tr(f"home.{phase}"), width))
        for n, fight in part:
            at = len(lines) if n == chosen else at
            lines.append(row(fight, width, chosen=n == chosen))
    return lines, at


def table(fights: Sequence[Listed], width: int) -> list[Line]:
    return [row(fight, width) for fight in fights] or [plain(tr("home.none"))]


class FightData(Struct, omit_defaults=True):
    """What `list --json` prints of a fight: how it stands, or why it cannot be opened."""

    name: str
    rules: str | None = None
    phase: Phase | None = None
    round: int | None = None
    error: str | None = None


def as_data(fight: Listed) -> FightData:
    header = fight.header
    if isinstance(header, Refusal):
        return FightData(fight.name, error=str(header))
    return FightData(fight.name, header.rules, header.phase, header.round)
