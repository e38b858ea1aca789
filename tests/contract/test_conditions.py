"""Conditions, their modifiers and their durations."""

import pytest


def turns_it_lasts(fight, line):
    fight.run(line)
    return next(n for n in range(1, 20) if not fight.run("next").conditions("Anna"))


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("rounds=1", 3),
        ("rounds=2", 6),
        ("until_start=Grak", 1),
        ("until_end=Grak", 2),
        ("until_start=Bodo", 3),
        ("until_end=Bodo", 1),
        ("until_start=Anna", 2),
        ("until_end=Grak rounds=2", 5),
    ],
)
def test_durations_counted_from_bodos_turn(fight, duration, turns):
    assert turns_it_lasts(fight, f"next\ncondition Anna slow {duration}") == turns


def test_a_duration_given_before_the_start_counts_whole_rounds(ready):
    assert turns_it_lasts(ready, "condition Anna slow rounds=1\nstart") == 3


@pytest.mark.parametrize(("fate", "turns"), [("damage Grak 12", 2), ("remove Grak", 2)])
def test_a_duration_runs_out_although_its_anchor_is_gone(fight, fate, turns):
    assert turns_it_lasts(fight, f"condition Anna slow until_end=Grak\n{fate}") == turns


def test_without_a_duration_it_lasts_until_lifted(fight):
    assert fight.run("condition Anna cursed\n" + "next\n" * 9).conditions("Anna") == ["cursed"]
    assert fight.run("lift Anna cur").conditions("Anna") == []


def test_the_rules_apply_a_free_conditions_modifier_once(fight):
    fight.run("condition Anna cursed {skill}=-3\n" * 2)
    assert fight.needed("attack Grak") == 11
    assert "− cursed 3" in fight.run("attack Grak {miss}").log()


def test_the_systems_own_condition_brings_its_modifiers_under_either_name(fight):
    fight.run("condition Anna Bodenlage")
    assert fight.conditions("Anna") == ["prone"]
    assert fight.needed("attack Grak") < 14


def test_a_free_condition_is_not_mistaken_for_one_of_our_words(fight):
    assert fight.run("condition Anna hex").log().endswith(" “Hex”.\n")
    assert fight.run("lift Anna hex").conditions("Anna") == []


def test_several_get_it_and_lose_it_at_once(fight):
    fight.run('condition heroes "on fire"')
    assert [fight.conditions(name) for name in fight.order] == [["on fire"], ["on fire"], []]
    assert not any(who.conditions for who in fight.run("lift Anna Bodo Grak on").state.lineup)


def test_the_fights_end_lifts_whatever_counts_rounds_or_turns(fight):
    fight.run("{guard}\ncondition Anna poisoned rounds=5\ncondition Anna cursed\nend")
    assert fight.conditions("Anna") == ["cursed"]


@pytest.mark.parametrize(
    ("words", "why"),
    [("luck=2", "Unknown key"), ("until_start=1 until_end=2", "either"), ("rounds=-1", "0 to 999")],
)
def test_what_makes_no_sense_is_refused(fight, words, why):
    assert why in fight.refusal(f"condition Anna slow {words}")
