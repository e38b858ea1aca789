"""What the common tasks may cost in keys, Enter included."""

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
