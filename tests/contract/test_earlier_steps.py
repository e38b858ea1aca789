"""Correcting and striking any step. The fight has four steps when a test begins."""

import json
from random import Random

import pytest

from tests.contract.cast import TRIO, Fight


def test_the_later_steps_are_played_again_with_their_own_dice(fight):
    fight.run("damage Grak 5\nnext\nattack Grak {hit}\nnext\namend step=5 1")
    assert (fight.life("Grak"), fight.now) == (12 - 1 - 3, (1, "Grak"))


def test_without_a_number_it_is_the_latest_step_that_the_words_can_change(fight):
    fight.run("attack Grak {hit}\nnext\nnote hm\nset Anna actions=2\nnext\namend damage=1")
    assert (fight.life("Grak"), fight.now) == (11, (1, "Grak"))
    assert "Note: hm" in fight.log()


def test_the_whole_correction_is_one_step_to_undo_and_redo_also_after_a_restart(fight):
    before = fight.run("damage Grak 5\nheal Grak 2\nnext").state
    corrected = fight.run("amend step=5 1").state
    assert fight.reopened().run("undo").state == before
    assert fight.reopened().run("redo").state == corrected
    assert fight.reopened().run("next\nundo\nundo\nundo").now == (1, "Anna")


def test_the_journal_only_grows(fight):
    journal = list(fight.run("damage Grak 5\nnext").encounter.history.journal)
    assert fight.run("strike step=5").reopened().encounter.history.journal[:-1] == journal


def test_a_correction_takes_no_number_of_its_own(fight, cli):
    fight.run("damage Grak 5\nnarrate Rain\namend step=5 1\nnarrate Hail\nstrike step=6")
    gm, players = (cli("log", "fight", "--format", "jsonl", *flag).out for flag in (["--gm"], []))
    assert [(e["step"], e["text"]) for e in map(json.loads, gm.splitlines())][-1] == (6, "Hail")
    assert '"step"' not in players


def test_later_steps_follow_a_combatant_whose_renaming_is_struck(fight):
    fight.run("rename Grak Zogg\ndamage Zogg 2\nstrike step=5")
    assert fight.life("Grak") == 10


def test_the_words_may_use_a_name_that_was_given_later(fight):
    fight.run("damage Bodo 2\nrename Grak Zogg\namend step=5 Zogg 2")
    assert (fight.life("Bodo"), fight.life("Zogg")) == (12, 10)


def test_later_steps_follow_combatants_whose_numbers_shift(fight):
    fight.run("add Imp ini=1 {sheet}\nadd Ogg ini=1 {sheet}\nattack 5 {hit}\nstrike step=5")
    assert (fight["Ogg"].id, fight.life("Ogg")) == (4, 9)


def test_a_step_that_can_no_longer_happen_is_named_and_dropped_by_force(fight):
    fight.run("damage Bodo 1\nattack Grak by=Bodo {hit}\nnarrate Rain")
    why = fight.refusal("amend step=5 12")
    assert "Step 6 (Bodo hits Grak" in why and "Bodo is out of the fight" in why
    fight.run("amend step=5 12 force")
    assert fight.life("Grak") == 12
    assert "Step 6 could no longer happen and was dropped" in fight.log()
    assert "Step 6" not in fight.log(players=True)


def test_dice_that_are_no_longer_needed_are_kept(fight):
    fight.run("attack Grak {hit}\nnext\namend step=5 {miss}")
    assert fight.life("Grak") == 12
    assert fight.reopened().run("amend step=5 roll=5").life("Grak") == 9


def test_an_untouched_step_keeps_its_result_under_changed_rules(fight, rules):
    fight.run("damage Bodo 1\nattack Grak {hit}")
    fight.house_rules({"3w6": "hits_from = [1]", "dsa": "[shifts.other]\nparry = 99"}[rules])
    assert fight.run("amend step=5 2").life("Grak") == 9


def test_a_touched_step_follows_the_rules_that_it_was_played_under(table):
    fight = table("3w6", "add A ini=9 lp=9 anw=14 rd=1\nadd B ini=1 lp=9 anw=9\nstart\ndamage B 1")
    fight.run("attack B roll=5 damage=5").house_rules("hits_from = [1]")
    assert fight.run("amend step=4 2")["B"].lp == 9 - 2 - 3


def test_a_later_step_that_keeps_an_entry_is_not_done_twice(fight):
    assert fight.run("damage Grak 1\nkeep Grak\namend step=5 2").life("Grak") == 10


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("amend step=7 2", "There is no step 7"),
        ("strike step=0", "There is no step 0"),
        ("strike", "Name one step"),
        ("amend step=x 2", "step cannot be “x”"),
        ("amend step=6 damage=2", "Step 6 has no roll"),
        ("amend step=6 Grak", "one word too many"),
        ("amend step=5 Nobody 2", "Unknown combatant"),
        ("strike step=3", "Step 5"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(fight, line, reason):
    why = fight.run("damage Grak 1\nnext").refusal(line)
    assert reason in why


DICE = {
    "3w6": lambda die: f"roll={die(3, 14)} damage={die(1, 6)}",
    "dsa": lambda die: f"roll={die(2, 19)} defend=dodge defence={die(1, 20)} damage={die(1, 6)}",
}


def deed(rng, rules):
    who, other = rng.sample(["Anna", "Bodo", "Grak"], 2)
    return rng.choice(
        [
            "next",
            f"attack {other} by={who} {DICE[rules](rng.randint)} force",
            f"attack {other} by={who} {DICE[rules](rng.randint)} force",
            f"damage {who} {rng.randint(1, 3)}",
            f"heal {who} {rng.randint(1, 6)}",
            f"condition {who} Gift harm={rng.randint(1, 2)} rounds={rng.randint(1, 2)}",
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_corrected_fight_equals_one_that_was_played_that_way(home, rules, seed):
    def played(name, lines):
        life = "set Anna Bodo Grak {life}_max=25"
        return Fight(home, rules, name).run("\n".join([TRIO, life, "start", *lines]))

    rng = Random(seed)
    lines = [deed(rng, rules) for _ in range(25)]
    fight = played("corrected", lines)
    for attempt in range(4):
        first, index = fight.state, rng.randrange(len(lines))
        verb = lines[index].split()[0]
        others = (deed(rng, rules) for _ in range(99))
        other = next(line for line in others if line.split()[0] == verb)
        if attempt % 2:
            fight.run(f"strike step={index + 6}")
            del lines[index]
        else:
            fight.run(f"amend step={index + 6} {other.removeprefix(verb)}")
            lines[index] = other
        twin = played(f"twin {attempt}", lines)
        assert fight.state == fight.reopened().state == twin.state
        assert fight.log().replace(" [corrected]", "") == twin.log()
        assert fight.run("undo").state == first
        fight.run("redo")
