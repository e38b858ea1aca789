"""A real `serve` on loopback, and viewers without a browser."""

import json
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.terminal.terminal import PROGRAM, ROOT

# How long a test waits for what should come at once, before it fails.
PATIENCE = 30


class Served:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [*PROGRAM, "serve", *map(str, arguments)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port, self.path = urlsplit(self.address).port, urlsplit(self.address).path
        self._connections = []

    def get(self, path="", method="GET", **headers):
        """A path is under the address, unless it starts with a slash."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self._connections.append(connection)
        connection.request(method, path if path[:1] == "/" else self.path + path, headers=headers)
        return connection.getresponse()

    def text(self, path=""):
        return self.get(path).read().decode()

    def stop(self):
        """Returns all that it said to the GM."""
        self.process.kill()
        for connection in self._connections:
            connection.close()
        return "" if self.process.stderr.closed else self.process.communicate()[1]


def states(response):
    """Each view that a stream of events brings."""
    event = None
    for line in response:
        field, _, value = line.decode().strip().partition(": ")
        if field == "event":
            event = value
        elif field == "data" and event == "state":
            yield json.loads(value)


def last_line(state):
    return state["log"][-1]["text"] if state["log"] else None


def until(stream, text):
    return next(state for state in stream if last_line(state) == text)
