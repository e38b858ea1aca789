"""`auto`: a turn as the tactic plays it. Grak has the turn when a test begins."""

import pytest

from encounters.log.players import overview
from encounters.simulation.report import report
from encounters.simulation.simulator import Simulator
from encounters.tactics.moves import to_edge
from encounters.tactics.proposals import propose
from tests.contract.cast import TRIO


@pytest.fixture
def fight(ready):
    return ready.run("set Grak ini=20\nstart")


@pytest.fixture
def field(fight):
    return fight.run(
        "map square 12x9\nplace Grak 5,5\nplace Anna 7,5 face=w\nplace Bodo 11,5 face=w"
    )


MISSES = "roll=18,18,18 load=2"


def attacked(fight):
    told = fight.run(f"auto {MISSES}").encounter.history.last.told
    return {each.target.name for each in told if each.actor and each.target}


def test_the_whole_turn_is_one_step_and_the_turn_stays(field):
    assert attacked(field) == {"Anna"}
    assert (field.now, field["Grak"].actions_left) == ((1, "Grak"), 0)
    assert field.state.board.distance(field["Grak"].position, (7, 5)) == 1
    assert field.state.board.angle(field["Grak"].position, field["Grak"].facing, (7, 5)) == 0
    assert "no action left" in field.refusal("auto")
    assert field.run("undo")["Grak"].position == (5, 5)


def test_the_weakest_has_the_fewest_life_points(fight):
    assert attacked(fight.run("set Grak tactic=weakest\ndamage Bodo 1")) == {"Bodo"}


def test_a_hidden_hero_is_no_target(field):
    assert "Anna" not in attacked(field.run("hide Anna"))
    assert "Grak has nothing to do and waits." in field.run("undo\nhide Bodo\nauto").log()


def test_someone_who_shoots_keeps_away(field, rules):
    bow = {"3w6": "ranged=yes", "dsa": "fk=14"}[rules]
    assert attacked(field.run(f"set Grak {bow}")) == {"Anna"}
    assert field.state.board.distance(field["Grak"].position, (7, 5)) > 2


def test_a_guard_keeps_its_post_and_braces(field, rules):
    field.run("set Grak tactic=guard\nauto")
    assert (field["Grak"].position, field.conditions("Grak")) == (
        (5, 5),
        [{"3w6": "blocking", "dsa": "tank"}[rules]],
    )


def test_a_guard_stays_by_its_ward(field):
    field.run("add Hexe ini=1 {sheet}\nplace Hexe 2,5\nset Grak tactic=guard ward=hexe\nauto")
    assert field.state.board.distance(field["Grak"].position, (2, 5)) == 1


@pytest.mark.parametrize("mark", ["6", "50%"])
def test_one_who_has_had_enough_runs_and_the_gm_is_reminded(fight, mark):
    assert "wants" not in fight.run(f"set Grak flees_at={mark}\ndamage Grak 5").log().replace(
        "flees_at", ""
    )
    assert "wants to flee" in fight.run("damage Grak 1").log()
    assert "flee" not in fight.log(players=True)
    assert fight.run("auto")["Grak"].status == "fled"


def test_on_a_map_it_runs_for_the_edge(field):
    field.run("set Grak flees_at=100%\nauto")
    assert field["Grak"].status == "fled"
    assert to_edge(field.state.board, field["Grak"].position) == 0


def test_a_caster_spends_its_points_and_a_healer_heals(fight, rules):
    spells, dice = {
        "3w6": ("manw=14 spell=Heil Heil.heal=4", "roll=9"),
        "dsa": ("spell=Heil Heil.heal=4", "roll=5/5/5"),
    }[rules]
    fight.run(
        f"add Zogg ini=1 {{sheet}}\ndamage Zogg 7\n"
        f"set Grak {spells} Heil.cost=3\ncounter Grak Mana 5"
    )
    assert fight.run(f"auto {dice}").life("Zogg") == 9
    assert attacked(fight.run("damage Zogg 4\nnext\nnext\nnext\nnext")) == {"Anna"}


def test_the_gm_can_change_what_is_proposed(field):
    field.run(f"place Bodo 5,7\nauto target=Bodo to=5,6 face=n {MISSES}")
    assert (field["Grak"].position, field["Grak"].facing) == ((5, 6), "n")
    assert "Grak misses Bodo" in field.log()


def test_what_is_proposed_is_what_is_played(field):
    found = propose(field.encounter.ranking, field.state, field["Grak"])
    field.run(f"auto {MISSES}")
    assert (found.orders.to, found.odds.target.name) == ((field["Grak"].position,), "Anna")


