"""Keeping up with a fight that another process plays. A follower only reads, and takes no lock."""

from encounters.core.play.history import Turnover
from encounters.encounter import fight_file
from encounters.storage.fights import FightFile
from encounters.storage.home import Home


class Follower:
    def __init__(self, home: Home, name: str | None) -> None:
        """Without a name, it goes with whichever fight is being played."""
        self.home, self._fixed = home, name
        self.name = name
        self.file: FightFile | None = fight_file(home, name) if name else None

    def poll(self) -> tuple[bool, list[Turnover]]:
        """Whether this is another fight than at the last look, and what has happened in it."""
        name = self._fixed or self.home.in_play()
        if name and name != self.name:
            self.name, self.file = name, fight_file(self.home, name)
        if self.file is None:
            return False, []
        before = self.file.header.id
        turnovers = self.file.refresh()
        return self.file.header.id != before, turnovers
