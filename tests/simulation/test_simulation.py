"""Simulated fights."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from encounters.core.wording import Refusal
from encounters.simulation.report import in_percent, interval, report, verdict
from encounters.simulation.runs import simulate
from encounters.simulation.simulator import Simulator, Tally, with_foes
from tests.demos import demo_script

# Each blow needs 10, or 9 for B, and takes 1 to 3 points, one more on a 3.
THREE_D6 = """
add A side=heroes ini=15 lp=5 anw=14 vew=4 rd=1
add B ini=10 lp=6 anw=13 sg=4 rd=1
start
"""
# Each blow that is not parried takes 3 points, or 6 on a confirmed 1.
DSA = """
add A side=heroes ini=15 lep=6 at=12 pa=8 aw=0 tp=3 painless=yes
add B ini=10 lep=9 at=10 pa=4 aw=0 tp=3 painless=yes
start
"""
DUELS = {"3w6": THREE_D6, "dsa": DSA}


def simulator(fight, *, plain=False):
    return Simulator(fight.encounter.system, fight.state, plain=plain)


def played(simulator, fights, seed=1, cores=1):
    return list(simulate(simulator, fights, seed, cores=cores))[-1]


def three_d6_blow(ways_to_hit):
    """The chance of each (damage dealt, damage taken), if any."""
    blow = Counter()
    for hits in (1, 2, 3):
        blow[hits, 0] += Fraction(ways_to_hit - 1, 216 * 3)
        blow[hits + 1, 0] += Fraction(1, 216 * 3)
    return blow


def dsa_blow(at, pa):
    at, face = Fraction(at, 20), Fraction(1, 20)
    through, halved = 1 - pa * face, 1 - pa // 2 * face
    blow = Counter({(0, 2 + die): face * (1 - at) / 6 for die in range(1, 7)})
    blow[3, 0] = (at - face) * through + face * (1 - at) * halved
    blow[6, 0] = face * at * halved
    return blow


def first_wins(blows, life):
    """The duel as a Markov chain. Rounds in which nothing happens are divided out."""

    @cache
    def chance(points, turn):
        if min(points) <= 0:
            return int(points[0] > 0)
        idle = [1 - sum(blow.values()) for blow in blows]
        now, then = decided(points, turn), decided(points, 1 - turn)
        return (now + idle[turn] * then) / (1 - idle[0] * idle[1])

    def decided(points, turn):
        return sum(
            share * chance((points[0] - lost[1 - turn], points[1] - lost[turn]), 1 - turn)
            for lost, share in blows[turn].items()
        )

    return chance(life, 0)


@pytest.mark.parametrize(
    ("rules", "blows", "life"),
    [
        ("3w6", (three_d6_blow(108), three_d6_blow(81)), (5, 6)),
        ("dsa", (dsa_blow(12, 4), dsa_blow(10, 8)), (6, 9)),
    ],
)
def test_the_simulator_agrees_with_a_duel_solved_exactly(table, rules, blows, life):
    tally = played(simulator(table(rules, DUELS[rules]), plain=True), 2000)
    least, most = interval(tally.results["heroes"], tally.fights)
    assert least < first_wins(blows, life) < most


def test_a_seed_gives_the_same_result_on_any_number_of_cores(table, rules):
    fight = table(rules, demo_script(rules))
    alone, shared = (played(simulator(fight), 210, cores=cores) for cores in (1, 2))
    assert alone == shared
    assert alone.fights == 210


def test_another_seed_gives_other_fights_and_none_touches_the_real_one(table, rules):
    fight = table(rules, DUELS[rules])
    before = dict(fight.state.combatants)
    assert played(simulator(fight), 40, seed=1) != played(simulator(fight), 40, seed=2)
    assert fight.state.combatants == before


def test_a_stalemate_is_a_draw_and_says_who_cannot_wound_whom(table):
    stuck = simulator(table("3w6", THREE_D6 + "set A B rs=3"))
    told = report(stuck, played(stuck, 5))
    assert (told.draws, told.verdict) == (1, "stalemate")
    assert told.cannot_wound == (("A", "B"), ("B", "A"))


def test_only_without_plain_does_a_spell_get_through_the_plate(table):
    fight = table("3w6", THREE_D6 + "set B rs=3 anw=0\nset A manw=16 spell_rd=4")
    assert played(simulator(fight), 5).results == {"heroes": 5}
    assert played(simulator(fight, plain=True), 5).results == {"draw": 5}


@pytest.mark.parametrize(("plain", "attacks"), [(True, 1), (False, 3)])
def test_a_master_strikes_three_times_unless_plain(table, plain, attacks):
    fight = table("3w6", THREE_D6 + "set A anw=30\nset B lp=60 anw=0")
    tally = played(simulator(fight, plain=plain), 1)
    (rounds,) = tally.rounds
    assert (rounds - 1) * attacks < tally.attacks <= rounds * attacks


@pytest.mark.parametrize(
    ("rules", "gear"),
    [
        ("3w6", "set A weapon=Pick rd=9\nset A weapon=Saw rd=1 sb=9"),
        ("dsa", "set A weapon=Pin tp=1 at=12\nset A weapon=Saw tp=9 at=12"),
    ],
)
def test_the_best_attack_names_its_weapon_even_if_that_is_in_hand(table, rules, gear):
    fight = table(rules, DUELS[rules] + gear)
    ranking = fight.encounter.ranking
    plan, *_ = ranking.attacks(ranking.profile(fight["A"]), fight["B"])
    assert plan.args["weapon"] == "Saw"


def test_on_a_map_the_sides_find_each_other_around_a_wall(table):
    field = "map square 14x7\nwall 7,1 7,6\nplace A 1,1\nplace B 14,1"
    assert played(simulator(table("dsa", DSA + field)), 20).results["draw"] == 0


def test_the_report_counts_each_heros_falls_losses_and_wear(table):
    doomed = simulator(table("dsa", DSA + "set A qs=20 tp=0 lep_max=300\nset B tp=400 rs=99"))
    tally = played(doomed, 20)
    (told,) = report(doomed, tally).heroes
    assert (told.name, told.down, told.loses) == ("A", 1, 300)
    assert 0 < told.wear <= 1


def test_one_foe_more_or_fewer_moves_the_chance(table, rules):
    fight = table(rules, DUELS[rules].replace("add B", "add B count=2"))
    system, model = fight.encounter.system, fight["B 1"]
    fights = (with_foes(fight.encounter.system, fight.state, model, more) for more in (-1, 0, 1))
    wins = [played(Simulator(system, each, plain=True), 200).results["heroes"] for each in fights]
    assert wins[0] > wins[1] > wins[2]


def test_a_foe_fewer_is_one_who_still_stands(table):
    fight = table("3w6", THREE_D6.replace("add B", "add B count=3") + "damage 'B 3' 6")
    assert [
        c.name
        for c in with_foes(fight.encounter.system, fight.state, fight["B 1"], -1).enemies(
            fight["A"]
        )
    ] == ["B 1"]


def test_more_foes_get_free_fields(table):
    fight = table("dsa", demo_script("dsa"))
    more = with_foes(fight.encounter.system, fight.state, fight["Ork 1"], 3)
    assert len(more.occupants().keys() - more.board.walls) == len(fight.state.lineup) + 3


def test_one_side_alone_is_refused(table):
    with pytest.raises(Refusal, match="each side"):
        simulator(table("3w6", THREE_D6 + "remove B"))


@pytest.mark.parametrize(
    ("wins", "word"), [(97, "trivial"), (85, "easy"), (60, "fair"), (35, "hard"), (34, "deadly")]
)
def test_the_verdict(table, wins, word):
    tally = Tally(100, results=Counter(heroes=wins, foes=100 - wins))
    assert verdict(simulator(table("3w6", THREE_D6)), tally)[0] == word


@pytest.mark.parametrize(
    ("sums", "word", "why"),
    [
        ({"down": Counter({3: 53})}, "fair", "Mira goes down in 53% of the fights."),
        ({"down": Counter({3: 70, 4: 70, 5: 70})}, "hard", "52% of the heroes are out"),
        ({"spent": Counter({3: 800})}, "easy", "use up 80%"),
        ({}, "trivial", "costs them little"),
    ],
)
def test_the_verdict_weighs_the_fallen_and_what_is_spent(table, sums, word, why):
    more = (
        "\nadd Mira side=heroes ini=1 lp=9 anw=9\nadd Knecht count=2 side=heroes ini=1 lp=9 anw=9"
    )
    fight = table("3w6", f"{THREE_D6}{more}\ncounter Mira AsP 10 rests")
    found = report(simulator(fight), Tally(100, results=Counter(heroes=100), **sums))
    assert found.verdict == word and why in found.why


def test_the_interval_is_wilsons():
    assert interval(75, 100) == pytest.approx((0.657, 0.825), abs=0.001)


def test_a_share_and_the_rest_add_up_to_a_hundred():
    assert {in_percent(n / 1000) + in_percent(1 - n / 1000) for n in range(1001)} == {100}


def test_a_demo_is_brisk_and_the_heroes_win_three_in_four(table, rules):
    tally = played(simulator(table(rules, demo_script(rules))), 400)
    assert 0.68 < tally.results["heroes"] / 400 < 0.82
    assert 4 <= sum(tally.rounds.elements()) / 400 <= 6.5


def test_a_demo_opens_with_a_hero_who_can_attack(table, rules):
    fight = table(rules, demo_script(rules))
    assert fight.state.active.side == "heroes"
    assert fight.question("attack 'Ork 1'").kind == "roll"
