"""Checks, levelled conditions, manoeuvres, Schips, dying and rest."""

import pytest

from encounters.core.mechanics.counters import counter_named
from encounters.core.wording import Refusal, use_language


def left(fight, name, counter):
    return counter_named(fight.encounter.system.layout, fight[name], counter).value


@pytest.mark.parametrize(
    ("points", "roll", "result"),
    [
        (3, "10/10/13", "QS 1"),
        (3, "1/2/3", "QS 1"),
        (4, "1/2/3", "QS 2"),
        (16, "1/2/3", "QS 6"),
        (25, "1/2/3", "QS 6"),
        (3, "10/10/14", "fails"),
        (0, "1/1/20", "QS 1"),
        (25, "20/20/1", "fails"),
    ],
)
def test_a_talent_check_gives_its_qs(fight, points, roll, result):
    fight.run(f"set Gero talent='Sinnesschärfe {points}'\ncheck Gero sinnes roll={roll}")
    assert result in fight.log().splitlines()[-2]


@pytest.mark.parametrize(
    ("check", "english", "german"),
    [
        ("MU/KL/IN:25 roll=20/3/20", "botch", "Patzer"),
        ("MU/KL/IN:0 roll=1/1/19", "critical success, QS 1", "kritischer Erfolg, QS 1"),
        ("MU/KL/IN:7 roll=1/5/1", "critical success, QS 3", "kritischer Erfolg, QS 3"),
        ("MU/KL/IN:14 roll=1/5/20", "QS 2", "QS 2"),
    ],
)
def test_two_20s_are_a_botch_and_two_1s_a_critical_success(fight, check, english, german):
    fight.run(f"check Gero {check}")
    for code, words in (("en", english), ("de", german)):
        use_language(code)
        sentence, dice = fight.log().splitlines()[-2:]
        assert f": {words}." in sentence and dice.endswith(f"*, {words}")


def test_a_usual_talent_that_the_sheet_lacks_has_no_points(fight):
    assert (
        "(12/12/10, FW 0)"
        in fight.run("set Gero ge=12\ncheck Gero Körperbeherrschung roll=5/5/5").log()
    )


def test_there_is_no_check_with_an_attribute_at_zero(fight):
    assert "Gero fails the check" in fight.run("check Gero Kraftakt mod=10").log()


def test_in_dsa_41_the_points_left_count(fight):
    fight.house_rules('edition = "4.1"').run("check Gero MU/KL/IN:9 mod=2 roll=12/5/5")
    assert "points left 5" in fight.log()


@pytest.mark.parametrize(("points", "outcome"), [(6, "does not prevail"), (7, "prevails")])
def test_a_tie_goes_to_the_passive_side(fight, points, outcome):
    fight.run(f"check Gero MU/KL/IN:{points} against=Rauk resist=KO/KO/KK:4 roll=5/5/5,5/5/5")
    assert f"Gero {outcome} over Rauk" in fight.log()


@pytest.mark.parametrize(
    ("script", "now"),
    [
        ("condition Gero Furcht level=2", (11, 5, 8)),
        ("condition Gero 'Furcht II'\ncondition Gero fear", (10, 4, 8)),
        ("condition Gero fear level=3\ncondition Gero stupor level=3", (8, 2, 8)),
        ("condition Gero rapture level=4", (13, 7, 8)),
        ("condition Gero paralysis level=2", (11, 5, 4)),
        ("set Gero be=1\ncondition Gero Belastung", (11, 6, 6)),
        ("damage Gero 25\ncondition Gero Schmerz", (11, 5, 6)),
        ("set Gero tough=yes\ncondition Gero Schmerz level=2", (12, 6, 7)),
        ("condition Gero fixiert", (13, 3, 0)),
        ("set Gero schips=1\ncondition Gero fear level=3\nschip Gero ignore", (13, 7, 8)),
    ],
)
def test_what_conditions_leave_of_attack_dodge_and_gs(fight, script, now):
    values = fight.run(script).values("Gero")
    assert (values["attack_now"], values["dodge_now"], values["gs_now"]) == now


