from textual.events import Paste

from bestiary.entry import Entry
from bestiary.library import Bestiary
from tests.ui.desk import at_home
from tests.ui.test_form import browsing, stored

BLOCK = "Deichvogt\nLeP 30 INI 12+1W6 AW 6 GS 7 RS 4\nPike: AT 13 PA 6 TP 1W6+4\nXP 40"


async def test_a_pasted_block_can_be_converted_before_it_is_saved(home):
    async with at_home(home) as gm:
        await gm.type("b")
        gm.pilot.app.post_message(Paste(BLOCK))
        assert await gm.sees("not understood, and kept in the notes: “XP 40”")
        await gm.type("c")
        assert "TP 1W6, QS 4" in gm.screen
        await gm.type("c")
        assert "TP 1W6+4" in gm.screen and not home.bestiary.exists()
        await gm.type("c⏎")
        (pike,) = gm.bestiary.find("dsa", "creature", "Deichvogt").values["weapons"]
        assert pike["qs"] == 4 and "Entries imported: 1" in gm.screen


def test_the_preview_lists_old_and_new_and_keeps_what_the_gm_added(home):
    gm = browsing(home, "dsa")
    gm.paste(BLOCK)
    gm.type("⏎⏎+Trank⏎62⏎")
    gm.paste(BLOCK.replace("LeP 30", "LeP 34"))
    screen = gm.type("")
    assert "LeP 30 → 34" in screen and "Stays as you have it: Trank" in screen
    gm.type("r")
    values = stored(home, "Deichvogt", "dsa").values
    assert (values["lep"], values["counters"]) == (34, [{"name": "Trank", "max": 2}])


def test_an_entry_made_while_the_preview_was_open_is_left_alone(home):
    gm = browsing(home, "dsa")
    gm.paste(BLOCK)
    Bestiary(home).save([Entry(rules="dsa", name="Deichvogt", values={"lep": 7})])
    assert "left alone: Deichvogt" in gm.type("⏎")
    assert stored(home, "Deichvogt", "dsa").values == {"lep": 7}
