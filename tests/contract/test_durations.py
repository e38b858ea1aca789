"""Durations keep their length, and conditions their strength, whatever happens to the order."""

import pytest

# Grak's life falls by 2 each time that it strikes.
POISON = "condition Grak poison harm=2 rounds=2"


def play_on(fight, rounds):
    until = fight.state.round + rounds
    while fight.state.round < until:
        fight.run("next")
    return fight


@pytest.mark.parametrize(
    "upset",
    [
        "",
        "remove Anna",
        "next\nremove Anna",
        "next\nstatus Anna dead",
        "delay",
        "delay Grak",
        "swap Anna Grak",
        "next\nnext\nswap Anna Grak",
        "next\nnext\ndelay",
        "next\nnext\nnext\nnext\ndelay Grak",
        "next\norder Grak before=Anna",
    ],
)
def test_harm_for_two_rounds_comes_twice(fight, upset):
    fight.run(f"add Wolf ini=1\n{POISON}\n{upset}")
    assert (play_on(fight, 5).life("Grak"), fight.conditions("Grak")) == (8, [])


def test_a_duration_ends_at_the_place_of_someone_who_has_been_removed(fight):
    fight.run("next\ncondition Anna slow rounds=1\nnext\nremove Bodo\nnext")
    assert (fight.now, fight.conditions("Anna")) == ((2, "Anna"), ["slow"])
    assert fight.run("next").conditions("Anna") == []


@pytest.mark.parametrize("both", ["{}\n{} rounds=1", "{} rounds=1\n{}", "{} rounds=9\n{} rounds=1"])
def test_a_short_condition_never_cures_a_long_one(fight, both):
    fight.run(both.format(*["condition Grak dazed"] * 2))
    assert play_on(fight, 3).conditions("Grak") == ["dazed"]


def test_of_two_poisons_the_stronger_counts_while_it_lasts(fight):
    fight.run("condition Grak poison harm=3 rounds=1\ncondition Grak poison harm=1 rounds=3")
    assert play_on(fight, 5).life("Grak") == 12 - 3 - 1 - 1


def test_of_two_modifiers_of_one_name_the_stronger_counts_once(fight):
    fight.run("condition Anna slow {skill}=-4 rounds=1\ncondition Anna slow {skill}=-1")
    assert fight.needed("attack Grak") == 14 - 4
    assert play_on(fight, 1).needed("attack Grak") == 14 - 1
    assert fight.run("lift Anna slow").needed("attack Grak") == 14


def test_whoever_rises_as_their_turn_starts_has_it(fight):
    fight.run("condition Bodo moss heal=5\ndamage Bodo 12\nnext")
    assert (fight.now, fight.life("Bodo")) == ((1, "Bodo"), 5)


@pytest.mark.parametrize("rise", ["heal Bodo 5", "set Bodo {life}=5"])
def test_whoever_rises_on_a_taken_field_gets_the_nearest_free_one(fight, rise):
    fight.run("map square 5x5\nplace Bodo 3,3\ndamage Bodo 12\nplace Grak 3,3\n" + rise)
    column, row = fight["Bodo"].position
    assert (max(abs(column - 3), abs(row - 3)), fight["Grak"].position) == (1, (3, 3))
