"""The screen shows what matters now, and asks for no key that decides nothing."""

import pytest

from tests.ui.desk import DUEL, at_duel
from tests.ui.keyboard import at_fight, laid_out


def duel(home, rules, script="", seed=None):
    return at_fight(home, rules, f"{DUEL[rules]}\n{script}", seed)


def looks(gm, area):
    """The texts in each look."""
    found = {}
    for line in laid_out(gm.frame(80, 24)[area]):
        for text, look in line:
            found[look] = found.get(look, "") + text
    return found


def test_the_actor_the_selection_and_the_open_question_have_a_bar(home, rules):
    gm = duel(home, rules, "start")
    gm.type("j")
    grid = looks(gm, "grid")
    assert ("Alrik" in grid["lit"], len(grid["lit"]), "Grak" in grid["chosen"]) == (True, 79, True)
    assert "lit" not in looks(gm, "panel") | looks(gm, "log")
    gm.type("a")
    # A tall question's title lies over the log.
    assert (looks(gm, "panel") | looks(gm, "log"))["lit"] == " Alrik: Attack "


def test_the_menu_has_things_and_helping_up_only_when_there_is_a_use_for_them(home, rules):
    gm = duel(home, rules, "start")
    menu = gm.type("m")
    assert ("Use a thing" in menu, "Help up" in menu) == (False, False)
    gm.type("⎋:condition Grak prone⏎")
    gm.type(":counter Alrik Potion 1 heal=1W6⏎")
    menu = gm.type("m")
    assert ("Use a thing" in menu, "Help up" in menu) == (True, True)


def test_hits_falls_and_healing_have_a_sign_in_the_margin(home):
    screen = duel(home, "dsa", "start\ndamage Alrik 3\nheal Alrik 2\ndamage Grak 30").type("")
    assert [line[1] for line in screen.splitlines() if line[:3] in (" ■ ", " + ", " ✗ ")][
        :4
    ] == list("■+■✗")


def test_what_harms_stands_first_and_keeps_its_room_beside_a_map(home, rules):
    own = {"3w6": "dodge", "dsa": "sprint"}[rules]
    script = "set Alrik name=Alrik-von-Gareth\nmap hex 20x12\ndeploy\nstart\n"
    script += f"{own}\ncondition 1 Poisoned harm=1W3"
    assert "Poisoned" in duel(home, rules, script).type("").splitlines()[2]


def test_schmerz_from_injury_and_by_hand_is_one_level(home):
    row = duel(home, "dsa", "start\ndamage Alrik 8\ncondition Alrik pain").type("").splitlines()[2]
    assert (row.count("Schmerz"), "Schmerz II" in row) == (1, True)


@pytest.mark.parametrize(
    ("rules", "script", "key"),
    [
        ("3w6", "", "p split"),
        ("3w6", "set Alrik manw=12", "z cast"),
        ("dsa", "add Isolt ini=30", "z cast"),
    ],
)
def test_the_foot_has_the_keys_of_this_actor(home, rules, script, key):
    gm = duel(home, rules, f"{script}\nstart", seed=1)
    assert key in gm.type("").lower()
    assert key not in gm.type("nn" if "Isolt" in script else "n").lower()


async def test_the_split_shows_what_each_share_does(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("p")
        # With all three points in attack Alrik needs 13 (181/216), and Grak 10 (108/216).
        assert await gm.sees("(→84% ←50%)")


def test_a_heros_background_takes_no_rows_but_a_note_of_this_fight_does(home, cli, tmp_path):
    (file := tmp_path / "hero.csv").write_text(
        "name,kind,lep,ini,notes\nHedda,hero,9,30,Advantages: Luck"
    )
    cli("bestiary", "import", file, "--rules", "dsa")
    gm = duel(home, "dsa", "add Hedda\nstart")
    assert "Advantages" in gm["Hedda"].note
    assert "Advantages" not in gm.type("")
    screen = gm.type(":note on=Hedda Holds the torch.⏎")
    assert "¶ Holds the torch." in screen and "¶ Advantages" not in screen


def test_the_turn_of_someone_who_has_collapsed_goes_by_and_can_be_had_back(home):
    gm = duel(home, "dsa", "add Rat blank lep=5 ini=1\nstart\ndamage Grak 26")
    assert "Grak" in gm.type("n") and "Grak" in gm.notice.text
    assert gm.encounter.fight.active.name == "Rat"
    gm.type("u")
    assert gm.encounter.fight.active.name == "Grak"


def test_a_die_typed_between_two_attacks_is_a_die(home):
    gm = duel(home, "3w6", "start")
    gm.type("M⏎⏎18⏎")
    gm.type("17⏎")
    rolls = [answer.faces for answer in gm.encounter.history.last.answers if answer.kind == "roll"]
    assert (rolls, gm["Alrik"].lp) == ([(18,), (17,)], 12)


def test_a_tall_foot_never_hides_the_newest_line_of_the_log(home):
    gm = duel(
        home, "dsa", "map hex 9x9\ndeploy\nstart\n" + "narrate Rain.\n" * 20 + "narrate Thunder."
    )
    assert "Thunder." in gm.type("a")


def test_whoever_has_no_field_is_named_and_marked(home, rules):
    screen = duel(home, rules, "map square 9x9\nplace Grak 7,1").type("")
    assert "No field yet: Alrik (" in screen
    assert "no field" in next(line for line in screen.splitlines() if "● " in line or "●A" in line)


async def test_the_menus_odds_say_how_far_off_their_target_is(home, rules):
    async with at_duel(home, rules) as gm:
        for line in ("map square 9x9", "place Alrik 1,1", "place Grak 7,1"):
            await gm.command(line)
        await gm.type("m")
        assert await gm.sees("Against Grak, 6 fields away:")
