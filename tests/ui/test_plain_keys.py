"""Keys do what the screen says, and the screen shows what matters."""

import pytest

from encounters.core.wording import known, use_language
from encounters.odds import odds_for_each
from encounters.systems import SYSTEMS
from tests.table import Table
from tests.ui.desk import DUEL, LIFE
from tests.ui.keyboard import at_fight, at_home

ORKS = "add Ork count=3 ini=5 lp=20 zaeh=20 anw=13 sg=4 rd=2"


def duel(home, rules, more="", **options):
    return at_fight(home, rules, f"{DUEL[rules]}\n{more}\nstart", **options)


@pytest.mark.parametrize(("dice", "least", "most"), [("1W6", 1, 6), ("2d6+3", 5, 15)])
def test_dice_will_do_for_an_amount(home, rules, dice, least, most):
    gm = duel(home, rules, seed=1)
    before = getattr(gm["Grak"], LIFE[rules])
    gm.type(f"2d{dice}⏎")
    assert least <= before - getattr(gm["Grak"], LIFE[rules]) <= most


@pytest.mark.parametrize("keys", ["2d1q6⏎", "a⏎1q2⏎"])
def test_a_stray_character_is_refused_and_not_dropped(home, rules, keys):
    gm = duel(home, rules)
    before = gm.encounter.history.length
    assert "1q" in gm.type(keys)
    assert (gm.encounter.history.length, gm.notice.look) == (before, "bad")


def test_two_attacks_take_their_number_from_the_marks(home):
    gm = duel(home, "3w6", ORKS)
    keys = "M ↓⏎5⏎5⏎5⏎5⏎"
    gm.type(keys)
    assert len(keys) == 12
    assert gm["Grak"].lp < 20 and gm["Ork 1"].lp < 20


def test_one_mark_offers_two_attacks_and_a_fourth_is_refused(home):
    gm = duel(home, "3w6", ORKS)
    assert "double attack 2" in gm.type("M⏎⏎")
    assert "No more than 3" in gm.type("⎋M ↓ ↓ ↓ ")


def test_a_member_repeats_the_attack_of_its_mate(home):
    orks = f"{ORKS.replace('=5', '=20')} group"
    script = f"{DUEL['3w6']}\nadd Bea side=heroes ini=1 lp=50 anw=9\n{orks}\nstart"
    gm = at_fight(
        home,
        "3w6",
        f"{script}\n" + "attack Alrik roll=18\n" * 3 + "next\n" * 4 + "attack Bea roll=18",
        seed=1,
    )
    gm.type(".")
    assert gm["Ork 2"].engaged == gm["Bea"].id


def test_surprise_asks_whom_and_takes_several(home, rules):
    gm = at_fight(home, rules, DUEL[rules])
    gm.type("m3u")
    assert not any(who.conditions for who in gm.encounter.fight.lineup)
    gm.type("1 2⏎")
    assert all(who.has("surprised") for who in gm.encounter.fight.lineup)


def test_weapons_are_listed_and_can_be_switched_before_the_start(home):
    gm = at_fight(home, "3w6", "add Jorun\nadd Ork")
    names = [weapon.name for weapon in gm["Jorun"].sheet.weapons]
    assert all(name in gm.type("⎋1w") for name in names)
    gm.type("2")
    assert gm["Jorun"].wielded == names[1]


def test_the_first_r_changes_the_range_and_shift_takes_a_number(home):
    gm = duel(home, "3w6")
    usual = gm.type("a").count("range")
    assert gm.type("r").count("range") > usual
    assert "range 5" in gm.type("R5⏎")


def test_a_passierschlag_names_who_strikes(home):
    gm = duel(
        home,
        "dsa",
        "rolls Grak table\nmap square 9x9\nplace Alrik 4,4 face=e\nplace Grak 5,4 face=w",
    )
    assert "Grak → Alrik" in gm.type(":sprint 1,4⏎")


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_action_says_what_it_does(home, rules):
    verbs = Table(home, rules).encounter.language.actions
    assert [v for v in verbs if not (known(f"about.{v}") or known(f"{rules}_about.{v}"))] == []


def test_the_menu_leaves_the_log_in_sight_and_has_no_syntax(home, rules):
    use_language("de")
    gm = duel(home, rules, "add Ork count=12 ini=1")
    gm.type(":erzähle Es donnert.⏎")
    for section in "12345":
        screen = gm.type(f"⎋m{section}")
        assert "Es donnert." in screen and "=" not in screen.replace(" = ", "")


def test_heroes_stay_in_sight_and_the_fallen_fold(home, rules):
    gm = duel(
        home,
        rules,
        "add Ork count=11 ini=12\nstatus 3 4 5 6 7 dead\nadd Bea side=heroes ini=1 "
        + f"{LIFE[rules]}=9",
    )
    screen = gm.type("")
    assert "● Bea" in screen and "● Alrik" in screen and "5 out: 3 Ork 1" in screen


