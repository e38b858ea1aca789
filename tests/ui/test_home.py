import json
from random import Random

import pytest

from bestiary.library import Bestiary
from tests.ui.desk import DUEL, LIFE, at_home
from tests.ui.keyboard import Keyboard
from tui.pages.launcher import open_demo
from tui.pages.workspace import Workspace


def names(home):
    return sorted(fight.name for fight in home.fights())


@pytest.mark.parametrize("key", "12")
async def test_a_demo_tells_a_newcomer_what_to_press(home, key):
    async with at_home(home) as gm:
        await gm.type(key)
        assert sum(who.side == "heroes" for who in gm.fight.lineup) == 4
        assert "Press a to attack" in gm.screen
        await gm.type("a")
        assert "Pick the target" in gm.screen
        await gm.type("⏎")
        assert "just press Enter" in gm.screen


async def test_a_paused_fight_resumes_on_its_turn_with_its_undo(home, table, rules):
    table(rules, f"{DUEL[rules]}\nstart\nnext\nnext\nnext", name="ford")
    async with at_home(home) as gm:
        await gm.type("nother⏎⏎q↓⏎")
        assert "Round 2 · now Grak" in gm.screen
        await gm.type("u")
        assert "Round 2 · now Alrik" in gm.screen


async def test_fights_are_copied_renamed_deleted_and_brought_back(home, table):
    table("3w6", DUEL["3w6"], name="ford")
    async with at_home(home) as gm:
        await gm.type("c⏎rbridge⏎")
        assert names(home) == ["bridge", "ford"]
        await gm.type("x")
        assert names(home) == ["ford"]
        await gm.type("u⏎")
        assert (gm.encounter.name, len(gm.fight.lineup)) == ("bridge", 2)


async def test_an_unsafe_name_is_refused(home):
    async with at_home(home) as gm:
        await gm.type("n../x⏎")
        assert "not a safe name" in gm.screen
        assert names(home) == []


async def test_a_damaged_save_is_listed_and_explained(home, table):
    table("3w6", DUEL["3w6"], name="ford").run("start")
    home.fight("ford").write_text("{")
    async with at_home(home) as gm:
        assert "cannot be opened" in gm.screen
        await gm.type("⏎")
        assert "damaged" in gm.screen


async def test_a_prepared_fight_gets_the_party_as_the_last_fight_left_it(home, table, rules):
    first = table(rules, f"{DUEL[rules]}\nstart\nset Alrik {LIFE[rules]}=9\nend", name="first")
    async with at_home(home) as gm:
        await gm.type("nsecond⏎⏎")
        assert gm.life("Alrik") == 9
        await gm.type("q")
        first.run("heal Alrik 2")
        await gm.type("⏎")
        assert (gm.encounter.name, gm.life("Alrik")) == ("second", 11)


async def test_a_damaged_earlier_fight_keeps_nobody_from_a_new_one(home, table):
    table("3w6", f"{DUEL['3w6']}\nstart\nend", name="first")
    saved = json.loads(home.fight("first").read_text())
    home.fight("first").write_text(json.dumps({"header": saved["header"]}))
    async with at_home(home) as gm:
        await gm.type("nsecond⏎⏎+wolf⏎")
        assert "Wolf joins the fight." in gm.screen


def test_the_demo_does_not_depend_on_what_is_left_of_the_starter_content(home, rules):
    bestiary, gm = Bestiary(home), Keyboard()
    bestiary.save(remove=list(bestiary.entries(rules).values()))
    open_demo(gm, Workspace(home, Random(1)), rules)
    assert (bestiary.entries(rules), gm.encounter.fight.phase) == ({}, "running")
