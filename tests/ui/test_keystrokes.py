"""What the common tasks may cost in keys, Enter included."""

import pytest

from tests.ui.desk import DUEL, at_duel, at_fight


async def test_four_orks_and_the_start_take_at_most_nine_keys(home, rules):
    party = "add Hedda\nadd Jorun" if rules == "3w6" else "add Wulfhild\nadd Darian"
    async with at_fight(home, rules, party, seed=1) as gm:
        await gm.type("+4ork⏎S")
        assert gm.keys <= 9
        assert gm.fight.round == 1
        assert sorted(c.name for c in gm.fight.lineup if c.side == "foes") == [
            f"Ork {n}" for n in range(1, 5)
        ]


async def test_a_foes_attack_takes_three_keys_and_the_same_again_one(home):
    script = f"{DUEL['3w6']}\nadd Ork count=2 ini=20 group\nstart"
    async with at_fight(home, "3w6", script, seed=1) as gm:
        await gm.type("a1⏎")
        assert gm.keys <= 3
        await gm.type(".")
        attacks = [step.told[0] for step in gm.encounter.history.steps()[-2:]]
        assert [(told.actor.name, told.target.name) for told in attacks] == [
            ("Ork 1", "Alrik"),
            ("Ork 2", "Alrik"),
        ]


