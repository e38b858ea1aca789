"""Counters, and conditions with levels or with harm each round."""

import pytest

from encounters.log import summary
from encounters.log.players import overview


def stock(fight, name):
    everyone = summary.snapshot("", fight.encounter.system, fight.state).combatants
    return [(c.name, c.value, c.max) for who in everyone if who.name == name for c in who.counters]


def test_a_counter_is_made_spent_and_regained_in_any_letter_case(fight):
    assert stock(fight.run("counter Anna Pfeile 12 max=20\nspend Anna pfeile 5"), "Anna") == [
        ("Pfeile", 7, 20)
    ]
    assert stock(fight.run("regain Anna PFEILE 50").reopened(), "Anna") == [("Pfeile", 20, 20)]


def test_spending_more_than_is_there_needs_force(fight):
    assert "only 2 Tränke" in fight.run("counter Anna Tränke 2").refusal("spend Anna Tränke 3")
    assert stock(fight.run("spend Anna Tränke 3 force"), "Anna") == [("Tränke", 0, 2)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("spend Anna Mana 1", "Unknown counter “Mana”"),
        ("spend Anna Bodo Pfeile 1", "Bodo has no counter “Pfeile”"),
        ("counter Anna Pfeile 9 max=3", "more than the maximum"),
        ("condition Anna Gift level=5", "level cannot be “5”"),
        ("condition Anna Gift harm=viel", "harm cannot be “viel”"),
        ("check Anna Tanzen", "Unknown check “Tanzen”"),
        ("check Anna 12 roll=1/1/1/1", "does not fit"),
    ],
)
def test_a_mistake_says_which(fight, line, reason):
    assert reason in fight.run("counter Anna Pfeile 5").refusal(line)


def test_counters_go_along_with_the_party_and_a_rest_refills_those_that_say_so(fight):
    fight.run("counter Anna Mana 3 max=9 rests\ncounter Anna Pfeile 3 max=9\nend")
    later = fight.another("later").run("party")
    assert stock(later, "Anna") == [("Mana", 3, 9), ("Pfeile", 3, 9)]
    assert stock(later.run("rest"), "Anna") == [("Mana", 9, 9), ("Pfeile", 3, 9)]


def test_a_foes_counters_are_secret(fight):
    fight.run("counter Grak Wut 7\nspend Grak Wut 1\ncounter Anna Mut 4")
    seen = fight.log(players=True) + str(overview(fight.encounter.system, fight.encounter.history))
    assert "Mut 4" in seen and "Wut" not in seen


def test_each_shot_takes_ammunition(fight, rules):
    bow = {"3w6": "ranged=yes", "dsa": "fk=14"}[rules]
    fight.run(
        f"set Anna {bow} ammo=Pfeile actions=2\ncounter Anna Pfeile 1\nattack Grak load=2 {{miss}}"
    )
    assert stock(fight, "Anna") == [("Pfeile", 0, 1)]
    assert "only 0 Pfeile" in fight.refusal("attack Grak load=2 {miss}")


def test_levels_add_up_and_multiply_the_modifiers(fight):
    fight.run("condition Anna Gift level=1 {skill}=-2\ncondition Anna gift level=2")
    assert (fight["Anna"].level("Gift"), fight.needed("attack Grak")) == (3, 14 - 6)
    assert fight.run("lift Anna Gift level=2").needed("attack Grak") == 12
    assert fight.run("lift Anna Gift").conditions("Anna") == []


def test_levels_with_a_duration_run_out_by_themselves(fight):
    fight.run("condition Grak Gift level=1\ncondition Grak Gift level=2 rounds=1").turns(3)
    assert fight["Grak"].level("Gift") == 1


@pytest.mark.parametrize("who", ["Anna", "Bodo", "Grak"])
def test_harm_comes_once_for_each_round_past_any_armour(fight, who):
    fight.run(f"set {who} rs=5\ncondition {who} Gift harm=2 rounds=3").turns(15)
    assert fight.life(who) == 12 - 3 * 2


def test_that_holds_for_every_member_of_a_group(ready):
    ready.run("group Anna Bodo band\nstart\ncondition Bodo Gift harm=1 rounds=2").turns(8)
    assert ready.life("Bodo") == 10


def test_the_table_gives_the_die_and_the_log_names_the_cause(fight):
    fight.run("damage Grak 6\ncondition Bodo Säure harm=1W6\ncondition Grak Balsam heal=1W3+1")
    fight.run("next damage=3\nnext damage=2")
    assert (fight.life("Bodo"), fight.life("Grak")) == (9, 9)
    assert "Säure: 3 L" in fight.log()


def test_a_check_gives_one_line_each_takes_no_action_and_can_be_secret(fight):
    fight.run("check heroes 12 mod=2 roll=10,11\ncheck Anna 9 secret roll=5")
    assert "Anna passes the check on 12" in fight.log(players=True)
    assert "Bodo fails the check on 12" in fight.log(players=True)
    assert "check on 9" in fight.log() and "check on 9" not in fight.log(players=True)
    assert fight["Anna"].actions_left == 1
