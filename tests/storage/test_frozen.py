"""Files of each format as they were first written. They are never made anew, and must open."""

import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest

from bestiary.library import Bestiary
from encounters.core.wording import LANGUAGES, use_language
from encounters.log import feed
from encounters.log.entries import gm_entries
from encounters.log.formats import FORMATS
from encounters.log.players import player_entries
from encounters.table.encounter import rules_file
from tests.contract.cast import Fight

FROZEN = Path(__file__).parents[1] / "frozen"

# The life of everyone in the order, whose turn it is, and the hero who is cursed.
STANDS = {
    "3w6": ({"Hedda": 12, "Ilvane": 5, "Späher": 6, "Ork 1": 0, "Zogg": 7}, (2, "Hedda"), "Hedda"),
    "dsa": (
        {"Wulfhild": 30, "Sylja": 22, "Ork 1": 17, "Zogg": 24, "Späher": 20},
        (1, "Ork 1"),
        "Sylja",
    ),
}


def thaw(name, path):
    path.parent.mkdir(parents=True)
    shutil.copy(FROZEN / name, path)


@pytest.fixture
def old(home, rules):
    thaw(f"fight-{rules}-v1.json", home.fight("fight"))
    return Fight(home, rules, seed=1)


def test_an_old_fight_stands_where_it_stood(old, rules):
    lives, now, cursed = STANDS[rules]
    assert ({name: old.life(name) for name in old.order}, old.now) == (lives, now)
    assert "verflucht" in old.conditions(cursed)
    assert (old["Späher"].hidden, old["Späher"].note) == (True, "Der Späher wartet im Baum")
    assert len(old.state.board.walls) == 2
    assert all(who.position and who.facing for who in old.state.lineup)


def test_nothing_in_an_old_journal_is_dropped(old, home):
    stored = json.loads(
        home.fight("fight").read_text("utf-8").replace('.counter"', '.counterattack"')
    )["journal"]
    # Version 2 adds the players' name to whoever a sentence is about.
    today = re.sub(
        rb'(true|false),""\]', rb"\1]", msgspec.json.encode(old.encounter.history.journal)
    )
    # Version 3 adds terrain to a map.
    assert json.loads(today.replace(b',"areas":[]', b"")) == list(stored.values())


def test_an_old_fight_can_be_played_on_and_undone_to_its_start(old):
    old.run("redo\nnext\nattack Zogg by=1 force")
    while old.encounter.history.last:
        old.run("undo")
    assert old.reopened().order == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_old_log_can_be_read(old, language):
    use_language(language)
    for kind in FORMATS.values():
        for read in (gm_entries, player_entries):
            log = "".join(map(kind().entry, feed.so_far(old.encounter.history, read)))
            assert "Es beginnt zu regnen." in log
            assert ("Späher" in log) == (read is gm_entries)


@pytest.mark.parametrize(
    ("rules", "setting", "value", "verb"),
    [
        ("3w6", ("critical_up_to",), 4, "wucht"),
        ("dsa", ("moving", "passing_at"), -2, "Sand werfen"),
    ],
)
def test_old_house_rules_still_hold(home, rules, setting, value, verb):
    thaw(f"rules-{rules}-v1.toml", home.rules(rules))
    file = rules_file(home, rules)
    assert (setting, value, "house") in file.settings()
    assert verb in file.system().actions


def test_a_fight_of_version_2_stands_where_it_stood(home, rules):
    thaw(f"fight-{rules}-v2.json", home.fight("fight"))
    fight = Fight(home, rules)
    assert (fight.life("Anna"), fight.life("Grak"), fight.now) == (10, 7, (1, "Bodo"))
    assert (fight["Wolf"].arrives, fight["Bodo"].side, fight.conditions("Grak")) == (
        3,
        "allies",
        ["poison"],
    )
    assert "Arrows" in fight.log()
    # The correction is one step to undo.
    assert fight.run("undo").life("Grak") == 9


def test_a_party_of_version_2_still_comes_along(home):
    thaw("party-v2.json", home.parties / "3w6" / "Monday.json")
    hedda = Fight(home, "3w6").run("party Monday")["Hedda"]
    assert hedda.lp == hedda.lp_max - 2


def test_files_of_version_3_open_and_book_nothing_twice(home):
    shutil.copytree(FROZEN / "campaign-v3", home.root)
    assert Fight(home, "dsa", "ford").run("amend step=6 7").life("Wulfhild") == 33 - 7 + 6
    later = Fight(home, "dsa").run("party")
    assert (later.life("Wulfhild"), later["Wulfhild"].note) == (32, "eins\nzwei")
    assert Bestiary(home).find("dsa", "creature", "Grak")


def test_a_party_of_version_2_takes_the_end_of_a_fight_that_was_under_way(home, rules):
    thaw(f"fight-{rules}-v2.json", home.fight("fight"))
    fight = Fight(home, rules, seed=1).run("end")
    assert fight.another("later").run("party").life("Anna") == 10
