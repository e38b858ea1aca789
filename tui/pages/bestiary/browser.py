"""The bestiary screen: search as you type, with the stat block beside the list."""

from collections.abc import Callable
from functools import partial

from bestiary.entry import BEINGS, HERO, Entry, first_values, kinds
from bestiary.gaps import has_gaps
from bestiary.library import Bestiary, Changes
from encounters.core import limits
from encounters.core.wording import Refusal, label, say, title, tr
from encounters.storage.text import read_limited
from encounters.systems import SYSTEMS
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.paths import paths_like, typed_path
from tui.kit.prompts import Item, ListPrompt, TextPrompt
from tui.kit.reading import ReadingPage
from tui.kit.text import plain, rule
from tui.pages.bestiary.form import FormPage
from tui.pages.bestiary.gaps import GapsPage
from tui.pages.finder import Finder, block_lines


class BestiaryPage(Page):
    def __init__(
        self,
        host: Host,
        bestiary: Bestiary,
        rules: str,
        query: str = "",
        join: Callable[[str], Intent] | None = None,
    ) -> None:
        """`join` is how the page beneath, a fight, is asked to add a creature."""
        super().__init__(host)
        self._bestiary, self._join = bestiary, join
        self._finder = Finder(bestiary, rules)
        self._search = Editor(query, fresh=True)
        # Each with what it was that was written.
        self._undo: list[tuple[Changes, Changes]] = []
        self._finder.found(query)
        if strays := bestiary.strays():
            host.say(" ".join(map(say, strays)))

    @property
    def _chosen(self) -> Entry | None:
        return self._finder.chosen(self._search.text)

    @property
    def _lacks_numbers(self) -> bool:
        entries = self._bestiary.entries(self._finder.rules).values()
        return any(entry.kind == HERO and has_gaps(entry) for entry in entries)

    def bindings(self) -> list[Binding]:
        move = partial(self._finder.move, self._search.text)
        keys = [
            arrows(tr("key.choose"), move, letters=False, quiet=True),
            Binding(
                {"pageup": partial(move, -10), "pagedown": partial(move, 10)},
                tr("key.page"),
                quiet=True,
            ),
            bind("ctrl+n", tr("library.new"), self._new),
        ]
        if entry := self._chosen:
            keys = [
                bind("enter", tr("library.edit"), partial(self._edit, entry, entry)),
                *keys,
                bind("ctrl+k", tr("library.copy"), partial(self._edit, entry, None)),
                bind("ctrl+x", tr("library.delete"), partial(self._delete, entry)),
                bind("ctrl+d", tr("key.details"), partial(self._read, entry), quiet=True),
            ]
            if self._join:
                keys.append(bind("ctrl+f", tr("library.to_fight"), partial(self._to_fight, entry)))
        keys.append(bind("ctrl+u", say(label("undo")), self._take_back))
        keys.append(bind("ctrl+o", tr("library.import"), self._ask_file))
        keys.append(bind("ctrl+g", tr("gaps.key"), self._fill_gaps, quiet=not self._lacks_numbers))
        if not self._join:
            keys.append(bind("tab", tr("library.system"), self._other_system))
        return [*keys, bind("escape", tr("key.back"), self.host.close)]

    def press(self, key: str) -> bool:
        return super().press(key) or (self.prompt is None and self._search.press(key))

    def paste(self, text: str) -> None:
        """A name goes into the search. Anything longer is something to import."""
        if self.prompt:
            self.prompt.paste(text)
        elif len(text.strip()) <= limits.NAME and len(text.strip().splitlines()) < 2:
            self._search.paste(text)
        else:
            self._offer_import("-", text.replace("\r\n", "\n").replace("\r", "\n").encode())

    def _other_system(self) -> None:
        order, self._search = list(SYSTEMS), Editor()
        self._finder = Finder(
            self._bestiary, order[(order.index(self._finder.rules) + 1) % len(order)]
        )

    def _new(self) -> None:
        def create(kind: str) -> None:
            self.prompt = None
            name = "" if self._search.fresh else self._search.text.strip()
            values = first_values(system, kind)
            self._edit(Entry(rules=system.key, kind=kind, name=name, values=values), None)

        system = self._bestiary.system(self._finder.rules)
        items = [Item(title(label(kind)), partial(create, kind)) for kind in kinds(system)]
        self.prompt = ListPrompt(tr("library.ask_kind"), items)

    def _edit(self, entry: Entry, original: Entry | None) -> None:
        def saved(edited: Entry, undo: Changes) -> None:
            self._remember(undo)
            self._search = Editor(edited.name, fresh=True)
            self.host.say(tr("library.saved", name=edited.name))

        self.host.open(FormPage(self.host, self._bestiary, entry, original, saved))

    def _read(self, entry: Entry) -> None:
        system = self._bestiary.system(entry.rules)
        self.host.open(ReadingPage(self.host, entry.name, partial(block_lines, system, entry)))

    def _delete(self, entry: Entry) -> None:
        self._remember(self._bestiary.save(remove=[entry]))
        self.host.say(tr("library.deleted", name=entry.name))

    def _remember(self, undo: Changes) -> None:
        self._undo.append((undo, self._bestiary.as_written(undo)))

    def _take_back(self) -> None:
        if not self._undo:
            raise Refusal("error.nothing_to_undo")
        self._bestiary.take_back(*self._undo[-1])
        self._undo.pop()
        self.host.say(tr("library.undone"))

    def _to_fight(self, entry: Entry) -> None:
        if entry.kind not in BEINGS or self._join is None:
            raise Refusal("library.not_a_being")
        self.host.close(self._join(entry.name))

    def _ask_file(self) -> None:
        def chosen(typed: str) -> None:
            self._offer_import(typed, read_limited(typed_path(typed), typed))
            self.prompt = None

        self.prompt = TextPrompt(tr("library.ask_file"), "", chosen, suggest=paths_like)

    def _offer_import(self, name: str, data: bytes) -> None:
        # Imported here, so that the readers' libraries load only when they are needed.
        from bestiary.intake import Receipt
        from tui.pages.bestiary.preview import preview_page

        def saved(receipt: Receipt) -> None:
            entries = receipt.saved
            self.host.close()
            if entries:
                self._remember(receipt.undo)
            if entries and not self._join:
                self._finder = Finder(self._bestiary, entries[0].rules)
            self._search = Editor(entries[0].name if entries else "", fresh=True)
            said = [tr("library.imported", count=len(entries))]
            if receipt.overtaken:
                said.append(tr("importing.overtaken", names=receipt.overtaken))
            if any(entry.kind == HERO and has_gaps(entry) for entry in entries):
                said.append(tr("gaps.on_screen", count=len(self._bestiary.needs(entries[0].rules))))
            self.host.say("\n".join(said), "warn" if receipt.overtaken else "good")

        self.host.open(preview_page(self.host, self._bestiary, (name, data), saved))

    def _fill_gaps(self) -> None:
        self.host.open(GapsPage(self.host, self._bestiary, self._finder.rules, self._remember))

    def poll(self) -> bool:
        return self._finder.is_stale

    def frame(self, width: int, height: int) -> Frame:
        finder, query, room = self._finder, self._search.text, height - PANEL_HEIGHT - 2
        count = tr(
            "library.count",
            shown=len(finder.found(query)),
            total=len(self._bestiary.entries(finder.rules)),
        )
        lines = [
            rule(f"{tr('key.bestiary').capitalize()} · {say(label(finder.rules))}", width, count),
            ((f" {tr('library.search')}: ", ""), *self._search.line(width - 12)),
            *(
                finder.lines(query, width, room)
                or [(), plain(f" {tr('library.nothing')}", "faint")]
            ),
        ]
        return self.with_panel({"main": patch(0, 0, width, room + 2, lines)}, width, height)
