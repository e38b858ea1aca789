"""Putting one command together: first its parameters, then whatever its rule asks.

Nothing happens to the fight until the last answer, so giving up costs nothing. A composition
never changes, so one that is refused leaves the question before it as it was.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from encounters.commands.language import STRIKE, Command
from encounters.core.actions import Action
from encounters.core.model.state import Roller
from encounters.core.params import Context, Param, Pick
from encounters.core.play.history import HistoryChange
from encounters.core.play.scene import Forbidden
from encounters.core.questions import Answer, Choice, Question, Roll
from encounters.core.wording import Msg
from encounters.table.encounter import Encounter
from encounters.table.rehearsal import Pending
from encounters.tactics.proposals import AUTO

if TYPE_CHECKING:
    from encounters.table.correction import CorrectionPreview


class Composition(Struct, frozen=True):
    command: Command
    # Whether optional parameters are offered. On a command line they are not.
    guided: bool = False
    # Who rolls, where the GM overrules who usually does.
    dice: Roller | None = None
    # Optional parameters that have been answered or passed over.
    settled: frozenset[str] = frozenset()
    # Where a step back leads.
    earlier: Composition | None = None
    # Whether it came from `earlier` by a modifier, which is no step unless the rules object.
    is_aside: bool = False
    # A parameter of a corrected step that is asked for again.
    reopens: Param | None = None
    # Whether the GM has seen what a correction changes.
    confirmed: bool = False
    # Whether the turn is passed on afterwards, if nobody has anything left to do in it.
    passes_turn: bool = False
    # Whether a player has declared it, and the lines that they declared to follow it.
    declared: bool = False
    then: tuple[str, ...] = ()

    def giving(self, param: Param, *words: str) -> Composition:
        """With a parameter answered or, with no words, passed over."""
        command = self.command.having(param.name, *words)
        return replace(self, command=command, settled=self.settled | {param.name}, earlier=self)

    def modifying(self, param: Param, *words: str) -> Composition:
        command = self.command.having(param.name, *words)
        return replace(self, command=command, earlier=self, is_aside=True)

    def answering(self, pending: Pending, answer: Answer) -> Composition:
        return replace(self, command=pending.answered(answer), earlier=self)

    def confirming(self, preview: CorrectionPreview) -> Composition:
        return replace(self, command=preview.command, confirmed=True, earlier=self)

    def rolled_by(self, dice: Roller) -> Composition:
        return replace(self, dice=dice)

    def forced(self) -> Composition:
        return replace(self, command=self.command._replace(force=True))

    def back(self) -> Composition | None:
        return self.earlier and replace(self.earlier, dice=self.dice)

    def asks(self, question: Question) -> bool:
        """Whether a question goes to the GM, and not to the program's dice."""
        if isinstance(question, Choice) and (self.command.verb == AUTO or self.declared):
            return question.who.side == "heroes" or question.who.roller == "table"
        if not isinstance(question, Roll):
            return True
        if self.dice:
            return self.dice == "table"
        return question.who is not None and question.who.roller == "table" and not question.chore


class Override(Struct, frozen=True):
    """The rules forbid it, and the GM may insist."""

    reason: Msg


class Request(Struct, frozen=True):
    """A composition that cannot go on, and what it needs."""

    composition: Composition
    action: Action
    context: Context
    need: Param | Pending | Override | CorrectionPreview


# Undo, redo and strike have no rule and ask for nothing of their own.
_NO_ACTION = Action(STRIKE, lambda scene: None, acts=False)


def carry_on(encounter: Encounter, composition: Composition) -> Request | HistoryChange:
    """Go as far as it gets. Once nothing more is needed, the command is carried out and saved."""
    command, language = composition.command, encounter.language_for(composition.command)
    action = language.actions.get(command.verb, _NO_ACTION)
    stage = encounter.stage(command)
    context = (
        Context(language.system, stage, None, {})
        if action is _NO_ACTION
        else language.context(command, stage)
    )
    try:
        need = _open_param(composition, action, context) or _attempt(encounter, composition)
    except Forbidden as forbidden:
        objected = replace(composition, is_aside=False)
        return Request(objected, action, context, Override(forbidden.rule))
    if isinstance(need, HistoryChange):
        return need
    if composition.is_aside and composition.earlier:
        composition = replace(composition, earlier=composition.earlier.earlier, is_aside=False)
    if isinstance(need, Pick) and need.implied and len(options := need.options(context)) == 1:
        return carry_on(
            encounter,
            replace(composition.giving(need, options[0].value), earlier=composition.earlier),
        )
    if isinstance(need, Pending):
        # The program's dice are kept, so that changing a modifier does not roll them again.
        again = need.suggestion and replace(need.suggestion, reopened=True)
        composition = replace(composition, command=need.answered(again) if again else need.command)
    return Request(composition, action, context, need)


def _attempt(
    encounter: Encounter, composition: Composition
) -> Pending | CorrectionPreview | HistoryChange:
    """A correction that reaches beyond its own step is shown before it is saved."""
    command = composition.command
    reaches_on = (
        0 < command.step < encounter.history.length
        or command.verb not in encounter.language.actions
    )
    if command.step and reaches_on and not composition.confirmed:
        return encounter.preview_correction(command._replace(drops=True), composition.asks)
    return encounter.submit(command, composition.asks)


def _open_param(composition: Composition, action: Action, context: Context) -> Param | None:
    command = composition.command
    # Said at once, and not after the GM has answered everything else.
    if (
        context.by
        and not command.force
        and (reason := action.obstacle(context.system, context.fight, context.by))
    ):
        raise Forbidden(reason)
    for param in action.params:
        if param.name in composition.settled:
            continue
        wanted = param.is_needed(command.args) or (composition.guided and param.is_asked(context))
        if param is composition.reopens or (wanted and param.name not in command.args):
            return param
    return None
