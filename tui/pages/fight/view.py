"""Everything that one frame of the fight shows, frozen."""

from msgspec import Struct

from encounters.core.model.events import Told
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.history import History, Step
from encounters.core.system import System
from encounters.core.wording import msg, tr
from encounters.table.rehearsal import Pending
from tui.kit.prompts import Prompt
from tui.pages.fight.selection import Selection
from tui.pages.fight.session import Session


class FightView(Struct, frozen=True):
    name: str
    system: System
    history: History
    # In the middle of an action, with what has come of it so far.
    fight: Fight
    unfinished: Step | None
    selection: Selection
    actor: Combatant | None
    # The open question, which may mark the map or take the log's place.
    prompt: Prompt | None
    # Whom the action in hand is aimed at.
    targets: tuple[int, ...]
    is_camp: bool
    whole_map: bool


def view_of(session: Session, prompt: Prompt | None) -> FightView:
    aimed = session.request.context.args.get("target", ()) if session.request else ()
    encounter = session.encounter
    need = session.request.need if session.request else None
    pending = need if isinstance(need, Pending) else None
    return FightView(
        f"{tr('grid.camp')} {encounter.name}".strip() if encounter.is_camp else encounter.name,
        session.system,
        session.encounter.history,
        pending.scene.fight if pending else session.fight,
        _so_far(pending) if pending else None,
        session.selection,
        session.actor,
        prompt,
        aimed if isinstance(aimed, tuple) else (aimed,),
        encounter.is_camp,
        session.whole_map,
    )


def _so_far(pending: Pending) -> Step:
    """An unfinished action for the log, with the dice that have no sentence yet."""
    events, dice = pending.scene.events, tuple(pending.scene.workings)
    dots = Told(text=msg("log.narration", text="…"), tone="note", workings=dice)
    return Step(line="", events=(*events, dots) if dice else tuple(events))
