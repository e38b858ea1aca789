"""A fight at one moment. Nothing in here is ever changed; events make the next moment."""

from collections.abc import Mapping
from typing import Generic, Literal, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from encounters.core.map.board import Board, Cell
from encounters.core.model.sheets import Sheet
from encounters.core.model.sides import ENEMIES, Side

Status = Literal["active", "down", "unconscious", "dead", "fled", "surrendered"]
Roller = Literal["table", "program"]
Phase = Literal["preparing", "running", "ended"]
# What a condition counts: rounds, or the starts or ends of someone's turns.
Clock = Literal["rounds", "start", "end"]


class Track(Struct, frozen=True):
    """Points that harm takes away. A fighter has `key` and `key_max`."""

    key: str
    at_zero: Status

    def of(self, fighter: "Combatant") -> tuple[int, int]:
        return getattr(fighter, self.key), getattr(fighter, f"{self.key}_max")


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    modifiers: tuple[tuple[str, int], ...] = ()
    clock: Clock | None = None
    # Whose turn makes the clock tick. With nobody, the change of round does.
    anchor: int | None = None
    left: int = 1
    # 0 for one that has no levels. The modifiers count once for each.
    level: int = 0
    # Dice that are rolled when the owner's turn starts.
    harm: str = ""
    heal: str = ""
    # How often those are still to come, where that is fixed.
    times: int | None = None
    # Whether the clock passes over its next tick.
    skips: bool = False
    # Whether players are kept from knowing of it.
    secret: bool = False
    # The kinds of its own harm, what its owner takes of other harm, and what they are spared.
    deals: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    # For a hold: the check that gets out of it.
    hold: str = ""
    # Whom it depends on: the holder, the one held, the bearer of an aura, or a caster.
    source: int | None = None
    # The trait that brings it along, for as long as that is in force.
    trait: str = ""
    # The spell that its caster keeps up, and which casting of it.
    kept: tuple[str, int] | None = None
    # Whether it ends with the fight although it has no duration.
    for_fight: bool = False

    @property
    def is_aura(self) -> bool:
        return bool(self.trait) and self.source is not None

    @property
    def is_innate(self) -> bool:
        return bool(self.trait) and self.source is None


class Use(Struct, frozen=True, array_like=True):
    """The last round in which a weapon or spell with a limit was used, and how often."""

    name: str
    round: int
    times: int


