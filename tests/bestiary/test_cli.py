import json

import click
import pytest
from msgspec.structs import replace

TABLE = "Name;LeP;AT;PA;TP\nMoorbär;40;12;5;2W+1\n"


@pytest.fixture
def bear(cli, library):
    cli("bestiary", "import", "-", stdin=TABLE)
    return lambda name="Moorbär": library.find("dsa", "creature", name)


def test_import_list_and_show(cli, bear):
    assert cli("bestiary", "list", "moorbaer").out.split()[:3] == ["Moorbär", "DSA", "creature"]
    assert "LeP 40" in cli("bestiary", "show", "moorbaer").out
    assert "Did you mean “Moorbär”?" in cli("bestiary", "show", "Morbär").err


def test_a_dry_run_writes_nothing(cli, home):
    outcome = cli("bestiary", "import", "-", "--dry-run", stdin=TABLE)
    assert (outcome.status, "New: Moorbär" in outcome.out) == (0, True)
    assert not home.bestiary.exists()


def test_json_is_alone_on_standard_output(cli):
    outcome = cli("bestiary", "import", "-", "--json", stdin=TABLE)
    (bear,) = json.loads(outcome.out)
    assert (bear["name"], bear["values"]["lep"], bear["gear"][0]["at"]) == ("Moorbär", 40, 12)
    assert "1 new" in outcome.err


def test_one_bad_file_changes_nothing(cli, home, tmp_path):
    (tmp_path / "bad.xml").write_text("<helden><held")
    outcome = cli("bestiary", "import", "-", tmp_path / "bad.xml", stdin=TABLE)
    assert (outcome.status, outcome.out, "cut off" in outcome.err) == (1, "", True)
    assert not home.bestiary.exists()


def test_replacing_has_to_be_asked_for(cli, bear):
    tougher = TABLE.replace("40", "50")
    assert "--replace" in cli("bestiary", "import", "-", stdin=tougher).out
    assert bear().values["lep"] == 40
    cli("bestiary", "import", "-", "--replace", stdin=tougher)
    assert bear().values["lep"] == 50


def test_the_report_is_german_too(cli, sample):
    outcome = cli("bestiary", "import", "-", "--lang", "de", stdin=sample("helden.xml"))
    assert "Neu: Odo Lehmfuß (Held, DSA)" in outcome.out


@pytest.mark.parametrize("ending", ["toml", "json", "csv"])
def test_an_export_imports_elsewhere(cli, bear, tmp_path, ending):
    file = tmp_path / f"out.{ending}"
    assert cli("bestiary", "export", "Moorbär", "--output", file).status == 0
    printed = cli("bestiary", "export", "Moorbär", "--format", ending).out
    assert printed.splitlines() == file.read_text("utf-8-sig").splitlines()
    assert "1 new" in cli("bestiary", "import", file, "--home", tmp_path / "other").out
    assert "1 unchanged" in cli("bestiary", "import", file).out


def test_a_name_in_both_systems(cli):
    both = json.loads(cli("bestiary", "show", "Wolf", "--json").out)
    assert [entry["rules"] for entry in both] == ["3w6", "dsa"]
    assert "ZÄH" not in cli("bestiary", "--rules", "dsa", "show", "Wolf").out
    assert "--rules" in cli("bestiary", "edit", "Wolf").err


def test_edit_reopens_with_the_message_and_the_input(cli, bear, editor):
    seen = editor(("lep = 40", "lep = -4"), ("lep = -4", "lep = 44"))
    assert cli("bestiary", "edit", "Moorbär").status == 0
    assert "lep cannot be “-4”" in seen()[1].splitlines()[0]
    assert bear().values["lep"] == 44


def test_edit_gives_up_when_a_mistake_is_left(cli, bear, editor):
    seen = editor(("lep = 40", "lep = "))
    outcome = cli("bestiary", "edit", "Moorbär")
    assert (outcome.status, len(seen()), bear().values["lep"]) == (1, 2, 40)
    assert "not valid TOML" in outcome.err


def test_edit_without_a_change_saves_nothing(cli, home, editor):
    editor()
    assert cli("bestiary", "edit", "Wolf", "--rules", "dsa").out == "Nothing has changed.\n"
    assert not home.bestiary.exists()


def test_edit_renames_but_never_over_another_entry(cli, bear, editor):
    seen = editor(("Moorbär", "Wolf"), ("Wolf", "Torfbär"))
    cli("bestiary", "edit", "Moorbär")
    assert "already has “Wolf”" in seen()[1]
    assert (bear(), bear("Torfbär").values["lep"]) == (None, 40)


def test_edit_keeps_what_was_saved_while_the_editor_was_open(cli, bear, library, monkeypatch):
    def editor(text, **_):
        library.save([replace(bear(), values=bear().values | {"lep": 41, "mu": 17})])
        return text.replace("lep = 40", "lep = 44")

    monkeypatch.setattr(click, "edit", editor)
    assert "meanwhile entered LeP 41" in cli("bestiary", "edit", "Moorbär").err
    assert (bear().values["lep"], bear().values["mu"]) == (44, 17)


def test_edit_makes_a_new_entry_and_lists_its_keys(cli, library, editor):
    seen = editor(('name = "Olm"', 'name = "Olm"\nlep = 12'))
    assert "--rules" in cli("bestiary", "edit", "Olm").err
    assert cli("bestiary", "edit", "Olm", "--rules", "dsa", "--kind", "Held").status == 0
    entry = library.find("dsa", "hero", "Olm")
    assert (entry.kind, entry.values) == ("hero", {"lep": 12, "schips": 3})
    assert {"lep", "flees_at", "[[weapons]]", "at_mod"} <= set(seen()[0].replace(",", "").split())


def test_a_mistyped_name_makes_no_entry(cli, home, editor):
    seen = editor()
    assert cli("bestiary", "edit", "Wolff", "--rules", "dsa").out == "Nothing has changed.\n"
    assert "To edit “Wolf” instead" in seen()[0] and not home.bestiary.exists()


def test_edit_reports_all_mistakes_at_once(cli, bear, editor):
    wrong = 'lep = -4\nmutt = 3\n[[spells]]\nname = "Glut"\nfw = "gut"\ntime = 0'
    seen = editor(("lep = 40", wrong))
    assert cli("bestiary", "edit", "Moorbär").status == 1
    said = [line for line in seen()[1].splitlines() if line.startswith("#>")]
    causes = ("lep cannot be “-4”", "“mutt”", "Glut: fw cannot be", "Glut: time cannot be")
    assert [cause in line for cause, line in zip(causes, said, strict=True)] == [True] * 4
