"""A seat's answer on the GM's screen in a fight of 3,000 steps, and the server at its limits."""

import json
import re
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles

from bestiary.library import Bestiary
from encounters.seats.register import SeatRegister, heroes_of
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from encounters.web.site import MOST_VIEWERS
from tests.benchmarks.screen import STURDY, key, prepare, started
from tests.benchmarks.web import connect
from tests.web.viewers import Served

ANSWERS, STEPS = 40, 30


def delays(folder):
    command, home, rng = prepare(folder, "dsa", 3000, 8), Home(folder), Random(1)
    fight = Encounter(home, "long", Bestiary(home)).fight
    seat = SeatRegister(home).seats_for(heroes_of("dsa", fight))[0]
    server = Served("--home", folder, "--port", 0)
    try:
        with started(command, b"Roll log") as gm:
            for _ in range(ANSWERS):
                key(gm, ":attack 8 by=1 force roll=5 defend=none\r")
                time.sleep(0.1 + rng.random() / 5)
                request = json.loads(server.text(f"/{seat.token}/state"))["request"]
                assert request["kind"] == "roll"
                phone, begun = HTTPConnection("127.0.0.1", server.port), time.perf_counter()
                body = json.dumps({"request": request["id"], "value": "3"})
                phone.request("POST", f"/{seat.token}/answer", body)
                while gm.read(0):
                    pass
                assert gm.read(5)
                yield 1000 * (time.perf_counter() - begun)
                assert phone.getresponse().status == 200
                phone.close()
    finally:
        server.stop()


def peak_memory(folder):
    """With 1,000 combatants on a map, and every place taken by a viewer who never reads."""
    home = Home(folder)
    encounter = Encounter(home, "crowd", Bestiary(home), rules="dsa", rng=Random(1))
    encounter.run(
        f"add Held count=50 side=heroes ini=12 {STURDY['dsa']}\n"
        + f"add Ork blank count=95 ini=10 {STURDY['dsa']}\n" * 10
        + "map hex 100x100\ndeploy\nstart"
    )
    server, viewers = Served("--home", folder, "--port", 0), []
    try:
        for _ in range(STEPS):
            views = ("table", "state") * (MOST_VIEWERS // STEPS // 2)
            viewers += [connect(server, view) for view in views]
            encounter.run("next")
            time.sleep(0.3)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    finally:
        server.stop()
    for viewer in viewers:
        viewer.close()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


def figures():
    with tempfile.TemporaryDirectory() as folder:
        taken = quantiles(delays(folder), n=20)[-1]
    yield "seats: an answer on the GM's screen, 95th percentile", taken, 300, "ms"
    with tempfile.TemporaryDirectory() as folder:
        peak = peak_memory(folder)
    yield "serve: peak memory with 1,000 combatants and 240 stalled viewers", peak, 150, "MB"
