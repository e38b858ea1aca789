"""Adding, removing, keeping, and the party."""

import pytest

from bestiary.library import Bestiary
from encounters.table.encounter import Encounter


def test_an_entry_comes_with_its_sheet_and_side(empty, home):
    entry = Bestiary(home).creature(empty.encounter.system, "Ork")
    ork = empty.run("add ork")["Ork"]
    assert (ork.sheet, ork.side, ork.entry) == (entry.sheet, "foes", "Ork")


def test_values_change_the_copy_and_keep_the_rest(empty):
    empty.run("add Wolf\nadd Wolf {life}=99 side=heroes")
    assert (empty.life("Wolf 2"), empty["Wolf 2"].side) == (99, "heroes")
    assert empty["Wolf 2"].sheet.weapons == empty["Wolf"].sheet.weapons


def test_an_entrys_name_brings_the_entry_however_many_values_come_with_it(empty):
    empty.run("add Ork\nadd Ork {sheet}")
    assert (empty["Ork 2"].entry, empty.life("Ork 2")) == ("Ork", 12)
    assert empty["Ork 2"].sheet.armour == empty["Ork"].sheet.armour != ()


def test_a_blank_one_has_only_what_is_typed(empty):
    ork = empty.run("add Ork blank {sheet}")["Ork"]
    assert (ork.entry, ork.side, ork.sheet.armour, len(ork.sheet.weapons)) == ("", "foes", (), 1)


def test_someone_can_join_already_hurt(empty):
    values = empty.run("add Wolf {life}=2 {life}_max=9").values("Wolf")
    assert (values[empty.words.life], values[f"{empty.words.life}_max"]) == (2, 9)


@pytest.mark.parametrize("line", ["add Ork count=3", "add 3 Ork", "add 3x ork", "neu Ork Anzahl=3"])
def test_copies_are_numbered(empty, line):
    assert empty.run(line).order == ["Ork 1", "Ork 2", "Ork 3"]


def test_a_given_name_keeps_the_entry_from_the_players(empty):
    empty.run("add Orkhäuptling name=Stranger count=2 ini=1\nstart")
    assert "In it: Stranger 1 and Stranger 2.\n" in empty.log(players=True)
    assert "Ork" not in empty.log(players=True)


def test_an_initiative_given_on_joining_leaves_the_entrys_dice_for_later_fights(empty):
    wolf = empty.run("add Wolf ini=3\nstart")["Wolf"]
    assert wolf.initiative == 3
    assert "W6" in wolf.sheet.ini


def test_an_unknown_creature_names_the_nearest_and_how_to_make_one(empty):
    why = empty.refusal("add Gobiln")
    assert "“Goblin”" in why
    assert f"{empty.words.life}=" in why


def test_a_beginning_of_several_entries_lists_them(empty):
    assert "fits several: Ork, " in empty.refusal("add Or")


def test_a_handle_is_not_given_out_again(ready):
    assert ready.run("remove Grak\nadd Wolf")["Wolf"].id == 4


def test_keep_puts_a_creature_into_the_bestiary(ready):
    later = ready.run("damage Grak 5\nkeep Grak name=Grottenschrat").another("later")
    assert later.run("add Grottenschrat")["Grottenschrat"].sheet == ready["Grak"].sheet
    assert later.life("Grottenschrat") == 12


def test_keep_replaces_an_entry_only_when_told_to(ready):
    assert "replace" in ready.refusal("keep Grak name=Ork")
    assert ready.run("keep Grak name=Ork replace").run("add Ork").life("Ork") == 12


def test_a_refused_script_keeps_nothing(ready, home):
    ready.refusal("keep Grak\nnonsense")
    assert not home.bestiary.exists()


def test_the_party_is_the_living_heroes_of_the_fight_that_ended_last(fight):
    fight.run("condition Anna cursed {skill}=-1\nstatus Bodo dead\nend")
    later = fight.another("later").run("party")
    assert (later.order, later.conditions("Anna")) == (["Anna"], ["cursed"])
    later.run("add Wolf ini=1\nstart\ndamage Anna 2\nend")
    assert fight.another("last").run("party").life("Anna") == 10


def test_a_prepared_fight_can_bring_its_party_up_to_date(fight):
    later = fight.another("later").run("party fight\nmap hex\nplace Anna 2,2")
    fight.run("damage Anna 4\nend")
    later.run("party")
    assert (later.order, later.life("Anna"), later["Anna"].position) == (
        ["Anna", "Bodo"],
        8,
        (2, 2),
    )


def test_a_duration_from_a_paused_fight_still_runs_out(fight):
    fight.run("condition Anna slow until_end=Grak")
    later = fight.another("later").run("party fight\nstart\nnext\nnext")
    assert later.conditions("Anna") == []


def test_with_no_ended_fight_there_is_no_party(fight):
    assert "no party with heroes" in fight.another("later").refusal("party")


def test_a_demo_neither_takes_the_party_nor_leaves_one(empty, home, rules):
    hero = "Hedda" if rules == "3w6" else "Borm"
    empty.run(f"add {hero} ini=1\nstart\nset {hero} {{life}}=1\nend")
    demo = Encounter(home, "demo", Bestiary(home), rules=rules, demo=True)
    demo.run(f"add {hero} ini=1\nstart\nend")
    assert getattr(demo.fight.lineup[0], empty.words.life) > 1
    assert empty.another("later").run("party").life(hero) == 1


def test_a_full_rest_mends_the_heroes_and_a_short_one_gives_points(fight):
    fight.run("damage heroes foes 12\ncondition Anna cursed\nend\nrest points=2")
    assert (fight.life("Anna"), fight["Anna"].status) == (2, "active")
    assert fight.conditions("Anna") == ["cursed"]
    fight.run("rest")
    assert (fight.life("Bodo"), fight.life("Grak"), fight.conditions("Anna")) == (12, 0, [])


def test_nobody_rests_in_mid_fight(fight):
    assert "force" in fight.refusal("rest")
