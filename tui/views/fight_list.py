"""Saved fights, one to a line."""

import time
from collections.abc import Sequence

from msgspec import Struct

from encounters.core.model.state import Phase
from encounters.core.wording import Refusal, label, say, tr
from encounters.storage.home import Listed
from tui.kit.text import Line, left, plain


def row(fight: Listed, width: int, *, chosen: bool = False) -> Line:
    room = max(12, min(46, width - 54))
    name = (" » " if chosen else "   ", ""), (left(fight.name, room), "chosen" if chosen else "")
    header = fight.header
    if isinstance(header, Refusal):
        return *name, (f"  {tr('home.unreadable')}", "bad")
    when = time.strftime(tr("home.date"), time.localtime(fight.modified))
    stage = left(tr(f"grid.{header.phase}", round=header.round), 13)
    size = left(tr("home.combatants", count=header.combatants), 12)
    return *name, (f"  {say(label(header.rules))}  {stage} {size} ", ""), (when, "faint")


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
