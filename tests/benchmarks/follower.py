"""How long after a step `log --follow` has printed it, and what waiting costs."""

import subprocess
import tempfile
import time
from random import Random

from bestiary.library import Bestiary
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from tests.benchmarks.screen import cpu_seconds, prepare
from tests.terminal.terminal import PROGRAM, ROOT, Terminal

IDLE_SECONDS = 10


def idle_share(pid):
    """The percent of a core that a process takes, by the kernel's count."""
    before = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return 100 * (cpu_seconds(pid) - before) / IDLE_SECONDS


def figures():
    yield from delay()
    yield from idling()


def idling():
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder, "3w6", 30, 8)
        home = Home(folder)
        for number in range(499):
            home.copy("long", f"fight {number}")
        command = [*PROGRAM, "--home", folder, "--lang", "en"]
        with subprocess.Popen(
            [*command, "log", "--follow"], stdout=subprocess.PIPE, cwd=ROOT
        ) as log:
            log.stdout.readline()
            yield "a nameless log --follow among 500 saves, idle", idle_share(log.pid), 2, "%"
            log.terminate()
        with Terminal(command) as terminal:
            terminal.sees("fight 498")
            time.sleep(1)
            yield "the home screen with 500 saves, idle", idle_share(terminal.process.pid), 2, "%"


def delay():
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder, "3w6", 3000, 8)
        home, rng, delays = Home(folder), Random(1), []
        encounter = Encounter(home, "long", Bestiary(home))
        command = [*PROGRAM, "--home", folder, "log", "long", "--follow"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as follower:
            for number in range(31):
                time.sleep(rng.random() / 10)
                start = time.perf_counter()
                encounter.run(f"narrate step {number}")
                while follower.stdout.readline().strip() != f"step {number}":
                    pass
                delays.append(1000 * (time.perf_counter() - start))
            follower.terminate()
    # The first one includes the follower's start.
    yield "log --follow at 3000 steps, slowest of 30", max(delays[1:]), 200, "ms"
