"""Traits, in both systems. Everyone has 12 life, and a plain hit costs 3."""

from fractions import Fraction

import pytest

from encounters.log.players import overview
from encounters.odds import odds

# A check that spares the target, with a die that does and one that does not.
RESIST = {"3w6": ("resist=krw X.power=12", 13, 12), "dsa": ("resist=KO", 10, 11)}


def give(fight, who, *pairs, name="X"):
    keys = " ".join(f"{name}.{pair}" for pair in pairs)
    return fight.run(f"set {who} trait={name} {keys}")


def chances(fight, line):
    language = fight.encounter.language
    plan = language.plan(language.parse(line), fight.state)
    return odds(fight.encounter.system, fight.state, plan)


@pytest.mark.parametrize(
    ("takes", "lost"),
    [
        ("melee:none", 0),
        ("melee:half", 2),
        ("Nahkampf:doppelt", 6),
        ("melee:max2", 2),
        ("missile:none", 3),
        ("!magic:half", 2),
        ("!magic/silver:none", 3),
        ("silver:max5,melee:double", 5),
        ("melee:half,Silber:half", 1),
    ],
)
def test_what_is_taken_of_a_silver_blade(fight, takes, lost):
    give(fight, "Grak", f"takes={takes}").run("set Anna deals=Silber\nattack Grak {hit}")
    assert fight.life("Grak") == 12 - lost


def test_half_counts_before_armour_and_double_after_it(fight, rules):
    fight.run({"3w6": "set Grak tv=1", "dsa": "set Grak rs=1"}[rules])
    give(fight, "Grak", "takes=melee:half,melee:double").run("attack Grak {hit}")
    assert fight.life("Grak") == 12 - 2 * (2 - 1)


def test_it_counts_for_harm_by_hand_and_each_round(fight):
    give(fight, "Grak", "takes=fire:half").run("damage Grak 5 deals=Feuer\ndamage Grak 1")
    assert fight.life("Grak") == 12 - 3 - 1
    assert fight.run("condition Grak Glut harm=4 deals=fire\nnext\nnext").life("Grak") == 6


def test_a_condition_can_take_and_spare_as_a_trait_does(fight):
    fight.run("condition Grak Stone takes=melee:max1 immune=prone\ncondition Grak prone")
    assert fight.run("attack Grak {hit}").life("Grak") == 11
    assert fight.conditions("Grak") == ["Stone"]


@pytest.mark.parametrize("immune", ["poison", "Gift", "all"])
def test_the_immune_are_spared_unless_the_gm_insists(fight, immune):
    give(fight, "Grak", f"immune={immune}").run("condition foes Gift harm=2")
    assert not fight["Grak"].has("Gift") and "is immune to" in fight.log()
    assert fight.run("condition Grak Gift harm=2 force")["Grak"].has("Gift")


def test_regeneration_heals_at_its_turn_but_not_after_fire(fight):
    give(fight, "Grak", "when=turn", "heal=1W6", "unless=fire")
    # Unhurt, it asks for no die.
    fight.run("next\nnext\nnext\ndamage Grak 8\nnext\nnext damage=2")
    assert fight.life("Grak") == 6
    assert fight.run("damage Grak 1 deals=fire\nnext\nnext\nnext").life("Grak") == 5
    assert fight.run("next\nnext\nnext damage=6").life("Grak") == 11


def test_it_comes_before_a_conditions_harm_and_not_for_the_fallen(fight):
    give(fight, "Grak", "when=turn", "heal=3").run("damage Grak 11\ncondition Grak acid harm=2")
    assert fight.run("next\nnext").life("Grak") == 1 + 3 - 2
    assert fight.run("damage Grak 2\nnext\nnext\nnext").life("Grak") == 0


@pytest.mark.parametrize("spared", [True, False])
def test_a_bite_poisons_unless_it_is_resisted(fight, rules, spared):
    resist, good, bad = RESIST[rules]
    give(fight, "Anna", "when=wound", resist, "effect='Gift harm=2 rounds=2'")
    fight.run(
        "attack Grak " + fight.words.hit.replace("roll=5", f"roll=5,{good if spared else bad}")
    )
    assert fight.conditions("Grak") == ([] if spared else ["Gift"])
    assert fight.run(f"amend roll=5,{bad if spared else good}")["Grak"].has("Gift") == spared


