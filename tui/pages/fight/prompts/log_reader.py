"""Reading back through the roll log."""

from collections.abc import Sequence
from functools import partial

from encounters.core.play.history import Step
from encounters.core.spelling import fold
from encounters.core.wording import Refusal, tr
from encounters.log.entries import gm_entries
from tui.kit.keys import Binding, Intent, Keys, arrows, bind
from tui.kit.prompts import Prompt, TextPrompt
from tui.kit.text import Line, rule
from tui.pages.fight.intents import Ask, Cancel
from tui.pages.fight.session import Session


class LogReader(Prompt):
    """The place is kept as a step and a line in it, so new steps do not move what is being read."""

    def __init__(self, session: Session, pages_back: int = 0) -> None:
        super().__init__(tr("key.log").capitalize())
        self._encounter, self._log = session.encounter, session.log
        self._wanted = ""
        self._step, self._line = self._end()
        self.scroll(pages_back * (2 - self._log.height))

    @property
    def _steps(self) -> Sequence[Step]:
        return self._encounter.history.steps()

    def _end(self) -> tuple[int, int]:
        steps = self._steps
        return self._moved(steps, len(steps), 0, 1 - self._log.height)

    def _moved(self, steps: Sequence[Step], step: int, line: int, by: int) -> tuple[int, int]:
        step, line = min(step, len(steps)), line + by
        while line < 0 and step > 0:
            step -= 1
            line += len(self._log.lines(steps[step]))
        while step < len(steps) and line >= len(self._log.lines(steps[step])):
            line -= len(self._log.lines(steps[step]))
            step += 1
        return step, max(0, line)

    def scroll(self, lines: int) -> None:
        self._step, self._line = min(
            self._end(), self._moved(self._steps, self._step, self._line, lines)
        )

    def bindings(self) -> list[Binding]:
        page = self._log.height - 2
        pages = {"pageup": partial(self.scroll, -page), "pagedown": partial(self.scroll, page)}
        ends: Keys = {"home": partial(self._jump, (0, 0)), "end": lambda: self._jump(self._end())}
        matches = {"n": partial(self._seek, -1), "N": partial(self._seek, 1)}
        return [
            arrows(tr("key.scroll"), self.scroll),
            Binding({**pages, **ends}, tr("key.page"), "PgUp PgDn"),
            bind("/", tr("key.search"), lambda: Ask(LogSearch(self))),
            Binding(matches, tr("key.next_match"), quiet=not self._wanted),
            bind("l", tr("key.enlarge"), self._enlarge),
            bind("b", tr("key.brief"), self._abridge),
            bind("q", tr("key.back"), Cancel, quiet=True),
        ]

    def _jump(self, place: tuple[int, int]) -> None:
        self._step, self._line = place

    def _enlarge(self) -> None:
        self._log.large = not self._log.large

    def _abridge(self) -> None:
        self._log.full, self._line = not self._log.full, 0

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
        start = min(len(steps), self._step if start is None else start)
        for index in range(start + direction, -1 if direction < 0 else len(steps), direction):
            texts = (
                text for entry in gm_entries(steps[index]) for text in (entry.text, *entry.workings)
            )
            if any(wanted in fold(text) for text in texts):
                self._jump((index, 0))
                return
        raise Refusal("fight.not_found", text=self._wanted)

    def overlay(self, width: int, height: int) -> list[Line]:
        steps = self._steps
        step, skip = min(self._end(), (self._step, self._line))
        lines: list[Line] = []
        while step < len(steps) and len(lines) - skip < height - 1:
            lines += map(self._marked, self._log.lines(steps[step]))
            step += 1
        return [rule(tr("fight.log"), width, f"{step} / {len(steps)}"), *lines[skip:]]

    def _marked(self, line: Line) -> Line:
        found = self._wanted and fold(self._wanted) in fold("".join(text for text, _ in line))
        return (("»", "title"), (line[0][0][1:], line[0][1]), *line[1:]) if found else line


class LogSearch(TextPrompt):
    def __init__(self, reader: LogReader) -> None:
        super().__init__(reader.title, f"{tr('key.search').capitalize()}:", reader.search)
        self._reader = reader

    def overlay(self, width: int, height: int) -> list[Line]:
        return self._reader.overlay(width, height)
