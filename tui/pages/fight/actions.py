"""What the fight screen can do besides the actions of the rules. The keys are in keymap.py."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from encounters.commands.amendment import as_words
from encounters.commands.language import AMEND, REDO, UNDO, Command
from encounters.core.model.state import Combatant
from encounters.core.wording import Refusal, tr
from encounters.log.entries import gm_entries, headline
from tui.kit.keys import Intent
from tui.kit.reading import ReadingPage
from tui.pages.fight.intents import Ask, Leave, Open, Run, Select, Start
from tui.pages.fight.prompts.command_line import CommandLine
from tui.pages.fight.prompts.log_reader import LogReader
from tui.pages.fight.session import Session
from tui.pages.fight.target import last_attack
from tui.views.sheet import detail_lines


class ScreenAction(NamedTuple):
    # The catalogue key of what it is called.
    what: str
    intent: Callable[[Session], Intent | None]
    # Whether the foot of the screen shows it, and whether the menu does.
    offered: bool = False
    listed: bool = True


def repeatable(session: Session) -> tuple[Command, Combatant] | None:
    return last_attack(session.encounter, session.actor) if session.actor else None


def shift(session: Session, step: int) -> Intent | None:
    order, handle = session.fight.order, session.selection.handle
    if handle in order and 0 <= (place := order.index(handle) + step) < len(order):
        return Run(Command("swap", {"who": (f"#{handle}", f"#{order[place]}")}))
    return None


def face(session: Session, direction: str) -> Intent:
    return Run(session.command_for(session.language.actions["face"]).having("direction", direction))


def _repeat(session: Session) -> Intent:
    again = repeatable(session)
    if again is None:
        raise Refusal("fight.nothing_to_repeat")
    return Run(again[0], about=again[1].id)


def _amend(session: Session) -> Intent:
    last, system = session.encounter.history.last, session.system
    if last is None:
        raise Refusal("error.nothing_to_amend")
    dice = as_words(last.answers, (*system.dice_kinds, *system.choice_kinds))
    prompt = CommandLine(session, f"{AMEND} {dice}".strip() + " ")
    return Ask(prompt, warning=tr("fight.amending", what=headline(gm_entries(last))))


def _details(session: Session) -> Intent | None:
    if who := session.selected:
        lines = partial(detail_lines, session.system, session.fight, who)
        return Open(lambda host: ReadingPage(host, who.name, lines))
    return None


# These two pages are imported when they are opened, to keep the first frame quick.
def _bestiary(session: Session) -> Intent:
    from tui.pages.bestiary.browser import BestiaryPage

    def join(name: str) -> Intent:
        return Run(Command("add", {"name": (name,)}))

    library, query = session.workspace.bestiary, session.selected.entry if session.selected else ""
    return Open(lambda host: BestiaryPage(host, library, session.system.key, query, join))


def _simulation(session: Session) -> Intent:
    from tui.pages.simulation import SimulationPage

    selected = session.selection.handle
    return Open(lambda host: SimulationPage(host, session.system, session.fight, selected))


ACTIONS = {
    "repeat": ScreenAction("key.again", _repeat),
    "undo": ScreenAction("name.undo", lambda _: Run(Command(UNDO)), offered=True),
    "redo": ScreenAction("name.redo", lambda _: Run(Command(REDO))),
    "amend": ScreenAction("name.amend", _amend),
    "out_of_turn": ScreenAction("key.out_of_turn", lambda s: Select(s.selection.lent())),
    "command": ScreenAction("key.command", lambda s: Ask(CommandLine(s)), offered=True),
    "details": ScreenAction("key.details", _details),
    "log": ScreenAction("key.log", lambda s: Ask(LogReader(s))),
    "bestiary": ScreenAction("key.bestiary", _bestiary),
    "simulate": ScreenAction("key.simulate", _simulation),
    "leave": ScreenAction("key.leave", lambda _: Leave(), offered=True),
    "end": ScreenAction("name.end", lambda _: Start("end"), listed=False),
    "start_rolled": ScreenAction(
        "key.start_rolled", lambda _: Start("start", "program"), listed=False
    ),
    "tick": ScreenAction("key.tick", lambda s: Select(s.selection.toggled()), listed=False),
    "untick": ScreenAction(
        "key.untick", lambda s: Select(s.selection.cleared().within(s.fight)), listed=False
    ),
    "log_back": ScreenAction("key.log", lambda s: Ask(LogReader(s, pages_back=1)), listed=False),
}
