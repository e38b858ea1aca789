"""A party's file: a fight that never starts, and beside it what it has booked from each fight."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.play.history import History, HistoryChange
from encounters.party.booking import Booked
from encounters.storage.database import DAMAGE, Document
from encounters.storage.fights import FightFile
from encounters.storage.home import Home
from encounters.systems import SYSTEMS

# The file of the party that has no name.
_USUAL = "_"


def party_path(home: Home, rules: str, name: str) -> Path:
    return home.parties / rules / (home.fight(name).name if name else f"{_USUAL}.json")


def party_name(stem: str) -> str:
    return "" if stem == _USUAL else stem


class _Receipt(Struct, frozen=True):
    fight: str
    digest: str


class Booking(_Receipt, frozen=True):
    heroes: dict[str, Booked]


class PartyFile(FightFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path, SYSTEMS)
        # By the fight's id, each with its digest.
        self._bookings: dict[str, tuple[str, Document]] = {}

    def refresh(self) -> list[HistoryChange]:
        stale, changes = self._database.stale, super().refresh()
        if stale and self.exists:
            try:
                found = (
                    (each.read(_Receipt), each) for each in self._database.documents("bookings")
                )
                self._bookings = {each.fight: (each.digest, document) for each, document in found}
            except DAMAGE:
                raise self._database.distrust() from None
        return changes

    def digest(self, fight: str) -> str:
        return self._bookings[fight][0] if fight in self._bookings else ""

    def booked(self, fight: str) -> dict[str, Booked] | None:
        try:
            return (
                self._bookings[fight][1].read(Booking).heroes if fight in self._bookings else None
            )
        except DAMAGE:
            raise self._database.distrust() from None

    def save_booking(self, history: History, booking: Booking, played: int) -> bool:
        """In one write with the step that it made."""
        before, old = self._bookings, self._bookings.get(booking.fight)
        document = Document(booking, old[1].doc_id if old else len(before) + 1)
        self._bookings, saved = before | {booking.fight: (booking.digest, document)}, False
        try:
            return (saved := self.save(history, replace(self.header, played=played)))
        finally:
            if not saved:
                self._bookings = before

    def _save_beside(self, history: History) -> None:
        super()._save_beside(history)
        table = self._database.table("bookings")
        # After the file was deleted under us, that is all of them.
        stored = {each.doc_id: each.json for each in self._database.documents("bookings")}
        if new := [
            each for _, each in self._bookings.values() if stored.get(each.doc_id) != each.json
        ]:
            table.remove(doc_ids=[each.doc_id for each in new if each.doc_id in stored])
            table.insert_multiple(new)
