"""Moving, sprinting and the Passierschlag."""

import pytest

from encounters.core.wording import Refusal
from encounters.systems.dsa.movement import Advance


@pytest.fixture
def fight(fight):
    """Rauk's SOI is the block from 4,4 to 6,6."""
    return fight.run("map square 12x9\nplace Rauk 5,5 face=w\nplace Gero 1,1 face=e")


def blows(fight):
    return fight.log().count("Passierschlag,")


@pytest.mark.parametrize(
    ("shape", "reach", "fields"),
    [("hex", 1, 6), ("hex", 2, 18), ("square", 1, 8), ("square", 2, 24)],
)
def test_an_soi_is_1_field_all_round_or_2_with_a_long_weapon(fight, shape, reach, fields):
    fight.run(f"map {shape} 9x9\nset Rauk reach={reach}")
    advance = Advance(fight.encounter.system, fight.state, fight["Gero"], sprint=False)
    others = fight.state.board.around((5, 5), 4)
    assert sum(bool(advance.threats(cell)) for cell in others) == fields


def test_the_soi_is_also_melee_reach(fight):
    fight.run("place Gero 3,5")
    with pytest.raises(Refusal, match="2 fields away"):
        fight.run("attack Rauk")
    assert fight.run("set Gero reach=2").needed("attack Rauk") == 13


def test_two_fields_a_turn_cost_no_action(fight):
    fight.run("move 2,1\nmove 3,1")
    assert fight["Gero"].actions_left == 1
    with pytest.raises(Refusal, match="out of reach"):
        fight.run("move 4,1")
    assert fight.run("next\nnext\nmove 5,1")["Gero"].position == (5, 1)


@pytest.mark.parametrize(("start", "goal"), [("3,5", "4,5"), ("4,5", "3,5"), ("4,5", "4,4")])
def test_one_step_into_out_of_or_within_an_soi_is_free(fight, start, goal):
    assert blows(fight.run(f"place Gero {start}\nmove {goal}")) == 0


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ("2,5", "move 4,5"),
        ("4,5", "move 2,5"),
        ("4,5", "move 5,4 6,4"),
        ("4,5", "move 3,5\nmove 2,5"),
    ],
)
def test_the_second_step_draws_one_passierschlag(fight, start, moves):
    assert blows(fight.run(f"place Gero {start}\n{moves} roll=19")) == 1


def test_it_is_4_harder_can_be_defended_and_costs_no_action(fight, defences):
    fight.run("place Gero 4,5")
    assert fight.needed("move 2,5") == 12 - 4
    assert defences("move 2,5") == {"parry": 9, "dodge": 7}
    fight.run("move 2,5 roll=8 defence=9")
    assert (fight["Gero"].position, fight["Gero"].lep) == ((2, 5), 100)
    assert "Rauk strikes in passing, but Gero parries." in fight.log()
    assert fight.run("next")["Rauk"].actions_left == 1


def test_it_knows_neither_critical_nor_fumble(fight, defences):
    fight.run("place Gero 4,5")
    assert defences("move 2,5 roll=1") == {"parry": 9, "dodge": 7}
    assert fight.run("move 2,5 roll=20")["Rauk"].lep == 100


def test_zones_apply_to_it(fight):
    assert fight.run("place Gero 4,5 face=w\nmove 2,5 roll=5 damage=3")["Gero"].lep == 95


def test_each_enemy_strikes_once(fight):
    fight.run("add Imp ini=1 lep=9 at=9\nplace Imp 5,4\nplace Gero 4,5\nmove 2,5 roll=19,19")
    assert blows(fight) == 2


@pytest.mark.parametrize("harmless", ["damage Rauk 96", "side Rauk heroes"])
def test_the_incapacitated_and_friends_do_not_strike(fight, harmless):
    assert blows(fight.run(f"{harmless}\nplace Gero 4,5\nmove 2,5")) == 0


