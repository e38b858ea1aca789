"""The question whether to do what the rules forbid."""

from functools import partial

from encounters.core.wording import Msg, label, say, tr
from tui.kit.keys import Binding, bind
from tui.kit.prompts import Prompt
from tui.kit.text import Line, wrap
from tui.pages.fight.intents import Cancel, Proceed, Start
from tui.pages.fight.prompts.stage import back_key
from tui.pages.fight.session import Session


class OverridePrompt(Prompt):
    def __init__(self, session: Session, reason: Msg) -> None:
        super().__init__(tr("fight.forbidden"))
        self._session, self._reason = session, reason

    def bindings(self) -> list[Binding]:
        # Not Enter, which may be the tail of a burst that was meant for the action itself.
        keys = [bind("!", tr("key.force"), partial(Proceed, self._session.composition.forced()))]
        if self._session.fight.phase == "running":
            keys.append(bind("n", say(label("next")), partial(Cancel, partial(Start, "next"))))
        return [*keys, back_key(self._session)]

    def info(self, width: int) -> list[Line]:
        return wrap(f"{say(self._reason)}.", width, "warn")