class Membership(Struct, frozen=True, omit_defaults=True):
    """A hero's place in a party."""

    party: str
    # The name under which they joined it, folded. It outlives any rename.
    hero: str
    # The hero as the party had them when the fight last looked, in JSON.
    taken: str


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, cache_hash=True):
    """What the core knows of anyone in a fight. Each system adds its own values."""

    id: int
    name: str
    sheet: Sheet
    side: Side = "foes"
    status: Status = "active"
    hidden: bool = False
    # What players call it, where its own number would tell of others.
    alias: str = ""
    # The round in which it comes. Until then it is hidden, and no part of the fight.
    arrives: int = 0
    # The bestiary entry that this is a copy of.
    entry: str = ""
    # That entry's sheet as it was when last taken over, to tell its edits from what play changed.
    origin: Sheet | None = None
    member: Membership | None = None
    note: str = ""
    group: str = ""
    dice: Roller | None = None
    wielded: str = ""
    # Whom it attacked last.
    engaged: int = 0
    # Weapons that were knocked out of its hand and still lie on the ground.
    lost: tuple[str, ...] = ()
    # Each is listed once for each duration that it has.
    conditions: tuple[Condition, ...] = ()
    # A clock that ticks for the system once a round, at the same place in the order.
    countdown: Condition | None = None
    # For each track, the points lost that a lowered maximum has no room for.
    overdrawn: tuple[tuple[str, int], ...] = ()
    # What has been taken from each counter.
    spent: tuple[tuple[str, int], ...] = ()
    uses: tuple[Use, ...] = ()
    # The spells that it has cast, the latest first.
    recent: tuple[str, ...] = ()
    # Whether it is there only for as long as a spell lasts.
    summoned: bool = False

    # Its traits that have had their one go, and those that harm has stopped until its next turn.
    fired: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()
    # Those that were stopped when this turn began, and so do nothing for its attacks.
    stopped_in_turn: tuple[str, ...] = ()
    # The auras that it has rolled against, and whether it was spared.
    braved: tuple[tuple[str, bool], ...] = ()

    initiative: int | None = None
    # What armour and the like took off it when it was settled.
    initiative_lost: int | None = None
    # The last round in which the turn came to, or went past, this combatant.
    last_round: int = 0
    delaying: bool = False
    # Whether its next turn comes before all others of that round.
    hurries: bool = False
    actions_left: int = 0

    position: Cell | None = None
    facing: str | None = None
    # The facing that the turn began with, once another has been chosen for its end.
    turned_from: str | None = None
    # The fields stood on since the turn began, the first included. Empty before any move.
    trail: tuple[Cell, ...] = ()
    # The round, and whose turn it was, when the ground last did it harm.
    scorched: tuple[int, int] | None = None

    @property
    def roller(self) -> Roller:
        return self.dice or ("table" if self.side == "heroes" else "program")

    @property
    def known(self) -> bool:
        """Whether the players may see this combatant's numbers."""
        return self.side == "heroes" and not self.hidden

    @property
    def occupies(self) -> Cell | None:
        """The field on which it is in the way. The fallen and the fled are not."""
        there = self.status in ("active", "surrendered") and not self.arrives
        return self.position if there else None

    @property
    def acquired(self) -> list[Condition]:
        """Its conditions, less those that its own traits bring along."""
        return [held for held in self.conditions if not held.is_innate]

    def without_secrets(self) -> Self:
        return replace(self, conditions=tuple(held for held in self.conditions if not held.secret))

    def has(self, name: str) -> bool:
        return bool(self.conditions) and any(held.name == name for held in self.conditions)

    def shows(self, name: str) -> bool:
        """Whether it has that condition for players to see."""
        return any(held.name == name and not held.secret for held in self.conditions)

    def level(self, name: str) -> int:
        return sum([held.level for held in self.conditions if held.name == name])

    def opposes(self, other: "Combatant") -> bool:
        return other.side in ENEMIES[self.side]

    def with_gear_renamed(self, renamings: Mapping[str, Mapping[str, str]]) -> Self:
        """For a system whose own fields name gear. It gets the new names by kind and old name."""
        return self


# A system's own kind of combatant. Code that leaves it out sees only what the core knows.
F = TypeVar("F", bound=Combatant, default=Combatant)


class Fight(Struct, Generic[F], frozen=True, gc=False):
    combatants: dict[int, F] = {}
    order: tuple[int, ...] = ()
    # Whose turn it is: one combatant, or a group.
    turn: tuple[int, ...] = ()
    round: int = 0
    phase: Phase = "preparing"
    board: Board | None = None
    # The name of everyone who ever joined, so that no number is given out twice.
    roster: tuple[str, ...] = ()
    # Everyone whom players have seen, by handle and with their name for it, the earliest first.
    sighted: tuple[tuple[int, str], ...] = ()
    # The round that players have been told of, while someone hidden has begun the next.
    told_round: int | None = None
    # Whether heroes learn how much damage they deal.
    discloses: bool = True
    # What players read as its heading.
    title: str = ""
    # Not empty once a whole party has been brought. Versions 1 and 2 noted its state here.
    party: str = ""
    # The name of that party, unless it is the usual one.
    party_name: str = ""
    # The house rules that hold for this fight alone, as the file's tables in JSON.
    own_rules: str = ""
    # Creatures that came with its foes, for their spells to summon. Each is in JSON.
    summonable: tuple[str, ...] = ()

    @property
    def lineup(self) -> list[F]:
        return [self.combatants[handle] for handle in self.order]

    @property
    def active(self) -> F | None:
        """Who acts now. In a group's turn, its first member with something left to do."""
        members = [self.combatants[handle] for handle in self.turn]
        ready = (who for who in members if who.actions_left and who.status == "active")
        return next(ready, members[-1] if members else None)

    def enemies(self, of: Combatant) -> list[F]:
        """Those who are there and still stand."""
        sides, lineup = ENEMIES[of.side], map(self.combatants.__getitem__, self.order)
        return [c for c in lineup if c.side in sides and c.status == "active" and not c.arrives]

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        """In fields, if both are on a map."""
        if self.board and one.position and other.position:
            return self.board.distance(one.position, other.position)
        return None

    def occupants(self) -> dict[Cell, F]:
        return {cell: who for who in self.combatants.values() if (cell := who.occupies)}
