"""Two fights that differ only in secrets look the same to the players, byte for byte."""

from random import Random

import pytest

from encounters.log import feed
from encounters.log.formats import FORMATS
from encounters.log.players import overview, player_entries
from tests.contract.cast import Fight

HEROES = {"3w6": "lp=300 anw=14 vew=1 rd=5 sb=2", "dsa": "lep=300 at=14 pa=9 aw=90 tp=1W6+3 qs=1"}
# They deal the same damage, and have nothing else in common.
FOES = {
    "3w6": (
        "lp=900 anw=12 sg=1 rd=1 rs=0 tv=0 bk=2 weapon=Kralle",
        "lp=700 anw=16 sg=4 rd=3 rs=2 tv=1 bk=4 weapon=Säge actions=9",
    ),
    "dsa": (
        "lep=900 at=12 pa=6 aw=90 tp=1W6+2 qs=1 rs=0 armour_qs=1 weapon=Kralle",
        "lep=700 at=16 pa=9 aw=70 tp=1W6 qs=3 rs=0 armour_qs=3 vs_dodge=2 weapon=Säge actions=9",
    ),
}
# Dice that come out the same against either of them.
BLOWS = {
    "3w6": ["roll=4 damage=3", "roll=3 damage=6", "roll=18", "roll=hit damage=1"],
    "dsa": [
        "roll=4 defend=none damage=3 wear=2",
        "roll=4 defend=dodge defence=20 damage=5 wear=2",
        "roll=4 defend=dodge defence=1",
        "roll=19",
    ],
}
# Traits that no deed of this test brings out.
UNSHOWN = (
    "",
    "trait=A,B,C,D A.takes=fire:none,missile:half A.immune=dazed"
    " B.when=falls B.affects=all B.harm=9"
    " C.when=struck C.description=Rusts. D.affects=friends D.effect='Led actions=1'",
)
IN_SIGHT = ["Anna", "Bodo", "Grak"]


class Twin:
    def __init__(self, home, rules, which, seed):
        self.fight, self.rules = Fight(home, rules, f"twin {which}", seed=which), rules
        self.rng, self.foe = Random(f"{seed} {which}"), FOES[rules][which]
        self.lurker = ("Schatten", "Meuchler")[which]
        self.heard = []
        self.run("disclose no")
        self.run(f"add {self.lurker} hidden ini={self.rng.randint(1, 30)} {self.foe}")
        self.run(f"add Anna side=heroes ini=20 {HEROES[rules]}")
        self.run(f"add Bodo side=heroes ini=5 {HEROES[rules]}")
        self.run(f"add Grak ini={10 + which}+1W6 {self.foe}\nmap hex 9x9")
        self.run(f"set Grak {self.lurker} note=foe {UNSHOWN[which]}")
        self.run("place Anna 1,1 face=se\nplace Bodo 2,1 face=sw\nplace Grak 1,2 face=ne\nstart")

    def run(self, script):
        """Play it, and then the turns of the hidden."""
        for change in self.fight.encounter.run(script):
            self.heard += feed.news(change, player_entries)
        if self.fight.state.turn and self.fight.state.active.hidden:
            self.run("next")

    def scheme(self):
        rng, lurker = self.rng, self.lurker
        ward = f"Spitzel {len(self.fight.state.roster)}"
        self.run(
            rng.choice(
                [
                    f"add {ward} hidden ini={rng.randint(1, 30)}+1W6 {self.foe}",
                    f"add {ward} hidden side=heroes {self.foe}\nstatus {ward} fled\nremove {ward}",
                    f"add {ward} hidden {self.foe}\nattack {ward} by={lurker} force\namend mod=1",
                    f"note {rng.random()}\nnote the traitor on=Anna",
                    f"roll 3W6\nset Grak actions={rng.randint(1, 3)}\nundo",
                    f"condition {lurker} prone rounds=1\nlift {lurker} prone",
                    f"damage {lurker} 3\nundo\nredo\nheal {lurker} 3",
                    f"place {lurker} {rng.randint(5, 9)},9\nface by={lurker}",
                    f"set {lurker} ini={rng.randint(1, 30)}",
                    f"attack {lurker} by=Bodo force roll=18\nundo",
                ]
            )
        )

    def seen(self):
        history = self.fight.encounter.history
        logs = [
            "".join(map(kind().entry, entries))
            for kind in FORMATS.values()
            for entries in (self.heard, feed.so_far(history, player_entries))
        ]
        return overview(self.fight.encounter.system, history), logs


def open_deed(rng, rules):
    hero, blow = rng.choice(IN_SIGHT[:2]), rng.choice(BLOWS[rules])
    zone = "zone=A" if rules == "dsa" else ""
    return rng.choice(
        [
            "next",
            "next",
            f"attack Grak by={hero} {blow} {zone} force",
            f"attack {hero} by=Grak {blow} {zone} force",
            f"attack {hero} by={{lurker}} {blow} {zone} force",
            f"attack {hero} by={{lurker}} {blow} {zone} force\nundo",
            f"attack Grak by={hero} {blow} {zone} force\namend roll=18",
            f"condition {rng.choice(IN_SIGHT)} slow rounds=1",
            f"heal {hero} 2",
            "narrate The wind rises.",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_secrets_make_no_difference_to_the_players(home, rules, seed):
    rng, twins = Random(seed), [Twin(home, rules, which, seed) for which in (0, 1)]
    wear = " wear=2,2,2,2,2,2,2,2,2,2,2,2" if rules == "dsa" else ""
    for line in [*(open_deed(rng, rules) for _ in range(30)), f"end{wear}"]:
        for twin in twins:
            if twin.rng.random() < 0.4:
                twin.scheme()
            twin.run(line.format(lurker=twin.lurker))
        assert twins[0].seen() == twins[1].seen()
    assert twins[0].fight.log() != twins[1].fight.log()
    assert "Someone unseen" in twins[0].seen()[1][0]
