"""Kinds of fault that users of other trackers report, each as a scenario."""

import pytest

from bestiary.library import Bestiary
from encounters.log.players import overview
from encounters.table.rehearsal import Pending
from tests.contract.cast import TRIO, Fight


@pytest.fixture
def fight(home, rules):
    return Fight(home, rules).run(TRIO + "start")


@pytest.fixture
def dsa(home):
    return Fight(home, "dsa").run(TRIO + "start")


@pytest.mark.parametrize("fate", ["remove Grak", "damage Grak 12"])
def test_losing_the_actor_does_not_move_the_turn(fight, fate):
    fight.run(f"next\nnext\n{fate}\nnext")
    assert fight.now == (2, "Anna")
    assert fight.turns(2) == ["Bodo", "Anna"]


def test_the_fallen_get_no_turn_when_the_round_wraps(fight):
    assert fight.run("next\nnext\ndamage Anna 12\nnext").now == (2, "Bodo")


def test_next_says_so_when_everyone_is_down(fight):
    assert "Everyone is down" in fight.run("damage heroes foes 12").refusal("next")


@pytest.mark.parametrize("edit", ["set Grak ini=20", "set Bodo ini=1", "add Wolf ini=30"])
def test_editing_the_order_fires_no_turn_effects(fight, edit):
    fight.run("next\ncondition Anna burning rounds=1\ncondition Anna slow until_end=Bodo")
    before = fight["Anna"].conditions
    assert fight.run(edit).now == (1, "Bodo")
    assert fight["Anna"].conditions == before


def test_a_swapped_tie_survives_the_round_and_a_restart(home, rules):
    fight = Fight(home, rules).run(TRIO + "set Anna ini=12\nstart\nnext\nnext\nswap Anna Bodo")
    assert fight.turns(3) == ["Bodo", "Anna", "Grak"]
    assert fight.reopened().turns(3) == ["Bodo", "Anna", "Grak"]


def test_the_last_actors_guard_holds_into_the_next_round(fight):
    fight.run("next\nnext\n{guard}\nnext")
    assert fight.conditions("Grak") == [fight.words.guarded]
    if fight.encounter.system.key == "3w6":
        assert fight.needed("attack Grak") == 12
    else:
        assert str(fight.question("attack Grak roll=5 defend=shield").dice) == "2W20"
    assert fight.run("next\nnext").conditions("Grak") == []


@pytest.mark.parametrize("line", ["damage Grak 5", "heal Grak 99", "attack Grak {hit}"])
def test_undo_restores_the_exact_state(fight, line):
    before = fight.run("set Grak {life}=2").state
    assert fight.run(line).state != before
    assert fight.run("undo").state == before


def test_undo_restores_worn_armour(dsa):
    before = dsa.run("set Grak rs=0 armour_qs=1").state
    assert dsa.run("attack Grak {hit} wear=1").values("Grak")["armour_qs"] == 0
    assert dsa.run("undo").state == before


