"""The home screen's questions for bringing a fight in from a file, and for writing one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from encounters.core.spelling import clean
from encounters.core.wording import Refusal, say, tr
from encounters.storage.exports import write_export
from encounters.storage.files import unwritable
from encounters.storage.text import read_limited
from encounters.table.handover.contents import PreparedFight, read_fight
from encounters.table.handover.setting_up import Incoming, name_for
from encounters.table.handover.writing import Exported, export_fight
from tui.kit.editor import Editor
from tui.kit.keys import bind
from tui.kit.page import Page
from tui.kit.paths import paths_like, typed_path
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.reading import ReadingPage
from tui.pages.launcher import open_fight
from tui.pages.workspace import Workspace
from tui.views.handover import contents


def _path(typed: str) -> Path:
    """A file that is dragged onto a terminal comes in quotation marks."""
    if not typed:
        raise Refusal("fight.type_something")
    return typed_path(typed.strip("'\""))


class Handover:
    def __init__(self, page: Page, workspace: Workspace, chosen: Callable[[str], None]) -> None:
        """`chosen` is told the name of the new fight."""
        self._page, self._host, self._workspace, self._chosen = page, page.host, workspace, chosen

    def ask_for_file(self) -> None:
        self._page.prompt = TextPrompt(
            tr("import.ask"), tr("import.file"), self._show, suggest=paths_like
        )

    def _incoming(self, prepared: PreparedFight, source: str, name: str) -> Incoming:
        return Incoming(self._workspace.home, self._workspace.bestiary, prepared, source, name)

    def _show(self, typed: str) -> None:
        path = _path(typed)
        source = clean(path.name)
        prepared = read_fight(read_limited(path, clean(typed)), source)
        name = self._workspace.home.free_name(name_for(source))
        incoming = self._incoming(prepared, source, name)
        text = partial(contents, incoming, incoming.preview())
        take = bind("enter", tr("import.take"), partial(self._ask_name, prepared, source, name))
        self._page.prompt = None
        self._host.open(ReadingPage(self._host, tr("library.import_title"), text, [take]))

    def _ask_name(self, prepared: PreparedFight, source: str, offer: str) -> None:
        def named(name: str) -> None:
            if self._workspace.home.fight(name).exists():
                raise Refusal("error.fight_exists", name=name)
            self._incoming(prepared, source, name).save()
            self._page.prompt = None
            self._chosen(name)
            open_fight(self._host, self._workspace, name)
            if prepared.house_rules:
                self._host.say(tr("import.rules_alone"), "warn")

        self._host.close()
        editor = Editor(offer, fresh=True)
        self._page.prompt = TextPrompt(tr("home.ask_name"), "", named, editor=editor)

    def ask_where_to(self, name: str) -> None:
        exported = export_fight(self._workspace.encounter(name))

        def check(typed: str) -> None:
            path = _path(typed).absolute()
            try:
                path = path / f"{name}.toml" if path.is_dir() else path
                is_taken = path.exists()
            except OSError as error:
                raise unwritable(path, error) from None
            write = partial(self._write, name, path, exported)
            if not is_taken:
                return write()
            other = Item(tr("export.other_name"), partial(self.ask_where_to, name))
            answers = [other, Item(tr("export.replace"), write)]
            self._page.prompt = ListPrompt(tr("export.exists", name=clean(path.name)), answers)
            return None

        editor = Editor(f"{name}.toml", fresh=True)
        self._page.prompt = TextPrompt(
            tr("export.ask", name=name), tr("import.file"), check, editor=editor
        )

    def _write(self, name: str, path: Path, exported: Exported) -> None:
        write_export(self._workspace.home, path, exported.text.encode())
        self._page.prompt = None
        written = tr("export.written", name=name, path=clean(str(path)))
        said = "\n".join([written, *map(say, exported.notices)])
        self._host.say(said, "warn" if exported.notices else "good")
