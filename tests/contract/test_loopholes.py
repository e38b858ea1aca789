"""Ways round a rule that are closed in both systems."""

import pytest


def test_anyone_can_strike_with_bare_hands_and_keeps_the_weapon(fight, rules):
    for word in ("unarmed", "Waffenlos", "Faust"):
        # In DSA, KtW 6 and nothing for MU 10.
        assert fight.needed(f"attack Grak weapon={word}") == {"3w6": 14, "dsa": 6}[rules]
    fight.run("set Anna weapon=Dolch")
    fight.run("attack Grak weapon=Faust roll=5 defence=19 damage=3")
    assert "Bare hands" in fight.log()
    assert fight.values("Anna")["weapon"] == "Dagger"


def test_a_lost_weapon_comes_back_only_by_picking_it_up(fight):
    fight.run("set Anna weapon=Dolch\nwield Weapon\ncondition Anna disarmed")
    assert "lies on the ground" in fight.refusal("wield Weapon")
    assert fight.run("wield Dagger").conditions("Anna") == []
    for line in ("wield Weapon", "attack Grak weapon=Weapon {miss}"):
        assert "lies on the ground" in fight.refusal(line)
    fight.run("rearm")
    assert (fight.values("Anna")["weapon"], fight["Anna"].actions_left) == ("Weapon", 0)


def test_a_new_suit_replaces_the_old_and_none_takes_it_off(fight, rules):
    plate, rs = {"3w6": ("Platte", 3), "dsa": ("Plattenpanzer", 6)}[rules]
    fight.run(f"add Ork ini=1 armour={plate}")
    assert f"Ork changes armour: RS {rs}." in fight.log()
    assert "Ork changes armour: RS 0." in fight.run("set Ork armour=none").log()
    assert "none" not in [piece.name.lower() for piece in fight["Ork"].sheet.armour]
    assert "RS" not in fight.log(players=True)


def test_any_word_of_a_name_finds_it_if_it_is_unique(fight):
    fight.run("rename Grak 'Hauptmann Rask'\nsurprise Rask\nlift rask überrascht\ndamage Ras 1")
    assert (fight.conditions("Hauptmann Rask"), fight.life("Hauptmann Rask")) == ([], 11)
    assert "fits several" in fight.run("rename Bodo 'Bodo Rask'").refusal("damage Rask 1")


@pytest.mark.parametrize("mark", "\u2028\u2029\x85\x0b\x0c\x1c")
def test_only_a_real_line_end_ends_a_line(fight, mark):
    assert fight.run(f"narrate Rain{mark}damage Grak 5\r\nnext\r\n").life("Grak") == 12
    assert fight.now == (1, "Bodo")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_may_come_with_any_systems_line_ends(fight, end):
    assert fight.run(f"# a comment{end}damage Grak 5{end}next{end}").life("Grak") == 7
    assert fight.now == (1, "Bodo")


def test_damage_stops_at_zero_in_the_log_too(fight, rules):
    fight.run({"3w6": "set Grak pr=5", "dsa": "set Grak rs=5"}[rules] + "\nattack Grak {hit}")
    assert "5 = 0, never less" in fight.log()
