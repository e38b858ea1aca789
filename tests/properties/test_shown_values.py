"""The value on show is the value that is rolled against, whatever has befallen a fighter."""

from random import Random

import pytest

from encounters.core.wording import say

DSA = """
add A side=heroes ini=15 lep=40 at=18 pa=16 aw=14 tp=1W6 ko=10 shield=15 be={be} rs=1
add B ini=10 lep=40 at=17 pa=15 aw=13 tp=1W6 ko=12
start
"""
DSA_CONDITIONS = ["prone", "blinded", "dazed", "pinned", "braced", "fear", "stupor", "x at=2 pa=-1"]
THREE_D6 = """
add A side=heroes ini=15 lp=40 anw=14 manw=12 vew=3 mvew=2 krw=1 bk=4 bg=2
add B ini=10 lp=40 anw=13 manw=11 sg=4/3/2
start
"""
THREE_D6_CONDITIONS = ["blocking", "dodging", "focused", "hardened", "charging", "x vew=1 krw=-2"]


def befall(rng, fight, conditions, *others):
    who = rng.choice("AB")
    lines = [f"condition {who} {rng.choice(conditions)}", f"damage {who} {rng.randint(1, 9)}"]
    fight.run(rng.choice([*lines, *others]))


@pytest.mark.parametrize("edition", ["5", "4.1"])
@pytest.mark.parametrize("seed", range(8))
def test_in_dsa(table, edition, seed):
    rng = Random(seed)
    fight = table("dsa").house_rules(f'edition = "{edition}"').run(DSA.format(be=seed % 3))
    fight.run("damage A B 7")
    for _ in range(4):
        befall(rng, fight, DSA_CONDITIONS)
        for name, other in ("AB", "BA"):
            shown, attack = fight.values(name), f"attack {name} by={other} force"
            assert fight.values(other)["attack_now"] == fight.needed(attack)
            if not (choice := fight.question(f"{attack} roll=hit")) or choice.kind != "defend":
                continue
            rolled = {option.value: option.roll.needed for option in choice.options if option.roll}
            assert rolled == {
                way: shown[f"{way}_now"]
                for way in ("parry", "shield", "dodge")
                if shown.get(f"{way}_now", 0) > 0
            }
            best = max(shown["parry_now"], shown.get("shield_now", -99))
            assert fight.encounter.system.cells(fight[name])[0] == f"{best}/{shown['dodge_now']}"


@pytest.mark.parametrize("seed", range(8))
def test_in_3w6(table, seed):
    rng, fight = Random(seed), table("3w6", THREE_D6)
    for _ in range(4):
        befall(rng, fight, THREE_D6_CONDITIONS, f"split bk={rng.randint(0, 4)} bg=2 force")
        for name, other in ("AB", "BA"):
            shown, own = fight.values(name), fight.values(other)
            anw, manw = own["anw"] + own["bk_attack"], own["manw"] + own["bg_attack"]
            assert fight.needed(f"attack {name} by={other}") == anw - shown["sg_physical"]
            assert fight.needed(f"cast {name} by={other}") == manw - shown["sg_mind"]
            assert fight.needed(f"cast {name} by={other} internal") == manw - shown["sg_internal"]
            cell = say(fight.encounter.system.cells(fight[name])[0])
            assert cell.endswith(f" {say(shown['sg_physical'])}")
