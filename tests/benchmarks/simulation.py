"""How fast odds and simulated fights are."""

import tempfile
import time
from contextlib import closing
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from statistics import mean

from encounters.odds import odds
from encounters.simulation.comparison import Comparison
from encounters.simulation.report import report
from encounters.simulation.runs import simulate
from encounters.simulation.simulator import Simulator
from encounters.simulation.what_if import cases, odds_in
from encounters.storage.home import Home
from encounters.systems.dsa.movement import Advance
from tests.demos import demo_script
from tests.table import Table

CORES = 2
DUELS = {
    "3w6": """
        add A side=heroes ini=15 lp=30 zaeh=30 anw=14 vew=4 rs=1 tv=1 rd=2 sb=1
        add B ini=10 lp=30 zaeh=30 anw=14 sg=4 rs=1 tv=1 rd=2 sb=1
        start
    """,
    "dsa": """
        add A side=heroes ini=14 lep=32 at=13 pa=9 aw=7 tp=2W6 qs=1 rs=2 armour_qs=1
        add B ini=9 lep=32 at=13 pa=9 aw=7 tp=2W6 qs=1 rs=2 armour_qs=1
        start
    """,
}
# What is measured, the system, what is set up first, the command, and the budget in ms.
ODDS = (
    ("a plain attack", "3w6", "", "attack B", 5),
    ("a plain attack", "dsa", "", "attack B", 5),
    ("three attacks", "3w6", "", "multiattack B B B", 60),
    (
        "Tankmode with its counter",
        "dsa",
        "set A tp=1W6 shield=9 shield_qs=2\ntank\nnext",
        "attack A",
        60,
    ),
)


