"""The manual's examples do what it says."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest

from encounters.systems.three_d6.system import ThreeD6
from tests.ui.desk import DUEL, at_home
from tui.kit.shell import Shell
from tui.pages.launcher import open_demo
from tui.pages.workspace import Workspace

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


SCRIPTS = [
    pytest.param(rules, script, id=f"{page.stem}-{rules}-{n}")
    for page in PAGES
    for rules in ("3w6", "dsa")
    for n, script in enumerate(blocks(page.read_text("utf-8"), rules))
]


@pytest.mark.parametrize(("system", "script"), SCRIPTS)
def test_every_script_runs_line_by_line(table, system, script):
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    assert len(table(system, script, seed=1).encounter.history.journal) == len(lines)


def test_the_readmes_example_prints_what_it_shows(cli):
    command, output = blocks(PAGES[0].read_text("utf-8"), "console")[0].split("\n", 1)
    _, _, script, _, _, *arguments = shlex.split(command)
    assert cli(*arguments, stdin=script) == (0, output, "")


async def test_the_first_fight_goes_as_described(home):
    rows = re.findall(r"^\| (`.*`) \| .* \| (.*) \|$", text("first-fight.md"), re.MULTILINE)
    assert rows
    async with at_home(home) as gm:
        for keys, seen in rows:
            await gm.type("".join(re.findall("`(.*?)`", keys)).replace("Enter", "⏎"))
            assert seen in gm.screen, keys


def test_the_keys_page_has_every_key_of_the_fight_screen(home, rules):
    shell = Shell()
    open_demo(shell, Workspace(home, Random(1)), rules)
    keys = {key for binding in shell.pages[0].bindings() for key in binding.keys}
    typed = {key for key in keys if len(key) == 1 and key not in " 0123456789"}
    assert typed <= set(re.findall("`(.)`", text("keys.md")))


def test_the_manoeuvre_without_code_works(table):
    fight = table("3w6").house_rules(blocks(text("architecture.md"), "toml")[0])
    fight.run(f"{DUEL['3w6']}\nstart\nshove Grak roll=11")
    assert fight["Grak"].has("prone")


def test_the_manoeuvre_in_code_works(table, monkeypatch):
    example, others = {}, ThreeD6.list_actions
    exec(blocks(text("architecture.md"), "python")[0], example)
    monkeypatch.setattr(ThreeD6, "list_actions", lambda self: [*others(self), example["BREATHE"]])
    fight = table("3w6", f"{DUEL['3w6']}\nstart\nset Alrik zaeh=2\nbreathe roll=4")
    assert fight["Alrik"].zaeh == 6


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
