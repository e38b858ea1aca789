"""The data folder, and the fights in it."""

import os
import re
import time
import unicodedata
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from encounters.core import limits
from encounters.core.spelling import clean, unknown
from encounters.core.wording import Refusal
from encounters.storage.database import Database
from encounters.storage.fights import FORMAT, FightHeader, read_header
from encounters.storage.files import (
    move,
    stamp,
    unreadable,
    write_atomically,
)

_SAFE_NAME = re.compile(r"\w([\w ,.'()+!-]*[\w)!])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Listed(NamedTuple):
    name: str
    modified: float
    # Or why the file cannot be opened.
    header: FightHeader | Refusal


class Home:
    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        chosen = root or os.environ.get("KAMPFRUNDE_HOME")
        self.root = Path(chosen).expanduser() if chosen else user_data_path("kampfrunde")
        self._fights = self.root / "encounters"
        self._trash = self.root / "trash"
        self._listed: dict[Path, tuple[object, Listed]] = {}

    @property
    def bestiary(self) -> Path:
        return self.root / "bestiary.json"

    def rules(self, key: str) -> Path:
        return self.root / "rules" / f"{key}.toml"

    def fight(self, name: str) -> Path:
        name = unicodedata.normalize("NFC", name)
        if len(name) > limits.NAME or not _SAFE_NAME.fullmatch(name) or _RESERVED.fullmatch(name):
            raise Refusal("error.fight_name", name=clean(name)[: limits.NAME], most=limits.NAME)
        return self._fights / f"{name}.json"

    def no_such_fight(self, name: str) -> Refusal:
        return unknown(name, (path.stem for path in self._fights.glob("*.json")), "fight")

    def fights(self) -> list[Listed]:
        """The most recently played first."""
        listed = []
        for path in self._fights.glob("*.json"):
            if found := stamp(path):
                if self._listed.get(path, (None,))[0] != found:
                    self._listed[path] = (
                        found,
                        Listed(clean(path.stem), found[1] / 1e9, _header(path)),
                    )
                listed.append(self._listed[path][1])
        return sorted(listed, key=lambda fight: -fight.modified)

    def in_play(self) -> str | None:
        """The fight touched last. One that is only being prepared is no business of the players."""
        headers = [(f.name, f.header) for f in self.fights() if isinstance(f.header, FightHeader)]
        return next((name for name, header in headers if header.phase != "preparing"), None)

    def free_name(self, wanted: str) -> str:
        stem = re.sub(r" \d+$", "", wanted)[: limits.NAME - 5].rstrip()
        names = (wanted, *(f"{stem} {number}" for number in range(2, 10_000)))
        return next(name for name in names if not self.fight(name).exists())

    def copy(self, name: str, new: str) -> None:
        path = self._saved(name)
        try:
            write_atomically(self._vacant(new), path.read_bytes())
        except OSError as error:
            raise unreadable(path, error) from None

    def rename(self, name: str, new: str) -> None:
        move(self._saved(name), self._vacant(new))

    def discard(self, name: str) -> None:
        """Move a fight to the trash folder, from which `restore` brings it back."""
        move(self._saved(name), self._trash / f"{time.time_ns()} {name}.json")

    def discarded(self) -> list[Path]:
        return sorted(self._trash.glob("* *.json"))

    def restore(self) -> str:
        """Bring back the fight that was deleted last, and return its name."""
        if not self.discarded():
            raise Refusal("error.trash_empty")
        path = self.discarded()[-1]
        name = self.free_name(path.stem.partition(" ")[2])
        move(path, self.fight(name))
        return name

    def _saved(self, name: str) -> Path:
        if not self.fight(name).exists():
            raise self.no_such_fight(name)
        return self.fight(name)

    def _vacant(self, name: str) -> Path:
        if self.fight(name).exists():
            raise Refusal("error.fight_exists", name=name)
        return self.fight(name)


def _header(path: Path) -> FightHeader | Refusal:
    database = Database(path, FORMAT)
    try:
        database.refresh()
        return read_header(database)
    except Refusal as refusal:
        return refusal
