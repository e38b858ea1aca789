"""The examples on the bestiary's pages of the manual do what they show."""

import re
import shlex

import pytest

from tests.test_manual import blocks, text
from tests.ui.test_form import browsing, stored

STEP = re.compile(r"as `([\w.]+)`:\n\n```\w+\n(.*?)^```|^```console\n(.*?)^```", re.S | re.M)


@pytest.mark.parametrize("page", ["bestiary.md", "import.md", "traits.md"])
def test_each_command_prints_what_is_shown(cli, tmp_path, monkeypatch, page):
    """A line of `…` stands for any lines."""
    monkeypatch.chdir(tmp_path)
    steps = STEP.findall(text(page))
    assert steps
    for name, content, session in steps:
        if name:
            (tmp_path / name).write_text(content, "utf-8")
        for command, shown in re.findall(r"^\$ kampfrunde (.*)\n((?:[^$].*\n)*)", session, re.M):
            outcome = cli(*shlex.split(command))
            printed = re.sub(r" +\n", "\n", outcome.out)
            pattern = ".*".join(map(re.escape, shown.split("…\n")))
            assert outcome.status == 0 and re.fullmatch(pattern, printed, re.S), outcome


def test_the_form_makes_the_creature_that_is_shown(home):
    table = text("bestiary.md").partition("This makes a 3W6 creature:")[2].split("\n\n")[1]
    gm = browsing(home)
    for keys in re.findall("`(.*?)`", table):
        for key in [keys.lower()] if re.fullmatch(r"Enter|ctrl\+.", keys) else keys:
            gm.press(key)
    values = stored(home, "Olm").values
    assert (values["lp"], values["anw"], values["armour"][0]["name"]) == (14, 13, "Leather")


@pytest.mark.parametrize(("number", "condition"), [(1, "poison"), (2, "fear")])
def test_the_traits_do_what_is_said(table, number, condition):
    script = blocks(text("traits.md"), "dsa")[number]
    assert table("dsa", script, seed=1)["Wulfhild"].has(condition)


def test_every_trait_of_the_table_can_be_given(table):
    rows = re.findall(r"^\| [A-Z][^|`]+ \| `(\w+=.*)` \|$", text("traits.md"), re.M)
    fight = table("dsa", "add Olm lep=9 weapon=Bite at=9")
    for number, row in enumerate(rows):
        keys = shlex.join(f"T{number}.{pair}" for pair in shlex.split(row))
        fight.run(f"set Olm trait=T{number} {keys}")
    assert len(fight["Olm"].sheet.traits) == len(rows) > 0
