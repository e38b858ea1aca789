"""The table of keys joined to the table of actions, for while no question is open."""

from collections.abc import Iterator
from functools import partial

from encounters.commands.things import spoils
from encounters.core.questions import REROLL
from encounters.core.wording import say, tr
from tui.kit.keys import Binding, bind
from tui.pages.fight import actions, keymap
from tui.pages.fight.cursor import selection_keys
from tui.pages.fight.intents import Ask, Start
from tui.pages.fight.proposal import proposer
from tui.pages.fight.second_chances import rerolls
from tui.pages.fight.session import Session


def bindings(session: Session) -> list[Binding]:
    fight = session.fight
    offered = keymap.OFFERED["camp" if session.encounter.is_camp else fight.phase]
    offered += tuple(_at_hand(session))
    # An Enter too many in a fight must not open a page.
    idle = () if "night" in offered else ("night", "own_night", "summary")
    absent = {
        *idle,
        *(() if fight.board else ("whole_map",)),
        *(() if session.system.night_dice() else ("own_night",)),
        *(
            ("share", "simulate", "end", "start_rolled", "loot")
            if session.encounter.is_camp
            else ()
        ),
    }
    own = {
        name: _binding(session, name, offered=name in offered)
        for name in actions.ACTIONS
        if name not in absent and (name != REROLL or session.system.luck)
    }
    listed = {name: key for name, key in own.items() if actions.ACTIONS[name].listed}
    shifts = {key: partial(actions.shift, session, step) for key, step in keymap.SHIFTS.items()}
    keys = [
        *(
            bind(key, say(action.title), partial(Start, verb), quiet=verb not in offered)
            for verb, action in session.language.actions.items()
            if verb not in keymap.KEYS and (key := _key(session, verb))
        ),
        bind(_key(session, "menu"), tr("key.menu"), partial(_menu, session, listed)),
        *own.values(),
        *selection_keys(session, fight, fight.order),
        Binding(shifts, tr("key.reorder"), quiet=True),
    ]
    if fight.board:
        ways = {key: way for key, way in keymap.FACINGS.items() if way in fight.board.directions}
        turns = {key: partial(actions.face, session, way) for key, way in ways.items()}
        keys.append(Binding(turns, tr("key.facing"), "".join(turns), quiet=True))
    return keys


def _key(session: Session, name: str) -> str:
    return keymap.key_for(session.workspace.keys, session.language, name)


def _at_hand(session: Session) -> Iterator[str]:
    """What only some can do is offered only while someone can."""
    fight, actor, system = session.fight, session.actor, session.system
    for action in session.language.actions.values():
        if (
            action.anytime
            and action.blocked
            and (fight.phase != "preparing" or session.encounter.is_camp)
        ):
            can = not action.obstacle(system, fight, actor) if actor else action.able(system, fight)
            yield from [action.verb] if can else []
        elif (
            actor and action.blocked and not (action.cost or action.obstacle(system, fight, actor))
        ):
            yield action.verb
    if actor and actor.position and actor.side == "heroes":
        yield "move"
    if fight.board and fight.phase == "preparing":
        yield "terrain"
    if fight.board and fight.phase != "ended" and (fight.board.areas or session.whole_map):
        yield "whole_map"
    if fight.phase == "ended" and spoils(system.layout, fight):
        yield "loot"


def _menu(session: Session, listed: dict[str, Binding]) -> Ask:
    from tui.pages.fight.prompts.menu import Menu

    return Ask(Menu(session, listed))


def _binding(session: Session, name: str, *, offered: bool) -> Binding:
    action, key = actions.ACTIONS[name], _key(session, name)
    run, actor = partial(action.intent, session), session.actor
    if name == "repeat" and actor and actor.actions_left and (again := actions.repeatable(session)):
        return bind(key, tr("key.again_at", name=again[1].name), run)
    if name == "change_auto" and proposer(session):
        return bind(key, tr(action.what), run)
    if name == REROLL and rerolls(session):
        return bind(key, tr("key.reroll", counter=session.system.luck), run)
    return bind(key, tr(action.what), run, quiet=not (action.offered or offered))
