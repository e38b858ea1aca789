"""Spells with an upkeep, with an open cost, and that summon. Anna has 10 AsP."""

import pytest

from encounters.core.mechanics.counters import counter_named

CASTER = {
    "3w6": "set Anna manw=14 spell=S S.harms=no",
    "dsa": "set Anna mu=14 kl=14 ch=14 spell=S S.attributes=MU/KL/CH",
}
ROLL = {"3w6": "roll=5", "dsa": "roll=5/5/5"}


@pytest.fixture
def cast(fight, rules):
    fight.run(f"{CASTER[rules]}\ncounter Anna AsP 10 rests")
    return lambda spell, words="": fight.run(
        f"set Anna {spell}\ncast spell=S {words} {ROLL[rules]}"
    )


def asp(fight):
    return counter_named(fight.encounter.system.layout, fight["Anna"], "AsP").value


def a_round(fight):
    now = fight.now
    while fight.now != (now[0] + 1, now[1]):
        fight.run("next")
    return fight


def test_the_upkeep_is_paid_each_turn_until_it_cannot_be(cast):
    fight = cast("S.cost=3 S.upkeep=3 S.effect='Ward rs=1'", "Bodo")
    assert [(asp(a_round(fight)), fight.conditions("Bodo")) for _ in range(3)] == [
        (4, ["Ward"]),
        (1, ["Ward"]),
        (1, []),
    ]


@pytest.mark.parametrize("end", ["release", "release spell=S", "lift Bodo Ward"])
def test_a_spell_that_is_over_costs_no_more(cast, end):
    fight = cast("S.cost=3 S.upkeep=3 S.effect='Ward rs=1'", "Bodo").run(end)
    assert (asp(a_round(fight)), fight.conditions("Bodo")) == (7, [])


def test_it_ends_when_its_caster_falls(cast):
    fight = cast("S.upkeep=1 S.effect='Ward rs=1'", "Bodo")
    assert fight.run("damage Anna 12").conditions("Bodo") == []


def test_the_caster_chooses_an_open_cost_and_the_dice_grow_with_it(fight, cast):
    fight.run("damage Bodo 11")
    cast("S.cost=any S.heal=2COST", "Bodo pay=4")
    assert (asp(fight), fight.life("Bodo")) == (6, 9)
    assert "pay=N" in fight.refusal("cast Bodo force")
    assert "only 6 AsP" in fight.run("next\nnext\nnext").refusal("cast Bodo pay=7")


def test_a_summoned_creature_is_an_ally_until_the_spell_ends(fight, cast):
    fight.run("add Hound ini=1 {sheet}\nkeep Hound name=Spirit\nremove Hound")
    fight.run("map square 5x5\nplace Anna 1,1")
    cast("S.cost=2 S.upkeep=5 S.summons=Spirit")
    assert (fight["Spirit"].side, max(fight["Spirit"].position)) == ("allies", 2)
    assert a_round(fight)["Spirit"].status == "active"
    assert a_round(fight)["Spirit"].status == "fled"
    assert "Spirit vanishes" in fight.log(players=True)


def test_a_summons_of_nothing_known_is_refused(fight, cast, rules):
    fight.run("set Anna S.summons=Nobody")
    assert "Unknown creature" in fight.refusal(f"cast {ROLL[rules]}")


def test_the_spells_cast_last_come_first_also_in_the_next_fight(fight, cast):
    fight.run("set Anna spell=A,B")
    later = cast("S.effect='Ward rs=1'", "Bodo").run("end").another("later").run("party\nstart")
    language = later.encounter.language
    options = language.actions["cast"].params[0].options
    listed = options(language.context(language.parse("cast"), later.state))
    assert [option.value for option in listed] == ["S", "A", "B"]
