"""The form on entries and combatants, driven through the shell without a terminal."""

from random import Random

import pytest
from msgspec.structs import replace

from bestiary import library
from bestiary.entry import Entry, kinds
from bestiary.library import Bestiary
from encounters.commands.language import Command
from encounters.core.model.patches import patch_between
from encounters.core.wording import use_language
from encounters.table.encounter import Encounter
from tests.ui.desk import DUEL
from tests.ui.keyboard import Keyboard, at_fight
from tui.kit.keys import Intent
from tui.kit.page import Page
from tui.pages.bestiary.browser import BestiaryPage
from tui.pages.bestiary.cells import form_rows
from tui.pages.bestiary.combatant_form import CombatantForm
from tui.pages.bestiary.draft import Draft
from tui.pages.bestiary.explanations import explanation
from tui.pages.home import HomePage
from tui.pages.workspace import Workspace


def browsing(home, rules="3w6"):
    gm = Keyboard()
    gm.open(BestiaryPage(gm, Bestiary(home), rules))
    return gm


def stored(home, name, rules="3w6"):
    return Bestiary(home).find(rules, "creature", name)


def test_a_heros_value_is_raised_from_the_home_screen_in_twelve_keys(home):
    gm = Keyboard()
    gm.open(HomePage(gm, Workspace(home, Random(1))))
    for keys in ("bhed⏎anw16⏎", "b⇥wulf⏎mu15⏎"):
        assert len(keys) <= 12
        gm.type(keys + "⎋")
    assert stored(home, "Hedda").values["anw"] == 16
    assert stored(home, "Wulfhild", "dsa").values["mu"] == 15


@pytest.mark.parametrize("keys", ["lp14zäh12anw14", "lp 14 zäh 12 anw 14"])
def test_enter_after_the_name_goes_on_to_the_quick_entry(home, keys):
    gm = browsing(home)
    gm.type("✚2Tessa⏎")
    assert stored(home, "Tessa") is None
    gm.type(keys + "⏎")
    assert stored(home, "Tessa").values == {"lp": 14, "zaeh": 12, "anw": 14}


def test_a_new_dsa_hero_has_three_schips_and_a_new_creature_none(home):
    gm = browsing(home, "dsa")
    gm.type("✚2Tessa⏎lep30⏎")
    assert stored(home, "Tessa", "dsa") is None
    gm.press("ctrl+s")
    gm.type("✚1Olm⏎lep30")
    gm.press("ctrl+s")
    assert stored(home, "Tessa", "dsa").values == {"lep": 30, "schips": 3}
    assert stored(home, "Olm", "dsa").values == {"lep": 30}


def test_whoever_goes_through_a_new_entry_with_enter_stays_in_it(home):
    gm = browsing(home)
    gm.type("✚2Tessa⏎12⏎13⏎14⏎anw15⏎2⏎")
    assert (stored(home, "Tessa"), len(gm.pages)) == (None, 2)
    assert "That was the last field" in gm.type("notes⏎")
    gm.type("1")
    assert stored(home, "Tessa").values == {"lp": 12, "zaeh": 13, "ini": "14", "anw": 15, "bk": 2}


@pytest.mark.parametrize("keys", ["✚2Tessa⏎⏎", "✚2Tessa⏎lp9⏎", "✚2Tessa⏎anw9⏎", "✚3Pike⏎3⏎"])
def test_enter_saves_no_unfinished_new_entry(home, keys):
    gm = browsing(home)
    assert "ctrl+s save" in gm.type(keys) and not home.bestiary.exists()
    gm.press("ctrl+s")
    assert home.bestiary.exists() and len(gm.pages) == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_fields_lie_on_a_grid_beside_the_stat_block(home, rules, language):
    use_language(language)
    bestiary = Bestiary(home)
    system = bestiary.system(rules)
    draft = Draft(system, Entry(rules=rules, name="X"), bestiary)
    for slot in system.layout.slots:
        rows = form_rows(draft, draft.add(slot, slot.blank("Y")), "", 49)
        assert {(cell.x, cell.indent) for row in rows for cell in row.cells} <= {
            *((x, 6) for x in (0, 12, 24, 36)),
            *((x, 15) for x in (0, 24)),
        }
    life = "LP" if rules == "3w6" else "LeP"
    screen = browsing(home, rules).type(f"wolf⏎{life}77")
    assert any(f"{life} 77" in line.partition("│")[2] for line in screen.splitlines())


def test_a_variants_changes_are_shown_and_taken_in_german(home):
    use_language("de")
    gm = browsing(home)
    screen = gm.type("untot⏎")
    assert "zäh+=10" in screen and "zaeh" not in screen
    gm.press("end")
    gm.type(" lp+=1⏎")
    assert "LP +1" in gm.type("")


