"""The command line."""

from contextlib import suppress
from functools import partial

from encounters.commands.language import HELP
from encounters.commands.usage import usage
from encounters.core.spelling import find
from encounters.core.wording import Refusal, tr
from encounters.table.completion import completions
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.prompts import TextPrompt
from tui.kit.reading import ReadingPage
from tui.kit.text import Line, fit, plain
from tui.pages.fight.help import command_help
from tui.pages.fight.intents import Cancel, Open, Run
from tui.pages.fight.session import Session


class CommandLine(TextPrompt):
    def __init__(self, session: Session, text: str = "") -> None:
        suggest = partial(completions, session.encounter)
        super().__init__(
            tr("key.command").capitalize(), ":", self._entered, editor=Editor(text), suggest=suggest
        )
        self._session, self._earlier = session, session.typed_lines
        self._recalled = len(self._earlier)

    def bindings(self) -> list[Binding]:
        keys = [*super().bindings(), arrows(tr("key.history"), self._recall, letters=False)]
        return [*keys, bind("backspace", tr("key.back"), Cancel, quiet=True)]

    def _recall(self, step: int) -> None:
        lines = [*self._earlier, ""]
        self._recalled = max(0, min(len(lines) - 1, self._recalled + step))
        self.editor.replace(lines[self._recalled])

    def _entered(self, line: str) -> Intent:
        """The line closes even if it is refused, so the rest of a burst is not typed into it."""
        if not line or line.startswith("#"):
            return Cancel()
        self._earlier[:] = [*(old for old in self._earlier if old != line), line]
        first, *words = line.split()
        if first == "?" or find(first, [HELP]):
            return Cancel(partial(self._help, words))
        return Cancel(lambda: Run(self._session.language.parse(line, self._session.fight)))

    def _help(self, words: list[str]) -> Intent:
        language = self._session.language
        verbs = [language.verb(word) for word in words if not find(word, [HELP])]
        text = partial(command_help, language, verbs=verbs)
        return Open(lambda host: ReadingPage(host, tr("key.help").capitalize(), text))

    def info(self, width: int) -> list[Line]:
        language = self._session.language
        with suppress(Refusal, IndexError, KeyError):
            action = language.actions[language.verb(self.editor.text.split()[0])]
            return [fit(plain(f" {usage(action)}", "faint"), width)]
        return [()]
