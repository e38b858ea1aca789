"""A party's fights in the order they were played, with what it did between them. It only reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from encounters.core.system import System
from encounters.log.entries import LogEntry, entry_of
from encounters.log.story.deeds import deed_of
from encounters.log.story.document import Episode
from encounters.party.booking import FIGHT
from encounters.party.files import PartyFile, party_path
from encounters.storage.fights import FightFile, FightHeader
from encounters.storage.home import Home, Listed
from encounters.systems import SYSTEMS

# A longer pause than this begins another evening.
PAUSE_SECONDS = 6 * 3600
# In a fight that is being prepared these are the GM's secret. On the party's page they are not.
_RESTS = ("log.rests", "log.sleeps")

Played = tuple[Listed, FightHeader]


def played(home: Home) -> list[Played]:
    """Those that players have seen anything of, the earliest first."""
    fights = [(f, f.header) for f in home.fights() if f.shown and isinstance(f.header, FightHeader)]
    return sorted(fights, key=lambda each: each[0].shown)


def is_of(header: FightHeader, rules: str, party: str) -> bool:
    is_theirs = party in header.booked if header.booked else header.party == party
    return header.rules == rules and is_theirs and not header.demo


def last_evening(fights: Sequence[Played]) -> list[Played]:
    first = len(fights) - 1
    while first > 0 and fights[first][0].shown - fights[first - 1][0].shown < PAUSE_SECONDS:
        first -= 1
    return list(fights[first:])


def episodes(
    home: Home, fights: Iterable[Played], system_of: Callable[[FightFile], System]
) -> list[Episode]:
    found, interludes = [], dict[tuple[str, str], dict[str, list[LogEntry]]]()
    for listed, header in fights:
        file = FightFile(home.fight(listed.name), SYSTEMS)
        file.refresh()
        system = system_of(file)
        party = header.rules, next(iter(header.booked), header.party)
        if party not in interludes:
            interludes[party] = _interludes(home, system, party[1])
        found.append(Episode(system, file.history, header.ended, interludes[party][header.id]))
    return found


def _interludes(home: Home, system: System, party: str) -> dict[str, list[LogEntry]]:
    """What was done on the party's page, by the id of the last fight that it had booked then."""
    file, found = (
        PartyFile(party_path(home, system.key, party)),
        defaultdict[str, list[LogEntry]](list),
    )
    file.refresh()
    last, booked = "", set[str]()
    for step in file.history.steps():
        if (fight := step.read.get(FIGHT)) and fight not in booked:
            booked.add(last := fight)
        for told in step.told:
            told = replace(told, public=True) if told.text.key in _RESTS else told
            deed = deed_of(system, step, told, gm=False)
            if deed and deed.kind != "detail":
                found[last].append(entry_of(deed.told, (), for_players=True))
    return found
