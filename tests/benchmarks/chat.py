"""`post` against a stand-in on loopback: lone steps, and then a minute's burst."""

import subprocess
import tempfile
import time

from encounters.storage.home import Home
from tests.chat.channel import Channel
from tests.contract.cast import TRIO, Fight
from tests.terminal.terminal import PROGRAM, ROOT


def delay(fight, channel, sign):
    time.sleep(4)
    fight.run(f"next\nnarrate {sign}")
    saved = time.perf_counter()
    while not any(sign in text for text in channel.texts):
        time.sleep(0.005)
    return time.perf_counter() - saved


def figures():
    channel, most = Channel(), 0
    with tempfile.TemporaryDirectory() as folder:
        fight = Fight(Home(folder), "3w6").run(f"{TRIO}start")
        command = [*PROGRAM, "post", "--home", folder, "--webhook", channel.address]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as poster:
            try:
                poster.stdout.readline()
                slowest = max(delay(fight, channel, f"step {n}") for n in range(4))
                for _ in range(350):
                    fight.run("narrate more\nnext")
                    time.sleep(0.2)
                    most = max(most, len(channel.within(60)))
            finally:
                poster.kill()
    channel.close()
    yield "post: a lone step in the channel, the slowest of four", slowest, 2, "s"
    yield "post: requests in a minute of a burst", most, 30, ""
