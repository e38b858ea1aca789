"""Magic, counters and tactics in our own files and in spreadsheets."""

import pytest
from msgspec.structs import replace

from bestiary.formats.delimited import to_csv
from bestiary.formats.native import to_json, to_toml
from encounters.core.wording import use_language


@pytest.mark.parametrize("write", [to_toml, to_json])
def test_our_own_files_hold_everything(library, entries, sample, write):
    first = entries(sample("casters.toml"))
    assert len(first) == 2 and entries(write(library, first.values())) == first


@pytest.mark.parametrize("language", ["en", "de"])
def test_csv_holds_the_first_spell_and_all_talents_and_counters(
    library, entries, sheets, sample, language
):
    use_language(language)
    first = sheets(sample("casters.toml"))
    again = sheets(to_csv(library, list(entries(sample("casters.toml")).values())))
    for name, sheet in first.items():
        assert replace(again[name], armour=(), weapons=()) == replace(sheet, armour=(), weapons=())
    assert again["Moorhexe"].weapons == first["Moorhexe"].weapons


def test_lists_as_people_type_them(sheets):
    text = (
        "Name;LeP;FK;AsP;Munition;Zauber;Zauber.Kosten;Talente;Flucht\n"
        "Hexe;20;9;25;12 Dorne;Irrlicht 9, Nebel 4;6;Kraftakt 3, Sieden 5;50 %"
    )
    witch = sheets(text)["Hexe"]
    assert (witch.asp, witch.flees_at, witch.weapons[0].ammo) == (25, "50%", "Dorne")
    assert [(counter.name, counter.max) for counter in witch.counters] == [("Dorne", 12)]
    assert [(s.name, s.fw, s.cost, s.missing) for s in witch.spells] == [
        ("Irrlicht", 9, 6, ("attributes",)),
        ("Nebel", 4, 0, ("attributes", "cost")),
    ]
    assert [t.missing or t.attributes for t in witch.talents] == ["KO/KK/KK", ("attributes",)]


def test_the_report_points_out_what_does_not_fit(report):
    assert "there is no such counter" in report("Name;LeP;FK;Munition\nHexe;20;9;Dorne")
    suits = (
        'rules = "dsa"\nname = "Olm"\narmour = [{name = "Wams", rs = 1}, {name = "Erz", rs = 4}]'
    )
    assert "Wams, Erz" in report(suits)
