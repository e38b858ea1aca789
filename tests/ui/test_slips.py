"""Slips of the hand at the table, and putting them right."""

from tests.ui.desk import DUEL
from tests.ui.keyboard import at_fight

THREE = f"{DUEL['3w6']}\nadd Yann side=heroes ini=1 lp=12 anw=9\nstart\nnext"


def test_next_out_of_habit_skips_nobody(home):
    gm = at_fight(home, "3w6", THREE, seed=1)
    assert "It is Yann's turn already" in gm.type("yn")
    assert gm.encounter.fight.active.name == "Yann"
    gm.type("n")
    assert gm.encounter.fight.active.name == "Alrik"


def test_its_target_can_be_corrected(home):
    gm = at_fight(home, "3w6", f"{THREE}\nauto using=Weapon roll=3 damage=6")
    assert (gm["Alrik"].lp, gm["Yann"].lp) == (8, 12)
    assert "3 Target Alrik" in gm.type("e")
    gm.type("33⏎")
    # 3 Treffer, 1 for the critical and SB 1, with Yann's TV of 0 in place of Alrik's 1.
    assert (gm["Alrik"].lp, gm["Yann"].lp) == (12, 7)


def test_the_log_goes_back_with_the_step_that_is_being_corrected(home):
    notes = "\n".join(f"note Remark {number}" for number in range(30))
    gm = at_fight(home, "3w6", f"{THREE}\n{notes}")
    screen = gm.type("e" + "↑" * 20)
    assert "Remark 8" in screen and "Remark 10" not in screen


def test_a_healing_die_is_not_called_damage(home):
    gm = at_fight(home, "3w6", f"{THREE}\ndamage Yann 5\nheal Yann 1W6 damage=3")
    assert "1 Healing 3" in gm.type("e")


def test_an_undone_correction_says_which_way_it_went(home):
    gm = at_fight(home, "3w6", f"{THREE}\ndamage Yann 5\namend 3")
    assert "The correction is taken back." in gm.type("u")
    assert "The correction holds again." in gm.type("r")


def test_aiming_at_a_friend_is_pointed_out(home):
    gm = at_fight(home, "3w6", f"{THREE}\nnext")
    assert "On the same side" not in gm.type("a2")
    assert "On the same side: Alrik" in gm.type("1")


def test_someone_who_cannot_act_is_shown_so_and_does_not_turn(home):
    script = "map hex 9x9\nplace 1 2,2 face=w\nplace 2 3,2\nstart\ncondition Alrik Blessed at=1"
    gm = at_fight(home, "dsa", f"{DUEL['dsa']}\nadd Yann side=heroes ini=1 lep=9 at=9\n{script}")
    screen = gm.type("1d28⏎")
    assert "✗ cannot act" in screen and "Alrik is incapacitated by pain. n passes" in screen
    gm.type("y")
    assert gm["Alrik"].facing == "w"


def test_a_later_step_can_ask_for_a_target_when_an_earlier_one_is_struck(home):
    script = f"""{DUEL["3w6"]}
        add Wolf ini=1 lp=9 anw=9
        start
        damage Grak 19
        heal Grak 19
        multiattack Grak Grak roll=5,18 damage=6
    """
    gm = at_fight(home, "3w6", script)
    assert "Next attack on: 3 Wolf" in gm.type(":strike step=6⏎")
    gm.type("⏎⏎")
    assert (gm["Grak"].status, gm.encounter.history.last.told[-1].target.name) == ("down", "Wolf")


def test_in_an_empty_log_there_is_nothing_to_strike(home):
    gm = at_fight(home, "3w6", "")
    gm.type("l")
    gm.press("delete")
    assert gm.notice.look == "bad" and gm.encounter.history.length == 0
