"""Supplied numbers, faulty entries, links, and exports that harm nothing."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from bestiary.entry import Entry
from bestiary.library import Bestiary
from encounters.core.wording import Refusal
from encounters.storage.files import write_atomically
from tui.pages.finder import Finder

FROZEN = Path(__file__).parents[1] / "frozen"


def mage(name, fw=5):
    return json.dumps({"name": name, "attr": {"values": []}, "spells": {"SPELL_3": fw}})


def test_a_number_for_a_spells_id_serves_every_hero_now_and_later(library, reading, sheets):
    system = library.system("dsa")
    for name in ("Ada", "Bo"):
        library.save(reading(mage(name)).entries(False))
    library.supply(system, "Ada", "spell", "SPELL_3", "cost", "8")
    library.supply(system, "Bo", "spell", "SPELL_3", "cost", "2")
    spell = library.creature(system, "Bo").sheet.spells[0]
    assert (spell.cost, spell.missing) == (8, ("attributes",))
    later = sheets(mage("Cai", 11))["Cai"].spells[0]
    assert (later.cost, later.fw, later.missing) == (8, 11, ("attributes",))


def test_supplied_numbers_stay_with_their_entry_and_outlive_a_new_import(library, reading):
    system, block = library.system("dsa"), "{}\nLeP 9 RS 1\nBiss: AT 9 RW kurz\n\n"
    text = block.format("Olm") + block.format("Unke")
    library.save(reading(text).entries(False))
    library.supply(system, "Olm", "weapon", "Biss", "tp", "1W6+2")
    library.supply(system, "Olm", "", "", "aw", "4")
    library.supply(system, "Nobody", "", "", "aw", "4")
    olm, toad = (library.creature(system, name).sheet for name in ("Olm", "Unke"))
    assert (olm.aw, olm.missing, olm.weapons[0].tp) == (4, (), "1W6+2")
    assert toad.weapons[0].missing == ("tp",)
    assert [arrival.standing for arrival in reading(text).arrivals] == ["unchanged"] * 2


def test_only_the_gms_own_spells_lend_their_numbers(library, sheets):
    shipped = next(entry for entry in library.entries("dsa").values() if entry.kind == "spell")
    library.save([Entry(rules="dsa", kind="spell", name="Ebbe", values={"cost": 7, "harm": "1W6"})])
    block = f"Hexe\nLeP 9 AsP 20\nZauber: Ebbe 4, {shipped.name} 5"
    own, invented = sheets(block)["Hexe"].spells
    assert (own.cost, own.harm, own.fw, own.missing) == (7, "1W6", 4, ())
    assert invented.missing == ("attributes", "cost")


def test_two_programs_at_once_lose_nothing(home, library):
    script = (
        "import sys\nfrom bestiary.library import *\nbook = Bestiary(Home(sys.argv[1]))\n"
        "for n in range(25): book.save([Entry(rules='dsa', name=f'{sys.argv[2]} {n}')])"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script, home.root, who]) for who in "XY"]
    assert [run.wait() for run in runs] == [0, 0]
    assert all(library.find("dsa", "creature", f"{who} {n}") for who in "XY" for n in range(25))


@pytest.fixture
def faulty(home):
    entries = [
        {"rules": "3w6", "name": "Krumm", "values": {"anw": "x"}},
        {"rules": "3w6", "name": "Fremd", "kind": "vehicle"},
        {"rules": "3w6", "name": "Schief", "values": {"ini": "bald"}},
        {"rules": "3w6", "name": "Stumpf", "kind": "weapon", "values": {"rd": -4}},
        {"rules": "3w6", "name": "Heil", "values": {"anw": 12}},
        {"rules": "d20", "name": "Fern"},
        {"rules": "3w6", "name": "Wirr", "tags": 5},
    ]
    home.root.mkdir(exist_ok=True)
    tables = {"header": {"1": {"format": 2}}, "entries": dict(enumerate(entries, 1))}
    home.bestiary.write_text(json.dumps(tables))


@pytest.mark.parametrize(
    "command", [["list"], *(["export", "--format", form] for form in ("toml", "json", "csv"))]
)
def test_faulty_entries_are_named_and_the_rest_carries_on(faulty, cli, command):
    code, out, err = cli("bestiary", *command)
    assert (code, "Heil" in out, "anw cannot be “x”" in err) == (0, True, True)
    assert all(name in err for name in ("Krumm", "Fremd", "Schief", "Stumpf", "Fern", "Wirr"))


@pytest.mark.parametrize("name", ["Krumm", "Fremd", "Schief", "Stumpf"])
def test_a_faulty_entry_is_named_where_it_is_shown(faulty, cli, library, name):
    code, _, err = cli("bestiary", "show", name)
    assert code and f"“{name}” (3W6) cannot be used" in err
    lines = Finder(library, "3w6").lines(name, 200, 5)
    assert "cannot be used" in "".join(text for line in lines for text, _ in line)


def test_only_those_who_need_a_faulty_entry_hear_of_it(faulty, table):
    fight = table("3w6", "add Heil weapon=Schwert")
    with pytest.raises(Refusal, match=r"“Krumm” .* cannot be used"):
        fight.run("add Krumm")
    with pytest.raises(Refusal, match="“Stumpf”"):
        fight.run("set Heil weapon=Stumpf")


def test_the_form_offers_the_sound_gear_beside_a_faulty_piece(faulty, library):
    stock = library.shelf(library.system("3w6"))("weapon")
    names = {stock[name].name for name in stock}
    assert "Sword" in names and "Stumpf" not in names


def test_saving_keeps_faulty_entries_and_an_import_can_replace_one(faulty, home, library, reading):
    library.save(reading('name = "Krumm"\nanw = 9').entries(replace=True))
    assert library.find("3w6", "creature", "Krumm").values["anw"] == 9
    assert len(json.loads(home.bestiary.read_text())["entries"]) == 7


def test_a_linked_bestiary_is_written_through_and_keeps_its_mode(home, library, tmp_path):
    library.save([Entry(rules="dsa", name="Olm")])
    synced = tmp_path / "synced.json"
    home.bestiary.rename(synced)
    home.bestiary.symlink_to(synced)
    synced.chmod(0o640)
    library.save([Entry(rules="dsa", name="Unke")])
    assert home.bestiary.is_symlink() and "Unke" in synced.read_text()
    assert stat.S_IMODE(synced.stat().st_mode) == 0o640


def test_a_linked_fight_is_written_through(table, home, tmp_path):
    fight = table("dsa", "add Olm lep=5")
    (path,) = home.fight("any").parent.glob("*.json")
    path.rename(tmp_path / "synced.json")
    path.symlink_to(tmp_path / "synced.json")
    fight.run("add Unke lep=5")
    assert path.is_symlink() and "Unke" in (tmp_path / "synced.json").read_text()


def test_no_export_replaces_a_stored_file(cli, home, library, tmp_path):
    library.save([Entry(rules="dsa", name="Olm")])
    before, link, synced = home.bestiary.read_bytes(), tmp_path / "link", tmp_path / "synced"
    link.symlink_to(home.bestiary)
    synced.write_text("a fight")
    home.fight("f").parent.mkdir()
    home.fight("f").symlink_to(synced)
    for target in (home.bestiary, link, synced, home.fight("new")):
        code, _, err = cli("bestiary", "export", "-o", str(target))
        assert code and "no export may replace" in err
    assert (home.bestiary.read_bytes(), synced.read_text()) == (before, "a fight")


def test_an_export_to_a_full_disk_leaves_the_old_file(cli, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "old.toml").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    code, _, err = cli("bestiary", "export", "-o", str(tmp_path / "old.toml"))
    assert code and "No space left" in err
    assert (tmp_path / "old.toml").read_text() == "old"


def test_an_export_can_go_into_a_pipe(cli, library, tmp_path):
    library.save([Entry(rules="dsa", name="Olm")])
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        assert cli("bestiary", "export", "Olm", "-o", str(tmp_path / "pipe"))[0] == 0
        assert b'name = "Olm"' in end.read()


def test_a_replace_waits_for_a_reader_on_windows(tmp_path, monkeypatch):
    busy, replace = PermissionError(errno.EACCES, "in use"), Path.replace
    busy.winerror, answers = 32, [busy, busy]

    def reluctant(draft, target):
        if answers:
            raise answers.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctant)
    write_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_a_bestiary_of_format_2_opens(home):
    home.root.mkdir(exist_ok=True)
    shutil.copy(FROZEN / "bestiary-2.json", home.bestiary)
    library = Bestiary(home)
    witch = library.creature(library.system("dsa"), "Moorhexe").sheet
    assert (witch.asp, witch.spells[0].harm, witch.flees_at) == (30, "2W6+2QS", "50%")
    assert (witch.counters[0].max, witch.manoeuvres) == (12, ("feint:2",))
