"""The log as a file: what goes in, a look at it, and where it goes."""

import re
from functools import partial
from pathlib import Path

from encounters.core import limits
from encounters.core.spelling import clean
from encounters.core.wording import Refusal, tr
from encounters.log.formats import FORMATS, Format, PlainText
from encounters.log.players import heading
from encounters.log.transcript import log_document
from encounters.storage.exports import check_destination, write_export
from encounters.storage.files import unwritable
from encounters.table.encounter import Encounter
from tui.kit.editor import Editor
from tui.kit.keys import Binding, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.text import Line, plain, rule, shown, size, wrap

_KINDS = ("html", "markdown", "text", "jsonl")


class ExportPage(Page):
    def __init__(self, host: Host, encounter: Encounter) -> None:
        super().__init__(host)
        self._encounter = encounter
        self._kind, self._gm, self._brief = _KINDS[0], False, False
        # A long fight takes a while to tell, and typing a path changes nothing in it.
        self._previews: dict[tuple[bool, bool, int], list[Line]] = {}

    def bindings(self) -> list[Binding]:
        return [
            bind("enter", tr("share.save"), self._ask_path),
            bind("f", tr("share.format"), self._next_kind),
            bind("g", tr("share.audience"), self._switch_audience),
            bind("b", tr("share.detail"), self._switch_detail),
            Binding(dict.fromkeys(("escape", "q"), self.host.close), tr("key.back"), "Esc"),
        ]

    def _next_kind(self) -> None:
        self._kind = _KINDS[(_KINDS.index(self._kind) + 1) % len(_KINDS)]

    def _switch_audience(self) -> None:
        self._gm = not self._gm

    def _switch_detail(self) -> None:
        self._brief = not self._brief

    def _told(self, writer: Format) -> str:
        encounter, chronicle = self._encounter, log_document(writer, gm=self._gm, brief=self._brief)
        return chronicle.so_far(
            encounter.name, encounter.system, encounter.history, encounter.header.ended
        )

    def _file_name(self) -> str:
        words = " ".join(re.findall(r"\w+", heading(self._encounter.fight))) or "log"
        stem = tr("share.gm_file", name=self._encounter.name) if self._gm else words[: limits.NAME]
        return f"{stem}.{FORMATS[self._kind].suffix}"

    def _ask_path(self) -> None:
        editor = Editor(self._file_name(), fresh=True)
        self.prompt = TextPrompt(tr("share.where"), tr("share.file"), self._check, editor=editor)

    def _check(self, typed: str) -> None:
        path = Path(typed)
        try:
            path = path.expanduser().absolute()
            path = path / self._file_name() if path.is_dir() else path
            check_destination(self._encounter.home, path)
            if not path.parent.is_dir():
                raise Refusal("share.no_folder", path=str(path.parent))
            taken = path.exists()
        except RuntimeError:
            raise Refusal("share.no_folder", path=clean(typed)) from None
        except OSError as error:
            raise unwritable(path, error) from None
        if not taken:
            self._write(path)
            return
        answers = [
            Item(tr("share.other_name"), self._ask_path),
            Item(tr("share.replace"), partial(self._write, path)),
        ]
        self.prompt = ListPrompt(tr("share.exists", name=path.name), answers)

    def _write(self, path: Path) -> None:
        write_export(self._encounter.home, path, self._told(FORMATS[self._kind]()).encode())
        self.host.close()
        self.host.say(tr("share.saved", path=str(path)))

    def frame(self, width: int, height: int) -> Frame:
        key, room = (self._gm, self._brief, width), height - PANEL_HEIGHT
        if key not in self._previews:
            lines = self._told(PlainText(width - 2)).splitlines()[:200]
            self._previews[key] = [each for line in lines for each in _previewed(line, width)]
        main = [rule(tr("share.preview"), width), *self._previews[key]]
        choices = (
            (f" {tr(f'share.as_{self._kind}')}", "strong"),
            (" · ", "faint"),
            (tr("share.for_gm"), "warn") if self._gm else (tr("share.for_players"), ""),
            (" · ", "faint"),
            (tr("share.brief" if self._brief else "share.full"), ""),
        )
        frame = {"main": patch(0, 0, width, room, main)}
        return self.with_panel(frame, width, height, tr("share.export"), [choices])


def _previewed(line: str, width: int) -> list[Line]:
    return wrap(line, width) if size(line) >= width else [plain(f" {shown(line)}")]
