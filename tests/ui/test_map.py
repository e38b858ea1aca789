from tests.ui.desk import at_duel

FACE_TO_FACE = "map square 9x8\nplace Alrik 3,3 face=e\nplace Grak 4,3 face=w\nrolls Grak table"


async def test_a_map_is_laid_and_the_sides_line_up_from_the_menu(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("m4m1⏎⏎m4d")
        assert gm.fight.board.shape == "hex"
        assert "●Al Alrik" in gm.screen
        assert gm["Alrik"].position[0] < gm["Grak"].position[0]


async def test_someone_is_placed_and_a_wall_is_built_by_keyboard(home, rules):
    async with at_duel(home, rules, FACE_TO_FACE) as gm:
        await gm.type("2m4p→↓⏎m4w1,1 →→⏎")
        assert gm["Grak"].position == (5, 4)
        assert gm.fight.board.walls == {(1, 1), (2, 1), (3, 1)}


async def test_the_cursor_says_who_would_strike_and_the_blow_falls_on_the_way(home):
    async with at_duel(home, "dsa", FACE_TO_FACE) as gm:
        await gm.type("v←")
        assert "struck by" not in gm.screen
        await gm.type("←")
        assert "2 of 2 steps · struck by Grak" in gm.screen
        # AT 12 − 4, no defence chosen, then 3 + QS 1 − RS 2.
        await gm.type("⏎8⏎n3⏎")
        assert (gm["Alrik"].position, gm["Alrik"].lep) == ((1, 3), 30)


async def test_a_path_is_stepped_by_hand(home):
    async with at_duel(home, "dsa", f"{FACE_TO_FACE}\nplace Grak 9,8") as gm:
        await gm.type("v↑ →↓⏎")
        assert gm["Alrik"].trail == ((3, 3), (3, 2), (4, 3))


async def test_a_taken_field_gets_its_reason_and_nothing_moves(home):
    async with at_duel(home, "dsa", FACE_TO_FACE) as gm:
        await gm.type("v→⏎")
        assert "4,3 is taken by Grak." in gm.screen
        assert gm["Alrik"].position == (3, 3)


async def test_facing_is_one_key(home):
    async with at_duel(home, "dsa", FACE_TO_FACE) as gm:
        await gm.type("Q")
        assert "Al↖" in gm.screen


async def test_a_large_map_scrolls_to_the_selected_one(home):
    async with at_duel(
        home, "dsa", "map hex 200x200\nplace Alrik 2,2\nplace Grak 150,120 face=w"
    ) as gm:
        assert "Gr←" not in gm.screen
        await gm.type("2")
        assert "Gr←" in gm.screen
        assert "150" in gm.screen


async def test_a_river_with_a_bridge_and_a_hut_with_a_door_take_at_most_60_keys(home, rules):
    async with at_duel(home, rules, "map square 12x9") as gm:
        await gm.type("T~4,1 5,9⏎.4,5 →⏎#8,2 11,5⏎.9,3 10,4⏎+8,4⏎⎋")
        board = gm.fight.board
        kinds = {kind.key: cells for kind, cells in board.areas}
        assert (len(kinds["water"]), kinds["door"], len(board.walls)) == (16, {(8, 4)}, 11)
        assert gm.keys <= 60


async def test_a_stroke_is_one_step_to_undo_and_the_brush_stays_in_hand(home, rules):
    async with at_duel(home, rules, "map square 9x8") as gm:
        await gm.type("T⇥-1,1 3,3⏎")
        assert set(gm.fight.board.terrain) == {(1, 1), (2, 2), (3, 3)}
        await gm.type("u%⏎")
        assert {cell: kind.key for cell, kind in gm.fight.board.terrain.items()} == {(3, 3): "bush"}


async def test_the_brush_refuses_a_field_off_the_map(home, rules):
    async with at_duel(home, rules, "map square 9x8") as gm:
        await gm.type("T3,19⏎")
        assert "3,19" in gm.screen
        assert not gm.fight.board.walls


async def test_a_door_takes_two_keys(home, rules):
    async with at_duel(home, rules, f"{FACE_TO_FACE}\nterrain door 3,2") as gm:
        await gm.type("O⏎")
        assert gm.fight.board.terrain[3, 2].key == "open_door"


async def test_an_area_is_steered_with_its_victims_odds_and_a_warning(home, rules):
    more = "set Alrik weapon=Bomb Bomb.area=burst:1"
    more += " Bomb.tp=1W6 Bomb.fk=12" if rules == "dsa" else " Bomb.rd=2 Bomb.ranged=yes"
    async with at_duel(home, rules, f"{FACE_TO_FACE}\n{more}") as gm:
        await gm.type("a")
        assert "also catches Alrik" in gm.screen
        await gm.type("→")
        assert "catches Grak" in gm.screen
        assert "also catches" not in gm.screen
        assert await gm.sees("%")


async def test_one_key_gives_the_map_the_screen_and_a_legend(home, rules):
    async with at_duel(home, rules, f"{FACE_TO_FACE}\nterrain bush 1,1") as gm:
        await gm.type("#")
        assert "%%% bush (2 steps, half cover)" in gm.screen
        assert "Name" not in gm.screen
        await gm.type("#")
        assert "Name" in gm.screen


async def test_tokens_never_touch(home):
    crowd = "\n".join(f"place {n} {n - 10},5 face=w" for n in range(12, 16))
    async with at_duel(home, "dsa", f"add Ork count=13 ini=1\nmap square 6x6\n{crowd}") as gm:
        assert "O10← O11← O12← O13←" in gm.screen
