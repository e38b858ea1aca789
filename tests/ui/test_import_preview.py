from textual.events import Paste

from tests.ui.desk import at_home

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
