"""TinyDB files that are replaced whole or not at all, and that several processes can share."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Raw, Struct
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage
from tinydb.table import Table

from encounters.core.wording import Refusal, msg
from encounters.storage.files import backup_of, stamp, unreadable, write_atomically
from encounters.storage.versions import FileFormat, set_aside

T = TypeVar("T")

# Each table's documents by their number.
Tables = dict[str, dict[str, Any]]

# What reading a file that is not as we wrote it can raise.
DAMAGE = (msgspec.MsgspecError, LookupError, AssertionError, TypeError, ValueError, AttributeError)


def damaged(path: Path) -> Refusal:
    backup = backup_of(path)
    advice = msg("error.backup", path=str(backup)) if backup.exists() else ""
    return Refusal("error.damaged", path=str(path), advice=advice)


def _in_ascii(data: bytes) -> bytes:
    """Stock TinyDB reads in the locale's encoding, and only ASCII is the same in all of them."""

    def escaped(run: re.Match[bytes]) -> bytes:
        return json.dumps(run[0].decode(errors="surrogateescape"))[1:-1].encode()

    return data if data.isascii() else re.sub(rb"[\x80-\xff]+", escaped, data)


def encoded(value: object) -> bytes:
    return _in_ascii(msgspec.json.encode(value))


def record(value: object, kind: type[T]) -> T:
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def tables_of(data: bytes) -> Tables:
    return msgspec.json.decode(_in_ascii(data), type=dict[str, dict[str, Raw]])


def _raw(value: object) -> Raw:
    return value if isinstance(value, Raw) else Raw(encoded(value))


class Document(Mapping[str, Any]):
    """It stays JSON until it is read, so that it can be decoded straight into a record."""

    def __init__(self, value: object, doc_id: int) -> None:
        self.json, self.doc_id = _raw(value), doc_id

    def read(self, kind: type[T]) -> T:
        return msgspec.json.decode(self.json, type=kind)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.read(dict[str, Any])

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)


class _Table(Table):
    document_class = Document  # type: ignore[assignment]


class _TinyDB(TinyDB):
    table_class = _Table


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1, le=999_999_999)]


class AtomicStorage(Storage):
    """Reads any released format as today's, and writes today's."""

    def __init__(self, path: Path, file_format: FileFormat[Tables], empty_is_new: bool) -> None:
        self._path, self._format, self._empty_is_new = path, file_format, empty_is_new
        # How the file looked, and which format it had, when it was last read or written.
        self.stamp: object = None
        self._version = file_format.version
        # Kept, since getting megabytes of fresh memory takes longer than filling them.
        self._buffer = bytearray()

    def read(self) -> Tables:
        # Stamped before reading: a write in between then only causes one more read.
        found, self.stamp, self._version = stamp(self._path), object(), self._format.version
        try:
            data = self._path.read_bytes() if found else b""
            blank = not data and self._empty_is_new and not backup_of(self._path).exists()
            tables = self._upgraded(tables_of(data)) if found and not blank else {}
        except (*DAMAGE, RecursionError):
            raise damaged(self._path) from None
        except OSError as error:
            raise unreadable(self._path, error) from None
        self.stamp = found
        return tables

    def _upgraded(self, tables: Tables) -> Tables:
        found, known = record(tables["header"]["1"], _Versioned).format, self._format.version
        if found > known:
            raise Refusal("error.newer", path=str(self._path), found=found, known=known)
        self._version = found
        return self._format.upgraded(tables, found)

    def write(self, data: Tables) -> None:
        # New documents are encoded once, and not again with every later save.
        for table in data.values():
            table |= {key: _raw(each) for key, each in table.items() if type(each) is not Raw}
        msgspec.json.Encoder().encode_into(data, self._buffer)
        if self._version < self._format.version:
            set_aside(self._path, self._version)
        write_atomically(self._path, self._buffer, backup=True)
        self.stamp, self._version = stamp(self._path), self._format.version


class Database:
    """One TinyDB file, whose `header` table holds one document with the format version."""

    def __init__(
        self, path: Path, file_format: FileFormat[Tables], *, empty_is_new: bool = False
    ) -> None:
        """`empty_is_new` is for the file that stock TinyDB leaves when it opens a missing one."""
        self.path, self._format = path, file_format
        self._storage = AtomicStorage(path, file_format, empty_is_new)
        self._open()

    def _open(self) -> None:
        self._cache = CachingMiddleware(lambda: self._storage)  # type: ignore[no-untyped-call]
        self._tinydb = _TinyDB(storage=self._cache)

    @property
    def exists(self) -> bool:
        return self._storage.stamp is not None

    @property
    def stale(self) -> bool:
        return stamp(self.path) != self._storage.stamp

    def refresh(self) -> bool:
        """Read the file again if it has changed, and say whether it had."""
        if stale := self.stale:
            self._open()
        self._tinydb.tables()
        return stale

    def table(self, name: str) -> Table:
        return self._tinydb.table(name)

    def documents(self, table: str) -> list[Document]:
        try:
            return cast(list[Document], self.table(table).all())
        except ValueError:
            # One of them has no number.
            raise self.distrust() from None

    def distrust(self) -> Refusal:
        """Forget what was read, so that it is never written back. Returns the reason to give."""
        self._storage.stamp = object()
        return damaged(self.path)

    @contextmanager
    def writing(self, header: Struct | None = None) -> Iterator[None]:
        """Change tables, under the lock. They are written once, or read anew if that fails."""
        try:
            yield
            # Anew, so that it stands at the file's end, where it is quick to find.
            self._tinydb.drop_table("header")
            stated = msgspec.to_builtins(header or {})
            self.table("header").insert({"format": self._format.version} | stated)
            self._cache.flush()  # type: ignore[no-untyped-call]
        except BaseException:
            self.distrust()
            raise