def test_a_long_state_pushes_other_columns_out(home, rules):
    gm = duel(
        home, rules, "condition Grak poisoned\ncondition Grak entangled\ncondition Grak bewitched"
    )
    assert "poisoned, entangled, bewitched" in gm.type("")


def test_a_note_shows_on_its_owners_turn(home, rules):
    gm = duel(home, rules, "note flees below five on=Grak")
    gm.type(":narrate a⏎" * 20)
    assert "¶ flees below five" in gm.type("n")


def test_the_form_changes_one_combatant_in_one_step(home, rules):
    gm = duel(home, rules, "counter Alrik Arrows 9")
    before = gm.encounter.fight
    gm.type("=↓ini16arr2⏎")
    assert gm["Alrik"].sheet != before.combatants[1].sheet
    assert "Arrows 2" in gm.type("")
    gm.type("u")
    assert gm.encounter.fight == before


def test_an_edit_in_the_bestiary_is_offered_to_those_in_the_fight(home):
    gm = at_fight(home, "3w6", "add Hedda ini=9\nadd Ork count=2 ini=1\nstart\ndamage 2 3")
    assert "Apply the bestiary's changes to Ork 1, Ork 2?" in gm.type("2b⏎lp17⏎⎋")
    gm.type("y")
    assert [(gm[name].lp, gm[name].lp_max) for name in ("Ork 1", "Ork 2")] == [(14, 17), (17, 17)]


@pytest.mark.parametrize("code", ["en", "de"])
@pytest.mark.parametrize("typed", ["held", "Helden", "hero", "heroes"])
def test_the_word_for_a_hero_finds_every_hero(home, code, typed):
    use_language(code)
    screen = at_fight(home, "3w6", "").type(f"+{typed}")
    listed = [line[2:].split()[0] for line in screen.splitlines() if "│" in line and line[2] != " "]
    assert listed == ["Hedda", "Ilvane", "Jorun", "Maelis", "Oswin", "Torgal"]


def test_the_summary_names_what_to_repair(home):
    gm = duel(home, "dsa")
    gm.type(":attack Grak roll=19⏎:end wear=1⏎")
    assert "to repair:  weapon QS 2/3" in gm.type("").lower().replace("qs", "QS")


def test_repair_opens_on_the_piece_that_is_worn(home):
    script = "add Wulfhild\nset Wulfhild shield_qs=0 'Wooden shield.qs_original=1'"
    gm = at_fight(home, "dsa", script)
    gm.type(":repair Wulfhild⏎")
    prompt = gm.pages[-1].prompt
    assert prompt.items[prompt.marked].name == "Wooden shield (QS 0)"


def test_a_nights_rest_takes_two_keys_from_the_home_screen(home, rules):
    Table(home, rules, seed=1).run(f"{DUEL[rules]}\nstart\ndamage Alrik 1\nend")
    gm = at_home(home)
    assert "Alrik" in gm.type("")
    gm.type("pR")
    life = LIFE[rules]
    assert getattr(gm["Alrik"], life) == getattr(gm["Alrik"], f"{life}_max")


def test_a_proposed_turn_asks_for_a_heros_dice_without_a_map(home):
    gm = duel(home, "dsa", "set Grak ini=20\nrolls Grak table")
    assert "Alrik rolls" in gm.type("y5⏎⏎")


def test_someone_too_hurt_to_act_is_passed_by_the_same_key(home):
    gm = duel(home, "dsa", "add Ork ini=1\nset Grak ini=20\ndamage Grak 29")
    gm.type("y")
    assert gm.encounter.fight.active.name == "Alrik"


def test_the_selection_follows_a_groups_members(home):
    gm = at_fight(home, "3w6", f"{DUEL['3w6']}\nadd Ork count=3 ini=20 group\nstart", seed=1)
    assert "▶»4" in gm.type("y")


def test_half_a_conditions_name_means_that_condition(home, rules):
    gm = duel(home, rules)
    gm.type("cpro⏎⏎⏎")
    assert gm["Alrik"].has("prone")


def test_the_odds_of_a_long_spell_are_those_of_its_check(home):
    fight = Table(home, "dsa").run("add Isolt ini=20\nadd Ork ini=1\nstart")
    long = next(spell.name for spell in fight["Isolt"].sheet.spells if spell.time > 1)

    def chance(line):
        language = fight.encounter.language
        plan = language.plan(language.parse(line), fight.state)
        return odds_for_each(language.system, fight.state, plan)[0].hit

    before = chance(f"cast Ork spell='{long}'")
    fight.run(f"cast Ork spell='{long}'\nnext\nnext")
    assert 0 < before == chance("cast") < 1
