"""Using things, handing them over, and helping someone up. Everyone has 12 life."""

import pytest

from encounters.commands.things import spoils
from encounters.core.wording import use_language
from encounters.odds import odds
from tests.contract.test_counters import stock
from tests.ui.desk import DUEL, LIFE
from tests.ui.keyboard import at_fight


@pytest.fixture
def potions(fight):
    return fight.run("counter Anna Trank 2\nset Anna Trank.heal=1W6+1\ndamage Anna Bodo 8")


def test_a_potion_takes_one_and_the_action(potions):
    potions.run("use Trank damage=4")
    assert (potions.life("Anna"), potions["Anna"].actions_left) == (9, 0)
    assert stock(potions, "Anna") == [("Trank", 1, 2)]
    assert "Anna uses Trank" in potions.log(players=True)
    assert potions.run("amend damage=1").life("Anna") == 6


def test_a_potion_brings_a_friend_back_and_has_odds(potions):
    language = potions.run("damage Bodo 4").encounter.language
    plan = language.plan(language.parse("use Trank Bodo"), potions.state)
    assert odds(language.system, potions.state, plan).expected == -4.5
    assert (potions.run("use Trank Bodo damage=2").life("Bodo"), potions["Bodo"].status) == (
        3,
        "active",
    )


def test_a_thing_can_harm_and_set_a_condition(fight):
    fight.run("counter Anna Öl 1 harm=1W6 effect='ölig rounds=2'\nuse Öl Grak damage=5")
    assert (fight.life("Grak"), fight.conditions("Grak")) == (7, ["ölig"])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("use Elixier", "Elixier"),
        ("counter Anna Seil 1\nuse Seil", "Using Seil does nothing"),
        ("spend Anna Trank 2\nuse Trank", "no Trank left"),
        ("give Anna Trank count=3 to=Bodo", "only 2 Trank, not 3"),
        ("give Anna Harfe to=Bodo", "carries no “Harfe”"),
        ("give Anna Trank to=Anna", "already"),
        ("raise Bodo", "does not apply to Bodo"),
        ("map hex\nplace Anna 1,1\nplace Bodo 5,5\nuse Trank Bodo", "not stand next to Bodo"),
    ],
)
def test_what_is_not_there_is_named_and_changes_nothing(potions, line, why):
    assert why in potions.refusal(line)


def test_given_points_keep_what_they_do_and_none_is_lost(potions):
    potions.run("give Anna Trank to=Bodo\ngive Anna Trank an=Bodo")
    assert (stock(potions, "Bodo"), potions["Anna"].actions_left) == ([("Trank", 2, 2)], 1)
    assert potions.run("next\nuse Trank damage=1").life("Bodo") == 6


def test_money_has_no_maximum_also_through_the_party(fight):
    fight.run("counter Anna Grak Gold 25 max=none\nregain Anna Gold 10\nstatus Grak dead\nend")
    fight.run("give Grak Gold count=25 to=Anna")
    assert stock(fight.another("later").run("party\nrest"), "Anna") == [("Gold", 60, None)]


def test_loot_never_changes_the_weapon_in_hand(fight):
    fight.run("set Grak weapon=Dagger\ndrop Bodo weapon")
    before = [fight.values(name) for name in ("Anna", "Bodo")]
    fight.run("give Grak Dagger to=Bodo\ngive Grak Weapon to=Anna")
    assert fight.values("Anna") == before[0]
    assert [w.name for w in fight["Anna"].sheet.weapons] == ["Weapon", "Weapon 2"]
    assert [w.name for w in fight["Bodo"].sheet.weapons] == ["Bare hands", "Dagger"]


def test_a_looted_weapon_keeps_its_qs_and_takes_its_new_owners_skill(table):
    script = """
        add A side=heroes ini=2 lep=9 at=15 pa=9 aw=5
        add B ini=1 lep=9 weapon=Säbel at=8 qs=2 armour=Fell rs=1"""
    fight = table("dsa", f"{script}\ngive B Säbel to=A\ngive B Fell to=A")
    sabre = fight["A"].sheet.weapons[1]
    assert (sabre.qs, sabre.at, sabre.pa, fight.values("A")["rs_now"]) == (2, 15, 9, 0)


def test_helping_up_takes_the_helpers_action(fight):
    fight.run("condition Bodo prone\nraise Bodo")
    assert (
        fight.conditions("Bodo"),
        fight["Anna"].actions_left,
        fight.run("next")["Bodo"].actions_left,
    ) == ([], 0, 1)


def test_drinking_takes_four_keys_with_its_die(home, rules):
    gm = at_fight(
        home, rules, f"{DUEL[rules]}\nstart\ncounter Alrik Trank 2 heal=1W6\ndamage Alrik 6"
    )
    before = getattr(gm["Alrik"], LIFE[rules])
    assert "U use a thing" in gm.type("")
    gm.type("U⏎4⏎")
    assert getattr(gm["Alrik"], LIFE[rules]) == before + 4


def test_after_the_fight_a_key_gives_what_the_fallen_carry(home, rules):
    script = f"{DUEL[rules]}\nstart\ncounter Grak Gold 12 max=none\nstatus Grak dead\nend"
    gm = at_fight(home, rules, script)
    assert "12 Gold" in gm.type("G")
    assert "Alrik takes 12 Gold from Grak" in gm.type("k1")
    assert "Gold 12" in gm.type("⎋")


def test_after_the_fight_z_casts_a_healing_spell(home, rules):
    spell = {"3w6": "manw=12 spell=Balsam", "dsa": "asp=9 spell=Balsam Balsam.time=3"}[rules]
    gm = at_fight(
        home, rules, f"{DUEL[rules]}\nset Alrik {spell} Balsam.heal=3\nstart\ndamage Alrik 4\nend"
    )
    before = getattr(gm["Alrik"], LIFE[rules])
    gm.type({"3w6": "z⏎5⏎", "dsa": "z⏎5 5 5⏎"}[rules])
    assert getattr(gm["Alrik"], LIFE[rules]) == before + 3


def test_players_can_roll_their_own_night_and_by_a_setting_their_wear(home):
    home.rules("dsa").parent.mkdir(parents=True)
    home.rules("dsa").write_text("[quality]\ntable_rolls_wear = true")
    hero = "add A side=heroes ini=2 lep=30 at=9 qs=3\nadd B ini=1 lep=9"
    gm = at_fight(home, "dsa", f"{hero}\nstart\nattack B roll=19\ndamage A 6")
    gm.type("F2⏎N4⏎")
    assert (gm["A"].sheet.weapons[0].qs, gm["A"].lep) == (2, 28)


def test_what_is_part_of_a_beast_is_no_loot(table, rules):
    fight = table(rules, "add Wolf\nadd Ork\ndamage foes 99")
    owners = {each.owner.name for each in spoils(fight.encounter.system.layout, fight.state)}
    assert owners == {"Ork"}


@pytest.mark.parametrize(
    ("code", "kept"),
    [("en", {"Club", "Greatsword", "Tree trunk"}), ("de", {"Keule", "Zweihänder", "Baumstamm"})],
)
def test_the_starter_beasts_leave_only_what_they_held(table, rules, code, kept):
    use_language(code)
    beasts = "Boar, Troll, Giant spider, Bog corpse, Bear, Dragon, Wolf, Ogre"
    fight = table(rules, f"add {beasts}\nstatus foes dead")
    names = {each.piece.name for each in spoils(fight.encounter.system.layout, fight.state)}
    assert names and names <= kept
