"""Keeping up with a fight that another process plays. A follower only reads, and takes no lock."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from encounters.core.play.history import History, HistoryChange
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.log.players import Overview, overview
from encounters.log.story.document import Episode
from encounters.storage import house_rules
from encounters.storage.fights import FightFile
from encounters.storage.files import stamp
from encounters.storage.home import Home, Listed
from encounters.storage.rules_file import RulesFile
from encounters.systems import SYSTEMS
from encounters.table.campaign import episodes, is_of, last_evening, played
from encounters.table.encounter import fight_file


class Follower:
    def __init__(self, home: Home, name: str | None) -> None:
        """Without a name, it goes with whichever fight is being played."""
        self.home, self._fixed = home, name
        self.name = name
        self.file: FightFile | None = fight_file(home, name) if name else None
        # When its fight was last shown. It never goes back to one that was left before that.
        self._touched = 0.0
        self._listing: list[Listed] = []
        self._damaged: object = None

    def poll(self) -> tuple[bool, list[HistoryChange]]:
        """Whether this is another fight than at the last look, and what has happened in it.

        A damaged file is refused once, and then left alone until it changes.
        """
        if not self._fixed:
            self._go_along()
        if self.file is None or (found := stamp(self.file.path)) == self._damaged:
            return False, []
        before = self.file.header.id
        try:
            changes = self.file.refresh()
        except Refusal:
            self._damaged = found
            raise
        return self.file.header.id != before, changes

    def _go_along(self) -> None:
        if (listing := self.home.fights()) == self._listing:
            return
        self._listing = listing
        if (name := self.home.in_play(self._touched)) and name != self.name:
            self.name, self.file = name, fight_file(self.home, name)
        own = (fight.shown for fight in listing if fight.name == self.name and fight.shown)
        self._touched = next(own, self._touched)


class Shown(NamedTuple):
    """A fight as it was last read whole."""

    name: str
    system: System
    history: History
    ended: float | None
    id: str
    # When players last saw something happen in it, and the folder of its half-entered action.
    shown: float
    open: Path

    def overview(self) -> Overview:
        return overview(self.system, self.history)


class LastGoodRules:
    """For a viewer, whom a typo in the GM's house rules must not stop."""

    def __init__(self, home: Home) -> None:
        self._files = cache(lambda key: RulesFile(home.rules(key), SYSTEMS[key]))
        self._systems: dict[str, System] = {}
        # The state of each file when it was last tried.
        self._tried: dict[str, object] = {}
        self._with_own = cache(self._lay_over)

    def for_fight(self, file: FightFile) -> System:
        house, own = self.system(file.header.rules), file.history.fight.own_rules
        return self._with_own(house, own) if own else house

    def _lay_over(self, house: System, own_rules: str) -> System:
        file = self._files(house.key)
        with suppress(Refusal):
            return file.with_own(file.stated(), own_rules)
        return house

    def system(self, key: str) -> System:
        with suppress(Refusal):
            if (found := stamp(self._files(key).path)) != self._tried.get(key, ()):
                self._tried[key] = found
                self._systems[key] = self._files(key).system()
        if key not in self._systems:
            self._systems[key] = house_rules.under(SYSTEMS[key], {})
        return self._systems[key]


class Spectator:
    """A follower for players. What is wrong with the GM's files is not theirs to see."""

    def __init__(self, home: Home, name: str | None) -> None:
        self._follower, self._rules = Follower(home, name), LastGoodRules(home)
        self.shown: Shown | None = None
        self._home, self._is_fixed, self._seen = home, bool(name), set[str]()

    def look(self) -> bool:
        """Whether there may be something new to show."""
        before = self.shown
        with suppress(Refusal):
            self._follower.poll()
        name, file = self._follower.name, self._follower.file
        if name and file and file.header.rules:
            system = self._rules.for_fight(file)
            header, folder = file.header, self._home.open_in(file.header)
            self.shown = Shown(
                name, system, file.history, header.ended, header.id, header.shown, folder
            )
            self._seen.add(header.id)
        return self.shown != before

    def evening(self) -> list[Episode]:
        """The fight on show, after those of this evening that it showed or that its party had."""
        if not (shown := self.shown):
            return []
        fights, earlier = played(self._home), list[Episode]()
        own = next((each for each in fights if each[1].id == shown.id), None)
        if own and not self._is_fixed:
            key, party = shown.system.key, own[1].party
            known = [
                (listed, header)
                for listed, header in fights[: fights.index(own)]
                if header.id in self._seen or (header.booked and is_of(header, key, party))
            ]
            with suppress(Refusal):
                earlier = episodes(
                    self._home, last_evening([*known, own])[:-1], self._rules.for_fight
                )
        return [*earlier, Episode(shown.system, shown.history, shown.ended)]
