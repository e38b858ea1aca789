"""A fight as tests see it: scripted dice in, a combatant's values out."""

from random import Random

from bestiary.library import Bestiary
from encounters.log import feed, summary
from encounters.log.entries import gm_entries
from encounters.log.formats import PlainText
from encounters.log.players import player_entries
from encounters.table.encounter import Encounter


class NoDice(Random):
    """A random source that fails the test that asks it."""

    def random(self):
        raise AssertionError("the program was asked for a die that the test did not script")


class Table:
    def __init__(self, home, rules, name="fight", seed=None):
        rng = NoDice() if seed is None else Random(seed)
        self.encounter = Encounter(home, name, Bestiary(home), rules=rules, rng=rng)

    def run(self, script):
        self.encounter.run(script)
        return self

    @property
    def state(self):
        return self.encounter.fight

    def __getitem__(self, name):
        return next(who for who in self.state.lineup if who.name == name)

    def values(self, name):
        return summary.values(self.encounter.system, self[name])

    def question(self, line):
        """The first thing that a command would ask."""
        return self.encounter.preview(self.encounter.language.parse(line))

    def needed(self, line):
        """The number that the first roll not given in the line has to meet."""
        return self.question(line).needed

    def log(self, players=False):
        entries = feed.so_far(self.encounter.history, player_entries if players else gm_entries)
        return "".join(map(PlainText(1000).entry, entries))

    def house_rules(self, text):
        path = self.encounter.home.rules(self.encounter.system.key)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        self.encounter.refresh()
        return self