@pytest.mark.parametrize(
    "levels",
    [["fear level=4"], ["fear level=3", "stupor level=3", "rapture level=2"], ["pain level=4"]],
)
def test_level_four_or_eight_in_all_incapacitate(fight, levels):
    fight.run("set Gero tough=yes\n" + "\n".join(f"condition Gero {each}" for each in levels))
    with pytest.raises(Refusal, match="incapacitated"):
        fight.run("attack Rauk")


def test_burning_grows_with_its_level_and_bleeding_costs_one(fight):
    fight.run("condition Rauk Brennend level=3\ncondition Rauk blutend\nnext damage=11")
    assert fight["Rauk"].lep == 88


@pytest.mark.parametrize(
    ("words", "needed", "parry", "lost"),
    [
        ("mighty:2", 9, 8, 7),
        ("feint:3", 10, 2, 3),
        ("precise", 11, 8, 5),
        ("charge", 11, 8, 3 + 2 + 4),
        ("Wuchtschlag,lunge", 13, 8, 5),
    ],
)
def test_attack_manoeuvres(fight, defences, words, needed, parry, lost):
    line = f"attack Rauk with={words}"
    assert (fight.needed(line), defences(line)["parry"]) == (needed, parry)
    assert fight.run(f"{line} roll=5 defend=none damage=3")["Rauk"].lep == 100 - lost


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack Rauk with=mighty,feint", "only one of these"),
        ("attack Rauk with=mighty:4", "from 1 to 3"),
        ("attack Rauk with=tickle", "Unknown manoeuvre"),
        ("set Gero fk=12\nattack Rauk with=feint", "needs a melee weapon"),
        ("attack Rauk roll=5 defend=none damage==7", "only 1 to 6"),
    ],
)
def test_what_an_attack_does_not_take(fight, line, reason):
    with pytest.raises(Refusal, match=reason):
        fight.run(line)


def test_a_total_that_the_player_has_added_up(fight):
    assert (
        fight.run("set Gero qs=3\nattack Rauk with=mighty roll=5 defend=none damage==9")["Rauk"].lep
        == 91
    )


def test_a_rundumschlag_gets_harder_with_each_foe(fight):
    line = "sweep Rauk Wolf 1 Wolf 2"
    fight.run("add Wolf count=2 ini=1")
    assert [fight.needed(f"{line} {dice}") for dice in ("", "roll=19", "roll=19,19")] == [11, 7, 3]


def test_a_charge_that_misses_gives_a_passierschlag(fight):
    assert fight.needed("charge Rauk roll=19") == 12 - 4


def test_a_vorstoss_leaves_no_defence_and_a_stance_adds_four(fight, defences):
    assert fight.run("lunge Rauk roll=19\nnext").question("attack Gero roll=5").kind == "damage"
    assert fight.run("stance\nnext") and defences("attack Rauk") == {"parry": 12, "dodge": 10}


def test_the_gms_own_manoeuvres_work_both_ways_and_keep_their_names(fight):
    fight.house_rules(
        '[manoeuvres.Finte]\nattack = "melee"\nat = -5\n[manoeuvres.Trip]\ncondition = "prone"'
    )
    assert fight.needed("finte Rauk") == fight.needed("attack Rauk with=finte") == 8
    assert fight.run("attack Rauk with=Trip roll=5 defend=none damage=1")["Rauk"].has("prone")


@pytest.fixture
def lucky(fight):
    return fight.run("set Gero schips=3")


def test_a_schip_buys_one_binding_second_roll(lucky):
    lucky.run("attack Rauk roll=19 defend=none damage=4\nreroll roll=5")
    assert (lucky["Rauk"].lep, left(lucky, "Gero", "schips")) == (96, 2)
    assert "[corrected]" not in lucky.log()
    with pytest.raises(Refusal, match="binding"):
        lucky.run("reroll roll=2")
    assert (lucky.run("undo")["Rauk"].lep, left(lucky, "Gero", "schips")) == (100, 3)