def bare_3w6(attacks):
    die, lost = Random(1).randint, 0
    for _ in range(attacks):
        roll = die(1, 6) + die(1, 6) + die(1, 6)
        if roll <= 14 - 4:
            lost += max(0, (die(1, 6) + 1) // 2 + 1 + (roll == 3) - 1)
    return lost


def bare_dsa(attacks):
    die, lost, worn = Random(1).randint, 0, 0
    for _ in range(attacks):
        roll, pain = die(1, 20), lost % 32 // 8
        confirmed = roll in (1, 20) and die(1, 20) <= 13 - pain
        if roll == 20 and not confirmed:
            lost += die(1, 6) + 2
        elif roll <= 13 - pain and die(1, 20) > (5 if roll == 1 else 9) - pain:
            points = max(0, (die(1, 6) + die(1, 6) + 1) * (1 + confirmed) - 3)
            lost += points
            worn += points > 0 and die(1, 20) <= 1
    return lost, worn


BARE = {"3w6": bare_3w6, "dsa": bare_dsa}


def _least_cpu(work, times):
    """The best of several runs, since whatever else the machine does only adds time."""
    runs = []
    for _ in range(times):
        begun = time.process_time()
        work()
        runs.append(time.process_time() - begun)
    return min(runs)


def _encounter(rules, script):
    with tempfile.TemporaryDirectory() as folder:
        return Table(Home(Path(folder)), rules, seed=1).run(script).encounter


def _odds_ms(rules, script, line):
    fight = _encounter(rules, DUELS[rules] + script)
    plan = fight.language.plan(fight.language.parse(line), fight.fight)
    return 1000 * _least_cpu(lambda: odds(fight.system, fight.fight, plan), 9)


def _attack_ratio(rules, script):
    """Plain attacks, with turns, moves and tallies, against the bare loop on one core."""
    fight = _encounter(rules, script)
    simulator = Simulator(fight.system, fight.fight, plain=True)
    engine, bare = [], []
    # Other dice each time, so that nothing is gained by having seen the very same fights.
    for seed in range(10):
        begun = time.process_time()
        attacks = simulator.play(str(seed), 100).attacks
        engine.append((time.process_time() - begun) / attacks)
        bare.append(_least_cpu(partial(BARE[rules], attacks), 3) / attacks)
    return min(engine) / min(bare)


def _first_verdict_seconds(rules):
    """From setting the simulator up until it has a report to show."""
    fight = _encounter(rules, demo_script(rules))
    begun = time.perf_counter()
    simulator = Simulator(fight.system, fight.fight, plain=False)
    with closing(simulate(simulator, 1000, 1, cores=CORES)) as tallies:
        report(simulator, next(tally for tally in tallies if tally.fights))
        return time.perf_counter() - begun


def _horde_seconds():
    """Until the first sign of life, and the longest wait for a chance to stop."""
    script = "add Wulfhild count=150\nadd Ork count=150\nmap hex 60x60\ndeploy"
    fight = _encounter("dsa", script)
    times = [time.perf_counter()]
    with closing(simulate(Simulator(fight.system, fight.fight, plain=False), 1000, 1)) as tallies:
        times += (time.perf_counter() for _ in islice(tallies, 40))
    times.append(time.perf_counter())
    return times[1] - times[0], max(later - earlier for earlier, later in pairwise(times[1:]))


def _ten_rows(work):
    """Against the mean of the same rows, each on its own."""
    fight, values = _encounter("3w6", demo_script("3w6")), range(10, 20)

    def seconds(braces):
        begun = time.perf_counter()
        work(cases(fight, [], f"set Hedda anw={braces}", 1))
        return time.perf_counter() - begun

    return seconds("{10..19}") / mean(seconds(f"{{{value}}}") for value in values)


def _simulated(rows):
    comparison = Comparison(rows, plain=False)
    for _ in comparison.play(300, 1, CORES):
        pass
    comparison.rows()


def _counted(rows):
    for row in rows:
        odds_in(row, "multiattack Ork 1 Ork 1 Ork 1")


def _route_ms():
    script = "add A side=heroes lep=9 at=9 gs=99\nadd Ork count=12\nmap hex 200x200\ndeploy"
    fight = _encounter("dsa", f"{script}\nplace A 60,100\nwall 80,70 81,130")

    def route():
        mover = fight.fight.combatants[1]
        return Advance(fight.system, fight.fight, mover, sprint=True).routes().route((120, 100))

    return 1000 * _least_cpu(route, 5)


def _mixed_ground_ms():
    """Every route of a sprint, and sight to a dozen enemies all over the map."""
    rng = Random(1)
    rows = ("".join(rng.choices(".:%~O#*^", (70, 8, 8, 6, 2, 4, 1, 1), k=200)) for _ in range(200))
    with tempfile.NamedTemporaryFile("w") as drawing:
        print(*rows, sep="\n", file=drawing, flush=True)
        script = (
            f"add A side=heroes lep=9 at=9 gs=99\nadd Ork count=12\nmap hex from={drawing.name}"
        )
        fight = _encounter("dsa", f"{script}\ndeploy")
    mover, far = fight.fight.combatants[1], [(n * 16, 1 + n % 2 * 199) for n in range(1, 13)]

    def look():
        movement = Advance(fight.system, fight.fight, mover, sprint=True)
        movement.route((movement.start,), (140, 100))
        return [movement.board.sees(movement.start, cell) for cell in far]

    return 1000 * _least_cpu(look, 5)


def figures():
    for what, rules, script, line, budget in ODDS:
        yield f"{rules}: odds of {what}", _odds_ms(rules, script, line), float(budget), "ms"
    for rules, budget in (("3w6", 32), ("dsa", 45)):
        what = f"{rules}: a simulated attack against a bare loop, in CPU time"
        yield what, _attack_ratio(rules, DUELS[rules]), budget, "x"
        yield f"{rules}: the first verdict on the demo", _first_verdict_seconds(rules), 1.0, "s"
    yield "dsa: an attack on the demo's map", _attack_ratio("dsa", demo_script("dsa")), 150, "x"
    yield "3w6: ten simulated rows against one", _ten_rows(_simulated), 11, "x"
    yield "3w6: ten rows of odds against one", _ten_rows(_counted), 11, "x"
    first, longest = _horde_seconds()
    yield "dsa: first progress with 300 combatants on 60x60", first, 1.0, "s"
    yield "dsa: longest wait to stop that", longest, 0.5, "s"
    yield "dsa: routes for a sprint at GS 99 on 200x200", _route_ms(), 100.0, "ms"
    yield "dsa: routes and sight on 200x200 of mixed terrain", _mixed_ground_ms(), 100.0, "ms"
