"""The commands that scripts rely on, through the program's front door."""

import json
from fractions import Fraction

import pytest

from tests.ui.desk import DUEL


@pytest.fixture
def ford(cli):
    assert cli("run", "ford", "--rules", "3w6", stdin=f"{DUEL['3w6']}\nstart").status == 0


def combatant(cli, name):
    shown = json.loads(cli("show", "ford", "--json").out)
    return next(who for who in shown["combatants"] if who["name"] == name)


def test_run_tells_what_happened_and_show_and_list_how_it_stands(cli, ford):
    assert "Alrik hits Grak: 3 LP." in cli("run", "ford", stdin="attack Grak roll=9 damage=5").out
    assert "17/20" in cli("show", "ford").out
    assert json.loads(cli("list", "--json").out) == [
        {"name": "ford", "rules": "3w6", "phase": "running", "round": 1}
    ]


def test_dice_of_a_kind_that_the_system_never_rolls_are_ignored(cli, ford):
    cli("run", "ford", stdin="attack Grak roll=9 damage=5 defence=3 wear=1")
    assert combatant(cli, "Grak")["values"]["lp"] == 17


def test_a_blank_dummy_with_a_bestiary_name_inherits_nothing(cli, ford):
    cli("run", "ford", stdin="add Ork blank ini=5 lp=9 sg=4")
    assert (combatant(cli, "Ork")["values"]["stae"], combatant(cli, "Ork")["gear"]) == (10, [])


@pytest.mark.parametrize("language", ["de", "en"])
def test_a_script_works_in_either_language(cli, ford, language):
    script = "add Bär ini=1\nadd Rat ini=1\ndamage Bär 1\ndamage Rat 1"
    assert cli("run", "ford", "--lang", language, stdin=script).status == 0
    assert combatant(cli, "Rat")["status"] == "down"


def test_odds_are_exact_fractions_or_a_chart(cli, ford):
    # 160 of 216 throws hit, and Treffer + SB 1 − TV 1 is left. One of them is critical.
    damage = json.loads(cli("odds", "ford", "attack Grak", "--json").out)["damage"]
    thirds = {"0": 56 * 3, "1": 159, "2": 160, "3": 160, "4": 1}
    assert {k: Fraction(v) for k, v in damage.items()} == {
        k: Fraction(n, 648) for k, n in thirds.items()
    }
    assert "hit 74%" in cli("odds", "ford", "attack Grak").out


def test_simulate_repeats_with_a_seed_and_changes_nothing(cli, ford, home):
    saved = home.fight("ford").read_bytes()
    first, second = (cli("simulate", "ford", "--fights", 40, "--seed", 3, "--json") for _ in "12")
    report = json.loads(first.out)
    assert first == second
    assert report["fights"] == 40
    assert sum(report["wins"].values()) + report["draws"] == pytest.approx(1)
    assert "Verdict" in cli("simulate", "ford", "--fights", 20).out
    assert home.fight("ford").read_bytes() == saved


def test_rules_say_where_each_number_comes_from(cli):
    lines = [" ".join(line.split()) for line in cli("rules", "3w6").out.splitlines()]
    assert any(line.startswith("light = 1 rule text") for line in lines)
    assert any(line.startswith("half = 2 assumed") for line in lines)


def test_house_rules_are_edited_until_they_are_right(cli, ford, editor):
    editor(("aimed = 3", 'aimed = "much"'), ('aimed = "much"', "aimed = 5"))
    assert cli("rules", "3w6", "--edit").status == 0
    assert "aimed 5" in cli("run", "ford", stdin="attack Grak aimed roll=18").out


def test_house_rules_that_stay_wrong_are_not_saved(cli, home, editor):
    editor(("aimed = 3", "aimed = 300"))
    status, _, message = cli("rules", "3w6", "--edit")
    assert status == 1
    assert "aimed cannot be “300”. It takes a whole number from −99 to 99." in message
    assert not home.rules("3w6").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shw", "ford"], "Did you mean “show”?"),
        (["show", "frod"], "Did you mean “ford”?"),
        (["show"], "NAME is missing."),
        (["show", "ford", "--jsn"], "Did you mean “--json”?"),
        (["run", "new"], "add --rules"),
        (["run", "ford", "--rules", "dsa"], "played under 3W6"),
        (["play", "../ford"], "not a safe name"),
        (["play", "ford"], "needs a terminal"),
        (["simulate", "ford", "--fights", "0"], "a whole number from 1"),
        (["odds", "ford", "undo"], "no target"),
    ],
)
def test_a_refusal_is_one_plain_line(cli, ford, arguments, message):
    status, out, err = cli(*arguments)
    assert (status != 0, out, len(err.splitlines())) == (True, "", 1)
    assert message in err


def test_help_follows_the_language_wherever_the_option_stands(cli):
    assert "Einen Kampf öffnen" in cli("--help", "--lang", "de").out
    assert "Open a fight" in cli("--lang", "en", "play", "--help").out


def test_a_name_in_the_house_rules_cannot_turn_the_text_round(cli, home):
    home.rules("3w6").parent.mkdir(parents=True)
    home.rules("3w6").write_text('[manoeuvres.smash]\nname = "Sm\\u202Eash"\nattack = "melee"')
    printed = cli("rules", "3w6")
    assert "smash" in printed.out and "\u202e" not in printed.out + printed.err
