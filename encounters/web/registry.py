"""What the data folder knows of servers: the lasting token and port, and who is serving now."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from encounters.seats.register import Token, fresh_token
from encounters.storage.files import write_atomically
from encounters.storage.home import Home
from encounters.storage.notices import Notices

_FIRST_PORT = 8636


class Access(Struct, frozen=True):
    """OBS and bookmarks keep an address for months, so it outlasts a restart."""

    token: Token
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

    def address_of(self, token: str) -> str:
        return f"{self.address.rsplit('/', 2)[0]}/{token}/"


class ServerRegistry(Notices[Serving]):
    def __init__(self, home: Home) -> None:
        super().__init__(home.web, "server", Serving)
        self._access = self.folder / "access.json"

    def access(self) -> Access:
        """The kept one or, if that is missing or damaged, a new one."""
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            return msgspec.json.decode(self._access.read_bytes(), type=Access)
        return Access(fresh_token(), _FIRST_PORT)

    def keep(self, access: Access) -> None:
        if access != self.access():
            write_atomically(self._access, msgspec.json.encode(access))