def test_in_dsa_it_steps_to_the_rear_and_draws_no_needless_blow(table):
    fight = table(
        "dsa", "add A side=heroes ini=1 lep=30 at=12\nadd B ini=9 lep=30 at=12 tactic=weakest"
    )
    fight.run(
        "add C side=heroes ini=1 lep=9 at=9\nmap square 9x9\n"
        "place C 9,9\nplace A 5,5 face=e\nplace B 5,4\nstart"
    )
    fight.run("auto roll=5 damage=1")
    assert (fight["B"].position, fight["A"].lep) == ((4, 5), 30 - 1 - 2)


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("set Grak tactic=sly", "guard, nearest"),
        ("set Grak side=x", "allies, foes"),
        ("set Grak arrives=1", "from 2"),
        ("add Olm side=xyz {sheet}", "heroes, allies, foes, others"),
        ("side Grak foo", "heroes, allies, foes, others"),
    ],
)
def test_what_is_unknown_is_refused_with_what_is_allowed(fight, line, allowed):
    assert allowed in fight.refusal(line)


def test_allies_fight_beside_the_heroes_and_others_against_all(fight):
    fight.run("side Bodo allies\nadd Olm side=others ini=1 {sheet}")
    enemies = {who.name: [c.name for c in fight.state.enemies(who)] for who in fight.state.lineup}
    assert (enemies["Bodo"], enemies["Olm"]) == (["Grak", "Olm"], ["Grak", "Anna", "Bodo"])
    simulator = Simulator(fight.encounter.system, fight.state, plain=False)
    assert list(report(simulator, simulator.play("1", 5)).wins) == ["heroes", "foes", "others"]
    assert "The heroes win" in fight.run("status Anna Grak Olm dead\nend").log()


def test_reinforcements_are_no_part_of_the_fight_until_their_round(fight):
    fight.run("add Olm ini=30 arrives=2 {sheet}")
    assert "not there until round 2" in fight.refusal("attack Olm by=Anna")
    assert fight.turns(2) == ["Anna", "Bodo"] and "Olm" not in fight.log(players=True)
    assert fight.turns(1) == ["Olm"] and "== Round 2 ==\nOlm arrives." in fight.log(players=True)


def test_the_gm_can_call_them_early(fight):
    assert fight.run("add Olm ini=13 arrives=9 {sheet}\nreveal Olm").turns(2) == ["Anna", "Olm"]


def test_the_simulator_brings_them_in(fight):
    fight.run("add Olm ini=1 arrives=9 {sheet}\nstatus Grak dead")
    assert min(Simulator(fight.encounter.system, fight.state, plain=True).play("1", 5).rounds) >= 9


def test_players_learn_only_of_those_in_sight_at_the_start(ready):
    plain = ready.another("plain").run(TRIO + "add Ork count=2 ini=1\nstart\nadd Ork ini=1")
    ready.run("add Drache\nremove Drache\nadd Troll ini=30\nsurprise Troll\nhide Troll")
    ready.run("add Ork count=3 ini=1\nhide Ork 1\nstart\nadd Ork ini=1")
    assert ready.log(players=True) == plain.log(players=True)
    assert overview(ready.encounter.system, ready.encounter.history) == overview(
        plain.encounter.system, plain.encounter.history
    )


def test_a_round_that_someone_hidden_opens_is_not_announced(ready):
    ready.run("add Olm hidden ini=30 {sheet}\nstart\nnext").turns(3)
    assert ready.now == (2, "Olm") and "Round 2" not in ready.log(players=True)
    assert overview(ready.encounter.system, ready.encounter.history).round == 1
    assert "Round 2" in ready.run("next").log(players=True)


def test_a_friend_in_the_way_does_not_make_it_creep(field):
    # In a corridor of one row, the only way to Anna leads past the friend.
    field.run("place Grak 3,5\nwall 1,4 12,4\nwall 1,6 12,6\nduplicate Grak\nplace 4 5,5")
    field.run(f"auto {MISSES}")
    assert field["Grak"].position == (6, 5)


def test_it_goes_for_another_if_the_nearest_is_hemmed_in(field):
    field.run("place Anna 1,1\nplace Bodo 3,7\nplace Grak 3,3\nduplicate Grak count=3")
    field.run("place 4 1,2\nplace 5 2,1\nplace 6 2,2").run(f"auto {MISSES}")
    assert field.state.board.distance(field["Grak"].position, (3, 7)) == 1


def test_it_cuts_down_a_collapsed_enemy_only_if_that_one_blocks_the_way(table):
    fight = table(
        "dsa",
        "add Ork ini=20 lep=30 at=12\nadd A side=heroes ini=2 lep=30 at=9\n"
        "add B side=heroes ini=1 lep=30 at=9\nmap square 9x3\n"
        "place Ork 3,2\nplace A 4,2\nplace B 8,2\nstart\ndamage A 26",
    )
    assert fight.run("auto")["Ork"].position[0] > 4
    fight.run("undo\nwall 1,1 9,1\nwall 1,3 9,3\nauto roll=19")
    assert "Ork misses A" in fight.log()


