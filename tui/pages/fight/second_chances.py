"""Which dice can be bought again."""

from encounters.commands.amendment import SecondTry, second_tries
from tui.pages.fight.session import Session


def rerolls(session: Session) -> list[SecondTry]:
    """The rolls of the last step that their owners can still pay to have again."""
    system = session.system
    tries = second_tries(system, session.encounter.history)
    return [t for t in tries if system.has_luck(t.who) and not t.answer.rejected][::-1]
