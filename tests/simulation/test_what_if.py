"""`--with` and `--vary`, on the command line and on the screen."""

import json
import threading
from fractions import Fraction

import pytest

from encounters.core.wording import Refusal
from encounters.simulation import comparison
from encounters.simulation.comparison import Comparison, is_noise
from encounters.simulation.simulator import Tally
from encounters.simulation.what_if import alternatives, cases
from tests.ui.keyboard import at_fight
from tui.pages import simulation
from tui.pages.background import Work
from tui.views.results import decimals, percents

# A needs 10, and takes 1, 2 or 3 points, one more on a 3.
DUEL = """
add A side=heroes ini=15 lp=5 anw=14 vew=4 rd=2
add B ini=10 lp=6 anw=13 sg=4 rd=2
start
"""
# Of the 216 throws of 3W6, those that show at most so much.
AT_MOST = {3: 1, 4: 4, 8: 56, 9: 81, 10: 108, 11: 135}


@pytest.fixture
def duel(table, home):
    fight = table("3w6", DUEL)
    saved = {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()}
    yield fight
    assert {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()} == saved


def ask(cli, *arguments):
    status, out, err = cli(*arguments, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("x {10..12}", "10 11 12"),
        ("x {1..-1}", "1 0 -1"),
        ("x {10..15..2}", "10 12 14"),
        ("x { mail, plate }", "mail plate"),
        ("x {1,2;3,4}", "1,2 3,4"),
    ],
)
def test_braces(line, values):
    assert alternatives(line) == [(value, f"x {value}") for value in values.split()]


@pytest.mark.parametrize("line", ["x", "x {}", "x {1,2", "{1,2} {3,4}", "{a,{b,c}}", "{1,2}{}"])
def test_there_is_one_pair_of_them(line):
    with pytest.raises(Refusal, match="one pair of braces"):
        alternatives(line)


def test_odds_have_a_row_for_each_value_and_a_column_for_each_command(cli, duel):
    rows = ask(cli, "odds", "fight", "attack B mod={0,1}", "--vary", "set A anw={13..15}")
    assert [(row["value"], row["command"], Fraction(row["hit"])) for row in rows] == [
        (str(anw), f"attack B mod={mod}", Fraction(AT_MOST[anw - 4 - mod], 216))
        for anw in (13, 14, 15)
        for mod in (0, 1)
    ]


def test_a_rule_is_tried_without_touching_the_house_rules(cli, duel):
    rows = ask(cli, "odds", "fight", "attack B", "--vary", "rule critical_up_to={3,4}")
    assert [Fraction(row["expected"]) for row in rows] == [
        Fraction(108 * 2 + AT_MOST[critical], 216) for critical in (3, 4)
    ]


def test_two_decimals_tell_criticals_apart(cli, duel):
    table = cli("odds", "fight", "attack B", "--vary", "rule critical_up_to={3,4}").out
    assert " 1.00 " in table and " 1.02 " in table
    assert decimals([1.0, 1.02]) == ["1.00", "1.02"] and decimals([1.0, 1.5]) == ["1.0", "1.5"]
    assert percents([0.701, 0.704]) == ["70.1%", "70.4%"]


def test_mail_and_plate_differ_in_which_points_they_let_through(cli, duel):
    arguments = "--with", "set A rd=3", "--vary", "set B armour={mail,plate}"
    mail, plate = ask(cli, "odds", "fight", "attack B", *arguments)
    assert mail["tracks"] == {"lp": mail["expected"], "zaeh": "0"}
    assert plate["tracks"] == {"lp": "0", "zaeh": mail["expected"]}


def test_with_applies_in_order_and_may_correct_or_keep_without_saving(cli, duel):
    given = ["set A anw=9", "amend anw=13", "set A anw+=2", "keep B"]
    found = ask(cli, "odds", "fight", "attack B", *(f"--with={line}" for line in given))
    assert Fraction(found["hit"]) == Fraction(AT_MOST[11], 216)


