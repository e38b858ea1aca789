"""An import over an entry that is there keeps the GM's work."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from bestiary.entry import BEINGS, Entry, bare, plain
from bestiary.formats.delimited import to_csv
from bestiary.library import Bestiary
from encounters.core.wording import use_language

FROZEN = Path(__file__).parents[1] / "frozen"


def ada(mu=12, kk=9, fw=5, items=("Degen", "Dolch")):
    blade = {"gr": 1, "combatTechnique": "CT_4", "damageDiceNumber": 1, "damageFlat": 3}
    return json.dumps(
        {
            "name": "Ada",
            "attr": {"values": [{"id": "ATTR_1", "value": mu}, {"id": "ATTR_8", "value": kk}]},
            "activatable": {"SA_70": [{}]},
            "spells": {"SPELL_3": fw},
            "belongings": {"items": {name: blade | {"name": name} for name in items}},
        }
    )


@pytest.fixture
def bring(library, reading):
    """Imports with --replace, and returns the lines of the report."""

    def run(source, replace=True):
        intake = reading(source)
        intake.save(library, replace)
        return [line.strip() for line in intake.report(replace)[1:]]

    return run


@pytest.fixture
def change(library):
    """The GM's work on an entry, in the words of `set`."""

    def run(name, values, /, rules="dsa", **head):
        system, entry = library.system(rules), library.find(rules, "hero", name)
        sheet = system.assign(entry.record(system), values, library.shelf(system))
        library.save([replace(bare(entry), values=plain(sheet), **head)], [entry])

    return run


@pytest.fixture
def sheet(library):
    return lambda name, rules="dsa": library.creature(library.system(rules), name).sheet


WORK = {"weapon": "Fundaxt", "at": "9", "counter": "Trank 2", "SPELL_3.cost": "8", "gs": "6"}


@pytest.mark.parametrize("remembered", [True, False], ids=["now", "by an earlier release"])
def test_a_level_up_keeps_the_gms_work(library, entries, bring, change, sheet, remembered):
    if remembered:
        bring(ada())
    else:
        library.save([bare(entries(ada())["Ada"])])
    change("Ada", WORK, notes="Schuldet Gold.", tags=("Runde",))
    lines = bring(ada(mu=14, kk=10, fw=7))
    after, entry = sheet("Ada"), library.find("dsa", "hero", "Ada")
    assert (after.mu, after.kk, after.spells[0].fw, after.spells[0].cost) == (14, 10, 7, 8)
    # 6, and 1 for each three points of MU over 8.
    assert [(w.name, w.at) for w in after.weapons] == [("Fundaxt", 9), ("Degen", 8), ("Dolch", 8)]
    assert (after.counters[0].max, entry.notes, entry.tags) == (2, "Schuldet Gold.", ("Runde",))
    # Without the earlier file, nobody can tell that the GS was the GM's. The report shows it.
    assert (after.gs, "GS 6 → 8" in lines[1]) == ((6, False) if remembered else (8, True))
    assert "MU 12 → 14" in lines[1] and "Degen: AT 7 → 8" in lines and len(lines) < 10


def test_the_same_file_again_changes_nothing(bring, change):
    bring(ada())
    change("Ada", WORK)
    assert bring(ada())[-1] == "0 new, 0 changed, 1 unchanged, 0 skipped."


def test_what_has_left_the_file_goes_unless_the_gm_has_worked_on_it(bring, change, sheet):
    bring(ada(items=("Degen", "Dolch", "Rapier")))
    change("Ada", {"Rapier.deals": "silver"})
    assert "− Weapon: Dolch" in bring(ada(items=("Degen",)))
    assert [weapon.name for weapon in sheet("Ada").weapons] == ["Degen", "Rapier"]


def test_a_value_that_both_changed_is_the_files_and_is_named(bring, change, sheet):
    bring(ada())
    change("Ada", {"mu": "13"})
    assert "The file has changed what you had entered yourself: MU 13" in bring(ada(mu=15))
    assert sheet("Ada").mu == 15


def test_a_renamed_hero_and_a_renamed_spell_are_recognised(library, bring, change, sheet):
    bring(ada())
    change("Ada", {"SPELL_3.name": "Glutpfeil"}, name="Adelheid")
    bring(ada(fw=9))
    assert [(spell.name, spell.fw) for spell in sheet("Adelheid").spells] == [("Glutpfeil", 9)]
    assert library.find("dsa", "hero", "Ada") is None


