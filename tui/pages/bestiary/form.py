"""The form for a bestiary entry, built from its system's fields."""

from collections.abc import Callable
from functools import partial

from bestiary.entry import Entry
from bestiary.library import Bestiary
from encounters.core.model.fields import written
from encounters.core.spelling import fold, spellings
from encounters.core.wording import Refusal, label, say, title, tr
from tui.kit.editor import Editor
from tui.kit.keys import Binding, bind, is_text
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, patch
from tui.kit.text import Line, columns, fit, flow, plain, right, rule, window, wrap
from tui.pages.bestiary.draft import ADD, Draft, Place
from tui.views.sheet import worked_out

_COLUMNS = 3
_NAME = Place("entry", 0, "name")


class FormPage(Page):
    def __init__(
        self,
        host: Host,
        bestiary: Bestiary,
        entry: Entry,
        original: Entry | None,
        save: Callable[[Entry], None],
    ) -> None:
        """Without `original` the entry is new or a copy, and needs a name that is free."""
        super().__init__(host)
        self._bestiary, system = bestiary, bestiary.system(entry.rules)
        self._draft = Draft(system, entry, bestiary.shelf(system))
        self._original, self._save, self._unchanged = original, save, self._draft.finished()
        self._top, self._warned = 0, False
        # Letters typed in a number's field, which look for another field by its name.
        self._jump, self._origin = "", _NAME
        self._go(self._draft.sections()[1][0] if original else _NAME)

    def _go(self, place: Place) -> None:
        self._place, self._editor = place, Editor(self._draft.text(place), fresh=True)

    def _rows(self) -> list[list[Place]]:
        sections = self._draft.sections()
        return [
            s[start : start + _COLUMNS] for s in sections for start in range(0, len(s), _COLUMNS)
        ]

    def _step(self, step: int) -> None:
        places = [place for section in self._draft.sections() for place in section]
        self._go(places[(places.index(self._place) + step) % len(places)])

    def _climb(self, step: int) -> None:
        rows = self._rows()
        number = next(n for n, row in enumerate(rows) if self._place in row)
        row = rows[(number + step) % len(rows)]
        self._go(row[min(rows[number].index(self._place), len(row) - 1)])

    def bindings(self) -> list[Binding]:
        place, draft = self._place, self._draft
        forth, back = partial(self._step, 1), partial(self._step, -1)
        keys = [bind("enter", tr("form.save"), self._finish)]
        if place.key == ADD and self._editor.text:
            keys = [
                bind("enter", tr("form.take"), self._add),
                bind("tab", tr("key.complete"), self._complete),
            ]
        moves = {
            "tab": forth,
            "shift+tab": back,
            "up": partial(self._climb, -1),
            "down": partial(self._climb, 1),
        }
        if self._editor.fresh or not self._editor.text or draft.choices(place):
            moves |= {"right": forth, "left": back}
        keys.append(Binding(moves, tr("form.move"), "Tab ↑↓←→"))
        if draft.choices(place):
            keys.append(bind(" ", tr("form.cycle"), self._cycle))
        if not draft.is_words(place):
            keys.append(Binding({}, tr("form.jump"), "a–z"))
        if (
            draft.is_being
            and not draft.is_words(place)
            and (self._editor.fresh or not self._editor.text)
        ):
            first = Place(draft.system.layout.slots[0].kind, 0, ADD)
            keys.append(bind("+", tr("form.gear"), partial(self._go, first)))
        if place.part not in ("entry", "record") and place.key != ADD:
            keys.append(bind("ctrl+x", tr("form.remove"), self._remove))
        return [*keys, bind("escape", tr("key.cancel"), self._abandon)]

    def press(self, key: str) -> bool:
        place, draft, editor = self._place, self._draft, self._editor
        if self._warned and key != "escape":
            # This key only says to stay. As Enter, it would otherwise save what was cancelled.
            self._warned = False
            return True
        in_dice = key.lower() in ("w", "d") and editor.text and not editor.fresh
        is_letter = is_text(key) and key.isalpha()
        if is_letter and (self._jump or not (draft.is_words(place) or in_dice)):
            self._origin = self._origin if self._jump else place
            self._jump += key
            self._seek()
            return True
        self._jump = ""
        if not (is_text(key) and draft.is_words(place)) and super().press(key):
            return True
        if draft.choices(place) or not editor.press(key):
            return False
        self._typed()
        return True

    def paste(self, text: str) -> None:
        self._editor.paste(text)
        self._typed()

    def _typed(self) -> None:
        if self._place.key != ADD:
            self._draft.write(self._place, self._editor.text)

    def _seek(self) -> None:
        places = [place for section in self._draft.sections() for place in section]
        # The part where the search began comes before others with the same fields.
        places.sort(key=lambda place: place[:2] != self._origin[:2])
        wanted = fold(self._jump)
        names = {p: [fold(n) for n in spellings(p.part if p.key == ADD else p.key)] for p in places}
        exact = [p for p in places if wanted in names[p]]
        starting = [p for p in places if any(name.startswith(wanted) for name in names[p])]
        # A text field would swallow the digits that are likely to follow.
        if fitting := exact or sorted(starting, key=self._draft.is_words):
            self._go(fitting[0])

    def _cycle(self) -> None:
        choices, now = self._draft.choices(self._place), self._draft.text(self._place)
        self._draft.write(
            self._place, choices[(choices.index(now) + 1) % len(choices) if now in choices else 0]
        )
        self._go(self._place)

    def _complete(self) -> None:
        self._editor.replace(
            next(iter(self._draft.listed(self._place, self._editor.text)), self._editor.text)
        )

    def _add(self) -> None:
        self._complete()
        self._go(self._draft.add(self._place, self._editor.text))

    def _remove(self) -> None:
        self._draft.remove(self._place)
        self._go(Place(self._place.part, 0, ADD))

    def _finish(self) -> None:
        draft = self._draft
        if _NAME not in draft.wrong:
            draft.write(_NAME, draft.entry.name)
        if draft.wrong:
            self._go(next(iter(draft.wrong)))
            return
        entry = draft.finished()
        other = self._bestiary.find(entry.rules, entry.kind, entry.name)
        if other and (self._original is None or other.key != self._original.key):
            self._go(_NAME)
            raise Refusal("form.taken", name=other.name)
        self._save(entry)
        self.host.close()

    def _abandon(self) -> None:
        if self._warned or (self._draft.finished() == self._unchanged and not self._draft.wrong):
            self.host.close()
        else:
            self._warned = True
            self.host.say(tr("form.unsaved"), "warn")

    def _cell(self, place: Place, width: int) -> Line:
        draft, here = self._draft, place == self._place
        name = f"+ {say(label(place.part))}" if place.key == ADD else say(label(place.key))
        if place.key == "name" and place.part != "entry":
            name = title(label(place.part))
        room = 8 if place.key == "name" and place.part != "entry" else min(16, width - 10)
        look = (
            "alarm"
            if place in draft.wrong
            else "title"
            if here
            else "key"
            if place.key == "name"
            else "faint"
        )
        lead = f"{right(('!' if place in draft.wrong else '') + name, room)} ", look
        text = draft.text(place)
        if draft.choices(place):
            return lead, (say(label(text)) or "–", "chosen" if here else "")
        value: Line = self._editor.line(width - room - 1) if here else plain(text)
        if draft.is_missing(place):
            return lead, *value, ("?", "warn")
        formula = None if text else draft.formula(place)
        return lead, *value, ("" if formula is None else f"({written(formula)})", "faint")

    def frame(self, width: int, height: int) -> Frame:
        draft, place = self._draft, self._place
        lines: list[Line] = []
        for section in draft.sections():
            count = min(_COLUMNS, len(section))
            if place in section:
                at = len(lines) + section.index(place) // count
            lines += [
                *columns([self._cell(each, width // count) for each in section], width, count),
                (),
            ]
        derived = flow(worked_out(draft.system, draft.fighter()), width) if draft.is_being else []
        foot = (
            [rule(tr("form.derived"), width), *derived[:2], *[()] * (2 - len(derived))]
            if draft.is_being
            else []
        )
        room = height - PANEL_HEIGHT - 1 - len(foot)
        self._top = window(len(lines), at, room, window(len(lines), at + 1, room, self._top))
        body = [*lines[self._top :][:room], *[()] * room][:room]
        more = " ↓" if self._top + room < len(lines) - 1 else ""
        head = rule(tr("form.title", rules=label(draft.system.key)), width, tr("form.scope") + more)
        frame = {"main": patch(0, 0, width, height - PANEL_HEIGHT, [head, *body, *foot])}
        return self.with_panel(frame, width, height, draft.entry.name, self._advice(width))

    def _advice(self, width: int) -> list[Line]:
        draft, place = self._draft, self._place
        if place in draft.wrong:
            return wrap(draft.wrong[place][1], width, "bad")
        if place.key == ADD:
            listed = ", ".join(draft.listed(place, self._editor.text)[:30])
            return [fit(plain(f" {listed or tr('form.new_gear')}", "faint"), width)]
        return [plain(f" {tr('form.jump')}: {self._jump}", "faint")] if self._jump else []
