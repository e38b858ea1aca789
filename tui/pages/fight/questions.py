"""Which prompt asks for what an action needs next."""

from encounters.core.areas import Aim
from encounters.core.params import Cells, Flag, Param, Pick, Someone, Values, Words
from encounters.core.questions import Blank, Choice, Roll
from encounters.table.composition import Override, Request
from encounters.table.correction import CorrectionPreview
from encounters.table.rehearsal import Pending
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Intent
from tui.pages.fight.intents import Ask, Proceed
from tui.pages.fight.prompts.aim import AimPrompt
from tui.pages.fight.prompts.blank import BlankPrompt
from tui.pages.fight.prompts.cell import CellPrompt
from tui.pages.fight.prompts.choice import ChoicePrompt
from tui.pages.fight.prompts.modifiers import modifier_keys
from tui.pages.fight.prompts.override import OverridePrompt
from tui.pages.fight.prompts.parameter import PickPrompt, TypedPrompt
from tui.pages.fight.prompts.review import ReviewPrompt
from tui.pages.fight.prompts.roll import RollPrompt
from tui.pages.fight.prompts.stage import back_key, dice_keys
from tui.pages.fight.prompts.who import ask_next_target, ask_who
from tui.pages.fight.session import Session


def ask_for(session: Session, request: Request, typed: Editor | None = None) -> Ask:
    match request.need:
        case Override(reason):
            return Ask(OverridePrompt(session, reason))
        case CorrectionPreview() as preview:
            return Ask(ReviewPrompt(session, preview))
        case Pending(Roll() as roll) as pending:
            return Ask(RollPrompt(session, request, pending, roll, typed))
        case Pending(Blank() as blank) as pending:
            return Ask(BlankPrompt(session, request, pending, blank))
        case Pending(Choice(kind="target") as choice) as pending:
            return ask_next_target(session, request, pending, choice)
        case Pending(Choice() as choice) as pending:
            return Ask(ChoicePrompt(session, request, pending, choice))
    assert isinstance(request.need, Param)
    return _ask_param(session, request, request.need)


def _ask_param(session: Session, request: Request, param: Param) -> Ask:
    # The prompt stays open while modifiers change, so both go by the session's latest composition.
    def give(*words: str) -> Intent:
        return Proceed(session.composition.giving(param, *words))

    def keys() -> list[Binding]:
        if isinstance(param, Words | Values):
            return [back_key(session)]
        roller = request.context.by if request.action.strikes else None
        return [*modifier_keys(session), *dice_keys(session, roller), back_key(session)]

    match param:
        case Someone():
            return ask_who(session, request, param, give, keys)
        case Aim():
            return Ask(AimPrompt(session, request, param, give, keys))
        case Cells():
            return Ask(CellPrompt(request, param, give, keys))
        case Pick() | Flag():
            return Ask(PickPrompt(session, request, param, give))
    return Ask(TypedPrompt(request, param, give, keys))


def is_same(one: Request, other: Request) -> bool:
    """Whether both ask the same thing, whatever became of the modifiers in between."""
    if isinstance(one.need, Pending) and isinstance(other.need, Pending):
        asked = [(p.question.kind, p.place, p.later) for p in (one.need, other.need)]
        return asked[0] == asked[1]
    return one.need is other.need
