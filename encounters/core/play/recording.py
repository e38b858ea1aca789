"""A scene that writes down what happens in it, and who may see each part."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from encounters.core.model.events import (
    Changed,
    Event,
    Manner,
    Noted,
    Reckoned,
    Role,
    Rolled,
    Term,
    Told,
    Tone,
)
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.play.scene import R, Ruleset, Scene
from encounters.core.questions import Answer, Answerer, Roll, V, total
from encounters.core.spelling import find
from encounters.core.wording import Arg, Msg, Text, label, msg


class RecordedScene(Scene[F, R]):
    """A scene in play, whose events become a step of the fight."""

    def __init__(
        self, system: Ruleset[F, R], fight: Fight[F], answerer: Answerer, *, force: bool = False
    ) -> None:
        super().__init__(system, fight, answerer, force=force)
        self.events: list[Event] = []
        self.forced = False
        # The arithmetic that waits for its sentence.
        self.workings: list[Rolled | Reckoned] = []

    def apply(self, event: Event) -> None:
        super().apply(event)
        self.events.append(event)

    def change(self, who: F, /, **values: Any) -> F:
        old = self[who.id]
        if old.note and values.get("note", "").startswith(f"{old.note}\n"):
            # Or else each note would repeat all before it.
            self.apply(Noted(who.id, values.pop("note").removeprefix(old.note)))
        if new := {key: value for key, value in values.items() if value != getattr(old, key)}:
            self.events.append(Changed(new, who.id))
            super().change(who, **new)
        return self[who.id]

    def change_fight(self, **values: Any) -> None:
        super().change_fight(**values)
        self.events.append(Changed(values))

    def roll(self, roll: Roll[V]) -> V:
        answer = self._answerer.roll(roll)
        verdict = roll.judge.hear(answer)
        self.workings.append(_rolled(roll, answer, verdict))
        return self.roll(self.system.second_try(self, roll, answer)) if answer.rejected else verdict

    def append_workings(self) -> None:
        # What players may see must not vanish under a secret sentence: the gap would betray it.
        public = any(part.public for part in self.workings)
        for index in reversed(range(len(self.events))):
            last = self.events[index]
            if isinstance(last, Told) and (last.in_sight or not public):
                self.events[index] = replace(last, workings=(*last.workings, *self.workings))
                self.workings.clear()
                return

    def mark_override(self, reason: Msg) -> None:
        self.forced = True
        self.reckon(msg("log.override", reason=reason))

    def reckon(
        self,
        text: Text,
        terms: tuple[Term, ...] = (),
        *,
        of: F | None = None,
        floor: int | None = None,
    ) -> None:
        floor = floor if floor is not None and total(terms) < floor else None
        public = bool(of and of.known) and not _gives_away(of, terms)
        self.workings.append(Reckoned(text=text, terms=_shown(terms), floor=floor, public=public))

    def tell(
        self,
        key: str,
        actor: F | None = None,
        target: F | None = None,
        /,
        *,
        tone: Tone = "info",
        figure: Msg | None = None,
        harm: int = 0,
        others: Sequence[F] = (),
        means: str = "",
        manner: Manner | None = None,
        echo: bool = False,
        helps: bool = False,
        public: bool = False,
        **args: Arg,
    ) -> None:
        subject = target or actor
        if (
            self.fight.phase == "preparing"
            and subject
            and not (subject.known or (actor and target))
        ):
            # Who is there is the GM's business until the start.
            public = False
        told = Told(
            text=msg(key, **args),
            tone=tone,
            actor=_role(actor) if actor else None,
            target=_role(target) if target else None,
            others=tuple(map(_role, others)),
            figure=figure,
            open_figure=bool(
                figure and tone == "hit" and actor and actor.known and self.fight.discloses
            ),
            # One that was made on the spot is only called "Weapon".
            means="" if find(means, ["weapon"]) else means,
            manner=manner,
            echo=echo,
            helps=helps,
            harm=harm,
            workings=tuple(self.workings),
            public=public,
        )
        self.workings.clear()
        self.events.append(told)


def _gives_away(who: Combatant | None, terms: tuple[Term, ...]) -> bool:
    """Whether one of the terms comes from a secret condition of theirs."""
    secrets = [label(held.name) for held in who.conditions if held.secret] if who else []
    return any(name in secrets for name, _ in terms)


def _role(who: Combatant) -> Role:
    return Role(who.id, who.name, who.side == "heroes", who.hidden, who.alias)


def _shown(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return terms[:1] + tuple(term for term in terms[1:] if term[1])


def players_see(roll: Roll[V]) -> Literal["all", "faces", "nothing"]:
    if roll.secret or (roll.who and not roll.who.known):
        return "nothing"
    is_veiled = (roll.against and not roll.against.known) or any(
        _gives_away(each, roll.terms) for each in (roll.who, roll.against)
    )
    return "faces" if is_veiled or roll.veiled else "all"


def _rolled(roll: Roll[V], answer: Answer, verdict: V) -> Rolled:
    result = roll.judge.result(answer.faces) if answer.faces else None
    remark = label(answer.word) if answer.word else roll.judge.remark(verdict)
    if result is not None and roll.needed is not None:
        succeeds = roll.judge.succeeds(verdict)
        if succeeds != (result <= roll.needed):
            remark = Msg("log.always_succeeds" if succeeds else "log.always_fails")
    return Rolled(
        name=roll.name,
        open_name=roll.open_name,
        dice=str(roll.dice.bare),
        faces=answer.faces,
        result=result,
        needed=roll.needed,
        terms=() if roll.adds_up else _shown(roll.terms),
        verdict=remark,
        table=answer.table,
        players_see=players_see(roll),
    )
