"""The manual's examples do what it says.

A page is followed from its top, as by a reader who has played the tutorial:

| Printed | The reader |
|---|---|
| A `3w6` or `dsa` block | Types its lines into a new fight |
| An `sh` block | Runs each line, and none is refused |
| A `console` block | The same, and sees that output. `…` is any lines, and a legend may follow |
| A `toml 3w6` or `toml dsa` block | Makes it the house rules |
| A block after "as `NAME`:" | Saves it under that name |
| A table of keys | Presses them from the home screen on, and sees its last column |
"""

import re
import shlex
import shutil
from pathlib import Path
from random import Random

import pytest

from encounters.core.wording import use_language
from encounters.storage.home import Home
from encounters.systems import SYSTEMS
from encounters.systems.three_d6.system import ThreeD6
from tests.ui.desk import DUEL, at_home
from tui.cli import program, screens
from tui.kit.shell import Shell
from tui.pages.home import HomePage
from tui.pages.launcher import open_demo
from tui.pages.workspace import Workspace
from tui.terminal.app import KampfrundeApp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Their reader has an empty data folder.
OPENING_PAGES = ("README", "first-fight", "anleitung")
EXAMPLE = re.compile(
    r"(?:\b(?:as|als)\s`(?P<file>[^`]+)`:\n\n)?^```(?P<kind>[^\n]*)\n(?P<block>.*?)^```$"
    r"|^\| (?:Press|Tasten) \|[^\n]* (?:You see|Du siehst) \|\n[^\n]*\n(?P<rows>(?:\|[^\n]*\n)+)",
    re.DOTALL | re.MULTILINE,
)
KEY_NAMES = {"Enter": "enter", "Esc": "escape", "Tab": "tab", "Leertaste": " "}
# What the examples call besides this program.
OTHER_PROGRAMS = ("make", "ssh")


