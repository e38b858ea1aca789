"""What a follower is told as the fight goes on."""

from encounters.encounter import fight_file
from encounters.log import feed
from encounters.log.players import player_entries
from encounters.storage.files import backup_of


def texts(turnovers):
    return [entry.text for each in turnovers for entry in feed.news(each, player_entries)]


def test_an_undo_is_announced_and_a_redo_is_told_again(fight):
    assert texts(fight.encounter.run("status Grak fled\nundo\nredo")) == [
        "Grak flees.",
        "Correction, this is taken back: Grak flees.",
        "Grak flees.",
    ]


def test_an_amendment_takes_back_and_tells_anew_and_so_does_its_undo(fight):
    assert texts(fight.encounter.run("status Grak fled\namend Bodo\nundo"))[1:] == [
        "Correction, this is taken back: Grak flees.",
        "Bodo flees.",
        "Correction, this is taken back: Bodo flees.",
        "Grak flees.",
    ]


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
