"""The tactic `guard`. Grak is one, and has the turn when a test begins."""

import pytest

from tests.contract.test_tactics import MISSES, attacked


@pytest.fixture
def fight(ready):
    return ready.run("set Grak ini=20 tactic=guard\nadd Olm ini=1 {sheet}\nstart")


@pytest.fixture
def field(fight):
    return fight.run(
        "map square 12x9\nplace Grak 5,5\nplace Anna 7,5\nplace Bodo 12,9\nplace Olm 1,1"
    )


def test_it_steps_up_only_to_someone_who_attacks_it(field):
    assert attacked(field) == set()
    field.run("undo\nattack Grak by=Anna {miss} force")
    assert attacked(field) == {"Anna"}
    assert field["Grak"].position[0] == 6


def test_it_defends_its_ward_from_a_field_beside_both(field):
    field.run("set Grak ward=Olm\nplace Olm 9,4\nplace Grak 9,3\nplace Anna 10,5")
    field.run("attack Olm by=Anna {miss}")
    assert attacked(field) == {"Anna"}
    assert field["Grak"].position == (10, 4)


def test_it_is_not_lured_away_from_its_ward(field):
    field.run("set Grak ward=Olm\nplace Olm 4,5\nplace Anna 8,5\nattack Grak by=Anna {miss} force")
    assert attacked(field) == set()
    assert field["Grak"].position == (5, 5)


def test_without_a_map_it_shoots_at_anyone_but_waits_with_a_blade(fight, rules):
    assert attacked(fight) == set()
    fight.run("undo\nset Grak " + {"3w6": "ranged=yes", "dsa": "fk=14"}[rules])
    assert attacked(fight) == {"Anna"}


@pytest.mark.parametrize("ward", ["Olme", "Grak"])
def test_the_gm_alone_hears_of_a_ward_who_is_not_there(fight, ward):
    fight.run(f"set Grak ward={ward}\nauto {MISSES}")
    assert f"ward “{ward}” is not in the fight" in fight.log()
    assert "ward" not in fight.log(players=True)


def test_a_fallen_ward_is_no_mistake(fight):
    assert "not in the fight" not in fight.run("set Grak ward=Olm\ndamage Olm 12\nauto").log()


def test_a_bystander_does_not_keep_it_from_its_wards_attacker(field):
    field.run("set Grak ward=Olm\nplace Olm 3,5\nplace Anna 3,4\nplace Bodo 7,5")
    # With Olm against her, Anna is the second choice of two who are equally near.
    field.run("attack Olm by=Anna {miss}\nattack Anna by=Olm {miss}")
    assert attacked(field) == {"Anna"}


def test_it_does_not_follow_an_attacker_who_has_drawn_back(field):
    field.run("attack Grak by=Anna {miss} force\nplace Anna 8,5")
    assert attacked(field) == set()
    assert field["Grak"].position == (5, 5)


def test_far_from_its_ward_it_strikes_back_before_it_follows(field):
    field.run("set Grak ward=Olm\nplace Anna 6,5\nattack Grak by=Anna {miss}")
    assert attacked(field) == {"Anna"}
