"""What the fight screen can do besides the actions of the rules. The keys are in keymap.py."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from encounters.analysis.proposals import AUTO
from encounters.commands.amendment import SecondTry, second_tries, tried_again
from encounters.commands.language import REDO, UNDO, Command
from encounters.composition import Composition
from encounters.core.mechanics.counters import shortfall
from encounters.core.model.state import Combatant
from encounters.core.questions import REROLL
from encounters.core.wording import Refusal, label, title, tr
from tui.kit.keys import Intent
from tui.kit.prompts import Item, ListPrompt
from tui.kit.reading import ReadingPage
from tui.kit.text import Line
from tui.pages.fight.intents import Ask, Leave, Open, Proceed, Run, Select, Start
from tui.pages.fight.prompts.command_line import CommandLine
from tui.pages.fight.prompts.log_reader import LogReader
from tui.pages.fight.prompts.stage import as_typed
from tui.pages.fight.prompts.step import StepPrompt, die_name, nearest_deed
from tui.pages.fight.proposal import as_line
from tui.pages.fight.session import Session
from tui.pages.fight.sheets import open_bestiary
from tui.pages.fight.target import last_attack
from tui.views.grid import Marks, brief
from tui.views.party import party_lines
from tui.views.results import ScoreGrid
from tui.views.sheet import detail_lines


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
    return Proceed(
        Composition(session.command_for(session.language.actions[AUTO]), passes_turn=True)
    )


def _change_proposal(session: Session) -> Intent:
    actor = session.language.actor(
        session.command_for(session.language.actions[AUTO]), session.fight
    )
    assert actor is not None
    return Ask(CommandLine(session, as_line(session, actor)))


def _amend(session: Session) -> Intent:
    history = session.encounter.history
    if not history.length:
        raise Refusal("error.nothing_to_amend")
    return Ask(StepPrompt(session, nearest_deed(history, history.length, -1) or history.length))


def rerolls(session: Session) -> list[SecondTry]:
    """The rolls of the last step that their owners can still pay to have again."""
    system = session.system
    tries = second_tries(system, session.encounter.history)
    return [
        t
        for t in tries
        if not (t.answer.rejected or shortfall(system.layout, t.who, system.luck, 1))
    ][::-1]


def _reroll(session: Session) -> Intent:
    def again(roll: SecondTry) -> Intent:
        return Run(tried_again(session.language, session.encounter.history, roll))

    def name(roll: SecondTry) -> str:
        kind = die_name(session.encounter.history.step(roll.number), roll.answer)
        return f"{brief(roll.who)}: {kind} {as_typed(roll.answer)}"

    tries = rerolls(session)
    if not tries:
        raise Refusal("fight.no_reroll", counter=session.system.luck)
    items = [Item(name(roll), partial(again, roll)) for roll in tries]
    return again(tries[0]) if len(tries) == 1 else Ask(ListPrompt(title(label(REROLL)), items))


def _details(session: Session) -> Intent | None:
    if who := session.selected:
        lines = partial(detail_lines, session.system, session.fight, who)
        return Open(lambda host: ReadingPage(host, who.name, lines))
    return None


def _summary(session: Session) -> Intent:
    def lines(width: int) -> list[Line]:
        fight, scores = session.fight, ScoreGrid(session.system, session.encounter.history, width)
        table = [(), scores.heading(), *(scores.row(who, Marks()) for who in fight.lineup)]
        return [
            *party_lines(session.system, fight, width),
            *(table if fight.phase == "ended" else ()),
        ]

    return Open(lambda host: ReadingPage(host, tr("party.heading"), lines))


def _night(session: Session) -> Intent:
    """Where the rules have no dice for a night, it is a full rest."""
    command = Command("rest", {"night": ("yes",)} if session.system.night_dice() else {})
    return Proceed(Composition(command, dice="program"))


# These pages are imported when they are opened, to keep the first frame quick.
def _share(session: Session) -> Intent:
    from tui.pages.sharing.share import SharePage

    return Open(lambda host: SharePage(host, session.workspace.home, session.encounter.name))


def _export(session: Session) -> Intent:
    from tui.pages.sharing.export import ExportPage

    return Open(lambda host: ExportPage(host, session.encounter))


def _simulation(session: Session) -> Intent:
    from tui.pages.simulation import SimulationPage

    selected = session.selection.handle
    return Open(lambda host: SimulationPage(host, session.system, session.fight, selected, Run))


ACTIONS = {
    "repeat": ScreenAction("key.again", _repeat),
    "auto": ScreenAction("key.auto", _play_proposal, listed=False),
    "change_auto": ScreenAction("key.change_auto", _change_proposal),
    "undo": ScreenAction("name.undo", lambda _: Run(Command(UNDO)), offered=True),
    "redo": ScreenAction("name.redo", lambda _: Run(Command(REDO))),
    "amend": ScreenAction("name.amend", _amend),
    "reroll": ScreenAction("name.reroll", _reroll),
    "out_of_turn": ScreenAction("key.out_of_turn", lambda s: Select(s.selection.lent())),
    "command": ScreenAction("key.command", lambda s: Ask(CommandLine(s)), offered=True),
    "details": ScreenAction("key.details", _details),
    "log": ScreenAction("key.log", lambda s: Ask(LogReader(s))),
    "summary": ScreenAction("key.summary", _summary),
    "night": ScreenAction("key.night", _night),
    "bestiary": ScreenAction("key.bestiary", open_bestiary),
    "simulate": ScreenAction("key.simulate", _simulation),
    "share": ScreenAction("key.share", _share),
    "export": ScreenAction("key.export", _export),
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
