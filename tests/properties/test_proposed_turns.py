"""A tactic never proposes what the rules forbid."""

from random import Random

import pytest

from tests.demos import demo_script

TROUBLES = {
    "3w6": ["prone", "dazed", "disarmed"],
    "dsa": ["confusion level=3", "prone", "pinned", "blinded", "paralysis level=3", "fear level=4"],
}


@pytest.mark.parametrize("seed", range(4))
def test_no_proposed_turn_is_refused(table, rules, seed):
    fight, rng = table(rules, demo_script(rules), seed=seed), Random(seed)
    system, played = fight.encounter.system, 0
    for _ in range(25):
        fight.run(f"condition #{rng.choice(fight.state.order)} {rng.choice(TROUBLES[rules])}")
        for handle in fight.state.turn:
            who = fight.state.combatants[handle]
            enemies = [c for c in fight.state.lineup if c.opposes(who) and system.can_act(c)]
            if system.can_act(who) and any(not enemy.hidden for enemy in enemies):
                played += 1
                assert not fight.run(f"auto by=#{handle}").encounter.history.last.forced
        fight.run("next")
    assert played > 5
