"""`rule`: house rules for one fight alone."""

import pytest

from encounters.core.model.fields import plain
from encounters.core.wording import Refusal, use_language
from encounters.table.follower import Spectator
from tests.contract.cast import TRIO, Fight
from tests.ui.keyboard import at_fight

# Half cover is 2 harder in 3W6 and 4 in DSA. With this it is 7, so that 14 becomes 7.
COVER = {"3w6": "rule cover.half=7", "dsa": "rule cover.half=-7"}
USUAL = {"3w6": 12, "dsa": 10}
SHOT = "attack Grak cover=half"
ARCHER = {"3w6": "", "dsa": "set Anna weapon=Bow Bow.fk=14 Bow.type=shot Bow.tp=3 loaded=yes\n"}


@pytest.fixture
def fight(home, rules):
    return Fight(home, rules, seed=1).run(f"{TRIO}{ARCHER[rules]}start")


def test_it_holds_for_this_fight_alone_until_it_is_given_up(fight, home, rules):
    assert fight.run(COVER[rules]).reopened().needed(SHOT) == 7
    assert not home.rules(rules).exists()
    assert fight.another("other").run(f"{TRIO}{ARCHER[rules]}start").needed(SHOT) == USUAL[rules]
    assert fight.run("rule cover.half=-").needed(SHOT) == USUAL[rules]
    assert "The house rules hold again: cover.half" in fight.log()
    assert fight.run("undo").needed(SHOT) == 7


def test_it_lies_over_the_house_rules_which_can_still_change(table):
    fight = table("3w6", TRIO.format(sheet="lp=12 anw=14 vew=0") + "start\nrule aimed=1")
    fight.house_rules("aimed = 5\n[cover]\nhalf = 3")
    assert fight.needed("attack Grak aimed cover=half") == 14 - 1 - 3


def test_the_next_line_of_a_script_has_it_and_its_manoeuvres(home):
    fight = Fight(home, "3w6").run(f"{TRIO}start")
    fight.run("rule manoeuvres.smash.attack=melee manoeuvres.smash.hits=2\nsmash Grak {hit}")
    assert fight.life("Grak") == 12 - 3 - 2


def test_a_correction_plays_each_step_under_the_rules_that_then_hold(home):
    fight = Fight(home, "3w6").run(f"{TRIO}start\nattack Grak roll=4 damage=5")
    fight.run("rule critical_up_to=4\nnext\nattack Grak roll=4 damage=5")
    assert fight.life("Grak") == 12 - 3 - 4
    assert fight.run("amend step=5 damage=1").life("Grak") == 12 - 1 - 4
    assert fight.run("amend step=6 critical_hits=3").life("Grak") == 12 - 1 - 6
    assert fight.run("strike step=6").life("Grak") == 12 - 1 - 3


def test_a_step_cannot_outlive_the_rule_that_brought_its_manoeuvre(home):
    fight = Fight(home, "3w6").run(f"{TRIO}start\nrule manoeuvres.smash.attack=melee")
    assert "Step 6" in fight.run("smash Grak {hit}").refusal("strike step=5")
    assert fight.run("strike step=5 force").life("Grak") == 12


def test_a_proposed_turn_follows_it(home):
    fight = Fight(home, "3w6").run(f"{TRIO}start\nrule critical_up_to=9 critical_hits=4")
    assert fight.run("auto using=Weapon roll=9 damage=5").life("Grak") == 12 - 3 - 4


def test_the_map_follows_at_once(fight):
    fight.run("map square 5x5\nterrain rough 2,2\nrule terrain.rough.step=4")
    assert fight.state.board.terrain[2, 2].step == 4


def test_players_learn_nothing_of_it_but_their_views_follow_it(fight, home, rules):
    before = fight.log(players=True)
    assert fight.run(COVER[rules]).log(players=True) == before
    viewer = Spectator(home, "fight")
    viewer.look()
    assert abs(plain(viewer.shown.system.rules.cover)["half"]) == 7


def test_the_party_takes_the_wounds_and_not_the_rule(fight, rules):
    fight.run(f"{COVER[rules]}\ndamage Anna 5\nend")
    later = fight.another("later").run("party")
    assert (later.life("Anna"), later.state.own_rules) == (7, "")
    with pytest.raises(Refusal, match="holds for one fight"):
        type(fight.encounter)(
            fight.encounter.home, "", fight.encounter.library, rules=rules, camp=True
        ).run(COVER[rules])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("rule", "Missing"),
        ("rule zones.before_armor=yes", "Did you mean “before_armour”"),
        ("rule editon=5", "Did you mean “edition”"),
        ("rule edition=6", "one of 4.1, 5"),
        ("rule zones.c_damage=-", "no rule of its own"),
        ("rule terrain.ice.step=2", "terrain.ice.sign is missing"),
        ("rule terrain.ice.sign=~", "another terrain"),
        ("rule manoeuvres.heal.harm=1", "name of a command"),
        ("rule edition.of=5", "edition cannot be"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(home, line, why):
    assert why in Fight(home, "dsa").run(TRIO).refusal(line)


def test_it_has_a_german_word_and_a_line_in_the_log(home):
    use_language("de")
    fight = Fight(home, "dsa").run("regel zones.before_armour=ja")
    assert "Regel nur für diesen Kampf: zones.before_armour nein → ja" in fight.log()


def test_the_menu_sets_one_and_the_heading_says_so(home):
    gm = at_fight(home, "3w6", "add Hedda")
    assert "own rules" not in gm.type("")
    assert "3W6, own rules" in gm.type("mhcritical_u⇥4⏎")
    assert gm.encounter.system.rules.critical_up_to == 4


def test_the_printed_log_goes_by_them_too(cli, tmp_path):
    # 10 of 33 LeP lost is Schmerz I, which here is enough to put someone out of the fight.
    script = tmp_path / "fight.txt"
    script.write_text(
        "add Wulfhild\nadd Ork\nrule original.pain_incapacitates=1\nstart\ndamage Wulfhild 10\nend"
    )
    cli("run", "own", str(script), "--rules", "dsa")
    assert "Unable to act: Wulfhild" in cli("log", "own", "--gm")[1]
