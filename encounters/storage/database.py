"""TinyDB files that are replaced whole or not at all, and that several processes can share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from encounters.core.wording import Refusal, msg
from encounters.storage.files import (
    OWN_FILE,
    backup_of,
    behind,
    make_folder,
    stamp,
    unreadable,
    unwritable,
    write_atomically,
)
from encounters.storage.versions import FileFormat, set_aside

if TYPE_CHECKING:
    from tinydb import TinyDB

T = TypeVar("T")

# Documents stay as the bytes they were read from, so saving a step encodes only that step.
# Those that TinyDB has inserted are mappings.
Document = msgspec.Raw | dict[str, Any]
Tables = dict[str, dict[str, Document]]

_LOCK_SECONDS = 5
# What reading a file that is not as we wrote it can raise.
DAMAGE = (msgspec.MsgspecError, LookupError, AssertionError, TypeError, ValueError, AttributeError)


def damaged(path: Path) -> Refusal:
    backup = backup_of(path)
    advice = msg("error.backup", path=str(backup)) if backup.exists() else ""
    return Refusal("error.damaged", path=str(path), advice=advice)


def document(record: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Any])


def record(document: object, kind: type[T]) -> T:
    return msgspec.json.decode(msgspec.json.encode(document), type=kind)


def tables_of(data: bytes) -> Tables:
    return cast(Tables, msgspec.json.decode(data, type=dict[str, dict[str, msgspec.Raw]]))


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1, le=999_999_999)]


class AtomicStorage:
    """TinyDB's storage. It keeps the tables in memory. Nothing reaches the disk before `flush`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.tables: Tables = {}
        self.stamp: object = None
        # Kept, since getting megabytes of fresh memory takes longer than filling them.
        self._buffer = bytearray()

    def load(self) -> None:
        # Stamped before reading: a write in between then only causes one more load.
        found = stamp(self._path)
        try:
            self.tables = tables_of(self._path.read_bytes()) if found else {}
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise damaged(self._path) from None
        except OSError as error:
            raise unreadable(self._path, error) from None
        self.stamp = found

    def read(self) -> dict[str, dict[str, Any]]:
        return self.tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self.tables = data

    def flush(self) -> None:
        msgspec.json.Encoder().encode_into(self.tables, self._buffer)
        write_atomically(self._path, self._buffer, backup=True)
        self.stamp = stamp(self._path)


class Database:
    """One TinyDB file, whose `header` table holds one document with the format version."""

    def __init__(self, path: Path, file_format: FileFormat[Tables]) -> None:
        self.path, self._format = path, file_format
        # What the file on the disk says. The tables in memory are always in today's format.
        self._stored_version = file_format.version
        self._storage = AtomicStorage(path)

    @property
    def exists(self) -> bool:
        return self._storage.stamp is not None

    @property
    def stale(self) -> bool:
        return stamp(self.path) != self._storage.stamp

    def documents(self, table: str) -> dict[str, Document]:
        return self._storage.tables.get(table, {})

    def refresh(self) -> bool:
        """Read the file again if it has changed, and say whether it had."""
        if not self.stale:
            return False
        self._storage.load()
        self._stored_version = self._read_version() if self.exists else self._format.version
        try:
            self._storage.write(self._format.upgraded(self._storage.tables, self._stored_version))
        except DAMAGE:
            raise self.distrust() from None
        return True

    def _read_version(self) -> int:
        # TinyDB would take a file without tables for an empty database.
        try:
            found = record(self.documents("header")["1"], _Versioned).format
        except DAMAGE:
            raise self.distrust() from None
        if found > (known := self._format.version):
            self.distrust()
            raise Refusal("error.newer", path=str(self.path), found=found, known=known)
        return found

    def distrust(self) -> Refusal:
        """Forget what was read, so that it is never written back. Returns the reason to give."""
        self._storage.stamp = object()
        return damaged(self.path)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held only while writing, because a dropped SSH link leaves its process alive for long."""
        # Imported here: it brings asyncio along, and most commands only read.
        from filelock import FileLock, Timeout

        try:
            make_folder(self.path.parent)
            # Beside the real file, so that all who reach it by a link share one lock.
            lock = FileLock(
                behind(self.path).parent / ".lock", timeout=_LOCK_SECONDS, mode=OWN_FILE
            )
            with lock.acquire(poll_interval=0.005):
                yield
        except Timeout:
            raise Refusal("error.locked", path=str(self.path)) from None
        except OSError as error:
            raise unwritable(self.path, error) from None

    def append(self, table: str, records: Sequence[object]) -> None:
        """While writing, to a table numbered from 1. TinyDB would convert every old key twice."""
        old = self.documents(table)
        encoded = map(msgspec.Raw, map(msgspec.json.encode, records))
        new = {str(number): each for number, each in enumerate(encoded, len(old) + 1)}
        self._storage.tables[table] = old | new

    @contextmanager
    def writing(self, header: Struct | None = None) -> Iterator["TinyDB"]:
        """Change tables, under the lock. They are written once, or are as before if that fails."""
        from tinydb import TinyDB

        before = dict(self._storage.tables)
        database = TinyDB(storage=lambda: self._storage)
        version = self._format.version
        try:
            database.drop_table("header")
            database.table("header").insert(document({"format": version}) | document(header or {}))
            yield database
            if self._stored_version < version:
                set_aside(self.path, self._stored_version)
            self._storage.flush()
            self._stored_version = version
        except BaseException:
            self._storage.tables = before
            raise
