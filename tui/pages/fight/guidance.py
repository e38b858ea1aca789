"""Telling the GM what to do next, and what a key has done that the log does not show."""

from encounters.commands.language import REDO, UNDO, Command
from encounters.core.model.state import Combatant
from encounters.core.play.history import HistoryChange
from encounters.core.wording import Refusal, say, tr
from encounters.log import feed
from encounters.log.entries import gm_entries, headline
from tui.kit.prompts import Prompt
from tui.pages.fight.session import Session
from tui.pages.fight.target import likely_target

# How many of those without a field are named.
_NAMED = 3


def guidance(session: Session) -> str:
    fight = session.fight
    if session.encounter.is_camp:
        return tr("fight.camp" if fight.order else "fight.camp_empty")
    unplaced = [
        c.name for c in fight.lineup if fight.board and c.status == "active" and not c.position
    ]
    names = (*unplaced[:_NAMED], "…") if unplaced[_NAMED:] else tuple(unplaced)
    to_place = tr("fight.unplaced", names=names) if names else ""
    if fight.phase == "preparing":
        return to_place or tr("fight.ready" if session.system.undecided(fight) else "fight.empty")
    if fight.phase == "ended":
        return tr("fight.demo_over" if session.encounter.header.demo else "fight.over")
    if not session.system.undecided(fight):
        return tr("fight.decided")
    actor = session.actor
    if actor and actor.status == "active" and (reason := session.system.hindrance(actor)):
        return tr("fight.hindered", reason=reason)
    return to_place


def confirmation(verb: str, change: HistoryChange) -> str:
    """Undo, redo and corrections leave no line at the log's end, so they say what they did."""
    if step := {UNDO: change.withdrawn, REDO: change.applied}.get(verb):
        what = headline(gm_entries(step)) or step.line
        return tr("fight.undone" if verb == UNDO else "fight.redone", what=what)
    if not change.revision:
        return ""
    lines = [entry.text for entry in feed.news(change, gm_entries)]
    way = {UNDO: [tr("fight.correction_undone")], REDO: [tr("fight.correction_redone")]}
    return " ".join([*way.get(verb, ()), *(lines or [tr("fight.no_change")])])


def idle_turn(session: Session) -> str:
    """Why the turn goes by, if nobody in it can so much as move while others fight on."""
    fight, system = session.fight, session.system
    reasons = [system.hindrance(fight.combatants[handle], moving=True) for handle in fight.turn]
    if not (reasons and all(reasons) and system.undecided(fight)):
        return ""
    return " ".join(f"{say(reason)}." for reason in reasons if reason)


def hint(session: Session, prompt: Prompt | None) -> str:
    """What gets a newcomer through a demo's first round."""
    actor = session.actor
    if not session.encounter.header.demo or session.fight.round > 1 or actor is None:
        return ""
    if prompt:
        return tr(prompt.hint) if prompt.hint else ""
    if not actor.actions_left:
        return tr("hint.spent")
    if actor.side != "heroes":
        return tr("hint.foe")
    return tr("hint.map") if _out_of_reach(session, actor) else tr("hint.hero", name=actor.name)


def _out_of_reach(session: Session, actor: Combatant) -> bool:
    enemies = [enemy.id for enemy in session.fight.enemies(actor)]
    target = likely_target(session.encounter, actor, enemies)
    try:
        session.encounter.preview(Command("attack", {"target": (f"#{target}",)}))
    except Refusal:
        return session.fight.board is not None
    return False
