"""What a key can ask of the fight page. Only page.py carries these out."""

from collections.abc import Callable
from dataclasses import dataclass

from encounters.commands.language import Command
from encounters.composition import Composition
from encounters.core.model.state import Roller
from tui.kit.keys import Handler, Intent
from tui.kit.page import Host, Page
from tui.kit.prompts import Prompt
from tui.pages.fight.selection import Selection


@dataclass
class Start(Intent):
    """Begin an action, and ask for whatever it offers."""

    verb: str
    dice: Roller | None = None


@dataclass
class Run(Intent):
    """Carry out a command, and ask only for what it cannot do without."""

    command: Command
    # Whom to select meanwhile.
    about: int | None = None


@dataclass
class Proceed(Intent):
    """Go on with the action that is being put together."""

    composition: Composition


@dataclass
class Ask(Intent):
    prompt: Prompt
    selection: Selection | None = None
    warning: str = ""


@dataclass
class Select(Intent):
    selection: Selection
    complaint: str = ""


@dataclass
class Open(Intent):
    page: Callable[[Host], Page]
    # What to do once it has closed.
    afterwards: Handler | None = None


@dataclass
class Cancel(Intent):
    """Close the question. What follows cannot keep it open, even if that is refused."""

    then: Handler | None = None


class Leave(Intent):
    pass
