"""What one expects of a terminal tool: help, examples, completion and settings."""

import shlex
import shutil
from pathlib import Path

import click
import pytest

from encounters.commands.usage import typed_as, usage
from encounters.core.params import Values
from encounters.core.spelling import as_word, find
from encounters.core.wording import LANGUAGES, Refusal, entry, language, use_language
from encounters.systems import SYSTEMS
from encounters.table.verbs import shipped_language
from tests.ui.desk import DUEL
from tests.ui.keyboard import at_fight, at_home
from tui.cli import program
from tui.cli.base import Group
from tui.pages.fight.keymap import checked

FROZEN = Path(__file__).parent / "frozen" / "settings-1.toml"


def commands(group=program, path=()):
    yield path
    for name, command in (group.all_commands() if isinstance(group, Group) else {}).items():
        yield from commands(command, (*path, name))


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_command_has_a_short_help_with_an_example_that_it_takes(cli, code):
    for path in commands():
        status, out, _ = cli(*path, "-h", "--lang", code)
        example = out.partition({"en": "Example:\n", "de": "Beispiel:\n"}[code])[2].split("\n")[0]
        words, command = shlex.split(example.rpartition("| ")[2])[1:], program
        assert status == 0 and words[: len(path)] == list(path), path
        while isinstance(command, click.Group) and words and words[0] in command.commands:
            command = command.commands[words.pop(0)]
        command.make_context("kampfrunde", words)


def test_the_exit_statuses_are_those_that_the_help_names(cli):
    assert [cli(*each).status for each in (["list"], ["show", "x"], ["show"])] == [0, 1, 2]
    assert "1    Refused" in cli("-h").out and "2    An option" in cli("-h").out


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("play f", ["ford", "'ford 2'"]),
        ("export f", ["ford", "'ford 2'"]),
        ("log x", []),
        ("rules d", ["dsa"]),
        ("run new --rules ", ["3w6", "dsa"]),
        ("bestiary show --rules dsa merc", ["Mercenary"]),
        ("bestiary edit --rules 3w6 merc", []),
        ("demo dsa-", ["dsa-cave", "dsa-tavern"]),
        ("simu", ["simulate"]),
        ("list --home /nowhere --j", ["--json"]),
    ],
)
def test_the_shell_completes_names(cli, table, monkeypatch, line, offered):
    table("3w6", name="ford"), table("dsa", name="ford 2")
    monkeypatch.setenv("_KAMPFRUNDE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"kampfrunde {line}")
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ") + 1))
    assert [each.removeprefix("plain,") for each in cli().out.splitlines() if each] == offered


def test_the_language_is_chosen_at_home_and_remembered(cli, home, monkeypatch, tmp_path):
    monkeypatch.delenv("KAMPFRUNDE_LANG")
    monkeypatch.setenv("LC_ALL", "en_GB")
    screen = at_home(home).type("l")
    assert "neuer Kampf" in screen and "l English" in screen
    assert cli("list").out == "Noch keine Kämpfe.\n"
    assert cli("list", "--lang", "en").out == cli("list", "--home", tmp_path).out
    assert language() == "en"
    monkeypatch.setenv("KAMPFRUNDE_LANG", "en")
    assert cli("list").out == "No fights yet.\n"


def test_choosing_it_leaves_the_rest_of_the_file(home):
    home.root.mkdir()
    shutil.copy(FROZEN, home.settings)
    use_language("de")
    at_home(home).type("l")
    assert home.settings.read_text("utf-8") == FROZEN.read_text("utf-8").replace('"de"', '"en"')


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"format = 2", "needs an update"),
        (b"langauge = 'de'", "Did you mean “language”"),
        (b"language = 'fr'", "Unknown language"),
        (b"language = de", "not valid TOML"),
        ("language = 'de'".encode("utf-16"), "UTF-8"),
    ],
)
def test_faulty_settings_are_named_stop_nothing_and_are_left_alone(cli, home, table, data, why):
    table("3w6")
    home.settings.write_bytes(data)
    status, _, err = cli("show", "fight")
    assert status == 0 and why in err
    at_home(home).type("l")
    assert home.settings.read_bytes() == data


def test_the_settings_move_a_key(cli, home, monkeypatch):
    def run(app, mouse):
        shell = app.shell
        for key in ("n", "ctrl+n"):
            shell.press(key)
            turns.append(shell.pages[-1].session.fight.active.name)
        turns.extend(key.spelt for key in shell.pages[-1].bindings() if key.what == "simulate")

    turns = []
    at_fight(home, "3w6", f"{DUEL['3w6']}\nstart")
    shutil.copy(FROZEN, home.settings)
    monkeypatch.setattr("tui.cli.screens._has_terminal", lambda: True)
    monkeypatch.setattr("tui.cli.screens.signal.signal", lambda *_: None)
    monkeypatch.setattr("tui.terminal.app.KampfrundeApp.run", run)
    assert cli("play", "fight") == (0, "", "")
    assert turns == ["Alrik", "Grak", "f5"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"attack": "x"}, "as simulate has it"),
        ({"attack": "t"}, "as tank has it"),
        ({"attack": "j"}, "another meaning"),
        ({"attack": "shift"}, "is no key"),
        ({"atack": "B"}, "Did you mean “attack”"),
    ],
)
def test_a_key_that_cannot_be_moved_is_refused(keys, why):
    with pytest.raises(Refusal, match=why):
        checked(keys, map(shipped_language, SYSTEMS))


@pytest.mark.parametrize(("code", "word"), [("en", "help"), ("de", "hilfe")])
def test_help_is_a_command(home, code, word):
    use_language(code)
    gm = at_fight(home, "dsa", "")
    assert f"{as_word('attack')} " in gm.type(f":{word}⏎")
    screen = gm.type(f"⎋:{word} amend strike regel⏎")
    assert all(f"  {as_word(verb)} " in screen for verb in ("amend", "strike", "rule"))
    assert gm.encounter.history.length == 0


def test_the_german_help_has_german_words_that_can_be_typed(rules):
    use_language("de")
    for action in shipped_language(rules).actions.values():
        for param in (each for each in action.params if not isinstance(each, Values)):
            german = " ".join(entry(f"name.{param.name}")[1:]).lower()
            if param.positional:
                assert param.name in german or param.name.upper() not in usage(action).split()
            else:
                assert find(typed_as(param.name), [param.name]), param.name


def test_the_log_names_a_value_of_gear_in_words(table):
    use_language("de")
    assert (
        "Glutlanze Kosten 3 → 8"
        in table("3w6", "add Maelis\nset 1 Glutlanze.cost=3\nset 1 Glutlanze.cost=8").log()
    )
