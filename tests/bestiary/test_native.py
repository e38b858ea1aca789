import json
import shutil
from pathlib import Path

import pytest

from bestiary.formats import native
from bestiary.intake import read_sources
from encounters.core.wording import Refusal

FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.mark.parametrize("write", [native.to_toml, native.to_json])
def test_everything_round_trips(library, reading, sample, write):
    for name in ("own.toml", "blocks.txt", "optolith.json", "helden.xml"):
        library.save(reading(sample(name)).entries(replace=True))
    everything = [*library.entries("3w6").values(), *library.entries("dsa").values()]
    again = reading(write(library, everything))
    assert [arrival.standing for arrival in again.arrivals] == ["unchanged"] * len(everything)


@pytest.mark.parametrize("name", ["bestiary-export-1.toml", "bestiary-export-1.json"])
def test_version_1_files_still_open(home, library, reading, name):
    home.root.mkdir()
    shutil.copy(FROZEN / "bestiary-1.json", home.bestiary)
    assert [a.standing for a in reading((FROZEN / name).read_bytes()).arrivals] == ["unchanged"] * 3
    fenja = library.find("3w6", "hero", "Fenja Rußhand")
    assert (fenja.tags, fenja.notes.splitlines()[1]) == (("Gruppe", "Magie"), "Fürchtet Gänse.")
    assert fenja.record(library.system("3w6")).spells[0].max_targets == 3
    assert library.find("dsa", "creature", "Ratte") is None


def test_a_hand_written_file_may_use_the_short_keys(sheets):
    sheet = sheets('name = "Grak"\nLP = 6\n"ZÄH" = 4\nsg = "4/2/1"\nrd = 2\narmour = "Kette"')[
        "Grak"
    ]
    assert (sheet.lp, sheet.zaeh, sheet.sg_mental, sheet.weapons[0].rd) == (6, 4, 2, 2)
    assert sheet.armour[0].name == "Mail"


def test_gear_may_be_named_from_the_gear_list(library, reading, sheets, sample):
    library.save(reading(sample("own.toml")).entries(replace=False))
    sheet = sheets('[{"name": "Knappe", "lep": 20, "weapons": ["grubenbeil"]}]')["Knappe"]
    assert (sheet.weapons[0].name, sheet.weapons[0].qs) == ("Grubenbeil", 3)


def test_a_number_that_is_filled_in_is_no_longer_missing(sheets, sample):
    text = sample("own.toml").replace("at = 11", 'at = 11, tp = "1W6"').replace("in = 13", "aw = 5")
    sheet = sheets(text)["Torfgeist"]
    assert (sheet.missing, sheet.weapons[0].missing) == ((), ())


def test_a_wrong_entry_is_skipped_with_its_key(report, sample):
    lines = report(sample("own.toml").replace("rs = 2", "rs = -2"))
    assert "Skipped: entry 2: armour.rs cannot be “-2”" in lines
    assert lines.endswith("2 new, 0 changed, 0 unchanged, 1 skipped.")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("format = 2\n[[entries]]\nname = 'X'", "needs an update"),
        ('{"format": 2, "entries": []}', "needs an update"),
        ('{"format": 1, "entries": []}', "no entries"),
        ('{"format": 1, "entries": [{"na', "cut off"),
        ('{"format": 1,, "entries": []}', "line 1"),
        ('name = "Grak', "cut off"),
        ('name = "Grak"\nini = 3', "--rules"),
        ('{"name": "ford", "combatants": []}', "a fight"),
        ('{"dependencies": {}}', "Kampfrunde cannot read this"),
        ("[" * 100_000, "Kampfrunde cannot read this"),
        ("Liebe Gruppe, Freitag fällt aus.", "Kampfrunde cannot read this"),
        (" \n", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d\x00", "not a text file"),
        (b"x" * 20_000_001, "20 MB"),
        (json.dumps([{}] * 50_001), "50000 rows"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_refusal_names_the_cause(reading, source, cause):
    with pytest.raises(Refusal) as refusal:
        reading(source)
    assert cause in str(refusal.value)


def test_an_existing_entry_is_replaced_only_when_asked(library, reading, sample):
    library.save(reading(sample("own.toml")).entries(replace=False))
    again = reading(sample("own.toml").replace("lep = 18", "lep = 19"))
    assert (again.conflicts, again.entries(replace=False)) == (1, [])
    assert [entry.name for entry in again.entries(replace=True)] == ["Torfgeist"]
    assert again.report(replace=False)[-1] == "0 new, 0 changed, 2 unchanged, 1 skipped."
    assert again.report(replace=True)[-1] == "0 new, 1 changed, 2 unchanged, 0 skipped."


def test_of_two_with_one_name_the_first_counts(library):
    sources = [("-", b'name = "Grak"\nlep = 5'), ("b.toml", b'name = "grak"\nlep = 6')]
    both = read_sources(library, sources, None)
    assert [entry.values for entry in both.entries(replace=True)] == [{"lep": 5}]
    assert "came earlier" in both.report(replace=True)[-2]
