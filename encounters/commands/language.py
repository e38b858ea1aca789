"""Lines into commands, commands back into lines, and commands into plans."""

import dataclasses
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from encounters.commands import (
    battle_map,
    care,
    checks,
    edits,
    flow,
    keeping,
    released,
    reserves,
    roster,
    terrain,
    things,
    ties,
    updates,
)
from encounters.commands.sources import Sources
from encounters.commands.usage import usage
from encounters.commands.values import check_signs, joined
from encounters.core.actions import Action, Plan
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import (
    Amount,
    Cells,
    Context,
    Flag,
    Number,
    Param,
    Several,
    Someone,
    Values,
    Words,
    find_combatant,
    with_amounts,
)
from encounters.core.play.answers import typed_dice
from encounters.core.play.history import Step
from encounters.core.questions import REROLL, Answer
from encounters.core.spelling import find, fold, pick, spellings, split_words, unknown
from encounters.core.wording import Refusal, label

# These work on the history and not on the fight.
UNDO, REDO, AMEND, STRIKE = HISTORY_VERBS = ("undo", "redo", "amend", "strike")
FORCE = "force"
# The command line of the screen takes it, and no script.
HELP = "help"
# The line of a step in which a party takes over what a fight did. No command makes one.
BOOKED = "booked"

# Taken in every system, since dice that are not needed are ignored.
_DICE_KINDS = ("roll", "confirm", "defence", "damage", "wear", "load")


class Command(NamedTuple):
    """An action as words, not yet held against any fight."""

    verb: str
    args: Mapping[str, tuple[str, ...]] = {}
    answers: tuple[Answer, ...] = ()
    by: str = ""
    force: bool = False
    # The number of the step that it replaces, if it is a correction.
    step: int = 0
    # Whether a correction may drop later steps that can no longer happen.
    drops: bool = False
    # The dice of later steps that a correction has played again so far, by their number.
    later: Mapping[int, tuple[Answer, ...]] = {}
    # For a step that is played again: what it read from outside the fight.
    read: Mapping[str, Any] | None = None

    def having(self, name: str, *words: str) -> "Command":
        """With a parameter set or, with no words, left out."""
        args = {key: value for key, value in self.args.items() if key != name}
        return self._replace(args=args | {name: words} if words else args)


class Language:
    """The verbs of one system under its house rules."""

    def __init__(self, sources: Sources, *more: Action) -> None:
        self.sources = sources
        self.system = system = sources.system
        shared = [
            *care.actions(system),
            *reserves.actions(sources),
            *things.actions(sources),
            *ties.actions(system),
            checks.action(system),
            *edits.actions(sources),
            *roster.actions(sources),
            keeping.action(sources),
            updates.action(sources),
            *flow.actions(sources),
            *battle_map.actions(sources),
            *terrain.actions(),
            *more,
        ]
        self.actions = system.actions | {action.verb: action for action in shared}
        self.verbs = [*self.actions, *HISTORY_VERBS, *([REROLL] if system.luck else [])]
        self.kinds = tuple(dict.fromkeys((*system.dice_kinds, *system.choice_kinds, *_DICE_KINDS)))

    def verb(self, typed: str) -> str:
        if find(typed, [HELP]):
            raise Refusal("error.help")
        named = {str(a.name): verb for verb, a in self.actions.items() if a.name}
        return named.get(find(typed, named) or "") or pick(typed, self.verbs, "a_command")

    def stored(self, step: Step) -> Command:
        """A step's command, with its dice and all that it read."""
        command = self.parse(step.line)._replace(answers=step.dice, read=step.read)
        if step.rules or step.read:
            return command
        name = " ".join(command.args.get("name") or command.args.get("fight", ()))
        return command._replace(read=released.read_by(step, command.verb, name))

    def parse(self, line: str, fight: Fight | None = None) -> Command:
        """A line that is newly typed comes with its `fight`."""
        first, *words = split_words(line) or [""]
        if re.match(r"[wd]?[0-9]", first, re.IGNORECASE) and not find(first, self.verbs):
            first, words = "roll", [first, *words]
        verb = self.verb(first)
        if verb in self.actions:
            return self.extend(Command(verb), words, fight)
        if verb in (UNDO, REDO) and words:
            raise Refusal("error.surplus", verb=verb, word=words[0])
        return Command(verb, {} if verb in (UNDO, REDO) else {"words": tuple(words)})

    def extend(self, command: Command, words: Iterable[str], fight: Fight | None = None) -> Command:
        """The command with more words. They replace what it said on the same parameter."""
        action, kinds = self.actions[command.verb], self.kinds
        flags, keyed = _flags(action), _keyed(action)
        pairs = next((p for p in action.params if isinstance(p, Values)), None)
        prose = takes_prose(action)
        vacant = [param for param in action.params if param.positional]
        loose: list[str] = []
        rest: list[str] = []
        for word in _with_whole_names(action, list(words), fight) if fight else words:
            typed, equals, value = word.partition("=")
            if not equals:
                # The first loose word is a name even if it looks like a flag.
                wanted = not loose and any(
                    p.required and p.name not in command.args for p in vacant
                )
                flag = None if prose or wanted else find(word, flags)
                if flag == FORCE:
                    command = command._replace(force=True)
                elif flag:
                    command = command.having(flag, "yes")
                elif loose and command.verb in ("add", "set") and find(word, ["surrenders"]):
                    rest.append("surrenders=yes")
                else:
                    loose.append(word)
                continue
            is_change = typed.endswith(("+", "-"))
            key = None if is_change else find(typed, keyed if prose else [*keyed, *kinds, "by"])
            if key in keyed:
                command = command.having(str(key), value)
                vacant = [param for param in vacant if param.name != key]
            elif key == "by":
                command = command._replace(by=value)
            elif key:
                command = command._replace(answers=(*command.answers, *self._answers(key, value)))
            elif pairs or prose:
                (rest if pairs else loose).append(word)
            else:
                known = (form for name in (*keyed, *kinds, "by") for form in spellings(name))
                raise unknown(typed, known, "key")
        if fight and command.verb in ("add", "set"):
            check_signs(self.system, rest)
            rest = joined(rest)
        if pairs and rest:
            command = command.having(pairs.name, *command.args.get(pairs.name, ()), *rest)
        return _place(command, action, loose, vacant)

    def _answers(self, kind: str, typed: str) -> list[Answer]:
        if kind in self.system.choice_kinds:
            return [Answer(kind, word=word) for word in typed.split(",")]
        return [typed_dice(kind, word) for word in typed.split(",")]

    def line(self, command: Command) -> str:
        """The command without its dice, in words that parse back to it."""
        action, words = self.actions[command.verb], [command.verb]
        for param in action.params:
            if given := command.args.get(param.name):
                words += _spelt(action, param, given)
        if command.by:
            words.append(f"by={command.by}")
        if command.force:
            words.append(FORCE)
        return shlex.join(words)

    def actor(self, command: Command, fight: Fight) -> Combatant | None:
        named = find_combatant(fight, command.by) if command.by else None
        if not self.actions[command.verb].acts:
            return None
        if self.actions[command.verb].unattended and fight.phase != "running":
            return None
        actor = named or fight.active
        if actor is None and fight.phase != "running" and self.actions[command.verb].anytime:
            return self.actions[command.verb].sole_actor(self.system, fight)
        if actor is None:
            raise Refusal("error.no_actor" if fight.phase == "running" else f"error.{fight.phase}")
        return actor

    def context(self, command: Command, fight: Fight) -> Context:
        """The values of the parameters that have been given."""
        args: dict[str, Any] = {}
        context = Context(self.system, fight, self.actor(command, fight), args)
        for param in self.actions[command.verb].params:
            if param.name in command.args:
                args[param.name] = param.read(command.args[param.name], context)
            elif param.required and not param.unless:
                break
        return context

    def plan(self, command: Command, fight: Fight) -> Plan:
        action = self.actions[command.verb]
        for param in action.params:
            if param.is_needed(command.args) and param.name not in command.args:
                raise Refusal("error.lacks", what=label(param.name), usage=usage(action))
        context = self.context(command, fight)
        if any(isinstance(value, Amount) for value in context.args.values()):
            action = dataclasses.replace(action, rule=partial(with_amounts, action.rule))
        return Plan(action, context.by.id if context.by else None, context.args)