def test_a_wound_needs_points_lost_and_a_hit_does_not(fight):
    give(fight, "Grak", "takes=melee:none")
    give(fight, "Anna", "when=wound", "effect=dazed")
    give(fight, "Anna", "when=hit", "effect=prone", name="Y").run("attack Grak {hit}")
    assert [held.name for held in fight["Grak"].acquired] == ["prone"]


def test_a_trait_may_be_for_one_weapon_and_follows_its_name(fight):
    fight.run("set Anna Weapon.name=Fang\nset Anna weapon=Claw {skill}=14 deals=sharp")
    give(fight, "Anna", "when=hit", "with=fang", "effect=prone").run("attack Grak {hit}")
    assert fight.conditions("Grak") == []
    fight.run("set Anna Fang.name=Tusk\nattack Grak weapon=Tusk {hit} force")
    assert fight.conditions("Grak") == ["prone"]


def test_thorns_hurt_whoever_strikes_and_set_off_no_other_thorns(fight):
    for who in ("Anna", "Grak"):
        give(fight, who, "when=struck", "harm=2")
    fight.run("attack Grak {hit}")
    assert (fight.life("Anna"), fight.life("Grak")) == (10, 9)


def test_rage_comes_once_at_the_mark_and_brings_an_action(fight):
    give(fight, "Grak", "when=below:50%", "effect='Rage actions=1'")
    assert not fight.run("damage Grak 5")["Grak"].has("Rage")
    assert fight.run("damage Grak 1\nnext\nnext")["Grak"].actions_left == 2
    assert not fight.run("lift Grak Rage\nheal Grak 6\ndamage Grak 7")["Grak"].has("Rage")


def test_one_burst_sets_off_the_next(fight):
    fight.run("add Pod count=2 ini=1 {sheet}\nmap square 9x3")
    for who, cell in (("Pod 1", "1,1"), ("Pod 2", "2,1"), ("Anna", "3,1"), ("Bodo", "5,1")):
        fight.run(f"place {who} {cell}")
    give(fight, "'Pod 1' 'Pod 2'", "when=falls", "affects=all", "within=1", "harm=5")
    fight.run("place Grak 9,1\ndamage Pod 2 8\ndamage Pod 1 12")
    assert [fight.life(who) for who in ("Pod 2", "Anna", "Bodo")] == [0, 7, 12]


def test_traits_that_raise_and_fell_each_other_come_to_an_end(fight):
    give(fight, "Anna Grak", "when=falls", "affects=enemies", "harm=99")
    give(fight, "Anna Grak", "when=falls", "heal=5", name="Y")
    fight.run("damage Grak 12")
    assert fight.life("Bodo") == 0


def test_a_steady_effect_counts_and_is_no_condition_on_show(ready):
    give(ready, "Anna", "effect='Sure {skill}=2'").run("start")
    assert ready.needed("attack Grak") == 16
    assert "Sure" not in repr(overview(ready.encounter.system, ready.encounter.history))
    assert ready.run("drop Anna X").needed("attack Grak") == 14


@pytest.fixture
def aura(fight):
    fight.run("map square 9x3\nplace Anna 1,2 face=e\nplace Bodo 1,3\nplace Grak 4,2 face=w")
    return give(fight, "Grak", "affects=enemies", "within=2", "effect='Dread {skill}=-2'")


def test_an_aura_holds_within_its_reach_and_sight_while_its_bearer_can_act(aura):
    assert aura.conditions("Anna") == []
    assert aura.run("move 2,2").conditions("Anna") == ["Dread"]
    assert aura.run("wall 3,1 3,3").conditions("Anna") == []
    assert aura.run("wall 3,1 3,3 clear\ndamage Grak 12").conditions("Anna") == []


def test_without_a_map_it_reaches_all_and_two_of_a_name_count_once(aura):
    aura.run("map off\nduplicate Grak")
    assert (aura.needed("attack 3"), aura.conditions("Bodo")) == (12, ["Dread"])


def test_it_is_resisted_once_a_fight(aura, rules):
    resist, good, bad = RESIST[rules]
    give(aura, "Grak", resist).run(f"move 2,2 roll={good}\nplace Bodo 2,3 roll={bad}")
    aura.run("place Grak 9,2\nplace Grak 4,2")
    assert (aura.conditions("Anna"), aura.conditions("Bodo")) == ([], ["Dread"])


