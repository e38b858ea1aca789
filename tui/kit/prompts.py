"""The questions that a page can ask in the panel at the foot of the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from string import digits
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.spelling import fold
from encounters.core.wording import Refusal, tr
from tui.kit.editor import Editor
from tui.kit.keys import Binding, Handler, Intent, arrows, bind, is_text
from tui.kit.panel import Patch
from tui.kit.text import Line, fit, flow, length, plain, size, window

# A list of more than these says that it can be narrowed.
_FEW = 6
_IN_SIGHT = 20


class Prompt:
    """Complete when it is built. Subclasses fill in what they need."""

    # Whether letters, "?" included, are typed and not taken as keys.
    takes_text = False
    # The catalogue key of what to tell a newcomer.
    hint = ""
    # Whether it needs the main area to itself, without what the page adds to that.
    wants_room = False

    def __init__(self, title: str) -> None:
        self.title = title

    def bindings(self) -> list[Binding]:
        return []

    def takes(self, key: str) -> bool:
        """Whether the key was typed into the prompt, and so is no binding's."""
        return False

    def keeps(self, key: str) -> bool:
        """Whether a key that means nothing here was typed all the same, to be refused in sight."""
        return False

    def is_outdated(self, only_added: bool) -> bool:
        """Whether it no longer holds once another program has changed, or added to, its subject."""
        return False

    def info(self, width: int) -> list[Line]:
        """What stands above the answer."""
        return []

    def paste(self, text: str) -> None:
        raise Refusal("ui.no_paste")

    def answer_lines(self, width: int) -> list[Line]:
        return []

    def overlay(self, width: int, height: int) -> list[Line] | None:
        """What to show in place of the page's main area."""
        return None

    def menu(self, width: int, bottom: int, most: int) -> Patch[Any] | None:
        """What rises from the panel over the foot of that area."""
        return None


class TextPrompt(Prompt):
    def __init__(
        self,
        title: str,
        question: str,
        done: Callable[[str], Intent | None],
        *,
        editor: Editor | None = None,
        only: str = "",
        quiet: bool = False,
        suggest: Callable[[str], Sequence[str]] = lambda text: (),
    ) -> None:
        """`only` limits the characters. `suggest` gives whole texts that could be meant."""
        super().__init__(title)
        self.editor = editor or Editor()
        self.takes_text = not only
        self._question, self._done, self._only, self._suggest = question, done, only, suggest
        self._quiet = quiet
        self._cycle: list[str] = []

    def bindings(self) -> list[Binding]:
        keys = [
            bind(
                "enter",
                tr("key.confirm"),
                lambda: self._done(self.editor.text.strip()),
                quiet=self._quiet,
            )
        ]
        if self.suggestions():
            keys.append(bind("tab", tr("key.complete"), self._complete))
        return keys

    def takes(self, key: str) -> bool:
        if key != "tab":
            self._cycle = []
        steps_back = key == "backspace" and not self.editor.text
        is_foreign = is_text(key) and self._only and key not in self._only
        return not (steps_back or is_foreign) and self.editor.press(key)

    def keeps(self, key: str) -> bool:
        return is_text(key) and self.editor.press(key)

    def paste(self, text: str) -> None:
        if self._only and text.strip().strip(self._only):
            raise Refusal("ui.no_paste")
        self.editor.paste(text)

    def suggestions(self) -> Sequence[str]:
        return self._cycle or self._suggest(self.editor.text)

    def _complete(self) -> None:
        first, *rest = self.suggestions()
        self.editor.replace(first)
        self._cycle = [*rest, first] if rest else []

    def answer_lines(self, width: int) -> list[Line]:
        question = f" {self._question} " if self._question else " "
        line = ((question, ""), *self.editor.line(width - size(question)))
        typed = self.editor.text[: self.editor.text.rfind(" ") + 1]
        new = (text for text in self.suggestions()[:20] if text.strip() != self.editor.text)
        offers = "  ".join(text.removeprefix(typed).strip() for text in new)
        if (
            offers
            and not self.editor.text
            and length(line) + 2 + size(offers) > width > size(offers)
        ):
            return [fit(line, width), plain(f" {offers}", "faint")]
        return [fit((*line, (f"  {offers}", "faint")), width)]


