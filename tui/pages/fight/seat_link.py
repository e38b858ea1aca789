"""The fight page's line to the seats, which also keeps its half-entered action.

Nothing of the seats is imported until there is an action or a seat, to keep the first frame quick.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from encounters.core.wording import Refusal, label, tr
from tui.kit.keys import Intent
from tui.kit.page import Host
from tui.pages.fight.intents import Cancel, Proceed
from tui.pages.fight.session import Session

if TYPE_CHECKING:
    from encounters.seats.screen import DeclaredTurn, ScreenSide


class SeatLink:
    def __init__(self, host: Host, session: Session, apply: Callable[[Intent], None]) -> None:
        self._host, self._session, self._apply = host, session, apply
        self._is_needed = False
        # The hero whose player has answered while the GM was typing the same dice.
        self._overtaken = ""
        # At a trusted table, the declaration that has been played unasked. It may be refused.
        self._tried: DeclaredTurn | None = None

    @cached_property
    def _side(self) -> "ScreenSide":
        from encounters.seats.screen import ScreenSide

        self._is_needed = True
        return ScreenSide(self._session.encounter, self._session.workspace.rng)

    def resume(self) -> None:
        home = self._session.workspace.home
        if home.open_in(self._session.encounter.header).exists() or home.seats.exists():
            try:
                if composition := self._side.resume():
                    self._apply(Proceed(composition))
                    self._host.say(tr("seat.resumed"), "warn")
            except Refusal as refusal:
                self._host.say(str(refusal), "warn")
            self.keep()

    def keep(self, *, after_key: bool = False) -> None:
        session = self._session
        if self._is_needed or session.request:
            self._side.keep(session.request)
            if after_key:
                self._side.used()
            session.declared = None if session.request else self._side.declared()

    def leave(self) -> None:
        if self._is_needed:
            self._side.leave()

    def swallows(self, key: str) -> bool:
        """The rest of a roll, which would otherwise answer the next question."""
        name = self._overtaken
        goes_on = bool(name) and key in (*"0123456789/ =", "backspace")
        self._overtaken = name if goes_on else ""
        if goes_on:
            self._host.say(tr("seat.was_quicker", name=name), "warn")
        return goes_on or (bool(name) and key == "enter")

    def poll(self, *, is_asking: bool, is_typing: bool) -> bool:
        session = self._session
        if not (self._is_needed or session.workspace.home.seats.exists()):
            return False
        before = session.request, session.declared
        if self._side.is_taken_over():
            self._apply(Cancel())
            self._host.say(tr("seat.taken_over"), "warn")
        self.keep()
        for handle in self._side.repliers():
            self._take_reply(handle, is_typing=is_typing)
        turn = session.declared
        if turn and self._host.notice.text == tr("fight.not_declared", name=turn.who.name):
            self._host.say("")
        is_due = turn and turn != self._tried and not is_asking and self._side.is_trusted()
        self._tried = turn if is_due or not turn else self._tried
        if is_due:
            self.play()
            self._tried = session.declared
        return session.request is not before[0] or turn != before[1] or bool(is_due)

    def _take_reply(self, handle: int, *, is_typing: bool) -> None:
        request = self._session.request
        with self._side.reply_of(handle) as found:
            if not (request and found):
                return
            (composition, value), name = found, self._session.fight.combatants[handle].name
            # It is said, so that the GM does not enter what the player also calls out.
            said = tr("seat.answered", name=name, value=label(value))
            self._host.say(said if value else tr("seat.rolled_for", name=name))
            if is_typing and composition.earlier is request.composition:
                self._overtaken = name
                self._host.say(tr("seat.was_quicker", name=name), "warn")
            self._apply(Proceed(composition))
            self.keep()

    def play(self) -> None:
        if turn := self._session.declared:
            with self._side.playing(turn) as composition:
                self._apply(Proceed(composition))
                self._side.keep(self._session.request)
            self.keep()

    def play_on(self, lines: tuple[str, ...], actor: int | None) -> None:
        """With the rest of what was declared, if the hero is still up to it."""
        fight = self._session.fight
        if actor in fight.turn and (who := fight.combatants[actor]).status == "active":
            self._apply(Proceed(self._side.composition(who, lines)))

    def send_back(self) -> None:
        if turn := self._session.declared:
            self._side.send_back(turn)
            self._host.say(tr("seat.sent_back", name=turn.who.name), "warn")
