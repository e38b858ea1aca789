"""What a key can ask of the fight page. Only page.py carries these out."""

from collections.abc import Callable

from encounters.commands.language import Command
from encounters.core.model.state import Roller
from encounters.table.composition import Composition
from tui.kit.keys import Handler, Intent
from tui.kit.page import Host, Page
from tui.kit.prompts import Prompt
from tui.pages.fight.selection import Selection


class Start(Intent):
    """Begin an action, and ask for whatever it offers."""

    verb: str
    dice: Roller | None = None


class Run(Intent):
    """Carry out a command, and ask only for what it cannot do without."""

    command: Command
    # Whom to select meanwhile.
    about: int | None = None
    # What to do once it has gone through.
    then: Handler | None = None


class Proceed(Intent):
    """Go on with the action that is being put together."""

    composition: Composition
    # The beginning of the answer to its next question.
    typed: str = ""


class PlayDeclared(Intent):
    """Begin what a player has declared."""


class SendBack(Intent):
    """Have that player choose again."""


class Ask(Intent):
    prompt: Prompt
    selection: Selection | None = None
    warning: str = ""


class Select(Intent):
    selection: Selection
    complaint: str = ""


class Open(Intent):
    page: Callable[[Host], Page]
    # What to do once it has closed.
    afterwards: Handler | None = None


class Cancel(Intent):
    """Close the question. What follows cannot keep it open, even if that is refused."""

    then: Handler | None = None


class Leave(Intent):
    pass
