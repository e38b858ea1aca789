"""What the forms for an entry and for a combatant share: the cursor, typing, gear, drawing."""

from functools import partial

from encounters.core.model.sheets import Gear, Slot, Trait
from encounters.core.spelling import fold, spellings
from encounters.core.wording import Refusal, label, title, tr
from tui.kit.editor import Editor
from tui.kit.keys import Binding, bind, is_text
from tui.kit.page import Host, Page
from tui.kit.panel import PANEL_HEIGHT, Frame, padded, patch
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import Line, abridged, beside, plain, rule, window, wrap
from tui.pages.bestiary.cells import COLUMN, form_rows, row_line
from tui.pages.bestiary.draft import NAME, Draft, Place
from tui.pages.bestiary.explanations import explanation
from tui.pages.bestiary.gear_prompt import GearPrompt
from tui.views.traits import sentence

_DOUBT_LINES, _LEAST_BLOCK = 4, 24
# So much of a name finds it in the stat block, where a long one is broken.
_TELLING = 12


class FieldPage(Page):
    def __init__(self, host: Host, draft: Draft, first: Place, heading: str, scope: str) -> None:
        super().__init__(host)
        self._draft, self._heading, self._scope = draft, heading, scope
        self._top, self._width, self._warned = 0, 1 + 2 * COLUMN, False
        # Letters typed in a number's field, which look for another field by its name.
        self._jump, self._origin = "", first
        self._go(first)

    def _save(self) -> None:
        """Called once every field is in order."""
        raise NotImplementedError

    def _is_changed(self) -> bool:
        raise NotImplementedError

    # The cursor

    def _go(self, place: Place) -> None:
        self._place, self._editor = place, Editor(self._draft.text(place), fresh=True)

    @property
    def _untouched(self) -> bool:
        return self._editor.fresh or not self._editor.text

    def _step(self, step: int) -> None:
        places = self._draft.places()
        self._go(places[(places.index(self._place) + step) % len(places)])

    def _climb(self, step: int) -> None:
        laid_out = form_rows(self._draft, self._place, self._editor.text, self._width)
        rows = [row for row in laid_out if row.cells]
        number, x = next(
            (n, cell.x)
            for n, row in enumerate(rows)
            for cell in row.cells
            if cell.place == self._place
        )
        cells = rows[(number + step) % len(rows)].cells
        self._go(min(cells, key=lambda cell: abs(cell.x - x)).place)

    def _named(self, typed: str) -> tuple[list[Place], list[Place]]:
        """The fields with that name, and those whose name begins with it."""
        # The part where the search began comes before others with the same fields.
        places = sorted(self._draft.places(), key=lambda place: place[:2] != self._origin[:2])
        wanted = fold(typed)
        names = {
            place: [fold(name) for name in spellings(self._jump_word(place))] for place in places
        }
        exact = [p for p in places if wanted in names[p]]
        starting = [p for p in places if any(name.startswith(wanted) for name in names[p])]
        # A text field would swallow the digits that are likely to follow.
        return exact, sorted(starting, key=self._draft.is_words)

    def _jump_word(self, place: Place) -> str:
        return place.part if place.key == "name" and self._draft.is_gear(place) else place.key

    def _seek(self, typed: str) -> None:
        self._origin = self._origin if self._jump else self._place
        self._jump = typed
        exact, starting = self._named(typed)
        if typed and starting:
            self._go((exact or starting)[0])

    # Keys

    @property
    def _enter_saves(self) -> bool:
        return True

    def _enter(self) -> Binding:
        return bind("enter", tr("form.save"), self._finish)

    def bindings(self) -> list[Binding]:
        place, draft = self._place, self._draft
        forth, back = partial(self._step, 1), partial(self._step, -1)
        moves = {"tab": forth, "shift+tab": back}
        moves |= {"up": partial(self._climb, -1), "down": partial(self._climb, 1)}
        if self._untouched or draft.choices(place):
            moves |= {"right": forth, "left": back}
        keys = [self._enter(), Binding(moves, tr("form.move"), "Tab ↑↓←→")]
        keys.append(bind("ctrl+s", tr("form.save"), self._finish, quiet=self._enter_saves))
        if draft.choices(place):
            keys.append(bind(" ", tr("form.cycle"), self._cycle))
        elif self._untouched and draft.offers(place):
            keys.append(bind(" ", tr("editing.list"), self._ask_offer))
        if not draft.is_words(place):
            keys.append(Binding({}, tr("form.jump"), "a–z"))
        elif self._editor.fresh:
            keys.append(Binding({"end": self._amend}, tr("editing.amend"), tr("editing.end_key")))
        if draft.is_being and (
            self._untouched or not (draft.is_words(place) or draft.is_dice(place))
        ):
            keys.append(bind("+", tr("form.gear"), self._ask_gear))
        if draft.is_gear(place):
            keys.append(bind("ctrl+x", tr("form.remove"), self._remove))
        return [*keys, bind("escape", tr("key.cancel"), self._abandon)]

    def active_bindings(self) -> list[Binding]:
        """In a field of words, `?` is text."""
        is_typing = self.prompt is None and self._draft.is_words(self._place)
        return [key for key in super().active_bindings() if not (is_typing and "?" in key.keys)]

    def press(self, key: str) -> bool:
        if self._warned and key != "escape":
            # This key only says to stay. As Enter, it would otherwise save what was cancelled.
            self._warned = False
            return True
        if self._is_sign(key):
            self.prompt = None
        if self.prompt:
            return super().press(key)
        if self._jumps(key):
            return True
        place, draft = self._place, self._draft
        is_typing = is_text(key) and draft.is_words(place) and key not in "+ "
        if not is_typing and super().press(key):
            return True
        if key == " " and (self._untouched or not draft.is_words(place)):
            # As in `lp 14 zäh 12`. It must not wipe the value that is there.
            return True
        if draft.choices(place) or not self._editor.press(key):
            return False
        self._typed()
        return True

    def _is_sign(self, key: str) -> bool:
        """Whether the `+` that opened the gear search was that of a number, as in `sb+2`."""
        if not isinstance(self.prompt, GearPrompt) or self.prompt.editor.text:
            return False
        return key.isdigit() and self._untouched and not self._draft.is_words(self._place)

    def _jumps(self, key: str) -> bool:
        """Whether the key went into the search for a field, or for gear."""
        place, draft, text = self._place, self._draft, self._editor.text
        is_letter = is_text(key) and key.isalpha()
        if self._jump:
            exact, starting = self._named(self._jump)
            # After a text field's whole name, what names no other field is its text.
            is_over = exact and draft.is_words(place) and not self._named(self._jump + key)[1]
            if key == "backspace" or (is_letter and not is_over):
                self._seek(self._jump + key if is_letter else self._jump[:-1])
                return True
            if not starting and key not in ("tab", "up", "down", "left", "right"):
                # A number must not land in a field that was not meant.
                self.host.say(tr("editing.not_taken"), "warn")
                self._jump = "" if key in ("enter", "escape") else self._jump
                return True
            self._jump = ""
            return False
        if not is_letter or draft.is_words(place):
            return False
        if draft.is_dice(place) and not self._untouched:
            if key in "wW" or (key in "dD" and not text.endswith("+")):
                return False
            if text.endswith("+") and draft.is_being:
                self._editor.replace(text[:-1])
                self._typed()
                self._ask_gear(key)
                return True
        self._seek(key)
        return True

    def paste(self, text: str) -> None:
        if self.prompt:
            self.prompt.paste(text)
        elif self._draft.choices(self._place):
            raise Refusal("ui.no_paste")
        else:
            self._jump = ""
            self._editor.paste(text)
            self._typed()

    def _typed(self) -> None:
        self._draft.write(self._place, self._editor.text)

    def _amend(self) -> None:
        self._editor.press("end")

    def _cycle(self) -> None:
        choices, now = self._draft.choices(self._place), self._draft.text(self._place)
        self._draft.write(
            self._place, choices[(choices.index(now) + 1) % len(choices) if now in choices else 0]
        )
        self._go(self._place)

    def _ask_offer(self) -> None:
        def take(offer: str) -> None:
            self.prompt = None
            self._draft.take_offer(self._place, offer)
            self._go(self._place)

        items = [Item(offer, partial(take, offer)) for offer in self._draft.offers(self._place)]
        self.prompt = ListPrompt(title(label(self._place.key)), items, own=take)

    def _ask_gear(self, typed: str = "") -> None:
        self.prompt = GearPrompt(self._draft, self._add, self._ask_kind)
        self.prompt.editor.insert(typed)

    def _ask_kind(self, name: str) -> None:
        items = [
            Item(title(label(slot.kind)), partial(self._add, slot, slot.blank(name)))
            for slot in self._draft.system.layout.slots
        ]
        self.prompt = ListPrompt(tr("editing.ask_kind", name=name), items)

    def _add(self, slot: Slot, piece: Gear) -> None:
        self._go(self._draft.add(slot, piece))
        self.prompt = None

    def _remove(self) -> None:
        draft, place = self._draft, self._place
        name, at = draft.holder(place).name, draft.places().index(place._replace(key="name"))
        draft.remove(place)
        # Not on the next piece's name, which a letter meant as a jump would overwrite.
        self._go(next(p for p in draft.places()[at:] if not draft.is_words(p)))
        self.host.say(tr("editing.removed", name=name))

    def _finish(self) -> None:
        draft = self._draft
        if NAME not in draft.wrong:
            draft.write(NAME, draft.entry.name)
        if draft.wrong:
            self._go(next(iter(draft.wrong)))
        else:
            self._save()

    def _abandon(self) -> None:
        if self._warned or not (self._draft.wrong or self._is_changed()):
            self.host.close()
        else:
            self._warned = True
            self.host.say(tr("form.unsaved"), "warn")

    # Drawing

    def _foot(self, width: int) -> list[Line]:
        lines = [line for doubt in self._draft.doubts() for line in wrap(doubt, width, "warn")]
        return (
            [rule(tr("editing.doubts"), width, look="warn"), *lines[:_DOUBT_LINES]] if lines else []
        )

    def _block(self, width: int, room: int) -> list[Line]:
        """As much of the stat block as fits, with the piece under the cursor in view."""
        draft, place = self._draft, self._place
        lines, at = draft.block(width), 0
        if draft.is_gear(place):
            name = draft.holder(place).name[:_TELLING]
            texts = ["".join(text for text, _ in line) for line in lines]
            at = next((n for n, text in enumerate(texts) if n > 1 and name in text), 0)
        top = window(len(lines), at + 2, room - 1) if len(lines) > room else 0
        more = [plain(" …", "faint")] if top + room < len(lines) else []
        return [*lines[top : top + room - len(more)], *more]

    def _advice(self, width: int) -> list[Line]:
        draft, place = self._draft, self._place
        if self._jump and not self._named(self._jump)[1]:
            return wrap(tr("editing.no_field", typed=self._jump), width, "bad")
        if place in draft.wrong:
            return wrap(draft.wrong[place][1], width, "bad")
        lines = wrap(explanation(draft, place), width)
        if draft.gear_kind(place) and isinstance(trait := draft.holder(place), Trait):
            lines += abridged(sentence(draft.system, trait), width, "strong")
        return lines

    def frame(self, width: int, height: int) -> Frame:
        draft, place = self._draft, self._place
        # The stat block gets what whole columns leave, and at least a third.
        columns = max(2, (width * 2 // 3) // COLUMN)
        self._width = form_width = min(width, 1 + columns * COLUMN)
        rows = form_rows(draft, place, self._editor.text, form_width)
        at = next(n for n, row in enumerate(rows) if any(c.place == place for c in row.cells))
        foot = self._foot(width)
        room = height - PANEL_HEIGHT - 1 - len(foot)
        for near in (at + 2, at - 1, at):
            self._top = window(len(rows), near, room, self._top)
        shown = rows[self._top : self._top + room]
        lines = padded([row_line(draft, r, place, self._editor, form_width) for r in shown], room)
        if (rest := width - form_width - 1) >= _LEAST_BLOCK:
            block = [(("│", "faint"), *line) for line in padded(self._block(rest, room), room)]
            lines = tuple(beside(lines, form_width, block))
        more = (" ↑" if self._top else "") + (" ↓" if self._top + room < len(rows) else "")
        body = [rule(self._heading, width, self._scope + more), *lines, *foot]
        frame = {"main": patch(0, 0, width, height - PANEL_HEIGHT, body)}
        owner = draft.holder(place).name if draft.is_gear(place) else ""
        where = " · ".join(filter(None, (draft.entry.name, owner, draft.caption(place))))
        return self.with_panel(frame, width, height, where, self._advice(width))
