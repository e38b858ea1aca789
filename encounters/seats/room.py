"""All seats of one server: which there are, what is being asked, and where each hero's sheet is."""

from contextlib import suppress
from functools import cache
from secrets import compare_digest

from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.log.players import Overview, as_seen
from encounters.party.files import PartyFile, party_path
from encounters.seats.exchange import Exchange, HalfAction, read_as
from encounters.seats.register import Seating, SeatRegister, heroes_of
from encounters.seats.sitting import Asking, Sitting
from encounters.storage.files import stamp
from encounters.storage.home import Home
from encounters.systems import SYSTEMS
from encounters.table.follower import LastGoodRules, Spectator


class Room:
    def __init__(self, home: Home, spectator: Spectator, name: str | None) -> None:
        self._home, self._spectator, self._fixed = home, spectator, name
        self._register, self._rules = SeatRegister(home), LastGoodRules(home)
        self._party = cache(lambda rules, name: PartyFile(party_path(home, rules, name)))
        self._seating = Seating()
        self._asking: Asking | None = None
        self._stamps: object = None
        self._seen: Overview | None = None
        # Those that have been visited, by token, and which of them are up to date.
        self._sittings: dict[str, Sitting] = {}
        self._fresh: set[str] = set()

    def knows(self, token: str) -> bool:
        """The file is asked each time, so that an address is void as soon as it is revoked."""
        with suppress(Refusal):
            self._seating = self._register.read()
        return any(compare_digest(token.encode(), s.token.encode()) for s in self._seating.seats)

    def look(self, *, fight_changed: bool) -> bool:
        """Whether there may be something new for a seat."""
        stamps = self.knows(""), self._seating, self._sittings and self._files()
        if fight_changed:
            self._seen = None
        elif stamps == self._stamps:
            return False
        self._stamps, self._asking = stamps, self._open_action()
        self._fresh.clear()
        return True

    def _files(self) -> object:
        with suppress(Refusal, OSError):
            parties = {(each.seat.of.rules, each.seat.of.party) for each in self._sittings.values()}
            paths = [
                *self._home.open.glob("*/[!.]*"),
                *(party_path(self._home, *each) for each in parties),
            ]
            return {path: stamp(path) for path in paths}, self._asking and self._is_current(
                self._asking
            )
        return None

    def sitting(self, token: str) -> Sitting:
        """Of a token that it knows, as things stand."""
        if token not in self._sittings:
            seat = next(seat for seat in self._seating.seats if seat.token == token)
            self._sittings[token] = Sitting(self._home, seat)
            self._asking = self._open_action()
        if token not in self._fresh:
            shown = self._spectator.shown
            self._seen = self._seen or (shown.overview() if shown else None)
            self._sittings[token].look(shown, self._seen, self._asking)
            self._fresh.add(token)
        return self._sittings[token]

    def outdate(self) -> None:
        self._stamps = None

    def _open_action(self) -> Asking | None:
        """The one that was worked on last, unless play has gone on in another fight since."""
        with suppress(Refusal, OSError):
            drafts = ((path.stat().st_mtime, path) for path in self._home.open.glob("*/draft.json"))
            shown = self._spectator.shown
            for written, path in sorted(drafts, reverse=True) if self._sittings else ():
                if draft := read_as(HalfAction, path):
                    asking = Asking(Exchange(path.parent), draft)
                    is_ours = draft.saved_as.camp or self._fixed in (None, draft.saved_as.name)
                    is_recent = not shown or path.parent == shown.open or written >= shown.shown
                    if is_ours and is_recent and self._is_current(asking):
                        return asking
        return None

    def _is_current(self, asking: Asking) -> bool:
        """A secret step leaves a question standing, since its going would show the step."""
        shown, draft = self._spectator.shown, asking.draft
        if shown and asking.files.folder == shown.open:
            return draft.shown == shown.shown and draft.length <= shown.history.length
        return draft.stamp == draft.saved_as.stamp(self._home)

    def sheet_of(self, sitting: Sitting) -> tuple[System, Fight, Combatant] | None:
        """From the fight while that runs, and otherwise from the party."""
        shown, of = self._spectator.shown, sitting.seat.of
        hero = sitting.hero_in(shown)
        if not (shown and hero and shown.history.fight.phase == "running") and of.rules in SYSTEMS:
            with suppress(Refusal):
                (file := self._party(of.rules, of.party)).refresh()
                if who := heroes_of(of.rules, file.history.fight, of.party).get(of):
                    return self._rules.system(of.rules), file.history.fight, who
        return (shown.system, as_seen(shown.history).fight, hero) if shown and hero else None
