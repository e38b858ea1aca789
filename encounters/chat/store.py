"""What the data folder knows of Discord: the address, what is posted there, and who is posting."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from encounters.core.wording import Refusal
from encounters.storage.files import unreadable, write_atomically
from encounters.storage.home import Home
from encounters.storage.notices import Notices

VARIABLE = "KAMPFRUNDE_WEBHOOK"
Progress = Literal["following", "done", "limited", "unreachable", "refused"]


class PosterNotice(Struct, frozen=True):
    pid: int
    progress: Progress


class Message(Struct):
    id: str
    # Of the text that it holds. It is empty while that is uncertain.
    digest: str = ""


class Posted(Struct):
    # By the fight's id, in the order of the channel.
    fights: dict[str, list[Message]] = {}
    format: Literal[1] = 1


class _Address(Struct):
    webhook: str = ""
    format: Literal[1] = 1


Stored = TypeVar("Stored", Posted, _Address)


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def checked_address(typed: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address := typed.strip())
        if re.fullmatch(r"(?i)https?://[!-~]+", address) and parts.hostname and parts.port != 0:
            return address
    raise Refusal("chat.bad_address")


class ChatStore(Notices[PosterNotice]):
    def __init__(self, home: Home) -> None:
        super().__init__(home.chat, "poster", PosterNotice)
        self._address = self.folder / "webhook.json"

    def address(self) -> str:
        """Empty if none is set up."""
        return os.environ.get(VARIABLE) or _read(self._address, _Address).webhook

    def keep_address(self, address: str) -> None:
        write_atomically(self._address, msgspec.json.encode(_Address(address)))

    def channel(self, address: str) -> Path:
        return self.folder / f"channel-{digest(address)}.json"

    def posted(self, address: str) -> Posted:
        return _read(self.channel(address), Posted)

    def keep_posted(self, address: str, posted: Posted) -> None:
        write_atomically(self.channel(address), msgspec.json.encode(posted))


def _read(path: Path, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return kind()
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, msgspec.MsgspecError):
        raise Refusal("chat.damaged", path=str(path)) from None
