"""Reach and range on a map."""

import pytest

DUEL = """
add A side=heroes ini=9 lp=9 anw=14 rd=2 weapon=Bow Bow.ranged=yes
add B ini=1 lp=9 anw=9 sg=0
map square 30x3
place A 1,1
start
"""


@pytest.mark.parametrize(
    ("fields", "needed"), [(4, 14), (5, 12), (10, 12), (11, 10), (20, 10), (21, 8)]
)
def test_the_range_step_follows_from_the_distance(table, fields, needed):
    assert table("3w6", f"{DUEL}place B {1 + fields},1").needed("attack B") == needed


def test_a_weapon_has_ranges_of_its_own_and_the_gm_has_the_last_word(table):
    fight = table("3w6", f"{DUEL}place B 4,1\nset A Bow.ranges=1/2/3")
    assert (fight.needed("attack B"), fight.needed("attack B range=near")) == (10, 14)


def test_a_sword_reaches_one_field_and_a_spear_two(table):
    fight = table("3w6", f"{DUEL}place B 3,1\nset A Bow.ranged=no")
    with pytest.raises(Exception, match="2 fields away"):
        fight.run("attack B roll=5")
    assert fight.run("set A Bow.reach=2").needed("attack B") == 14


def test_a_setting_makes_the_map_a_picture(table):
    fight = table("3w6", f"{DUEL}place B 30,1\nwall 5,1 5,3").house_rules("map_is_picture = true")
    assert fight.needed("attack B") == 14


def test_the_gm_is_told_when_a_further_attack_finds_nobody_in_reach(table):
    cast = "add A blank side=heroes ini=20 anw=18 rd=2 sb=1\nadd Rat blank lp=1 sg=0\n"
    cast += "add Far blank\nmap square 9x9"
    fight = table("3w6", f"{cast}\nplace A 1,1\nplace Rat 2,1\nplace Far 9,9\nstart")
    log = fight.run("multiattack Rat count=3 roll=5 damage=6").log()
    assert (log.count("attack 2 lapses"), log.count("attack 3 lapses")) == (1, 1)