async def test_a_heros_3w6_attack_with_table_dice_takes_seven_keys(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("a2⏎9⏎5⏎")
        assert gm.keys <= 7
        assert gm["Grak"].lp == 20 - (3 + 1 - 1)


async def test_a_heros_dsa_attack_with_the_defence_takes_ten_keys(home):
    async with at_duel(home, "dsa", "rolls Grak table") as gm:
        await gm.type("a2⏎9⏎p8⏎5⏎")
        assert gm.keys <= 10
        assert gm["Grak"].lep == 30 - (5 + 3)


async def test_damage_by_hand_takes_four_keys(home, rules):
    async with at_duel(home, rules) as gm:
        before = gm.life("Grak")
        await gm.type("2d5⏎")
        assert gm.keys <= 4
        assert gm.life("Grak") == before - 5


async def test_next_turn_undo_and_redo_take_one_key_each(home, rules):
    async with at_duel(home, rules) as gm:
        for key, acting in zip("nur", ("Grak", "Alrik", "Grak"), strict=True):
            await gm.type(key)
            assert gm.fight.active.name == acting


async def test_one_number_of_a_creature_is_changed_from_a_fight_in_twelve_keys(home, rules):
    async with at_duel(home, rules) as gm:
        await gm.type("bork⏎" + {"3w6": "anw", "dsa": "lep"}[rules] + "17⏎⎋")
        assert gm.keys <= 12
        assert "Roll log" in gm.screen
        ork = gm.bestiary.find(rules, "creature", "Ork")
        assert ork.values[{"3w6": "anw", "dsa": "lep"}[rules]] == 17


async def test_a_tougher_copy_takes_twenty_keys_and_its_name(home):
    async with at_duel(home, "3w6") as gm:
        await gm.type("bork")
        await gm.press("ctrl+k")
        await gm.type("Blutork↓lp15anw16⏎⎋")
        assert gm.keys <= 20 + len("Blutork")
        copy, ork = (gm.bestiary.find("3w6", "creature", name) for name in ("Blutork", "Ork"))
        assert (copy.values["lp"], copy.values["anw"]) == (15, 16)
        assert copy.values["sg"] == ork.values["sg"]
        assert ork.values["lp"] != 15


MAGE = "set Alrik mu=13 kl=14 ch=14 asp=30 schips=3 spell=Aschepfeil,Nebelgriff"
PRIEST = """
    add Yann side=heroes ini=1 lp=12 anw=9
    damage Yann 8
    add Goblin count=2 ini=1
    counter Alrik KaP 20
    set Alrik manw=14 'spell=Wundschluss,Schlachtlied,Frostwoge'
"""


async def test_a_dsa_spell_with_table_dice_takes_sixteen_keys(home):
    async with at_duel(home, "dsa", MAGE) as gm:
        await gm.type("z")
        assert await gm.sees("1 Ash dart · 8 AsP (")
        await gm.type("12⏎15/12/15⏎10⏎")
        assert gm.keys <= 16
        assert gm["Grak"].lep == 30 - (10 + 2 * 2)


@pytest.mark.parametrize(
    ("keys", "needed"), [("m", 11), ("mm", 9), ("M", 7), ("i", 12), ("mi", 12)]
)
async def test_a_wuchtschlag_or_finte_takes_two_more_keys_at_most(home, keys, needed):
    async with at_duel(home, "dsa") as gm:
        await gm.type(f"a2{keys}")
        assert f"= {needed} or less" in gm.screen


async def test_the_damage_question_shows_what_is_added_and_takes_the_total(home):
    async with at_duel(home, "dsa") as gm:
        await gm.type("a2m⏎9⏎n")
        assert "1W6 + QS 3 + Wuchtschlag 2" in gm.screen
        await gm.type("=9⏎")
        assert gm["Grak"].lep == 21


@pytest.mark.parametrize(
    ("keys", "most", "seen"),
    [
        ("z1⏎9⏎4⏎", 7, "Alrik heals Yann: 4 LP."),
        ("z21 3⏎10⏎", 9, "Alrik casts “Battle hymn” on Alrik and Yann."),
        ("z32 4 5⏎10⏎5⏎", 13, "Goblin 2 goes down."),
    ],
)
async def test_3w6_spells_on_allies_and_on_three_foes(home, keys, most, seen):
    async with at_duel(home, "3w6", PRIEST, size=(120, 40)) as gm:
        await gm.type(keys)
        assert gm.keys <= most
        assert seen in gm.screen


async def test_spending_asp_takes_four_keys_and_a_level_of_furcht_five(home):
    async with at_duel(home, "dsa", MAGE) as gm:
        await gm.type("$14⏎")
        assert gm.keys <= 4 and "AsP 26" in gm.screen
        await gm.type("cfe⇥⏎")
        assert gm.keys <= 4 + 5 and gm["Alrik"].level("fear") == 1


async def test_a_check_for_all_heroes_asks_each_in_turn(home):
    async with at_duel(home, "3w6", PRIEST) as gm:
        await gm.type("P⏎kon⏎9⏎")
        assert "Yann rolls 3W6" in gm.screen
        await gm.type("11⏎")
        assert "Alrik passes" in gm.screen and "Yann fails" in gm.screen


async def test_a_schip_is_offered_after_a_roll_at_one_key(home):
    async with at_duel(home, "dsa", MAGE) as gm:
        assert "roll again" not in gm.screen
        await gm.type("a2⏎19⏎")
        assert "* roll again (Schips)" in gm.screen
        await gm.type("*9⏎n5⏎")
        assert gm["Grak"].lep == 22 and "Schips 2" in gm.screen


THREE_ACTIONS = """
    attack Grak roll=9 damage=5
    next
    attack Alrik roll=18
    next
    attack Grak roll=9 damage=1
    next
"""


@pytest.mark.parametrize("keys", ["l↑↑e21⏎", "e↑↑21⏎"])
async def test_a_die_three_actions_back_takes_nine_keys(home, keys):
    async with at_duel(home, "3w6", THREE_ACTIONS) as gm:
        await gm.type(keys)
        assert "Grak 16 → 18 LP" in gm.screen and gm["Grak"].lp == 16
        await gm.type("⏎")
        assert gm.keys <= 9
        assert (gm["Grak"].lp, gm.fight.active.name) == (18, "Grak")


async def test_a_die_that_a_later_step_now_needs_is_asked_for(home):
    async with at_duel(home, "3w6", "condition Grak Schutz vew=5\nattack Grak roll=9") as gm:
        await gm.type("l↑")
        await gm.press("delete")
        assert "Step 5" in gm.screen and "Alrik rolls 1W6" in gm.screen
        await gm.type("5⏎⏎")
        assert gm["Grak"].lp == 17


async def test_a_step_that_would_be_lost_needs_more_than_enter(home):
    async with at_duel(home, "3w6", "damage Grak 1\nattack Alrik by=Grak roll=9 damage=5") as gm:
        await gm.type("e↑220⏎⏎")
        assert "Step 5 (Grak hits Alrik: 3 LP) can no longer happen" in gm.screen
        await gm.type("!")
        assert (gm["Grak"].status, gm["Alrik"].lp) == ("down", 12)


async def test_a_round_of_six_foes_takes_eight_keys(home):
    script = (
        f"{DUEL['3w6']}\nset Alrik lp_max=99\nadd Ork count=2 ini=9\n"
        f"add Goblin count=3 ini=8 group\nstart\nnext"
    )
    async with at_fight(home, "3w6", script, seed=1) as gm:
        assert await gm.sees("→ Alrik (")
        await gm.type("y" * 6)
        assert gm.keys <= 8
        assert (gm.fight.round, gm.fight.active.name) == (2, "Alrik")


async def test_a_proposal_opens_as_a_command(home):
    async with at_duel(home, "dsa", "next") as gm:
        await gm.type(",")
        assert ": auto target=Alrik using=Weapon" in gm.screen
