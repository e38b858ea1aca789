"""Where a rule runs: it reads the fight, asks for dice and choices, and records facts."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from encounters.core import limits
from encounters.core.dice import Dice
from encounters.core.model.events import (
    Event,
    NextMoment,
    Term,
    Tone,
)
from encounters.core.model.fields import Field
from encounters.core.model.ground import Ground, Pawn
from encounters.core.model.sheets import Layout
from encounters.core.model.sides import Side, contested
from encounters.core.model.state import Condition, F, Fight, Track
from encounters.core.questions import Answer, Answerer, Blank, Choice, Option, Roll, V
from encounters.core.wording import Arg, Msg, Refusal, Text

# A system's house rules. Code that leaves it out reads none of them.
R = TypeVar("R", bound=Struct, default=Struct, covariant=True)

Sequel = tuple[Callable[..., None], tuple[Hashable, ...]]


class Forbidden(Refusal):
    """The rules say no. The GM may override them."""

    def __init__(self, rule: Msg) -> None:
        super().__init__("error.forbidden", reason=rule)
        self.rule = rule


class OutsideWrite(NamedTuple):
    """Something to store outside the fight once the step has gone through."""

    kind: Literal["creature", "manoeuvre", "number"]
    name: str
    value: Any


class Ruleset(Generic[F, R]):
    """As much of a rule system as a scene and the shared mechanics need. `System` has the rest."""

    layout: ClassVar[Layout]
    # The first one is life.
    tracks: ClassVar[tuple[Track, ...]]
    # What a condition can modify.
    modifiers: ClassVar[tuple[str, ...]]

    # Whether it matters which way someone looks.
    has_facing: ClassVar[bool] = False

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def conditions(self) -> Mapping[str, Condition]:
        """The system's own conditions, with no duration yet."""

    @abstractmethod
    def initiative(self, fighter: F) -> Dice: ...

    def top_level(self, name: str) -> int:
        return limits.LEVELS

    def levels(self, fighter: F) -> dict[str, int]:
        """Every levelled condition, from whatever cause."""
        return {held.name: fighter.level(held.name) for held in fighter.conditions if held.level}

    def harm_of(self, fighter: F, condition: Condition) -> str:
        """The dice that a condition deals each round."""
        return condition.harm

    def hindrance(self, fighter: F, *, moving: bool = False) -> Msg | None:
        """Why someone who is still standing cannot act or, if `moving`, not even walk."""
        return None

    def can_act(self, fighter: F) -> bool:
        return fighter.status == "active" and not self.hindrance(fighter)

    def standing(self, fight: Fight[F]) -> set[Side]:
        """The sides that can still fight."""
        return {c.side for c in fight.combatants.values() if self.can_act(c)}

    def undecided(self, fight: Fight[F]) -> bool:
        return contested(self.standing(fight))

    def threat(self, fighter: F) -> int:
        """How many fields far someone who can act threatens those who move past."""
        return 0

    def pawn(self, fighter: F) -> Pawn:
        cell, able = fighter.occupies, self.can_act(fighter)
        reach = self.threat(fighter) if cell and able else 0
        return Pawn(
            fighter.id, fighter.side, cell, able, not fighter.arrives, fighter.hidden, reach
        )

    def round_starts(self, scene: Scene[F, Any]) -> None:
        """Reset what counts per round."""

    def turn_starts(self, scene: Scene[F, Any], fighter: F) -> None:
        """Runs once a round for everyone, the fallen too. It calls `upkeep`, and may do harm."""

    def turn_ends(self, scene: Scene[F, Any], fighter: F) -> None:
        """The same for the end of a turn, or of one that went by."""

    def is_dormant(self, fighter: F) -> bool:
        """Whether those two do nothing that bears on the outcome, for someone who cannot act."""
        return False

    def fight_ends(self, scene: Scene[F, Any]) -> None:
        """Settle what is due when the fight is over."""

    def acts(self, scene: Scene[F, Any], fighter: F, verb: str) -> None:
        """Whatever follows from spending an action on that."""

    def harmed(self, scene: Scene[F, Any], fighter: F, before: F, points: int) -> None:
        """Whatever follows from losing points, short of falling."""

    def overflows(self, scene: Scene[F, Any], fighter: F, points: int) -> None:
        """Harm beyond the last point of life."""

    def pays_off(self, scene: Scene[F, Any], fighter: F, points: int) -> int:
        """How much of a healing goes to what has overflowed."""
        return 0

    def changed(self, scene: Scene[F, Any], fighter: F) -> None:
        """Whatever follows from a new status or condition, or from points set by hand."""

    def second_try(self, scene: Scene[F, Any], roll: Roll[V], first: Answer) -> Roll[V]:
        """Take the price for rolling again."""
        raise Refusal("error.no_reroll")

    def rested(self, scene: Scene[F, Any], fighter: F) -> None:
        """Mend what a full rest mends besides the tracks."""


