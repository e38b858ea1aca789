"""Changing values by hand: differences, maxima, and names with numbers."""

import pytest

from tests.ui.keyboard import at_fight


def test_a_value_changes_by_a_difference_and_the_log_has_old_and_new(fight):
    fight.run("set Grak Bodo {skill}+=2\nset Grak {skill}-=5")
    assert [fight.values(name)[fight.words.skill] for name in ("Bodo", "Grak")] == [16, 11]
    assert "14 → 16" in fight.log() and "16 → 11" in fight.log()


def test_a_bare_plus_is_refused_with_both_readings(fight):
    skill = fight.words.skill
    why = fight.refusal("set Grak {skill}=+2")
    assert f"{skill}=2" in why and f"{skill}+=2" in why


def test_on_a_modifier_the_plus_is_the_value(table):
    fight = table("dsa", "add Gero lep=30 mu=8 ktw=10 at_mod=+2 sk=-1")
    assert (fight.values("Gero")["at"], fight.values("Gero")["sk"]) == (12, -1)


def test_a_difference_changes_the_copy_of_an_entry(empty):
    empty.run("add Ork\nadd Ork {life}+=3")
    assert empty.life("Ork 2") == empty.life("Ork") + 3


def test_what_is_no_number_takes_no_difference(fight):
    assert "no number" in fight.refusal("set Grak tactic+=1")
    assert "whole number" in fight.refusal("set Grak {skill}+=much")


@pytest.mark.parametrize("lowered", [10, 6, 3])
def test_a_maximum_that_is_lowered_and_put_back_heals_nothing(fight, lowered):
    fight.run(f"damage Grak 4\nset Grak {{life}}_max={lowered}\nset Grak {{life}}_max=12")
    assert fight.life("Grak") == 8


def test_nor_does_it_refill_a_counter(fight):
    fight.run("counter Anna Arrows 10\nspend Anna Arrows 4")
    fight.run("set Anna Arrows.max=5\nset Anna Arrows.max=10")
    assert "only 6" in fight.refusal("spend Anna Arrows 7")


def test_a_numbered_name_needs_no_quotes_after_a_key(fight):
    fight.run("add Rat blank count=2 ini=1 {sheet}\nattack Anna by=Rat 2 {hit}")
    assert "Rat 2 hits Anna" in fight.log()
    fight.run("condition Anna slow until_start=Rat 2")
    assert fight["Anna"].conditions[0].anchor == fight["Rat 2"].id


def test_a_list_of_names_adds_them_all(home):
    gm = at_fight(home, "3w6", "add Ork")
    gm.type("+Hedda, Jorun, Oswin⏎")
    assert {"Hedda", "Jorun", "Oswin"} < {who.name for who in gm.encounter.fight.lineup}


def test_a_list_may_be_longer_than_a_name_but_no_name_in_it(home):
    gm = at_fight(home, "3w6", "add Ork")
    gm.type("+boar, giant spider, troll, dragon, bog corpse, skeleton, bear, wolf hidden⏎")
    assert [who.hidden for who in gm.encounter.fight.lineup] == [False] + [True] * 8
    assert "up to 60 characters" in gm.type(f":add {'x' * 61} lp=3⏎")
