"""What the keys do that open a prompt or a page of the screen's own.

Each is imported when it is first opened, to keep the first frame quick.
"""

from functools import partial

from encounters.commands.amendment import SecondTry, tried_again
from encounters.commands.things import spoils
from encounters.core.questions import REROLL
from encounters.core.wording import Refusal, label, title, tr
from encounters.tactics.proposals import AUTO
from tui.kit.keys import Intent
from tui.kit.prompts import Item, ListPrompt
from tui.kit.reading import ReadingPage
from tui.kit.text import Line
from tui.pages.fight.intents import Ask, Open, Run
from tui.pages.fight.proposal import as_line
from tui.pages.fight.second_chances import rerolls
from tui.pages.fight.session import Session
from tui.views.grid import brief, grid_for
from tui.views.lineup import scores_of
from tui.views.party import party_lines


def command_line(session: Session) -> Intent:
    from tui.pages.fight.prompts.command_line import CommandLine

    return Ask(CommandLine(session))


def log(session: Session) -> Intent:
    from tui.pages.fight.prompts.log_reader import LogReader

    return Ask(LogReader(session))


def log_back(session: Session) -> Intent:
    from tui.pages.fight.prompts.log_reader import LogReader

    return Ask(LogReader(session, pages_back=1))


def bestiary(session: Session) -> Intent:
    from tui.pages.fight.sheets import open_bestiary

    return open_bestiary(session)


def loot(session: Session) -> Intent:
    from tui.pages.fight.prompts.loot import LootPrompt

    if not spoils(session.system.layout, session.fight):
        raise Refusal("fight.no_loot")
    return Ask(LootPrompt(session))


def change_proposal(session: Session) -> Intent:
    from tui.pages.fight.prompts.command_line import CommandLine

    actor = session.language.actor(
        session.command_for(session.language.actions[AUTO]), session.fight
    )
    assert actor is not None
    return Ask(CommandLine(session, as_line(session, actor)))


def amend(session: Session) -> Intent:
    from tui.pages.fight.prompts.step import StepPrompt, nearest_deed

    history = session.encounter.history
    if not history.length:
        raise Refusal("error.nothing_to_amend")
    return Ask(StepPrompt(session, nearest_deed(history, history.length, -1) or history.length))


def reroll(session: Session) -> Intent:
    from tui.pages.fight.prompts.stage import as_typed
    from tui.pages.fight.prompts.step import die_name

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


def details(session: Session) -> Intent | None:
    from tui.views.sheet import detail_lines

    if who := session.selected:
        lines = partial(detail_lines, session.system, session.fight, who)
        return Open(lambda host: ReadingPage(host, who.name, lines))
    return None


def summary(session: Session) -> Intent:
    def lines(width: int) -> list[Line]:
        fight, scores = session.fight, scores_of(session.system, session.encounter.history)
        table = [(), *grid_for(scores, width).whole()]
        return [
            *party_lines(session.system, fight, width),
            *(table if fight.phase == "ended" else ()),
        ]

    return Open(lambda host: ReadingPage(host, tr("party.heading"), lines))


def share(session: Session) -> Intent:
    from tui.pages.sharing.share import SharePage

    return Open(lambda host: SharePage(host, session.encounter))


def export(session: Session) -> Intent:
    from tui.pages.sharing.export import ExportPage

    return Open(lambda host: ExportPage(host, session.encounter))


def simulation(session: Session) -> Intent:
    from tui.pages.simulation import SimulationPage

    selected = session.selection.handle
    return Open(lambda host: SimulationPage(host, session.encounter, selected, Run))
