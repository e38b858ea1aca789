"""The players' server as a process of its own, which ends with the GM's program."""

import os
import signal
import time
from contextlib import suppress

from encounters.core.wording import Refusal
from encounters.storage.home import Home
from encounters.web.network import EVERYWHERE, LOOPBACK
from encounters.web.registry import ServerRegistry, Serving
from tui.pages.sharing.child import Child

_HANDOVER_SECONDS = 2


class ServerProcess:
    """Starting and stopping do not wait. `poll` carries on what was begun."""

    def __init__(self, home: Home, name: str) -> None:
        self._home, self._name = home, name
        self._registry = ServerRegistry(home)
        self._child: Child | None = None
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
        if pid := found.pid if found else self._child and self._child.process.pid:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)
            self._leaving = pid
        self.serving = self._child = self._due = None

    def poll(self) -> None:
        if self._leaving not in {server.pid for server in self._registry.running()}:
            self._leaving = None
            if self._due:
                self._child, self._due = Child(self._home, "serve", "--host", self._due), None
        self.serving = self._found()
        if self._child and not self._child.is_running:
            why, self._child = self._child.complaint(), None
            if why and not self.serving:
                raise Refusal("share.failed", why=why)

    def _found(self) -> Serving | None:
        fitting = (s for s in self._registry.running() if s.fight in (None, self._name))
        return next((server for server in fitting if server.pid != self._leaving), None)

    def let_go(self) -> None:
        """The server outlasts its page. One that is still waiting for its port gets it first."""
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while self._due and time.monotonic() < deadline:
            time.sleep(0.02)
            self.poll()
