"""The question for a choice that a rule leaves to someone, such as how to defend."""

from functools import partial

from encounters.core.questions import Answer, Choice, Option
from encounters.core.wording import say, title, tr
from encounters.table.composition import Request
from encounters.table.rehearsal import Pending
from tui.kit.keys import Binding
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import Line, wrap
from tui.pages.fight.intents import Proceed
from tui.pages.fight.prompts.outlook import needed, whole
from tui.pages.fight.prompts.stage import back_key, dice_keys, replaying
from tui.pages.fight.session import Session
from tui.views.grid import brief
from tui.views.results import percent


class ChoicePrompt(ListPrompt):
    def __init__(
        self, session: Session, request: Request, pending: Pending, choice: Choice
    ) -> None:
        def item(option: Option) -> Item:
            roll, name = option.roll, say(option.name)
            if roll and not option.blocked:
                name = f"{name} {say(roll.needed or 0)} ({percent(roll.chance())})"
            answer = Answer(choice.kind, word=option.value, who=choice.who.id)
            chosen = partial(Proceed, request.composition.answering(pending, answer))
            return Item(name, chosen, option.key, dimmed=bool(option.blocked))

        self._session, self._who = session, choice.who
        self._options, best = [option for option in choice.options if option.key], choice.best
        who = brief(choice.who)
        if choice.against:
            who = tr("fight.against", name=who, other=brief(choice.against))
        items = list(map(item, self._options))
        before = (
            o for o in self._options if pending.suggestion and o.value == pending.suggestion.word
        )
        marked = self._options.index(next(before, best))
        super().__init__(f"{replaying(pending)}{title(choice.name)}: {who}", items, marked)

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), *dice_keys(self._session, self._who), back_key(self._session)]

    def info(self, width: int) -> list[Line]:
        option = self._options[self.marked]
        if option.blocked:
            return wrap(f"{say(option.blocked)}.", width, "warn")
        cost = wrap(f"{say(option.cost)}.", width, "warn") if option.cost else []
        return [*whole(needed(option.roll) if option.roll else (), width), *cost]