def text(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def steps(rows):
    """For each row of a table: its keys, and what the reader then sees."""
    for row in rows.splitlines():
        pressed, _, seen = row.strip("| ").split(" | ")
        keys = []
        for word in re.findall("`(.*?)`", pressed):
            if word.startswith("Strg+"):
                keys.append(word.replace("Strg", "ctrl"))
            else:
                keys += [KEY_NAMES[word]] if word in KEY_NAMES else word
        yield keys, seen


@pytest.fixture(scope="module")
def after_tutorial(tmp_path_factory):
    """The data folder that the tutorial leaves."""
    use_language("en")
    home, shell = Home(tmp_path_factory.mktemp("tutorial")), Shell()
    shell.open(HomePage(shell, Workspace(home, Random(1))))
    for example in EXAMPLE.finditer(text("first-fight.md")):
        for keys, _ in steps(example["rows"] or ""):
            for key in keys:
                shell.press(key)
    shell.quit()
    assert home.fight("ford").exists()
    return home.root


class Reader:
    def __init__(self, home, cli, table):
        self._home, self._cli, self._table = home, cli, table
        self._fights = 0

    async def follow(self, example):
        kind, block = example["kind"], example["block"]
        if example["rows"]:
            await self._press(example["rows"])
        elif example["file"]:
            Path(example["file"]).write_text(block, "utf-8")
        elif kind in SYSTEMS:
            self._play(kind, block)
        elif kind.startswith("toml "):
            self._set_house_rules(kind.removeprefix("toml "), block)
        elif kind == "sh":
            for line in block.splitlines():
                self._run(line)
        elif kind == "console":
            for session in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                self._compare(*session.splitlines())

    async def _press(self, rows):
        async with at_home(self._home) as gm:
            for keys, seen in steps(rows):
                # The Pilot would wait after each key, which takes ten times as long.
                for key in keys:
                    gm.shell.press(key)
                gm.shell.wake()
                await gm.pilot.pause()
                assert gm.shell.notice.look != "bad", gm.screen
                assert seen in gm.screen, f"{seen}\n{gm.screen}"

    def _play(self, rules, script):
        self._fights += 1
        fight = self._table(rules, script, name=f"example {self._fights}", seed=1)
        lines = [line for line in script.splitlines() if line and not line.startswith("#")]
        assert len(fight.encounter.history.journal) == len(lines), script

    def _set_house_rules(self, rules, block):
        path = self._home.rules(rules)
        path.parent.mkdir(exist_ok=True)
        path.write_text(block, "utf-8")
        self._run(f"kampfrunde rules {rules}")

    def _run(self, line):
        """What the line prints."""
        words, stdin = shlex.split(line, comments=True), ""
        if "kampfrunde" not in words:
            assert words[0] in OTHER_PROGRAMS, line
            return ""
        if words[0] in ("echo", "printf"):
            stdin = words[1].replace("\\n", "\n")
        arguments, file = words[words.index("kampfrunde") + 1 :], None
        if ">" in arguments:
            *arguments, _, file = arguments
        if "simulate" in arguments:
            arguments += ["--fights", "2"]
        status, out, err = self._cli(*arguments, stdin=stdin)
        assert status == 0, f"{line}\n{err}"
        if file:
            Path(file).write_text(out, "utf-8")
        return "" if file else out + err

    def _compare(self, line, *shown):
        printed = "".join(f"{each.rstrip()}\n" for each in self._run(line).splitlines())
        if line.startswith("kampfrunde simulate"):
            # Its figures take more fights than a test has time for. The rows have to be there.
            first_words = [each.split()[0] for each in printed.splitlines() if each]
            assert [each.split()[0] for each in shown] == first_words[: len(shown)], printed
        else:
            wanted = (r"(?:.*\n)*?" if each == "…" else re.escape(f"{each}\n") for each in shown)
            legend = r"(?:\n(?:.+\n)+)?"
            assert re.fullmatch("".join(wanted) + legend, printed), f"{line}\n{printed}"


@pytest.fixture
def reader(home, cli, table, editor, tmp_path, monkeypatch):
    """Closes a screen, an editor or a followed log once it is open."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/bestiary/files/optolith.json", "held.json")
    editor()
    monkeypatch.setattr(screens, "_has_terminal", lambda: True)
    monkeypatch.setattr(screens.signal, "signal", lambda *_: None)
    monkeypatch.setattr(KampfrundeApp, "run", lambda app, **_: app.shell.quit())
    monkeypatch.setattr("tui.cli.log._reader_gone", lambda: True)
    # These would listen or send, so only their arguments are checked.
    for name in ("serve", "post"):
        monkeypatch.setattr(program.all_commands()[name], "callback", lambda **_: None)
    return Reader(home, cli, table)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda page: page.stem,
)
async def test_a_page_works_from_its_top(page, reader, home, after_tutorial, monkeypatch):
    if page.stem not in OPENING_PAGES:
        shutil.copytree(after_tutorial, home.root, dirs_exist_ok=True)
    if page.stem == "anleitung":
        monkeypatch.setenv("KAMPFRUNDE_LANG", "de")
        use_language("de")
    for example in EXAMPLE.finditer(page.read_text("utf-8")):
        await reader.follow(example)


@pytest.mark.parametrize("name", ["first-fight.md", "anleitung.md"])
def test_no_row_of_keys_escapes_the_reader(name):
    page = text(name)
    followed = "".join(example["rows"] or "" for example in EXAMPLE.finditer(page))
    assert followed.splitlines() == re.findall(r"^\| `.*", page, re.MULTILINE) != []


def test_the_readmes_example_prints_what_it_shows(cli):
    command, output = blocks(PAGES[0].read_text("utf-8"), "console")[0].split("\n", 1)
    _, _, script, _, _, *arguments = shlex.split(command)
    assert cli(*arguments, stdin=script) == (0, output, "")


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
    links = re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for target, anchor in links:
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", EXAMPLE.sub("", linked.read_text("utf-8")), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
