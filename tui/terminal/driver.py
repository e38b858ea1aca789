"""Terminal input and output that hold up over SSH. It leans on Textual's internals.

Textual's own reader ends the app at a byte that is not UTF-8, drops an Escape that arrives
together with the next key, and spins when the terminal has hung up.
"""

import os
import re
import sys
from codecs import getincrementaldecoder
from contextlib import suppress
from select import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

# Escape as the kitty protocol spells it, which the parser cannot take for anything else.
_ESCAPE = "\x1b[27u"
# An Escape that no key's sequence begins with. Nothing here uses Alt, which looks the same.
_LONE_ESCAPE = re.compile(r"\x1b(?!\[|O[A-Za-z])")
_UNFINISHED = re.compile(r"\x1bO?\Z")
# How long the rest of a key's sequence may take to arrive.
_SEQUENCE_SECONDS = 0.04
_HUNG_UP = 129


def mark_escapes(text: str) -> str:
    return _LONE_ESCAPE.sub(_ESCAPE, text)


class SshDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        # Textual draws on standard error, which people send to a file.
        self._file = sys.__stdout__
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        # Not by Textual's writer thread, which would wait milliseconds for this one to let it run.
        # A terminal that has hung up is the reader's business.
        with suppress(OSError):
            print(data, end="", file=self._file, flush=True)

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")("ignore").decode
        while not self.exit_event.is_set():
            text = decode(self._read(0.1))
            while _UNFINISHED.search(text) and (more := self._read(_SEQUENCE_SECONDS)):
                text += decode(more)
            for message in (*(parser.feed(mark_escapes(text)) if text else ()), *parser.tick()):
                self.process_message(message)

    def _read(self, seconds: float) -> bytes:
        if not select([self.fileno], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            # Every step is saved already, and an orderly exit would wait on output for ever.
            os._exit(_HUNG_UP)
        return data
