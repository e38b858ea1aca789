"""Key bindings. The key line at the foot of the screen and the help are both made from them.

A key is the character it types, or Textual's name for it, such as "enter" or "ctrl+n".
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec import Struct

from encounters.core.wording import known, tr
from tui.kit.text import Line

_CAPS = {
    "enter": "Enter",
    "escape": "Esc",
    "backspace": "⌫",
    "tab": "Tab",
    " ": "␣",
}
_CAPS |= {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def _cap(key: str) -> str:
    """As it is printed on the user's keyboard."""
    if len(key) > 1 and known(name := f"cap.{key.partition('+')[0]}"):
        return tr(name) + "".join(key.partition("+")[1:])
    return _CAPS.get(key, key)


class Intent(Struct):
    """What a key asks of its page, for pages whose keys do not act themselves."""


Handler = Callable[[], Intent | None]
Keys = Mapping[str, Handler]


class Binding(Struct, frozen=True):
    # Each key, and what it does.
    keys: Keys
    what: str
    # How the keys are written, if not simply one after the other.
    cap: str = ""
    # Whether it is left to the help, and not shown at the foot of the screen.
    quiet: bool = False

    @property
    def spelt(self) -> str:
        return self.cap or " ".join(map(_cap, self.keys))

    @property
    def line(self) -> Line:
        return (self.spelt, "key"), (f" {self.what}", "")


def bind(key: str, what: str, run: Handler, *, quiet: bool = False) -> Binding:
    return Binding({key: run}, what, quiet=quiet)


def arrows(
    what: str, move: Callable[[int], Intent | None], *, letters: bool = True, quiet: bool = False
) -> Binding:
    """Up and down, and j and k too where those are not text."""
    steps = {"up": -1, "down": 1} | ({"k": -1, "j": 1} if letters else {})
    keys = {key: partial(move, step) for key, step in steps.items()}
    return Binding(keys, what, "↑↓ j k" if letters and quiet else "↑↓", quiet)


def bound(bindings: Iterable[Binding], key: str) -> Handler | None:
    return next((binding.keys[key] for binding in bindings if key in binding.keys), None)


def is_text(key: str) -> bool:
    return len(key) == 1 and key.isprintable()
