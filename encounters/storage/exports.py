"""Files that the GM asks for by path. None of them may take the place of a stored one."""

import errno
import os
from pathlib import Path

from encounters.core.spelling import clean
from encounters.core.wording import Refusal
from encounters.storage.files import unwritable, write_atomically
from encounters.storage.home import Home


def write_export(home: Home, path: Path, data: bytes) -> None:
    """A file is replaced whole or not at all. A pipe or a device is written to as it is."""
    try:
        check_destination(home, path)
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        elif path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        else:
            # A folder that is not there is a typing mistake, so it is not made.
            path.parent.stat()
            write_atomically(path, data, private=False)
    except OSError as error:
        raise unwritable(path, error) from None


def _is_stream(path: Path) -> bool:
    # /dev/stdout leads to a plain file if the shell has sent it to one.
    descriptor = path.is_symlink() and path.absolute().parts[1] in ("dev", "proc")
    return descriptor or (path.exists() and not path.is_file())


def check_destination(home: Home, path: Path) -> None:
    if home.holds(path):
        raise Refusal("error.stored", path=clean(str(path)))
