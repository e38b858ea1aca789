"""Ways round the rules for moving, facing, loading and defending."""

import pytest

from encounters.core.wording import Refusal

OLD = 'edition = "4.1"'


@pytest.fixture
def field(fight):
    """Gero faces Rauk, whose SOI is the block from 4,4 to 6,6."""
    return fight.run("map square 12x9\nplace Rauk 5,5 face=w\nplace Gero 4,5 face=e")


@pytest.mark.parametrize("rest", ["sprint 1,5 roll=8 damage=3", "sprint roll=8 damage=3\nmove 1,5"])
def test_a_free_step_out_of_an_soi_does_not_save_a_sprinter(field, rest):
    field.run(f"move 3,5\n{rest}")
    assert (field["Gero"].lep, field["Gero"].defences, field["Gero"].position) == (97, 0, (1, 5))


def test_a_defended_passierschlag_does_not_pay_for_sprinting_off(field):
    field.run("move 4,4 5,4 roll=19\nsprint 5,1 roll=8 damage=3")
    assert field["Gero"].lep == 97


def test_a_move_in_two_commands_is_struck_where_it_was_in_reach(field):
    field.run("set Rauk tp=200\nmove 3,5\nmove 2,5 roll=8 defend=none")
    assert (field["Gero"].status, field["Gero"].position) == ("down", (4, 5))


def test_an_archer_has_an_soi_and_strikes_with_bare_hands(field):
    assert field.run("set Rauk fk=15 tp=3W6").needed("move 2,5") == 6 - 4
    assert field.run("move 2,5 roll=2 defend=none damage=3")["Gero"].lep == 97


@pytest.mark.parametrize(("setting", "lost"), [("", 2), ("[zones]\nbefore_armour = true", 0)])
def test_the_bonus_of_a_zone_comes_after_armour(fight, setting, lost):
    fight.house_rules(setting).run("set Rauk rs=8\nattack Rauk zone=D roll=5 damage=3")
    assert fight["Rauk"].lep == 100 - lost


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_soi_and_reach_end_at_a_wall(fight, shape):
    fight.run(f"map {shape} 9x9\nplace Rauk 5,5\nplace Gero 3,5\nset Rauk Gero reach=2\nwall 4,5")
    for line in ("attack Rauk", "passing Rauk"):
        with pytest.raises(Refusal, match="behind a wall"):
            fight.run(line)
    assert fight.run("move 1,5")["Gero"].position == (1, 5)


def test_a_passierschlag_meets_the_facing_that_the_turn_began_with(field):
    field.run("place Gero 4,5 face=w\nface e\nmove 2,5 roll=8 damage=3")
    assert field["Gero"].lep == 100 - 3 - 2
    assert field.run("next\nplace Rauk 3,5").question("attack Gero roll=5").kind == "defend"


def test_turning_out_of_turn_is_marked(field):
    assert "[override]" not in field.run("face n").log()
    assert "Rauk faces north. [override]" in field.run("face n by=Rauk").log()


def test_the_loading_bonus_lasts_only_while_each_round_has_a_try(fight):
    fight.run("set Gero fk=10 actions=2\nload load=19")
    assert fight.needed("load") == 10
    assert fight.run("load load=19\nnext\nnext").needed("load") == 11
    assert fight.run("load load=19\nnext\nnext").needed("load") == 12
    assert fight.run("next\nnext").needed("load") == 10


def test_naming_a_range_does_not_make_a_bow_carry_farther(field):
    with pytest.raises(Refusal, match="out of range"):
        field.run("set Gero fk=12 ranges=1/2/3\nplace Gero 1,5\nattack Rauk range=near")


def test_a_stated_aw_shifts_with_the_worn_weight(fight):
    def aw(line):
        return fight.run(line).values("Olm")["aw"]

    assert aw("add Olm ini=1 lep=20 aw=7 armour=Lederpanzer") == 7
    # 6 Stein cost 1, and 22 Stein 4.
    assert [aw("set Olm armour=Plattenpanzer"), aw("drop Olm Plate")] == [4, 8]
    assert aw("set Olm armour=Lederpanzer") == 7


