"""What the GM would be asked for a hero is asked of that hero's phone too."""

from random import Random

import pytest

from encounters.party.files import party_path
from tests.seats.conftest import SHEETS, command
from tests.seats.phones import TABLE, Phone, Seated
from tests.table import NoDice, Table
from tests.ui.keyboard import Keyboard, at_fight
from tui.pages.launcher import open_fight, open_party
from tui.pages.workspace import Workspace

ATTACKED = "attack Anna by=Grak roll=5 damage=3"


def test_a_player_defends_and_the_gms_screen_goes_on(seated):
    table = seated("dsa")
    gm, anna = table.gm, table["Anna"]
    command(gm, ATTACKED)
    assert (anna.request["kind"], anna.request["text"]) == ("choice", "Defence against Grak")
    assert anna.offered == ["parry", "dodge", "none"]
    assert table["Bodo"].request is None
    anna.tap("parry")
    assert (anna.request["kind"], anna.request["dice"]) == ("roll", "1W20")
    anna.tap("10")
    assert gm["Anna"].lep == 32 - 4
    assert gm.pages[-1].prompt is None
    assert anna.state["sheet"]["tracks"] == [{"name": "LeP", "value": 28, "max": 32}]


@pytest.mark.parametrize("typed", ["21", "0", "3/4", "hit", "=5", "5 mod=9", "٣", "9" * 30, "/"])
def test_an_impossible_die_changes_nothing_and_can_be_typed_again(seated, typed):
    table = seated("dsa")
    command(table.gm, f"{ATTACKED} defend=parry")
    request = table["Anna"].request
    status, why = table["Anna"].post(request["id"], typed)
    assert (status, typed in why or "1W20" in why) == (422, True)
    assert table["Anna"].request == request


def test_a_double_tap_a_late_answer_and_anothers_question_are_refused(seated):
    table = seated("dsa")
    gm, anna = table.gm, table["Anna"]
    command(gm, ATTACKED)
    first = anna.request["id"]
    assert table["Bodo"].post(first, "none")[0] == 409
    assert anna.post(first, "parry")[0] == 200
    assert anna.post(first, "parry")[0] == 409
    second = anna.request["id"]
    gm.type("3⏎")
    status, why = anna.post(second, "20")
    assert (status, "no longer open" in why, gm["Anna"].lep) == (409, True, 32)
    gm.type("u")
    command(gm, f"{ATTACKED} defend=parry")
    assert anna.request["id"] != second
    assert anna.post(second, "20")[0] == 409


def test_the_gms_key_wins_while_the_reply_is_on_its_way(seated):
    table = seated("dsa")
    gm, anna = table.gm, table["Anna"]
    command(gm, f"{ATTACKED} defend=parry")
    keys = iter(["3⏎"])
    status, _ = anna.post(anna.request["id"], "20", meanwhile=lambda: gm.type(next(keys, "")))
    assert (status, gm["Anna"].lep) == (409, 32)


def test_digits_that_the_gm_was_typing_do_not_answer_the_next_question(seated):
    table = seated("3w6")
    gm = table.gm
    command(gm, "attack Grak")
    gm.type("1")
    table["Anna"].tap("9")
    assert "Anna was quicker" in gm.type("2")
    gm.type("⏎")
    assert table["Anna"].request["dice"] == "1W6"


def test_an_undo_from_elsewhere_voids_the_question(seated, home):
    table = seated("dsa", "start\nset Anna pa=12")
    command(table.gm, f"{ATTACKED} defend=parry")
    before = table["Anna"].request["id"]
    Table(home, "dsa").run("undo")
    assert table["Anna"].post(before, "11")[0] == 409
    table.gm.poll()
    table["Anna"].tap("11")
    assert table.gm["Anna"].lep == 28


def test_initiative_is_asked_of_all_at_once_and_shows_nothing_else(seated, rules):
    table = seated(rules, "set Anna ini=1W6+10\nset Bodo ini=1W6+10\ntitle Ambush")
    table.gm.type("s")
    assert "Grak" not in (text := table["Bodo"].call("state")[1]) and "Ambush" not in text
    table["Bodo"].tap("6")
    assert table["Bodo"].request is None
    table["Anna"].tap("2")
    assert [(who.name, who.initiative) for who in table.gm.encounter.fight.lineup][:2] == [
        ("Bodo", 16),
        ("Anna", 12),
    ]


def test_a_group_check_is_answered_in_any_order_and_a_secret_one_by_nobody(seated):
    table = seated("dsa", "start\nnext\nnext", seed=1)
    command(table.gm, "check heroes MU secret")
    assert table["Anna"].request is table["Bodo"].request is None
    table.gm.type("⎋")
    command(table.gm, "check heroes MU")
    annas = table["Anna"].request["id"]
    table["Bodo"].tap("19")
    assert table["Anna"].post(annas, "2")[0] == 200
    answers = table.gm.encounter.history.last.answers
    assert [(answer.who, answer.faces) for answer in answers] == [(1, (2,)), (2, (19,))]


def test_a_step_back_keeps_another_players_die(seated):
    table = seated("dsa", f"add Cara blank side=heroes ini=1 {SHEETS['dsa'][0]}\nstart")
    command(table.gm, "check heroes MU")
    table.gm.type("5⏎")
    table["Cara"].tap("7")
    assert "Cara has answered: 7" in table.gm.notice.text
    table.gm.type("⌫6⏎8⏎")
    assert [answer.faces for answer in table.gm.encounter.history.last.answers] == [
        (6,),
        (8,),
        (7,),
    ]


