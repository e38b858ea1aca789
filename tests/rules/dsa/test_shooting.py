"""Loading and range."""

import pytest

from encounters.core.wording import Refusal, say


@pytest.fixture
def fight(fight):
    return fight.run("set Gero fk=12 ranges=2/4/6")


def badges(fight):
    return [say(badge) for badge in fight.encounter.system.badges(fight["Gero"])]


def test_a_successful_load_allows_the_shot_which_unloads(fight):
    fight.run("attack Rauk load=12 roll=12 defend=none damage=3")
    assert (fight["Rauk"].lep, badges(fight)) == (97, ["unloaded"])


def test_a_failed_load_spends_the_action_and_each_makes_the_next_1_easier(fight):
    assert fight.run("attack Rauk load=13")["Gero"].actions_left == 0
    assert fight.run("next\nnext").needed("attack Rauk") == 13
    assert fight.run("attack Rauk load=14\nnext\nnext").needed("attack Rauk") == 14
    assert badges(fight) == ["loading +2"]
    assert fight.needed("attack Rauk load=14") == 12
    assert fight.run("attack Rauk load=14 roll=19\nnext\nnext").needed("attack Rauk") == 12


def test_by_house_rule_the_ease_does_not_add_up(fight):
    fight.house_rules("[shooting]\nload_adds_up = false").run("load load=19\nnext\nnext\n" * 2)
    assert fight.needed("load") == 13


def test_a_loaded_weapon_stays_loaded(fight):
    assert fight.run("load load=5")["Gero"].actions_left == 1
    fight.run("next\nnext")
    assert (badges(fight), fight.question("attack Rauk").kind) == (["loaded"], "roll")


def test_a_weapon_may_name_its_own_check(fight):
    assert fight.run("set Gero kk=14 load_with=kk load_mod=-3").needed("attack Rauk") == 11


@pytest.mark.parametrize(
    ("fields", "band", "needed", "damage"),
    [(2, "near", 14, 4), (4, "medium", 12, 3), (5, "far", 10, 2)],
)
def test_range_in_dsa_5_by_hand_and_from_the_map(fight, fields, band, needed, damage):
    assert fight.needed(f"attack Rauk load=1 range={band}") == needed
    fight.run(f"map hex 9x1\nplace Gero 1,1\nplace Rauk {1 + fields},1")
    assert fight.needed("attack Rauk load=1") == needed
    assert fight.run("attack Rauk load=1 roll=5 defend=none damage=3")["Rauk"].lep == 100 - damage


@pytest.mark.parametrize(
    ("band", "shift"),
    [("very_near", 2), ("near", 0), ("medium", -4), ("far", -8), ("extreme", -12)],
)
def test_range_in_dsa_41(fight, band, shift):
    fight.house_rules('edition = "4.1"')
    assert fight.needed(f"attack Rauk load=1 range={band}") == 12 + shift


def test_beyond_the_last_band_there_is_no_shot(fight):
    with pytest.raises(Refusal, match="out of range"):
        fight.run("map hex 9x1\nplace Gero 1,1\nplace Rauk 8,1\nattack Rauk")


def test_a_shot_into_a_melee_is_two_harder(table):
    fight = table("dsa", "add Sylja ini=9\nadd Wulfhild ini=2\nadd Ork ini=1\nmap square 9x9")
    fight.run("place Sylja 1,1\nplace Ork 6,1\nplace Wulfhild 9,9\nset Sylja loaded=yes\nstart")
    clear = fight.needed("attack Ork")
    assert fight.run("place Wulfhild 7,1").needed("attack Ork") == clear - 2
