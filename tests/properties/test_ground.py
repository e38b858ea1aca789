"""The ground that a scene keeps up to date is the one that would be worked out afresh."""

import pytest

from bestiary.starter import demo_script
from encounters.core.model.sides import SIDES
from encounters.core.play.scene import Arena
from encounters.simulation.simulator import Simulator
from encounters.tactics.tactician import Tactician

# Whatever changes a pawn: fleeing, hiding, coming late, bleeding out, and a third side.
COMPLICATIONS = """
set 4 flees_at=50%
set 5 tactic=guard ward=2
hide 8
condition 1 poisoned harm=3 rounds=4
add Ork count=2 ini=5 arrives=2 side=others
map hex 9x8
deploy
start
"""


def seen(arena):
    ground = arena.ground()
    outlooks = [
        (each.handles, each.threats.cells) for each in map(ground.outlooks.__getitem__, SIDES)
    ]
    return ground.taken, dict(ground.able), ground.contested, outlooks, arena.anchors()


@pytest.mark.parametrize("plain", [True, False])
def test_the_ground_is_in_step_whenever_a_tactic_acts(table, rules, plain, monkeypatch):
    fight = table(rules, demo_script(rules).replace("start", COMPLICATIONS))
    system, perform, grounds = fight.encounter.system, Tactician.perform, []

    def checked(tactician, scene, *plan):
        grounds.append(seen(scene))
        assert grounds[-1] == seen(Arena(system, scene.fight))
        perform(tactician, scene, *plan)

    monkeypatch.setattr(Tactician, "perform", checked)
    Simulator(system, fight.state, plain=plain).play("1", 5)
    assert len({taken for taken, *_ in grounds}) > 20


@pytest.mark.parametrize("plain", [True, False])
def test_leaving_out_the_turns_of_the_dormant_changes_no_fight(table, rules, plain, monkeypatch):
    fight = table(rules, demo_script(rules).replace("start", COMPLICATIONS))
    system, dormant = fight.encounter.system, []
    is_dormant = system.is_dormant

    def noted(fighter):
        dormant.append(is_dormant(fighter))
        return dormant[-1]

    monkeypatch.setattr(system, "is_dormant", noted)
    brisk = Simulator(system, fight.state, plain=plain).play("1", 20)
    monkeypatch.setattr(system, "is_dormant", lambda _: False)
    assert Simulator(system, fight.state, plain=plain).play("1", 20) == brisk
    assert set(dormant) == {True, False}
