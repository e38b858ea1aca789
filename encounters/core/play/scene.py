"""Where a rule runs: it reads the fight, asks for dice and choices, and records facts."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace
from typing_extensions import TypeVar

from encounters.core import limits
from encounters.core.dice import Dice
from encounters.core.map.terrain import Terrain, TerrainRule
from encounters.core.model.events import (
    Manner,
    NextMoment,
    Term,
    Tone,
)
from encounters.core.model.fields import Field, plain
from encounters.core.model.sheets import Layout, Trait
from encounters.core.model.sides import Side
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


class OutsideWrite(Struct, frozen=True, omit_defaults=True):
    """Something that a step stores outside the fight, in plain data. Undo puts back `before`."""

    kind: Literal["creature", "manoeuvre", "number"]
    name: str
    value: Any
    before: Any = None


class Summons(Struct, frozen=True):
    """A creature that a spell calls for, and what keeps it there."""

    caster: int
    entry: str
    bond: Condition | None


class Ruleset(Generic[F, R]):
    """As much of a rule system as a scene and the shared mechanics need. `System` has the rest."""

    layout: ClassVar[Layout]
    # The first one is life.
    tracks: ClassVar[tuple[Track, ...]]
    # What a condition can modify.
    modifiers: ClassVar[tuple[str, ...]]

    # Whether it matters which way someone looks.
    has_facing: ClassVar[bool] = False
    # The condition that comes with any hold, if the system has one.
    held_as: ClassVar[str] = ""

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @abstractmethod
    def conditions(self) -> Mapping[str, Condition]:
        """The system's own conditions, with no duration yet."""

    @abstractmethod
    def terrain_rules(self) -> Mapping[str, TerrainRule]: ...

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        rules = self.terrain_rules()
        return {key: Terrain(key=key, **asdict(rules[key])) for key in rules}

    @abstractmethod
    def initiative(self, fighter: F) -> Dice: ...

    def initiative_lost(self, fighter: F) -> int:
        """What of that armour, injury and conditions have taken off."""
        return 0

    def top_level(self, name: str) -> int:
        return limits.LEVELS

    def levels(self, fighter: F) -> dict[str, int]:
        """Every levelled condition, from whatever cause."""
        return {held.name: fighter.level(held.name) for held in fighter.conditions if held.level}

    def harm_of(self, fighter: F, condition: Condition) -> str:
        """The dice that a condition deals each round."""
        return condition.harm

    @abstractmethod
    def check_named(self, typed: str) -> None:
        """Refuse a check that could not be rolled for just anyone."""

    @abstractmethod
    def resists(self, scene: Scene[F, Any], bearer: F, target: F, trait: Trait) -> bool:
        """Roll whether a trait spares someone."""

    @abstractmethod
    def follow_up(self, scene: Scene[F, Any]) -> None:
        """Bring traits, holds and lasting spells in line with whatever has just happened."""

    def hindrance(self, fighter: F, *, moving: bool = False) -> Msg | None:
        """Why someone who is still standing cannot act or, if `moving`, not even walk."""
        return None

    def can_act(self, fighter: F) -> bool:
        return fighter.status == "active" and not self.hindrance(fighter)

    def standing(self, fight: Fight[F]) -> set[Side]:
        """The sides that can still fight."""
        return {c.side for c in fight.combatants.values() if self.can_act(c)}

    def rivals(self, fight: Fight[F]) -> list[F]:
        """Any two enemies who can both still fight, or nobody."""
        able = filter(self.can_act, fight.combatants.values())
        first = next(able, None)
        second = next(filter(first.opposes, able), None) if first else None
        return [first, second] if first and second else []

    def undecided(self, fight: Fight[F]) -> bool:
        return bool(self.rivals(fight))

    def round_starts(self, scene: Scene[F, Any]) -> None:
        """Reset what counts per round."""

    def turn_starts(self, scene: Scene[F, Any], fighter: F) -> None:
        """Runs once a round for everyone, the fallen too. It may do harm."""

    def turn_ends(self, scene: Scene[F, Any], fighter: F) -> None:
        """The same for the end of a turn, or of one that went by."""

    def counts_down(self, scene: Scene[F, Any], fighter: F) -> None:
        """A round has passed on the fighter's countdown."""

    def wields(self, scene: Scene[F, Any], fighter: F) -> None:
        """Whatever follows from having another weapon in hand."""

    def fight_ends(self, scene: Scene[F, Any]) -> None:
        """Settle what is due when the fight is over."""

    def acts(self, scene: Scene[F, Any], fighter: F, verb: str) -> None:
        """Whatever follows from spending an action on that."""

    def harmed(self, scene: Scene[F, Any], fighter: F, before: F, points: int) -> None:
        """Whatever follows from losing points, for someone who stood until then."""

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


class Scene(NextMoment[F], Generic[F, R]):
    """A scene that keeps no record, as odds and simulation need it."""

    # Whether what takes several turns is played out at once, as the odds want it.
    looks_ahead = False
    # The one whom the odds are about, who need not share a blow with others.
    focus = 0

    def __init__(
        self, system: Ruleset[F, R], fight: Fight[F], answerer: Answerer, *, force: bool = False
    ) -> None:
        super().__init__(fight)
        self.system, self.rules = system, system.rules
        self.sequels: list[Sequel] = []
        self.writes: list[OutsideWrite] = []
        # What has been read from outside the fight, in plain data.
        self.read: dict[str, Any] = {}
        # Whom an attack or a spell has reached and, if that did no harm, why.
        self.reached: dict[int, Msg | None] = {}
        # The traits, and what conditions take of harm, that have had a say.
        self.remarks: list[Trait | Condition] = []
        self.summons: list[Summons] = []
        self._answerer = answerer
        self._force = force

    def __getitem__(self, handle: int) -> F:
        return self._combatants[handle]

    def change(self, who: F, /, **values: Any) -> F:
        """The one way to change a fighter. Returns it as it is now."""
        changed = self._combatants[who.id] = replace(self._combatants[who.id], **values)
        return changed

    def change_fight(self, **values: Any) -> None:
        self.fight = replace(self.fight, **values)

    def recall(self, key: str, fetch: Callable[[], object]) -> Any:
        """Something from outside the fight. A step that is played again gets what it got then."""
        if key not in self.read:
            self.read[key] = plain(fetch())
        return self.read[key]

    def hit(self, target: F) -> None:
        """An attack or a spell has got past the defence."""
        self.reached[target.id] = None

    def absorbed(self, target: F, why: Msg) -> None:
        """The hit does no harm."""
        self.reached[target.id] = why
        self.reckon(why)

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
        """Run another rule once this one is through, and before what was waiting already.

        Exact odds merge equal states between the two, which keeps three attacks or a
        counterattack from multiplying the branches.
        """
        self.sequels.append((rule, args))

    def run_next(self) -> None:
        (rule, args), *waiting = self.sequels
        self.sequels = []
        rule(self, *args)
        self.sequels += waiting

    def finish(self) -> None:
        while self.sequels:
            self.run_next()

    def forbid(self, reason: Msg) -> None:
        if not self._force:
            raise Forbidden(reason)
        self.mark_override(reason)

    def overrides(self, reason: Msg) -> bool:
        """For a rule that goes on either way: whether the GM insists."""
        if self._force:
            self.mark_override(reason)
        return self._force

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
        others: Sequence[F] = (),
        means: str = "",
        manner: Manner | None = None,
        echo: bool = False,
        helps: bool = False,
        public: bool = False,
        **args: Arg,
    ) -> None:
        """Write a sentence to the log, for the GM alone unless it is `public`."""