def test_plus_finds_any_gear_and_asks_the_kind_of_a_new_name(home):
    gm = browsing(home)
    assert "What is “Brew”?" in gm.type("✚1Olm⏎kon16++ Leder⏎+Brew⏎")
    gm.type("53")
    gm.press("ctrl+s")
    assert stored(home, "Olm").values == {
        "kon": 16,
        "armour": [{"name": "Leather", "rs": 1, "tv": 1}],
        "counters": [{"name": "Brew", "max": 3}],
    }


def test_plus_stays_a_sign_in_dice_and_numbers(home):
    browsing(home).type("✚1Olm⏎4ini9+1W6+Zahn⏎1sb+2⏎")
    values = stored(home, "Olm").values
    assert values == {"lp": 4, "ini": "9+1W6", "weapons": [{"name": "Zahn", "sb": 2}]}


def test_a_number_after_letters_that_name_no_field_lands_nowhere(home):
    gm, before = browsing(home), stored(home, "Wolf")
    assert "No field is called “anx”" in gm.type("wolf⏎anx15")
    gm.type("⌫w7⏎")
    assert stored(home, "Wolf").values == before.values | {"anw": 7}


def test_a_taken_name_is_reported_as_it_is_typed_and_can_be_opened(home):
    gm, before = browsing(home), stored(home, "Wolf")
    assert "There already is an entry called “Wolf”." in gm.type("✚1wolf")
    gm.type("⏎2lp9⏎")
    assert stored(home, "Wolf").values == before.values | {"lp": 9}


def test_a_taken_name_can_be_replaced(home):
    browsing(home).type("✚1wolf⏎3lp9anw8⏎")
    assert stored(home, "Wolf").values == {"lp": 9, "anw": 8}


@pytest.mark.parametrize(
    ("rules", "keys"),
    [("3w6", "ork⏎vew3"), ("3w6", "ork⏎+platte⏎"), ("dsa", "wulfhild⏎+plattenp⏎")],
)
def test_what_excludes_each_other_is_pointed_out_at_once(home, rules, keys):
    gm = browsing(home, rules)
    assert "Does not fit together" not in gm.type(keys[: keys.index("⏎") + 1])
    assert "Does not fit together" in gm.type(keys[keys.index("⏎") + 1 :])


def test_a_talent_says_whether_it_has_an_effect(home):
    gm = browsing(home)
    assert "counts for: range" in gm.type("wolf⏎+long shot⏎")
    assert "no effect on the rules" in gm.type("+Howling⏎4")


def test_a_condition_is_picked_from_a_list_in_the_users_language(home):
    use_language("de")
    gm = browsing(home)
    assert "geschützt" in gm.type("wolf⏎+Heulen⏎2effekt ")
    assert "Effekt abgehärtet" in gm.type("1")
    assert "Effekt abgehärtet" in gm.type("⏎")
    use_language("en")
    assert "effect hardened" in gm.type("")


@pytest.mark.parametrize("keys", ["effectfear xyz=1", "attributesMU/KL"])
def test_a_spell_that_set_would_refuse_is_not_saved(home, keys):
    gm = browsing(home, "dsa")
    assert "!" in gm.type(f"wolf⏎+Howl⏎4{keys}⏎")
    assert not home.bestiary.exists()


def test_two_programs_lose_neither_change(home):
    one, other = browsing(home), browsing(home)
    one.type("wolf⏎lp9rd4+Leder⏎")
    other.type("wolf⏎anw16sb5+Dolch⏎⏎")
    one.type("⏎")
    values = stored(home, "Wolf").values
    assert (values["lp"], values["anw"], len(values["armour"])) == (9, 16, 1)
    assert [(w["rd"], w.get("sb", 0)) for w in values["weapons"]] == [(4, 5), (1, 0)]


def test_a_change_saved_just_before_the_form_gets_the_lock_is_kept(home, monkeypatch):
    one, other, locked = browsing(home), browsing(home), library.locked

    def overtaken(path):
        monkeypatch.setattr(library, "locked", locked)
        other.type("wolf⏎anw16⏎")
        return locked(path)

    monkeypatch.setattr(library, "locked", overtaken)
    one.type("wolf⏎lp9⏎")
    assert (stored(home, "Wolf").values["lp"], stored(home, "Wolf").values["anw"]) == (9, 16)


def test_an_edit_survives_the_other_program_going_back_to_the_starter_entry(home):
    one, other, before = browsing(home), browsing(home), stored(home, "Wolf")
    other.type("wolf⏎anw16⏎")
    one.type("wolf⏎lp9")
    other.press("ctrl+u")
    one.type("⏎")
    assert stored(home, "Wolf").values == before.values | {"lp": 9}


def test_the_same_field_changed_by_both_takes_a_second_enter(home):
    one, other = browsing(home), browsing(home)
    one.type("wolf⏎lp9")
    other.type("wolf⏎lp8anw16⏎")
    assert "meanwhile entered LP 8" in one.type("⏎")
    assert stored(home, "Wolf").values["lp"] == 8
    one.type("⏎")
    assert (stored(home, "Wolf").values["lp"], stored(home, "Wolf").values["anw"]) == (9, 16)


