"""The balance check: the fight played many times in the background, with foes more or fewer."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stderr
from functools import partial
from threading import Event, Thread

from encounters.commands.language import Command
from encounters.core import limits
from encounters.core.mechanics.sightings import stem_of
from encounters.core.model.sides import camp
from encounters.core.model.state import Fight
from encounters.core.system import System
from encounters.core.wording import Refusal, tr
from encounters.simulation import runs
from encounters.simulation.report import GRADES, Report, report
from encounters.simulation.simulator import Simulator, copies, with_foes
from tui.kit.faults import report_fault
from tui.kit.keys import Binding, Intent, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import bar, plain, rule, wrap
from tui.views.report import share_of_fights, simulation

_FIGHTS = 1000
# For each number that a search tries.
_SEARCH_FIGHTS = 150
_MOST_SEARCHED = 64
# One seed for every try, so that a difference comes from the change and less from luck.
_SEED = 1


class _Work(Thread):
    """Runs in the background until it is done or told to stop."""

    def __init__(self, job: Callable[["_Work"], None]) -> None:
        super().__init__(daemon=True)
        self.stop, self._job = Event(), job
        self.report: Report | None = None
        self.progress = self.failure = ""
        # What a search has arrived at.
        self.found: int | None = None
        self.start()

    def run(self) -> None:
        try:
            # Textual's stand-in for stderr has no descriptor, and starting a process needs one.
            with redirect_stderr(sys.__stderr__):
                self._job(self)
        except Refusal as refusal:
            self.failure = str(refusal)
        except Exception as error:
            self.failure = report_fault(error)

    def simulate(
        self, simulator: Simulator, fights: int, cores: int | None = None
    ) -> Iterator[Report]:
        counted = 0
        with closing(runs.simulate(simulator, fights, _SEED, cores=cores)) as tallies:
            for tally in tallies:
                if self.stop.is_set():
                    return
                if not tally.fights:
                    self.progress = tr("sim.first_round", round=simulator.round)
                elif counted != (counted := tally.fights):
                    yield report(simulator, tally)


class SimulationPage(Page):
    def __init__(
        self,
        host: Host,
        system: System,
        fight: Fight,
        selected: int | None,
        apply: Callable[[Command], Intent],
    ) -> None:
        """`apply` is how the page beneath is asked to take a variation over."""
        super().__init__(host)
        self._system, self._fight, self._apply = system, fight, apply
        self._more, self._plain = 0, False
        self._work = self._as_is = self._start(fight)
        # The verdict that a search is looking for, or has looked for.
        self._wanted = ""
        self._drawn: tuple[Report | None, str, str] | None = None
        foes = [c for c in fight.lineup if camp(c.side) != "heroes" and system.can_act(c)]
        foes.sort(key=lambda foe: foe.id != selected)
        self._models = list({foe.sheet: foe for foe in reversed(foes)}.values())[::-1]

    def _start(self, fight: Fight) -> _Work:
        simulator = Simulator(self._system, fight, plain=self._plain)

        def job(work: _Work) -> None:
            for found in work.simulate(simulator, _FIGHTS):
                work.report = found

        return _Work(job)

    def bindings(self) -> list[Binding]:
        keys = [
            bind("+", tr("sim.more"), lambda: self._vary(self._more + 1)),
            bind("-", tr("sim.fewer"), lambda: self._vary(self._more - 1)),
            bind("tab", tr("sim.other"), self._next_model),
            bind("s", tr("sim.search"), self._ask_verdict),
            bind("p", tr("sim.tactics" if self._plain else "sim.plain"), self._toggle_plain),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]
        return [bind("enter", tr("key.apply"), self._take_over), *keys] if self._more else keys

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

    def _take_over(self) -> None:
        model = self._models[0]
        if self._more > 0:
            command = Command("duplicate", {"who": (f"#{model.id}",), "count": (str(self._more),)})
        else:
            command = Command(
                "remove", {"who": tuple(f"#{h}" for h in copies(self._fight, model)[self._more :])}
            )
        self.host.close(self._apply(command))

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
                words = [found.verdict for found in work.simulate(simulator, _SEARCH_FIGHTS, 1)]
                return not words or words[-1] not in GRADES[: GRADES.index(wanted)]

            high = 1
            while high < most and not suffices(high):
                high = min(most, 2 * high)
            work.found = bisect_left(range(high), True, high // 2 + 1, key=suffices) - there

        self._work.stop.set()
        self._work, self._wanted, self.prompt = _Work(job), wanted, None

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
        work = self._work
        if work.found is not None:
            self._vary(work.found, self._wanted)
        return (self._work.report, self._work.progress, self._work.failure) != self._drawn

    @property
    def _model_name(self) -> str:
        return self._models[0].entry or stem_of(self._models[0].name)

    def frame(self, width: int, height: int) -> Frame:
        found, progress, failure = self._drawn = (
            self._work.report,
            self._work.progress,
            self._work.failure,
        )
        done = found.fights if found else 0
        lines = [rule(tr("sim.title"), width, bar(done / _FIGHTS, 20) if done < _FIGHTS else "")]
        if failure:
            lines += wrap(failure, width, "bad")
        elif found:
            lines += simulation(found, width)
        else:
            lines.append(plain(f" {progress or tr('sim.starting')}", "faint"))
        about, before = tr("sim.as_is", name=self._model_name), self._as_is.report
        if self._more:
            share = share_of_fights(before.wins["heroes"]) if before else "…"
            about = tr("sim.varied", change=f"{self._more:+}", name=self._model_name, share=share)
        if found and done == _FIGHTS and self._wanted not in ("", found.verdict):
            verdict = tr(f"sim.{self._wanted}")
            about = f"{tr('sim.not_found', name=self._model_name, verdict=verdict)} {about}"
        frame = {"main": patch(0, 0, width, height - PANEL_HEIGHT, lines)}
        return self.with_panel(frame, width, height, lines=wrap(about, width))
