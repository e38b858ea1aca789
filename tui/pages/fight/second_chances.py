"""Which dice can be bought again."""

from encounters.commands.amendment import SecondTry, second_tries
from encounters.core.mechanics.counters import shortfall
from tui.pages.fight.session import Session


def rerolls(session: Session) -> list[SecondTry]:
    """The rolls of the last step that their owners can still pay to have again."""
    system = session.system
    tries = second_tries(system, session.encounter.history)
    return [
        t
        for t in tries
        if not (t.answer.rejected or shortfall(system.layout, t.who, system.luck, 1))
    ][::-1]
