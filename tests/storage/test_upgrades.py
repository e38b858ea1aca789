"""The way to a later format, tried on the frozen files with one more version made up."""

import json

import msgspec
import pytest

from bestiary import library
from bestiary.entry import Entry
from bestiary.formats import native
from bestiary.intake import read_sources
from bestiary.library import Bestiary
from encounters.core.wording import Refusal
from encounters.storage import fights, house_rules
from encounters.storage.database import tables_of
from encounters.table.encounter import rules_file
from tests.contract.cast import Fight
from tests.storage.test_frozen import FROZEN, thaw


@pytest.fixture
def later(monkeypatch):
    """Adds a version to a format. Returns the contents that its upgrade was given."""

    def add(file_format, upgrade=lambda content: content):
        seen = []
        steps = (*file_format.upgrades, lambda content: seen.append(content) or upgrade(content))
        monkeypatch.setattr(file_format, "upgrades", steps)
        return seen

    return add


def stored_version(path):
    return json.loads(path.read_bytes())["header"]["1"]["format"]


def set_aside(path):
    return path.with_name(f"{path.name}.v1.bak")


@pytest.fixture
def path(home, rules):
    thaw(f"fight-{rules}-v1.json", home.fight("fight"))
    return home.fight("fight")


def test_an_old_fight_opens_whole_and_reading_leaves_it_alone(home, rules, path, later):
    old, before = path.read_bytes(), Fight(home, rules)
    later(fights.FORMAT)
    now = Fight(home, rules)
    assert (now.state, now.log()) == (before.state, before.log())
    assert path.read_bytes() == old
    assert list(path.parent.iterdir()) == [path]


def test_the_first_write_upgrades_it_once_and_keeps_the_old_file(home, rules, path, later):
    def rename(tables):
        text = msgspec.json.encode(tables).replace(b"Zogg", b"Zogg II")
        return tables_of(text)

    old, seen = path.read_bytes(), later(fights.FORMAT, rename)
    fight = Fight(home, rules).run("note one").run("note two")
    assert stored_version(path) == fights.FORMAT.version > 1
    assert set_aside(path).read_bytes() == old
    assert path.read_bytes().isascii() and not old.isascii()
    assert "Zogg II" in fight.reopened().order
    assert len(seen) == 1


def test_an_upgrade_that_cannot_be_saved_changes_nothing(home, rules, path, later):
    old = path.read_bytes()
    later(fights.FORMAT)
    fight = Fight(home, rules)
    set_aside(path).mkdir()
    assert "Not saved" in fight.refusal("note one")
    assert path.read_bytes() == old


def test_a_file_that_its_upgrade_cannot_read_is_damaged(home, rules, path, later):
    later(fights.FORMAT, lambda tables: tables["absent"])
    with pytest.raises(Refusal, match="is damaged"):
        Fight(home, rules)


def test_the_release_before_refuses_the_upgraded_file(home, rules, path, later, monkeypatch):
    later(fights.FORMAT)
    Fight(home, rules).run("note one")
    upgraded = path.read_bytes()
    monkeypatch.setattr(fights.FORMAT, "upgrades", fights.FORMAT.upgrades[:-1])
    with pytest.raises(Refusal, match="newer Kampfrunde"):
        Fight(home, rules)
    assert path.read_bytes() == upgraded


def test_the_old_file_goes_along_when_a_fight_is_renamed(home, rules, path, later):
    later(fights.FORMAT)
    Fight(home, rules).run("note one")
    home.rename("fight", "ford")
    assert (set_aside(path).exists(), set_aside(home.fight("ford")).exists()) == (False, True)


def test_a_bestiary_takes_the_same_way(home, later):
    thaw("bestiary-1.json", home.bestiary)
    old, before = home.bestiary.read_bytes(), dict(Bestiary(home).entries("dsa"))
    later(library.FORMAT)
    Bestiary(home).save([Entry(rules="3w6", name="Olm")])
    assert stored_version(home.bestiary) == library.FORMAT.version > 1
    assert set_aside(home.bestiary).read_bytes() == old
    assert Bestiary(home).entries("dsa") == before


def test_house_rules_are_upgraded_as_they_are_read_and_keep_their_comments(home, later):
    thaw("rules-dsa-v1.toml", home.rules("dsa"))
    old = home.rules("dsa").read_text("utf-8")
    later(house_rules.FORMAT, lambda tables: tables | {"edition": "4.1"})
    file = rules_file(home, "dsa")
    file.add_manoeuvre("Trip", {"cost": 1})
    assert file.system().rules.edition == "4.1"
    assert {"Trip", "Sand werfen"} <= file.system().actions.keys()
    assert file.draft().startswith(old)


def test_an_export_is_upgraded_as_it_is_read(home, later):
    later(native.FORMAT, lambda top: top | {"entries": top["entries"][:1]})
    source = "old.toml", (FROZEN / "bestiary-export-1.toml").read_bytes()
    assert len(read_sources(Bestiary(home), [source], None).arrivals) == 1
