"""A GM at the keyboard without a terminal, which is many times quicker than the Pilot."""

from random import Random

from encounters.core.wording import Refusal
from tests.table import NoDice, Table
from tests.ui.desk import KEYS
from tui.kit.shell import Shell
from tui.pages.home import HomePage
from tui.pages.launcher import open_fight
from tui.pages.workspace import Workspace
from tui.views.grid import GridView, grid_for
from tui.views.log import LogView, latest_lines
from tui.views.menu import MenuView, menu_lines

NAMED = KEYS | {" ": " ", "✚": "ctrl+n", "✗": "ctrl+x"}


def laid_out(patch):
    """The lines that a patch's widget makes of it."""
    match content := patch.content:
        case GridView(rows, marks, room):
            content, _ = grid_for(rows, patch.width).scrolled(marks, room, 0)
        case LogView():
            content = latest_lines(content, patch.width)
        case MenuView():
            content = menu_lines(content, patch.width, patch.height)
    return patch.filled(content)


class Keyboard(Shell):
    def type(self, text):
        """Returns the screen."""
        for key in text:
            self.press(NAMED.get(key, key))
        lines = (line for patch in self.frame(80, 24).values() for line in laid_out(patch))
        return "\n".join("".join(text for text, _ in line) for line in lines)

    def _guarded(self, act):
        """A bug fails the test, and is not reported to the GM."""
        try:
            return act()
        except Refusal as refusal:
            self.say(str(refusal), "bad")

    @property
    def encounter(self):
        return next(
            page for page in reversed(self.pages) if hasattr(page, "session")
        ).session.encounter

    def __getitem__(self, name):
        return next(who for who in self.encounter.fight.lineup if who.name == name)


def at_home(home):
    gm = Keyboard()
    gm.open(HomePage(gm, Workspace(home, Random(1))))
    return gm


def at_fight(home, rules, script, seed=None):
    Table(home, rules, seed=0).run(script)
    gm = Keyboard()
    open_fight(gm, Workspace(home, NoDice() if seed is None else Random(seed)), "fight")
    return gm
