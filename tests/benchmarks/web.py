"""`serve` on loopback, with 200 viewers of the table's page in a fight of 3,000 steps."""

import re
import selectors
import socket
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import quantiles

from bestiary.library import Bestiary
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from tests.benchmarks.follower import idle_share
from tests.benchmarks.screen import prepare
from tests.web.viewers import Served

VIEWERS, STEPS = 200, 40
FILES = ["parts.css", "table.css", "live.js", "table.js", "icon.svg"]


def connect(server, view="table"):
    viewer = socket.create_connection(("127.0.0.1", server.port))
    viewer.sendall(
        f"GET {server.path}events?view={view} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    )
    return viewer


def arrivals(viewers, sign):
    """When each viewer had the sign, and how many bytes it had read by then."""
    with selectors.DefaultSelector() as selector:
        for viewer in viewers:
            selector.register(viewer, selectors.EVENT_READ, bytearray())
        while selector.get_map():
            ready = selector.select(30)
            assert ready, "a viewer was left out"
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(1 << 16))
                if sign in key.data.partition(b"event: log")[2]:
                    selector.unregister(key.fileobj)
                    yield time.perf_counter(), len(key.data)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        prepare(folder, "3w6", 3000, 8)
        home, rng, delays = Home(folder), Random(1), []
        encounter = Encounter(home, "long", Bestiary(home))
        encounter.run("map hex 12x12\ndeploy")
        server = Served("--home", folder, "--port", 0)
        try:
            viewers = [connect(server) for _ in range(VIEWERS)]
            snapshot = max(size for _, size in arrivals(viewers, b"\r\n\r\n"))
            paths = ["", *(f"static/{name}" for name in FILES)]
            load = snapshot + sum(len(server.get(path).read()) for path in paths)
            for number in range(STEPS):
                time.sleep(0.1 + rng.random() / 10)
                encounter.run(f"next\nnarrate step {number}.")
                saved = time.perf_counter()
                arrived = arrivals(viewers, f"step {number}.".encode())
                delays += [1000 * (moment - saved) for moment, _ in arrived]
            idle = idle_share(server.process.pid)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
        finally:
            server.stop()
    for viewer in viewers:
        viewer.close()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    yield (
        "serve: a saved step at 200 viewers, 95th percentile",
        quantiles(delays, n=20)[-1],
        150,
        "ms",
    )
    yield "serve: the first load, with the stream's snapshot", load / 1000, 60, "kB"
    yield "serve: peak memory", peak, 100, "MB"
    yield "serve: idle with 200 viewers", idle, 2, "%"
