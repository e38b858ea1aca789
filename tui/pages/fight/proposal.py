"""What the tactic of whoever has the turn would do, as a line and as a command."""

import shlex

from msgspec.structs import astuple

from encounters.analysis.proposals import AUTO, Intention, intention
from encounters.commands.language import as_word
from encounters.core.model.board import cell_name
from encounters.core.model.state import Combatant
from encounters.core.wording import label, say, tr
from tui.kit.text import Line, fit
from tui.pages.fight import keymap
from tui.pages.fight.session import Session
from tui.views.grid import brief
from tui.views.results import in_brief


def proposer(session: Session) -> Combatant | None:
    """Anyone but a hero, with something left to do."""
    who, action = session.fight.active, session.language.actions[AUTO]
    return who if who and who.side != "heroes" and who.actions_left and action.yields else None


def proposal_line(session: Session, width: int) -> Line | None:
    who = proposer(session)
    if who is None or not session.system.undecided(session.fight):
        return None
    found = session.forecast.intention(who)
    text = _in_words(found) if found else "…"
    return fit(((f" {keymap.KEYS['auto']} ", "key"), (text, "strong")), width)


def _in_words(found: Intention) -> str:
    _, using, to, face = astuple(found.orders)
    parts = (
        [tr("fight.runs_to" if found.sprints else "fight.goes_to", cell=cell_name(to[0]))]
        if to
        else []
    )
    if found.odds:
        parts.append(f"{using} → {brief(found.odds.target)} {in_brief(found.odds)}")
    if found.deed:
        parts.append(say(found.deed))
    if face:
        parts.append(tr("fight.turns_to", direction=label(face)))
    return " · ".join(parts) or tr("fight.waits")


def as_line(session: Session, who: Combatant) -> str:
    fight = session.fight
    target, using, to, face = astuple(intention(session.encounter.scales, fight, who).orders)
    words = {
        "to": cell_name(to[0]) if to else "",
        "target": fight.combatants[target].name if target else "",
        "using": using,
        "face": face,
    }
    pairs = (f"{as_word(key)}={shlex.quote(word)}" for key, word in words.items() if word)
    return " ".join([as_word(AUTO), *pairs])
