"""The prompts for a parameter that is typed, picked from a list, or yes or no."""

import shlex
from collections.abc import Callable, Iterable
from functools import partial

from encounters.commands.language import Command
from encounters.core.params import Flag, Number, Param, Pick, Someone, Values, Words
from encounters.core.spelling import as_word, fold, split_words
from encounters.core.wording import Refusal, known, label, say, title, tr
from encounters.table.completion import complete_word
from encounters.table.composition import Request
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Intent, bind
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.text import Line, plain
from tui.pages.fight.prompts.outlook import brief_odds, share_odds
from tui.pages.fight.prompts.stage import Give, back_key, heading
from tui.pages.fight.session import Session
from tui.pages.fight.target import first_choice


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
            names = [f"{as_word(key)}=" for key in param.keys(context)]
            suggest = partial(complete_word, names)
            pairs = tr("fight.pairs", example=f"{names[0]}-2")
            own = f"note.{request.action.verb}"
            self._note = tr(own) if known(own) else pairs
        elif isinstance(param, Words) and param.suggest:
            suggest = partial(_starting, [say(label(word)) for word in param.suggest(context)])
        asked = question(request, param, "" if param.required else tr("fight.optional"))
        before = request.composition.command.args.get(param.name, ())
        editor = Editor((shlex.join if isinstance(param, Values) else " ".join)(before), fresh=True)
        only = "0123456789-" if isinstance(param, Number | Pick) else ""
        if isinstance(param, Number) and param.dice:
            only += "+wWdD"
        super().__init__(
            heading(request), f"{asked}:", self._entered, editor=editor, only=only, suggest=suggest
        )

    def _entered(self, text: str) -> Intent:
        if not text and self._param.required:
            raise Refusal("fight.type_something")
        if isinstance(self._param, Values):
            return self._give(*split_words(text))
        # The one word on offer is what was meant, and not a new thing by half its name.
        offered = self.suggestions() if isinstance(self._param, Words) and len(text) > 2 else ()
        text = offered[0] if len(offered) == 1 else text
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
        self._again = param.key
        self._is_share = isinstance(param, Pick) and param.numeric and not request.action.strikes
        if isinstance(param, Pick):
            values = [option.value for option in param.options(request.context)]
            if param.key:
                # Its key has asked for something other than what is set.
                now = " ".join(request.composition.command.args.get(param.name, ())) or param.usual(
                    request.context
                )
                self.marked = (values.index(now) + 1) % len(values) if now in values else 0
            elif not param.required and not request.action.strikes:
                self.items.insert(0, Item(tr("key.skip"), give))
            elif (usual := param.usual(request.context)) in values:
                self.marked = values.index(usual)

    def _options(self, request: Request, param: Pick, give: Give) -> list[Item]:
        def odds(value: str) -> str:
            command = request.composition.command.having(param.name, value)
            if request.action.strikes:
                return brief_odds(self._session, self._aimed(request, command))
            shares = [command.having(param.name, option.value) for option in options]
            return share_odds(self._session, shares, command) if param.numeric else ""

        options = param.options(request.context)
        if not options:
            raise Refusal("fight.nothing_to_pick", what=heading(request))
        return [
            Item(
                say(o.name), partial(give, o.value), o.key, partial(odds, o.value), bool(o.blocked)
            )
            for o in options
        ]

    def _aimed(self, request: Request, command: Command) -> Command:
        """At its likely target, if none has been chosen yet."""
        session = self._session
        target = next((p for p in request.action.params if isinstance(p, Someone)), None)
        if target is None or target.name in command.args:
            return command
        context = session.language.context(command, request.context.fight)
        handle = first_choice(session.encounter, context, target, session.selection.handle)
        return command.having(target.name, f"#{handle}")

    def info(self, width: int) -> list[Line]:
        has_odds = self._is_share and self._session.fight.phase == "running"
        return [plain(f" {tr('fight.share_legend')}", "faint")] if has_odds else []

    def takes(self, key: str) -> bool:
        return (key != self._again or bool(self.typed)) and super().takes(key)

    def bindings(self) -> list[Binding]:
        onwards = (
            [bind(self._again, tr("key.choose"), partial(self._move, 1), quiet=True)]
            if self._again
            else []
        )
        return [*super().bindings(), *onwards, back_key(self._session)]
