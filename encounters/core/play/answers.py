"""Who answers in play: what was typed, then the GM or the program's dice."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from encounters.core.dice import Faces
from encounters.core.questions import VERDICTS, Answer, Blank, Choice, Question, Roll, V, total
from encounters.core.spelling import find, pick
from encounters.core.wording import Refusal, label


class Unanswered(Exception):
    """The rule stopped at a question for the GM. It runs again from the top with the answer."""

    def __init__(self, question: Question, suggestion: Answer | None = None) -> None:
        self.question, self.suggestion = question, suggestion


def typed_dice(kind: str, text: str) -> Answer:
    """One roll as it is typed: `9`, `3/4/2`, `=12` for a sum, or a verdict such as `hit`."""
    if re.fullmatch(r"= *\d{1,6}", text.strip()):
        return Answer(kind, (int(text.strip(" =")),), table=True, summed=True)
    if re.fullmatch(r"\d{1,6}([/ ]+\d{1,6})*", text.strip()):
        return Answer(kind, tuple(map(int, re.findall(r"\d+", text))), table=True)
    word = find(text, VERDICTS)
    if word is None:
        raise Refusal("error.faces", typed=text)
    return Answer(kind, word=word, table=True)


def objection(roll: Roll[V], answer: Answer) -> Refusal | None:
    """Why these dice cannot have fallen."""
    return _impossible(roll, answer) or _more_than_one_die(roll, answer)


def _impossible(roll: Roll[V], answer: Answer) -> Refusal | None:
    number, sides, _ = roll.dice
    dice, faces = str(roll.dice.bare), answer.faces
    typed = "/".join(map(str, faces))
    if answer.word:
        spoken = answer.word in roll.judge.spoken()
        return None if spoken else Refusal("error.needs_dice", dice=dice, word=label(answer.word))
    if answer.summed:
        if not roll.adds_up:
            return Refusal("error.no_sum", dice=dice)
        least, most = (shown + total(roll.terms) for shown in (number, number * sides))
        fits = least <= faces[0] <= most
        return None if fits else Refusal("error.sum", typed=typed, least=least, most=most)
    if len(faces) == 1 and roll.judge.by_sum:
        if number <= faces[0] <= number * sides:
            return None
        return Refusal("error.total", dice=dice, typed=typed, least=number, most=number * sides)
    if len(faces) != number:
        return Refusal("error.face_count", dice=dice, typed=typed, number=number)
    if not all(1 <= face <= sides for face in faces):
        return Refusal("error.face", dice=dice, typed=typed, most=sides)
    return None


def _more_than_one_die(roll: Roll[V], answer: Answer) -> Refusal | None:
    old, new, (number, sides, _) = roll.first, answer.faces, roll.dice
    if not (old and new):
        return None
    if len(old) == len(new) == number and not answer.summed:
        fits = (Counter(new) - Counter(old)).total() <= 1
    else:
        before, now = sum(old), sum(new) - (total(roll.terms) if answer.summed else 0)
        could_be = (
            n for n in range(1, sides + 1) if number - 1 <= before - n <= (number - 1) * sides
        )
        fits = any(1 <= now - before + face <= sides for face in (old if old[1:] else could_be))
    return None if fits else Refusal("error.one_die")


def missing(blank: Blank) -> Refusal:
    key = f"{blank.gear}.{blank.field.key}" if blank.gear else blank.field.key
    line = shlex.join(["set", blank.who.name, f"{key}=N"])
    return Refusal("error.missing", name=blank.who.name, key=key, line=line)


def never(question: Question) -> bool:
    """Asks nothing: the program rolls what is not given, and takes the best odds."""
    return False


class Answers:
    """Hands out the answers that were given, and gets the rest from the GM or from `throw`."""

    def __init__(
        self,
        given: Iterable[Answer],
        throw: Callable[[Roll[Any]], Faces],
        asks: Callable[[Question], bool] = never,
    ) -> None:
        self._throw, self._asks = throw, asks
        self.unused = list(given)
        self.used: list[Answer] = []
        # How many of the kind "roll" each combatant has had.
        self._rolled: dict[int, int] = {}

    def roll(self, roll: Roll[V]) -> Answer:
        answer = self._take(roll)
        if answer and (refusal := objection(roll, answer)):
            # Dice kept from an earlier try may belong to a roll that no longer happens.
            if answer.who is None:
                raise refusal
            answer = None
        if answer is None:
            self._ask(roll)
            answer = Answer(roll.kind, self._throw(roll))
        elif answer.summed:
            answer = replace(answer, faces=(answer.faces[0] - total(roll.terms),), summed=False)
        return self._use(roll, replace(answer, binding=roll.binding or roll.chore))

    def choose(self, choice: Choice) -> str:
        answer, values = self._take(choice), [option.value for option in choice.options]
        # A choice kept from an earlier try may no longer be on offer.
        if answer is None or (answer.who is not None and not find(answer.word, values)):
            self._ask(choice)
            value = choice.best.value
        else:
            value = pick(answer.word, values, choice.kind)
        return self._use(choice, Answer(choice.kind, word=value)).word

    def fill(self, blank: Blank) -> str:
        answer = self._take(blank)
        if answer is None:
            self._ask(blank)
            raise missing(blank)
        return self._use(blank, answer).word

    def _take(self, question: Question) -> Answer | None:
        who = question.who.id if question.who else 0
        for index, answer in enumerate(self.unused):
            if answer.kind == question.kind and answer.who in (None, who) and self._is_due(answer):
                del self.unused[index]
                if answer.reopened:
                    raise Unanswered(question, replace(answer, reopened=False))
                return answer
        return None

    def _is_due(self, answer: Answer) -> bool:
        roller, number = answer.follows or (0, 0)
        return not number or self._rolled.get(roller, number) == number

    def _ask(self, question: Question) -> None:
        if self._asks(question):
            raise Unanswered(question)

    def _use(self, question: Question, answer: Answer) -> Answer:
        who = question.who.id if question.who else 0
        if answer.kind == "roll":
            self._rolled[who] = self._rolled.get(who, 0) + 1
        self.used.append(replace(answer, who=who, follows=None))
        return answer