class Arena(NextMoment[F], Generic[F, R]):
    """A fight under its rules, which keeps the ground in step with every change."""

    def __init__(self, system: Ruleset[F, R], fight: Fight[F]) -> None:
        super().__init__(fight)
        self.system = system
        self.rules = system.rules
        self._ground: Ground | None = None
        self._anchors: set[int | None] | None = None

    def __getitem__(self, handle: int) -> F:
        return self._combatants[handle]

    def ground(self) -> Ground:
        if self._ground is None:
            self._ground = Ground(self.fight.board, map(self.system.pawn, self.fight.lineup))
        return self._ground

    def anchors(self) -> set[int | None]:
        """Whose turns the conditions' clocks hang on. None is the change of round."""
        if self._anchors is None:
            everyone = self._combatants.values()
            self._anchors = {c.anchor for who in everyone for c in who.conditions if c.clock}
        return self._anchors

    def apply(self, event: Event) -> None:
        super().apply(event)
        self._ground = self._anchors = None

    def change(self, who: F, /, **values: Any) -> F:
        who = self.book(replace(self._combatants[who.id], **values))
        if self._ground:
            self._ground.update(self.system.pawn(who))
        if "conditions" in values:
            self._anchors = None
        return who

    def book(self, who: F) -> F:
        """Far quicker than `change`, for what every turn counts, such as actions and defences.

        `who` has to be made from the fighter as it is now, with the same pawn and conditions.
        """
        self._combatants[who.id] = who
        return who

    def change_fight(self, **values: Any) -> None:
        self.fight = replace(self.fight, **values)
        if "order" in values or "board" in values:
            self._ground = None


class Scene(Arena[F, R]):
    """A scene that keeps no record, as odds and simulation need it."""

    # Whether what takes several turns is played out at once, as the odds want it.
    looks_ahead = False
    # Whether anyone reads what is reckoned. If not, a rule may spare itself the wording.
    keeps_workings = False
    # The same for what is told, to which the odds listen too.
    is_heard = True

    def __init__(
        self, system: Ruleset[F, R], fight: Fight[F], answerer: Answerer, *, force: bool = False
    ) -> None:
        super().__init__(system, fight)
        self.sequels: list[Sequel] = []
        self.writes: list[OutsideWrite] = []
        self._answerer = answerer
        self._force = force

    def roll(self, roll: Roll[V]) -> V:
        answer = self._answerer.roll(roll)
        if answer.rejected:
            return self.roll(self.system.second_try(self, roll, answer))
        return roll.judge.hear(answer)

    def choose(self, choice: Choice) -> Option:
        value = self._answerer.choose(choice)
        option = next(option for option in choice.options if option.value == value)
        if option.blocked:
            self.forbid(option.blocked)
        return option

    def fill(self, who: F, gear: str, field: Field) -> str:
        return self._answerer.fill(Blank(f"{gear}.{field.key}", who, gear, field))

    def then(self, rule: Callable[..., None], *args: Hashable) -> None:
        """Run another rule once this one is through.

        Exact odds merge equal states between the two, which keeps three attacks or a
        counterattack from multiplying the branches.
        """
        self.sequels.append((rule, args))

    def finish(self) -> None:
        while self.sequels:
            rule, args = self.sequels.pop(0)
            rule(self, *args)

    def forbid(self, reason: Msg) -> None:
        if not self._force:
            raise Forbidden(reason)
        self.mark_override(reason)

    def mark_override(self, reason: Msg) -> None:
        """Let the log show that a rule was passed over."""

    def reckon(
        self,
        text: Text,
        terms: tuple[Term, ...] = (),
        *,
        of: F | None = None,
        floor: int | None = None,
    ) -> None:
        """Add to the arithmetic under the next sentence. Players see it if they know `of`."""

    def append_workings(self) -> None:
        """Put the arithmetic since the last sentence under that one, and not the next."""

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
        why: Msg | None = None,
        others: Sequence[F] = (),
        means: str = "",
        echo: bool = False,
        public: bool = False,
        **args: Arg,
    ) -> None:
        """Write a sentence to the log, for the GM alone unless it is `public`.

        `why` says what kept a blow from wounding.
        """