def test_notes_follow_the_file_line_by_line(library, bring, change, sample):
    bring(sample("helden.xml"))
    notes = library.find("dsa", "hero", "Odo Lehmfuß").notes
    change("Odo Lehmfuß", {}, notes=f"{notes}\nTrinkt nie.")
    bring(sample("helden.xml").replace("Linkhand", "Aufmerksamkeit"))
    lines = set(library.find("dsa", "hero", "Odo Lehmfuß").notes.splitlines())
    assert lines == {notes.replace("Linkhand", "Aufmerksamkeit"), "Trinkt nie."}


def test_a_block_keeps_nothing_invented_of_the_starter_entry_that_it_replaces(bring, sheet):
    bring("Wolf\nLeP 33 VW 4\nFang: AT 15 TP 2W6")
    assert ([weapon.name for weapon in sheet("Wolf").weapons], sheet("Wolf").armour) == (
        ["Fang"],
        (),
    )


def test_a_stored_source_still_counts(home, bring, sheet):
    home.root.mkdir()
    shutil.copy(FROZEN / "bestiary-3.json", home.bestiary)
    bring(ada(mu=14))
    assert (sheet("Ada").mu, sheet("Ada").gs, sheet("Ratte").lep, sheet("Rat").lep < 9) == (
        14,
        6,
        9,
        True,
    )


@pytest.mark.parametrize(("written", "read"), [("en", "en"), ("de", "de"), ("de", "en")])
def test_a_csv_round_trip_changes_nothing(library, reading, bring, sample, written, read):
    for name in ("own.toml", "casters.toml", "blocks.txt", "optolith.json", "helden.xml"):
        bring(sample(name))
    use_language(written)
    entries = (e for rules in ("3w6", "dsa") for e in library.entries(rules).values())
    beings = [entry for entry in entries if entry.kind in BEINGS]
    text = to_csv(library, beings)
    use_language(read)
    assert [a.standing for a in reading(text).arrivals] == ["unchanged"] * len(beings)


KNIGHT = """rules = "dsa"
kind = "hero"
name = "Gero"
notes = "Links"
lep = 30
aw = 5
weapons = [{name = "Beil", at = 12, tp = "1W6+3"}, {name = "Sax", at = 10}]
armour = [{name = "Wams", rs = 2}]
counters = [{name = "Trank", max = 2}]
"""


def test_a_row_changes_only_what_it_has_columns_for(library, bring, sheet):
    bring(KNIGHT)
    before = sheet("Gero")
    lines = bring("Name;LeP;AT;PA;VW;Sax.at\nGero;33;13;;4;11")
    assert lines[1:4] == ["LeP 30 → 33, VW – → 4", "Beil: AT 12 → 13", "Sax: AT 10 → 11"]
    axe, knife = before.weapons
    weapons = replace(axe, at=13), replace(knife, at=11)
    assert sheet("Gero") == replace(before, lep=33, vw=4, weapons=weapons)
    entry = library.find("dsa", "hero", "Gero")
    assert (entry.kind, entry.notes) == ("hero", "Links")


def test_other_gear_in_a_row_is_put_on_and_the_old_is_carried(bring, sheet):
    bring(KNIGHT)
    lines = bring("Name;Waffe;AT;Rüstung;RS;Zähler\nGero;Pike;12;Erz;5;Pfeile 9")
    gero = sheet("Gero")
    assert [(w.name, w.at) for w in gero.weapons] == [("Pike", 12), ("Beil", 12), ("Sax", 10)]
    assert [(piece.name, piece.worn) for piece in gero.armour] == [("Erz", True), ("Wams", False)]
    assert "No longer in its cell, and kept all the same: Trank" in lines


def test_a_starter_name_of_the_other_language_is_a_new_entry(library, bring, sheet):
    rat = sheet("Rat")
    assert bring("Name;LeP;AT\nRatte;9;7", replace=False)[0].startswith("New: Ratte")
    assert (sheet("Ratte").lep, len(sheet("Ratte").weapons), sheet("Rat")) == (9, 1, rat)
    library.save(remove=[library.find("dsa", "creature", "Ratte")])
    assert sheet("Rat") == rat


@pytest.mark.parametrize("replacing", [False, True])
def test_what_another_program_saved_meanwhile_is_left_alone(
    home, library, reading, bring, replacing
):
    bring("Name;LeP;AT\nUnke;3;7")
    intake = reading("Name;LeP;AT\nOlm;5;7\nEgel;6;7\nUnke;4;7")
    Bestiary(home).save(
        Entry(rules="dsa", name=name, values={"lep": 50}) for name in ("Olm", "Unke")
    )
    assert intake.save(library, replacing).overtaken == ("Olm", "Unke")[: 1 + replacing]
    lives = [
        library.find("dsa", "creature", name).values["lep"] for name in ("Olm", "Egel", "Unke")
    ]
    assert lives == [50, 6, 50]
