import errno
import re
from unittest.mock import Mock

from bestiary.library import Bestiary
from encounters.core.wording import title, use_language
from encounters.table.encounter import Encounter
from tests.ui.desk import DUEL, LIFE, at_duel, at_fight
from tui.terminal.widgets import CombatantGrid, ManoeuvreMenu, RollLog


async def test_the_number_needed_and_the_odds_show_before_the_roll(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2c")
        assert "ANW 14 + BK 2 − SG 4 − cover 1 = 11 or less" in gm.screen
        # 135 of 216 throws are 11 or less.
        assert await gm.sees("hit 63%")


async def test_the_grid_the_menu_and_the_log_hold_their_own_data(home, rules):
    async with at_duel(home, rules) as gm:
        grid, menu, log = map(gm.pilot.app.query_one, (CombatantGrid, ManoeuvreMenu, RollLog))
        assert "Grak" in [row.name for row in grid.rows.rows]
        assert any("Round 1" in entry.text for entry in log.entries)
        assert not menu.visible
        await gm.type("jm")
        assert grid.marks.cursor == grid.rows.rows[1].id
        assert menu.sections[0].items[menu.marked].name == "Attack"
        assert "INI" in str(grid.lay_out(80, 5)) and "INI" not in str(grid.lay_out(40, 5))


async def test_a_blow_that_cannot_wound_says_why(home):
    async with at_duel(home, "3w6", "set Grak rs=3") as gm:
        await gm.type("a")
        assert await gm.sees("cannot wound: RD 2")


async def test_an_impossible_die_is_refused_and_the_attack_goes_on(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎19⏎")
        assert "3W6 cannot show 19" in gm.screen
        await gm.type("9⏎5⏎")
        assert gm["Grak"].lp == 17


async def test_backspace_goes_one_question_back(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎9⏎⌫13⏎")
        assert "Alrik misses Grak." in gm.screen


async def test_a_modifier_can_still_be_added_at_the_roll(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎1+2⏎")
        assert "Alrik misses Grak." in gm.screen


async def test_a_player_who_did_the_sum_just_says_hit(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎h1⏎")
        assert gm["Grak"].lp == 19


async def test_a_foes_dice_can_be_typed_for_one_attack(home):
    async with at_duel(home, "3w6", "next") as gm:
        await gm.type("a1t⏎9⏎6⏎")
        assert gm["Alrik"].lp == 12 - (3 + 1 - 1)
        assert gm["Grak"].roller == "program"


async def test_a_cancelled_prompt_costs_no_undo(home, rules):
    async with at_duel(home, rules) as gm:
        before = gm.life("Grak")
        await gm.type("2d5⏎a2⏎⎋u")
        assert gm.life("Grak") == before
        assert "Taken back: Grak takes damage" in gm.screen


async def test_a_forbidden_move_gives_its_reason_and_enter_does_not_override_it(home):
    async with at_duel(home, "3w6", "dodge") as gm:
        await gm.type("a2⏎")
        assert "Alrik has no action left" in gm.screen
        await gm.type("!2⏎17⏎")
        assert "[override]" in gm.screen


async def test_each_attack_of_three_gets_its_target_when_its_time_comes(home):
    async with at_duel(home, "3w6", "add Zug ini=1 lp=9 anw=9 sg=0") as gm:
        await gm.type("mm2⏎")
        # One attack needs 12 and hits 74% of the time.
        assert await gm.sees("(74%")
        await gm.type("35⏎5⏎↓⏎5⏎1⏎⏎18⏎")
        assert (gm["Grak"].lp, gm["Zug"].lp) == (17, 7)


async def test_a_pool_is_split_in_two_keys_and_shows_in_the_grid(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("p0")
        assert "BK 0/3" in gm.screen


async def test_the_defence_shows_both_final_numbers_with_their_chances(home):
    async with at_duel(home, "dsa") as gm:
        await gm.type("a2c⏎9⏎")
        # From zone C, 7 and 6 are halved and rounded up.
        assert "parry 4 (20%)" in gm.screen
        assert "dodge 3 (15%)" in gm.screen


async def test_tank_mode_and_its_counter_are_one_undo_step(home):
    async with at_duel(home, "dsa", "rolls Grak table\ntank\nnext") as gm:
        await gm.type("a1⏎7⏎s15/15⏎6⏎4⏎p19⏎5⏎")
        assert (gm["Alrik"].lep, gm["Grak"].lep) == (32 - (6 + 1 - 2), 30 - (5 + 3))
        await gm.type("u")
        assert (gm["Alrik"].lep, gm["Grak"].lep) == (32, 30)


async def test_a_misread_die_is_amended(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎9⏎5⏎e")
        assert "1 Roll 9   2 Damage 5   3 Target Grak" in gm.screen
        await gm.type("21⏎")
        assert gm["Grak"].lp == 19
        assert "[corrected]" in gm.screen


async def test_initiative_is_typed_for_heroes(home, rules):
    async with at_fight(home, rules, f"{DUEL[rules]}\nset Alrik ini=5+1W6") as gm:
        await gm.type("s4⏎")
        assert [(c.name, c.initiative) for c in gm.fight.lineup] == [("Grak", 10), ("Alrik", 9)]


async def test_several_marked_ones_get_a_condition_that_shows_what_is_left(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("1 2 cdazed⏎3⏎")
        assert all(who.has("dazed") for who in gm.fight.lineup)
        assert gm.screen.count("dazed (3)") >= 2


async def test_the_selected_one_acts_out_of_turn(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("2oa1t⏎18⏎")
        assert "Grak misses Alrik." in gm.screen
        assert (gm.fight.active.name, gm.fight.active.actions_left) == ("Alrik", 1)


async def test_the_order_is_changed_with_j_and_k(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("2K")
        assert [who.name for who in gm.fight.lineup] == ["Grak", "Alrik"]
        assert gm.fight.active.name == "Alrik"


async def test_every_action_is_in_the_menu_and_a_blocked_one_says_why(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("m")
        menus = ""
        for section in "1234":
            await gm.type(section)
            menus += gm.screen
        for action in gm.encounter.language.actions.values():
            is_for_few = action.granted or action.verb in (
                "escape",
                "release",
                "door",
                "use",
                "raise",
            )
            assert (title(action.title) in menus) != is_for_few
        assert "This fight has no map" in gm.screen


async def test_help_lists_the_keys_and_the_commands(home, rules):
    async with at_duel(home, rules, size=(120, 100)) as gm:
        await gm.type("?")
        assert all(binding.what in gm.screen for binding in gm.shell.pages[0].bindings())
        assert "attack TARGET" in gm.screen


async def test_the_command_line_completes_and_remembers(home, rules):
    async with at_duel(home, rules) as gm:
        before = gm.life("Grak")
        await gm.type(":dam⇥gr⇥2⏎:↑⏎")
        assert gm.life("Grak") == before - 4


async def test_an_unknown_verb_names_the_nearest(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.command("atack Grak")
        assert "Did you mean “attack”?" in gm.screen


async def test_someone_made_on_the_spot_is_kept_from_the_menu(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type(f"+Orko {LIFE[rules]}=9 ini=3⏎3m2b⏎⏎")
        assert gm.bestiary.find(rules, "creature", "Orko").values[LIFE[rules]] == 9


async def test_in_a_horde_the_actor_and_the_target_stay_in_view(home, rules):
    async with at_duel(home, rules, "add Goblin count=30 ini=5") as gm:
        await gm.type("a31")
        rows = gm.screen.partition("Roll log")[0].splitlines()
        assert any("▶" in row and "Alrik" in row for row in rows)
        assert any("»" in row and "Goblin 29" in row for row in rows)


async def test_names_that_look_like_markup_stay_text(home, rules):
    names = ("[/]", "Ork [tot]", "[@click=x]a")
    script = "\n".join(
        f"add N{n} {LIFE[rules]}=5 ini=1\nset N{n} 'name={name}'" for n, name in enumerate(names)
    )
    async with at_duel(home, rules, script) as gm:
        assert all(name in gm.screen.partition("Roll log")[0] for name in names)


async def test_the_log_is_searched_and_new_lines_do_not_move_it(home, rules):
    notes = "\n".join(f"note line {n}" for n in range(40))
    async with at_duel(home, rules, f"note the needle\n{notes}") as gm:
        await gm.type("l/needle⏎")
        assert "the needle" in gm.screen
        Encounter(home, "ford", Bestiary(home)).run("next")
        assert await gm.sees("now Grak")
        assert "the needle" in gm.screen


async def test_the_brief_log_leaves_out_the_arithmetic(home):
    async with at_duel(home, "3w6", "attack Grak roll=9 damage=5") as gm:
        assert "ANW 14" in gm.screen
        await gm.type("lb")
        assert "Alrik hits Grak" in gm.screen
        assert "ANW 14" not in gm.screen


async def test_a_turn_passed_elsewhere_cancels_the_open_attack(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("a2⏎")
        Encounter(home, "ford", Bestiary(home)).run("next")
        assert await gm.sees("moved on elsewhere")


async def test_a_failed_save_keeps_the_question_for_another_try(home, monkeypatch):
    async with at_duel(home, "3w6") as gm:
        with monkeypatch.context() as full:
            full.setattr(
                "os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
            )
            await gm.type("a2⏎9⏎5⏎")
        assert "No space left on device" in gm.screen
        assert gm["Grak"].lp == 20
        await gm.type("⏎")
        assert gm["Grak"].lp == 17


async def test_a_bug_costs_the_action_and_not_the_app(home, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    async with at_duel(home, "3w6") as gm:
        monkeypatch.setattr(
            "encounters.systems.three_d6.blow._wound", Mock(side_effect=ZeroDivisionError)
        )
        await gm.type("a2⏎9⏎")
        assert "ran into a bug" in gm.screen
        await gm.type("n")
        assert gm.fight.active.name == "Grak"


async def test_the_fight_ends_with_a_summary(home):
    async with at_duel(home, "3w6", "set Grak lp=2\nattack Grak roll=9 damage=5") as gm:
        assert "F ends the fight" in gm.screen
        await gm.type("F")
        assert "The heroes win in round 1" in gm.screen
        assert re.search(r"Alrik +12/12 +10/10 +1/1 +2 +0", gm.screen)


async def test_a_wide_terminal_gains_the_details(home, rules):
    async with at_duel(home, rules, size=(120, 40)) as gm:
        assert "dice: the table" in gm.screen
        await gm.pilot.resize_terminal(80, 24)
        await gm.type("j")
        assert "dice:" not in gm.screen
        await gm.type("i")
        assert "dice: the program" in gm.screen


async def test_a_terminal_that_is_too_small_says_so(home):
    async with at_duel(home, "3w6", size=(40, 10)) as gm:
        assert "too small" in gm.screen


async def test_the_screen_speaks_german(home, rules):
    use_language("de")
    async with at_duel(home, rules) as gm:
        await gm.command("schaden grak 2")
        assert "Runde 1 · jetzt Alrik" in gm.screen
        assert "Grak nimmt Schaden" in gm.screen


async def test_the_simulation_tries_one_foe_more_and_changes_nothing(home, monkeypatch):
    monkeypatch.setattr("tui.pages.simulation._FIGHTS", 40)
    async with at_duel(home, "3w6") as gm:
        saved = home.fight("ford").read_bytes()
        await gm.type("x")
        assert await gm.sees("(40 fights)")
        await gm.type("+")
        assert "Grak: +1." in gm.screen
        assert await gm.sees("(40 fights)")
        assert home.fight("ford").read_bytes() == saved


async def test_a_foes_defence_can_be_typed_for_one_attack(home):
    async with at_duel(home, "dsa") as gm:
        await gm.type("a2⏎9⏎tp7⏎")
        assert "Grak parries" in gm.screen


async def test_the_preview_says_what_will_blunt_an_attack(home, rules):
    async with at_duel(home, rules, "set Grak trait=Slime Slime.takes=melee:half") as gm:
        await gm.type("a")
        assert await gm.sees("Slime · half damage (melee)")
