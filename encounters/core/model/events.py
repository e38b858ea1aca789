"""The facts that a save is made of. They carry resulting values, so applying one only assigns."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from encounters.core.model.board import Cell
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.wording import Msg, Text

# One named part of a sum.
Term = tuple[Text, int]
Tone = Literal["round", "turn", "hit", "glance", "miss", "fall", "heal", "info", "note"]


class Fact(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Joined(Fact, frozen=True):
    combatant: Any


class Left(Fact, frozen=True):
    id: int


class Changed(Fact, frozen=True):
    """New values for a combatant or, with no id, for the fight."""

    values: dict[str, Any]
    id: int | None = None


class Walled(Fact, frozen=True):
    cells: tuple[Cell, ...]
    solid: bool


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
    # Whether it only repeats for the players what the GM has been told.
    echo: bool = False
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


Event = Joined | Left | Changed | Walled | Told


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
            case Walled(cells, solid) if fight.board:
                walls = fight.board.walls
                walls = walls.union(cells) if solid else walls.difference(cells)
                self.fight = replace(fight, board=replace(fight.board, walls=walls))


def after(fight: Fight[F], events: Iterable[Event]) -> Fight[F]:
    moment = NextMoment(fight)
    for event in events:
        moment.apply(event)
    return moment.fight


def typed(event: Event, fighter: type[Combatant]) -> Event:
    """An event fresh from JSON, with its values as the system's records again."""
    if isinstance(event, Joined):
        return Joined(msgspec.convert(event.combatant, fighter))
    if isinstance(event, Changed):
        types = _types(Fight if event.id is None else fighter)
        return Changed({k: msgspec.convert(v, types[k]) for k, v in event.values.items()}, event.id)
    return event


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
def _types(record: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record)}