def _with_whole_names(action: Action, words: list[str], fight: Fight) -> Iterator[str]:
    """`by=Ork 2` needs no quotes where there is an Ork 2."""
    naming = ["by", *(param.name for param in action.params if isinstance(param, Someone))]
    while words:
        key, equals, value = words[0].partition("=")
        length = 1
        if equals and words[1:] and find(key, naming):
            names = {fold(who.name) for who in fight.combatants.values()}
            lengths = range(min(len(words), 6), 1, -1)
            length = next((n for n in lengths if fold(" ".join([value, *words[1:n]])) in names), 1)
        yield " ".join(words[:length])
        words = words[length:]


def takes_prose(action: Action) -> bool:
    return any(isinstance(param, Words) and param.prose for param in action.params)


def _flags(action: Action) -> list[str]:
    return [*(param.name for param in action.params if isinstance(param, Flag)), FORCE]


def _keyed(action: Action) -> list[str]:
    """What can be given as name=value. Beside free pairs, `name=` would mean two things."""
    pairs = any(isinstance(param, Values) for param in action.params)
    return [
        p.name for p in action.params if not (isinstance(p, Values) or (pairs and p.positional))
    ]


def _spelt(action: Action, param: Param, given: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(param, Values):
        return given
    whole = ("/" if isinstance(param, Cells) else " ").join(given)
    if not param.positional:
        return (f"{param.name}={whole}",)
    misread = any("=" in word or find(word, _flags(action)) for word in given)
    if misread and param.name in _keyed(action) and not (isinstance(param, Several) and given[1:]):
        return (f"{param.name}={whole}",)
    return given if param.greedy else (whole,)


def _place(command: Command, action: Action, loose: list[str], vacant: list[Param]) -> Command:
    """Hand out the positional words. A greedy parameter gets what the others leave."""
    amounts = [
        param for param in vacant if isinstance(param, Number) and param.name in command.args
    ]
    if amounts and len(loose) == 1 and loose[0].isdigit():
        # `amend 7` corrects the points, and does not hand them to combatant 7.
        vacant = [*amounts]
    for index, param in enumerate(vacant):
        later = len(vacant) - index - 1
        count = max(1, len(loose) - later) if param.greedy else 1
        if loose:
            command, loose = command.having(param.name, *loose[:count]), loose[count:]
    if loose and _flags(action) != [FORCE]:
        raise unknown(loose[0], _flags(action), "word")
    if loose:
        raise Refusal("error.surplus", verb=action.verb, word=loose[0])
    return command
