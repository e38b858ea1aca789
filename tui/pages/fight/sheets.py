"""The ways from a fight to the bestiary's pages, and what comes back from them.

Those pages are imported when they are opened, to keep the first frame quick.
"""

from contextlib import suppress
from functools import partial

from encounters.commands.language import Command
from encounters.commands.sources import Creature
from encounters.core.model.state import Combatant
from encounters.core.wording import Refusal, label, say, tr
from tui.kit.keys import Intent
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import cut
from tui.pages.fight.intents import Ask, Cancel, Open, Run
from tui.pages.fight.session import Session
from tui.views.grid import brief


def open_bestiary(session: Session) -> Intent:
    from tui.pages.bestiary.browser import BestiaryPage

    def join(name: str) -> Intent:
        return Run(Command("add", {"name": (name,)}))

    library, query = session.workspace.bestiary, session.selected.entry if session.selected else ""
    return Open(
        lambda host: BestiaryPage(host, library, session.system.key, query, join),
        partial(_offer_update, session, _entries(session)),
    )


def _entries(session: Session) -> dict[int, Creature | None]:
    found: dict[int, Creature | None] = {}
    for who in session.fight.lineup:
        # A faulty entry is a reason to open the bestiary, and must not stand in the way.
        with suppress(Refusal):
            found[who.id] = (
                session.workspace.bestiary.creature(session.system, who.entry)
                if who.entry
                else None
            )
    return found


def _offer_update(session: Session, before: dict[int, Creature | None]) -> Intent | None:
    fight, now = session.fight, _entries(session)
    edited = [
        fight.combatants[handle]
        for handle, entry in now.items()
        if entry and (was := before.get(handle)) and entry.sheet != was.sheet
    ]
    if not edited or fight.phase == "ended":
        return None
    run = Run(Command("update", {"who": tuple(f"#{who.id}" for who in edited)}))
    if fight.phase == "preparing" and all(who.side == "heroes" for who in edited):
        return run
    yes, no = say(label("yes")), say(label("no"))
    items = [Item(yes, lambda: run, yes[0]), Item(no, Cancel, no[0])]
    return Ask(
        ListPrompt(tr("fight.offer_update", names=cut(", ".join(map(brief, edited)), 30)), items)
    )


def edit_in_form(session: Session, who: Combatant) -> Intent:
    from tui.pages.bestiary.combatant_form import CombatantForm

    def done(pairs: tuple[str, ...], patch: str, renamed: str) -> Intent:
        changes = {key: (text,) for key, text in (("sheet", patch), ("renamed", renamed)) if text}
        return Run(Command("set", {"who": (f"#{who.id}",), "values": pairs, **changes}))

    library = session.workspace.bestiary
    others = [each.name for each in session.fight.lineup if each.id != who.id]
    return Open(lambda host: CombatantForm(host, library, session.system, who, done, others))
