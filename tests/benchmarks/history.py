"""Long fights: a correction far back, and the memory of the longest one."""

import tempfile
import time
from statistics import median

from encounters.storage.home import Home
from tests.benchmarks.screen import key, megabytes, prepare, started
from tests.table import Table


def _seconds(fight, line):
    begun = time.perf_counter()
    fight.run(line)
    return time.perf_counter() - begun


def figures():
    for rules in ("3w6", "dsa"):
        with tempfile.TemporaryDirectory() as folder:
            prepare(folder, rules, 3000, 8)
            fight = Table(Home(folder), rules, "long", seed=1)
            step = median(_seconds(fight, "damage 8 1") for _ in range(5))
            fight.run("damage 1 8 1\n" + "attack 8 by=1 force\nnext\n" * 25)
            back = fight.encounter.history.length - 50
            correction = median(_seconds(fight, f"amend step={back} {n}") for n in (2, 3, 4))
            yield (
                f"{rules}: a correction 50 steps back in 3,000, against one step",
                correction / step,
                100,
                "x",
            )
    with (
        tempfile.TemporaryDirectory() as folder,
        started(prepare(folder, "3w6", 19_990, 8), b"Roll log") as terminal,
    ):
        for _ in range(5):
            key(terminal, "n")
        yield "3w6, 20,000 steps: memory", megabytes(terminal.process.pid), 150, "MB"
