"""Random campaigns against a plain model: each hero is their maximum less what counts."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import pytest
from msgspec.structs import replace

from bestiary.entry import Entry
from bestiary.library import Bestiary
from encounters.core.mechanics.counters import find_counter
from encounters.storage import database
from tests.contract.cast import WORDS, Fight
from tui.pages.workspace import Workspace

PARTIES = {"Anna": "Monday", "Bodo": "Monday", "Cora": "Friday"}
# So much that nobody reaches 0 or their maximum, where sums would not be plain.
LIFE, WOUNDS, COINS = 900, 400, 500


class Killed(BaseException):
    pass


@dataclass
class Plain:
    """A fight: its steps that stand, each with what it does to a hero."""

    heroes: list
    steps: list = field(default_factory=list)
    # What a copy had when it was made.
    inherited: Counter = field(default_factory=Counter)
    floor: int = 0

    def has(self, verb):
        return any(step[0] == verb for step in self.steps)

    def sum(self):
        total = Counter()
        for _, hero, what, points in self.steps:
            total[hero, what] += points
        return total

    def counts(self):
        total = self.sum()
        total.subtract(self.inherited)
        return total if self.has("end") else Counter()


class Campaign:
    def __init__(self, home, rules, seed, monkeypatch):
        self.home, self.rules, self.rng, self.monkeypatch = home, rules, Random(seed), monkeypatch
        self.life, self.workspace = WORDS[rules].life, Workspace(home)
        self.fights, self.deleted, self.made = {}, [], 0
        self.own = Counter()
        self.most = dict.fromkeys(PARTIES, LIFE)
        self.names = {hero: hero for hero in PARTIES}
        sheet = {self.life: LIFE, "ini": "9"} | ({"painless": True} if rules == "dsa" else {})
        Bestiary(home).save(Entry(rules=rules, kind="hero", name=h, values=sheet) for h in PARTIES)
        for hero, party in PARTIES.items():
            script = f"add {hero}\ndamage {hero} {WOUNDS}\ncounter {hero} Coins {COINS} max=none"
            self.workspace.camp(party, rules).run(script)

    def expected(self, hero):
        parts = [self.own, *(each.counts() for each in (*self.fights.values(), *self.deleted))]
        life, coins = (sum(part[hero, what] for part in parts) for what in ("life", "coins"))
        return self.names[hero], self.most[hero] - WOUNDS + life, COINS + coins

    def seen(self, system, who):
        return who.name, getattr(who, self.life), find_counter(system.layout, who, "Coins").value

    def check(self):
        for party in set(PARTIES.values()):
            camp = self.workspace.camp(party, self.rules)
            heroes = [self.expected(hero) for hero in PARTIES if PARTIES[hero] == party]
            assert [self.seen(camp.system, who) for who in camp.fight.lineup] == heroes

    def run(self, name, script):
        """One time in four, the program is killed after one of its writes."""
        fight, write = Fight(self.home, self.rules, name, seed=1), database.write_atomically

        def write_and_die(*args, **options):
            write(*args, **options)
            if self.rng.random() < 0.6:
                raise Killed

        with self.monkeypatch.context() as patch, suppress(Killed):
            if self.rng.random() < 0.25:
                patch.setattr(database, "write_atomically", write_and_die)
            fight.run(script)

    def change(self, hero, who):
        what, points = self.rng.choice(["life", "coins"]), self.rng.choice([-5, -3, -1, 2, 4])
        verbs = {
            "life": ("damage {} {}", "heal {} {}"),
            "coins": ("spend {} Coins {}", "regain {} Coins {}"),
        }
        return verbs[what][points > 0].format(who, abs(points)), ("change", hero, what, points)

    def new_name(self):
        self.made += 1
        return f"f{self.made}"

    def prepare(self):
        heroes = self.rng.choice([["Anna", "Bodo"], ["Bodo"], ["Anna", "Bodo", "Cora"], ["Cora"]])
        lines = [f"add {self.names[hero]}" for hero in heroes]
        if heroes[:2] == ["Anna", "Bodo"] and self.rng.random() < 0.5:
            lines[:2] = ["party Monday"]
        self.run(name := self.new_name(), "\n".join([*lines, "add Wolf ini=1"]))
        self.fights[name] = Plain(heroes)

    def play(self, name, plain):
        hero = self.rng.choice(plain.heroes)
        line, step = self.change(hero, f"#{plain.heroes.index(hero) + 1}")
        self.run(name, line)
        plain.steps.append(step)

    def go_on(self, name, plain):
        if plain.has("end"):
            self.run(name, "note over")
            plain.steps.append(("note", "", "", 0))
            return
        verb = "end" if plain.has("start") else "start"
        self.run(name, verb)
        plain.steps.append((verb, "", "", 0))
        if verb == "start":
            encounter, prepared = Fight(self.home, self.rules, name).encounter, plain.sum()
            for handle, hero in enumerate(plain.heroes, 1):
                called, life, coins = self.expected(hero)
                wanted = called, life + prepared[hero, "life"], coins + prepared[hero, "coins"]
                assert self.seen(encounter.system, encounter.fight.combatants[handle]) == wanted

    def undo(self, name, plain):
        if len(plain.steps) > plain.floor:
            self.run(name, "undo")
            step = plain.steps.pop()
            self.check()
            if self.rng.random() < 0.5:
                self.run(name, "redo")
                plain.steps.append(step)

    def correct(self, name, plain):
        places = [n for n, step in enumerate(plain.steps) if step[2] == "life" and step[3] < 0]
        if places := [n for n in places if n >= plain.floor]:
            place, length = (
                self.rng.choice(places),
                Fight(self.home, self.rules, name).encounter.history.length,
            )
            self.run(name, f"amend step={length - len(plain.steps) + place + 1} 7")
            plain.steps[place] = (*plain.steps[place][:3], -7)
            plain.floor = len(plain.steps)

    def copy(self, name, plain):
        new = self.new_name()
        if by_hand := self.rng.random() < 0.5:
            shutil.copy(self.workspace.settled().fight(name), self.home.fight(new))
        else:
            self.workspace.settled().copy(name, new)
        inherited = plain.sum() if plain.has("start") else Counter()
        self.fights[new] = Plain(plain.heroes, [*plain.steps], inherited, len(plain.steps))
        if by_hand:
            self.play(new, self.fights[new])

    def rename(self, name, plain):
        self.workspace.settled().rename(name, new := self.new_name())
        self.fights[new] = self.fights.pop(name)

    def delete(self, name, plain):
        self.workspace.settled().discard(name)
        self.deleted.append(self.fights.pop(name))

    def level_up(self):
        hero, library = self.rng.choice(list(PARTIES)), Bestiary(self.home)
        old = library.find(self.rules, "hero", self.names[hero])
        self.most[hero] += 2
        self.names[hero] += self.rng.choice(["", "x"])
        new = replace(old, name=self.names[hero], values=old.values | {self.life: self.most[hero]})
        library.save([new], remove=[old])

    def edit_party(self):
        hero = self.rng.choice(list(PARTIES))
        line, (_, _, what, points) = self.change(hero, self.names[hero])
        self.workspace.camp(PARTIES[hero], self.rules).run(line)
        self.own[hero, what] += points

    def shuffle_times(self):
        for path in self.home.root.rglob("*.json"):
            os.utime(path, (when := self.rng.randrange(1, 2 * 10**9), when))

    def step(self):
        if not self.fights or self.rng.random() < 0.25:
            self.rng.choice([self.prepare, self.level_up, self.edit_party, self.shuffle_times])()
        else:
            acts = [*[self.play, self.go_on] * 4, self.undo, self.undo, self.correct, self.copy]
            act = self.rng.choice([*acts, self.rng.choice([self.rename, self.delete])])
            act(*self.rng.choice(list(self.fights.items())))


@pytest.mark.parametrize("seed", range(int(os.environ.get("CAMPAIGNS", "3"))))
def test_the_party_has_all_that_happened_to_it_once(home, rules, seed, monkeypatch):
    campaign = Campaign(home, rules, seed, monkeypatch)
    for _ in range(70):
        campaign.step()
        if campaign.rng.random() < 0.5:
            campaign.check()
    campaign.check()
    assert campaign.made > 2
