"""The parts of a step that has been played, of which the GM picks the one to correct."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from encounters.commands.amendment import as_entered
from encounters.commands.language import AMEND, STRIKE, Command
from encounters.core.params import Someone, Toggles
from encounters.core.play.history import History, Step
from encounters.core.questions import REROLL, Answer
from encounters.core.wording import Refusal, label, say, title, tr
from encounters.log.entries import gist, gm_entries
from encounters.table.composition import Composition
from tui.kit.keys import Binding, Intent, arrows, bind
from tui.kit.prompts import Item, ListPrompt
from tui.kit.text import Line, abridged
from tui.pages.fight.intents import Ask, Cancel, Proceed, Run
from tui.pages.fight.prompts.command_line import CommandLine
from tui.pages.fight.prompts.stage import as_typed
from tui.pages.fight.session import Session
from tui.views.grid import brief, leading
from tui.views.log import latest_lines


def is_deed(step: Step) -> bool:
    """Whether there is more to it than a change of turn."""
    return bool(step.answers) or step.line != "next"


def nearest_deed(history: History, number: int, direction: int) -> int | None:
    numbers = range(number, 0 if direction < 0 else history.length + 1, direction)
    return next((n for n in numbers if is_deed(history.step(n))), None)


def die_name(step: Step, answer: Answer) -> str:
    tones = {told.tone for told in step.told}
    if answer.kind == "damage" and "heal" in tones and "hit" not in tones:
        return title(label("healing"))
    return tr("fight.a_roll") if answer.kind == "roll" else title(label(answer.kind))


def strike_out(number: int) -> Intent:
    if not number:
        raise Refusal("error.nothing_to_amend")
    return Run(Command(STRIKE, step=number))


class StepPrompt(ListPrompt):
    hint = ""

    def __init__(self, session: Session, number: int) -> None:
        self._session, self._number = session, number
        history = session.encounter.history
        self._command = as_entered(session.language, history, number)
        self._step, self._stage = history.step(number), session.encounter.stage(self._command)
        typed = Item(tr("fight.as_command"), self._type)
        parts = [*self._answers(), *self._params()]
        super().__init__(
            f"{tr('fight.step', number=number)} · {tr('fight.change_what')}", [*parts, typed]
        )

    def _answers(self) -> Iterator[Item]:
        answers, kinds = self._command.answers, self._session.language.kinds
        for index, answer in enumerate(self._step.answers):
            if answer.kind in (*kinds, REROLL):
                reopened = (*answers[:index], replace(answer, reopened=True), *answers[index + 1 :])
                who = self._stage.combatants.get(answer.who or 0)
                whose = f" ({brief(who)})" if who and who.id != self._step.actor else ""
                ask = partial(Proceed, Composition(self._command._replace(answers=reopened)))
                yield Item(f"{die_name(self._step, answer)}{whose} {as_typed(answer)}", ask)

    def _params(self) -> Iterator[Item]:
        language, command = self._session.language, self._command
        context = language.context(command, self._stage)
        for param in language.actions[command.verb].params:
            words = command.args.get(param.name, ())
            # A modifier with a key is changed by that key, at any of the rolls.
            has_key = (
                self._step.answers
                and not param.positional
                and (param.key or isinstance(param, Toggles))
            )
            if not words and isinstance(param, Someone) and param.enemy:
                # Whom a tactic chose.
                struck = (told.target.id for told in self._step.told if told.target)
                words = tuple(islice((f"#{h}" for h in struck if h in self._stage.combatants), 1))
            if (
                (words or param.is_asked(context))
                and not has_key
                and not isinstance(param, Toggles)
            ):
                if isinstance(param, Someone) and words:
                    words = tuple(
                        brief(self._stage.combatants[h]) for h in param.handles(words, context)
                    )
                text = leading([say(label(word)) for word in words], 40) or "–"
                ask = partial(Proceed, Composition(command, reopens=param))
                yield Item(f"{title(label(param.name))} {text}", ask)

    def is_outdated(self, only_added: bool) -> bool:
        return not only_added

    def _type(self) -> Intent:
        words = (say(label(word)).lower() for word in (AMEND, "step"))
        return Ask(CommandLine(self._session, f"{' '.join(words)}={self._number} "))

    def _go(self, direction: int) -> Intent | None:
        number = nearest_deed(self._session.encounter.history, self._number + direction, direction)
        return Ask(StepPrompt(self._session, number)) if number else None

    def bindings(self) -> list[Binding]:
        return [
            arrows(tr("key.other_step"), self._go, letters=False),
            *super().bindings(),
            bind("delete", say(label(STRIKE)), partial(strike_out, self._number)),
            bind("backspace", tr("key.back"), Cancel, quiet=True),
        ]

    def info(self, width: int) -> list[Line]:
        story = " ".join(entry.text for entry in gm_entries(self._step) if entry.kind != "turn")
        return abridged(story if is_deed(self._step) else f"{gist(self._step)}.", width, "strong")

    def overlay(self, width: int, height: int) -> list[Line]:
        """The log as far as this step."""
        history = self._session.encounter.history
        steps = islice(history.backwards(), max(0, history.length - self._number), None)
        return latest_lines(self._session.log.latest(steps, height), width)
