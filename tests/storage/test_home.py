"""The fights in the data folder."""

import os

import pytest

from encounters.core.wording import Refusal
from encounters.storage.files import backup_of


def names(home):
    return sorted(fight.name for fight in home.fights())


PATHS = ["", ".", "..", "../x", "a/b", "a\\b", "/x/y", ".lock", "x.", " x", "a:b", "*"]
ODDITIES = ["a\nb", "a\n", "a\0", "NUL", "com1.txt", "\x1b[2J", "x" * 61]


@pytest.mark.parametrize("name", PATHS + ODDITIES)
def test_an_unsafe_name_is_refused(home, table, name):
    with pytest.raises(Refusal) as refused:
        table("dsa", "add Ork", name=name)
    assert "not a safe name" in str(refused.value)
    assert str(refused.value).isprintable()
    assert not home.root.exists()


@pytest.mark.parametrize("name", ["Überfall an der Furt", "Al'Anfa, Teil 2 (Nacht)", "x", "龍"])
def test_an_ordinary_name_is_the_files_name(home, table, name):
    table("dsa", "add Ork", name=name)
    assert names(home) == [name]


def test_both_ways_to_encode_an_umlaut_are_one_fight(home):
    assert home.fight("U\u0308berfall") == home.fight("Überfall")


def test_a_copy_goes_its_own_way(fight, home):
    home.copy("fight", "copy")
    assert fight.another("copy").run("damage Grak 5").life("Grak") == 7
    assert fight.reopened().life("Grak") == 12


def test_renaming_takes_the_earlier_copy_along(fight, home):
    home.rename("fight", "ford")
    assert (names(home), fight.another("ford").state) == (["ford"], fight.state)
    assert list(home.root.glob("*/*.bak")) == [backup_of(home.fight("ford"))]


@pytest.mark.parametrize("verb", ["copy", "rename"])
def test_no_fight_is_written_over(fight, home, verb):
    fight.another("ford").run("add Wolf")
    with pytest.raises(Refusal, match="already is a fight"):
        getattr(home, verb)("fight", "ford")
    assert fight.another("ford").order == ["Wolf"]


@pytest.mark.parametrize(("verb", "more"), [("copy", ["x"]), ("rename", ["x"]), ("discard", [])])
def test_a_fight_that_is_not_there_names_the_nearest(fight, home, verb, more):
    with pytest.raises(Refusal, match="Did you mean “fight”"):
        getattr(home, verb)("figth", *more)


def test_deleted_fights_come_back_last_first_under_a_free_name(fight, home):
    home.discard("fight")
    fight.reopened().run("add Wolf")
    home.discard("fight")
    assert names(home) == []
    assert [home.restore(), home.restore()] == ["fight", "fight 2"]
    assert (fight.reopened().order, fight.another("fight 2").state) == (["Wolf"], fight.state)
    with pytest.raises(Refusal, match="No deleted fight"):
        home.restore()


def test_a_fight_in_preparation_is_not_the_one_in_play(fight, home):
    os.utime(home.fight("fight"), (0, 0))
    fight.another("ambush").run("add Ork")
    assert [listed.name for listed in home.fights()] == ["ambush", "fight"]
    assert home.in_play() == "fight"
