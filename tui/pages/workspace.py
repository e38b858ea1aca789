"""What the pages share: the data folder, its bestiary, and the program's dice."""

from random import Random

from bestiary.library import Bestiary
from encounters.encounter import Encounter
from encounters.storage.home import Home


class Workspace:
    def __init__(self, home: Home, rng: Random | None = None) -> None:
        self.home = home
        self.bestiary = Bestiary(home)
        self.rng = rng or Random()

    def encounter(self, name: str, rules: str | None = None, *, demo: bool = False) -> Encounter:
        return Encounter(self.home, name, self.bestiary, rules=rules, rng=self.rng, demo=demo)
