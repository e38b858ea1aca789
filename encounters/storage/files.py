"""Files that are replaced whole or not at all, and that only their owner can read."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Timer

from encounters.core.wording import Refusal, msg

_OWN_FOLDER, OWN_FILE = 0o700, 0o600
_ANY_FILE = 0o666
_LOCK_SECONDS = 5
# What Windows answers while another program has the file open: access denied, sharing violation.
_IN_USE = (5, 32)
_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
# For a backup of that many bytes, the screen does not wait until the one before it is freed.
_LARGE, _HOLD_SECONDS = 1_000_000, 0.05


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does. None if there is no file."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    return found.st_ino, found.st_mtime_ns, found.st_size


def behind(path: Path) -> Path:
    """The file that a symbolic link stands for, as in a synced folder."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114


def backup_of(path: Path) -> Path:
    target = behind(path)
    return target.with_name(f"{target.name}.bak")


def unreadable(path: Path | str, error: OSError) -> Refusal:
    is_absent = isinstance(error, FileNotFoundError)
    why = msg("error.no_such_file") if is_absent else error.strerror or str(error)
    return Refusal("error.unreadable", path=str(path), why=why)


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal("error.unwritable", path=str(path), why=error.strerror or str(error))


def make_folder(path: Path) -> None:
    """One level at a time, since `parents=True` would leave the upper ones open to everyone."""
    if not path.parent.exists():
        make_folder(path.parent)
        sync_folder(path.parent.parent)
    path.mkdir(_OWN_FOLDER, exist_ok=True)


def sync_folder(path: Path) -> None:
    """A rename survives a power cut only once its folder is on the disk."""
    # The rename has happened by now, and not every system can sync a folder.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Held only while writing, because a dropped SSH link leaves its process alive for long."""
    # Imported here: it brings asyncio along, and most commands only read.
    from filelock import FileLock, Timeout

    try:
        make_folder(path.parent)
        # Beside the real file, so that all who reach it by a link share one lock.
        lock = FileLock(behind(path).parent / ".lock", timeout=_LOCK_SECONDS, mode=OWN_FILE)
        with lock.acquire(poll_interval=0.005):
            yield
    except Timeout:
        raise Refusal("error.locked", path=str(path)) from None
    except OSError as error:
        raise unwritable(path, error) from None


def write_atomically(
    path: Path,
    data: bytes | bytearray,
    *,
    backup: bool = False,
    private: bool = True,
    durable: bool = True,
) -> None:
    """A link stays a link, and a file keeps its mode. `private` is for one that is new.

    What is not `durable` outlasts the program, and does not wait for the disk.
    """
    target = behind(path)
    draft = target.with_name(f".{target.name}.tmp")
    try:
        make_folder(path.parent)
        found = target.stat() if target.exists() else None
        mode = found.st_mode if found else None
        # What a crash left behind would pass on its own mode.
        draft.unlink(missing_ok=True)
        opener = partial(os.open, mode=OWN_FILE if private or mode else _ANY_FILE)
        with open(draft, "wb", opener=opener) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode:
            # Not every file system has modes.
            with suppress(OSError):
                draft.chmod(mode)
        if backup and found and found.st_size:
            # A second name for the old file costs no copy. Not every file system has them.
            if len(data) > _LARGE and os.name == "posix":
                _hold_open(backup_of(path))
            with suppress(OSError):
                backup_of(path).unlink(missing_ok=True)
                os.link(target, backup_of(path))
        _replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unwritable(path, error) from None
    if durable:
        sync_folder(target.parent)


def _hold_open(path: Path) -> None:
    """Freeing a deleted file takes milliseconds. If it is open, that waits until it is closed."""
    with suppress(OSError):
        closing = Timer(_HOLD_SECONDS, os.close, [os.open(path, os.O_RDONLY | os.O_NONBLOCK)])
        closing.daemon = True
        closing.start()


def _replace(draft: Path, target: Path) -> None:
    """On Windows that fails for as long as a follower is reading the file."""
    for pause in _PAUSES:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
    draft.replace(target)


def move(old: Path, new: Path) -> None:
    """A file with all its backups."""
    try:
        make_folder(new.parent)
        old.rename(new)
        for backup in old.parent.glob("*.bak"):
            if re.fullmatch(rf"{re.escape(old.name)}(\.v\d+)?\.bak", backup.name):
                backup.replace(new.with_name(new.name + backup.name.removeprefix(old.name)))
    except OSError as error:
        raise unwritable(new, error) from None
    for folder in {new.parent, old.parent}:
        sync_folder(folder)
