import re
from random import Random

import pytest
from msgspec.structs import replace

from bestiary.library import Bestiary
from encounters.core.model.sheets import own_fields
from encounters.core.wording import known, use_language
from encounters.table.encounter import Encounter
from tests.ui.desk import DUEL
from tui.kit.text import length
from tui.views.gear import weapon_table
from tui.views.sheet import detail_lines, entry_lines


def text(lines):
    return "\n".join("".join(part for part, _ in line) for line in lines)


def block(home, rules, more="", name="Alrik", width=80, **changes):
    encounter = Encounter(home, "ford", Bestiary(home), rules=rules, rng=Random(0))
    encounter.run(f"{DUEL[rules]}\n{more}")
    who = next(who for who in encounter.fight.lineup if who.name == name)
    return text(detail_lines(encounter.system, encounter.fight, replace(who, **changes), width))


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_starter_entry_fits_and_shows_no_switch_as_a_value(home, rules, language):
    use_language(language)
    bestiary = Bestiary(home)
    for entry in bestiary.entries(rules).values():
        for width in (39, 46, 80, 120):
            lines = entry_lines(bestiary.system(rules), entry, width)
            assert max(map(length, lines)) <= width, entry.name
            assert not re.search(r"…|_|=|\w (nein|ja|no|yes)(  |$)", text(lines), re.M), entry.name


def test_every_switch_that_can_be_off_has_a_name_for_that(home, rules):
    for slot in Bestiary(home).system(rules).layout.slots:
        on = [key for key, field in own_fields(slot.record).items() if field.default is True]
        assert all(known(f"switched_off.{key}") for key in on)


def test_the_parts_stand_in_a_books_order(home):
    more = "set Alrik asp=9 spell=Glow talent='Riding 4'\ncondition Alrik Blessed at=2"
    shown = block(home, "dsa", more, note="One\nTwo")
    parts = ["MU 10", "LeP 32", "AW", "Weapons", "Armour", "Spells", "Riding 4", "AsP 9/9"]
    places = [shown.index(part) for part in (*parts, "Blessed  AT +2", "   One\n   Two")]
    assert places == sorted(places)
    assert "13→15" in shown


def test_a_plain_sheet_stays_short(home, rules):
    shown = block(home, rules, name="Grak", width=39)
    assert len(shown.splitlines()) <= 7
    assert not re.search("Spells|Talents|Counters|Conditions|Notes|MU|KON", shown)


def test_what_is_new_has_its_place(home):
    more = """
        set Alrik tactic=guard ward=Grak flees_at=25% counter='Arrows 9' ammo=Arrows spell=Shell
        set Alrik Shell.harms=no Shell.effect=warded Shell.description='Glitters.'
        set Alrik talent='Cooking 2'
    """
    use_language("de")
    shown = block(home, "3w6", more)
    for part in (
        "Taktik Wache  bewacht Grak  flieht bei 25%",
        "Munition Arrows",
        "ohne Schaden  Effekt geschützt",
        "Glitters.",
        "Cooking 2 (ohne Regelwirkung)",
        "Arrows 9/9",
    ):
        assert part in shown


def test_a_narrow_block_cuts_no_figure_of_a_weapon(table):
    fight = table("dsa", "add A blank lep=30 at=13 pa=9 tp=1W6+2 qs=3")
    fight.run("set A weapon=Bow Bow.fk=12 Bow.tp=2W6+4\ndamage A 20")
    system, who = fight.encounter.system, fight["A"]
    lines = weapon_table(system, who, system.layout.slot("weapon"), {}, 24)
    texts = ["".join(text for text, _ in line) for line in lines]
    assert max(map(len, texts)) <= 24
    assert all(figure in " ".join(texts) for figure in ("AT 13", "TP 1W6+2", "FK 12", "TP 2W6+4"))
