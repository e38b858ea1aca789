"""A new fight after a long campaign, against one after a short campaign."""

import subprocess
import sys
import tempfile
import time
from statistics import median

from encounters.storage.home import Home
from tests.table import Table

HEROES = "add Wulfhild\nadd Darian\nadd Sylja\nadd Isolt\nadd Borm\n"
FIGHT = "add Ork count=4\nstart\n" + "auto force\nnext\n" * 9 + "end\nrest\ndamage heroes 1W3"
_MEASURED = """
import atexit, sys, tui.__main__
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
tui.__main__.main()
"""


def _campaign(folder, fights):
    for number in range(fights):
        Table(Home(folder), "dsa", f"f{number}", seed=number).run(
            ("party\n" if number else HEROES) + FIGHT
        )


def _new_fight(folder, name):
    """The seconds and the megabytes of the whole program."""
    begun = time.perf_counter()
    command = [sys.executable, "-c", _MEASURED, "--home", folder, "run", name, "--rules", "dsa"]
    done = subprocess.run(command, input=b"party\nadd Ork", capture_output=True, check=True)
    assert b"Wulfhild" in done.stdout
    return time.perf_counter() - begun, int(done.stderr.split(b"VmHWM:")[1].split()[0]) / 1024


def figures():
    with tempfile.TemporaryDirectory() as short, tempfile.TemporaryDirectory() as long:
        _campaign(short, 3)
        _campaign(long, 300)
        pairs = [(_new_fight(short, f"new{n}"), _new_fight(long, f"new{n}")) for n in range(11)]
        for index, what in enumerate(("time", "memory")):
            ratio = median(after[index] / before[index] for before, after in pairs)
            yield f"a new fight after 300 ended ones, against one after 3: {what}", ratio, 1.3, "x"
