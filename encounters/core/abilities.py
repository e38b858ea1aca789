"""What a rule system tells a tactic: the ways to attack and to help, and how to get about."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.actions import Action, Plan
from encounters.core.map.board import Board, Cell
from encounters.core.map.shapes import BURST
from encounters.core.mechanics.cooldowns import Limited
from encounters.core.mechanics.movement import Movement
from encounters.core.model.state import Condition, F
from encounters.core.play.scene import Scene
from encounters.core.wording import Msg


class Ability(Struct, frozen=True, eq=False):
    """One thing to do to someone, with everything decided but whom."""

    # As `auto using=` takes it.
    name: str
    action: Action
    args: Mapping[str, Any]
    # How many fields it carries, or None for any distance.
    reach: int | None = None
    melee: bool = False
    # The counter that it draws on, and how much.
    price: tuple[str, int] | None = None
    # How many targets it takes, where its rule takes a list of them.
    targets: int = 0
    # In actions.
    time: int = 1
    heals: bool = False
    # The condition that it sets, if that is all it does.
    curse: Condition | None = None
    area: str = ""
    # The weapon or spell, which may have a limit.
    means: Limited | None = None

    def over(self, area: str | None) -> "Ability":
        """A cone or a line carries as far as it is long."""
        if not area:
            return self
        shape, _, size = area.partition(":")
        reach = self.reach if shape == BURST else int(size)
        return replace(self, area=area, reach=reach, melee=False, curse=None)

    def at(self, actor: int, *targets: int) -> Plan:
        return Plan(
            self.action, actor, {**self.args, "target": targets if self.targets else targets[0]}
        )


class Repertoire(Generic[F]):
    """A system's side of tactics. Which of it to use when is decided in encounters/tactics."""

    @abstractmethod
    def abilities(self, fighter: F) -> Iterator[Ability]:
        """The plain attack with the weapon in hand comes first."""

    @abstractmethod
    def first_things(self, scene: Scene[F, Any], fighter: F) -> Plan | None:
        """What comes before any choice of target, such as standing up."""

    def before_attack(self, scene: Scene[F, Any], fighter: F) -> None:
        """Whatever costs no action and makes an attack better."""

    def habits(self, fighters: Sequence[F]) -> Iterator[Msg]:
        """What of that a simulation's report has to own up to."""
        return iter(())

    @abstractmethod
    def brace(self, fighter: F) -> Plan | None:
        """The best use of an action that no attack needs."""

    @abstractmethod
    def is_mobile(self, fighter: F) -> bool:
        """Whether it could get anywhere, on a map or without one."""

    @abstractmethod
    def movement(self, scene: Scene[F, Any], fighter: F, *, sprint: bool) -> Movement[F]:
        """As far as the mover knows."""

    @abstractmethod
    def go(self, fighter: F, path: tuple[Cell, ...], *, sprint: bool) -> Plan: ...

    def pursuers(self, scene: Scene[F, Any], fighter: F) -> list[int]:
        """Who gets a blow at someone who leaves the fight, as far as that one knows."""
        return []

    def gets_away(self, scene: Scene[F, Any], fighter: F) -> bool:
        """Lets those blows fall."""
        return True

    def edge(self, board: Board, cell: Cell, target: Cell, facing: str) -> int:
        """What an attack from that field gains on a target that looks that way. 0 is nothing."""
        return 0
