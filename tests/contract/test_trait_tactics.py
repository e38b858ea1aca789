"""Proposed turns and the simulator know traits, because they run the same rules."""

from encounters.simulation.runs import simulate
from encounters.simulation.simulator import Simulator
from encounters.tactics.proposals import propose
from tests.contract.cast import TRIO, Fight

STRONG = {"3w6": "rd=2 sb=6", "dsa": "at=14 tp=1W6+6"}
WEAK = {"3w6": "rd=2", "dsa": "at=14 tp=1W6"}


def using(fight):
    return propose(fight.encounter.ranking, fight.state, fight.state.active).orders.using


def test_the_breath_when_it_is_ready_and_the_bite_otherwise(fight, rules):
    fight.run(f"set Anna weapon=Breath {STRONG[rules]} every=2\nwield Weapon")
    used = [using(fight)]
    fight.run("auto {miss}\nnext\nnext\nnext")
    used += [using(fight), using(fight.run("next\nnext\nnext"))]
    assert [name.split()[0] for name in used] == ["Breath", "Weapon", "Breath"]


def test_the_weapon_that_the_target_is_weak_to(fight, rules):
    fight.run(f"set Anna weapon=Torch {WEAK[rules]} deals=fire\nwield Weapon")
    assert using(fight).startswith("Weapon")
    assert using(fight.run("set Grak trait=Flammable")).startswith("Torch")


def test_the_weapon_that_poisons(fight, rules):
    fight.run(f"set Anna weapon=Sting {WEAK[rules]}\nwield Weapon")
    fight.run("set Anna trait=X X.when=hit X.with=Sting X.effect='Gift harm=1'")
    assert using(fight).startswith("Sting")
    assert using(fight.run("set Grak trait=Poisonproof")).startswith("Weapon")


def test_regeneration_changes_the_simulators_verdict(home, rules):
    def wins(name, script):
        fight = Fight(home, rules, name).run(f"{TRIO}remove Bodo\n{script}")
        simulator = Simulator(fight.encounter.system, fight.state, plain=True)
        return list(simulate(simulator, 60, 1, cores=1))[-1].results["heroes"]

    assert wins("plain", "") > 20 > wins("troll", "set Grak trait=X X.when=turn X.heal=12")
