"""What traits and a long spellbook may cost in keys, and what the screen says of them."""

import pytest

from bestiary.library import Bestiary
from tests.ui.desk import DUEL
from tests.ui.keyboard import at_fight

SPELLS = [f"{a}{b}" for a in ("Blitz", "Balsam", "Armat") for b in "ABCDEFGHIJKLM"]


def within(most, gm, keys):
    assert len(keys) <= most
    return gm.type(keys)


def traits(home, rules, name):
    library = Bestiary(home)
    return library.creature(library.system(rules), name).sheet.traits


def test_regeneration_that_fire_stops_for_good(home, rules):
    gm = at_fight(home, rules, "add Ork ini=9\nadd Wolf ini=5 side=heroes\nstart")
    within(15, gm, "b⏎+rege⏎⏎⎋y")
    (stored,) = traits(home, rules, "Ork")
    assert (stored.when, stored.unless, gm["Ork"].sheet.traits) == ("turn", ("fire",), (stored,))


def test_a_bite_that_poisons(home, rules):
    gm = at_fight(home, rules, "add Rat ini=9\nadd Ork ini=5 side=heroes\nstart")
    within(20, gm, "b⏎+poison b⏎⇥ 1⏎")
    (stored,) = traits(home, rules, "Rat")
    assert (stored.when, stored.with_, stored.effect.split()[0]) == ("wound", "Bite", "poison")


def test_a_new_trait_is_picked_from_lists(home, rules):
    gm = at_fight(home, rules, "add Ork ini=9\nadd Wolf ini=5 side=heroes\nstart")
    gm.type("b⏎+Slime⏎tra⏎ str⏎⇥⇥⇥⇥1W3⇥ aci⏎")
    assert "When struck in melee: 1W3 damage (acid) for the attacker." in gm.type("")
    gm.type("⏎")
    assert traits(home, rules, "Ork")[0].deals == ("acid",)


@pytest.mark.parametrize("keys", ["+ork vet⏎", "+veteran ork⏎"])
def test_a_veteran_ork(home, rules, keys):
    gm = at_fight(home, rules, "add Ork")
    within(14, gm, keys)
    life = gm.encounter.system.tracks[0]
    assert life.of(gm["Ork 2"]) > life.of(gm["Ork"])


@pytest.mark.parametrize(
    ("names", "keys", "chosen"),
    [(SPELLS, "zsaml⏎", "BalsamL"), ([f"SPELL_{n}" for n in range(1, 40)], "zl30⏎", "SPELL_30")],
)
def test_any_of_39_spells(home, rules, names, keys, chosen):
    gm = at_fight(home, rules, f"{DUEL[rules]}\nset Alrik spell={','.join(names)}\nstart")
    within(6, gm, keys)
    assert gm.pages[-1].session.composition.command.args["spell"] == (chosen,)


def test_a_grapple_with_its_dice(home, rules):
    gm = at_fight(home, rules, f"{DUEL[rules]}\nrolls Grak table\nstart")
    within(10, gm, {"3w6": "mk⏎9⏎", "dsa": "mk⏎9⏎⏎19⏎"}[rules])
    assert any(held.hold for held in gm["Grak"].conditions)
    assert "Let go" in gm.type("m") and "Break free" in gm.type("⎋nm")


def test_a_note_stays_in_sight_in_the_middle_of_an_attack(home, rules):
    script = "set Grak trait=Rust Rust.description='Eats iron.'\nnote smells on=Grak\nstart"
    gm = at_fight(home, rules, f"{DUEL[rules]}\n{script}")
    assert "Grak: smells · Rust: Eats iron." in gm.type("a")
    assert "Grak: smells · Rust: Eats iron." in gm.type("⏎")


def test_a_manoeuvre_that_a_trait_of_the_bestiary_grants_is_in_no_heros_menu(home, table):
    table("3w6", name="other").house_rules('[manoeuvres.spit]\nattack = "melee"')
    assert "Spit" in at_fight(home, "3w6", f"{DUEL['3w6']}\nstart").type("m")
    table("3w6", "add Toad lp=5 trait=X X.grants=spit\nkeep Toad", name="other")
    assert "Spit" not in at_fight(home, "3w6", "").type("m")
