"""Numbers that heroes' files lack are entered once, for all of them."""

import json

import pytest

from tests.ui.keyboard import Keyboard, at_fight
from tui.pages.bestiary.browser import BestiaryPage


@pytest.fixture
def hero(library, reading, sample):
    def bring(name, *changes):
        text = sample("helden.xml").replace("Odo Lehmfuß", name).replace("Krummklinge", "Dolch")
        for old, new in changes:
            text = text.replace(old, new)
        reading(text).save(library, replace=True)

    bring("Odo")
    bring("Ubbo")
    return bring


@pytest.fixture
def sheet(library):
    return lambda name: library.creature(library.system("dsa"), name).sheet


def test_each_thing_is_listed_once_and_a_parry_for_each_hero(cli, hero):
    listed = json.loads(cli("bestiary", "gaps", "--json").out)
    assert [(each["name"], each["key"], each["heroes"]) for each in listed] == [
        ("Grubenbeil", "tp", ["Odo", "Ubbo"]),
        ("Dolch", "tp", ["Odo", "Ubbo"]),
        ("Stollenarmbrust", "tp", ["Odo", "Ubbo"]),
        ("Grubenpanzer", "rs", ["Odo", "Ubbo"]),
        ("Lorendeckel", "pa", ["Odo"]),
        ("Lorendeckel", "pa", ["Ubbo"]),
    ]
    assert [bool(each["suggestion"]) for each in listed[:3]] == [False, True, False]


def test_what_is_entered_serves_every_hero_now_and_later(cli, hero, sheet):
    words = ("Grubenbeil.tp=1W6+4", "grubenpanzer.RS=5", "Odo.Lorendeckel.pa=11")
    assert "Still missing: 3" in cli("bestiary", "gaps", *words).out
    hero("Wigo")
    for each in map(sheet, ("Odo", "Ubbo", "Wigo")):
        axe, armour = each.weapons[0], each.armour[0]
        assert (axe.tp, axe.qs, axe.missing, armour.rs, armour.qs) == ("1W6", 4, (), 3, 2)
    assert [sheet(name).shields[0].pa for name in ("Odo", "Ubbo", "Wigo")] == [11, None, None]


def test_one_wrong_value_enters_none(cli, hero, sheet):
    outcome = cli("bestiary", "gaps", "Grubenbeil.tp=1W6+4", "Grubenpanzer.rs=viel")
    assert (outcome.status, sheet("Odo").weapons[0].missing) == (1, ("tp",))


def test_a_players_own_numbers_serve_nobody_else(hero, sheet):
    own = '<Nahkampfwaffe><trefferpunkte mul="3" w="6" sum="0"/></Nahkampfwaffe></gegenstand>'
    hero("Fürst", ('"Grubenbeil" slot="0"/>', f'"Grubenbeil" slot="0">{own}'))
    hero("Wigo")
    assert (sheet("Fürst").weapons[0].tp, sheet("Wigo").weapons[0].missing) == ("3W6", ("tp",))


def test_the_page_takes_values_and_suggestions_and_holds_at_a_mistake(library, hero, sheet):
    gm = Keyboard()
    gm.open(BestiaryPage(gm, library, "dsa"))
    gm.press("ctrl+g")
    assert "Odo, Ubbo" in gm.type("")
    assert "TP cannot be “scharf”" in gm.type("scharf⏎")
    gm.press("ctrl+u")
    assert "Numbers entered: 2. Still missing: 4." in gm.type("2W6+1⏎⇥⏎⎋")
    axe, dagger, crossbow = sheet("Ubbo").weapons
    listed = library.find("dsa", "weapon", "Dolch").values
    assert (axe.tp, axe.qs, dagger.qs, crossbow.missing) == ("2W6", 1, listed["qs"], ("tp",))
    gm.press("ctrl+u")
    assert sheet("Ubbo").weapons[0].missing == ("tp",)


def test_an_answer_in_a_fight_serves_the_other_heroes(library, hero, sheet):
    library.supply(library.system("dsa"), "Odo", "weapon", "Grubenbeil", "tp", "1W6+4")
    assert sheet("Ubbo").weapons[0].tp == "1W6+4"


def test_a_fight_offers_the_starter_gears_number(home, hero):
    script = "add Odo weapon=Dolch ini=30\nadd Olm lep=9 ini=1\nstart"
    gm = at_fight(home, "dsa", script, seed=1)
    assert "The starter gear there is invented" in gm.type(":attack Olm roll=5 defend=none⏎")


def test_a_simulation_names_every_gap_and_then_runs(cli, hero):
    cli("run", "f", "-", "--rules", "dsa", stdin="add Odo\nadd Ubbo\nadd Wolf")
    refusal = cli("simulate", "f").err
    for name in ("Odo", "Ubbo"):
        assert f"{name}: Grubenbeil (TP), Grubenpanzer (RS), Lorendeckel (PA)" in refusal
    words = ["Grubenbeil.tp=1W6", "Grubenpanzer.rs=4", "Odo.Lorendeckel.pa=9"]
    cli("bestiary", "gaps", *words, "Ubbo.Lorendeckel.pa=9")
    assert cli("simulate", "f", "--fights", "2").status == 0
