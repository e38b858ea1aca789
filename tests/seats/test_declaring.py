"""A player declares their turn, and the GM plays it, changes it or sends it back."""

from random import Random

import pytest

from encounters.seats.register import SeatRegister
from tests.seats.conftest import SHEETS, command
from tests.seats.phones import Seated
from tests.ui.keyboard import at_fight, at_home

MAP = "map square 9x9\nplace Anna 2,2 face=e\nplace Bodo 1,1\nplace Grak 6,2 face=w\nstart"


def test_an_attack_with_weapon_and_manoeuvre_takes_six_taps_and_one_key(seated):
    table = seated("dsa", "set Anna weapon=Axe Axe.at=12 Axe.tp=1W6+4\nset Grak pa=0 aw=0\nstart")
    gm, anna = table.gm, table["Anna"]
    anna.tap("mighty", "Axe", "Grak", "2")
    assert (anna.request, anna.state["status"]) == (None, "declared")
    assert "y Anna declares: Wuchtschlag (level 2, Axe) → Grak" in gm.type("")
    gm.type("y")
    # Wuchtschlag II: AT 12 − 4, and 4 more TP.
    assert anna.request["needed"] == 8
    anna.tap("8", "3")
    assert (gm["Grak"].lep, anna.taps) == (40 - 3 - 4 - 4, 6)
    assert table["Bodo"].request["kind"] == "turn"


def test_a_round_of_four_heroes_and_six_foes_takes_the_gm_ten_keys(home, rules):
    hero, foe = SHEETS[rules]
    heroes = "".join(f"add H{n} blank side=heroes ini={20 - n} {hero}\n" for n in range(4))
    table = Seated(at_fight(home, rules, f"{heroes}add Grak blank count=6 ini=5 {foe}\nstart", 4))
    keys = 0
    while table.gm.encounter.fight.round == 1:
        asked = [phone for phone in table.phones.values() if phone.request]
        if not asked:
            table.gm.type("y")
            keys += 1
            assert keys <= 10
        for phone in asked:
            phone.tap(phone.offered[0] if phone.request["options"] else "")
    assert keys == 10


def test_the_gm_sends_back_changes_and_gives_up(seated):
    table = seated("3w6")
    gm, anna = table.gm, table["Anna"]
    anna.tap("attack", "back", "attack", "Grak")
    gm.type("⌫")
    assert (anna.state["status"], anna.request["kind"]) == ("returned", "turn")
    anna.tap("attack", "Grak")
    gm.type("y⎋")
    assert anna.state["status"] == "returned"
    anna.tap("attack", "Grak")
    assert ": attack Grak" in gm.type(",")
    gm.type(" mod=2⏎18⏎")
    assert gm.encounter.history.last.line == "attack Grak mod=2"
    assert "declares" not in gm.type("")
    anna.tap("next")
    assert "Anna declares: End the turn" in gm.type("")
    gm.type("y")
    assert gm.encounter.fight.active.name == "Bodo"


def test_a_move_and_a_facing_are_two_taps_on_the_map_and_one_key(seated, rules):
    table = seated(rules, MAP)
    anna = table["Anna"]
    anna.tap("move")
    assert {"4,3", "3,2"} <= set(anna.offered) and "1,1" not in anna.offered
    anna.tap("4,3", "n")
    table.gm.type("y")
    assert (table.gm["Anna"].position, table.gm["Anna"].facing) == ((4, 3), "n")


def test_a_trusted_table_needs_no_key_but_only_the_gm_overrides(seated, home):
    table = seated("dsa", MAP)
    gm, anna = table.gm, table["Anna"]
    SeatRegister(home).trust(True)
    anna.tap("attack")
    status, why = anna.post(anna.request["id"], "3")
    assert (status, "Grak" in why, gm.pages[-1].prompt) == (422, True, None)
    anna.tap("back", "move", "3,2", "done")
    assert gm["Anna"].position == (3, 2)
    anna.tap("next")
    assert gm.encounter.fight.active.name == "Bodo"


def test_a_thing_is_used_on_a_friend(seated, rules):
    table = seated(rules, "counter Anna Potion 2 heal=1W6\ndamage Bodo 6\nstart")
    table["Anna"].tap("use", "Bodo")
    table.gm.type("y")
    table["Anna"].tap("4")
    assert table["Anna"].state["sheet"]["counters"] == [{"name": "Potion", "value": 1, "max": 2}]


def test_a_player_with_a_schip_keeps_the_turn_and_can_roll_again(seated):
    table = seated("dsa", "set Anna schips=1\nset Grak pa=0 aw=0\nstart")
    gm, anna = table.gm, table["Anna"]
    anna.tap("attack", "Grak")
    gm.type("y")
    anna.tap("19", "reroll:roll")
    assert "Anna declares: The last roll" in gm.type("")
    gm.type("y")
    anna.tap("5", "3")
    assert gm["Grak"].lep == 35


def test_a_step_voids_what_was_declared_and_what_was_half_picked(seated, rules):
    table = seated(rules)
    anna = table["Anna"]
    anna.tap("attack", "Grak")
    assert "declares" not in command(table.gm, "damage Grak 1")
    assert anna.state["status"] == "void"
    anna.tap("attack")
    table.restart_server()
    picking = anna.request
    assert picking["text"] == "Attack: target"
    table.gm.type("u")
    assert anna.post(picking["id"], picking["options"][0]["value"])[0] == 409
    assert "attack" in anna.offered


def test_nobody_ends_a_groups_turn_for_the_others_or_helps_up_who_stands(seated, rules):
    table = seated(rules, "group Anna Bodo Pair\nstart")
    assert not {"next", "delay", "raise"} & set(table["Anna"].offered)
    command(table.gm, "attack Grak by=Bodo roll=17")
    command(table.gm, "condition Bodo prone")
    assert {"next", "raise"} <= set(table["Anna"].offered)


def test_a_hidden_hero_keeps_their_page_and_cue(seated, rules):
    table = seated(rules, "hide Bodo\nstart\nnext")
    state = table["Bodo"].state
    assert [who["name"] for who in state["combatants"] if who["acting"]] == ["Bodo"]
    assert (state["request"]["kind"], state["sheet"]["name"]) == ("turn", "Bodo")
    assert "Bodo" not in table["Anna"].call("state")[1]
    table["Bodo"].tap("attack", "Grak")
    table.gm.type("y")
    assert table["Bodo"].request["kind"] == "roll"


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_offered_can_be_tapped_and_played(home, rules, seed):
    from tui.pages.launcher import open_demo
    from tui.pages.workspace import Workspace

    rng, gm = Random(seed), at_home(home)
    open_demo(gm, Workspace(home, Random(seed)), rules)
    table = Seated(gm)
    if gm.encounter.fight.phase == "preparing":
        gm.type("S")
    for _ in range(45):
        if phone := next((each for each in table.phones.values() if each.request), None):
            assert phone.post(phone.request["id"], rng.choice(phone.offered or [""]))[0] in (
                200,
                422,
            )
            gm.poll()
            assert phone.call("?lang=de")[0] == 200
        else:
            gm.type("⎋" if gm.pages[-1].prompt else "y")
            gm.type("⌫" if gm.pages[-1].session.declared else "")
    assert gm.encounter.history.length > 5


def test_a_question_for_further_targets_says_who_is_chosen(home):
    table = Seated(at_fight(home, "3w6", "add Ilvane ini=20\nadd Ork count=2\nstart", 1))
    table["Ilvane"].tap("cast", "Spark rain", "Ork 2")
    assert table["Ilvane"].request["text"].endswith("(so far: Ork 2)")
