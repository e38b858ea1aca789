"""The manual's shell commands work as they are printed."""

import re
import shlex
from pathlib import Path

import pytest

from encounters.storage.settings import read_settings
from encounters.systems import SYSTEMS
from encounters.table.verbs import shipped_language
from tests.test_manual import blocks, text
from tui.pages.fight.keymap import KEYS, checked


def run(cli, line):
    """With a pipe from `echo` or `printf`, and `>`. A simulation is kept short."""
    *source, words = map(shlex.split, line.split(" | "))
    typed = source[0][1].replace("\\n", "\n") if source else ""
    words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
    status, out, err = cli(*words[1:], *["--fights", 1] * ("simulate" in words), stdin=typed)
    assert (status, err) == (0, ""), line
    if target:
        Path(target).write_text(out, "utf-8")
    return out


@pytest.mark.parametrize("page", ["commands.md", "odds.md", "handover.md"])
def test_each_command_runs_and_prints_what_is_shown(cli, page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^```(sh|console)\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)
    assert examples
    for kind, block in examples:
        first, shown = block.removeprefix("$ ").split("\n", 1)
        outputs = [run(cli, line) for line in (block.splitlines() if kind == "sh" else [first])]
        assert kind == "sh" or " simulate " in first or outputs[0].startswith(shown)


def test_the_fight_written_by_hand_is_imported(cli, table):
    assert cli("import", "-", stdin=blocks(text("handover.md"), "toml")[0]).status == 0
    hound = table("3w6", name="The toll")["Bog hound"]
    assert (hound.lp, hound.arrives, hound.sheet.traits[0].when) == (6, 2, "wound")


def test_the_settings_hold_and_every_action_of_the_screen_is_named(tmp_path):
    (file := tmp_path / "settings.toml").write_text(blocks(text("commands.md"), "toml")[0], "utf-8")
    languages = list(map(shipped_language, SYSTEMS))
    assert checked(read_settings(file).keys, languages) == {"attack": "ctrl+a", "simulate": "f5"}
    named = re.findall(r"`(\w+)[` ]", text("commands.md"))
    assert KEYS.keys() <= set(named)
