"""One line of text being typed."""

from encounters.core import limits
from encounters.core.spelling import clean
from tui.kit.keys import is_text
from tui.kit.text import Line, size


class Editor:
    def __init__(self, text: str = "", *, fresh: bool = False) -> None:
        self.text, self._caret = text, len(text)
        # A suggestion, which the first character typed replaces.
        self.fresh = fresh and bool(text)

    def replace(self, text: str) -> None:
        self.text, self._caret, self.fresh = text, len(text), False

    def insert(self, text: str) -> None:
        if self.fresh:
            self.replace("")
        text = text[: max(0, limits.LINE - len(self.text))]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def paste(self, text: str) -> None:
        self.insert(clean(text[: limits.LINE]))

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        head, rest = self.text[: self._caret], self.text[self._caret :]
        moves = {"left": len(head) - 1, "right": len(head) + 1, "home": 0, "end": len(self.text)}
        cuts = {
            "backspace": (head[:-1], rest),
            "delete": (head, rest[1:]),
            "ctrl+w": (head[: head.rstrip().rfind(" ") + 1], rest),
            "ctrl+u": ("", rest),
        }
        if is_text(key):
            self.insert(key)
        elif key in moves:
            self._caret = max(0, min(len(self.text), moves[key]))
        elif key in cuts:
            head, rest = cuts[key]
            self.text, self._caret = head + rest, len(head)
        else:
            return False
        self.fresh = False
        return True

    def line(self, width: int) -> Line:
        """The part around the caret, which is drawn and never blinks."""
        head, rest = self.text[: self._caret][-width:], self.text[self._caret :]
        while head and size(head) > width - 2:
            head = head[1:]
        if self.fresh:
            return ((head, "chosen"),)
        return (head, "strong"), (rest[:1] or " ", "chosen"), (rest[1:], "strong")
