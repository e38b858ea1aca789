"""The server's side: what is open for one seat, and taking that seat's answer to it."""

from contextlib import suppress
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from encounters.core.model.state import Combatant
from encounters.core.wording import Refusal
from encounters.log.players import Overview, as_seen, before_untold_round, own_figure
from encounters.seats.exchange import (
    Declaration,
    Exchange,
    HalfAction,
    SeatReply,
    read_as,
    write_quickly,
)
from encounters.seats.questions import Addressed, SeatQuestion
from encounters.seats.register import Seat, heroes_of
from encounters.seats.turn import BACK, TurnMenu
from encounters.storage.home import Home
from encounters.table.follower import Shown


class Asking(NamedTuple):
    """An action that is being put together, in the fight on show or elsewhere."""

    files: Exchange
    draft: HalfAction


class Sent(NamedTuple):
    files: Exchange
    handle: int
    reply: SeatReply


class SeatProgress(Struct, frozen=True, kw_only=True):
    """It is stored, so that a restart neither forgets a half-declared turn nor reuses an id."""

    format: Literal[1] = 1
    # The id of the request. It counts only what this seat has seen, and so tells of no secret.
    number: int = 0
    # Digests of that request, and of the moment of the fight that the picks belong to.
    request: str = ""
    moment: str = ""
    picks: tuple[str, ...] = ()


def _digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


class Sitting:
    def __init__(self, home: Home, seat: Seat) -> None:
        self._home, self.seat = home, seat
        self._path = home.web / "seats" / f"{_digest(seat.of)[:32]}.json"
        self._progress = read_as(SeatProgress, self._path) or SeatProgress()
        self.question: SeatQuestion | None = None
        # What has become of the player's last word.
        self.status: Literal["", "sent", "declared", "returned", "void"] = ""
        self._asked: tuple[Asking, Addressed] | None = None
        self._turn: tuple[TurnMenu, Exchange, int, float] | None = None
        self._menu: tuple[Shown, TurnMenu] | None = None

    @property
    def request_id(self) -> str:
        """No other seat's is ever the same."""
        return f"{self._path.stem[:6]}-{self._progress.number}"

    def is_asked(self, reply: SeatReply) -> bool:
        asked = self._asked and (self._asked[0].draft.id, self._asked[1].key)
        return asked == (reply.action, reply.key)

    def hero_in(self, shown: Shown | None) -> Combatant | None:
        """As players know the fight to be. One who is hidden knows that their turn has come."""
        hero = shown and heroes_of(shown.system.key, shown.history.fight).get(self.seat.of)
        if not (shown and hero) or hero.hidden:
            return hero or None
        return before_untold_round(as_seen(shown.history)).combatants.get(hero.id)

    def look(self, shown: Shown | None, seen: Overview | None, asking: Asking | None) -> None:
        hero = self.hero_in(shown)
        own = (
            own_figure(shown.system, shown.history.fight, hero)
            if shown and hero and hero.hidden
            else None
        )
        figures = (*(seen.figures if seen else ()), own)
        moment = _digest(shown and (shown.id, shown.shown), figures)
        progress = self._progress
        if moment != progress.moment:
            progress = replace(progress, moment=moment, picks=())
            if shown and hero:
                files = Exchange(shown.open)
                files.remove(hero.id, "played", "returned", "void")
                files.advance(hero.id, "declared", "void")
        self.question, self.status, self._asked, self._turn = None, "", None, None
        questions = asking.draft.questions if asking else ()
        if asking and (asked := next((q for q in questions if q.to == self.seat.of), None)):
            self._asked = asking, asked
            self._look_at_question(asking, asked)
        elif shown and hero:
            name = hero.alias or hero.name
            if any(
                each and each.hero and each.acting and each.standing and each.name == name
                for each in figures
            ):
                self._look_at_turn(shown, hero, progress.picks)
        place = self._asked and (self._asked[0].draft.id, self._asked[1].key)
        request = _digest(moment, place, progress.picks, self.question) if self.question else ""
        number = progress.number + (request not in ("", progress.request))
        self._keep(replace(progress, number=number, request=request))

    def _look_at_question(self, asking: Asking, asked: Addressed) -> None:
        reply = read_as(SeatReply, asking.files.path(asked.handle, "said"))
        if (reply and self.is_asked(reply)) or asking.files.stage(asked.handle, "taken"):
            self.status = "sent"
        else:
            self.question = asked.question

    def _look_at_turn(self, shown: Shown, hero: Combatant, picks: tuple[str, ...]) -> None:
        files = Exchange(shown.open)
        stage = files.stage(hero.id, "declared", "played", "returned", "void")
        if stage in ("declared", "played"):
            self.status = "declared"
            return
        if self._menu is None or self._menu[0] != shown:
            history = shown.history if hero.hidden else as_seen(shown.history)
            self._menu = shown, TurnMenu(shown.system, history, hero)
        menu, self.status = (
            self._menu[1],
            "void" if stage == "void" else "returned" if stage else "",
        )
        self._turn = menu, files, hero.id, shown.shown
        # A change of the house rules may have taken away what was picked.
        with suppress(Refusal, KeyError):
            found = menu.after(picks)
            self.question = found if isinstance(found, SeatQuestion) else None
        if self.question is None and picks:
            self._look_at_turn(shown, hero, ())

    def check(self, typed: str) -> None:
        """Refuse what is no answer to the open question, in words that a player may read."""
        assert self.question
        if self.question.read(typed) != BACK and self._turn:
            self._turn[0].after((*self._progress.picks, typed))

    def answer(self, typed: str) -> Sent | None:
        """To the open question. Returns where the reply waits, if the GM's screen is to take it."""
        assert self.question
        value, picks, sent = self.question.read(typed), tuple[str, ...](), None
        if self._asked:
            (files, draft), asked = self._asked
            reply = SeatReply(action=draft.id, key=asked.key, value=value)
            write_quickly(files.path(asked.handle, "said"), reply)
            sent = Sent(files, asked.handle, reply)
        elif self._turn:
            menu, files, handle, shown = self._turn
            picks = self._progress.picks[:-1] if value == BACK else (*self._progress.picks, typed)
            files.remove(handle, "returned", "void")
            if isinstance(lines := menu.after(picks), tuple):
                write_quickly(files.path(handle, "declared"), Declaration(shown=shown, lines=lines))
                picks = ()
        self.question = None
        self._keep(replace(self._progress, request="", picks=picks))
        return sent

    def _keep(self, progress: SeatProgress) -> None:
        if progress != self._progress:
            self._progress = progress
            with suppress(Refusal):
                write_quickly(self._path, progress)
