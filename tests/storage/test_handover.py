"""A prepared fight as a file: `export`, `import` and the demos."""

import tomllib
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from bestiary.library import Bestiary
from bestiary.starter import DEMOS
from encounters.core.wording import LANGUAGES, use_language
from encounters.storage.home import Home
from tests.table import Table
from tests.ui.keyboard import Keyboard, at_home
from tui.pages.launcher import open_demo, open_file_as_demo
from tui.pages.workspace import Workspace

FROZEN = Path(__file__).parents[1] / "frozen" / "prepared-fight-1.toml"
HEAD = 'kind = "fight"\nrules = "3w6"\n'
HOUSE_RULES = """
critical_up_to = 4
[terrain.ice]
sign = "="
step = 3
[terrain.lava]
sign = "!"
[manoeuvres."St. Georg"]
attack = "melee"
hits = 2
[manoeuvres.unused]
sg = 1
"""
PREPARED = """
add Hound lp=3 anw=9
keep Hound
remove Hound
add Geheimnis side=heroes lp=9 ini=20
title 'The "ford" [[1]] = 3'
note 'text=on=dusk, force'
narrate Fog.
disclose no
rule aimed=1
add Ork count=3 group
add Troll arrives=3 trait=Holy Holy.grants='St. Georg'
add Witch lp=9 manw=14 spell=Call Call.summons=Hound tactic=guard ward=Geheimnis hidden ini=9
rename Witch "3 Al'Anfa, force"
counter #7 Arrows 3 max=9
damage Ork 3 2
condition #7 "on edge" anw=-2 rounds=3 secret
condition #7 poison level=2
note Lies. on=Troll
map hex 6x4
terrain ice 2,2 3,2
wall 6,1
deploy
"""


@pytest.fixture
def theirs(tmp_path):
    """Another GM's fight."""
    return Table(Home(tmp_path / "theirs"), "3w6", seed=1).house_rules(HOUSE_RULES).run(PREPARED)


@pytest.fixture
def file(cli, theirs, tmp_path):
    path = tmp_path / "Ford.toml"
    status, _, err = cli("export", "fight", "-o", path, "--home", theirs.encounter.home.root)
    assert (status, err) == (0, "Of 3 Al'Anfa, force, the file lacks: whom it guards.\n")
    return path


@pytest.fixture
def party(table):
    table("3w6", "add Hedda ini=9\nadd Jorun ini=8\nstart\ndamage Hedda 2\nend", name="before")


def stored(home):
    return {path: path.read_bytes() for path in home.root.rglob("*.*") if path.is_file()}


def as_prepared(who):
    sheet = replace(who.sheet, ward="")
    return replace(who, id=0, sheet=sheet, entry="", origin=None, initiative_lost=None)


def test_the_fight_arrives_whole_with_ones_own_party(cli, table, home, theirs, file, party):
    before = stored(home)
    status, out, _ = cli("import", file)
    assert status == 0 and "Rules for this fight alone" in out and "Hedda, Jorun" in out
    assert {path: data for path, data in stored(home).items() if path in before} == before
    assert not home.bestiary.exists() and not home.rules("3w6").exists()
    mine = table("3w6", name="Ford", seed=1)
    *foes, hedda, jorun = mine.state.lineup
    assert list(map(as_prepared, foes)) == list(map(as_prepared, theirs.state.lineup[1:]))
    assert (mine.state.board, mine.state.title) == (theirs.state.board, theirs.state.title)
    assert (mine.state.phase, mine.state.discloses) == ("preparing", False)
    assert (hedda.lp, hedda.position) == (10, theirs["Geheimnis"].position)
    assert mine.state.distance(hedda, jorun) == 1
    rules = mine.encounter.system.rules
    assert (rules.critical_up_to, rules.aimed, rules.manoeuvres["St. Georg"].hits) == (4, 1, 2)
    assert "Note: on=dusk, force" in mine.log() and "Fog." in mine.log(players=True)
    mine.run("start")
    assert not any(word in mine.log(players=True) for word in ("dusk", "Troll", "Anfa", "aimed"))
    assert mine.run("cast by=#5 roll=5 force")["Hound"].lp == 3


def test_it_holds_no_hero_no_path_and_no_rule_that_it_does_not_need(file, tmp_path):
    text = file.read_text("utf-8")
    assert not any(word in text for word in ("Geheimnis", str(tmp_path), "lava", "unused"))
    assert tomllib.loads(text)["map"]["drawing"].splitlines()[:2] == [". . . . . #", " . = = . . ."]


def test_its_steps_can_be_corrected_without_the_file(cli, table, file):
    cli("import", file)
    file.unlink()
    mine = table("3w6", "amend step=1 critical_up_to=5", name="Ford")
    assert (mine.encounter.system.rules.critical_up_to, len(mine.state.lineup)) == (5, 5)


def test_the_files_manoeuvre_and_terrain_win_over_ones_own(cli, table, file):
    own = '[terrain.snow]\nsign = "="\n[manoeuvres."St. Georg"]\nsg = 5\n[cover]\nhalf = 3'
    table("3w6").house_rules(own)
    assert "Your own house rules hold too" in cli("import", file).out
    mine = table("3w6", name="Ford")
    rules = mine.encounter.system.rules
    assert (rules.manoeuvres["St. Georg"].sg, rules.cover["half"]) == (0, 3)
    assert mine.state.board.terrain[2, 2].key == "ice"


