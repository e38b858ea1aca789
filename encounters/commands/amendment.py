"""Correcting the last action while keeping its other dice."""

from collections.abc import Sequence

from encounters.commands.language import Command, Language
from encounters.core.play.history import Step
from encounters.core.questions import Answer


def amended(language: Language, step: Step, words: Sequence[str]) -> Command:
    """The step's command again, with the words' changes and otherwise the same answers."""
    command = language.extend(language.parse(step.line), words)
    new, answers = list(command.answers), []
    for old in step.answers:
        fresh = next((answer for answer in new if answer.kind == old.kind), None)
        if fresh:
            new.remove(fresh)
        changed = fresh and (fresh.faces, fresh.word) != (old.faces, old.word)
        answers.append(fresh if fresh and changed else old)
    return command._replace(answers=(*answers, *new), amends=True)


def as_words(answers: Sequence[Answer], kinds: Sequence[str]) -> str:
    """Answers as they would be typed, to be edited."""
    spelt = [(a.kind, a.word or "/".join(map(str, a.faces))) for a in answers if a.kind in kinds]
    used = dict.fromkeys(kind for kind, _ in spelt)
    return " ".join(f"{kind}={','.join(text for k, text in spelt if k == kind)}" for kind in used)
