"""The GM's open question as the player whom it is about may see it.

This is an allowlist. A `Roll` or a `Choice` holds the foe's whole sheet, and never leaves here.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.dice import Dice, Faces
from encounters.core.map.board import Cell
from encounters.core.model.state import Combatant, Fight
from encounters.core.params import Pick
from encounters.core.play.answers import objection, typed_dice
from encounters.core.play.recording import players_see
from encounters.core.questions import Answer, Choice, Option, Question, Roll, Total
from encounters.core.wording import Refusal, Text, label, msg
from encounters.log.players import in_sight, player_numbers
from encounters.seats.register import HeroId, hero_id
from encounters.table.composition import Composition, Request
from encounters.table.encounter import Encounter
from encounters.table.rehearsal import Pending, Stopped, rehearse

# These ask several heroes for rolls that do not depend on each other.
_ALL_AT_ONCE = ("start", "check", "rest", "end")


class SeatOption(Struct, frozen=True, omit_defaults=True):
    value: str
    name: Text
    note: Text = ""
    # Where a tap on the map picks it.
    field: Cell | None = None
    risky: bool = False
    # What the rule is given, if that is not for players to see.
    means: str = ""


class SeatQuestion(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kind: Literal["choice", "roll", "turn"]
    text: Text
    options: tuple[SeatOption, ...] = ()
    dice: Dice | None = None
    # Whether the rule needs each die, and for a second try of one die, what the first showed.
    each_die: bool = False
    first: Faces = ()
    needed: int | None = None
    percent: int | None = None

    def read(self, typed: str) -> str:
        """What goes to the GM's screen. A refusal speaks of the dice alone."""
        if self.dice is None:
            for option in self.options:
                if option.value == typed:
                    return option.means or typed
            raise Refusal("seat.no_option", words=tuple(each.value for each in self.options[:12]))
        if typed.strip("0123456789/ "):
            raise Refusal("seat.only_dice", dice=str(self.dice))
        judge = _EachDie() if self.each_die else Total()
        roll = Roll("roll", None, "", self.dice, judge, first=self.first)
        if typed and (refusal := objection(roll, typed_dice("roll", typed))):
            raise refusal
        return typed


class _EachDie(Total, frozen=True):
    by_sum: ClassVar[bool] = False


class Addressed(Struct, frozen=True):
    to: HeroId
    handle: int
    # Tells it from the hero's other questions in this action.
    key: str
    question: SeatQuestion


def open_to_seats(encounter: Encounter, request: Request) -> dict[int, Question | Pick]:
    """By the hero's handle."""
    need, composition, by = request.need, request.composition, request.context.by
    if isinstance(need, Pick):
        is_share = need.numeric and not request.action.strikes
        return {by.id: need} if is_share and by and by.side == "heroes" else {}
    if not isinstance(need, Pending) or need.suggestion or "secret" in composition.command.args:
        return {}
    asked = [need.question]
    if composition.command.verb in _ALL_AT_ONCE and not composition.command.step:
        asked += _rolls_to_come(encounter, composition, need.question)
    found: dict[int, Question | Pick] = {}
    for question in asked:
        is_open = isinstance(question, Choice) or (
            isinstance(question, Roll) and not question.secret
        )
        if is_open and question.who and question.who.side == "heroes":
            found.setdefault(question.who.id, question)
    return found


def _rolls_to_come(encounter: Encounter, composition: Composition, now: Question) -> list[Question]:
    """Found by playing the command through with dice that do not count."""
    coming: list[Question] = []

    def note(question: Question) -> bool:
        if isinstance(question, Roll) and composition.asks(question):
            # After the initiative, what is rolled depends on the order.
            is_alike = composition.command.verb != "start" or question.name == label("ini")
            coming.extend([question] if is_alike and question.kind == now.kind else [])
        return False

    with suppress(Refusal, Stopped):
        fight, command, rng = encounter.history.fight, composition.command, Random(0)
        rehearse(encounter.language, fight, command, lambda roll: roll.throw(rng), note)
    return coming