def test_every_starter_creature_survives_the_way(cli, table, home, rules):
    library = Bestiary(home)
    names = [each.name for each in library.entries(rules).values() if each.kind == "creature"]
    fight = table(rules, "".join(f"add {name}\n" for name in names))
    assert cli("import", "-", "--as", "copy", stdin=cli("export", "fight").out).status == 0
    copies = table(rules, name="copy").state.lineup
    assert list(map(as_prepared, copies)) == list(map(as_prepared, fight.state.lineup))


def test_a_loaded_crossbow_and_a_wound_come_along(cli, table):
    table("dsa", "add Orkschütze\nset 1 loaded=yes wounds=1")
    cli("import", "-", "--as", "copy", stdin=cli("export", "fight").out)
    archer = table("dsa", name="copy")["Orkschütze"]
    assert (len(archer.loaded), archer.wounds) == (1, 1)


def test_a_fight_that_has_begun_is_written_as_it_was_prepared(cli, table):
    table("3w6", "add Hedda ini=9\nadd Ork ini=5\nstart\ndamage Ork 3\nadd Wolf ini=1")
    _, out, err = cli("export", "fight")
    assert "before the start" in err
    (ork,) = tomllib.loads(out)["combatants"]
    assert (ork["name"], ork.get("changes")) == ("Ork", None)


def test_no_fight_is_replaced_and_no_stored_file(cli, home, file):
    cli("import", file)
    before = stored(home)
    assert "--as" in cli("import", file).err
    assert cli("export", "Ford", "-o", home.fight("Ford")).status == 1
    assert stored(home) == before
    assert cli("import", file, "--as", "Ford 2").status == 0


def test_the_frozen_sample_opens_and_no_part_of_it_does(cli, table, home):
    lines = FROZEN.read_text("utf-8").splitlines(keepends=True)
    for length in range(6, len(lines), 4):
        assert "cut off" in cli("import", "-", stdin="".join(lines[:length])).err
    assert not stored(home)
    assert cli("import", FROZEN, "--as", "fight").status == 0
    fight = table("3w6")
    assert [(who.name, who.lp) for who in fight.state.lineup][2:4] == [("Ork 3", 5), ("Troll", 20)]
    assert (fight["Troll"].arrives, fight.state.board.terrain[3, 2].step) == (3, 3)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"format = 2\n{HEAD}[end]", "A newer file needs an update"),
        ('format = 1\n[[entries]]\nname = "Ork"', "bestiary import"),
        ('{"header": {}}', "no file of a prepared fight"),
        ("critical_up_to = 4", "no file of a prepared fight"),
        ("#" * 3_000_001, "limit of 3 MB"),
        (f"{HEAD}title = x\n[end]", "line 3"),
        (f"{HEAD}titel2 = 'x'\n[end]", "Did you mean"),
        (f"{HEAD}[end]\ntitle = 'x'", "after [end]"),
        (HEAD + "[[combatants]]\nentry = 'Ork'\ncount = 600\n" * 2 + "[end]", "1000"),
        (f"{HEAD}[[combatants]]\nentry = 'Orc'\n[end]", "no. 1 (Orc): Unknown creature"),
        (f"{HEAD}[[combatants]]\nname = 'X'\n[end]", "a name and a sheet"),
        (f"{HEAD}[[combatants]]\nname = 'X'\nsheet.lp = 'many'\n[end]", "(X): sheet.lp cannot"),
        (f"{HEAD}[[combatants]]\nentry = 'Ork'\nplaces = '1,1'\n[end]", "no map"),
        (f"{HEAD}[[combatants]]\nentry = 'Ork'\nchanges = 'heroes lp=1'\n[end]", "no change"),
        (f"{HEAD}[map]\nshape = 'hex'\nready = 'README.md'\n[end]", "Unknown map"),
        (f"{HEAD}[map]\nshape = 'hex'\nfrom = 'README.md'\n[end]", "map.from"),
        (f"{HEAD}[map]\nshape = 'hex'\ndrawing = '.?'\n[end]", "no sign of a terrain"),
        (f"{HEAD}[house_rules]\naimed = 'x'\n[end]", "house_rules: aimed cannot"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(cli, home, text, why):
    status, out, err = cli("import", "-", stdin=text)
    assert (status, out, stored(home)) == (1, "", {}) and why in err


def test_the_home_screen_shows_a_file_before_it_takes_it_and_writes_one(home, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    gm = at_home(home)
    screen = gm.type("iFo⇥⏎")
    assert "Rules for this fight alone" in screen and "Troll" in screen and not stored(home)
    assert "own rules" in gm.type("⏎⏎")
    assert "Ford.toml is there already" in gm.type("qe⏎")
    gm.type("1again.toml⏎")
    assert 'name = "Troll"' in Path("again.toml").read_text("utf-8")


@pytest.mark.parametrize(("name", "language"), list(zip(DEMOS, LANGUAGES * 3, strict=True)))
def test_a_demo_opens_on_a_hero_and_leaves_the_party_alone(cli, home, party, name, language):
    use_language(language)
    before, gm = stored(home), Keyboard()
    open_demo(gm, Workspace(home, Random(1)), name)
    assert gm.encounter.fight.active.side == "heroes"
    assert all(who.lp == who.lp_max for who in gm.encounter.fight.lineup if name[0] == "3")
    gm.encounter.run("auto\nnext\n" * 3 + "end")
    assert {path: data for path, data in stored(home).items() if path in before} == before


def test_a_demo_is_an_example_to_copy(cli, home):
    text = cli("demo", "dsa-cave", "--print").out.replace("count = 5", "count = 6")
    gm = Keyboard()
    open_file_as_demo(gm, Workspace(home, Random(1)), text.encode(), "mine.toml")
    assert gm.encounter.name == "demo-mine" and gm["Riesenspinne 6"] and gm["Darian"].position
