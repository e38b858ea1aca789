"""What the data folder knows of servers: the lasting token and port, and who is serving now."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from encounters.storage.files import OWN_FILE, make_folder, unwritable, write_atomically
from encounters.storage.home import Home

_FIRST_PORT = 8636


def fresh_token() -> str:
    return secrets.token_urlsafe(16)


class Access(Struct, frozen=True):
    """OBS and bookmarks keep an address for months, so it outlasts a restart."""

    token: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,}\Z")]
    port: Annotated[int, Meta(ge=1, le=65535)]


class Serving(Struct, frozen=True, kw_only=True):
    pid: int
    address: str
    port: int
    # None if it follows the GM from fight to fight.
    fight: str | None
    # Whether it listens beyond this computer, and whether `address` is a tunnel's or proxy's.
    public: bool
    relayed: bool


class ServerRegistry:
    def __init__(self, home: Home) -> None:
        self.folder = home.web
        self._access = self.folder / "access.json"

    def access(self) -> Access:
        """The kept one or, if that is missing or damaged, a new one."""
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            return msgspec.json.decode(self._access.read_bytes(), type=Access)
        return Access(fresh_token(), _FIRST_PORT)

    def keep(self, access: Access) -> None:
        if access != self.access():
            write_atomically(self._access, msgspec.json.encode(access))

    @contextmanager
    def announcing(self, serving: Serving) -> Iterator[None]:
        """The lock ends with the process, however that ends, so no notice outlives its server."""
        # Looking clears away the notices of servers that have gone.
        self.running()
        notice = self.folder / f"server-{os.getpid()}.json"
        try:
            make_folder(self.folder)
            held = _lock(notice).acquire(timeout=5)
        except OSError as error:
            raise unwritable(notice, error) from None
        with held:
            write_atomically(notice, msgspec.json.encode(serving))
            yield

    def running(self) -> list[Serving]:
        found = []
        for notice in sorted(self.folder.glob("server-*.json")):
            with suppress(OSError, ValueError, msgspec.MsgspecError):
                try:
                    with _lock(notice).acquire(timeout=0):
                        notice.unlink()
                    notice.with_suffix(".lock").unlink(missing_ok=True)
                except Timeout:
                    found.append(msgspec.json.decode(notice.read_bytes(), type=Serving))
        return found


def _lock(notice: Path) -> FileLock:
    return FileLock(notice.with_suffix(".lock"), mode=OWN_FILE)
