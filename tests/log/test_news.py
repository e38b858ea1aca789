"""What a follower is told as the fight goes on."""

import pytest

from encounters.log import feed
from encounters.log.players import player_entries
from encounters.storage.files import backup_of
from encounters.table.encounter import fight_file


def texts(changes):
    return [entry.text for each in changes for entry in feed.news(each, player_entries)]


def test_an_undo_is_announced_and_a_redo_is_told_again(fight):
    assert texts(fight.encounter.run("status Grak fled\nundo\nredo")) == [
        "Grak flees.",
        "Correction, this is taken back: Grak flees.",
        "Grak flees.",
    ]


def test_a_correction_is_one_line_and_so_is_its_undo(fight):
    assert texts(fight.encounter.run("status Grak fled\namend Bodo\nundo"))[1:] == [
        "Correction: Bodo flees. Instead of: Grak flees.",
        "Correction: Grak flees. Instead of: Bodo flees.",
    ]


def test_a_correction_names_all_that_it_changes_and_no_turn(fight):
    fight.run("damage Anna Bodo 1\nnext\nnext")
    (line,) = texts(fight.encounter.run("amend 2"))
    assert [line.count(name) for name in ("Anna", "Bodo", "Grak")] == [2, 2, 0]


@pytest.mark.parametrize("script", ["damage Grak 1\nnext\namend 2", "note x\nnext\nstrike step=5"])
def test_a_correction_that_players_cannot_see_is_not_announced_or_marked(fight, script):
    *played, correction = script.split("\n")
    seen = fight.run("\n".join(played)).log(players=True)
    assert texts(fight.encounter.run(correction)) == []
    assert fight.log(players=True) == seen


def test_an_undone_turn_is_named(fight):
    assert texts(fight.encounter.run("next\nundo"))[1].endswith("The turn passes to Bodo.")


def test_undoing_a_secret_is_a_secret(fight):
    assert texts(fight.encounter.run("note a trap\nundo\nadd Wolf hidden ini=1\nundo")) == []


def test_putting_back_the_earlier_copy_is_a_correction_and_no_retelling(fight, home):
    fight.run("status Grak fled")
    follower = fight_file(home, "fight")
    follower.refresh()
    backup_of(follower.path).replace(follower.path)
    assert texts(follower.refresh()) == ["Correction, this is taken back: Grak flees."]