def test_a_piece_of_ones_own_naming_adds_and_stays_on(fight):
    fight.run("set Rauk armour=Lederpanzer\nset Rauk armour=Helm rs=1")
    assert fight.values("Rauk")["rs_now"] == 2 + 1
    assert fight.run("set Rauk armour=Kettenhemd").values("Rauk")["rs_now"] == 4 + 1


def test_liegend_leaves_gs_1_and_rising_takes_the_action(field):
    field.run("place Gero 1,1\ncondition Gero liegend")
    assert (field.values("Gero")["gs_now"], field.values("Gero")["attack_now"]) == (1, 9)
    with pytest.raises(Refusal, match="out of reach"):
        field.run("move 3,1")
    assert field.run("set Gero fk=12").values("Gero")["attack_now"] == 8
    assert (field.run("stand")["Gero"].conditions, field["Gero"].actions_left) == ((), 0)


def test_the_blind(fight, defences):
    fight.run("condition Gero Rauk blind")
    assert fight.needed("attack Rauk") == 7
    assert defences("attack Rauk") == {"parry": 1, "dodge": 1}
    assert fight.run("set Gero fk=15 loaded=yes").needed("attack Rauk") == 1
    assert fight.question("attack Rauk roll=1 confirm=9").kind == "damage"


def test_house_rules_with_numbers_for_blindness_keep_their_meaning(fight):
    fight.house_rules("[conditions.blinded]\nat = -4").run("condition Gero blind")
    assert fight.needed("attack Rauk") == 9


@pytest.mark.parametrize(
    ("sheet", "damage", "wounds"),
    [("", 7, 0), ("", 8, 1), ("", 13, 1), ("", 14, 2), ("iron=yes", 9, 0)],
)
def test_wound_steps_with_ko_13(fight, sheet, damage, wounds):
    assert (
        fight.house_rules(OLD).run(f"set Rauk ko=13 {sheet}\ndamage Rauk {damage}")["Rauk"].wounds
        == wounds
    )


def test_a_wound_costs_ge_and_ini(fight):
    fight.house_rules(OLD).run("set Gero ge=12 wounds=2")
    assert fight.needed("check Gero GE") == 8
    assert fight.run("end\nstart")["Gero"].initiative == 14 - 4


def test_at_five_lep_in_dsa_41_one_can_only_crawl(field):
    field.house_rules(OLD).run("place Gero 1,1\nset Gero lep=5\nmove 2,1")
    for line, reason in (("attack Rauk", "too few LeP"), ("move 3,1", "out of reach")):
        with pytest.raises(Refusal, match=reason):
            field.run(line)
    assert field.run("set Gero iron=yes\nsprint 5,1")["Gero"].position == (5, 1)


def test_a_beasts_vw_does_not_sink(fight, defences):
    fight.run("add Wolf ini=1\nattack Wolf by=Rauk roll=5 defence=2")
    assert defences("attack Wolf") == {"dodge": 7}


def test_the_log_says_why_there_was_no_defence(fight):
    assert (
        "sunk to 0 or less" in fight.run("set Rauk defences=3\nattack Rauk roll=5 damage=1").log()
    )


def test_the_log_says_why_there_was_no_counter(fight):
    fight.run("set Gero shield=9\nset Rauk fk=12 loaded=yes\ntank\nnext")
    assert "out of reach" in fight.run("attack Gero roll=5 defend=shield defence=2/2").log()


def test_by_house_rule_a_defence_has_its_1_and_its_20(fight):
    fight.house_rules("[defending]\nextremes = true")
    assert fight.needed("attack Rauk roll=5 defend=parry defence=1 confirm=8") == 12 - 4
    assert (
        fight.run("attack Rauk roll=5 defend=parry defence=20 confirm=9 damage=1,1")["Rauk"].lep
        == 96
    )
