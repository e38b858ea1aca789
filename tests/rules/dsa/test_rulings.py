"""Rulings on time, flight, magic, repair and Schips, each with its right value."""

import pytest

from encounters.core.mechanics.counters import counter_named
from encounters.core.wording import Refusal
from encounters.simulation.runs import simulate
from encounters.simulation.simulator import Simulator
from tests.ui.keyboard import at_fight

OLD = 'edition = "4.1"'
CASTER = """
set Gero mu=13 kl=13 ch=13 asp=30 spell=Funke
set Gero Funke.attributes=MU/KL/CH Funke.fw=8 Funke.cost=7 Funke.harm=1W6
"""
CLOSE = """
add Ilva side=heroes ini=12+1W6 lep=30 at=13 ko=12
add Dachs ini=11+1W6 lep=20 at=10 tp=1W6+6
start roll=3,3
"""


def asp(fight):
    return counter_named(fight.encounter.system.layout, fight["Gero"], "AsP").value


def test_belastung_shifts_the_order_from_the_next_round(table):
    fight = table("dsa", f"{CLOSE}condition Ilva encumbrance level=2")
    assert (fight.values("Ilva")["ini"], fight.state.lineup[0].name) == (13, "Ilva")
    assert fight.run("next\nnext").state.active.name == "Dachs"
    assert fight.run("lift Ilva encumbrance\nnext\nnext").state.active.name == "Ilva"


def test_so_does_a_wound_in_dsa_41(table):
    fight = table("dsa").house_rules(OLD).run(CLOSE)
    fight.run("next\nattack Ilva roll=5 defend=none damage=1\nnext")
    assert (fight.values("Ilva")["ini"], fight.state.active.name) == (13, "Dachs")


def test_the_blow_that_fells_wounds_too(table):
    fight = table("dsa").house_rules(OLD).run(f"{CLOSE}set Ilva lep=7")
    # 12 is more than half the KO, and no more than all of it.
    fight.run("next\nattack Ilva roll=5,3 defend=none damage=6")
    assert (fight["Ilva"].status, fight["Ilva"].wounds) == ("down", 1)


def test_dying_counts_whole_rounds_from_the_fall(table):
    fight = table("dsa", "add Olm ini=20 lep=9 at=9\n" + CLOSE + "damage Ilva 30")
    left = [fight.run("next")["Ilva"].rounds_to_live for _ in range(4)]
    assert left == [12, 11, 11, 10]


CONFUSED = "add Isolt ini=20\nadd Goblin\nstart\ncondition Isolt confusion level=3"


def test_a_caster_who_may_not_cast_fights(table):
    fight = table("dsa", CONFUSED, seed=1)
    assert fight.run("auto")["Isolt"].actions_left == 0
    assert "casts" not in fight.log()


def test_and_the_simulator_gives_her_the_turns(table):
    fight = table("dsa", CONFUSED, seed=1)
    tallies = [
        list(simulate(Simulator(fight.encounter.system, fight.state, plain=plain), 60, 1, cores=1))
        for plain in (False, True)
    ]
    assert tallies[0][-1].results == tallies[1][-1].results


@pytest.mark.parametrize("ground", ["", "map square 5x5\nplace Gero 2,3\nplace Rauk 1,3 face=e"])
def test_whoever_flees_from_a_melee_draws_a_blow_with_no_defence(fight, ground):
    fight.run(f"{ground}\nattack Rauk roll=19\nnext")
    fight.run("set Rauk flees_at=100\nauto roll=9 damage=4")
    assert (fight["Rauk"].status, fight["Rauk"].lep) == ("fled", 96)


def test_a_critical_spell_costs_half(fight):
    assert asp(fight.run(f"{CASTER}cast Rauk roll=1/1/6 damage=2")) == 30 - 4


@pytest.mark.parametrize(
    "instead",
    ["next\nnext\nnext", "end", "next\nnext\nattack Rauk roll=19", "status Gero unconscious"],
)
def test_a_half_cast_spell_is_broken_off_at_half_its_cost(fight, instead):
    fight.run(f"{CASTER}set Gero Funke.time=2\ncast Rauk\n{instead}")
    assert asp(fight) == 30 - 4


