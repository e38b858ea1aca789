"""The party's file is the one truth about its heroes. Everyone has 12 life."""

import json
import shutil

import pytest
from msgspec.structs import replace

from bestiary.library import Bestiary
from encounters.core.wording import Refusal
from tests.contract.cast import WORDS, Fight
from tests.contract.test_counters import stock
from tests.contract.test_party import level_up
from tests.storage.test_frozen import FROZEN
from tui.pages.workspace import Workspace

BEGIN = "party\nadd Grak ini=1 {sheet}\nstart\n"


@pytest.fixture
def over(fight):
    """Anna has left a fight with 7."""
    return fight.run("keep Anna\nkeep Bodo\ndamage Anna 5\nend")


@pytest.fixture
def camp(home, rules):
    return lambda script="", name="": _camp(home, rules, name, script)


def _camp(home, rules, name, script):
    """Each hero's life, after a script on the party's page."""
    page = Workspace(home).camp(name, rules)
    if script:
        page.run(script.format_map(WORDS[rules]._asdict()))
    return {who.name: getattr(who, WORDS[rules].life) for who in page.fight.lineup}


def test_an_old_fight_or_a_copy_of_it_rolls_nothing_back(over, home, camp):
    camp("heal Anna 5")
    home.copy("fight", "copy")
    for name in ("fight", "copy"):
        over.another(name).run("note later").run("undo\nundo").run("redo")
    assert camp()["Anna"] == 12


def test_a_copy_books_only_what_happens_in_it(over, home, camp):
    home.copy("fight", "copy")
    over.another("copy").run("undo\ndamage Anna 1\nend")
    assert camp()["Anna"] == 6


def test_a_copy_that_is_played_from_its_start_books_all(over, home, camp):
    home.copy("fight", "copy")
    copy = over.another("copy").run("undo\n" * 5 + "start")
    assert copy.life("Anna") == 7
    copy.run("damage Anna 2\nend")
    assert camp()["Anna"] == 5


def test_deleting_or_damaging_a_fight_heals_nobody(over, home, camp):
    over.another("two").run(BEGIN + "damage Anna 1\nend")
    home.discard("fight")
    home.fight("two").write_text("{")
    assert camp()["Anna"] == 6


def test_an_undo_or_a_correction_books_the_difference_and_says_so(over, camp):
    camp("damage Anna 1")
    assert "Anna 6 → 9" in over.run("amend step=7 2").encounter.take_notices()[0]
    assert "Anna 9 → 11" in over.run("undo\nundo").encounter.take_notices()[0]
    assert camp()["Anna"] == 11


def test_of_two_fights_at_once_both_count_and_undo_gives_back_only_what_was_taken(over, camp):
    one, two = (over.another(name).run(BEGIN) for name in ("one", "two"))
    one.run("damage Anna 4\ncondition Anna cursed\nend")
    two.run("damage Anna 6\nend")
    assert camp()["Anna"] == 0
    two.run("undo")
    later = over.another("later").run("party")
    assert (later.life("Anna"), later["Anna"].status, later.conditions("Anna")) == (
        3,
        "active",
        ["cursed"],
    )


def test_a_prepared_fight_shows_the_party_now_with_what_was_prepared_on_top(ready, camp):
    ready.run("damage Anna 1\ncondition Anna blessed rounds=2\nhide Bodo")
    ready.another("first").run(
        "add Anna side=heroes ini=3 {sheet}\nadd Wolf ini=1\nstart\ndamage Anna 5\nend"
    )
    ready.encounter.refresh()
    assert (ready.life("Anna"), ready.conditions("Anna")) == (6, ["blessed"])
    ready.run("start\nend")
    assert camp() == {"Anna": 6, "Bodo": 12}


@pytest.mark.parametrize("way", ["remove Anna", "side Anna foes", "status Anna fled"])
def test_a_hero_who_leaves_keeps_wounds_and_place(over, camp, way):
    over.another("two").run(f"{BEGIN}damage Anna 2\n{way}\nend")
    assert camp() == {"Anna": 5, "Bodo": 12}


def test_a_hero_who_comes_back_has_their_wounds(over, camp):
    two = over.another("two").run(f"{BEGIN}damage Anna 2\nremove Anna\nadd Anna")
    assert two.life("Anna") == 5
    two.run("damage Anna 1\nend")
    assert camp()["Anna"] == 4


def test_a_hero_who_sits_a_fight_out_is_not_brought_back(over, camp):
    two = over.another("two").run("party\nremove Anna")
    camp("add Cora {sheet}")
    assert two.reopened().order == ["Bodo", "Cora"]
    assert camp()["Anna"] == 7


def test_a_hero_who_left_the_party_leaves_prepared_fights_and_the_log_says_so(over, camp):
    two = over.another("two").run("party")
    camp("remove Bodo")
    assert two.run("note go").order == ["Anna"]
    assert "Bodo has left the party" in two.log()
    over.run("heal Bodo 1\nundo\nundo").run("redo")
    assert list(camp()) == ["Anna"]


