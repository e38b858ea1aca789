"""What the questions of an action share: their heading, the step back, and who rolls."""

from collections.abc import Callable
from functools import partial

from encounters.core.model.state import Combatant
from encounters.core.questions import Answer
from encounters.core.wording import label, say, title, tr
from encounters.table.composition import Request
from encounters.table.rehearsal import Pending
from tui.kit.keys import Binding, Intent, bind
from tui.pages.fight.intents import Cancel, Proceed
from tui.pages.fight.session import Session
from tui.views.grid import brief

# Takes a parameter's words, or none to pass over it.
Give = Callable[..., Intent]


def heading(request: Request) -> str:
    context = request.context
    named = context.args.get("target") or context.args.get("who") or context.args.get("owner")
    handles = dict.fromkeys(named if isinstance(named, tuple) else [named] if named else [])
    whom = ", ".join(brief(context.fight.combatants[handle]) for handle in handles)
    actor = f"{brief(context.by)}: " if context.by else ""
    return f"{actor}{title(request.action.title)}" + (f" → {whom}" if whom else "")


def back_key(session: Session) -> Binding:
    earlier = session.composition.back()
    step = partial(Proceed, earlier) if earlier else Cancel
    return bind("backspace", tr("key.back"), step, quiet=not earlier)


def dice_keys(session: Session, next_to_roll: Combatant | None) -> list[Binding]:
    """The key that hands the rest of this action's dice to the other party."""
    if next_to_roll is None:
        return []
    composition = session.composition
    if (composition.dice or next_to_roll.roller) == "table":
        return [
            bind("t", tr("key.program_dice"), partial(Proceed, composition.rolled_by("program")))
        ]
    return [bind("t", tr("key.type_dice"), partial(Proceed, composition.rolled_by("table")))]


def replaying(pending: Pending) -> str:
    """What a heading opens with when it is a later step that asks."""
    return f"{tr('fight.step', number=pending.later)} · " if pending.later else ""


def as_typed(answer: Answer) -> str:
    return say(label(answer.word)) if answer.word else "/".join(map(str, answer.faces))
