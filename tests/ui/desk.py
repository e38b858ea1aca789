"""A GM at the keyboard, through Textual's Pilot."""

from contextlib import asynccontextmanager
from random import Random

from bestiary.library import Bestiary
from encounters.storage.home import Home
from encounters.table.encounter import Encounter
from tests.table import NoDice
from tui.kit.shell import Shell
from tui.pages.home import HomePage
from tui.pages.launcher import open_fight
from tui.pages.workspace import Workspace
from tui.terminal.app import KampfrundeApp

KEYS = {"⏎": "enter", "⎋": "escape", "⌫": "backspace", "⇥": "tab", " ": "space"}
KEYS |= {"↑": "up", "↓": "down", "←": "left", "→": "right"}

# Alrik needs 14 + 2 − 4 = 12 against Grak, and Grak 13 − 3 − 1 = 9 against Alrik.
DUEL = {
    "3w6": """
        add Alrik side=heroes ini=15 lp=12 zaeh=10 anw=14 bk=3 vew=3 stae=15 rs=1 tv=1 rd=1 sb=1
        add Grak ini=10 lp=20 zaeh=4 anw=13 sg=4 rs=1 tv=1 rd=2 sb=1
    """,
    "dsa": """
        add Alrik side=heroes ini=15 lep=32 at=13 pa=9 in=12 ge=13 tp=1W6 qs=3 rs=2 shield=9
        add Grak ini=10 lep=30 at=12 pa=7 aw=6 tp=1W6 qs=1
    """,
}
LIFE = {"3w6": "lp", "dsa": "lep"}


class Desk:
    def __init__(self, pilot, home):
        self.bestiary = Bestiary(home)
        self.pilot, self.shell = pilot, pilot.app.shell
        self.keys = 0

    async def type(self, text):
        """Each character is a key."""
        await self.press(*(KEYS.get(key, key) for key in text))

    async def press(self, *keys):
        self.keys += len(keys)
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def command(self, line):
        await self.type(":")
        self.shell.paste(line)
        await self.type("⏎")

    async def sees(self, text):
        """Wait for what a worker or a poll brings."""
        for _ in range(1500):
            if text in self.screen:
                return True
            await self.pilot.pause(0.02)
        return False

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.pilot.app.screen._compositor.render_strips())

    @property
    def encounter(self):
        fights = (page for page in reversed(self.shell.pages) if hasattr(page, "session"))
        return next(fights).session.encounter

    @property
    def fight(self):
        return self.encounter.fight

    def __getitem__(self, name):
        return next(who for who in self.fight.lineup if who.name == name)

    def life(self, name):
        return getattr(self[name], LIFE[self.encounter.system.key])


@asynccontextmanager
async def running(shell, size=(80, 24)):
    async with KampfrundeApp(shell).run_test(size=size) as pilot:
        await pilot.pause()
        yield Desk(pilot, Home())


def at_home(home, **options):
    shell = Shell()
    shell.open(HomePage(shell, Workspace(home, Random(1))))
    return running(shell, **options)


def at_fight(home, rules, script, seed=None, **options):
    """Unless it is given a seed, every die has to be typed."""
    Encounter(home, "ford", Bestiary(home), rules=rules, rng=Random(0)).run(script)
    shell = Shell()
    open_fight(shell, Workspace(home, NoDice() if seed is None else Random(seed)), "ford")
    return running(shell, **options)


def at_duel(home, rules, more="", **options):
    return at_fight(home, rules, f"{DUEL[rules]}\nstart\n{more}", **options)
