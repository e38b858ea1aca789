"""House rules of version 1 whose own names the program needs, with the files that use them."""

import shutil
import tomllib

import pytest

from bestiary.library import Bestiary
from encounters.core.wording import Refusal
from encounters.table import upgrade
from encounters.table.encounter import rules_file
from encounters.table.upgrade import upgrade_house_rules
from tests.storage.test_frozen import FROZEN, thaw
from tests.table import Table

OLD = FROZEN / "clashing-v1"


@pytest.fixture
def old(home):
    shutil.copytree(OLD, home.root, dirs_exist_ok=True)
    return home


def written(home, rules, text):
    home.rules(rules).parent.mkdir(parents=True, exist_ok=True)
    home.rules(rules).write_text(text, "utf-8")


def test_the_gm_is_told_the_new_names_once_and_the_old_file_is_kept(old, cli):
    told = cli("show", "dsa").err
    assert "“grapple” is now called “grapple-HR”" in told and "“use-HR”" in told
    assert cli("show", "dsa").err == ""
    assert (old.root / "rules/dsa.toml.v1.bak").read_bytes() == (
        OLD / "rules/dsa.toml"
    ).read_bytes()


def test_only_the_names_change_and_comments_stay_where_they_were(old):
    upgrade_house_rules(old)
    text = (
        old.rules("dsa").read_text("utf-8").replace("-HR", "").replace("format = 2", "format = 1")
    )
    assert text == (OLD / "rules/dsa.toml").read_text("utf-8")


def test_stored_steps_can_still_be_corrected(old):
    played = old.fight("dsa").stat().st_mtime_ns
    upgrade_house_rules(old)
    assert old.fight("dsa").stat().st_mtime_ns == played
    fight = Table(old, "dsa", name="dsa")
    # AT 14 less the manoeuvre's 3 is 11. Each hit is the die + 2.
    assert fight.run("amend step=5 damage=6")["Rauk"].lep == 30 - 8
    assert fight.run("amend step=6 roll=11 defend=none damage=1")["Rauk"].lep == 30 - 8 - 3
    assert "use grapple here" in fight.log()
    assert Bestiary(old).find("dsa", "hero", "Gero").values["manoeuvres"] == ["grapple-HR"]


def test_a_former_free_spelling_stays_apart_from_the_entry_that_ships(old):
    upgrade_house_rules(old)
    rules = rules_file(old, "3w6").system().rules
    assert (rules.manoeuvres["Doppelangriff-HR"].sg, rules.manoeuvres["double"].sg) == (1, 2)
    assert (rules.talents["Ringer"], rules.manoeuvres["shove"].name) == ("use-HR", "Geben-HR")
    assert Table(old, "3w6", name="3w6").run("amend step=4 roll=12")["Ork"].lp == 11


def test_an_upgrade_that_is_cut_off_is_done_again(old, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(upgrade, "set_aside", lambda *_: 1 / 0)
        upgrade_house_rules(old)
    assert len(upgrade_house_rules(old)) == 2
    assert Table(old, "3w6", name="3w6").encounter.history.step(4).line == "use-HR Ork"


def test_a_follower_writes_nothing(old, cli):
    assert "Gero hits Rauk" in cli("log", "dsa").out
    assert old.rules("dsa").read_bytes() == (OLD / "rules/dsa.toml").read_bytes()


@pytest.mark.parametrize(
    "text",
    [
        "[manoeuvres.NAME]\ncost = 2\n[conditions]\n[manoeuvres.NAME-HR]\n",
        "[manoeuvres]\nNAME = { cost = 2 }\nNAME-HR = {}\n",
        "manoeuvres.NAME.cost = 2\nmanoeuvres.NAME-HR.cost = 1\n",
        "manoeuvres = { NAME = { cost = 2 }, NAME-HR = {} }\n",
    ],
)
@pytest.mark.parametrize("name", ["check", "strike", "auto", "Gruppe", "give", "Hilfe", "attack"])
def test_every_verb_and_alias_is_cleared_however_the_file_is_written(home, rules, name, text):
    written(home, rules, text.replace("NAME", name))
    upgrade_house_rules(home)
    assert rules_file(home, rules).system().rules.manoeuvres[f"{name}-HR1"].cost == 2


def test_a_file_without_a_clash_stays_as_it_is(home, rules):
    thaw(f"rules-{rules}-v1.toml", home.rules(rules))
    assert upgrade_house_rules(home) == []
    assert home.rules(rules).read_bytes() == (FROZEN / f"rules-{rules}-v1.toml").read_bytes()


def test_in_version_2_a_clash_is_refused(home, rules):
    written(home, rules, "format = 2\n[manoeuvres.Heilen]")
    assert upgrade_house_rules(home) == []
    with pytest.raises(Refusal, match="“Heilen” is the name of a command"):
        rules_file(home, rules).system()


def test_house_rules_of_version_2_hold(home):
    thaw("rules-3w6-v2.toml", home.rules("3w6"))
    assert tomllib.loads(rules_file(home, "3w6").text())["format"] == 2
    assert rules_file(home, "3w6").system().rules.manoeuvres["use-HR"].sg == 3
