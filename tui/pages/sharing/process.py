"""The players' server as a process of its own, which ends with the GM's program."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache

from encounters.core.spelling import clean
from encounters.core.wording import Refusal, language
from encounters.storage.home import Home
from encounters.web.network import EVERYWHERE, LOOPBACK
from encounters.web.registry import ServerRegistry, Serving

_HANDOVER_SECONDS = 2


@cache
def _lifeline() -> int:
    """A pipe whose other end closes with this process, however that ends."""
    reading, _ = os.pipe()
    return reading


class ServerProcess:
    """Starting and stopping do not wait. `poll` carries on what was begun."""

    def __init__(self, home: Home, name: str) -> None:
        self._home, self._name = home, name
        self._registry = ServerRegistry(home)
        self._child: subprocess.Popen[bytes] | None = None
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        # Where the next server is to listen, once the last has let go of the port.
        self._due: str | None = None
        self._leaving: int | None = None
        self.serving = self._found()

    @property
    def starting(self) -> bool:
        return bool(self._due or (self._child and not self.serving))

    def start(self, *, public: bool) -> None:
        self.stop()
        self._due = EVERYWHERE if public else LOOPBACK
        self.poll()

    def stop(self) -> None:
        # Asked anew, since the id of a process that has gone may be another's by now.
        found = self._found()
        if pid := found.pid if found else self._child and self._child.pid:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
            self._leaving = pid
        self.serving = self._child = self._due = None

    def poll(self) -> None:
        if self._leaving not in {server.pid for server in self._registry.running()}:
            self._leaving = None
            if self._due:
                self._launch(self._due)
        self.serving = self._found()
        if self._child and (status := self._child.poll()) is not None:
            self._child = None
            if status > 0 and not self.serving:
                self._complaints.seek(0)
                said = self._complaints.read().decode(errors="replace").splitlines()
                raise Refusal("share.failed", why=clean(said[-1] if said else str(status)))

    def _found(self) -> Serving | None:
        fitting = (s for s in self._registry.running() if s.fight in (None, self._name))
        return next((server for server in fitting if server.pid != self._leaving), None)

    def _launch(self, host: str) -> None:
        self._due = None
        self._complaints.seek(0)
        self._complaints.truncate()
        options = ["--home", str(self._home.root), "--lang", language(), "--host", host]
        # -P keeps a folder named `tui` in the GM's working directory from being run instead.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "tui", "serve", "--attached", *options],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=_lifeline(),
            stdout=subprocess.DEVNULL,
            stderr=self._complaints,
            start_new_session=True,
        )

    def let_go(self) -> None:
        """The server outlasts its page. One that is still waiting for its port gets it first."""
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while self._due and time.monotonic() < deadline:
            time.sleep(0.02)
            self.poll()
        self._complaints.close()
