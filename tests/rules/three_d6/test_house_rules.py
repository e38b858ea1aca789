"""The GM's own numbers, manoeuvres and talents."""

import pytest

from encounters.core.wording import Refusal
from encounters.storage.house_rules import settings
from encounters.systems import SYSTEMS

SMASH = """
[manoeuvres.smash]
name = "Mighty blow"
attack = "melee"
sg = 2
hits = 1
rd = 1
on_target = "dazed"
"""


def test_a_number_changes_and_the_rest_stays(fight):
    fight.house_rules("[cover]\nhalf = 3")
    assert (fight.needed("attack Grak cover=half"), fight.needed("attack Grak cover=light")) == (
        7,
        9,
    )


def test_criticals_can_be_more_frequent(fight):
    assert (
        fight.house_rules("critical_up_to = 4").run("attack Grak roll=4 damage=1")["Grak"].lp == 18
    )


def test_a_change_affects_later_actions_only(fight, table):
    before = fight.run("attack Grak roll=3 damage=1").log()
    fight.house_rules("critical_hits = 5")
    reopened = table("3w6")
    assert (reopened["Grak"].lp, reopened.log()) == (18, before)
    assert reopened.run("undo\nredo\nattack Grak force roll=3 damage=1")["Grak"].lp == 12


def test_a_manoeuvre_of_ones_own(fight):
    fight.house_rules(SMASH).run("set Grak rs=2")
    assert fight.needed("smash Grak") == 8
    fight.run("smash Grak roll=8 damage=1")
    assert (fight["Grak"].lp, fight["Grak"].has("dazed")) == (18, True)


def test_a_talent_of_ones_own(fight):
    fight.house_rules(f'[talents]\n"Heavy hand" = "smash"\n{SMASH}')
    fight.run("set Alrik talent='Heavy hand 1'")
    assert (fight.needed("smash Grak"), fight.needed("knockdown Grak")) == (9, 8)


def test_two_and_three_attacks_each_have_their_own_cost(fight):
    fight.house_rules("[manoeuvres.triple]\ncost = 2")
    three = "multiattack Grak Grak Grak roll=18,18,18"
    with pytest.raises(Refusal, match="“triple attack” takes 2"):
        fight.run(three)
    assert fight.run(f"set Alrik actions=3\n{three}")["Alrik"].actions_left == 1
    assert fight.run("multiattack Grak Grak roll=18,18")["Alrik"].actions_left == 0


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("aimed = 'much'", r"aimed cannot be “much”.*whole number from −99 to 99"),
        ("aimd = 2", r"aimd.*“aimed”"),
        (
            "[manoeuvres.x]\nattack = 'mean'",
            r"manoeuvres\.x\.attack.*melee, none, physical, ranged",
        ),
        ("[manoeuvres.x]\non_target = 'sad'", r"manoeuvres\.x\.on_target.*prone"),
        ("[talents]\nLucky = 'fate'", r"talents\.Lucky.*cover, range"),
    ],
)
def test_a_mistake_names_the_key_and_what_is_allowed(fight, text, told):
    with pytest.raises(Refusal, match=told):
        fight.house_rules(text)


@pytest.mark.parametrize(
    ("key", "source"),
    [
        *[("cover.light", "text"), ("cover.half", "assumed"), ("aimed", "house")],
        *[("manoeuvres.triple.sg", "text"), ("manoeuvres.disarm.sg", "assumed")],
        ("conditions.focused.modifiers.mvew", "text"),
        ("conditions.blocking.modifiers.vew", "assumed"),
    ],
)
def test_every_number_says_where_it_comes_from(key, source):
    sources = {".".join(each.path): each.source for each in settings(SYSTEMS["3w6"], {"aimed": 1})}
    assert sources[key] == source
