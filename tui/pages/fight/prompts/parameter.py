"""The prompts for a parameter that is typed, picked from a list, or yes or no."""

from collections.abc import Callable, Iterable
from functools import partial

from encounters.commands.language import split
from encounters.completion import complete_word
from encounters.composition import Request
from encounters.core.params import Flag, Number, Param, Pick, Values, Words
from encounters.core.spelling import fold
from encounters.core.wording import Refusal, known, label, say, title, tr
from tui.kit.keys import Binding, Intent
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.text import Line, plain
from tui.pages.fight.prompts.outlook import brief_odds
from tui.pages.fight.prompts.stage import back_key, heading
from tui.pages.fight.session import Session

# Takes the parameter's words, or none to pass over it.
Give = Callable[..., Intent]


def question(request: Request, param: Param, aside: str = "") -> str:
    own = f"ask.{request.action.verb}_{param.name}"
    return tr(own) if known(own) else title(label(param.name)) + (f" ({aside})" if aside else "")


class TypedPrompt(TextPrompt):
    def __init__(
        self, request: Request, param: Param, give: Give, keys: Callable[[], list[Binding]]
    ) -> None:
        self._param, self._give, self._keys = param, give, keys
        self._note, context = "", request.context
        suggest = partial(_starting, [])
        if isinstance(param, Values):
            names = [f"{key}=" for key in param.keys(context)]
            suggest = partial(complete_word, names)
            pairs = tr("fight.pairs", example=f"{names[0]}-2")
            self._note = tr("fight.this_one") if param.required else pairs
        elif isinstance(param, Words) and param.suggest:
            suggest = partial(_starting, [say(label(word)) for word in param.suggest(context)])
        asked = question(request, param, "" if param.required else tr("fight.optional"))
        only = "0123456789-" if isinstance(param, Number) else ""
        super().__init__(heading(request), f"{asked}:", self._entered, only=only, suggest=suggest)

    def _entered(self, text: str) -> Intent:
        if not text and self._param.required:
            raise Refusal("fight.type_something")
        if isinstance(self._param, Values):
            return self._give(*split(text))
        return self._give(text) if text else self._give()

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), *self._keys()]

    def info(self, width: int) -> list[Line]:
        return [plain(f" {self._note}", "faint")] if self._note else []


def _starting(words: Iterable[str], typed: str) -> list[str]:
    return [word for word in words if fold(word).startswith(fold(typed)) and word != typed]


class PickPrompt(ListPrompt):
    def __init__(self, session: Session, request: Request, param: Pick | Flag, give: Give) -> None:
        self._session = session
        name = heading(request)
        if isinstance(param, Flag):
            words = {word: say(label(word)) for word in ("no", "yes")}
            items = [Item(text, partial(give, word), text[0]) for word, text in words.items()]
        else:
            items = self._options(request, param, give)
        super().__init__(name if param.required else f"{name}: {question(request, param)}", items)
        if isinstance(param, Pick) and not param.required and not request.action.strikes:
            self.items.insert(0, Item(tr("key.skip"), give))

    def _options(self, request: Request, param: Pick, give: Give) -> list[Item]:
        def odds(value: str) -> str:
            command = request.composition.command.having(param.name, value)
            return brief_odds(self._session, command) if request.action.strikes else ""

        options = param.options(request.context)
        if not options:
            raise Refusal("fight.nothing_to_pick", what=heading(request))
        return [
            Item(say(o.name), partial(give, o.value), o.key, partial(odds, o.value))
            for o in options
        ]

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), back_key(self._session)]