def test_the_question_says_that_defending_breaks_it_off(home):
    script = "add Gero side=heroes ini=14 lep=30 pa=9 aw=7\nadd Rauk ini=9 lep=30 at=12 tp=1W6"
    gm = at_fight(home, "dsa", f"{script}\n{CASTER}set Gero Funke.time=2\nstart\ncast Rauk\nnext")
    assert "breaks off “Funke”, which costs 4 AsP" in gm.type(":attack Gero roll=5⏎")


@pytest.mark.parametrize(
    ("piece", "roll", "qs"),
    [("Sword", "12/10/10", 1), ("Sword", "8/8/8", 2), ("Shortbow", "12/10/10", 1)],
)
def test_leatherworking_mends_neither_steel_nor_wood(fight, piece, roll, qs):
    fight.run(f"set Gero weapon={piece} qs=3 ff=10 ge=10 ko=10 kk=10 talent='Lederbearbeitung 9'")
    fight.run(f"set Gero qs=1\nend\nrepair Gero {piece} roll={roll}")
    assert fight.values("Gero")["qs"] == qs


def test_a_piece_can_name_its_craft(fight):
    fight.run("set Gero weapon=Peitsche qs=3 ff=10 ge=10 ko=10 talent='Lederbearbeitung 9'")
    fight.run("set Gero qs=1 Peitsche.craft=Leder\nend\nrepair Gero Peitsche roll=12/10/10")
    assert fight.values("Gero")["qs"] == 2


def test_a_schip_buys_one_die_also_of_a_typed_total(fight):
    fight.run("set Gero tp=2W6 schips=3\nattack Rauk roll=5 defend=none damage=2")
    with pytest.raises(Refusal, match="one die"):
        fight.run("reroll damage=12")
    assert fight.run("reroll damage=7")["Rauk"].lep == 100 - 7


@pytest.mark.parametrize(
    ("script", "again"),
    [
        ("attack Rauk roll=20 confirm=20 damage=6", "damage=1"),
        ("attack Rauk roll=19\nnext\nnext\nnext\nnext", "roll=5"),
    ],
)
def test_it_buys_neither_ones_fumble_nor_an_old_attack(fight, script, again):
    fight.run(f"set Gero schips=3\n{script}")
    with pytest.raises(Refusal):
        fight.run(f"reroll {again} by=Gero")


def test_no_check_passes_with_an_attribute_at_0(fight):
    fight.run("set Gero mu=12\ncheck Gero MU mod=12 roll=1")
    assert "fails" in fight.log()


def test_a_check_on_at_takes_the_value_of_an_attack(fight):
    assert fight.run("condition Gero blinded").needed("check Gero AT") == 7


def test_tankmode_takes_all_actions(fight):
    fight.run("set Gero shield=9 actions=2\nnext\nnext\ntank")
    assert fight["Gero"].actions_left == 0
    fight.run("next\nnext\nattack Rauk roll=19")
    with pytest.raises(Refusal, match="all of the turn's actions"):
        fight.run("tank")


def test_a_weapon_that_was_put_away_is_loaded_anew(fight):
    fight.run("set Gero weapon=Bogen fk=12 tp=1W6\nload load=3")
    assert fight.question("attack Rauk").kind == "roll"
    fight.run("wield Weapon\nwield Bogen")
    assert fight.question("attack Rauk").kind == "load"


def test_the_surprised_threaten_nobody(fight):
    fight.run("map square 7x5\nplace Gero 4,3\nplace Rauk 5,3 face=w\nsurprise Rauk\nmove 2,3")
    assert fight["Gero"].position == (2, 3)


def test_an_improvised_blow_obeys_the_zones(fight):
    blow = "improvise Tritt target=Rauk check=AT resist=PA harm=3 roll=5"
    assert fight.needed(f"{blow} zone=C") == 4
    assert fight.run(f"{blow} zone=D")["Rauk"].lep == 100 - (3 + 2)
