"""The form for a bestiary entry, built from its system's fields."""

from collections.abc import Callable

from bestiary.entry import Entry, first_values
from bestiary.library import Bestiary, Changes
from encounters.core.wording import label, tr
from tui.kit.keys import Binding, bind
from tui.kit.page import Host
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import Line, wrap
from tui.pages.bestiary.draft import NAME, Draft
from tui.pages.bestiary.field_page import FieldPage


class FormPage(FieldPage):
    def __init__(
        self,
        host: Host,
        bestiary: Bestiary,
        entry: Entry,
        original: Entry | None,
        saved: Callable[[Entry, Changes], None],
    ) -> None:
        """Without `original` the entry is new or a copy, and needs a name that is free.

        `saved` gets the entry, and the changes that undo the saving.
        """
        system = bestiary.system(entry.rules)
        draft = Draft(system, entry, bestiary)
        first = draft.sections()[1].places[0] if original else NAME
        heading = tr("form.title", rules=label(system.key))
        super().__init__(host, draft, first, heading, tr("editing.entry_scope"))
        self._bestiary, self._saved = bestiary, saved
        self._original, self._unchanged = original, draft.finished()
        # Saving removes the original once its name changes, so such a form cannot turn to another.
        self._is_new = original is None
        self._from_scratch = self._is_new and entry.values == first_values(system, entry.kind)
        self._walks = False
        # The entry whose place the GM has agreed that this one takes.
        self._replaces: Entry | None = None

    def _is_changed(self) -> bool:
        return self._draft.finished() != self._unchanged

    def _rival(self) -> Entry | None:
        """The other entry that has this one's name."""
        entry = self._draft.entry
        other = self._bestiary.find(entry.rules, entry.kind, entry.name)
        own = [each.key for each in (self._original, self._replaces) if each]
        return None if not other or other.key in own or NAME in self._draft.wrong else other

    def _enter(self) -> Binding:
        if self._place == NAME and (other := self._rival()):
            return bind("enter", tr("editing.settle"), lambda: self._ask_about(other))
        if self._enter_saves:
            return super()._enter()
        if self._place == self._draft.places()[-1]:
            return bind("enter", tr("editing.finish"), self._ask_at_end)
        return bind("enter", tr("editing.next"), self._walk)

    @property
    def _enter_saves(self) -> bool:
        """Never an unfinished new entry, nor for someone who goes from field to field with it."""
        if self._is_new and self._place == NAME:
            return False
        return not self._from_scratch or (not self._walks and self._is_finished())

    def _is_finished(self) -> bool:
        draft, system = self._draft, self._draft.system
        if not draft.is_being:
            return self._place != draft.sections()[1].places[0]
        stated = {place.key for place in draft.places() if draft.is_stated(place)}
        is_armed = any(system.layout.slot(kind).on(draft.record) for kind in ("weapon", "spell"))
        return system.tracks[0].key in stated and (
            is_armed or not stated.isdisjoint(system.attack_keys)
        )

    def _walk(self) -> None:
        self._walks |= self._place != NAME
        self._step(1)

    def _ask_at_end(self) -> None:
        def save() -> None:
            self.prompt = None
            self._finish()

        items = [Item(tr("editing.save_now"), save), Item(tr("editing.go_on"), self.cancel)]
        self.prompt = ListPrompt(tr("editing.at_end", name=self._draft.entry.name), items)

    def _advice(self, width: int) -> list[Line]:
        lines = super()._advice(width)
        if other := self._rival():
            taken = wrap(tr("form.taken", name=other.name), width, "warn")
            return taken if self._place == NAME else [*lines, *taken]
        return lines

    def _ask_about(self, other: Entry) -> None:
        def rename() -> None:
            self.prompt = None
            self._go(NAME)

        def replace() -> None:
            self.prompt, self._replaces = None, other
            self._draft.write(NAME, other.name)
            self._go(self._draft.sections()[1].places[0])
            self.host.say(tr("editing.will_replace", name=other.name), "warn")

        def turn_to() -> None:
            self.prompt = None
            self._load(other, other)

        items = [Item(tr("editing.rename"), rename), Item(tr("editing.replace"), replace)]
        if self._is_new:
            items.insert(1, Item(tr("editing.open"), turn_to))
        self.prompt = ListPrompt(tr("form.taken", name=other.name), items)

    def _load(self, entry: Entry, original: Entry) -> None:
        system, bestiary = self._draft.system, self._bestiary
        self._draft, self._original = Draft(system, entry, bestiary), original
        self._unchanged = Draft(system, original, bestiary).finished()
        self._from_scratch = False
        self._go(self._draft.sections()[1].places[0])

    def _save(self) -> None:
        old = self._original
        if undo := self._bestiary.revise(self._changes):
            entry = self._draft.finished()
            self._saved(entry, undo)
            self.host.close()
            if self._is_new and old and old.key != entry.key:
                self.host.say(tr("editing.copied", name=entry.name, old=old.name))

    def _changes(self) -> Changes:
        """Empty while the GM has something to settle."""
        if other := self._rival():
            self._ask_about(other)
            return {}
        entry, old = self._draft.finished(), self._original
        if old is None:
            return self._bestiary.changes([entry])
        merge = self._bestiary.merged(self._unchanged, entry)
        self._load(merge.entry, merge.theirs)
        if merge.clashes:
            self.host.say(tr("editing.clash", theirs=tuple(merge.clashes)), "warn")
            return {}
        return self._bestiary.changes([merge.entry], [] if self._is_new else [merge.theirs])
