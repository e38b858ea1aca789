"""Grappling, breaking free and letting go."""

import pytest

# Dice that pass and fail the check to get out, with STÄ 10 or with Kraftakt 0 on attributes of 10.
ESCAPE = {"3w6": ("10", "11"), "dsa": ("10/10/10", "11/10/10")}


@pytest.fixture
def held(fight):
    fight.run("map square 7x3\nplace Anna 2,2 face=e\nplace Bodo 7,1\nplace Grak 3,2 face=w")
    return fight.run("grapple Grak {hit}")


def is_held(fight, name):
    return any(each.hold for each in fight[name].conditions)


def test_a_grapple_is_2_harder_and_does_no_damage(fight, rules):
    assert fight.needed("grapple Grak") == 12
    fight.run("grapple Grak {hit}")
    assert (fight.life("Grak"), is_held(fight, "Grak")) == (12, True)
    assert fight.conditions("Grak") == [{"3w6": "held", "dsa": "pinned"}[rules]]


def test_neither_of_the_two_can_move(held):
    assert "in a hold" in held.refusal("move 1,2")
    assert "in a hold" in held.run("next\nnext").refusal("move 4,2")


def test_escaping_takes_the_action_and_a_check(held, rules):
    passes, fails = ESCAPE[rules]
    held.run(f"next\nnext\nescape roll={fails}")
    assert (is_held(held, "Grak"), held["Grak"].actions_left) == (True, 0)
    held.run(f"amend roll={passes}")
    assert (held.conditions("Grak"), held.conditions("Anna")) == ([], [])


@pytest.mark.parametrize(
    "end", ["release", "damage Anna 12", "status Anna fled", "lift Anna holding", "end"]
)
def test_it_ends_with_the_holder(held, end):
    held.run(end)
    assert (held.conditions("Grak"), held.conditions("Anna")) == ([], [])


@pytest.mark.parametrize(("gone", "other"), [("Anna", "Grak"), ("Grak", "Anna")])
def test_and_when_either_is_removed(held, gone, other):
    assert held.run(f"remove {gone}").conditions(other) == []


def test_a_hold_with_no_holder_lasts_until_the_escape(fight, rules):
    fight.run("condition Anna Web hold=10")
    assert "holds nobody" in fight.refusal("release")
    assert fight.run("escape roll=9").conditions("Anna") == []
    assert "Nothing holds Anna" in fight.run("next\nnext\nnext").refusal("escape")


def test_an_archer_grapples_bare_handed(fight, rules):
    fight.run({"3w6": "set Anna ranged=yes", "dsa": "set Anna fk=14"}[rules])
    assert is_held(fight.run("grapple Grak " + fight.words.hit.replace("roll=5", "roll=4")), "Grak")


def test_one_who_wants_to_flee_tries_to_break_free_first(held, rules):
    held.run(f"set Grak flees_at=12\nnext\nnext\nauto roll={ESCAPE[rules][0]}")
    assert (is_held(held, "Grak"), held["Grak"].status) == (False, "active")