class Item(Struct, frozen=True):
    name: str
    run: Handler
    key: str = ""
    # A figure to show beside the name, worked out when it is drawn.
    aside: Callable[[], str] = str
    dimmed: bool = False


class ListPrompt(Prompt):
    """One of several. Each has a key that answers at once, and Enter takes the marked one.

    Where those keys are digits, letters narrow the list.
    """

    hint = "hint.choice"

    def __init__(
        self,
        title: str,
        items: Sequence[Item],
        marked: int = 0,
        own: Callable[[str], Intent | None] | None = None,
    ) -> None:
        """`own` takes a word that is not on the list."""
        super().__init__(title)
        self._own = own
        self._all, self.typed = items, ""
        self._keyed = any(item.key for item in items)
        self.items, self.marked = self._numbered(items), marked

    def _numbered(self, items: Sequence[Item]) -> list[Item]:
        return [
            item if self._keyed or n > 8 or self._types_digits else replace(item, key=str(n + 1))
            for n, item in enumerate(items)
        ]

    @property
    def _types_digits(self) -> bool:
        """Whether it is a number that tells the remaining names apart, as in `SPELL_12`."""
        return bool(self.typed) and any(self._fitting(self.typed + n) for n in digits)

    def _fitting(self, typed: str) -> list[Item]:
        wanted = fold(typed)
        # What follows the dot is a figure, and no part of the name.
        names = [(fold(item.name.partition(" · ")[0]), item) for item in self._all]
        found = [(name, item) for name, item in names if wanted in name]
        found.sort(key=lambda each: (not each[0].startswith(wanted), not each[0].endswith(wanted)))
        return [item for _, item in found]

    def takes(self, key: str) -> bool:
        if key == "backspace" and self.typed:
            self._narrow(self.typed[:-1])
            return True
        is_letter = is_text(key) and (key.isalpha() or (bool(self.typed) and key in " -_:"))
        if self._keyed or not (is_letter or (key.isdigit() and self._types_digits)):
            return False
        self._narrow(self.typed + key)
        return True

    def _narrow(self, typed: str) -> None:
        self.typed, self.marked = typed, 0
        self.items = self._numbered(self._fitting(typed) if typed else self._all)
        if not self.items and self._own:
            self.items = [Item(tr("ui.own_word", typed=typed), partial(self._own, typed))]
        elif not self.items:
            self.items = [Item(tr("ui.nothing_fits", typed=typed), self._refuse, dimmed=True)]

    def _refuse(self) -> None:
        raise Refusal("ui.nothing_fits", typed=self.typed)

    def bindings(self) -> list[Binding]:
        moving = arrows(tr("key.choose"), self._move, letters=False)
        sideways = {"left": partial(self._move, -1), "right": partial(self._move, 1)}
        is_long = not self._keyed and len(self._all) > _FEW
        return [
            Binding(
                {item.key: item.run for item in self.items if item.key},
                tr("key.choose"),
                quiet=True,
            ),
            *([Binding({}, tr("key.narrow"), "a–z")] if is_long else []),
            Binding({**moving.keys, **sideways}, moving.what, "←→"),
            bind("enter", tr("key.confirm"), self.items[self.marked].run),
        ]

    def is_outdated(self, only_added: bool) -> bool:
        return True

    def _move(self, step: int) -> None:
        self.marked = (self.marked + step) % len(self.items)

    def answer_lines(self, width: int) -> list[Line]:
        typed = [plain(f"{self.typed}:", "strong")] if self.typed else []
        # Beyond these, nothing is in sight, and so no figure has to be worked out.
        shown = range(min(len(self.items), self.marked + _IN_SIGHT))
        lines = flow([*typed, *map(self._item, shown)], width, "   ")
        at = next(n for n, line in enumerate(lines) if any(look == "chosen" for _, look in line))
        top = window(len(lines), at, 3)
        return lines[top : top + 3]

    def _item(self, index: int) -> Line:
        item = self.items[index]
        look = "chosen" if index == self.marked else "faint" if item.dimmed else ""
        text = " ".join(filter(None, ("✗" if item.dimmed else "", item.name, item.aside())))
        # A name such as "2 attacks" begins with its own key.
        cap = (
            ""
            if not item.key or (item.key.isdigit() and text.startswith(item.key))
            else f"{item.key} "
        )
        return (cap, "key"), (text, look)
