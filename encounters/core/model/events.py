"""The facts that a save is made of. They carry resulting values, so applying one only assigns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, Literal, TypedDict

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr, replace

from encounters.core.map.board import Cell
from encounters.core.map.terrain import Terrain
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.wording import Msg, Text

# One named part of a sum.
Term = tuple[Text, int]
Tone = Literal["round", "turn", "hit", "glance", "miss", "fall", "heal", "info", "note"]


class Fact(Struct, frozen=True, omit_defaults=True, tag=str.lower, gc=False):
    pass


class Joined(Fact, frozen=True):
    combatant: Any


class Left(Fact, frozen=True):
    id: int


class Changed(Fact, frozen=True):
    """New values for a combatant or, with no id, for the fight."""

    values: dict[str, Any]
    id: int | None = None


class Noted(Fact, frozen=True):
    """More text for a combatant's note."""

    id: int
    text: str


class Walled(Fact, frozen=True):
    cells: tuple[Cell, ...]
    solid: bool


class Painted(Fact, frozen=True):
    """Terrain, or with none, open ground."""

    cells: tuple[Cell, ...]
    terrain: Terrain | None = None


class Rolled(Fact, frozen=True, kw_only=True):
    name: Text
    open_name: Text = ""
    dice: str
    faces: tuple[int, ...] = ()
    # The number that was held against `needed`.
    result: int | None = None
    needed: int | None = None
    terms: tuple[Term, ...] = ()
    verdict: Text = ""
    table: bool = False
    players_see: Literal["all", "faces", "nothing"] = "nothing"

    @property
    def public(self) -> bool:
        return self.players_see != "nothing"


class Reckoned(Fact, frozen=True, kw_only=True):
    """A remark under a sentence, or a sum with its name."""

    text: Text
    terms: tuple[Term, ...] = ()
    # Where the rule stops the sum, if it went below that.
    floor: int | None = None
    public: bool = False


class Role(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Someone in a sentence, as they stood when it was told."""

    id: int
    name: str
    hero: bool
    hidden: bool
    alias: str = ""


class Manner(Struct, frozen=True, omit_defaults=True):
    """How a blow was struck, as far as anyone can see that."""

    manoeuvres: tuple[Text, ...] = ()
    from_behind: bool = False


class Told(Fact, frozen=True, kw_only=True):
    """A sentence for the log. Its numbers stand apart, since players may not see them all."""

    text: Msg
    tone: Tone = "info"
    actor: Role | None = None
    target: Role | None = None
    # Further targets of the same deed.
    others: tuple[Role, ...] = ()
    # A number about the target, or else the actor, that closes the sentence.
    figure: Msg | None = None
    # Whether players see that number although it is about a foe.
    open_figure: bool = False
    # The weapon that it was done with.
    means: str = ""
    manner: Manner | None = None
    # Whether it only repeats for the players what the GM has been told.
    echo: bool = False
    # Whether the deed was meant to do its target good.
    helps: bool = False
    harm: int = 0
    workings: tuple[Rolled | Reckoned, ...] = ()
    public: bool = False

    @property
    def subject(self) -> Role | None:
        return self.target or self.actor

    @property
    def in_sight(self) -> bool:
        """Whether its rule made it public, and it is about nobody hidden."""
        return self.public and not (self.subject and self.subject.hidden)


Event = Joined | Left | Changed | Noted | Walled | Painted | Told


class NextMoment(Generic[F]):
    """The next moment of a fight in the making. It copies once, however many events follow."""

    def __init__(self, fight: Fight[F]) -> None:
        self._combatants = dict(fight.combatants)
        self.fight = replace(fight, combatants=self._combatants)

    def apply(self, event: Event) -> None:
        fight = self.fight
        match event:
            case Changed(values, None):
                self.fight = replace(fight, **values)
            case Changed(values, int(handle)):
                self._combatants[handle] = replace(self._combatants[handle], **values)
            case Noted(handle, text):
                who = self._combatants[handle]
                self._combatants[handle] = replace(who, note=who.note + text)
            case Joined(joiner):
                self._combatants[joiner.id] = joiner
                self.fight = replace(
                    fight, order=(*fight.order, joiner.id), roster=(*fight.roster, joiner.name)
                )
            case Left(handle):
                del self._combatants[handle]
                order = tuple(other for other in fight.order if other != handle)
                turn = tuple(other for other in fight.turn if other != handle)
                self.fight = replace(fight, order=order, turn=turn)
            case Walled(cells, True) if fight.board:
                self.fight = replace(fight, board=fight.board.with_walls(cells))
            case Walled(cells, False) if fight.board:
                walls = fight.board.walls.difference(cells)
                self.fight = replace(fight, board=replace(fight.board, walls=walls))
            case Painted(cells, terrain) if fight.board:
                self.fight = replace(fight, board=fight.board.painted(cells, terrain))


def after(fight: Fight[F], events: Iterable[Event]) -> Fight[F]:
    """A run of changes to one combatant is made as one."""
    moment, changes = NextMoment(fight), defaultdict[int | None, dict[str, Any]](dict)

    def settle() -> None:
        for handle, values in changes.items():
            moment.apply(Changed(values, handle))
        changes.clear()

    for event in events:
        if isinstance(event, Changed):
            changes[event.id] |= event.values
        elif not isinstance(event, Told):
            settle()
            moment.apply(event)
    settle()
    return moment.fight


def restore_types(events: Sequence[Event], fighter: type[Combatant]) -> None:
    """Make the values in events fresh from JSON the system's records again, all in one go."""
    for event in events:
        if isinstance(event, Joined):
            force_setattr(event, "combatant", msgspec.convert(event.combatant, fighter))
    plain = [event.values for event in events if isinstance(event, Changed)]
    for values, typed in zip(plain, msgspec.convert(plain, _changes(fighter)), strict=True):
        if len(typed) < len(values):
            raise KeyError(values.keys() - typed.keys())
        values.update(typed)


def shared(event: Event) -> Event:
    """A long fight has the same sentences, sums and changes over and over. One copy will do."""
    if isinstance(event, Changed):
        return _change(tuple(event.values.items()), event.id)
    if isinstance(event, Told) and event.workings:
        workings = tuple(map(_shared, event.workings))
        return replace(event, workings=workings, figure=_shared(event.figure))
    return _shared(event) if isinstance(event, Told) else event


@lru_cache(maxsize=4096)
def _shared(part: Any) -> Any:
    return part


@lru_cache(maxsize=1024)
def _change(values: tuple[tuple[str, Any], ...], handle: int | None) -> Changed:
    return Changed(dict(values), handle)


@cache
def _changes(fighter: type[Combatant]) -> Any:
    """The type of a list of changes, each to that kind of fighter or to the fight."""
    fields = *msgspec.structs.fields(Fight), *msgspec.structs.fields(fighter)
    types = {field.name: field.type for field in fields if field.name != "combatants"}
    return list[TypedDict("Values", types, total=False)]  # type: ignore[misc,operator]
