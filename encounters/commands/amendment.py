"""From `amend`, `strike` and `reroll` to the step they mean and the command that replaces it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct, inspect
from msgspec.structs import replace

from encounters.commands.language import BOOKED, FORCE, STRIKE, Command, Language, takes_prose
from encounters.core.mechanics.counters import counter_named, find_counter, shortfall
from encounters.core.model.fields import read
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Context, Someone, find_combatant
from encounters.core.play.answers import typed_dice
from encounters.core.play.history import History, Step
from encounters.core.questions import REROLL, Answer
from encounters.core.spelling import find, pick
from encounters.core.system import System
from encounters.core.wording import Refusal, label

# How far back words without a step's number look for one that they fit.
LOOK_BACK = 200


def resolved(language: Language, history: History, command: Command) -> Command:
    if not history.length:
        raise Refusal("error.nothing_to_amend")
    number, words = _numbered(command.args["words"])
    drops = any(find(word, [FORCE]) for word in words)
    if command.verb == STRIKE:
        if number is None or len(words) > drops:
            raise Refusal("error.strike_how")
        history.step(number)
        return Command(STRIKE, step=number, drops=drops)
    if command.verb == REROLL:
        words = [word for word in words if not find(word, [FORCE])]
        return _rerolled(language, history, words)._replace(drops=drops)
    if number is None:
        return _latest_fitting(language, history, words)._replace(drops=drops)
    return _amended(language, history, number, words)._replace(drops=drops)


def _numbered(words: Sequence[str]) -> tuple[int | None, list[str]]:
    number, rest = None, []
    for word in words:
        key, equals, value = word.partition("=")
        if equals and find(key, ["step"]):
            number = read(inspect.IntType(ge=0, le=999_999_999), value, "step")
        else:
            rest.append(word)
    return number, rest


def as_entered(language: Language, history: History, number: int) -> Command:
    """A step's command with its dice, ready to take that step's place."""
    step = history.step(number)
    check_own(step)
    return language.stored(step)._replace(step=number)


def check_own(step: Step) -> None:
    """What a fight did to the party is put right in that fight."""
    if step.line == BOOKED:
        raise Refusal("error.booked")


def _latest_fitting(language: Language, history: History, words: Sequence[str]) -> Command:
    objections: list[tuple[bool, Refusal]] = []
    for number in range(history.length, max(0, history.length - LOOK_BACK), -1):
        try:
            command = _amended(language, history, number, words)
            if not (takes_prose(language.actions[command.verb]) and any("=" in w for w in words)):
                return command
        except Refusal as refusal:
            # That a step has no such word says less than what is wrong with the word's value.
            what = dict(refusal.reason.args).get("what")
            misses = what in (label("key"), label("word")) or refusal.reason.key in _MISSES
            objections.append((misses, refusal))
    raise min(
        objections, key=lambda each: each[0], default=(True, Refusal("error.nothing_to_amend"))
    )[1]


_MISSES = ("error.surplus", "error.no_such_roll", "error.booked")


def _amended(language: Language, history: History, number: int, words: Sequence[str]) -> Command:
    """The step's command again, with the words' changes and otherwise the same answers."""
    old = as_entered(language, history, number)
    new = language.extend(old._replace(answers=()), words, history.fight)
    rolled = {answer.kind for answer in history.step(number).answers}
    only_dice = new.answers and new._replace(answers=old.answers, force=old.force) == old
    if only_dice and not rolled & {answer.kind for answer in new.answers}:
        raise Refusal("error.no_such_roll", number=number, kind=label(new.answers[0].kind))
    fresh, answers = list(new.answers), []
    for kept in old.answers:
        given = next((answer for answer in fresh if answer.kind == kept.kind), None)
        if given:
            fresh.remove(given)
        changed = given and (given.faces, given.word, given.summed) != (
            kept.faces,
            kept.word,
            kept.summed,
        )
        # A die that is named again goes to whoever rolls it now.
        answers.append(given if given and changed else replace(kept, who=None) if given else kept)
    command = new._replace(answers=(*answers, *fresh))
    try:
        language.plan(command, history.before(number))
    except Refusal:
        command = _by_present_names(language, history.fight, old, command)
        language.plan(command, history.before(number))
    return command


def _by_present_names(language: Language, now: Fight, old: Command, new: Command) -> Command:
    """The GM may know someone by a name that they got only after the step."""
    context = Context(language.system, now, None, {})
    for param in language.actions[new.verb].params:
        words = new.args.get(param.name)
        if isinstance(param, Someone) and words and words != old.args.get(param.name):
            with suppress(Refusal):
                new = new.having(param.name, *(f"#{h}" for h in param.handles(words, context)))
    if new.by != old.by:
        with suppress(Refusal):
            new = new._replace(by=f"#{find_combatant(now, new.by).id}")
    return new


class SecondTry(Struct, frozen=True):
    """A roll that its owner could pay to have again."""

    who: Combatant
    number: int
    # Its place among the step's answers.
    index_: int
    answer: Answer


def second_tries(system: System, history: History, look_back: int = 1) -> Iterator[SecondTry]:
    """Of each one's latest action, defence or check, if that is under a round old. Latest first."""
    fight, moved_on, turns_since = history.fight, set[int | None](), Counter[int | None]()
    for back, step in enumerate(islice(history.backwards(), look_back if system.luck else 0)):
        # Up to version 2 no answer says that it is binding.
        feats = [] if step.line.startswith("rest") else list(enumerate(step.answers))
        feats = [(index, answer) for index, answer in feats if not answer.binding]
        for index, answer in reversed(feats):
            # A blow just before one's turn may still be fended off once that turn has begun.
            is_old = turns_since[answer.who] > (0 if answer.who == step.actor else 1)
            who = (
                None if is_old or answer.who in moved_on else fight.combatants.get(answer.who or 0)
            )
            has_luck = who and find_counter(system.layout, who, system.luck)
            if who and has_luck and answer.kind in system.second_chances:
                yield SecondTry(who, history.length - back, index, answer)
        moved_on |= {answer.who for _, answer in feats}
        turns_since.update(
            told.actor.id for told in step.told if told.actor and told.tone == "turn"
        )
        if (action := system.actions.get(step.line.partition(" ")[0])) and action.cost:
            moved_on.add(step.actor)


