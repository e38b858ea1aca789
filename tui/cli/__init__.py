"""The `kampfrunde` program. Textual is loaded only by the commands that open a screen."""

import errno
import io
import os
import sys
from collections.abc import Sequence

import click

from encounters.core.spelling import printable
from encounters.core.wording import Refusal, tr, use_language
from encounters.storage.home import Home
from tui.cli import screens
from tui.cli.base import complaint, preferred_language
from tui.kit.faults import report_fault
from tui.kit.text import use_ascii


def _other_commands() -> Sequence[click.Command]:
    # Imported here, so that a fight's first frame does not wait for them.
    from tui.cli.commands import COMMANDS

    return COMMANDS


program = screens.home
program.add_command(screens.demo)
program.add_command(screens.play)
program.load_others = _other_commands

_UNWRITABLE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF


def _drop_output() -> None:
    """Python would complain again on its last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> None:
    use_language(preferred_language(Home()))
    # The Linux console's font lacks most of the symbols.
    use_ascii(bool(os.environ.get("KAMPFRUNDE_ASCII")) or os.environ.get("TERM") == "linux")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = program.main(arguments, "kampfrunde", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever read has gone.
        _drop_output()
        status = 0
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except click.ClickException as error:
        click.echo(complaint(error), err=True)
        status = 2
    except Refusal as refusal:
        click.echo(printable(str(refusal)), err=True)
        status = 1
    except Exception as error:
        # Files say for themselves when they cannot be written, so this is the standard output.
        if isinstance(error, OSError) and error.errno in _UNWRITABLE:
            _drop_output()
            click.echo(tr("cli.unwritten", why=str(error.strerror)), err=True)
            status = 1
        else:
            click.echo(report_fault(error), err=True)
            status = 70
    sys.exit(status if isinstance(status, int) else 0)
