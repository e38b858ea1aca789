"""The balance check: the fight played many times in the background, with foes more or fewer."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from encounters.commands.language import Command
from encounters.core import limits
from encounters.core.mechanics.sightings import stem_of
from encounters.core.model.sides import camp
from encounters.core.model.state import Fight
from encounters.core.wording import tr
from encounters.simulation import runs
from encounters.simulation.report import GRADES, Report, report
from encounters.simulation.simulator import Simulator, copies, with_foes
from encounters.table.encounter import Encounter
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import Line, bar, plain, rule, wrap
from tui.pages.background import Work
from tui.pages.what_if import SEED, WhatIf, WhatIfPage, question_keys
from tui.views.report import share_of_fights, simulation

_FIGHTS = 1000
# For each number that a search tries.
_SEARCH_FIGHTS = 150
_MOST_SEARCHED = 64

# A report, or the number of foes that a search has arrived at.
_Work = Work[Report | int]


def _reports(
    work: _Work, simulator: Simulator, fights: int, cores: int | None = None
) -> Iterator[Report]:
    counted = 0
    with closing(runs.simulate(simulator, fights, SEED, cores=cores)) as tallies:
        for tally in tallies:
            if work.stop.is_set():
                return
            if not tally.fights:
                work.progress = tr("sim.first_round", round=simulator.round)
            elif counted != (counted := tally.fights):
                yield report(simulator, tally)


class SimulationPage(Page):
    def __init__(
        self,
        host: Host,
        encounter: Encounter,
        selected: int | None,
        apply: Callable[[Command], Intent],
    ) -> None:
        """`apply` is how the page beneath is asked to take a variation over."""
        super().__init__(host)
        system, fight = encounter.system, encounter.fight
        self._encounter, self._system, self._fight, self._apply = encounter, system, fight, apply
        self._more, self._plain, self._top = 0, False, 0
        self._work = self._as_is = self._start(fight)
        # The verdict that a search is looking for, or has looked for.
        self._wanted = ""
        self._drawn: object = None
        foes = [c for c in fight.lineup if camp(c.side) != "heroes" and system.can_act(c)]
        foes.sort(key=lambda foe: foe.id != selected)
        self._models = list({foe.sheet: foe for foe in reversed(foes)}.values())[::-1]

    def _start(self, fight: Fight) -> _Work:
        simulator = Simulator(self._system, fight, plain=self._plain)

        def job(work: _Work) -> None:
            for found in _reports(work, simulator, _FIGHTS):
                work.found = found

        return Work(job)

    def bindings(self) -> list[Binding]:
        keys = [
            bind("+", tr("sim.more"), lambda: self._vary(self._more + 1)),
            bind("-", tr("sim.fewer"), lambda: self._vary(self._more - 1)),
            bind("tab", tr("sim.other"), self._next_model),
            bind("s", tr("sim.search"), self._ask_verdict),
            bind("p", tr("sim.tactics" if self._plain else "sim.plain"), self._toggle_plain),
            *question_keys(self, self._encounter, self._question(), self._ask),
            arrows(tr("key.scroll"), self._scroll, quiet=True),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]
        return [bind("enter", tr("key.apply"), self._take_over), *keys] if self._more else keys

    def _question(self) -> WhatIf:
        """It begins from what is on the screen."""
        given = [self._encounter.language.line(self._variation())] if self._more else []
        return WhatIf(_FIGHTS, tuple(given), plain=self._plain)

    def _ask(self, question: WhatIf) -> None:
        self.host.open(WhatIfPage(self.host, self._encounter, question))
        self._work.stop.set()

    def resume(self) -> None:
        found = self._work.found
        if self._work.stop.is_set() and not (isinstance(found, Report) and found.fights == _FIGHTS):
            self._vary(self._more)

    def _scroll(self, step: int) -> None:
        self._top = max(0, self._top + step)

    def _varied(self, more: int) -> Fight:
        return with_foes(self._system, self._fight, self._models[0], more)

    def _vary(self, more: int, wanted: str = "") -> None:
        there = len(copies(self._fight, self._models[0]))
        more = max(-there, min(more, limits.COMBATANTS - len(self._fight.order)))
        work = self._start(self._varied(more))
        self._work.stop.set()
        self._work, self._more, self._wanted = work, more, wanted
        if not more:
            self._as_is = work

    def _variation(self) -> Command:
        model = self._models[0]
        if self._more > 0:
            return Command("duplicate", {"who": (f"#{model.id}",), "count": (str(self._more),)})
        gone = copies(self._fight, model)[self._more :]
        return Command("remove", {"who": tuple(f"#{handle}" for handle in gone)})

    def _take_over(self) -> None:
        self.host.close(self._apply(self._variation()))

    def _ask_verdict(self) -> None:
        items = [Item(tr(f"sim.{word}"), partial(self._search, word)) for word in GRADES]
        self.prompt = ListPrompt(
            tr("sim.ask_verdict", name=self._model_name), items, GRADES.index("fair")
        )

    def _search(self, wanted: str) -> None:
        """For the fewest copies that make the fight at least that grave."""
        there = len(copies(self._fight, self._models[0]))
        most = min(_MOST_SEARCHED, there + limits.COMBATANTS - len(self._fight.order))

        def job(work: _Work) -> None:
            def suffices(number: int) -> bool:
                simulator = Simulator(self._system, self._varied(number - there), plain=self._plain)
                work.progress = tr("sim.trying", count=number, name=self._model_name)
                words = [found.verdict for found in _reports(work, simulator, _SEARCH_FIGHTS, 1)]
                return not words or words[-1] not in GRADES[: GRADES.index(wanted)]

            high = 1
            while high < most and not suffices(high):
                high = min(most, 2 * high)
            work.found = bisect_left(range(high), True, high // 2 + 1, key=suffices) - there

        self._work.stop.set()
        self._work, self._wanted, self.prompt = Work(job), wanted, None

    def _next_model(self) -> None:
        self._models.append(self._models.pop(0))
        if self._more or self._wanted:
            self._vary(0)

    def _toggle_plain(self) -> None:
        self._plain = not self._plain
        self._vary(0)

    def leave(self) -> None:
        self._work.stop.set()

    def poll(self) -> bool:
        if isinstance(more := self._work.found, int):
            self._vary(more, self._wanted)
        return self._work.state != self._drawn

    @property
    def _model_name(self) -> str:
        return self._models[0].entry or stem_of(self._models[0].name)

    def frame(self, width: int, height: int) -> Frame:
        latest, progress, failure = self._drawn = self._work.state
        found = latest if isinstance(latest, Report) else None
        done = found.fights if found else 0
        lines: list[Line] = []
        if failure:
            lines += wrap(failure, width, "bad")
        elif found:
            lines += simulation(found, width)
        else:
            lines.append(plain(f" {progress or tr('sim.starting')}", "faint"))
        about, before = tr("sim.as_is", name=self._model_name), self._as_is.found
        if self._more:
            share = share_of_fights(before.wins["heroes"]) if isinstance(before, Report) else "…"
            about = tr("sim.varied", change=f"{self._more:+}", name=self._model_name, share=share)
        if found and done == _FIGHTS and self._wanted not in ("", found.verdict):
            verdict = tr(f"sim.{self._wanted}")
            about = f"{tr('sim.not_found', name=self._model_name, verdict=verdict)} {about}"
        room = height - PANEL_HEIGHT - 1
        self._top = top = max(0, min(self._top, len(lines) - room))
        place = f"↑↓ {top + 1}–{top + room} / {len(lines)}" if len(lines) > room else ""
        heading = rule(tr("sim.title"), width, bar(done / _FIGHTS, 20) if done < _FIGHTS else place)
        frame = {"main": patch(0, 0, width, room + 1, [heading, *lines[top:]])}
        return self.with_panel(frame, width, height, lines=wrap(about, width))
