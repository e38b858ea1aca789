"""The question for dice from the table."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from encounters.core.model.events import Told
from encounters.core.play.answers import objection, typed_dice
from encounters.core.questions import Answer, Roll, total
from encounters.core.wording import Refusal, label, say, tr
from encounters.table.composition import Request
from encounters.table.rehearsal import Pending
from encounters.tactics.proposals import AUTO
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Intent, bind
from tui.kit.prompts import TextPrompt
from tui.kit.text import Line
from tui.pages.fight.intents import Proceed
from tui.pages.fight.prompts.modifiers import modifier_keys
from tui.pages.fight.prompts.outlook import matchup, needed, with_odds
from tui.pages.fight.prompts.stage import as_typed, back_key, heading, replaying
from tui.pages.fight.session import Session
from tui.views.grid import brief

_VERDICT_KEYS = {"success": "h", "failure": "f", "critical": "!"}


class RollPrompt(TextPrompt):
    hint = "hint.roll"

    def __init__(
        self,
        session: Session,
        request: Request,
        pending: Pending,
        roll: Roll[Any],
        editor: Editor | None,
    ) -> None:
        """`editor` holds what was typed for this roll before a modifier changed it."""
        self._session, self._composition = session, request.composition
        self._pending, self._roll = pending, roll
        # Once a blow has been told, the action's title and odds are about something that is over.
        told = (event for event in pending.scene.events if isinstance(event, Told))
        self._goes_on = bool(pending.later) or any(t.target and t.tone != "info" for t in told)
        by = request.context.by
        # A blow that the action has drawn from someone else.
        self._goes_on |= bool(roll.target and roll.who and by and roll.who.id != by.id)
        names_both = roll.target is not None and isinstance(
            request.context.args.get("target"), tuple
        )
        # The title of a proposed turn, or of a change of turn, says nothing of who strikes whom.
        names_both |= request.action.verb == AUTO
        names_both |= request.action.verb == "next" and roll.against is not None
        dice = str(roll.dice.bare)
        question = tr("fight.rolls", name=brief(roll.who), dice=dice) if roll.who else dice
        how = tr("fight.enter_rolls")
        if roll.dice.number > 1 and not roll.judge.by_sum:
            how = tr("fight.faces", example="/".join(("7", "12", "3")[: roll.dice.number]))
        if pending.suggestion:
            how, editor = (
                tr("fight.enter_keeps"),
                editor or Editor(as_typed(pending.suggestion), fresh=True),
            )
        elif roll.adds_up and total(roll.terms):
            how = tr("fight.or_sum")
        super().__init__(
            replaying(pending)
            + (((self._goes_on or names_both) and matchup(roll)) or heading(request)),
            f"{question} ({how}):",
            self._entered,
            editor=editor,
            only="0123456789/ =",
            quiet=True,
        )

    def _entered(self, text: str) -> Intent:
        roll = self._roll
        try:
            answer = self._read(text)
        except Refusal:
            # The next digit starts over, and the action stays where it is.
            self.editor.fresh = True
            raise
        answer = replace(answer, who=roll.who.id if roll.who else 0)
        return Proceed(self._composition.answering(self._pending, answer))

    def _read(self, text: str) -> Answer:
        roll, before = self._roll, self._pending.suggestion
        if before and text == as_typed(before):
            return before
        if not text:
            return Answer(roll.kind, roll.throw(self._session.workspace.rng))
        answer = typed_dice(roll.kind, text)
        if refusal := objection(roll, answer):
            raise refusal
        return answer

    def bindings(self) -> list[Binding]:
        verdicts = [
            bind(
                _VERDICT_KEYS[word],
                say(label(word)),
                partial(self._entered, word),
                quiet=word == "critical",
            )
            for word in self._roll.judge.spoken()
        ]
        hand_over = partial(Proceed, self._composition.rolled_by("program"))
        return [
            *super().bindings(),
            *verdicts,
            bind("t", tr("key.rest_by_program"), hand_over),
            # The modifiers were on show while the target was chosen. They still work.
            *(
                replace(key, quiet=not self._pending.suggestion)
                for key in modifier_keys(self._session)
            ),
            back_key(self._session),
        ]

    def info(self, width: int) -> list[Line]:
        command = None if self._goes_on else self._pending.command
        return with_odds(self._session, command, needed(self._roll), width)