def test_an_aura_ends_with_the_fight_and_is_not_booked_to_the_party(aura):
    aura.run("move 2,2\nend")
    assert aura.another("next").run("party").conditions("Anna") == []


def test_a_hidden_bearer_frightens_nobody(aura):
    assert aura.run("hide Grak\nmove 2,2").conditions("Anna") == []


def test_a_description_shows_to_the_gm_at_its_moment(fight):
    give(fight, "Grak", "when=struck", "description='The blade rusts.'")
    assert "Grak, X:" not in fight.run("attack Grak {miss}").log()
    fight.run("attack Grak {hit} force")
    assert "Grak, X: The blade rusts." in fight.log()
    assert "rusts" not in fight.log(players=True)


def test_the_odds_count_traits_and_name_them(fight):
    plain = chances(fight, "attack Grak")
    give(fight, "Grak", "takes=melee:max1")
    blunted = chances(fight, "attack Grak")
    assert blunted.expected == plain.hit > Fraction(0)
    assert [each.name for each in blunted.remarks] == ["X"]


def test_a_weapon_serves_once_in_its_rounds_and_leaves_the_other_in_hand(fight):
    fight.run("set Anna weapon=Breath {skill}=14 every=2\nwield Weapon")
    breathe = "attack Grak weapon=Breath {miss}"
    assert fight.run(breathe)["Anna"].wielded == "Weapon"
    assert "ready again in round 3" in fight.run("next\nnext\nnext").refusal(breathe)
    assert fight.run(f"next\nnext\nnext\n{breathe}").now == (3, "Anna")


def test_another_only_so_often_in_a_turn(fight):
    fight.run("set Anna actions=3 per_turn=1\nattack Grak {miss}")
    assert "at most 1× a turn" in fight.refusal("attack Grak {miss}")
    assert fight.run("next\nnext\nnext\nattack Grak {miss}")["Anna"].actions_left == 2


@pytest.mark.parametrize(
    ("pair", "allowed"),
    [
        ("colour=red", "Unknown key"),
        ("when=sometimes", "always, turn, hit"),
        ("when=below", "below:N"),
        ("with=Tail", "Weapon"),
        ("effect=pronne", "prone"),
        ("immune=pronne", "prone"),
        ("takes=fire:triple", "none, half, double"),
        ("resist=luck", "KRW|willpower"),
        ("grants=flight", "feint"),
        ("effect='Grip hold=luck'", "STÄ|willpower"),
    ],
)
def test_a_mistake_is_refused_with_what_is_allowed(fight, pair, allowed):
    why = fight.refusal(f"set Grak trait=X X.{pair}")
    assert any(word in why for word in allowed.split("|"))


def test_a_kind_that_nothing_deals_is_pointed_out(fight):
    assert "“fier”, which nothing here deals" in give(fight, "Grak", "takes=fier:none").log()
    fight.run("set Anna deals=salt")
    assert "“salt”, which" not in give(fight, "Grak", "takes=salt:double").log()


def test_keep_stores_lasting_conditions_as_traits_and_names_the_rest(fight):
    fight.run("condition Grak Mends heal=2\ncondition Grak Sure {skill}=2")
    fight.run("condition Grak slow rounds=2\nkeep Grak name=Brute")
    assert "Not part of the entry: slow" in fight.log()
    other = fight.another("other").run("add Brute\nadd Ida side=heroes ini=1 {sheet}\nstart")
    assert other.needed("attack Ida") == 16
    assert other.run("damage Brute 5\nnext\nnext").life("Brute") == 9


def test_a_variant_is_laid_on_the_copy_before_the_typed_values(empty, rules):
    empty.run("add Ork\nadd Ork variant=veteran {life}+=1")
    assert empty.life("Ork 2") == empty.life("Ork") + {"3w6": 3, "dsa": 6}[rules] + 1
    assert "Unknown variant" in empty.refusal("add Ork variant=winged")


def test_whoever_surrenders_does_so_in_place_of_running(fight):
    fight.run("set Anna flees_at=50% surrenders\ndamage Anna 6\nauto")
    assert fight["Anna"].status == "surrendered"
