"""A simulated fight is the same fight as one that is played step by step with the same dice."""

import pytest

from encounters.core.health import heal
from encounters.core.model.events import Walled
from encounters.simulation.simulator import Cups, Simulator, Tally
from tests.demos import demo_script

# Traits, fleeing, guarding, hiding, coming late, bleeding out, groups, two actions, a third side.
COMPLICATIONS = """
set 4 flees_at=50%
set 5 tactic=guard ward=6
set 2 actions=2
hide 7
condition 1 poisoned harm=3 rounds=4
add Troll ini=6 variant=young trait=Leader,Bursts,Rage
add Gruftfürstin ini=4
add Riesenspinne ini=3
set 3 trait=Spines
add Ork count=2 group ini=5 arrives=2 side=others
"""
FIELDS = ["map off", "map hex 9x8\ndeploy", "map square 12x9\ndeploy heroes foes\nwall 6,2 6,7"]


def check_turn_by_turn(fight, seed):
    system, cups = fight.encounter.system, Cups(seed, 0)
    fight.encounter._throw = lambda roll: roll.throw(cups[roll.who.id if roll.who else 0])
    for scene in Simulator(system, fight.state, plain=False).playing(seed, 1, Tally()):
        while not (able := [c for c in acting(fight) if c.actions_left and system.can_act(c)]):
            fight.run("next")
        who = fight.run(f"auto by=#{able[0].id}")[able[0].name]
        if who.hidden and who.engaged:
            fight.run(f"reveal #{who.id}")
        assert scene.fight == fight.state
    assert fight.state.round > 1


def acting(fight):
    return [fight.state.combatants[handle] for handle in fight.state.turn]


def prepared(table, rules, seed, field):
    script = demo_script(rules).replace("start", f"{COMPLICATIONS}{field}\nstart")
    table(rules, script, seed=0)
    return table(rules, seed=seed)


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("seed", ["a", "b"])
def test_every_turn_leaves_the_same_state(table, rules, seed, field):
    check_turn_by_turn(prepared(table, rules, seed, field), seed)


def test_the_simulator_sees_what_any_rule_does_when_a_turn_starts(table, rules, monkeypatch):
    """This one heals the fallen foes, and moves a wall."""
    fight, healed = prepared(table, rules, "d", FIELDS[1]), []
    system, usual = fight.encounter.system, fight.encounter.system.turn_starts

    def turn_starts(scene, who):
        if who.side == "foes" and who.status == "down" and scene.fight.round < 6:
            healed.append(heal(scene, who, system.tracks[0], 6))
        if (cell := (5, scene.fight.round % 8 + 1)) not in scene.fight.occupants():
            scene.apply(Walled((cell,), solid=cell not in scene.fight.board.walls))
        usual(scene, scene[who.id])

    monkeypatch.setattr(system, "turn_starts", turn_starts)
    check_turn_by_turn(fight, "d")
    assert healed
