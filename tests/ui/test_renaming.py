"""New names in a fight. Gear under one is still the same gear."""

import pytest

from encounters.core.mechanics.counters import counters
from tests.ui.desk import DUEL, LIFE
from tests.ui.keyboard import at_fight

# The bow is Alrik's second weapon. It is in his hand, and 4 of his 9 arrows are gone.
ARCHER = """
set Alrik weapon=Shortbow
set Alrik weapon=Dagger
counter Alrik Arrows 9
set Alrik Shortbow.ammo=Arrows
spend Alrik Arrows 4
start
wield Shortbow
"""


@pytest.fixture
def gm(home, rules):
    return at_fight(home, rules, DUEL[rules] + ARCHER)


def go_to(gm, caption):
    """Tab through the form until its foot names that piece of gear."""
    assert any(f"─ Alrik · {caption} ─" in gm.type("⇥") for _ in range(200))


def stocks(gm):
    return [stock[:3] for stock in counters(gm.encounter.system.layout, gm["Alrik"])]


def by_form(gm):
    gm.type("1=")
    go_to(gm, "Shortbow")
    gm.type("Whisper")
    go_to(gm, "Arrows")
    gm.type("Shafts⏎")


def by_command(gm):
    gm.type(":set Alrik Shortbow.name=Whisper Arrows.name=Shafts⏎")


@pytest.mark.parametrize("rename", [by_form, by_command])
def test_a_renamed_weapon_stays_in_hand_and_a_renamed_counter_stays_spent(gm, rename):
    rename(gm)
    assert (gm["Alrik"].wielded, stocks(gm)) == ("Whisper", [("Shafts", 5, 9)])
    assert gm["Alrik"].sheet.weapons[1].ammo == "Shafts"
    gm.type("u")
    assert (gm["Alrik"].wielded, stocks(gm)) == ("Shortbow", [("Arrows", 5, 9)])


def test_a_new_counter_in_the_place_of_a_removed_one_is_full(gm):
    gm.type("1=")
    go_to(gm, "Dagger")
    go_to(gm, "Arrows")
    gm.type("✗+Brew⏎")
    gm.type("cou⏎6⏎")
    assert stocks(gm) == [("Brew", 6, 6)]


def test_a_renamed_weapon_stays_loaded_and_is_still_tested_for_wear(home):
    shot = "set Alrik loaded=yes Shortbow.qs=2\nattack Grak roll=19\nset Alrik loaded=yes"
    gm = at_fight(home, "dsa", DUEL["dsa"] + ARCHER + shot)
    by_form(gm)
    assert gm["Alrik"].loaded == ("Whisper",)
    gm.type(":end wear=1⏎")
    assert gm["Alrik"].sheet.weapons[1].qs == 1


@pytest.mark.parametrize("keys", ["↓7nameGrak", "↓7↑name=grak"])
def test_a_name_that_is_taken_costs_no_other_change(gm, keys):
    assert "already called" in gm.type(f"1={keys}⏎")
    gm.type("s⏎")
    assert getattr(gm.encounter.fight.combatants[1], LIFE[gm.encounter.system.key]) == 7
