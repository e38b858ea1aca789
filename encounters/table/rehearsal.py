"""Playing one command on a fight without saving anything."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from encounters.commands.language import Command, Language
from encounters.commands.news import NEWS, look_for_news, take_news
from encounters.commands.roster import summon
from encounters.core.dice import Faces
from encounters.core.ground import take_up_rules
from encounters.core.model.state import Fight
from encounters.core.play.answers import Answers, Unanswered, never
from encounters.core.play.history import Step
from encounters.core.play.recording import RecordedScene
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.questions import Answer, Question, Roll, placed

Asks = Callable[[Question], bool]
Throw = Callable[[Roll[Any]], Faces]


class Pending(Struct, frozen=True):
    """An action that stopped at a question. Nothing of it has happened yet."""

    question: Question
    # The command with all that has been answered so far, the program's own dice included.
    command: Command
    # Where among the answers the next one belongs.
    place: int
    scene: RecordedScene
    # What was answered before, if the GM asked to change it.
    suggestion: Answer | None = None
    # The later step that asks, if it is one that a correction plays again.
    later: int = 0

    def answered(self, answer: Answer) -> Command:
        command = self.command
        so_far = command.later[self.later] if self.later else command.answers
        answers = (*so_far[: self.place], answer, *so_far[self.place :])
        if self.later:
            return command._replace(later={**command.later, self.later: answers})
        return command._replace(answers=answers)


class Played(NamedTuple):
    step: Step
    fight: Fight
    # Also those that no undo takes back.
    writes: list[OutsideWrite]


class Stopped(Exception):
    def __init__(self, pending: Pending) -> None:
        self.pending = pending


def rehearse(
    language: Language, fight: Fight, command: Command, throw: Throw, asks: Asks = never
) -> Played:
    answers = Answers(command.answers, throw, asks)
    scene = RecordedScene(language.system, fight, answers, force=command.force)
    scene.read.update(command.read or {})
    if command.read is None and (fight.phase == "preparing" or command.verb == "start"):
        look_for_news(language.sources, scene)
    try:
        take_news(language.system, scene)
        take_up_rules(scene)
        plan = language.plan(command, scene.fight)
        plan.perform(scene)
        if scene.summons:
            summon(language.sources, scene)
    except Unanswered as stop:
        so_far = command._replace(answers=(*placed(answers.used), *answers.unused))
        raise Stopped(
            Pending(stop.question, so_far, len(answers.used), scene, stop.suggestion)
        ) from None
    scene.append_workings()
    step = Step(
        line=language.line(command),
        events=tuple(scene.events),
        actor=plan.actor,
        answers=tuple(answers.used),
        spare=tuple(answers.unused),
        forced=scene.forced,
        read=scene.read,
        writes=tuple(write for write in scene.writes if write.kind != "number"),
    )
    return Played(step, scene.fight, scene.writes)


def with_news(language: Language, fight: Fight, read: Mapping[str, Any] | None = None) -> Fight:
    """The fight as a step finds it: one that has `read` that, or else the next."""
    scene = Scene(language.system, fight, Answers((), lambda roll: roll.throw(Random())))
    scene.read.update(read or {})
    if read is None and fight.phase == "preparing":
        look_for_news(language.sources, scene)
    if not scene.read.get(NEWS):
        return fight
    take_news(language.system, scene)
    return scene.fight