def test_the_dice_are_rolled_for_a_player_who_asks(seated):
    table = seated("3w6", seed=3)
    command(table.gm, "attack Grak")
    table["Anna"].tap("")
    answer = (
        table.gm.encounter.history.last.answers
        or table.gm.pages[-1].session.composition.command.answers
    )
    assert (len(answer[0].faces), answer[0].table) == (3, False)


def test_the_pool_split_is_the_players(seated):
    table = seated("3w6", "set Anna bk=3\nstart")
    table.gm.type("p")
    assert table["Anna"].offered == ["0", "1", "2", "3"]
    table["Anna"].tap("3")
    assert table.gm["Anna"].bk_attack == 3


def test_a_schip_for_the_defence_and_for_a_second_try(seated):
    table = seated("dsa", "set Anna schips=2\nstart")
    command(table.gm, ATTACKED)
    table["Anna"].tap("schip", "parry", "19")
    assert table.gm["Anna"].lep == 28
    table.gm.type("*")
    table["Anna"].tap("2")
    if table.gm.pages[-1].prompt:
        table.gm.type("⏎")
    assert table.gm["Anna"].lep == 32
    assert table["Anna"].state["sheet"]["counters"] == [{"name": "Schips", "value": 0, "max": 2}]


def test_a_seat_follows_its_hero_through_a_rename_to_the_partys_page(seated, home):
    table = seated("dsa", "start\nset Anna name=Anne\ndamage Anne 10")
    anna = table["Anne"]
    command(table.gm, "end")
    assert party_path(home, "dsa", "").exists()
    table.gm = gm = Keyboard()
    open_party(gm, Workspace(home, NoDice()), "", "dsa")
    command(gm, "set Anne name=Annegret")
    command(gm, "rest Annegret night")
    anna.tap("4")
    sheet = anna.state["sheet"]
    assert (sheet["name"], sheet["values"]["lep"]) == ("Annegret", 26)
    Table(home, "dsa", "second").run(f"party\nadd Rat blank {SHEETS['dsa'][1]} ini=1\nstart")
    assert anna.request["kind"] == "turn"


def test_a_half_entered_action_outlasts_the_screen_and_the_server(home):
    script = "add Anna blank side=heroes ini=1 lep=32 pa=9\n"
    script += "add Grak blank ini=9 lep=9 at=18 tp=1W6\nstart"
    table = Seated(at_fight(home, "dsa", script, seed=1))
    table.gm.type("y")
    rolled = table.gm.pages[-1].session.composition.command.answers
    request = table["Anna"].request
    assert rolled and request["kind"] == "choice"
    table.gm.quit()
    table.restart_server()
    assert table["Anna"].request == request
    table.gm = gm = Keyboard()
    open_fight(gm, Workspace(home, Random(99)), "fight")
    assert "Picked up where you left off" in gm.type("")
    table["Anna"].tap("none")
    attack = next(step for step in gm.encounter.history.backwards() if step.line == "auto")
    assert attack.answers[0].faces == rolled[0].faces


def test_a_second_screen_takes_the_action_over_from_one_that_hangs(seated, home):
    table = seated("dsa")
    command(hung := table.gm, f"{ATTACKED} defend=parry")
    table.gm = Keyboard()
    open_fight(table.gm, Workspace(home, NoDice()), "fight")
    hung.poll()
    assert "taken this action over" in hung.notice.text
    table["Anna"].tap("12")
    hung.poll()
    assert (hung["Anna"].lep, table.gm["Anna"].lep) == (28, 28)


def test_an_action_that_the_fight_has_left_behind_is_dropped_with_a_word(seated, home):
    table = seated("dsa")
    command(table.gm, ATTACKED)
    table.gm.quit()
    Table(home, "dsa").run("next")
    assert table["Anna"].request is None
    open_fight(gm := Keyboard(), Workspace(home, NoDice()), "fight")
    assert "was dropped" in gm.type("")
    gm.quit()
    assert list(home.open.iterdir()) == []


@pytest.mark.parametrize("damage", [b"", b"{", b'{"format": 2}', b"\xff"])
def test_a_damaged_draft_costs_only_itself(seated, home, damage):
    table = seated("dsa")
    command(table.gm, ATTACKED)
    table.gm.quit()
    next(home.open.glob("*/draft.json")).write_bytes(damage)
    assert table["Anna"].request["kind"] == "turn"
    open_fight(gm := Keyboard(), Workspace(home, NoDice()), "fight")
    assert "could not be read" in gm.type("")
    assert list(home.open.glob("*/draft.json")) == []


def test_an_action_goes_on_where_its_draft_cannot_be_written(seated, home):
    table = seated("dsa")
    home.open.write_text("no folder")
    command(table.gm, ATTACKED)
    table.gm.type("n")
    assert table.gm["Anna"].lep == 28


def test_posts_are_refused_from_elsewhere_too_long_too_fast_and_from_the_table(seated):
    table = seated("dsa")
    anna = table["Anna"]
    request = anna.request["id"]
    for origin in ("http://example.org", "null", "http://localhost:81"):
        assert anna.post(request, "next", origin=origin)[0] == 403
    assert anna.post(request, "next", sec_fetch_site="cross-site")[0] == 403
    assert anna.post(request, "x" * 1024)[0] == 413
    assert [anna.call("answer", body)[0] for body in (b"", b"[]", b"\xff", b'{"value": 3}')] == [
        400
    ] * 4
    assert Phone(table, TABLE).post(request, "next")[0] == 403
    assert Phone(table, "x" * 22).post(request, "next")[0] == 404
    assert anna.request["id"] == request
    assert [anna.post("old", "")[0] for _ in range(56)][-2:] == [409, 429]
    assert table["Bodo"].post("old", "")[0] == 409