def tried_again(
    language: Language, history: History, roll: SecondTry, given: Sequence[Answer] = ()
) -> Command:
    if roll.answer.rejected:
        raise Refusal("error.binding", name=roll.who.name)
    command, index = as_entered(language, history, roll.number), roll.index_
    again = (replace(answer, kind=REROLL) for answer in given)
    answers = (*command.answers[:index], replace(roll.answer, rejected=True), *again)
    return command._replace(answers=(*answers, *command.answers[index + 1 :]))


def _rerolled(language: Language, history: History, words: Sequence[str]) -> Command:
    system, fight = language.system, history.fight
    pairs = dict(word.partition("=")[::2] for word in words)
    by = pairs.pop(next((key for key in pairs if find(key, ["by"])), ""), "")
    if len(pairs) != 1:
        raise Refusal("error.reroll_how", kinds=system.second_chances)
    typed, faces = pairs.popitem()
    kind = pick(typed, system.dice_kinds, "key")
    if kind not in system.second_chances:
        raise Refusal("error.reroll_kind", kind=label(kind))
    who = find_combatant(fight, by) if by else None
    if who:
        counter_named(system.layout, who, system.luck)
    tries = (each for each in second_tries(system, history, LOOK_BACK) if each.answer.kind == kind)
    roll = next((each for each in tries if who in (None, each.who)), None)
    if roll is None:
        raise Refusal("error.nothing_to_reroll", kind=label(kind), counter=system.luck)
    if reason := shortfall(system.layout, roll.who, system.luck, 1):
        raise Refusal("error.plain", reason=reason)
    given = [typed_dice(kind, faces)] if faces else []
    return tried_again(language, history, roll, given)
