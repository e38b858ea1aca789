"""Which fight followers go with, in a folder that holds all sorts."""

import os
import shutil
from pathlib import Path

import pytest

from encounters.core.wording import Refusal
from encounters.storage import home as listing
from encounters.table.follower import Follower, Spectator
from tests.contract.cast import TRIO


def reasons(home):
    return {f.name: str(f.header) for f in home.fights() if isinstance(f.header, Refusal)}


def test_undoing_the_start_does_not_lead_back_to_an_older_fight(fight, home):
    os.utime(home.fight("fight"), (1, 1))
    later, follower = fight.another("later").run(f"{TRIO}start"), Follower(home, None)
    follower.poll()
    later.run("undo")
    assert (follower.poll()[0], follower.name) == (False, "later")
    home.rename("later", "renamed")
    fight.run("next")
    assert (follower.poll()[0], follower.name) == (True, "fight")


def test_viewers_see_the_fight_under_broken_house_rules_and_take_up_the_mended(fight, home, rules):
    home.rules(rules).parent.mkdir()
    home.rules(rules).write_text("oops = [")
    spectator = Spectator(home, None)
    assert spectator.look() and len(spectator.shown.overview().figures) == 3
    assert not spectator.look()
    home.rules(rules).write_text("")
    assert spectator.look()


def test_a_damaged_save_is_refused_once_and_read_again_when_it_changes(fight, home):
    follower, saved = Follower(home, "fight"), home.fight("fight").read_bytes()
    home.fight("fight").write_text("{")
    with pytest.raises(Refusal):
        follower.poll()
    assert follower.poll() == (False, [])
    home.fight("fight").write_bytes(saved)
    assert follower.poll()[0]


@pytest.mark.parametrize("name", ["fight – Kopie", "fight [conflict]", "fight (1)", "fight 2"])
def test_a_sync_copy_is_listed_and_never_taken_until_it_is_renamed(fight, home, name):
    save = home.fight("fight")
    fight.run("end")
    os.utime(save, (1, 1))
    shutil.copy(save, save.with_name(f"{name}.json"))
    assert list(reasons(home)) == [name] and "copy" in reasons(home)[name]
    assert home.in_play() == "fight"
    home.discard(name)
    home.rename(home.restore(), "fight again")
    assert (reasons(home), fight.another("fight again").state) == ({}, fight.state)


def old_pair(home, sample, name):
    """As version 1 copied a fight: byte for byte."""
    home.fight("f").parent.mkdir(parents=True)
    for each in ("f", name):
        shutil.copy(Path(__file__).parents[1] / "frozen" / f"{sample}-v1.json", home.fight(each))


def test_a_running_fight_that_version_1_copied_is_a_fight_of_its_own(home, table):
    old_pair(home, "fight-3w6", "f 2")
    assert reasons(home) == {}
    table("3w6", "end", name="f 2")
    assert reasons(home) == {}
    assert "Hedda" in [who.name for who in table("3w6", "party").state.lineup]


@pytest.mark.parametrize(("sample", "name"), [("fight-3w6", "f (1)"), ("party-first", "f 2")])
def test_an_old_copy_with_a_sync_name_or_the_same_end_is_not_trusted(home, sample, name):
    old_pair(home, sample, name)
    assert list(reasons(home)) == [name]


def test_our_own_copy_is_a_fight_of_its_own(fight, home):
    home.copy("fight", "fight 2")
    assert reasons(home) == {}
    assert fight.another("fight 2").encounter.header.id != fight.encounter.header.id


def test_a_prepared_fight_that_was_copied_by_hand_can_be_played(ready, home):
    shutil.copy(home.fight("fight"), home.fight("fight 2"))
    ready.another("fight 2").run("start")
    assert (reasons(home), home.in_play()) == ({}, "fight 2")


def test_no_odd_file_stops_the_others(fight, home, cli):
    home.fight("loop").symlink_to(home.fight("loop"))
    home.fight("dangling").symlink_to("nowhere")
    home.fight("folder").mkdir()
    os.mkfifo(home.fight("pipe"))
    assert sorted(reasons(home)) == ["dangling", "folder", "loop", "pipe"]
    assert (cli("list").status, cli("log").out.split()[0]) == (0, "Fight")


def test_a_large_folder_is_not_read_again_until_it_changes(fight, home, monkeypatch):
    monkeypatch.setattr(listing, "_TRUSTED_SECONDS", 3600)
    for number in range(12):
        home.copy("fight", f"other {number}")
    os.utime(home.fight("fight").parent, (1, 1))
    listed = home.fights()
    with monkeypatch.context() as patched:
        patched.setattr(os, "scandir", None)
        assert home.fights() == listed
    fight.run("next\nnext\nnext")
    assert next(f.header.round for f in home.fights() if f.name == "fight") == 2
