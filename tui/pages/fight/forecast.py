"""Odds and proposals for the screen. Those that take a while are worked out between keys."""

import math
import time
from collections.abc import Callable
from threading import Event, Timer

from typing_extensions import TypeVar

from encounters.commands.language import Command
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.history import History
from encounters.core.system import System
from encounters.odds import Odds, odds_for_each
from encounters.table.encounter import Encounter
from encounters.table.rehearsal import rehearse
from encounters.tactics.proposals import Proposal, propose

T = TypeVar("T")
# Long enough for the frame to go out first, and for a burst to go by.
_PAUSE_SECONDS = 0.03
# What took no longer than this the last time is worked out at once, which saves a second frame.
_TRIFLE_SECONDS = 0.003


class Forecast:
    """Each answer is None until it is ready. Then the screen is woken."""

    def __init__(self, encounter: Encounter, wake: Callable[[], None]) -> None:
        self._encounter, self._wake = encounter, wake
        self._odds: dict[str, list[Odds] | None] = {}
        self._proposals: dict[str, Proposal | None] = {}
        self._basis: tuple[History, System] | None = None
        self._started: set[str] = set()
        self._stale = Event()
        self._took: dict[object, float] = {}
        self._ahead: dict[str, tuple[Fight, Proposal] | None] = {}
        self._foreseen: tuple[Fight, Proposal] | None = None

    def interrupt(self) -> None:
        """Drop what is under way. The next frame asks again for whatever it still needs."""
        self._stale.set()
        self._stale, self._started = Event(), set()

    def of(
        self, command: Command, *, later: bool = False, after: Command | None = None
    ) -> list[Odds] | None:
        """With `later`, it is only made ready, however little it takes.

        `after` is a command without dice that is taken to have been played first.
        """

        def work(stale: Event) -> list[Odds]:
            encounter = self._encounter
            fight = encounter.stage(command)
            if after:
                fight = rehearse(
                    encounter.language, fight, after, lambda _: (), lambda _: True
                ).fight
            plan = encounter.language.plan(command, fight)
            given = [answer for answer in command.answers if not answer.reopened]
            return odds_for_each(
                encounter.system, fight, plan, given, force=True, cancelled=stale.is_set
            )

        self._renew()
        return self._ask(
            self._odds, repr((command, after)), work, (command.verb, *command.args), later=later
        )

    def proposal(self, who: Combatant) -> Proposal | None:
        self._renew()
        ranking, fight = self._encounter.ranking, self._encounter.fight
        if self._foreseen and self._foreseen[0] == fight and fight.active is who:
            return self._foreseen[1]
        return self._ask(
            self._proposals, str(who.id), lambda _: propose(ranking, fight, who), who.entry
        )

    def propose_next(self) -> None:
        """The next turn's proposal, so that it is there together with that turn."""
        self._renew()
        encounter, fight = self._encounter, self._encounter.fight

        def work(_: Event) -> tuple[Fight, Proposal] | None:
            after = rehearse(
                encounter.language, fight, Command("next"), lambda _: (), lambda _: True
            ).fight
            who = after.active
            return (
                (after, propose(encounter.ranking, after, who))
                if who and who.side != "heroes"
                else None
            )

        self._ask(self._ahead, "", work, None, later=True)

    def _renew(self) -> None:
        if self._basis != (basis := (self._encounter.history, self._encounter.system)):
            self.interrupt()
            same_rules = self._basis and self._basis[1] is basis[1]
            self._foreseen, self._ahead = self._ahead.get("") if same_rules else None, {}
            self._basis, self._odds, self._proposals = basis, {}, {}

    def _ask(
        self,
        known: dict[str, T | None],
        key: str,
        work: Callable[[Event], T | None],
        sort: object,
        *,
        later: bool = False,
    ) -> T | None:
        """Work of one `sort` takes about equally long."""
        stale = self._stale

        def run() -> None:
            if stale.is_set():
                return
            begun = time.thread_time()
            try:
                found = work(stale)
            except Exception:
                # A refusal or a bug shows itself when the action is played.
                found = None
            if not stale.is_set():
                known[key], self._took[sort] = found, time.thread_time() - begun

        def run_and_wake() -> None:
            run()
            if key in known:
                self._wake()

        if key not in known and key not in self._started:
            self._started.add(key)
            if not later and self._took.get(sort, math.inf) <= _TRIFLE_SECONDS:
                run()
            else:
                timer = Timer(_PAUSE_SECONDS, run_and_wake)
                timer.daemon = True
                timer.start()
        return known.get(key)
