from msgspec.structs import replace
from textual.events import Paste

from bestiary.library import Bestiary
from tests.ui.desk import at_duel, at_home

STAT_BLOCK = """Torfstecher
MU 12 KL 10 IN 11 CH 10 FF 11 GE 12 KO 13 KK 14
LeP 27 INI 11+1W6 AW 6 GS 8
Spaten: AT 11 PA 5 TP 1W6+2 RW mittel
RS/BE 1/0
"""


def entry(gm, name, rules="3w6", kind="creature"):
    return gm.bestiary.find(rules, kind, name)


async def test_the_search_shows_the_stat_block_beside_the_list(home):
    async with at_home(home) as gm:
        await gm.type("bDRAGN")
        assert "»Dragon" in gm.screen
        assert "Fire breath" in gm.screen


async def test_derived_values_follow_the_typing(home):
    async with at_home(home) as gm:
        await gm.type("bwolf⏎stae25kon20")
        assert "ST-Mod 3" in gm.screen
        assert "PR (2)" in " ".join(gm.screen.split())


async def test_a_wrong_value_is_explained_at_its_field_and_the_rest_is_kept(home):
    async with at_home(home) as gm:
        await gm.type("bwolf⏎lp0anw15⏎")
        assert "LP cannot be “0”" in gm.screen
        await gm.type("8⏎")
        assert (entry(gm, "Wolf").values["lp"], entry(gm, "Wolf").values["anw"]) == (8, 15)


async def test_a_new_creature_takes_listed_and_typed_gear(home):
    async with at_home(home) as gm:
        await gm.type("b")
        await gm.press("ctrl+n")
        await gm.type("1Grottenolm↓+swo⇥⏎+Zunge⏎1rd3lp5⏎")
        weapons = entry(gm, "Grottenolm").values["weapons"]
        assert weapons == [
            entry(gm, "Sword", kind="weapon").values | {"name": "Sword"},
            {"name": "Zunge", "rd": 3},
        ]


async def test_delete_is_undone(home):
    async with at_home(home) as gm:
        await gm.type("bwolf")
        await gm.press("ctrl+x")
        assert entry(gm, "Wolf") is None
        await gm.press("ctrl+u")
        assert entry(gm, "Wolf").name == "Wolf"


async def test_undo_leaves_alone_what_another_program_has_saved_since(home):
    async with at_home(home) as gm:
        await gm.type("bwolf")
        theirs = replace(entry(gm, "Wolf"), notes="Theirs")
        await gm.press("ctrl+x")
        Bestiary(home).save([theirs])
        await gm.press("ctrl+u")
        assert "has been changed elsewhere" in gm.screen and entry(gm, "Wolf").notes == "Theirs"


async def test_a_copy_cannot_take_a_name_that_is_in_use(home):
    async with at_home(home) as gm:
        await gm.type("bwolf")
        await gm.press("ctrl+k")
        await gm.type("ork⏎")
        assert "There already is an entry called “Ork”." in gm.screen


async def test_unsaved_changes_take_a_second_escape_and_enter_does_not_save_them(home):
    async with at_home(home) as gm:
        await gm.type("bwolf⏎lp9⎋")
        assert "unsaved changes" in gm.screen
        await gm.type("⏎⎋⎋")
        assert "Search" in gm.screen
        assert not home.bestiary.exists()


async def test_a_pasted_stat_block_is_shown_imported_and_sent_into_the_fight(home):
    async with at_duel(home, "dsa", seed=1) as gm:
        await gm.type("b")
        gm.pilot.app.post_message(Paste(STAT_BLOCK.replace("\n", "\r")))
        assert await gm.sees("nothing is saved yet")
        assert not home.bestiary.exists()
        await gm.type("⏎")
        await gm.press("ctrl+f")
        assert gm["Torfstecher"].lep == 27


async def test_a_file_is_imported_by_name(home, tmp_path):
    (tmp_path / "foes.csv").write_text("Name;LP;ANW\nSchlammkriecher;7;11\n")
    async with at_home(home) as gm:
        await gm.type("b")
        await gm.press("ctrl+o")
        gm.shell.paste(str(tmp_path / "fo"))
        await gm.type("⇥⏎⏎")
        assert entry(gm, "Schlammkriecher").values["anw"] == 11