def test_an_import_that_brought_nothing_is_not_what_undo_takes_back(home):
    gm, before = browsing(home), stored(home, "Wolf")
    gm.type("wolf⏎lp9⏎")
    gm.paste('rules = "3w6"\nname = "Ork"\nlp = 1\n')
    gm.type("⏎")
    gm.press("ctrl+u")
    assert stored(home, "Wolf") == before


def test_every_field_has_a_place_and_explains_itself(home, rules):
    bestiary = Bestiary(home)
    system = bestiary.system(rules)
    for kind in kinds(system):
        draft = Draft(system, Entry(rules=rules, kind=kind, name="X"), bestiary)
        if draft.is_being:
            keys = [place.key for place in draft.places() if place.part == "record"]
            assert sorted(keys) == sorted(system.layout.fields)
            for slot in system.layout.slots:
                draft.add(slot, slot.blank("Y"))
        assert [place for place in draft.places() if not explanation(draft, place)] == []


class Edited(Intent):
    pairs: tuple[str, ...]
    sheet: str
    renamed: str = ""


class Beneath(Page):
    edited = None

    def apply(self, intent):
        self.edited = intent

    def frame(self, width, height):
        return {}


def editing(home, rules, more=""):
    bestiary, gm = Bestiary(home), Keyboard()
    encounter = Encounter(home, "ford", bestiary, rules=rules, rng=Random(0))
    encounter.run(f"{DUEL[rules]}\n{more}")
    who = next(who for who in encounter.fight.lineup if who.name == "Alrik")
    gm.open(beneath := Beneath(gm))
    gm.open(CombatantForm(gm, bestiary, encounter.system, who, Edited))
    return gm, beneath, who


def test_the_quick_line_takes_the_words_of_set(home):
    gm, beneath, _ = editing(home, "3w6")
    gm.type("lp=5 anw=12 zä⇥3 note='on the roof'⏎")
    assert beneath.edited == Edited(("lp=5", "anw=12", "zaeh=3", "note=on the roof"), "")


@pytest.mark.parametrize("line", ["lp", "lp=x", "anx=3", "anw=-4", "side=up", "note='"])
def test_a_mistake_in_the_quick_line_keeps_the_form_open(home, line):
    gm, beneath, _ = editing(home, "3w6")
    gm.type(line + "⏎")
    assert (beneath.edited, len(gm.pages), gm.notice.look) == (None, 2, "bad")


def test_a_combatants_form_shows_and_changes_what_is_left(home):
    more = "set Alrik asp=20\nspend Alrik AsP 4\ncounter Alrik Arrows 9\ndamage Alrik 7"
    gm, beneath, who = editing(home, "dsa", more)
    rows = [" ".join(line.partition("│")[0].split()) for line in gm.type("").splitlines()]
    assert rows[3:5] == [f"LeP {who.lep} AsP 16", "Arrows 9"]
    assert f"LeP 20/{who.lep_max}" in gm.type("↓20")
    gm.type("asp11arr2mu15⏎")
    assert beneath.edited.pairs == ("lep=20", "asp=11", "Arrows.left=2")
    assert beneath.edited.sheet == '{"mu":15}'


def test_a_new_maximum_reaches_the_life_track(home):
    gm, beneath, _ = editing(home, "3w6")
    assert "LP 15" in gm.type("↓↓15")
    gm.type("⏎")
    assert beneath.edited.pairs == ("lp_max=15",)


def test_an_untouched_form_changes_nothing(home, rules):
    gm, beneath, _ = editing(home, rules)
    gm.type("⏎")
    assert (beneath.edited, len(gm.pages)) == (None, 1)


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_in_both_forms_never_run_into_a_bug(home, rules, seed):
    rng, keys = Random(seed), "aeiklmnprstw=.'0123456789  +++⇥⇥⇥⇥↑↓↓↓←→⌫⌫⏎⏎⏎⎋✗"
    gm, beneath, who = editing(home, rules, "counter Alrik Arrows 9")
    bestiary = Bestiary(home)
    for _ in range(600):
        if gm.pages[-1] is beneath and seed:
            gm.open(CombatantForm(gm, bestiary, bestiary.system(rules), who, Edited))
        elif gm.pages[-1] is beneath:
            gm.open(BestiaryPage(gm, bestiary, rules))
        assert all(len(line) <= 80 for line in gm.type(rng.choice(keys)).splitlines())


def test_one_of_very_many_talents_can_be_changed_in_a_fight(home):
    talents = "\n".join(
        f"set Alrik talent=Realmlore{n} Realmlore{n}.points=1 Realmlore{n}.attributes=KL/KL/IN"
        for n in range(90)
    )
    gm = at_fight(home, "dsa", f"{DUEL['dsa']}\n{talents}\nstart")
    before = gm["Alrik"].sheet
    after = replace(before, talents=(replace(before.talents[0], points=7), *before.talents[1:]))
    gm.encounter.submit(
        Command("set", {"who": ("Alrik",), "values": (), "sheet": (patch_between(before, after),)})
    )
    assert gm["Alrik"].sheet == after
