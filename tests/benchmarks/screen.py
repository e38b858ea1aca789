"""The fight screen in a real pseudo-terminal at 80x24, beside a bare Textual app."""

import compileall
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bestiary.library import Bestiary
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from tests.demos import demo_script
from tests.terminal.terminal import PROGRAM, ROOT, Terminal

REPEATS = 21
STARTS = 21
# No output for this long ends a frame. It is longer than the pause before odds are drawn.
QUIET = 0.12
IDLE_SECONDS = 3

STURDY = {
    "3w6": "lp=9999 zaeh=9999 anw=30 sg=2 bk=2 rs=1 tv=1 rd=2 sb=1",
    "dsa": "lep=9999 at=19 pa=0 aw=0 tp=1W6 qs=3 rs=1",
}
# Everything of an attack with table dice but its last key.
ATTACK = "a\r9\r5"


def prepare(folder, rules, steps, combatants):
    """A fight of that many steps: turns with an attack in each."""
    lines = [
        f"add Held count={combatants // 2} side=heroes ini=12 {STURDY[rules]}",
        f"add Ork count={combatants // 2} ini=10 dice=table {STURDY[rules]}",
        "start",
    ]
    for turn in range((steps - len(lines)) // 2):
        lines += [f"attack {combatants if turn % combatants < combatants // 2 else 1}", "next"]
        lines += ["heal heroes foes 9999"] if turn % 5000 == 4999 else []
    home = Home(folder)
    Encounter(home, "long", Bestiary(home), rules=rules, rng=Random(1)).run("\n".join(lines))
    return [*PROGRAM, "--home", folder, "--lang", "en", "play", "long"]


def drain(terminal):
    """When the last byte came, and how many there were."""
    size, last = 0, time.perf_counter()
    while data := terminal.read(QUIET if size else 2):
        size, last = size + len(data), time.perf_counter()
    return last, size


def key(terminal, typed):
    start = time.perf_counter()
    terminal.write(typed)
    last, size = drain(terminal)
    return 1000 * (last - start), size


def first_frame(command, sign):
    start = time.perf_counter()
    with Terminal(command) as terminal:
        while sign not in terminal.raw:
            terminal.read(1)
        return 1000 * (time.perf_counter() - start)


def first_frames(bare_command, command):
    """Taken in turns, so that both meet the same load on the machine."""
    pairs = [
        (first_frame(bare_command, b"ready"), first_frame(command, b"Roll log"))
        for _ in range(STARTS)
    ]
    return median(bare for bare, _ in pairs), median(ours / bare for bare, ours in pairs)


def started(command, sign):
    terminal = Terminal(command)
    while sign not in terminal.raw:
        terminal.read(1)
    while terminal.read(0.5):
        pass
    return terminal


def cpu_seconds(pid):
    """By Linux's clock for that process. The ticks in /proc are a third of an idle budget each."""
    return time.clock_gettime(~pid << 3 | 2)


def megabytes(pid):
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    return int(status["VmHWM"].split()[0]) / 1024


def play(terminal, bare):
    """Milliseconds and bytes for each kind of key. The bare app's keys are taken in between."""
    samples = {
        name: []
        for name in ("bare", "cursor key", "open menu", "close menu", "attack", "next turn")
    }
    for _ in range(REPEATS):
        samples["bare"].append(key(bare, "j"))
        samples["cursor key"].append(key(terminal, "j"))
        samples["open menu"].append(key(terminal, "m"))
        samples["close menu"].append(key(terminal, "\x7f"))
        key(terminal, ATTACK)
        samples["attack"].append(key(terminal, "\r"))
        samples["next turn"].append(key(terminal, "n"))
    return {name: tuple(map(median, zip(*taken, strict=True))) for name, taken in samples.items()}


def steering():
    """An arrow that moves a burst over the demo's foes, against one that moves the selection."""
    script = f"{demo_script('dsa')}\nset 1 weapon=Bomb Bomb.fk=12 Bomb.tp=2W6"
    with tempfile.TemporaryDirectory() as folder:
        home = Home(folder)
        fight = Encounter(home, "area", Bestiary(home), rules="dsa", rng=Random(1))
        fight.run(f"{script} Bomb.area=burst:1")
        command = [*PROGRAM, "--home", folder, "--lang", "en", "play", "area"]
        with started(command, b"Roll log") as terminal:
            cursor = [key(terminal, "jk"[n % 2])[0] for n in range(REPEATS + 1)]
            key(terminal, "a")
            # The odds of a field follow in a second frame when it is first aimed at.
            arrows = [key(terminal, "lh"[n % 2])[0] for n in range(REPEATS)]
    return median(arrows) / median(cursor)


def figures():
    # As installing does. Textual's own code is compiled too.
    for package in ("tui", "encounters", "bestiary"):
        compileall.compile_dir(ROOT / package, quiet=1)
    yield "dsa: steering an area, against a cursor key", steering(), 3, "x"
    bare_command = [sys.executable, "-m", "tests.benchmarks.bare"]
    for rules, steps, combatants in (
        ("3w6", 300, 8),
        ("dsa", 300, 8),
        ("3w6", 3000, 8),
        ("3w6", 300, 200),
    ):
        long, slack = steps > 300, 2 if combatants > 8 else 1
        name = f"{rules}, {steps} steps, {combatants} combatants"
        with tempfile.TemporaryDirectory() as folder:
            command = prepare(folder, rules, steps, combatants)
            bare_start, ratio = first_frames(bare_command, command)
            yield (
                f"{name}: first frame (bare {bare_start:.0f} ms)",
                ratio,
                1.7 if long else 1.4,
                "x",
            )
            with started(command, b"Roll log") as terminal, started(bare_command, b"ready") as bare:
                taken = play(terminal, bare)
                budgets = {
                    "cursor key": (2, 400),
                    "open menu": (3, 2000),
                    "close menu": (3, 2000),
                    "attack": (16 if long else 8, 3500),
                    "next turn": (8 if long else 5, 2000),
                }
                if combatants > 8:
                    budgets |= {
                        "cursor key": (3, 1000),
                        "open menu": (4, 2000),
                        "next turn": (8, 3500),
                    }
                for what, (times, size) in budgets.items():
                    bare_key = taken["bare"][0]
                    yield (
                        f"{name}: {what} (bare {bare_key:.1f} ms)",
                        taken[what][0] / bare_key,
                        times * slack,
                        "x",
                    )
                    yield f"{name}: {what}", taken[what][1], size, "B"
                pid = terminal.process.pid
                before = cpu_seconds(pid)
                yield f"{name}: idle output", len(terminal.read(IDLE_SECONDS)), 0, "B"
                yield f"{name}: idle CPU", 100 * (cpu_seconds(pid) - before) / IDLE_SECONDS, 1, "%"
                yield f"{name}: memory", megabytes(pid), 120 if long else 70, "MB"
