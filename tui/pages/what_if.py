"""What if: `--with`, `--vary` and `odds` on the screen. Nothing here changes the fight."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from encounters.core.wording import tr
from encounters.odds import Odds
from encounters.simulation import what_if
from encounters.simulation.comparison import Comparison
from encounters.simulation.what_if import Case
from encounters.table.completion import completions
from encounters.table.encounter import Encounter
from tui.kit.editor import Editor
from tui.kit.keys import Binding, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.prompts import TextPrompt
from tui.kit.text import Line, bar, plain, rule, wrap
from tui.pages.background import Work
from tui.views.comparison import odds_table, simulations
from tui.views.report import simulation
from tui.views.results import odds_chart

# One seed for every try, so that a difference comes from the change and less from luck.
SEED = 1
_REDRAW_SECONDS = 0.3

# Lines for a width.
_Table = Callable[[int], list[Line]]


class WhatIf(NamedTuple):
    fights: int
    given: tuple[str, ...] = ()
    vary: str | None = None
    # The command whose odds are asked for. Without one, the fight is simulated.
    command: str = ""
    plain: bool = False


class _LinePrompt(TextPrompt):
    def __init__(
        self, encounter: Encounter, key: str, text: str, done: Callable[[str], None]
    ) -> None:
        suggest = partial(completions, encounter)
        super().__init__(tr(f"what_if.ask_{key}"), ":", done, editor=Editor(text), suggest=suggest)
        self._example = tr(f"what_if.like_{key}", attack=encounter.system.attack_keys[0])

    def info(self, width: int) -> list[Line]:
        return wrap(self._example, width, "faint", hanging=" ")


def ask(
    page: Page, encounter: Encounter, question: WhatIf, key: str, done: Callable[[WhatIf], None]
) -> None:
    """For a command to suppose, which is the one to vary if it has braces, or for its odds."""

    def supposed(line: str) -> None:
        if what_if.has_braces(line):
            done(question._replace(vary=line))
        elif line:
            done(question._replace(given=(*question.given, line)))
        page.prompt = None

    def aimed(line: str) -> None:
        done(question._replace(command=line))
        page.prompt = None

    text, entered = (question.command, aimed) if key == "odds" else ("", supposed)
    page.prompt = _LinePrompt(encounter, key, text, entered)


def question_keys(
    page: Page, encounter: Encounter, question: WhatIf, done: Callable[[WhatIf], None]
) -> list[Binding]:
    return [
        bind(key, tr(f"what_if.{name}"), partial(ask, page, encounter, question, name, done))
        for key, name in (("w", "suppose"), ("o", "odds"))
    ]


class WhatIfPage(Page):
    def __init__(self, host: Host, encounter: Encounter, question: WhatIf) -> None:
        super().__init__(host)
        self._encounter, self._asked, self._top = encounter, [question], 0
        self._work = self._start(question)
        self._drawn: object = None

    def _start(self, question: WhatIf) -> Work[_Table]:
        """What is refused is refused here, so that the line stays open to be mended."""
        cases = what_if.cases(self._encounter, question.given, question.vary, SEED)
        if not question.command:
            return Work(partial(_simulate, question, Comparison(cases, plain=question.plain)))
        commands = [column.line for column in what_if.columns(question.command)]
        for line in commands:
            language, command, fight = cases[0].supposed.staged(line)
            language.plan(command, fight)
        return Work(partial(_count_odds, question, cases, commands))

    def _answer(self, question: WhatIf) -> None:
        work = self._start(question)
        self._work.stop.set()
        self._work, self._top = work, 0
        self._asked.append(question)

    def _take_back(self) -> None:
        self._answer(self._asked[-2])
        del self._asked[-3:-1]

    def bindings(self) -> list[Binding]:
        question = self._asked[-1]
        keys = question_keys(self, self._encounter, question, self._answer)
        if not question.command:
            other = partial(self._answer, question._replace(plain=not question.plain))
            keys.append(bind("p", tr("sim.tactics" if question.plain else "sim.plain"), other))
        if self._asked[1:]:
            keys.append(bind("u", tr("name.undo"), self._take_back))
        if self._work.is_alive() and not self._work.stop.is_set():
            keys.append(bind("s", tr("what_if.stop"), self._work.stop.set))
        return [
            *keys,
            arrows(tr("key.scroll"), self._scroll),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]

    def _scroll(self, step: int) -> None:
        self._top = max(0, self._top + step)

    def leave(self) -> None:
        self._work.stop.set()

    def poll(self) -> bool:
        return (self._work.state, self._work.is_alive()) != self._drawn

    def frame(self, width: int, height: int) -> Frame:
        (table, progress, failure), is_busy = self._drawn = self._work.state, self._work.is_alive()
        question = self._asked[-1]
        lines = [
            line
            for command in (*question.given, *filter(None, [question.vary]))
            for line in wrap(command, width, "strong", first=" : ")
        ]
        if failure:
            lines += wrap(failure, width, "bad")
        elif table:
            lines += table(width)
        else:
            lines.append(plain(f" {tr('sim.starting' if is_busy else 'what_if.stopped')}", "faint"))
        room = height - PANEL_HEIGHT - 1
        self._top = top = max(0, min(self._top, len(lines) - room))
        place = f"{top + 1}–{top + room} / {len(lines)}" if len(lines) > room else ""
        heading = rule(tr("what_if.title"), width, progress if is_busy else place)
        frame = {"main": patch(0, 0, width, room + 1, [heading, *lines[top:]])}
        return self.with_panel(frame, width, height, lines=wrap(tr("what_if.unsaved"), width))


def _simulate(question: WhatIf, comparison: Comparison, work: Work[_Table]) -> None:
    def show() -> None:
        if rows := comparison.rows():
            one = partial(simulation, rows[0].report)
            work.found = one if question.vary is None else partial(simulations, rows)

    due = 0.0
    with closing(comparison.play(question.fights, SEED)) as progress:
        for done in progress:
            if work.stop.is_set():
                break
            if time.monotonic() > due:
                show()
                work.progress = bar(done / question.fights / len(comparison.simulators), 20)
                due = time.monotonic() + _REDRAW_SECONDS
    show()


def _count_odds(
    question: WhatIf, cases: Sequence[Case], commands: Sequence[str], work: Work[_Table]
) -> None:
    found: list[list[list[Odds]]] = []
    for case in cases:
        if work.stop.is_set():
            return
        found = [*found, [what_if.odds_in(case, line, work.stop.is_set) for line in commands]]
        values = [each.value for each in cases[: len(found)]]
        work.progress = bar(len(found) / len(cases), 20)
        if question.vary is not None or commands[1:]:
            work.found = partial(odds_table, values, commands, found)
        else:
            work.found = partial(_charts, case, found[0][0])


def _charts(case: Case, targets: Sequence[Odds], width: int) -> list[Line]:
    charts = (odds_chart(case.system, each, width - 1) for each in targets)
    return [((" ", ""), *line) for chart in charts for line in chart]