def test_a_rename_anywhere_keeps_the_hero(over, home, rules, camp):
    two = over.another("two").run(BEGIN + "rename Anna Annika\ndamage Annika 1")
    camp("rename Bodo Bob")
    two.run("damage Bodo 2\nend")
    library = Bestiary(home)
    entry = library.find(rules, "hero", "Anna")
    library.save([replace(entry, name="Ann")], remove=[entry])
    level_up(home, rules, "Ann", **{WORDS[rules].life: 14})
    assert camp() == {"Annika": 8, "Bob": 10}


def test_a_guests_wounds_go_to_their_own_party(over, camp):
    camp("add Cora ini=3 {sheet}", "Friday")
    over.another("two").run("party -\nadd Cora\nadd Grak ini=1 {sheet}\nstart\ndamage Cora 2\nend")
    assert (camp(name="Friday"), list(camp())) == ({"Cora": 10}, ["Anna", "Bodo"])


def test_neither_a_copied_file_nor_a_fights_name_changes_the_party(over, home, rules, camp):
    camp("add Cora {sheet}", "fight")
    folder = home.parties / rules
    shutil.copy(folder / "_.json", folder / "_ (conflict).json")
    assert (
        over.another("a").run("party").order
        == over.another("b").run("party fight").order
        == ["Cora"]
    )


def test_a_correction_reads_what_the_fight_read(over, home, rules, camp):
    two = over.another("two").run(BEGIN + "damage Anna 1\nset Anna weapon=Dagger\nend")
    before = two.state
    level_up(home, rules, "Anna", actions=3)
    camp("damage Anna 2")
    assert two.run("amend step=1").state == before
    assert two.run("amend step=2 ini=2").life("Anna") == 6
    assert (two["Anna"].sheet, camp()["Anna"]) == (before.lineup[0].sheet, 4)


def test_striking_the_step_that_took_in_the_party_keeps_its_state(over, camp):
    two = over.another("two").run("party\nadd Grak ini=1 {sheet}")
    camp("damage Anna 2")
    two.run("note here\nstart\nend\nstrike step=3")
    assert (two.life("Anna"), camp()["Anna"]) == (5, 5)


def test_a_fight_that_is_started_again_books_both_times(over, camp):
    camp("heal Anna 1")
    assert over.run("start").life("Anna") == camp()["Anna"] == 8
    over.run("damage Anna 2\nend")
    assert camp()["Anna"] == 6


def test_the_party_page_leaves_a_booking_to_its_fight_but_corrects_around_it(over, camp):
    camp("heal Anna 1")
    over.another("two").run(BEGIN + "damage Anna 3\nend")
    for line in ("undo", "strike step=3", "amend step=3 2"):
        with pytest.raises(Refusal, match="came from a fight"):
            camp(line)
    assert camp("amend step=2 4")["Anna"] == 8


def test_a_damaged_party_stops_the_command_and_its_backup_loses_no_fight(over, home, rules, camp):
    running = over.another("two").run(BEGIN + "damage Anna 1")
    over.another("three").run(BEGIN + "damage Anna 2\nend")
    path = home.parties / rules / "_.json"
    path.write_text("{")
    with pytest.raises(Refusal, match=r"_\.json\.bak"):
        over.another("four")
    assert "_.json.bak" in running.reopened().run("next").refusal("end")
    shutil.copy(path.with_suffix(".json.bak"), path)
    assert camp()["Anna"] == 5


def test_a_party_that_cannot_be_written_catches_up_later(over, home, rules, camp):
    two = over.another("two").run(BEGIN + "damage Anna 1")
    (blocker := home.parties / rules / "._.json.tmp").mkdir()
    assert "at the next start" in two.run("end").encounter.take_notices()[0]
    blocker.rmdir()
    assert camp()["Anna"] == 6


def test_undo_takes_back_what_was_kept_and_redo_keeps_it_again(fight, home, rules):
    def kept():
        return Bestiary(home).find(rules, "creature", "Grak").values.get("actions", 1)

    fight.run("keep Grak").run("set Grak actions=2\nkeep Grak replace")
    assert [kept(), fight.run("undo") and kept(), fight.run("redo") and kept()] == [2, 1, 2]
    level_up(home, rules, "Grak", actions=5)
    assert "edited since" in fight.run("undo").encounter.take_notices()[0]
    assert kept() == 5


def test_undo_takes_back_a_kept_manoeuvre(home):
    fight = Fight(home, "dsa", seed=1).run("add A ini=2 {sheet}\nadd B ini=1 {sheet}\nstart")
    assert (
        "Trip" in fight.run("improvise Trip target=B condition=prone keep").encounter.system.actions
    )
    assert "Trip" not in fight.run("undo").encounter.system.actions


