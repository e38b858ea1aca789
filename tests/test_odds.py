"""Exact odds against calculations that share no code with the rules."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6, d20

from encounters.core.wording import Refusal, say
from encounters.odds import odds

THREE_D6 = """
add Alrik side=heroes ini=15 lp=12 anw=16 vew=3 rd=2 sb=1
add Grak ini=10 lp=6 zaeh=4 anw=13 sg=5 rs=1 tv=2
start
"""
DSA = """
add Gero side=heroes ini=14 lep=200 at=13 pa=9 aw=5 tp=1W6 qs=3 rs=2 armour_qs=1 shield=11
add Rauk ini=9 lep=200 at=12 pa=7 aw=6 tp=2W6 qs=1 vs_parry=-2 vs_dodge=2
start
"""


def odds_of(fight, line):
    encounter = fight.encounter
    command = encounter.language.parse(line)
    plan = encounter.language.plan(command, fight.state)
    found = odds(encounter.system, fight.state, plan, command.answers)
    assert sum(found.damage.values()) == 1
    return found


def chances(die):
    return {points: Fraction(ways, die.denominator()) for points, ways in die.items() if ways}


def alriks_blow(needed):
    """Treffer + SB 1 + critical − TV 2."""
    return icepool.map(
        lambda roll, die: max(0, (die + 1) // 2 + 1 + (roll == 3) - 2) * (roll <= needed),
        3 @ d6,
        d6,
    )


def passes(needed):
    return d20.map(lambda face: face == 1 or (face < 20 and face <= needed))


def rauks_blow(holds):
    """AT 12, and 2W6 + 1 against RS 3. `holds(halved)` is the die of Gero's defence."""

    def damage(roll, confirmed):
        if roll > 12:
            return 0
        points = (2 @ d6 + 1) * (2 if roll == 1 and confirmed else 1) - 3
        return holds(roll == 1).if_else(0, points)

    return icepool.map(damage, d20, passes(12))


def test_a_plain_attack_in_3w6(table):
    found = odds_of(table("3w6", THREE_D6), "attack Grak")
    assert found.damage == chances(alriks_blow(11))
    assert (found.hit, found.out) == (Fraction(135, 216), 0)
    assert found.expected == alriks_blow(11).mean()


@pytest.mark.parametrize(("count", "needed"), [(2, 9), (3, 7)])
def test_several_attacks_stop_at_the_targets_last_point(table, count, needed):
    found = odds_of(table("3w6", THREE_D6), "multiattack" + " Grak" * count)
    expected = chances((count @ alriks_blow(needed)).map(lambda points: min(points, 6)))
    assert (found.damage, found.out) == (expected, expected[6])


def test_a_block_counts_against_the_first_of_two_attacks(table):
    found = odds_of(table("3w6", THREE_D6 + "block by=Grak"), "multiattack Grak Grak")
    assert found.damage == chances(alriks_blow(6) + alriks_blow(9))


def test_dice_already_rolled_are_taken_as_given(table):
    found = odds_of(table("3w6", THREE_D6), "attack Grak roll=3")
    assert found.damage == dict.fromkeys((1, 2, 3), Fraction(1, 3))


@pytest.mark.parametrize(
    ("change", "why"),
    [("rs=3", "RD 2 < RS 3"), ("tv=9", "absorb up to 9"), ("sg=14", "no roll can hit")],
)
def test_cannot_wound_comes_with_the_reason(table, change, why):
    found = odds_of(table("3w6", f"{THREE_D6}set Grak {change}"), "attack Grak")
    assert found.damage == {0: 1}
    assert why in say(found.futile)


@pytest.mark.parametrize(("way", "needed", "halved"), [("", 9, 5), ("defend=dodge", 7, 4)])
def test_a_plain_attack_in_dsa(table, way, needed, halved):
    found = odds_of(table("dsa", DSA + "next"), f"attack Gero {way}")
    assert found.damage == chances(rauks_blow(lambda half: passes(halved if half else needed)))


def test_tankmode_with_its_counter_which_the_tank_can_fumble(table):
    fumble = icepool.map(
        lambda roll, saved: d6 + 2 if roll == 20 and not saved else 0, d20, passes(13)
    )

    def damage(roll, confirmed, one, other):
        if roll > 12:
            return 0
        points = (2 @ d6 + 1) * (2 if roll == 1 and confirmed else 1) - 3
        taken = 0 if min(one, other) <= (5 if roll == 1 else 9) else points
        return taken + fumble if one == other else taken

    attack = d20.map(lambda roll: 1 if roll == 1 else 12 if roll <= 12 else 13)
    found = odds_of(table("dsa", DSA + "tank\nnext"), "attack Gero")
    assert found.damage == chances(icepool.map(damage, attack, passes(12), d20, d20))


def test_a_shot_includes_the_chance_to_load(table):
    found = odds_of(table("dsa", DSA + "set Gero fk=10"), "attack Rauk zone=D")
    assert found.hit == Fraction(1, 2) * Fraction(1, 2)


def test_odds_change_nothing_and_can_be_cancelled(table):
    fight = table("dsa", DSA)
    before, language = dict(fight.state.combatants), fight.encounter.language
    odds_of(fight, "attack Rauk")
    assert fight.state.combatants == before
    plan = language.plan(language.parse("attack Rauk"), fight.state)
    with pytest.raises(Refusal):
        odds(language.system, fight.state, plan, cancelled=lambda: True)