def test_a_row_is_what_its_command_alone_gives_and_equal_rows_are_equal(cli, duel):
    options = "simulate", "fight", "--fights", 50, "--seed", 3
    weak, same, again = ask(cli, *options, "--vary", "set B lp={1,30,30}")
    assert same == again and weak["wins"]["heroes"] > same["wins"]["heroes"]
    assert (weak.pop("value"), weak.pop("within_noise"), same["within_noise"]) == ("1", [], ["30"])
    assert weak == ask(cli, *options, "--with", "set B lp=1")


def test_rows_share_their_dice_so_that_a_stronger_hero_loses_no_fight_more(duel):
    rows = Comparison(cases(duel.encounter, [], "set A lp={5,6}", 1), plain=True)
    assert list(rows.play(80, 1, cores=1))[-1] == 160
    weaker, stronger = rows.tallies
    assert weaker.won & stronger.lost == 0 < weaker.lost & stronger.won


@pytest.mark.parametrize(("gained", "lost", "noise"), [(0, 0, 1), (5, 0, 1), (6, 0, 0), (15, 5, 0)])
def test_noise_is_what_a_coin_could_do(gained, lost, noise):
    """Five heads in a row have a chance of 1 in 16 either way, six of 1 in 32."""
    first, second = (1 << gained) - 1, ((1 << lost) - 1) << gained
    assert is_noise(Tally(won=second, lost=first), Tally(won=first, lost=second)) == noise


def test_the_table_names_noise_and_what_it_assumed(cli, duel):
    arguments = "--with", "set A bk=2", "--vary", "set B kon={10,11}", "--fights", 20
    table = " ".join(cli("simulate", "fight", *arguments).out.split())
    assert "differs only within the noise" in table and "split their BK anew" in table
    assert "split their" not in cli("simulate", "fight", "--plain", *arguments).out


def test_stopping_prints_what_there_is(cli, duel, monkeypatch):
    def stopped(self, fights, seed):
        yield from play(self, 5, seed)
        raise KeyboardInterrupt

    play = Comparison.play
    monkeypatch.setattr(comparison.Comparison, "play", stopped)
    status, out, _ = cli("simulate", "fight", "--vary", "set B lp={1,9}")
    assert status == 130 and "5 fights a row" in out


def test_those_who_are_added_come_onto_the_map_and_the_party_is_as_it_is_now(table):
    table("3w6", DUEL + "damage A 2\nend", name="before")
    fight = table("3w6", "party\nmap square 7x7\ndeploy")
    for case in cases(fight.encounter, [], "add Ork count={1..3}", 1):
        assert len(case.fight.occupants()) == 1 + int(case.value)
        assert case.fight.lineup[0].lp == 3


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--vary", "set A lp={1,x}"], "“set A lp=x”"),
        (["--vary", "status B {active,dead}"], "With “dead”: A simulation needs"),
        (["--vary", "set A lp={1..999999999}"], "At most 100"),
        (["--vary", "set A lp={1,2}", "--vary", "set B lp={1,2}"], "Only one"),
        (["--with", "sett A lp=1"], "Did you mean “set”"),
    ],
)
def test_a_mistake_is_named(cli, duel, arguments, why):
    status, out, err = cli("simulate", "fight", "--fights", 1, *arguments)
    assert (status, out) == (1, "") and why in err


def test_the_simulation_page_asks_the_same(home, monkeypatch):
    def answer(keys):
        gm.type(keys)
        gm.pages[-1]._work.join()
        return gm.type("")

    monkeypatch.setattr(simulation, "_FIGHTS", 10)
    gm = at_fight(home, "3w6", DUEL)
    assert "Did you mean “set”" in gm.type("xwsett A lp=1⏎")
    assert "10 fights a row" in answer("⎋wset A anw={13,14}⏎")
    odds = answer("oattack B⏎")
    assert "38%" in odds and "50%" in odds
    assert "38%" not in answer("wset B sg=3⏎")
    assert "38%" in answer("u")
    (heading,) = [x for x in answer("o mod={0,1}⏎").splitlines() if "mod=0" in x]
    assert "mod=1" in heading
    gm.type("⎋⎋")
    for work in [each for each in threading.enumerate() if isinstance(each, Work)]:
        work.join()
    assert gm.encounter.history.length == 3
