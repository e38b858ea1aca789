import subprocess
import sys

import pytest
from msgspec.structs import replace
from tinydb import TinyDB

from bestiary.entry import BEINGS, Entry
from bestiary.library import Bestiary
from bestiary.search import Index
from encounters.core.wording import Refusal, use_language


def creature(name, *tags, **values):
    return Entry(rules="dsa", name=name, tags=tags, values=values)


def test_an_entry_is_there_for_the_next_process(library, home):
    library.save([creature("Moorbär", lep=40)])
    assert Bestiary(home).find("dsa", "creature", "moorbaer").values == {"lep": 40}
    assert Bestiary(home).find("3w6", "creature", "Moorbär") is None


def test_an_edit_shadows_the_starter_entry_in_both_languages(library):
    library.save([replace(library.find("dsa", "creature", "Bear"), values={"lep": 99})])
    use_language("de")
    assert library.find("dsa", "creature", "Bär").values == {"lep": 99}
    assert "Bär" not in library.creature_names(library.system("dsa"))


def gear_names(library, name):
    values = library.find("3w6", "hero", name).values
    return [piece["name"] for piece in (*values["weapons"], *values["armour"])]


def test_an_edited_starter_entry_has_its_gear_in_the_language_of_the_day(library):
    hedda = library.find("3w6", "hero", "Hedda")
    weapons = [*hedda.values["weapons"], {"name": "Thorn"}]
    library.save([replace(hedda, values=hedda.values | {"anw": 16, "weapons": weapons})])
    use_language("de")
    assert gear_names(library, "Hedda") == ["Schwert", "Dolch", "Thorn", "Kette"]
    library.save([replace(library.find("3w6", "hero", "Hedda"), notes="Stufe 2")])
    use_language("en")
    assert gear_names(library, "Hedda") == ["Sword", "Dagger", "Thorn", "Mail"]
    assert library.find("3w6", "hero", "Hedda").values["anw"] == 16


@pytest.mark.parametrize(
    ("name", "weapons", "code"),
    [("Hedda", ["Schwert"], "en"), ("Hedda", ["Schwert", "Sword"], "de"), ("Olm", ["Sword"], "de")],
)
def test_names_that_the_gm_chose_are_not_translated(library, name, weapons, code):
    values = {"weapons": [{"name": each} for each in weapons], "armour": []}
    library.save([Entry(rules="3w6", kind="hero", name=name, values=values)])
    use_language(code)
    assert gear_names(library, name) == weapons


def test_a_change_of_language_leaves_the_weapon_in_hand(table):
    fight = table("3w6", "add Hedda\nwield Dagger by=Hedda")
    use_language("de")
    assert fight.run("add Ork")["Hedda"].wielded == "Dolch"


def test_starter_entries_are_not_copied_into_the_file(library, home):
    library.save([creature("Moorbär")])
    assert "Wolf" not in home.bestiary.read_text("utf-8")


@pytest.mark.parametrize("name", ["Wolf", "Moorbär"])
def test_deleting_can_be_undone(library, home, name):
    library.save([creature("Moorbär", lep=40)])
    entry = library.find("dsa", "creature", name)
    undo = library.save(remove=[entry])
    assert Bestiary(home).find("dsa", "creature", name) is None
    library.take_back(undo, library.as_written(undo))
    assert Bestiary(home).find("dsa", "creature", name) == entry


def test_two_processes_lose_none_of_each_others_entries(library):
    script = """if True:
        import sys
        from bestiary.entry import Entry
        from bestiary.library import Bestiary
        from encounters.storage.home import Home
        library = Bestiary(Home())
        for number in range(15):
            library.save([Entry(rules="dsa", name=f"{sys.argv[1]} {number}", tags=("raced",))])
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in ("Eins", "Zwei")]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert sum(entry.tags == ("raced",) for entry in library.entries("dsa").values()) == 30


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"header": {"1": {"format": 1}}, "entr', "damaged"),
        ('{"header": {"1": {"format": 1}}, "entries": {"x": {"name": 5}}}', "damaged"),
        ('{"header": {"1": {"format": 99}}}', "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_left_alone(library, home, content, cause):
    home.root.mkdir()
    home.bestiary.write_text(content)
    with pytest.raises(Refusal, match=cause):
        library.entries("dsa")
    with pytest.raises(Refusal, match=cause):
        library.save([creature("Moorbär")])
    assert home.bestiary.read_text() == content


def test_the_empty_file_that_stock_tinydb_leaves_is_a_new_bestiary(library, home):
    TinyDB(home.bestiary, create_dirs=True).close()
    library.save([creature("Moorbär")])
    assert Bestiary(home).find("dsa", "creature", "Moorbär")


def test_an_empty_file_beside_a_backup_has_lost_something(library, home):
    library.save([creature("Moorbär")])
    library.save([creature("Olm")])
    home.bestiary.write_text("")
    with pytest.raises(Refusal, match=r"(?s)damaged.*bak"):
        library.entries("dsa")


INDEX = Index(
    [
        creature("Höhlenbär", "Tier"),
        creature("Bärenführer", "Mensch"),
        creature("Bär", "Tier"),
        creature("Nebelkrähe", "Tier", "Vogel"),
        Entry(rules="dsa", kind="weapon", name="Axt"),
    ]
)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("BAER", ["Bär", "Bärenführer", "Höhlenbär"]),
        ("bar", ["Bär", "Bärenführer", "Höhlenbär"]),
        ("vogel", ["Nebelkrähe"]),
        ("tier nebel", ["Nebelkrähe"]),
        ("nebelkrehe", ["Nebelkrähe"]),
        ("waffe", ["Axt"]),
        ("kreatur vogel", ["Nebelkrähe"]),
        ("xyzzy", []),
    ],
)
def test_search_is_blind_to_case_umlauts_and_slips(typed, names):
    assert [entry.name for entry in INDEX.search(typed)] == names


def test_an_empty_search_lists_creatures_before_gear():
    assert [entry.kind in BEINGS for entry in INDEX.search("")] == [True] * 4 + [False]
