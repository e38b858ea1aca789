"""Improvised and kept manoeuvres, the 3W20 check, and the house-rules file."""

import pytest

from encounters.core.wording import Refusal
from encounters.storage.house_rules import settings
from encounters.systems import SYSTEMS

TRIP = "improvise Trip target=Rauk check=AT-2 resist=GE+1 condition=prone harm=1W3"


@pytest.mark.parametrize(
    ("dice", "prone", "lep"),
    [("roll=12", False, 100), ("roll=11 defence=11", False, 100), ("roll=11 defence=12", True, 98)],
)
def test_the_gm_sets_checks_for_both_and_the_effect(fight, dice, prone, lep):
    fight.run(f"{TRIP} {dice} damage=2")
    assert (fight["Rauk"].has("prone"), fight["Rauk"].lep) == (prone, lep)
    assert fight["Gero"].actions_left == 0


@pytest.mark.parametrize(("dice", "told"), [("10,13", "pulls off"), ("10,14", "and fails")])
def test_every_one_of_several_checks_has_to_pass(fight, dice, told):
    assert told in fight.run(f"improvise Swing check=GE,13 roll={dice}").log()


def test_with_no_check_it_simply_works_for_its_rounds(fight):
    fight.run("improvise Taunt target=Rauk at=-3 rounds=1\nnext")
    assert fight.needed("attack Gero") == 9
    assert fight.run("next\nnext").needed("attack Gero") == 12


def test_a_kept_manoeuvre_is_a_command_in_later_fights(fight, table):
    fight.run(f"{TRIP} keep roll=19")
    later = table("dsa", "add A ini=9 lep=30 at=15\nadd B ini=1 lep=30 at=9\nstart", name="later")
    assert later.needed("Trip B") == 13
    assert later.run("Trip B roll=13 defence=19 damage=1")["B"].has("prone")


@pytest.mark.parametrize(
    ("line", "reason"),
    [("check=luck", "luck"), ("resist=GE", "needs a target"), ("harm=lots", "harm cannot be")],
)
def test_a_manoeuvre_that_makes_no_sense_is_refused(fight, line, reason):
    with pytest.raises(Refusal, match=reason):
        fight.run(f"improvise Trip {line}")


@pytest.mark.parametrize(
    ("edition", "check", "dice", "works"),
    [
        *[("5", ":4", "12/12/3", True), ("5", ":4", "12/13/3", False)],
        *[("5", ":0", "1/1/20", True), ("5", ":40", "20/20/1", False)],
        # Attributes of 8 and 4 points, or attributes of 10 and 2 points.
        *[("5", ":4-2", "10/10/8", True), ("5", ":4-2", "10/10/9", False)],
        *[("4.1", ":4-2", "12/10/10", True), ("4.1", ":4-2", "12/11/10", False)],
        # What the points cannot cover goes on each attribute.
        *[("4.1", ":1-3", "8/8/8", True), ("4.1", ":1-3", "9/2/2", False)],
    ],
)
def test_the_3w20_check(fight, edition, check, dice, works):
    fight.house_rules(f'edition = "{edition}"')
    fight.run(f"improvise Leap check=MU/GE/KK{check} roll={dice}")
    assert ("pulls off" in fight.log()) is works


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("edition = '3'", r"edition cannot be “3”.*4\.1, 5"),
        ("[zones]\nhex_angles = [30]", r"zones\.hex_angles.*exactly 3"),
        ("[moving]\nfeilds = 3", r"moving\.feilds.*“fields”"),
    ],
)
def test_a_mistake_in_the_house_rules_names_the_key_and_what_is_allowed(fight, text, told):
    with pytest.raises(Refusal, match=told):
        fight.house_rules(text)


def test_what_comes_from_the_original_game_is_shown_as_assumed():
    sources = {".".join(each.path): each.source for each in settings(SYSTEMS["dsa"], {})}
    assert sources["moving.fields"] == "text"
    assert {sources[key] for key in sources if key.startswith("original.")} == {"assumed"}
