"""A party through a campaign: one sheet in the bestiary, and what play does on top of it."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from bestiary.library import Bestiary
from encounters.core.questions import Answer
from encounters.core.wording import Refusal
from encounters.log import feed
from encounters.log.entries import gm_entries
from encounters.party.released import Mark
from tests.contract.cast import TRIO, WORDS, Fight
from tui.pages.workspace import Workspace


def level_up(home, rules, name, **values):
    library = Bestiary(home)
    entry = library.find(rules, "creature", name)
    library.save([replace(entry, values=entry.values | values)])


@pytest.fixture
def over(fight):
    """Anna and Bodo are in the bestiary, and Anna has left a fight with 7 of 12."""
    return fight.run("keep Anna\nkeep Bodo\ndamage Anna 5\ncondition Anna cursed\nend")


def test_a_level_up_reaches_the_party_and_keeps_its_wounds(over, home, rules):
    words = WORDS[rules]
    prepared = over.another("prepared").run("party")
    level_up(home, rules, "Anna", **{words.life: 14, "actions": 2})
    for later in (over.another("later").run("party"), prepared.run("add Ork")):
        assert (later.life("Anna"), later.values("Anna")[f"{words.life}_max"]) == (9, 14)
        assert (later["Anna"].sheet.actions, later.conditions("Anna")) == (2, ["cursed"])
    assert over.reopened()["Anna"].sheet.actions == 1


def test_a_fight_under_way_keeps_its_values_until_it_is_told(fight, home, rules):
    fight.run("keep Grak\ndamage Grak 5")
    level_up(home, rules, "Grak", **{WORDS[rules].life: 20})
    assert fight.run("next").life("Grak") == 7
    assert fight.run("update Grak").life("Grak") == 15
    assert "no entry" in fight.refusal("update Anna")


def test_rounds_and_surprise_do_not_travel(fight):
    fight.run("condition Anna Segen rounds=2\nsurprise Bodo")
    for source in ("party fight", "party"):
        later = fight.another(source).run(source)
        assert later.conditions("Anna") == later.conditions("Bodo") == []
        fight.run("end" if source != "party" else "")


def test_a_hero_is_not_added_twice(over):
    assert "Anna is already in this fight" in over.another("later").run("party").refusal("add Anna")


@pytest.mark.parametrize("line", ["gruppe fight", "gruppe"])
def test_gruppe_brings_the_party(over, line):
    assert over.another("later").run(line).order == ["Anna", "Bodo"]


def test_trupp_forms_a_group(ready):
    assert ready.run("trupp Anna Bodo Vorhut")["Bodo"].group == "Vorhut"


def test_a_party_exists_before_any_fight_and_follows_its_fights(empty, home, rules):
    Workspace(home).camp("", rules).run(f"add Anna {WORDS[rules].sheet}\ndamage Anna 2")
    empty.run("party\nadd Grak ini=1 {sheet}\nset Anna ini=9\nstart\ndamage Anna 3\nend")
    camp = Workspace(home).camp("", rules)
    assert [getattr(who, WORDS[rules].life) for who in camp.fight.lineup] == [7]
    camp.run("heal Anna 4")
    assert empty.another("later").run("party").life("Anna") == 11
    with pytest.raises(Refusal, match="party's page"):
        camp.run("start")


def test_the_partys_log_tells_of_no_fight(over, home, rules):
    camp = Workspace(home).camp("", rules)
    camp.run(f"add Cora {WORDS[rules].sheet}\nremove Bodo")
    assert [entry.text for entry in feed.so_far(camp.history, gm_entries)][-3:] == [
        "Bodo joins the party.",
        "Cora joins the party.",
        "Bodo leaves the party.",
    ]


def test_two_parties_stay_apart(empty, home, rules):
    for party, hero in (("Monday", "Anna"), ("Friday", "Bodo")):
        Workspace(home).camp(party, rules).run(f"add {hero} ini=9 {WORDS[rules].sheet}")
    empty.run("party monday\nadd Grak ini=1 {sheet}\nstart\ndamage Anna 3\nend")
    assert empty.another("b").run("party Friday").order == ["Bodo"]
    monday = empty.another("c").run("party Monday")
    assert (monday.order, monday.life("Anna")) == (["Anna"], 9)


def test_two_programs_at_one_party_lose_nothing(over, home, rules):
    one, other = (Workspace(home).camp("", rules) for _ in range(2))
    one.run("heal Anna 1")
    other.run("damage Bodo 2")
    later = over.another("later").run("party")
    assert (later.life("Anna"), later.life("Bodo")) == (8, 10)


def test_a_party_of_version_1_carries_over_and_takes_a_level_up(home):
    """Hedda lost 3 and then 1 LP, and Jorun's ANW was set to 17 in the first fight."""
    home.fight("one").parent.mkdir(parents=True)
    for name, sample in (("one", "first"), ("two", "second")):
        shutil.copy(
            Path(__file__).parents[1] / "frozen" / f"party-{sample}-v1.json", home.fight(name)
        )
    level_up(home, "3w6", "Hedda", anw=18)
    later = Fight(home, "3w6").run("party")
    assert later["Hedda"].lp == later["Hedda"].lp_max - 4
    assert (later["Hedda"].sheet.anw, later["Jorun"].sheet.anw) == (18, 17)
    assert later.conditions("Hedda") == ["Fluch"]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("", Mark()),
        ("9f3a/12", Mark("9f3a", 12)),
        ("9f3a/12/1700000000.25+3", Mark("9f3a", 12, 1700000000.25)),
        ("+3", Mark()),
        ("edited/by/hand", Mark()),
    ],
)
def test_every_mark_that_an_old_party_may_hold_is_read(text, mark):
    assert Mark.read(text) == mark


def test_notes_come_from_the_entry_and_add_up(fight, home, rules):
    fight.run("keep Grak name=Brute")
    library = Bestiary(home)
    library.save([replace(library.find(rules, "creature", "Brute"), notes="flees below 5")])
    assert (
        fight.run("add Brute\nnote has the key on=Brute")["Brute"].note
        == "flees below 5\nhas the key"
    )


def test_a_supplied_number_is_asked_for_once(home):
    fight = Fight(home, "dsa").run(TRIO + "keep Anna")
    talent = {"name": "Zechen", "points": 4, "missing": ["attributes"]}
    level_up(home, "dsa", "Anna", talents=[talent])
    fight.run("update Anna")
    command = fight.encounter.language.parse("check Anna Zechen roll=5/5/5")
    pending = fight.encounter.submit(command, lambda _: True)
    fight.encounter.submit(pending.answered(Answer(pending.question.kind, word="KL/KO/KK")))
    assert (
        Bestiary(home).find("dsa", "creature", "Anna").values["talents"][0]["attributes"]
        == "KL/KO/KK"
    )


def test_a_heros_double_can_join_the_foes(over):
    later = over.another("later").run("party\nadd Anna side=foes")
    assert [who.side for who in later.state.lineup] == ["heroes", "heroes", "foes"]
