"""What a proposed turn makes of the ground."""

import re

import pytest

from tests.contract.cast import Fight
from tests.contract.test_ground import BOWS


@pytest.fixture
def duel(home, rules):
    fight = Fight(home, rules, seed=1).run("add Anna ini=15 {sheet}\nmap square 12x7")
    return fight.run(
        "add Held side=heroes dice=program ini=1 {sheet}\nplace Anna 2,2\nplace Held 10,2"
    )


def fields_walked(fight, turns):
    fields = []
    for _ in range(turns):
        fields += fight.run("auto")["Anna"].trail
        fight.run("next\nnext")
    return fields


@pytest.mark.parametrize("kind", ["water", "fire"])
def test_it_takes_the_bridge(duel, kind):
    duel.run(f"terrain {kind} 5,1 7,7\nterrain open 5,6 7,6\nstart")
    fields = fields_walked(duel, 3)
    assert (6, 6) in fields
    assert duel.state.board.terrain.keys().isdisjoint(fields)


def test_it_steps_out_of_fire(duel):
    duel.run("place Held 3,2\nstart\nterrain fire 2,2\nauto")
    assert duel["Anna"].position != (2, 2)
    assert duel["Anna"].engaged == duel["Held"].id


def test_it_opens_a_door(duel):
    duel.run("wall 5,1 5,7\nterrain door 5,5\nstart")
    assert (5, 5) in fields_walked(duel, 3)


def test_an_archer_steps_to_where_it_has_a_shot(duel, rules):
    duel.run(f"{BOWS[rules]}\nwall 3,1 3,2\nstart\nauto")
    assert duel.state.board.sees(duel["Anna"].position, (10, 2))
    assert duel["Anna"].engaged == duel["Held"].id


def test_an_archer_shoots_from_cover(duel, rules):
    assert duel.run(f"{BOWS[rules]}\nterrain bush 2,3\nstart\nauto")["Anna"].position == (2, 3)


def test_an_area_is_aimed_past_friends(duel, rules):
    duel.run(f"{BOWS[rules]} Bow.area=burst:1")
    duel.run("add Mate ini=0 {sheet}\nplace Mate 9,2\nstart\nauto")
    (aim,) = re.findall(r"all around (\d+),(\d+)", duel.log())
    cell, board = tuple(map(int, aim)), duel.state.board
    assert board.distance(cell, (10, 2)) <= 1 < board.distance(cell, (9, 2))
