"""The question for a number that an import lacked."""

from bestiary.supplies import suggestion
from encounters.core.questions import Answer, Blank
from encounters.core.wording import Refusal, known, label, say, tr
from encounters.table.composition import Request
from encounters.table.rehearsal import Pending
from tui.kit.keys import Binding, Intent
from tui.kit.prompts import TextPrompt
from tui.kit.text import Line, cut, wrap
from tui.pages.fight.intents import Proceed
from tui.pages.fight.prompts.stage import back_key, heading
from tui.pages.fight.session import Session
from tui.views.grid import brief


class BlankPrompt(TextPrompt):
    def __init__(self, session: Session, request: Request, pending: Pending, blank: Blank) -> None:
        def entered(text: str) -> Intent:
            if not text:
                raise Refusal("fight.type_something")
            blank.field.read(text)
            answer = Answer(blank.kind, word=text, who=blank.who.id)
            return Proceed(request.composition.answering(pending, answer))

        self._session, self._owner = session, brief(blank.who)
        key = blank.field.key
        what = tr(f"ask.missing_{key}") if known(f"ask.missing_{key}") else say(label(key))
        question = f"{cut(blank.gear, 30) or self._owner}, {what}:"
        self._offer = _listed(session, blank)
        offers = [self._offer] if self._offer else []
        super().__init__(
            heading(request), question, entered, suggest=lambda typed: [] if typed else offers
        )

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), back_key(self._session)]

    def info(self, width: int) -> list[Line]:
        offer = wrap(tr("gaps.offer", value=self._offer), width) if self._offer else []
        return [*wrap(tr("fight.missing", name=self._owner), width, "warn"), *offer]


def _listed(session: Session, blank: Blank) -> str:
    system, key = session.system, blank.field.key
    shelf, gear = session.workspace.bestiary.shelf(system), system.layout.gear(blank.who.sheet)
    return next((suggestion(system, shelf, p, key) for _, p in gear if p.name == blank.gear), "")
