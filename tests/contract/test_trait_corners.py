"""Traits that are put together in ways that a first draft does not think of."""

import pytest


def test_what_it_withstands_is_its_own_whatever_the_moment(ready):
    ready.run("set Grak trait=Glow Glow.when=struck Glow.harm=1 Glow.takes=fire:none\nstart")
    ready.run("attack Grak {hit}\ndamage Anna Grak 4 deals=fire")
    assert (ready.life("Anna"), ready.life("Grak")) == (12 - 1 - 4, 12 - 3)


def test_below_a_mark_it_withstands_only_from_then_on(ready):
    ready.run("set Grak trait=Hide Hide.when=below:50% Hide.takes=fire:none\nstart")
    assert ready.run("damage Grak 6 deals=fire\ndamage Grak 3 deals=fire").life("Grak") == 6


def test_a_repeated_key_brings_every_trait(empty):
    empty.run("add X {sheet} trait=A A.when=falls A.harm=1 trait=Rage")
    assert [trait.name for trait in empty["X"].sheet.traits] == ["A", "Rage"]


def test_it_rises_once_a_fight(ready):
    ready.run("set Grak trait=Rise Rise.when=falls Rise.heal=5\nstart\ndamage Grak 12")
    assert ready.life("Grak") == 5
    assert ready.run("damage Grak 5")["Grak"].status == "down"


def test_being_declared_dead_is_a_fall(ready):
    ready.run("set Grak trait=B B.when=falls B.affects=all B.harm=2\nstart\nstatus Grak dead")
    assert ready.life("Anna") == 10


def test_fire_stops_the_trait_of_its_attack_for_one_turn(ready):
    ready.run("set Anna trait=T T.when=hit T.harm=2 T.unless=fire\nstart")
    ready.run("next\ndamage Anna 1 deals=fire\nnext\nnext\nattack Grak {hit}")
    assert ready.life("Grak") == 9
    assert ready.run("next\nnext\nnext\nattack Grak {hit}").life("Grak") == 4


def test_fire_before_the_fight_stops_nothing(ready):
    ready.run("set Anna trait=R R.when=turn R.heal=2 R.unless=fire\ndamage Anna 5 deals=fire")
    assert ready.run("start").life("Anna") == 9


def test_a_rage_ends_with_the_fight_and_is_not_kept(ready):
    ready.run("set Anna Grak trait=Rage\nstart\ndamage Anna Grak 7\nkeep Grak name=Kept\nend")
    assert ready.conditions("Anna") == []
    assert [trait.name for trait in ready.run("add Kept")["Kept"].sheet.traits] == ["Rage"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("X.when=turn X.effect='x rs=1 until_end=Anna'", "number of rounds"),
        ("X.affects=enemies X.effect='Net hold=10'", "needs a moment"),
        ("X.foo=1", "when"),
        ("X.effect='feer level=2'", "feer"),
    ],
)
def test_what_cannot_work_is_refused_where_it_is_typed(ready, keys, why):
    keys = keys.replace("hold=10", "hold=KK" if ready.words.life == "lep" else "hold=stae")
    assert why in ready.refusal(f"set Grak trait=X {keys}")


def test_two_auras_do_not_put_each_other_out(table):
    aura = "trait={0} {0}.affects=enemies {0}.effect='fear level=4'"
    fight = table(
        "dsa", f"add Wulfhild ini=20 {aura.format('A')}\nadd Ork ini=9 {aura.format('B')}"
    )
    before = fight.run("start").log(players=True)
    assert fight.run("note Ork x").log(players=True) == before
    assert [who.level("fear") for who in fight.state.lineup] == [4, 4]


def test_a_trait_can_go_with_bare_hands(table):
    fight = table("dsa", "add Wulfhild ini=20 trait=X X.when=hit X.with=unarmed X.harm=30")
    fight.run("add Ork ini=9\nstart\nattack Ork weapon=Faust roll=2 defence=19 damage=1")
    assert fight["Ork"].status == "down"


def test_a_manoeuvre_is_told_by_its_name_and_a_granted_one_not_at_all(table):
    fight = table("dsa", "add Wulfhild ini=20\nadd Ork ini=9 trait='Locking bite'\nstart", seed=1)
    fight.run("next\nlocking_bite Wulfhild roll=2 defence=19 damage=6")
    assert "ocking" not in fight.log(players=True)


def test_a_variant_leaves_the_least_that_a_sheet_can_have(table):
    assert table("3w6", "add Rat variant=young")["Rat"].lp == 1


def test_a_fallen_summons_costs_no_upkeep(table):
    fight = table("dsa", "add Isolt ini=20 spell='Wolf call'\nadd Ork ini=9\nstart", seed=1)
    fight.run("cast spell='Wolf call' roll=2/2/2\ndamage Wolf 99\nnext\nnext")
    assert "keeps up" not in fight.log()
