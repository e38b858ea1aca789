"""What a player has declared from their seat, as a line and as keys."""

from collections.abc import Iterator

from encounters.commands.language import Command
from encounters.core.params import Flag, Number, Pick, Someone
from encounters.core.wording import Refusal, label, say, title, tr
from encounters.seats.screen import DeclaredTurn
from encounters.seats.turn import second_try_name
from tui.kit.keys import Binding, Intent, bind
from tui.kit.text import Line, fit
from tui.pages.fight import keymap
from tui.pages.fight.intents import Ask, PlayDeclared, SendBack
from tui.pages.fight.prompts.command_line import CommandLine
from tui.pages.fight.prompts.outlook import brief_odds
from tui.pages.fight.session import Session
from tui.views.grid import brief


def declared_keys(session: Session, turn: DeclaredTurn) -> list[Binding]:
    def change() -> Intent:
        command = _by_names(session, session.language.parse(turn.lines[0]))
        is_action = command.verb in session.language.actions
        line = session.language.line(command) if is_action else turn.lines[0]
        return Ask(
            CommandLine(session, line), warning=tr("seat.rest_dropped") if turn.lines[1:] else ""
        )

    return [
        bind(_key(session, "auto"), tr("seat.play"), PlayDeclared),
        bind(_key(session, "change_auto"), tr("seat.change"), change),
        bind("backspace", tr("seat.send_back"), SendBack),
    ]


def declared_line(session: Session, turn: DeclaredTurn, width: int) -> Line:
    try:
        text = " · ".join(part for line in turn.lines for part in _in_words(session, line))
    except Refusal as refusal:
        text = str(refusal)
    said = tr("seat.declares", name=brief(turn.who))
    return fit(
        ((f" {_key(session, 'auto')} ", "key"), (f"{said} ", "warn"), (text, "strong")), width
    )


def _key(session: Session, name: str) -> str:
    return keymap.key_for(session.workspace.keys, session.language, name)


def _in_words(session: Session, line: str) -> Iterator[str]:
    command = session.language.parse(line)
    if not (action := session.language.actions.get(command.verb)):
        kind = command.args["words"][0].rstrip("=")
        yield title(second_try_name(session.system, kind))
        return
    named, whom, rest = _by_names(session, command).args, "", []
    for param in (param for param in action.params if param.name in named):
        words = named[param.name]
        if isinstance(param, Someone):
            whom = f" → {', '.join(words)}" if action.acts else ""
        elif isinstance(param, Number) or (isinstance(param, Pick) and words[0].isdigit()):
            rest.append(f"{say(label(param.name))} {words[0]}")
        elif isinstance(param, Pick):
            options = param.options(session.language.context(command, session.fight))
            rest += [say(option.name) for option in options if option.value == " ".join(words)]
        elif not isinstance(param, Flag):
            rest.append(words[0])
    deed = tr("seat.end_turn") if action.verb == "next" else title(action.title)
    odds = brief_odds(session, command) if action.strikes else ""
    yield (f"{deed} ({', '.join(rest)})" if rest else deed) + f"{whom} {odds}".rstrip()


def _by_names(session: Session, command: Command) -> Command:
    names = {f"#{who.id}": who.name for who in session.fight.lineup}
    args = {
        key: tuple(names.get(word, word) for word in words) for key, words in command.args.items()
    }
    by, active = names.get(command.by, ""), session.fight.active
    return command._replace(args=args, by="" if active and by == active.name else by)
