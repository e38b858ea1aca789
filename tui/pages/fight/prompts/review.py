"""What a correction would change, before it is saved."""

from functools import partial

from encounters.core.play.history import Step
from encounters.core.wording import say, tr
from encounters.log.differences import differences
from encounters.log.entries import gist
from encounters.table.correction import CorrectionPreview
from tui.kit.keys import Binding, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, wrap
from tui.pages.fight.intents import Proceed
from tui.pages.fight.prompts.stage import back_key
from tui.pages.fight.session import Session


class ReviewPrompt(Prompt):
    def __init__(self, session: Session, preview: CorrectionPreview) -> None:
        number = preview.command.step
        what = tr(
            "fight.correcting"
            if preview.command.verb in session.language.actions
            else "fight.striking"
        )
        super().__init__(f"{tr('fight.step', number=number)} · {what}")
        self._session, self._preview = session, preview
        changes = differences(session.system, preview.before, preview.after, preview.handles)
        self._changes = "; ".join(changes) or tr("fight.no_change")
        revised = (
            preview.entry.steps[0] if preview.command.verb in session.language.actions else None
        )
        self._story = gist(
            revised if isinstance(revised, Step) else session.encounter.history.step(number)
        )

    def bindings(self) -> list[Binding]:
        apply = partial(Proceed, self._session.composition.confirming(self._preview))
        # Not Enter for what loses a step: it may be the tail of a burst.
        key = (
            bind("!", tr("key.drop"), apply)
            if self._preview.dropped
            else bind("enter", tr("key.apply"), apply)
        )
        return [key, back_key(self._session)]

    def info(self, width: int) -> list[Line]:
        lines = [
            *wrap(f"{self._story}.", width, "faint")[:2],
            *wrap(self._changes, width, "strong")[:6],
        ]
        for number, step, why in self._preview.dropped[:3]:
            text = tr("fight.would_drop", number=number, what=gist(step), why=say(why).rstrip("."))
            lines += wrap(text, width, "warn")
        if more := len(self._preview.dropped[3:]):
            lines += wrap(tr("fight.would_drop_more", count=more), width, "warn")
        return lines