def test_it_keeps_its_target_until_another_is_nearer(field, rules):
    bow = {"3w6": "ranged=yes", "dsa": "fk=14"}[rules]
    field.run(f"set Grak {bow}\nplace Anna 9,4\nplace Bodo 9,6")
    field.run(f"auto target=Bodo {MISSES}").turns(3)
    assert attacked(field) == {"Bodo"}
    field.run("undo\nplace Anna 8,4")
    assert attacked(field) == {"Anna"}


def test_of_equals_it_takes_whoever_attacks_it_and_then_the_least_beset(field):
    field.run("place Anna 6,4\nplace Bodo 6,6\nduplicate Grak\nplace 4 7,3")
    field.run("attack Anna by=4 {miss}")
    assert attacked(field) == {"Bodo"}
    field.run("undo\nattack Grak by=Anna {miss}")
    assert attacked(field) == {"Anna"}


def test_the_way_round_a_crowd_ends_on_a_free_field_wherever_the_friends_stand(field):
    field.run("place Grak 3,5\nwall 1,4 12,4\nwall 1,6 12,6\nplace Anna 8,5")
    field.run("duplicate Grak count=2\nplace 5 7,5\nplace 4 4,5")
    assert field.run(f"auto {MISSES}")["Grak"].position == (6, 5)
    assert field.run(f"undo\nplace 5 6,5\nauto {MISSES}")["Grak"].position == (7, 5)


def test_it_finds_the_gap_in_a_wall_of_any_length(fight):
    fight.run("map square 20x60\nwall 10,1 10,58\nplace Grak 9,1\nplace Anna 11,1\nplace Bodo 20,1")
    column, row = fight.run("auto")["Grak"].position
    assert column < 10 and row > 1


def test_one_who_cannot_move_does_not_flee_but_fights_on(fight, rules):
    held = {"3w6": "held movement=-99", "dsa": "pinned"}[rules]
    fight.run(f"set Grak flees_at=12\ncondition Grak {held}")
    assert attacked(fight) == {"Anna"}
    assert fight["Grak"].status == "active"


def test_the_gm_can_say_where_one_who_flees_runs_to(field):
    assert field.run("set Grak flees_at=12\nauto to=3,5")["Grak"].position == (3, 5)


def test_a_side_stands_for_its_reinforcements_only_where_nothing_befalls_them(fight):
    fight.run("add Olm arrives=3 ini=1 {sheet}\nsurprise foes\ndamage foes 2\nset foes note=green")
    assert (fight.life("Grak"), fight.conditions("Grak")) == (10, ["surprised"])
    assert (fight.life("Olm"), fight.conditions("Olm"), fight["Olm"].note) == (12, [], "green")
    assert fight.run("surprise Olm").conditions("Olm") == ["surprised"]


def test_reinforcements_with_no_field_come_in_at_their_sides_edge(field):
    field.run("add Olm arrives=2 ini=1 {sheet}\nadd Ida side=allies arrives=2 ini=1 {sheet}")
    field.turns(3)
    assert (field["Olm"].position, field["Olm"].facing) == ((12, 5), "w")
    assert (field["Ida"].position, field["Ida"].facing) == ((1, 5), "e")


def test_a_plain_x_will_do_for_the_times_sign(table):
    fight = table("3w6", "add Ork ini=20\nadd A side=heroes ini=1 lp=50 anw=9\nstart")
    name = fight["Ork"].sheet.weapons[0].name
    assert fight.run(f"auto using='{name} x2' roll=18,18").log().count("misses") == 2


def test_a_side_that_is_all_yet_to_come_is_refused(fight):
    fight.run("add Olm side=others arrives=3 ini=1 {sheet}")
    assert "has arrived yet" in fight.refusal("damage others 5")


@pytest.mark.parametrize("wall", ["11,1 11,9", "9,1 12,9"])
def test_reinforcements_come_in_on_this_side_of_a_wall(field, wall):
    field.run(f"place Bodo 2,2\nwall {wall}\nadd Olm arrives=2 ini=1 {{sheet}}").turns(3)
    assert field["Olm"].position[0] < int(wall.split(",")[0])


def test_one_who_is_cornered_fights_on(field):
    field.run(
        "set Grak flees_at=12\nplace Anna 6,5\nwall 4,4 8,4\nwall 4,6 8,6\nwall 4,5\nwall 8,5"
    )
    assert attacked(field) == {"Anna"}
