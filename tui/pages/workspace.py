"""What the pages share: the data folder, its bestiary, and the program's dice."""

from random import Random

from bestiary.library import Bestiary
from encounters.commands.language import Command
from encounters.storage.home import Home
from encounters.table.encounter import Encounter


class Workspace:
    def __init__(self, home: Home, rng: Random | None = None) -> None:
        self.home = home
        self.bestiary = Bestiary(home)
        self.rng = rng or Random()

    def camp(self, party: str, rules: str) -> Encounter:
        """A party's own record, with whatever its fights and the bestiary have changed since."""
        camp = Encounter(self.home, party, self.bestiary, rules=rules, rng=self.rng, camp=True)
        if camp.parties.is_behind(party):
            camp.submit(Command("party"))
        camp.catch_up()
        return camp

    def encounter(self, name: str, rules: str | None = None, *, demo: bool = False) -> Encounter:
        return Encounter(self.home, name, self.bestiary, rules=rules, rng=self.rng, demo=demo)
