"""The balance check: the fight played many times in the background, with a foe more or fewer."""

import sys
from contextlib import closing, redirect_stderr
from threading import Event, Thread

from encounters.analysis import runs
from encounters.analysis.report import Report, report
from encounters.analysis.simulation import Simulator, with_foes
from encounters.core import limits
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import Refusal, tr
from tui.kit.faults import report_fault
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.text import bar, plain, rule, wrap
from tui.views import results
from tui.views.report import simulation

_FIGHTS = 1000
# One seed for every try, so that a difference comes from the change and less from luck.
_SEED = 1


class _Run(Thread):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(daemon=True)
        self.stop = Event()
        self.report: Report | None = None
        self.failure = ""
        self._simulator = simulator

    def run(self) -> None:
        try:
            # Textual's stand-in for stderr has no descriptor, and starting a process needs one.
            with (
                redirect_stderr(sys.__stderr__),
                closing(runs.simulate(self._simulator, _FIGHTS, _SEED)) as tallies,
            ):
                for tally in tallies:
                    if self.stop.is_set():
                        return
                    self.report = report(self._simulator, tally)
        except Refusal as refusal:
            self.failure = str(refusal)
        except Exception as error:
            self.failure = report_fault(error)


class SimulationPage(Page):
    def __init__(self, host: Host, system: System, fight: Fight, selected: int | None) -> None:
        super().__init__(host)
        self._system, self._fight = system, fight
        self._more, self._plain = 0, False
        self._run = self._as_is = self._start(fight)
        self._drawn: tuple[Report | None, str] | None = None
        foes: list[Combatant] = [c for c in fight.lineup if c.side == "foes" and system.can_act(c)]
        foes.sort(key=lambda foe: foe.id != selected)
        self._models = list({foe.sheet: foe for foe in reversed(foes)}.values())[::-1]

    def _start(self, fight: Fight) -> _Run:
        run = _Run(Simulator(self._system, fight, plain=self._plain))
        run.start()
        return run

    def bindings(self) -> list[Binding]:
        return [
            bind("+", tr("sim.more"), lambda: self._vary(self._more + 1)),
            bind("-", tr("sim.fewer"), lambda: self._vary(self._more - 1)),
            bind("tab", tr("sim.other"), self._next_model),
            bind("p", tr("sim.tactics" if self._plain else "sim.plain"), self._toggle_plain),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]

    def _vary(self, more: int) -> None:
        model = self._models[0]
        copies = sum(c.sheet == model.sheet and c.side == model.side for c in self._fight.lineup)
        more = max(-copies, min(more, limits.COMBATANTS - len(self._fight.order)))
        run = self._start(with_foes(self._fight, model, more))
        self._run.stop.set()
        self._run, self._more = run, more
        if not more:
            self._as_is = run

    def _next_model(self) -> None:
        self._models.append(self._models.pop(0))
        if self._more:
            self._vary(0)

    def _toggle_plain(self) -> None:
        self._plain = not self._plain
        self._vary(0)

    def leave(self) -> None:
        self._run.stop.set()

    def poll(self) -> bool:
        return (self._run.report, self._run.failure) != self._drawn

    def frame(self, width: int, height: int) -> Frame:
        found, failure = self._drawn = self._run.report, self._run.failure
        done = found.fights if found else 0
        lines = [rule(tr("sim.title"), width, bar(done / _FIGHTS, 20) if done < _FIGHTS else "")]
        if failure:
            lines += wrap(failure, width, "bad")
        else:
            lines += (
                simulation(found, width) if found else [plain(f" {tr('sim.starting')}", "faint")]
            )
        model = self._models[0]
        name, before = model.entry or model.name, self._as_is.report
        about = tr("sim.as_is", name=name)
        if self._more:
            share = results.percent(before.wins["heroes"]) if before else "…"
            about = tr("sim.varied", change=f"{self._more:+}", name=name, share=share)
        frame = {"main": patch(0, 0, width, height - PANEL_HEIGHT, lines)}
        return self.with_panel(frame, width, height, lines=wrap(about, width))
