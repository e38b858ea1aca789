"""What the GM changes by hand."""

import pytest


def test_tracks_stop_at_zero_and_at_the_maximum(fight):
    assert (fight.run("damage Grak 99").life("Grak"), fight["Grak"].status) == (0, "down")
    assert (fight.run("heal Grak 99").life("Grak"), fight["Grak"].status) == (12, "active")


@pytest.mark.parametrize("status", ["dead", "fled", "surrendered"])
def test_no_number_changes_the_gms_verdict(fight, status):
    fight.run(f"status Bodo {status}\ndamage Bodo 12\nheal Bodo 5")
    assert (fight["Bodo"].status, fight.turns(1)) == (status, ["Grak"])


@pytest.mark.parametrize("status", ["down", "unconscious"])
def test_damage_brings_nobody_back(fight, status):
    assert fight.run(f"status Grak {status}\ndamage Grak 1")["Grak"].status == status


def test_nobody_is_active_without_life(fight):
    assert "Heal them" in fight.run("damage Grak 12").refusal("status Grak active")


def test_the_fallen_neither_act_nor_are_attacked_without_force(fight):
    fight.run("damage Grak 12")
    assert "force" in fight.refusal("attack Grak {hit}")
    assert "force" in fight.refusal("attack Anna by=Grak {hit}")


@pytest.mark.parametrize("names", ["Anna Bodo", "heroes", "Helden", "1 2", "an bo anna"])
def test_damage_on_several_is_one_step(fight, names):
    fight.run(f"damage {names} 4")
    assert [fight.life(name) for name in fight.order] == [8, 8, 12]
    assert fight.run("undo").life("Anna") == fight.life("Bodo") == 12


def test_a_value_set_in_mid_fight_counts_at_once(fight):
    assert fight.run("set Anna {skill}=9").needed("attack Grak") == 9


@pytest.mark.parametrize(
    ("values", "track"),
    [
        ("{life}=5", (5, 12)),
        ("{life}=20", (20, 20)),
        ("{life}_max=20", (20, 20)),
        ("{life}=5 {life}_max=20", (5, 20)),
        ("{life}_max=4", (4, 4)),
    ],
)
def test_setting_life_and_its_maximum(fight, values, track):
    fight.run(f"set Anna {values}")
    assert fight.encounter.system.tracks[0].of(fight["Anna"]) == track


def test_life_set_to_zero_takes_someone_down(fight):
    assert fight.run("set Grak {life}=0")["Grak"].status == "down"


def test_a_wrong_value_says_what_is_allowed_and_sets_none_of_the_others(fight):
    assert "whole number" in fight.refusal("set Anna {life}=3 {skill}=high")


def test_renaming_keeps_the_handle_and_the_old_sentences(fight):
    fight.run('damage Grak 1\nrename Grak "Grak the Red"\ndamage 3 1')
    assert "Grak takes damage" in fight.log()
    assert fight.life("Grak the Red") == 10
    assert "already called" in fight.refusal("rename Bodo anna")


def test_who_rolls_follows_the_side_unless_it_is_set(fight):
    assert [who.roller for who in fight.state.lineup] == ["table", "table", "program"]
    fight.run("rolls Anna program\nside Grak heroes")
    assert [who.roller for who in fight.state.lineup] == ["program", "table", "table"]


def test_gear_can_be_added_switched_and_dropped(fight):
    fight.run("set Anna weapon=Dolch")
    first, second = (weapon.name for weapon in fight["Anna"].sheet.weapons)
    assert fight.run(f"wield {second}").values("Anna")["weapon"] == second
    assert fight.run(f"drop Anna {second}").values("Anna")["weapon"] == first


def test_notes_are_the_gms_and_narration_is_everyones(fight):
    fight.run("note the door is trapped\nnote owes money on=Grak\nnarrate force = mass, it's said")
    assert fight["Grak"].note == "owes money"
    assert "Note: the door is trapped" in fight.log()
    assert fight.log(players=True).endswith("-- Anna\nforce = mass, it's said\n")


@pytest.mark.parametrize("line", ["roll 2W6+3", "roll 2d6 + 3", "2W6+3", "d6+W6+3", "wurf 3+2w6"])
def test_a_free_roll(fight, line):
    assert "2W6+3 comes up 10." in fight.run(f"{line} roll=3/4").log()


def test_a_free_roll_is_secret_unless_made_public(fight):
    log = fight.run("roll W20 roll=4\nroll W20 public roll=17").log(players=True)
    assert ("comes up 4" in log, "comes up 17" in log) == (False, True)


def test_set_takes_dice_and_the_words_of_every_command(fight):
    assert fight.run("set Grak ini=1W6 roll=4")["Grak"].initiative == 4
    assert fight.run("set Grak {life}=3 by=Anna force").life("Grak") == 3
    assert fight.run("amend {life}=5").life("Grak") == 5
