"""QS, wear and repair."""

import pytest

from encounters.core.wording import Refusal

HIT = "attack Rauk force roll=5 defend=none damage=4"


def test_weapon_damage_is_dice_plus_qs(fight):
    assert fight.run(f"set Gero qs=3\n{HIT}")["Rauk"].lep == 93


def test_armour_and_shield_add_their_qs(fight, defences):
    fight.run("set Rauk rs=1 armour_qs=2 shield=7 shield_qs=3")
    assert defences("attack Rauk")["shield"] == 10
    assert fight.run(f"{HIT} wear=20")["Rauk"].lep == 99


@pytest.mark.parametrize(("die", "qs"), [(3, 2), (4, 3)])
def test_a_used_weapon_wears_once_when_the_fight_ends(fight, die, qs):
    fight.run(f"set Gero Rauk qs=3\n{HIT}\n{HIT}")
    assert fight.values("Gero")["qs"] == 3
    fight.run(f"end wear={die},1")
    assert (fight.values("Gero")["qs"], fight.values("Rauk")["qs"]) == (qs, 3)


def test_parrying_uses_a_weapon_and_all_wear_in_one_step(fight):
    fight.run("set Gero Rauk qs=3\nattack Rauk roll=5 defence=1\nend wear=1,1")
    assert (fight.values("Gero")["qs"], fight.values("Rauk")["qs"]) == (2, 2)
    fight.run("undo")
    assert (fight.values("Gero")["qs"], fight.values("Rauk")["qs"]) == (3, 3)


def test_armour_wears_after_damage_and_at_once(fight):
    fight.run(f"set Rauk rs=1 armour_qs=2\n{HIT} wear=2\n{HIT} wear=2")
    assert (fight["Rauk"].lep, fight.values("Rauk")["armour_qs"]) == (100 - 1 - 2, 1)


@pytest.mark.parametrize(("setting", "qs"), [("when_hurt", 2), ("every_hit", 1)])
def test_armour_that_holds_wears_by_house_rule_only(fight, setting, qs):
    fight.house_rules(f"[quality]\narmour_wears = '{setting}'")
    fight.run(f"set Rauk rs=3 armour_qs=2\n{HIT} wear=1")
    assert (fight["Rauk"].lep, fight.values("Rauk")["armour_qs"]) == (100, qs)


@pytest.mark.parametrize(
    ("setting", "defence", "qs"),
    [
        ("when_parried", "defend=shield defence=5", 1),
        ("when_parried", "defend=shield defence=19", 2),
        ("when_parried", "defend=parry defence=5", 2),
        ("every_attempt", "defend=shield defence=19", 1),
    ],
)
def test_a_shield_wears_after_a_parry_with_it(fight, setting, defence, qs):
    fight.house_rules(f"[quality]\nshield_wears = '{setting}'")
    fight.run(f"set Rauk shield=7 shield_qs=2\nattack Rauk roll=5 {defence} damage=1 wear=2")
    assert fight.values("Rauk")["shield_qs"] == qs


def test_at_qs_0_gear_is_usable_and_wears_no_further(fight):
    fight.run(f"set Gero qs=0\nset Rauk rs=1 armour_qs=0\n{HIT}\nend")
    assert (fight["Rauk"].lep, fight.values("Gero")["qs"]) == (97, 0)


@pytest.fixture
def camp(fight):
    """Gero's weapon has worn from QS 3 to 2. He has 12 in each attribute of the craft."""
    return fight.run(f"set Gero qs=3 ff=12 ko=12 kk=12 talent='Smithing 4'\n{HIT}\nend wear=1")


@pytest.mark.parametrize(("dice", "qs"), [("14/14/12", 3), ("14/14/13", 2)])
def test_a_talent_check_repairs_1_qs(camp, dice, qs):
    assert camp.run(f"repair Gero weapon roll={dice}").values("Gero")["qs"] == qs


def test_each_step_above_the_original_is_2_harder_up_to_qs_6(camp):
    for qs, most in ((3, 12), (4, 10), (5, 8), (6, 6)):
        camp.run(f"repair Gero weapon roll={most + 5}/{most}/{most}")
        assert camp.values("Gero")["qs"] == qs - 1
        camp.run(f"repair Gero weapon roll={most + 4}/{most}/{most}")
        assert camp.values("Gero")["qs"] == qs
    with pytest.raises(Refusal, match="better than QS 6"):
        camp.run("repair Gero weapon")


def test_someone_else_may_do_the_work(camp):
    camp.run("set Rauk ff=18 ko=18 kk=18\nrepair Gero weapon smith=Rauk roll=18/18/18")
    assert camp.values("Gero")["qs"] == 3


def test_repair_waits_for_the_end_of_the_fight(fight):
    with pytest.raises(Refusal, match="until the fight has ended"):
        fight.run("set Gero qs=1\nrepair Gero weapon")


@pytest.mark.parametrize(
    ("talents", "used"),
    [("Zechen 9, Metallbearbeitung 4", "Metalworking ("), ("Zechen 9", "Metalworking (")],
)
def test_a_repair_takes_a_craft_and_no_other_talent(fight, talents, used):
    fight.run(f"set Gero qs=3 talent='{talents}'\nend\nrepair Gero weapon roll=9/9/9")
    assert used in fight.log()
