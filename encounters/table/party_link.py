"""An open fight's side of the ledger: what it sees of the parties, and saving it with them."""

from collections.abc import Sequence

from msgspec.structs import replace

from encounters.commands.sources import Library
from encounters.core.play.history import History, HistoryChange
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, msg
from encounters.party.files import PartyFile
from encounters.party.ledger import Ledger, next_played
from encounters.party.outcome import due
from encounters.party.view import PartyView
from encounters.storage.fights import FightFile, FightHeader, as_copy
from encounters.storage.files import stamp
from encounters.storage.home import Home


class PartyLink:
    def __init__(self, home: Home, file: FightFile, system: System, library: Library) -> None:
        self._home, self._file, self._is_camp = home, file, isinstance(file, PartyFile)
        self._ledger = Ledger(home, system, library)
        # The history that a save is being tried on.
        self.trial: History | None = None
        self.view = PartyView(self._ledger, self._now, in_camp=self._is_camp)

    def _now(self) -> tuple[FightHeader, History]:
        return self._own_header(), self.trial or self._file.history

    def _own_header(self) -> FightHeader:
        """A file that was copied from outside becomes a fight of its own."""
        file = self._file
        if file.exists and not self._is_camp and self._home.is_copy(file.path, file.header):
            return as_copy(file.header, len(file.history.journal))
        return file.header

    def stamps(self) -> object:
        """They change with anything that a fight which has not started takes its heroes from."""
        parties = (self._home.parties / self._ledger.system.key).glob("*.json")
        return [stamp(path) for path in (self._home.bestiary, *parties)]

    def mend(self) -> None:
        if not self._file.header.demo:
            self._ledger.mend()

    def concerns_party(self, history: History, changes: Sequence[HistoryChange]) -> bool:
        """Whether those changes, which have led to that history, can mean anything to one."""
        header = self._file.header
        if self._is_camp or header.demo or not changes:
            return False
        steps = (step for change in changes for each in change.steps for step in each)
        ends = any(step.line.startswith("end") for step in steps)
        return ends or "ended" in (header.phase, history.fight.phase) or bool(header.booked)

    def save(self, history: History, *, books: bool) -> bool:
        """The first of the two writes. A party that cannot be read stops it."""
        header = self._own_header()
        if self._is_camp:
            header = replace(header, played=next_played(self._home))
        elif books:
            self.mend()
            header = replace(header, booked=due(self._ledger.system, header, history).digests())
        return self._file.save(history, header)

    def book(self, *, says: bool) -> list[Msg]:
        """The second. Returns what the GM has to be told."""
        try:
            changes, warnings = self._ledger.book(self._file)
        except Refusal:
            return [msg("party.still_due")]
        return [*(changes if says else ()), *warnings]
