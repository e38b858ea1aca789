"""How a process that runs beside the GM's program says that it is there, and how it is doing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from filelock import FileLock, Timeout

from encounters.storage.files import OWN_FILE, make_folder, unwritable, write_atomically

Notice = TypeVar("Notice")


class Notices(Generic[Notice]):
    def __init__(self, folder: Path, name: str, kind: type[Notice]) -> None:
        self.folder, self._name, self._kind = folder, name, kind

    @contextmanager
    def announcing(self, first: Notice) -> Iterator[Callable[[Notice], None]]:
        """The lock ends with the process, however that ends, so no notice outlives it."""
        # Looking clears away the notices of processes that have gone.
        self.running()
        path = self.folder / f"{self._name}-{os.getpid()}.json"

        def announce(notice: Notice) -> None:
            write_atomically(path, msgspec.json.encode(notice))

        try:
            make_folder(self.folder)
            held = lock_for(path).acquire(timeout=5)
        except OSError as error:
            raise unwritable(path, error) from None
        with held:
            announce(first)
            yield announce

    def running(self) -> list[Notice]:
        found = []
        for path in sorted(self.folder.glob(f"{self._name}-*.json")):
            with suppress(OSError, ValueError, msgspec.MsgspecError):
                try:
                    with lock_for(path).acquire(timeout=0):
                        path.unlink()
                    path.with_suffix(".lock").unlink(missing_ok=True)
                except Timeout:
                    found.append(msgspec.json.decode(path.read_bytes(), type=self._kind))
        return found


def lock_for(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), mode=OWN_FILE)
