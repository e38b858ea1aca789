"""The data folder, and the fights in it."""

import os
import re
import stat
import time
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from encounters.core import limits
from encounters.core.spelling import clean, unknown
from encounters.core.wording import Refusal
from encounters.storage.database import encoded, record, tables_of
from encounters.storage.fights import (
    FightHeader,
    headers_in,
    is_copy,
    last_shown,
    new_header,
    whole_header,
)
from encounters.storage.files import locked, move, unreadable, write_atomically

_SAFE_NAME = re.compile(r"\w([\w ,.'()+!-]*[\w)!])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
# Every save changes the folder's own date. So in a folder of more than a few fights, the files
# are looked at only then, and now and again for what was written in place or through a link.
_FEW, _TRUSTED_SECONDS = 10, 1.0
# A folder that has just changed may do so again within the same tick of its clock.
_SETTLED_SECONDS = 0.05


class Listed(NamedTuple):
    name: str
    modified: float
    # Or why the file cannot be opened.
    header: FightHeader | Refusal

    @property
    def shown(self) -> float:
        """One that is only being prepared is no business of the players."""
        header = self.header
        if isinstance(header, Refusal) or header.phase == "preparing":
            return 0
        return last_shown(header, self.modified)


class Home:
    def __init__(self, root: str | os.PathLike[str] | None = None) -> None:
        chosen = root or os.environ.get("KAMPFRUNDE_HOME")
        self.root = Path(chosen).expanduser() if chosen else user_data_path("kampfrunde")
        self._fights = self.root / "encounters"
        self._trash = self.root / "trash"
        # By file name, with what the file looked like when it was read.
        self._files: dict[str, tuple[object, Listed]] = {}
        self._listing: list[Listed] = []
        self._folder_changed, self._trusted_until = 0.0, 0.0

    @property
    def bestiary(self) -> Path:
        return self.root / "bestiary.json"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def web(self) -> Path:
        return self.root / "web"

    @property
    def seats(self) -> Path:
        return self.web / "seats.json"

    @property
    def open(self) -> Path:
        """For actions that are half entered, with a folder for each fight."""
        return self.root / "open"

    def open_in(self, header: FightHeader) -> Path:
        return self.open / f"_{re.sub(r'[^0-9A-Za-z]', '', header.id)[:80]}"

    @property
    def chat(self) -> Path:
        return self.root / "chat"

    def rules(self, key: str) -> Path:
        return self.root / "rules" / f"{key}.toml"

    def fight(self, name: str) -> Path:
        name = unicodedata.normalize("NFC", name)
        if len(name) > limits.NAME or not _SAFE_NAME.fullmatch(name) or _RESERVED.fullmatch(name):
            raise Refusal("error.fight_name", name=clean(name)[: limits.NAME], most=limits.NAME)
        return self._fights / f"{name}.json"

    def holds(self, path: Path) -> bool:
        """Whether writing there would touch what is stored, also through a link."""
        target = Path(os.path.realpath(path))
        folders = (
            self._fights,
            self._trash,
            self.root / "rules",
            self.web,
            self.open,
            self.chat,
            self.parties,
        )
        files = (file for folder in folders for file in folder.rglob("*"))
        places = (
            *folders,
            *files,
            self.settings,
            self.bestiary,
            *self.root.glob(f"{self.bestiary.name}*"),
        )
        return any(
            target.is_relative_to(os.path.realpath(place))
            or (target.is_file() and place.is_file() and target.samefile(place))
            for place in places
        )

    @property
    def parties(self) -> Path:
        return self.root / "parties"

    def no_such_fight(self, name: str) -> Refusal:
        return unknown(name, (path.stem for path in self.fight_files()), "fight")

    def fight_files(self) -> list[Path]:
        return list(self._fights.glob("*.json"))

    def headers(self) -> dict[str, FightHeader]:
        """Quicker than `fights`, as it does not look for damage."""
        return headers_in(self._fights)

    def is_copy(self, path: Path, header: FightHeader) -> bool:
        if header.name == path.stem:
            return False
        deleted = ((each.name or name, each) for name, each in headers_in(self._trash).items())
        return is_copy(path.stem, header, [*self.headers().items(), *deleted])

    def fights(self) -> list[Listed]:
        """The most recently played first."""
        try:
            changed = self._fights.stat().st_mtime
            if changed != self._folder_changed or time.monotonic() >= self._trusted_until:
                settled = abs(time.time() - changed) > _SETTLED_SECONDS
                self._scan()
                trust = _TRUSTED_SECONDS if settled and len(self._files) > _FEW else 0
                self._folder_changed, self._trusted_until = changed, time.monotonic() + trust
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise unreadable(self._fights, error) from None
        return list(self._listing)

    def _scan(self) -> None:
        files = {}
        with os.scandir(self._fights) as entries:
            for entry in (entry for entry in entries if entry.name.endswith(".json")):
                # It may have been moved away since the folder was read.
                with suppress(FileNotFoundError):
                    files[entry.name] = self._look_at(entry)
        if files != self._files:
            listed = _copies_marked([fight for _, fight in files.values()])
            self._files, self._listing = files, sorted(listed, key=lambda fight: -fight.modified)

    def _look_at(self, entry: os.DirEntry[str]) -> tuple[object, Listed]:
        try:
            found, fault = entry.stat(), None
        except OSError as error:
            found, fault = entry.stat(follow_symlinks=False), unreadable(entry.path, error)
        looks = found.st_ino, found.st_mtime_ns, found.st_size, found.st_mode
        if (known := self._files.get(entry.name)) and known[0] == looks:
            return known
        # A name that is no valid UTF-8 could not be printed.
        name = clean(entry.name.removesuffix(".json").encode(errors="replace").decode())
        if not fault and not stat.S_ISREG(found.st_mode):
            fault = Refusal("error.no_plain_file", name=name)
        return looks, Listed(name, found.st_mtime, fault or self._header(name, Path(entry.path)))

    def _header(self, name: str, path: Path) -> FightHeader | Refusal:
        with suppress(Refusal, OSError):
            if self.fight(name).samefile(path):
                return _header(path)
        return Refusal("error.odd_name", name=name)

    def in_play(self, since: float = 0) -> str | None:
        """The fight in which players last saw something happen."""
        latest = max(self.fights(), key=lambda fight: fight.shown, default=None)
        return latest.name if latest and latest.shown and latest.shown >= since else None

    def free_name(self, wanted: str) -> str:
        stem = _unnumbered(wanted)[: limits.NAME - 5].rstrip()
        names = (wanted, *(f"{stem} {number}" for number in range(2, 10_000)))
        return next(name for name in names if not self.fight(name).exists())

    def copy(self, name: str, new: str) -> None:
        write_atomically(self._vacant(new), _with_own_id(self._saved(name)))

    def rename(self, name: str, new: str) -> None:
        """That makes a stray copy a fight of its own."""
        stray = any(f.name == name and isinstance(f.header, Refusal) for f in self.fights())
        move(self._saved(name), path := self._vacant(new))
        if stray and path.is_file() and isinstance(_header(path), FightHeader):
            write_atomically(path, _with_own_id(path))
        _note_name(path)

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
        name = path.stem.partition(" ")[2]
        if not _SAFE_NAME.fullmatch(name):
            name = " ".join(re.findall(r"\w+", name)) or "1"
        name = self.free_name(name[: limits.NAME].rstrip())
        move(path, self.fight(name))
        _note_name(self.fight(name))
        return name

    def _saved(self, name: str) -> Path:
        """Also a file whose name no fight may have, so that it can be renamed or deleted."""
        with suppress(Refusal):
            if self.fight(name).exists():
                return self.fight(name)
        self.fights()
        for file, (_, listed) in self._files.items():
            if listed.name == name:
                return self._fights / file
        self.fight(name)
        raise self.no_such_fight(name)

    def _vacant(self, name: str) -> Path:
        if self.fight(name).exists():
            raise Refusal("error.fight_exists", name=name)
        return self.fight(name)


def _copies_marked(fights: list[Listed]) -> list[Listed]:
    """A sync program's copy has its original's id, and adds something to its name."""
    kin: dict[str, list[tuple[str, FightHeader]]] = {}
    for name, _, header in sorted(fights, key=lambda fight: len(fight.name)):
        if isinstance(header, FightHeader):
            kin.setdefault(header.id, []).append((name, header))
    originals = {
        name: original
        for family in kin.values()
        for name, header in family
        for original, first in reversed(family)
        # A prepared fight that was copied in order to be played has gone its own way.
        if original != name and original in name
        if first.phase != "preparing" or header.phase == "preparing"
        if not _is_old_copy(name, header, original, first)
    }
    return [
        fight._replace(header=Refusal("error.stray_copy", name=fight.name, original=original))
        if (original := originals.get(fight.name))
        else fight
        for fight in fights
    ]


def _is_old_copy(name: str, header: FightHeader, original: str, first: FightHeader) -> bool:
    """Version 1, which noted no time of making, left the id in the copies that it numbered.

    Some sync programs number theirs alike. So one that shares its original's end is not trusted,
    as it could pass for the party's latest state.
    """
    shares_end = header.ended is not None and header.ended == first.ended
    return not (header.made or shares_end) and _unnumbered(name) == _unnumbered(original)


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _with_own_id(path: Path) -> bytes:
    """A fight's file in the format that it has. A damaged one stays as it is."""
    try:
        data = path.read_bytes() if path.is_file() else None
    except OSError as error:
        raise unreadable(path, error) from None
    if data is None:
        raise Refusal("error.no_plain_file", name=clean(path.stem))
    if isinstance(_header(path), Refusal):
        return data
    tables = tables_of(data)
    own = {
        "id": new_header("").id,
        "copied": len(tables.get("journal", ())),
        "upgraded": 0,
        "booked": {},
        "shown": 0,
    }
    tables["header"]["1"] = record(tables["header"]["1"], dict[str, object]) | own
    return encoded(tables)


def _note_name(path: Path) -> None:
    """Which tells it from a copy that was made from outside."""
    with locked(path):
        header = _header(path) if path.is_file() else None
        if isinstance(header, FightHeader) and header.name not in ("", path.stem):
            tables, played = tables_of(path.read_bytes()), path.stat()
            tables["header"]["1"] = record(tables["header"]["1"], dict[str, object]) | {
                "name": path.stem
            }
            write_atomically(path, encoded(tables))
            os.utime(path, ns=(played.st_atime_ns, played.st_mtime_ns))


def _header(path: Path) -> FightHeader | Refusal:
    try:
        return whole_header(path)
    except Refusal as refusal:
        return refusal
