"""What the fight screen can do besides the actions of the rules. The keys are in keymap.py."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from encounters.commands.language import REDO, UNDO, Command
from encounters.core.model.state import Combatant, Roller
from encounters.core.wording import Refusal
from encounters.table.composition import Composition
from encounters.tactics.proposals import AUTO
from tui.kit.keys import Intent
from tui.pages.fight import openers
from tui.pages.fight.intents import Leave, Proceed, Run, Select, Start
from tui.pages.fight.session import Session
from tui.pages.fight.target import last_attack


class ScreenAction(Struct, frozen=True):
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


def _play_proposal(session: Session) -> Intent:
    home, actor = session.workspace.home, session.actor
    if actor and actor.side == "heroes" and home.seats.exists():
        from encounters.web.registry import ServerRegistry

        if ServerRegistry(home).running():
            # It is also the key for what a player declares, and easily pressed too early.
            raise Refusal("fight.not_declared", name=actor.name)
    return Proceed(
        Composition(session.command_for(session.language.actions[AUTO]), passes_turn=True)
    )


def _whole_map(session: Session) -> None:
    session.whole_map = not session.whole_map


def _night(dice: Roller | None, session: Session) -> Intent:
    """Where the rules have no dice for a night, it is a full rest."""
    command = Command("rest", {"night": ("yes",)} if session.system.night_dice() else {})
    return Proceed(Composition(command, dice=dice))


ACTIONS = {
    "repeat": ScreenAction("key.again", _repeat),
    "auto": ScreenAction("key.auto", _play_proposal, listed=False),
    "change_auto": ScreenAction("key.change_auto", openers.change_proposal),
    "undo": ScreenAction("name.undo", lambda _: Run(Command(UNDO)), offered=True),
    "redo": ScreenAction("name.redo", lambda _: Run(Command(REDO))),
    "amend": ScreenAction("name.amend", openers.amend),
    "reroll": ScreenAction("name.reroll", openers.reroll),
    "out_of_turn": ScreenAction("key.out_of_turn", lambda s: Select(s.selection.lent())),
    "command": ScreenAction("key.command", openers.command_line, offered=True),
    "details": ScreenAction("key.details", openers.details),
    "log": ScreenAction("key.log", openers.log),
    "whole_map": ScreenAction("key.whole_map", _whole_map),
    "summary": ScreenAction("key.summary", openers.summary),
    "night": ScreenAction("key.night", partial(_night, "program")),
    "own_night": ScreenAction("key.own_night", partial(_night, None)),
    "loot": ScreenAction("key.loot", openers.loot),
    "bestiary": ScreenAction("key.bestiary", openers.bestiary),
    "simulate": ScreenAction("key.simulate", openers.simulation),
    "share": ScreenAction("key.share", openers.share),
    "export": ScreenAction("key.export", openers.export),
    "leave": ScreenAction("key.leave", lambda _: Leave(), offered=True),
    "end": ScreenAction("name.end", lambda _: Start("end"), listed=False),
    "start_rolled": ScreenAction(
        "key.start_rolled", lambda _: Start("start", "program"), listed=False
    ),
    "tick": ScreenAction("key.tick", lambda s: Select(s.selection.toggled()), listed=False),
    "untick": ScreenAction(
        "key.untick", lambda s: Select(s.selection.cleared().within(s.fight)), listed=False
    ),
    "log_back": ScreenAction("key.log", openers.log_back, listed=False),
}
