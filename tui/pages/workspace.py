"""What the pages share: the data folder, its bestiary, and the program's dice."""

from random import Random

from bestiary.library import Bestiary
from encounters.storage.home import Home
from encounters.systems import SYSTEMS
from encounters.table.encounter import Encounter


class Workspace:
    def __init__(self, home: Home, rng: Random | None = None) -> None:
        self.home = home
        self.bestiary = Bestiary(home)
        self.rng = rng or Random()
        # Those of the fight screen that the settings have moved.
        self.keys: dict[str, str] = {}

    def settled(self, rules: str | None = None) -> Home:
        """The data folder, once the parties have taken over what is still due from its fights."""
        played = {header.rules for header in self.home.headers().values()}
        for key in played & ({rules} if rules else SYSTEMS.keys()):
            self.camp("", key)
        return self.home

    def camp(self, party: str, rules: str) -> Encounter:
        """A party's own record."""
        return Encounter(self.home, party, self.bestiary, rules=rules, rng=self.rng, camp=True)

    def encounter(self, name: str, rules: str | None = None, *, demo: bool = False) -> Encounter:
        return Encounter(self.home, name, self.bestiary, rules=rules, rng=self.rng, demo=demo)