def test_a_bestiary_that_cannot_be_written_saves_nothing(fight, home):
    (home.root / ".bestiary.json.tmp").mkdir()
    assert "Nothing has changed" in fight.refusal("damage Grak 1\nkeep Grak")
    assert fight.reopened().life("Grak") == 12


def test_a_note_does_not_repeat_those_before_it(fight, home):
    fight.run("".join(f"note on=Anna {n} {'x' * 100}\n" for n in range(300)))
    assert len(fight.reopened()["Anna"].note.splitlines()) == 300
    assert home.fight("fight").stat().st_size < 300 * 1000


def test_scripts_do_what_the_party_page_and_the_home_screen_do(over, cli, rules):
    def life(*more):
        (anna, *_) = json.loads(cli("party", "show", "--json", "--rules", rules, *more).out)[
            "combatants"
        ]
        return anna["values"][WORDS[rules].life]

    assert cli("party", "run", "-", "--rules", rules, stdin="heal Anna 2").status == 0
    for words in (("copy", "fight", "b"), ("rename", "b", "c"), ("delete", "fight")):
        assert cli(*words).status == 0
    assert [each["name"] for each in json.loads(cli("list", "--json").out)] == ["c"]
    assert life() == 9
    cli(
        "party",
        "run",
        "--party",
        "Friday",
        "--rules",
        rules,
        stdin=f"add Cora {WORDS[rules].sheet}",
    )
    assert (life(), life("--party", "-")) == (12, 9)
    assert (
        "Did you mean “Friday”" in cli("party", "show", "--party", "Fryday", "--rules", rules).err
    )


def test_undoing_the_gift_that_made_a_counter_leaves_what_came_later(over, home, rules, camp):
    two = over.another("two").run(BEGIN + "counter Anna Gold 12 max=none\nend")
    camp("regain Anna Gold 100")
    two.run("undo")
    assert stock(over.another("later").run("party"), "Anna") == [("Gold", 100, None)]


def weapons(fight, name):
    later = fight.another(f"look {len(fight.encounter.home.fights())}").run("party")
    return [(each.name, getattr(each, "qs", None)) for each in later[name].sheet.weapons]


def test_two_finds_of_one_name_stay_two(over):
    one, two = (over.another(name).run(BEGIN + "set Grak weapon=Dagger\nend") for name in "ab")
    for fight in (one, two):
        fight.run("give Grak Dagger to=Anna")
    _, (first, qs), (second, same) = weapons(over, "Anna")
    assert (first, second, qs) == ("Dagger", "Dagger 2", same)
    two.run("undo")
    assert weapons(over, "Anna")[1:] == [("Dagger", qs)]


def test_undoing_a_loan_that_came_back_changes_nothing_and_says_so(over, camp):
    camp("set Anna weapon=Dagger")
    before = sorted(weapons(over, "Anna"))
    two = over.another("two").run(BEGIN + "give Anna Dagger to=Bodo\nend")
    camp("give Bodo Dagger to=Anna")
    assert "Bodo no longer had Dagger" in " ".join(two.run("undo").encounter.take_notices())
    assert sorted(weapons(over, "Anna")) == before


def test_a_correction_before_a_second_start_is_booked_once(over, camp):
    over.run("start\nend").run("amend step=7 7")
    assert over.life("Anna") == camp()["Anna"] == 5


def test_a_copy_from_outside_stays_one_when_its_original_is_renamed(over, home, camp):
    shutil.copy(home.fight("fight"), home.fight("b"))
    home.rename("fight", "c")
    over.another("b").run("undo")
    over.another("c").run("amend step=7 2")
    assert camp()["Anna"] == 10


def test_a_script_that_spells_a_hero_out_again_does_not_heal_them(over, camp):
    over.another("two").run(
        "add Anna side=heroes ini=3 {sheet}\nadd Grak ini=1 {sheet}\nstart\nend"
    )
    over.another("three").run("add Bodo side=foes ini=3\nadd Anna\nstart\nstatus Bodo dead\nend")
    assert camp() == {"Anna": 7, "Bodo": 12}
    assert over.another("four").run("party").order == ["Anna", "Bodo"]


def test_a_level_up_that_comes_two_ways_counts_once(over, home, rules, camp):
    two = over.another("two").run(BEGIN + "set Anna {life}_max=14")
    level_up(home, rules, "Anna", **{WORDS[rules].life: 14})
    two.run("end")
    assert camp()["Anna"] == 9


def test_amending_how_a_hero_joined_a_fight_of_version_1_reads_no_party(home):
    for name, sample in (("one", "first"), ("two", "second")):
        home.fight(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FROZEN / f"party-{sample}-v1.json", home.fight(name))
    for name in ("one", "two"):
        fight = Fight(home, "3w6", name, seed=1)
        before = [(who.name, who.lp) for who in fight.state.lineup]
        assert [
            (who.name, who.lp) for who in fight.run("amend step=1 force").state.lineup
        ] == before
