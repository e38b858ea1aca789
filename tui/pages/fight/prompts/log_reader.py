"""Reading back through the roll log, with one step chosen."""

from collections.abc import Sequence
from functools import partial

from encounters.commands.language import AMEND, STRIKE
from encounters.core import limits
from encounters.core.play.history import History, Step
from encounters.core.spelling import fold
from encounters.core.wording import Refusal, label, say, tr
from encounters.log.entries import gm_entries
from tui.kit.keys import Binding, Intent, Keys, arrows, bind
from tui.kit.prompts import Prompt, TextPrompt
from tui.kit.text import Line, rule
from tui.pages.fight.intents import Ask, Cancel
from tui.pages.fight.prompts.step import StepPrompt, nearest_deed, strike_out
from tui.pages.fight.session import Session


class LogReader(Prompt):
    """The place is kept as a step and a line in it, so new steps do not move what is being read."""

    wants_room = True

    def __init__(self, session: Session, pages_back: int = 0) -> None:
        super().__init__(tr("key.log").capitalize())
        self._session, self._log = session, session.log
        self._wanted = ""
        self._read: tuple[History, list[Step]] | None = None
        history = session.encounter.history
        self._chosen = (nearest_deed(history, history.length, -1) or history.length) - 1
        self._top = self._end()
        self._page(-pages_back)

    @property
    def _steps(self) -> Sequence[Step]:
        history = self._session.encounter.history
        if self._read is None or self._read[0] is not history:
            self._read = history, history.steps()
        return self._read[1]

    def _end(self) -> tuple[int, int]:
        return self._moved((len(self._steps), 0), 1 - self._log.height)

    def _moved(self, place: tuple[int, int], by: int) -> tuple[int, int]:
        steps = self._steps
        step, line = min(place[0], len(steps)), place[1] + by
        while line < 0 and step > 0:
            step -= 1
            line += len(self._log.lines(steps[step]))
        while step < len(steps) and line >= len(self._log.lines(steps[step])):
            line -= len(self._log.lines(steps[step]))
            step += 1
        return step, max(0, line)

    def _page(self, pages: int) -> None:
        if pages:
            self._top = min(self._end(), self._moved(self._top, pages * (self._log.height - 2)))
            self._chosen = self._top[0]

    def _choose(self, index: int) -> None:
        """And scroll as far as it takes to show that step, from its beginning."""
        self._chosen = index = max(0, min(index, len(self._steps) - 1))
        lowest = self._moved((index + 1, 0), 1 - self._log.height)
        self._top = min((index, 0), max(self._top, lowest))

    def _to_deed(self, direction: int) -> None:
        history = self._session.encounter.history
        number = nearest_deed(history, min(history.length, self._chosen + 1 + direction), direction)
        self._choose(number - 1 if number else self._chosen + direction)

    def bindings(self) -> list[Binding]:
        pages: Keys = {"pageup": partial(self._page, -1), "pagedown": partial(self._page, 1)}
        ends: Keys = {"home": partial(self._choose, 0), "end": partial(self._choose, limits.STEPS)}
        steps: Keys = {
            "left": partial(self._choose, self._chosen - 1),
            "right": partial(self._choose, self._chosen + 1),
        }
        matches = {"n": partial(self._seek, -1), "N": partial(self._seek, 1)}
        number = self._chosen + 1
        return [
            arrows(tr("key.choose"), self._to_deed),
            Binding(steps, tr("key.every_step"), "←→", quiet=True),
            bind("e", say(label(AMEND)), lambda: Ask(StepPrompt(self._session, number))),
            bind("delete", say(label(STRIKE)), partial(strike_out, number)),
            Binding({**pages, **ends}, tr("key.page"), "PgUp PgDn"),
            bind("/", tr("key.search"), lambda: Ask(LogSearch(self))),
            Binding(matches, tr("key.next_match"), quiet=not self._wanted),
            bind("l", tr("key.enlarge"), self._enlarge),
            bind("b", tr("key.brief"), self._abridge),
            bind("q", tr("key.back"), Cancel, quiet=True),
        ]

    def _enlarge(self) -> None:
        self._log.large = not self._log.large

    def _abridge(self) -> None:
        self._log.full, self._top = not self._log.full, (self._top[0], 0)

    def search(self, text: str) -> Intent:
        """Reading goes on whether or not the text is found."""
        self._wanted = text
        try:
            self._seek(-1, len(self._steps))
        except Refusal as refusal:
            return Ask(self, warning=str(refusal))
        return Ask(self)

    def _seek(self, direction: int, start: int | None = None) -> None:
        steps, wanted = self._steps, fold(self._wanted)
        start = min(len(steps), self._chosen if start is None else start)
        for index in range(start + direction, -1 if direction < 0 else len(steps), direction):
            texts = (
                text for entry in gm_entries(steps[index]) for text in (entry.text, *entry.workings)
            )
            if any(wanted in fold(text) for text in texts):
                self._chosen, self._top = index, (index, 0)
                return
        raise Refusal("fight.not_found", text=self._wanted)

    def overlay(self, width: int, height: int) -> list[Line]:
        steps = self._steps
        step, skip = min(self._end(), self._top)
        lines: list[Line] = []
        while step < len(steps) and len(lines) - skip < height - 1:
            lines += (
                self._marked(line, chosen=step == self._chosen)
                for line in self._log.lines(steps[step])
            )
            step += 1
        place = f"{tr('fight.step', number=self._chosen + 1)} / {len(steps)}"
        return [rule(tr("fight.log"), width, place), *lines[skip:]]

    def is_outdated(self, only_added: bool) -> bool:
        return not only_added

    def _marked(self, line: Line, *, chosen: bool) -> Line:
        found = self._wanted and fold(self._wanted) in fold("".join(text for text, _ in line))
        mark = "»" if found else "│" if chosen else ""
        return ((mark, "title"), (line[0][0][1:], line[0][1]), *line[1:]) if mark else line


class LogSearch(TextPrompt):
    def __init__(self, reader: LogReader) -> None:
        super().__init__(reader.title, f"{tr('key.search').capitalize()}:", reader.search)
        self._reader = reader

    def is_outdated(self, only_added: bool) -> bool:
        return not only_added

    def overlay(self, width: int, height: int) -> list[Line]:
        return self._reader.overlay(width, height)
