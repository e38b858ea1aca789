"""The keys that move the selection."""

from collections.abc import Sequence
from functools import partial

from encounters.core.model.state import Fight
from encounters.core.wording import tr
from tui.kit.keys import Binding, Intent, arrows
from tui.pages.fight.intents import Select
from tui.pages.fight.session import Session


def selection_keys(session: Session, fight: Fight, among: Sequence[int]) -> list[Binding]:
    """The arrows go round `among`. A handle picks anyone at all."""

    def move(step: int) -> Intent:
        return Select(session.selection.moved(among, step))

    def type_digit(digit: str) -> Intent:
        typed = session.selection.typed(fight, digit)
        return Select(typed, "" if typed.digits else tr("fight.no_handle", number=digit))

    digits = {digit: partial(type_digit, digit) for digit in "0123456789"}
    return [
        arrows(tr("key.choose"), move, quiet=True),
        Binding(digits, tr("key.handle"), "1–9", True),
    ]
