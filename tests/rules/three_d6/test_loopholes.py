"""Pools, kinds of defence and helpful spells."""

import re

import pytest

from encounters.core.wording import Refusal


def test_no_point_of_a_pool_counts_for_both_attack_and_defence(fight):
    fight.run("set Alrik bk=4\nsplit bk=4\nnext\nnext\nattack Grak roll=18\nsplit bk=0")
    assert "the new split waits until the next turn" in fight.log()
    assert fight.run("next").needed("attack Alrik") == 13 - 3
    assert fight.run("next\nnext").needed("attack Alrik") == 13 - 3 - 4


@pytest.mark.parametrize("more", ["", "next\nnext\nattack Grak roll=18\nsplit bk=0"])
def test_the_next_fight_begins_with_half_each(fight, table, more):
    fight.run(f"set Alrik bk=5 bg=2\nsplit bk=5 bg=0\n{more}\nend")
    values = table("3w6", "party", name="later").values("Alrik")
    assert (values["bk_attack"], values["bg_attack"]) == (3, 1)


def test_a_split_before_the_attack_holds_at_once(fight):
    assert fight.run("set Alrik bk=4\nsplit bk=0").needed("attack Alrik by=Grak") == 13 - 3 - 4


@pytest.mark.parametrize(
    ("line", "sgs"),
    [
        ("set Grak krw=6", (4, 4, 10)),
        ("set Grak mvew=2", (4, 2, 2)),
        ("set Grak vew=6", (6, 4, 4)),
        ("set Grak sg=4/2/5\nset Grak krw=6", (4, 2, 8)),
        ("set Grak vew=3 sg=4 krw=6\nset Grak sg=5", (5, 4, 10)),
    ],
)
def test_a_defence_of_the_other_kind_voids_nothing(fight, line, sgs):
    values = fight.run(line).values("Grak")
    assert (values["sg_physical"], values["sg_mind"], values["sg_internal"]) == sgs


def test_a_gegner_sg_on_a_hero_is_the_vew(fight):
    assert fight.run("set Alrik sg=5").values("Alrik")["vew"] == 5


def test_a_sheet_with_both_kinds_says_which_counts(fight):
    assert "both VEW 3 and SG 4" in fight.run("add Olm ini=1 lp=5 vew=3 sg=4").log()


@pytest.fixture
def priest(fight):
    fight.run("add Yann side=heroes ini=1 lp=12 anw=9 mvew=5\ndamage Yann 8\ncounter Alrik KaP 5")
    fight.run("set Alrik manw=12 spell=Segen Segen.harms=no Segen.effect='gesegnet anw=2 rounds=3'")
    return fight.run("set Alrik spell=Heil Heil.heal=1W6+1 Heil.cost=3 Heil.pays=kap")


def test_a_blessing_meets_no_defence_and_leaves_an_enemys_feint_alone(priest):
    priest.run("feint Yann by=Grak roll=5")
    assert priest.needed("cast Yann spell=Segen") == 12
    assert priest.run("cast Yann spell=Segen roll=12")["Yann"].has("feinted")
    assert priest.needed("attack Grak by=Yann") == 9 + 2 - 4


def test_an_enemy_does_not_hold_still_for_it(priest):
    assert priest.needed("cast Grak spell=Segen") == 12 - 4


def test_healing_names_the_healer_and_has_its_cost(priest):
    priest.run("cast Yann spell=Heil roll=12 damage=4")
    assert "Alrik casts “Heil” on Yann.\n    KaP 5 → 2\nAlrik heals Yann: 5 LP." in priest.log()
    with pytest.raises(Refusal, match="only 2 KaP, and this takes 3"):
        priest.run("next\nnext\nnext\ncast Yann spell=Heil roll=12 damage=4")


def test_one_roll_meets_each_targets_own_sg(fight):
    fight.run("add Zogg ini=1 lp=20 anw=9 sg=2\nadd Olm hidden ini=1 lp=20 anw=9 sg=1")
    fight.run("set Alrik manw=14 spell_rd=2")
    fight.run("cast Olm Grak Zogg once roll=11 damage=5")
    assert [fight[name].lp for name in ("Grak", "Zogg", "Olm")] == [20, 17, 17]
    assert "on Grak, Zogg and Olm." in fight.log()
    assert "on Grak and Zogg." in fight.log(players=True)
    assert not re.search(r"Olm|SG|≤", fight.log(players=True))


def test_an_effect_with_a_wrong_key_is_refused_when_it_is_set(priest):
    with pytest.raises(Refusal, match="Unknown key “awn”"):
        priest.run("set Alrik Segen.effect='gesegnet awn=2'")


def test_a_check_is_3w6_against_the_value_less_the_sg(fight):
    assert fight.run("set Alrik kon=13").needed("check Alrik KON mod=2") == 11


def test_a_proposed_turn_is_corrected_by_the_words_of_its_attack(table):
    duel = "add A side=heroes ini=9 lp=9 anw=9 vew=0\nadd B ini=15 lp=9 anw=10 rd=1\nstart"
    fight = table("3w6", f"{duel}\nauto using=Weapon roll=10 damage=6")
    assert fight["A"].lp == 6
    assert fight.run("amend cover=light")["A"].lp == 9