def test_by_house_rule_only_the_edge_of_an_soi_counts(fight):
    fight.house_rules("[moving]\nsoi_edge_only = true")
    assert blows(fight.run("place Gero 4,5\nmove 5,4 6,4")) == 0
    assert blows(fight.run("next\nnext\nmove 8,4 roll=19")) == 1


def test_a_sprint_takes_the_action_and_goes_the_current_gs_in_all(fight):
    fight.run("set Gero gs=8 be=2\nmove 2,1")
    with pytest.raises(Refusal, match="out of reach"):
        fight.run("sprint 8,1")
    fight.run("sprint 7,1")
    assert (fight["Gero"].position, fight["Gero"].actions_left) == ((7, 1), 0)


def test_sprinting_into_an_soi_is_free(fight):
    assert blows(fight.run("place Gero 1,5\nsprint 4,5")) == 0


@pytest.mark.parametrize("way", ["3,5", "4,4", "5,4 6,4 7,4"])
def test_sprinting_off_a_field_of_an_soi_draws_one_blow_with_no_defence(fight, way):
    fight.run(f"place Gero 4,5\nsprint {way} roll=8 damage=3")
    assert (blows(fight), fight["Gero"].lep, fight["Gero"].defences) == (1, 97, 0)


def test_whoever_goes_down_stops_where_the_blow_fell(fight):
    fight.run("set Rauk tp=200\nplace Gero 2,4\nsprint 3,4 4,4 5,4 6,4 7,4 roll=5")
    assert (fight["Gero"].status, fight["Gero"].position) == ("down", (4, 4))


def test_the_safest_path_is_taken_unless_it_is_stepped_by_hand(fight):
    assert blows(fight.run("place Gero 3,4\nsprint 7,4")) == 0
    assert blows(fight.run("undo\nsprint 4,4 5,4 6,4 7,4 roll=19")) == 1


def test_friends_let_pass_and_enemies_do_not(fight):
    fight.run("map square 5x1\nplace Rauk 2,1")
    with pytest.raises(Refusal, match="out of reach"):
        fight.run("move 3,1")
    assert fight.run("side Rauk heroes\nmove 3,1")["Gero"].position == (3, 1)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *[
            ("move 0,1", "off the map"),
            ("sprint 13,1", "off the map"),
            ("move 5,5", "taken by Rauk"),
        ],
        *[("move 2,1", "is a wall"), ("move 3,1", "out of reach"), ("move 1,1", "already stands")],
        ("move north", "not a field"),
    ],
)
def test_a_bad_field_gets_its_reason_and_nothing_moves(fight, line, reason):
    before = fight.run("wall 2,1 2,2").state
    with pytest.raises(Refusal, match=reason):
        fight.run(line)
    assert fight.state == before


def test_without_a_map_the_passierschlag_is_a_manoeuvre(fight, defences):
    fight.run("map off")
    assert defences("passing Rauk") == {"parry": 8, "dodge": 6}
    fight.run("passing Rauk undefended roll=9 damage=3")
    assert (fight["Rauk"].lep, fight["Gero"].actions_left) == (97, 1)


def test_a_tanks_counter_to_a_passierschlag_is_over_before_the_next_one_falls(table):
    fight = table(
        "dsa",
        """
        add Gero side=heroes ini=14 lep=32 at=13 tp=1W6 shield=9
        add Rauk count=2 ini=9 lep=30 at=12 pa=7 tp=1W6
        map square 9x9
        place Gero 5,5 face=e
        place Rauk 1 6,5 face=w
        place Rauk 2 6,4 face=w
        start
        tank
        move 3,5 roll=2,4,19 defend=shield,none defence=3/3 damage=6
        """,
    )
    told = [(told.actor.name, told.harm) for told in fight.encounter.history.last.told]
    assert told == [("Gero", 0), ("Rauk 1", 0), ("Gero", 6), ("Rauk 2", 0)]