def addressed(
    encounter: Encounter, request: Request, questions: dict[int, Question | Pick]
) -> Iterator[Addressed]:
    fight = request.need.scene.fight if isinstance(request.need, Pending) else request.context.fight
    # At the start nobody has been seen yet, although the rule has let the fight begin.
    seen = {who.id: who.alias or who.name for who in in_sight(encounter.fight)}
    for handle, question in questions.items():
        if (who := fight.combatants.get(handle)) is None:
            continue
        match question:
            case Roll():
                args = request.composition.command.args
                is_shared = "once" in args and len(args.get("target", ())) != 1
                shown = _roll(_named(question, request), who, {} if is_shared else seen)
            case Choice():
                shown = _choice(question, fight, seen)
            case Pick():
                text = msg("seat.share", pool=label(question.name))
                options = tuple(map(_option, question.options(request.context)))
                shown = SeatQuestion(kind="choice", text=text, options=options)
            case _:
                continue
        camp = encounter.name if encounter.is_camp else None
        given = sum(answer.who == handle for answer in request.composition.command.answers)
        key = f"{question.name if isinstance(question, Pick) else question.kind} {given}"
        if shown.dice or shown.options:
            yield Addressed(hero_id(encounter.system.key, fight, who, camp), handle, key, shown)


def _with_other(key: str, name: Text, other: Combatant | None, seen: dict[int, str]) -> Text:
    return msg(key, what=name, name=seen[other.id]) if other and other.id in seen else name


def _named(roll: Roll[Any], request: Request) -> Roll[Any]:
    """A plain check says what it is on, and a rest that it is one."""
    args, by = request.context.args, roll.who and roll.who.id
    if request.action.verb == "rest":
        return replace(roll, name=msg("seat.part", action=request.action.title, part=roll.name))
    if roll.name != label("check") or "what" not in args:
        return roll
    what = args.get("resist", args["what"]) if by == args.get("against") else args["what"]
    return replace(roll, name=msg("seat.part", action=roll.name, part=what))


def _roll(roll: Roll[Any], who: Combatant, seen: dict[int, str]) -> SeatQuestion:
    is_open = players_see(replace(roll, who=replace(who, hidden=False))) == "all"
    needed, others = roll.needed if is_open else None, {h: seen[h] for h in seen if h != who.id}
    key = "seat.aimed_at" if roll.target else "seat.opposite"
    return SeatQuestion(
        kind="roll",
        text=_with_other(key, roll.open_name or roll.name, roll.target or roll.against, others),
        dice=roll.dice.bare,
        each_die=roll.dice.number > 1 and not roll.judge.by_sum,
        first=roll.first,
        needed=needed,
        percent=None if needed is None else round(100 * roll.chance()),
    )


def _choice(choice: Choice, fight: Fight, seen: dict[int, str]) -> SeatQuestion:
    options = [_option(option) for option in choice.options if not option.blocked]
    if choice.kind == "target":
        numbers, handles = player_numbers(fight), (int(option.value) for option in options)
        options = [
            SeatOption(str(numbers[h]), seen[h], field=fight.combatants[h].position, means=str(h))
            for h in handles
            if h in seen
        ]
    text = _with_other("seat.against", choice.name, choice.against, seen)
    return SeatQuestion(kind="choice", text=text, options=tuple(options))


def _option(option: Option) -> SeatOption:
    return SeatOption(option.value, option.open_name or option.name, option.cost or "")


def with_reply(request: Request, question: Question | Pick, value: str, rng: Random) -> Composition:
    """An empty value has the dice rolled."""
    composition, need = request.composition, request.need
    if isinstance(question, Pick):
        return composition.giving(question, value)
    if isinstance(question, Roll):
        answer = (
            typed_dice(question.kind, value)
            if value
            else Answer(question.kind, question.throw(rng))
        )
    else:
        answer = Answer(question.kind, word=value)
    answer = replace(answer, who=question.who.id if question.who else 0)
    if isinstance(need, Pending) and question is need.question:
        return composition.answering(need, answer)
    return _with_answer_ahead(composition, answer)


def _with_answer_ahead(composition: Composition, answer: Answer) -> Composition:
    """It waits until the rule comes to that hero, also if the GM goes a question back."""
    command = composition.command._replace(answers=(*composition.command.answers, answer))
    earlier = composition.earlier
    is_rolling = earlier and earlier.command.args == command.args
    earlier = _with_answer_ahead(earlier, answer) if earlier and is_rolling else earlier
    return replace(composition, command=command, earlier=earlier)
