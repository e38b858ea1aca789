"""A command of ours as a process of its own, which ends with the GM's program."""

import os
import subprocess
import sys
import tempfile
from functools import cache

from encounters.core.spelling import clean
from encounters.core.wording import language
from encounters.storage.home import Home

# Of all that this program has started.
OWN_PIDS: set[int] = set()


@cache
def _lifeline() -> int:
    """A pipe whose other end closes with this process, however that ends."""
    reading, _ = os.pipe()
    return reading


class Child:
    def __init__(self, home: Home, *arguments: str, **environment: str) -> None:
        self._said = tempfile.TemporaryFile()  # noqa: SIM115
        options = ["--attached", "--home", str(home.root), "--lang", language()]
        # -P keeps a folder named `tui` in the GM's working directory from being run instead.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tui", *arguments, *options],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))} | environment,
            stdin=_lifeline(),
            stdout=subprocess.DEVNULL,
            stderr=self._said,
            start_new_session=True,
        )
        OWN_PIDS.add(self.process.pid)

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def complaint(self) -> str:
        """Its last words, if it has given up."""
        if (status := self.process.poll() or 0) <= 0:
            return ""
        self._said.seek(0)
        said = self._said.read().decode(errors="replace").splitlines()
        return clean(said[-1] if said else str(status))
