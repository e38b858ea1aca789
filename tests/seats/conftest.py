import pytest

from tests.seats.phones import Seated
from tests.ui.keyboard import at_fight

# In 3W6 a hero needs 14 − 4 = 10 against Grak.
SHEETS = {
    "3w6": ("lp=12 zaeh=10 anw=14 vew=3 rd=1 sb=1", "lp=40 zaeh=4 anw=13 sg=4 rd=1 sb=1"),
    "dsa": ("lep=32 at=13 pa=9 aw=7 tp=1W6+2", "lep=40 at=12 pa=7 aw=6 tp=1W6+1"),
}


def cast(rules):
    hero, foe = SHEETS[rules]
    return (
        f"add Anna blank side=heroes ini=15 {hero}\nadd Bodo blank side=heroes ini=12 {hero}\n"
        f"add Grak blank ini=10 {foe}\n"
    )


@pytest.fixture
def seated(home):
    def seat(rules, script="start", seed=None, home=home):
        return Seated(at_fight(home, rules, cast(rules) + script, seed))

    return seat


def command(gm, line):
    return gm.type(f":{line}⏎")
