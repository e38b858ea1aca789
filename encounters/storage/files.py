"""Files that are replaced whole or not at all, and that only their owner can read."""

import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from encounters.core.wording import Refusal

_OWN_FOLDER, OWN_FILE = 0o700, 0o600


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does. None if there is no file."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from None
    return found.st_ino, found.st_mtime_ns, found.st_size


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def unreadable(path: Path | str, error: OSError) -> Refusal:
    return Refusal("error.unreadable", path=str(path), why=error.strerror or str(error))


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


def write_atomically(path: Path, data: bytes, *, backup: bool = False) -> None:
    draft = path.with_name(f".{path.name}.tmp")
    try:
        make_folder(path.parent)
        with open(draft, "wb", opener=partial(os.open, mode=OWN_FILE)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        # A file that its owner has opened to others stays so.
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        if backup:
            # A second name for the old file costs no copy. Not every file system has them.
            with suppress(OSError):
                backup_of(path).unlink(missing_ok=True)
                os.link(path, backup_of(path))
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise unwritable(path, error) from None
    sync_folder(path.parent)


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
