"""Dice from the table, and putting right what went wrong."""

import pytest

from encounters.table.rehearsal import Pending
from tests.contract.cast import TRIO, Fight


@pytest.mark.parametrize(
    ("word", "life"), [("hit", 9), ("Treffer", 9), ("miss", 12), ("daneben", 12)]
)
def test_a_player_can_just_say_how_it_went(fight, rules, word, life):
    rest = "damage=5" if rules == "3w6" else "defence=failed damage=3"
    assert fight.run(f"attack Grak roll={word} {rest}").life("Grak") == life


def test_a_verdict_will_not_do_for_damage(fight, rules):
    defence = "defend=none" if rules == "dsa" else ""
    assert "1W6 itself" in fight.refusal(f"attack Grak roll=5 {defence} damage=hit")


@pytest.mark.parametrize("dice", ["0", "21", "7/7/7", "2/2", "many", "-1", ""])
def test_an_impossible_die_is_refused(fight, dice):
    assert "Line 1" in fight.refusal(f"attack Grak roll={dice}")


def test_dice_that_are_not_needed_are_ignored(fight):
    assert fight.run("attack Grak {miss},5 damage=6").life("Grak") == 12


def test_an_action_waits_at_a_question_and_goes_on_with_the_answer(fight):
    encounter, before = fight.encounter, fight.state
    command = encounter.language.parse("attack Grak")
    pending = encounter.submit(command, lambda _: True)
    assert isinstance(pending, Pending)
    assert (pending.question.needed, fight.state) == (14, before)
    encounter.submit(encounter.language.extend(command, fight.words.hit.split()))
    assert fight.life("Grak") == 9


def test_amending_keeps_the_programs_dice(home, rules):
    rolled = Fight(home, rules, seed=2).run(TRIO + "start\nattack Grak mod=-3")
    answers = rolled.encounter.history.last.answers
    fight = rolled.reopened().run("amend mod=-2")
    assert len(answers) > 1
    assert fight.encounter.history.last.answers == answers


def test_a_forgotten_modifier_turns_a_hit_into_a_miss(fight):
    fight.run("attack Grak {hit}\namend roll=13\namend mod=2")
    assert fight.life("Grak") == 12
    assert [line for line in fight.log().splitlines() if "Anna " in line][-1:] == [
        "Anna misses Grak. [corrected]"
    ]
    assert "hits" not in fight.log()


def test_undoing_an_amendment_brings_back_what_it_replaced(fight):
    start, hit = fight.state, fight.run("attack Grak {hit}").state
    miss = fight.run("amend {miss}").state
    assert [fight.run(verb).state for verb in ("undo", "undo", "redo", "redo")] == [
        hit,
        start,
        hit,
        miss,
    ]


@pytest.mark.parametrize(
    ("words", "lives"),
    [("2", [12, 12, 10]), ("points=2", [12, 12, 10]), ("Bodo", [12, 7, 12]), ("#1", [7, 12, 12])],
)
def test_damage_by_hand_can_be_amended(fight, words, lives):
    fight.run(f"damage Grak 5\namend {words}")
    assert [fight.life(name) for name in fight.order] == lives


def test_a_refused_amendment_leaves_the_action_standing(fight):
    assert "cannot show" in fight.run("attack Grak {hit}").refusal("amend damage=7")


def test_a_kept_target_that_has_now_fallen_gives_way_to_another(home):
    fight = Fight(home, "3w6").run(TRIO + "add Zogg ini=1 {sheet}\nset Grak lp=3\nstart")
    fight.run("multiattack Grak roll=5,5 damage=1,1\namend damage=5")
    assert (fight.life("Grak"), fight.life("Zogg")) == (0, 11)


def test_a_new_step_ends_redo(fight):
    assert "nothing to redo" in fight.run("next\nundo\ndamage Grak 1").refusal("redo")


@pytest.mark.parametrize("verb", ["undo", "redo", "amend"])
def test_a_new_fight_has_nothing_to_correct(empty, verb):
    assert verb in empty.refusal(verb)


def test_an_amendment_cannot_bring_a_die_that_nothing_needed(fight):
    assert "no roll" in fight.run("attack Grak {miss}").refusal("amend damage=3")


TWO_BLOWS = """
    add Ann side=heroes ini=15 lp=20 anw=14 rd=2 sb=0
    add Ork count=2 ini=9 lp=20 anw=9 sg=0 rs=0 tv=0 pr=0
    start
"""


def test_of_two_attacks_each_keeps_its_own_damage_die(table):
    fight = table("3w6", f"{TWO_BLOWS}\nmultiattack Ork 1 Ork 2 roll=6,7 damage=1,6")
    # A 1 is one Treffer, and a 6 three.
    assert (fight["Ork 1"].lp, fight["Ork 2"].lp) == (19, 17)
    fight.run("amend roll=17,7")
    assert (fight["Ork 1"].lp, fight["Ork 2"].lp) == (20, 17)
    fight.run("amend roll=6,7")
    assert (fight["Ork 1"].lp, fight["Ork 2"].lp) == (19, 17)


def test_an_attack_that_now_hits_does_not_take_the_next_ones_die(table):
    fight = table("3w6", f"{TWO_BLOWS}\nmultiattack Ork 1 Ork 2 roll=17,7 damage=6")
    encounter = fight.encounter
    asked = encounter.preview(encounter.resolve(encounter.language.parse("amend roll=6,7")))
    assert (asked.kind, asked.target.name) == ("damage", "Ork 1")
