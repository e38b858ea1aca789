"""Which secret address is which hero's. It lasts from evening to evening."""

import secrets
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from encounters.commands.news import joined_as
from encounters.core.model.state import Combatant, Fight
from encounters.core.spelling import fold
from encounters.core.wording import Refusal
from encounters.party.outcome import own_party
from encounters.storage.files import locked, stamp, unreadable, write_atomically
from encounters.storage.home import Home

Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,}\Z")]


def fresh_token() -> str:
    return secrets.token_urlsafe(16)


class HeroId(Struct, frozen=True):
    """A hero as their party knows them, whatever they are called today."""

    rules: str
    party: str
    hero: str


def hero_id(rules: str, fight: Fight, who: Combatant, camp: str | None = None) -> HeroId:
    """`camp` is the party's name, if this is its own record."""
    if who.member and camp is None:
        return HeroId(rules, who.member.party, who.member.hero)
    return HeroId(rules, own_party(fight) if camp is None else camp, fold(joined_as(fight, who)))


def heroes_of(rules: str, fight: Fight, camp: str | None = None) -> dict[HeroId, Combatant]:
    heroes = sorted((who for who in fight.lineup if who.side == "heroes"), key=lambda who: who.id)
    return {hero_id(rules, fight, who, camp): who for who in heroes if not who.summoned}


class Seat(Struct, frozen=True):
    token: Token
    of: HeroId
    # For a page that has no sheet to show yet.
    name: str


class Seating(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    # Whether what players declare is played without the GM's word.
    trusted: bool = False
    seats: tuple[Seat, ...] = ()


class SeatRegister:
    def __init__(self, home: Home) -> None:
        self._path = home.seats
        self._read: tuple[object, Seating] = None, Seating()

    def read(self) -> Seating:
        if (found := stamp(self._path)) != self._read[0]:
            try:
                data = self._path.read_bytes() if found else b"{}"
                self._read = found, msgspec.json.decode(data, type=Seating)
            except OSError as error:
                raise unreadable(self._path, error) from None
            except (ValueError, msgspec.MsgspecError):
                raise Refusal("seat.damaged", path=str(self._path)) from None
        return self._read[1]

    def seats_for(
        self, heroes: dict[HeroId, Combatant], revoke: HeroId | None = None
    ) -> list[Seat]:
        """Whoever has none gets one. The address that is revoked gives way to a new one."""
        with locked(self._path):
            seats = {seat.of: seat for seat in self.read().seats if seat.of != revoke}
            for hero, who in heroes.items():
                seats[hero] = Seat(
                    seats[hero].token if hero in seats else fresh_token(), hero, who.name
                )
            self._keep(replace(self.read(), seats=tuple(seats.values())))
        return [seats[hero] for hero in heroes]

    def trust(self, trusted: bool) -> None:
        with locked(self._path):
            self._keep(replace(self.read(), trusted=trusted))

    def _keep(self, seating: Seating) -> None:
        if seating != self.read():
            write_atomically(self._path, msgspec.json.encode(seating))
