"""Format versions, and the one way from an old one to today's.

A file is upgraded in memory whenever it is read. On the disk it stays as it is until the first
write, which sets the old file aside and stores the whole in today's format.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from typing_extensions import TypeVar

from encounters.core import limits
from encounters.core.spelling import clean
from encounters.core.wording import Refusal
from encounters.storage.files import unreadable, write_atomically

Content = TypeVar("Content")


class FileFormat(Generic[Content]):
    def __init__(self, *upgrades: Callable[[Content], Content]) -> None:
        """The first upgrade takes version 1 to 2, the next 2 to 3."""
        self.upgrades = upgrades

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def upgraded(self, content: Content, found: int) -> Content:
        for upgrade in self.upgrades[found - 1 :]:
            content = upgrade(content)
        return content

    def stated(self, typed: object) -> int:
        """The version in a file that people write by hand. One that gives none is today's."""
        text = str(self.version) if typed is None else clean(str(typed))[: limits.NAME]
        if text not in map(str, range(1, self.version + 1)):
            raise Refusal("error.format", found=text, known=self.version)
        return int(text)


def set_aside(path: Path, version: int) -> Path:
    """Keep a file as the earlier release wrote it. Unlike `.bak`, the next save leaves it alone."""
    backup = path.with_name(f"{path.name}.v{version}.bak")
    try:
        write_atomically(backup, path.read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    return backup
