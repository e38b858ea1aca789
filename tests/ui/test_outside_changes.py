"""What another program does to the save while the GM is in the middle of a question."""

import os

from tests.table import Table
from tests.ui.desk import DUEL
from tests.ui.keyboard import at_fight

THREE = f"{DUEL['3w6']}\nadd Yann side=heroes ini=1 lp=12 anw=9\nstart"


def test_a_save_that_was_only_touched_is_no_change(home):
    gm = at_fight(home, "3w6", THREE)
    assert not gm.poll()
    os.utime(home.fight("fight"), (1, 1))
    assert not gm.poll()


def test_a_question_that_opens_on_everyone_stays_on_everyone(home):
    gm = at_fight(home, "3w6", THREE)
    gm.type("P")
    Table(home, "3w6").run("damage Grak 1")
    assert gm.poll()
    assert "Yann rolls 3W6" in gm.type("⏎kon⏎9⏎")


def test_someone_who_joins_from_outside_does_not_become_the_target(home):
    gm = at_fight(home, "3w6", THREE)
    gm.type("a2")
    Table(home, "3w6").run("add Wolf ini=1 lp=9 anw=9")
    assert gm.poll()
    gm.type("⏎9⏎5⏎")
    assert (gm["Grak"].lp, gm["Wolf"].lp) == (17, 9)


def test_an_answer_to_numbers_that_have_changed_is_asked_for_again(home):
    gm = at_fight(home, "3w6", THREE)
    gm.type("a2⏎9")
    Table(home, "3w6").run("set Grak sg=9")
    assert "numbers have changed" in gm.type("⏎")
    assert gm.encounter.history.last.line.startswith("set")


def test_a_list_of_steps_that_has_gone_stale_strikes_nothing(home):
    gm = at_fight(home, "3w6", f"{THREE}\ndamage Grak 1\ndamage Grak 2\ndamage Grak 4")
    gm.type("e↑")
    other = Table(home, "3w6")
    other.run(f"strike step={other.encounter.history.length - 2}")
    gm.press("delete")
    gm.type("⏎")
    assert gm["Grak"].lp == 20 - 2 - 4