def test_a_defence_is_rolled_again_after_the_turn_has_passed(lucky):
    lucky.run(
        "next\nattack Gero roll=5 defend=parry defence=15 damage=6\nnext\nreroll defence=3 by=Gero"
    )
    assert (lucky["Gero"].lep, lucky.state.round) == (100, 2)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("attack Rauk roll=20 confirm=20 damage=1\nreroll roll=5", "botch"),
        (
            "attack Rauk roll=1 confirm=19 defend=none damage=1\nreroll confirm=2",
            "cannot be rolled again",
        ),
        (
            "set Gero tp=2W6\nattack Rauk roll=5 defend=none damage=1/2\nreroll damage=6/6",
            "one die",
        ),
        ("attack Rauk roll=19\nspend Gero Schips 3\nreroll roll=5", "only 0 Schips"),
        ("attack Gero by=Rauk roll=19\nreroll roll=5 by=Rauk", "no counter “Schips”"),
    ],
)
def test_what_a_schip_does_not_buy(lucky, script, reason):
    with pytest.raises(Refusal, match=reason):
        lucky.run(script)


def test_a_schip_adds_four_to_the_rounds_defences(lucky, defences):
    lucky.run("next\nattack Gero roll=5 defend=schip,parry defence=13")
    assert (lucky["Gero"].lep, defences("attack Gero force")["parry"]) == (100, 9 + 4 - 3)
    assert lucky.run("next\nnext") and defences("attack Gero")["parry"] == 9


def test_a_schip_lets_one_act_first_for_one_round(fight):
    fight.run("set Rauk schips=1\nschip Rauk first")
    order = [fight.state.active.name, *(fight.run("next").state.active.name for _ in range(3))]
    assert order == ["Rauk", "Gero", "Gero", "Rauk"]


def test_a_hero_goes_below_zero_and_healing_pays_that_off_first(fight):
    def stands(line):
        values = fight.run(line).values("Gero")
        return values["lep"], values["below_zero"], fight["Gero"].status

    assert stands("damage Gero 104") == (0, 4, "down")
    assert stands("heal Gero 3") == (0, 1, "down")
    assert stands("heal Gero 31") == (30, 0, "active")
    assert fight.run("damage Rauk 104").values("Rauk")["below_zero"] == 0


@pytest.mark.parametrize(
    ("almost", "last"),
    [("damage Gero 103", "damage Gero 1"), ("damage Gero 100\nnext\nnext\nnext", "next")],
)
def test_death_is_due_below_minus_ko_or_after_ko_rounds(fight, almost, last):
    assert "Death is due" not in fight.run(f"set Gero ko=3\n{almost}").log()
    assert "Death is due for Gero" in fight.run(last).log()
    assert fight["Gero"].status == "down"


def test_the_fallen_go_on_bleeding(fight):
    assert fight.run("damage Gero 100\ncondition Gero bleeding\nnext\nnext")["Gero"].below_zero == 1


def test_dying_can_be_switched_off(fight):
    assert (
        fight.house_rules("[dying]\nheroes = false").run("damage Gero 104")["Gero"].below_zero == 0
    )


def test_a_night_gives_back_a_die_each_but_no_schips(lucky):
    lucky.run("set Gero asp=30\ndamage Gero 20\nspend Gero asp 20\nspend Gero schips 1\nend")
    lucky.run("rest night mod=-1 roll=4,6")
    assert (lucky["Gero"].lep, left(lucky, "Gero", "AsP"), left(lucky, "Gero", "Schips")) == (
        83,
        15,
        2,
    )
    assert (
        lucky.run("rest")["Gero"].lep,
        left(lucky, "Gero", "AsP"),
        left(lucky, "Gero", "Schips"),
    ) == (100, 30, 2)


def test_neither_the_end_nor_a_night_passes_over_a_dying_hero_in_silence(fight):
    assert "Gero is still dying" in fight.run("damage Gero 104\nend").log()
    assert "Gero is still down, and needs healing" in fight.run("rest Gero night roll=1").log()