def test_redo_neither_stacks_nor_rerolls(home, rules):
    bonus = "zone=D" if rules == "dsa" else "extra=2"
    fight = Fight(home, rules, seed=1).run(f"{TRIO}start\nattack Grak {bonus} roll=5")
    (die,) = fight.encounter.history.last.answers[-1].faces
    state, log = fight.state, fight.log()
    assert fight.life("Grak") == 12 - 2 - (die if rules == "dsa" else (die + 1) // 2)
    again = fight.reopened().run("undo\nredo\n" * 3)
    assert (again.state, again.log()) == (state, log)


def test_a_cancelled_prompt_costs_no_undo(fight):
    encounter = fight.run("damage Grak 5").encounter
    asked = encounter.submit(encounter.language.parse("attack Grak roll=5"), lambda _: True)
    assert isinstance(asked, Pending)
    assert fight.run("undo").life("Grak") == 12


def test_a_corrected_parry_counts_once(dsa):
    dsa.run("set Grak shield_qs=2\nattack Grak roll=5 defend=shield defence=3 wear=1")
    dsa.run("amend defence=4")
    assert (dsa["Grak"].defences, dsa.values("Grak")["shield_qs"]) == (1, 1)
    assert [answer.kind for answer in dsa.encounter.history.last.answers].count("wear") == 1


def test_a_corrected_damage_die_counts_once(fight):
    assert fight.run("attack Grak {hit}\namend damage=1").life("Grak") == 11


@pytest.mark.parametrize(
    ("rules", "setup", "line", "needed"),
    [
        ("3w6", 'set Anna talent="true aim 2"', "multiattack Grak Grak cover=1 aimed", 10),
        ("dsa", "condition Anna dazed", "attack Grak mod=3 defend=none", 10),
    ],
)
def test_the_number_shown_is_the_number_tested_and_logged(fight, setup, line, needed):
    assert fight.run(setup).needed(line) == needed
    assert fight.run(f"{line} roll={needed + 1},{needed + 1}").life("Grak") == 12
    assert f"{needed + 1}* > {needed}" in fight.log()
    assert fight.run(f"undo\n{line} roll={needed},18 damage=1").life("Grak") == 11


def test_spent_defences_show_and_reset(dsa):
    dsa.run("add Cara side=heroes ini=10 {sheet}")
    dsa.run("attack Grak roll=5 defence=1\nnext\n" * 3)
    (badge,) = dsa.encounter.system.badges(dsa["Grak"])
    assert dict(badge.args) == {"times": 3}
    assert dsa.encounter.system.badges(dsa.run("next")["Grak"]) == []


def test_typed_dice_serve_initiative_and_attacks(home, rules):
    fight = Fight(home, rules).run(
        TRIO + "set heroes ini=10+1W6\nstart roll=1,6\nattack Grak {hit}"
    )
    assert (fight.order, fight.life("Grak")) == (["Bodo", "Anna", "Grak"], 9)


def test_typed_dice_serve_loading_tankmode_counters_passing_blows_and_wear(dsa):
    dsa.run("""
        add Sina ini=1 lep=30 fk=12 tp=1W6 qs=1
        attack Anna by=Sina load=3 roll=4 defend=dodge defence=19 damage=1
        tank
        attack Anna by=Grak roll=5,6 defend=shield defence=4/4,19 damage=2
        passing Grak by=Bodo roll=2 defence=19 damage=3
        end wear=1
    """)
    assert (dsa.life("Anna"), dsa.life("Grak"), dsa.values("Sina")["qs"]) == (10, 7, 0)


def test_damage_below_the_reductions_does_not_heal(fight, rules):
    armour = "pr=1 tv=2" if rules == "3w6" else "rs=3"
    fight.run(f"set Grak {{life}}=6 {armour}\nattack Grak {{hit}}\namend damage=1")
    assert fight.life("Grak") == 6


def test_a_new_fight_leaves_a_paused_one_alone(fight, home):
    fight.run("damage Anna 4\n" + "next\n" * 6)
    saved = home.fight("fight").read_bytes()
    fight.another("other").run("party fight\nadd Ork ini=3\nstart\ndamage Anna 8")
    assert home.fight("fight").read_bytes() == saved
    assert (fight.reopened().state, fight.now) == (fight.state, (3, "Anna"))


@pytest.mark.parametrize("joins", ["party", "add Anna", "add Anna ini=7"])
def test_wounds_carry_into_the_next_fight_until_a_rest(fight, joins):
    later = fight.run("damage Anna 9\nend").another("later").run(joins)
    assert later.life("Anna") == 3
    assert later.run("rest").life("Anna") == 12


def test_wear_carries_into_the_next_fight_and_past_a_rest(dsa):
    dsa.run("set Anna qs=3\nattack Grak {miss}\nend wear=2")
    assert dsa.another("later").run("party\nrest").values("Anna")["qs"] == 2


def test_saving_drops_no_field(fight, rules):
    fight.run("add Orkschütze hidden ini=1\nrename 4 Späher\nmap hex 6x6\nplace Späher 2,3 face=nw")
    fight.run("load by=Späher load=19" if rules == "dsa" else "split by=Späher bk=0 force")
    assert (fight["Späher"].hidden, fight["Späher"].facing) == (True, "nw")
    assert rules != "dsa" or fight["Späher"].failed_loads
    assert fight.reopened().state == fight.state


def test_hidden_reinforcements_leave_no_trace(fight):
    def seen():
        return fight.log(players=True), overview(fight.encounter.system, fight.encounter.history)

    fight.run("map hex 8x8\ndeploy")
    before = seen()
    fight.run("add Wolf count=2 hidden ini=14\ndeploy\nnext")
    assert fight.now == (1, "Wolf 1")
    assert seen() == before


def test_no_number_is_used_twice(fight):
    fight.run("add Ork count=3 ini=1\nstatus Ork 2 fled\nremove Ork 3\nadd Ork ini=1")
    fight.run("status Ork 2 active\nrename Ork 4 Zogg\nadd Ork ini=1")
    assert fight.order[3:] == ["Ork 1", "Ork 2", "Zogg", "Ork 5"]


def test_play_leaves_the_bestiary_and_the_other_copies_alone(fight, home):
    system = fight.encounter.system
    entry = Bestiary(home).creature(system, "Ork")
    other = fight.run("add Ork count=2 ini=1")["Ork 2"]
    fight.run("damage Ork 1 3\ndrop Ork 1 weapon")
    assert fight["Ork 1"].sheet.weapons == ()
    assert (Bestiary(home).creature(system, "Ork"), fight["Ork 2"]) == (entry, other)


def test_editing_an_entry_leaves_saved_fights_alone(fight):
    before = fight.run("add Ork ini=1").state
    other = fight.another("other").run("add Ork {life}=77\nkeep Ork replace").run("add Ork")
    assert other.life("Ork 2") == 77
    assert fight.reopened().state == before
