"""What the tactic of whoever has the turn would do, as a line and as a command."""

import shlex

from msgspec.structs import astuple

from encounters.core.map.board import cell_name
from encounters.core.model.state import Combatant
from encounters.core.spelling import as_word
from encounters.core.wording import label, say, tr
from encounters.tactics.proposals import AUTO, Proposal, propose
from tui.kit.text import Line, fit, size
from tui.pages.fight import keymap
from tui.pages.fight.session import Session
from tui.views.grid import brief
from tui.views.results import in_brief


def proposer(session: Session) -> Combatant | None:
    """Anyone but a hero, with something left to do."""
    who = session.fight.active
    return who if who and who.side != "heroes" and who.actions_left else None


def proposal_line(session: Session, width: int) -> Line | None:
    who = proposer(session)
    if who is None or not session.system.undecided(session.fight):
        return None
    found = session.forecast.proposal(who)
    text = _in_words(found, by_name=True) if found else "…"
    if found and size(text) > width - 3:
        text = _in_words(found, by_name=False)
    key = keymap.key_for(session.workspace.keys, session.language, AUTO)
    return fit(((f" {key} ", "key"), (text, "strong")), width)


def _in_words(found: Proposal, *, by_name: bool) -> str:
    """Further targets are named, or only counted."""
    _, using, to, face, _ = astuple(found.orders)
    parts = []
    if to:
        gait = "runs_to" if found.sprints else "goes_to"
        gait = "flees_to" if found.flees and not found.deed else gait
        parts.append(tr(f"fight.{gait}", cell=cell_name(to[0])))
    if found.strikers:
        parts.append(tr("fight.strikers", names=tuple(map(brief, found.strikers))))
    if found.odds:
        further = "".join(f", {brief(each)}" for each in found.further_targets)
        further = f" +{len(found.further_targets)}" if further and not by_name else further
        parts.append(f"{using} → {brief(found.odds.target)} {in_brief(found.odds)}{further}")
    if found.deed:
        parts.append(say(found.deed))
    if found.further_actions:
        parts.append(tr("fight.acts_again", count=found.further_actions + 1))
    if face:
        parts.append(tr("fight.turns_to", direction=label(face)))
    text = " · ".join(parts) or tr("fight.waits")
    return f"{text} · {say(found.doubt)}" if found.doubt else text


def as_line(session: Session, who: Combatant) -> str:
    fight = session.fight
    target, using, to, face, _ = astuple(propose(session.encounter.ranking, fight, who).orders)
    words = {
        "to": cell_name(to[0]) if to else "",
        "target": fight.combatants[target].name if target else "",
        "using": using,
        "face": face,
    }
    pairs = (f"{as_word(key)}={shlex.quote(word)}" for key, word in words.items() if word)
    return " ".join([as_word(AUTO), *pairs])
