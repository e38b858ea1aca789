"""What commands draw on from outside the fight: its system, the bestiary and the parties.

A rule reads them through its scene, so that the step keeps what it has read.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from encounters.core.model.sheets import Gear, Sheet, Shelf
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant, Fight, Membership
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.spelling import fold
from encounters.core.system import System


class Creature(Struct, frozen=True, omit_defaults=True):
    name: str
    side: Side
    sheet: Any
    notes: str = ""
    # What its spells summon, if it comes from a file and not from the bestiary.
    summons: tuple["Creature", ...] = ()


class Library(Protocol):
    def creature(self, system: System, name: str) -> Creature | None: ...

    def entry(self, system: System, name: str) -> Creature | None:
        """The one that a combatant is a copy of, also if it has been renamed since."""

    def creature_names(self, system: System) -> Sequence[str]: ...

    def shelf(self, system: System) -> Shelf: ...

    def drawing(self, name: str) -> str:
        """A map that ships, or else the text of that file."""

    def drawing_names(self) -> Sequence[str]: ...

    def stored(self, system: System, name: str) -> object:
        """What is stored under that name, for an undo to put back."""

    def keep(self, system: System, write: OutsideWrite, *, undo: bool) -> bool:
        """False if the entry has been changed since, and is left alone."""

    def supply(
        self, system: System, entry_name: str, kind: str, gear: str, key: str, value: str
    ) -> None: ...


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A hero on the way into a fight."""

    # In JSON. For a member, it is left out if it is what the party has.
    state: str = ""
    member: Membership | None = None


class Party(Struct, frozen=True, omit_defaults=True):
    # The usual one has none.
    name: str
    heroes: list[Entrant]
    # The fight whose heroes these are, if one was named.
    fight: str = ""


class Change(Struct, frozen=True, omit_defaults=True):
    """A hero in the fight whom their party has differently by now."""

    # The name under which they joined the fight.
    who: str
    # In JSON: the hero without what the GM has prepared.
    base: str
    # None if they have left the party.
    member: Membership | None


class News(Struct, frozen=True, omit_defaults=True):
    """What has changed outside a fight that has not started."""

    changes: list[Change] = []
    # Those who have joined the party that it has brought.
    newcomers: list[Entrant] = []
    # Bestiary entries that have been edited, by the name that the fight knows.
    entries: dict[str, Creature] = {}


class Parties(Protocol):
    """The parties, as one fight sees them."""

    def spellings(self) -> Sequence[str]: ...

    def party(self, name: str) -> Party | None:
        """Of that name or from that fight, or else the fight's own, or the one played last."""

    def hero(self, name: str) -> Membership | None: ...

    def news(self) -> News: ...


class Sources(Struct, frozen=True):
    system: System
    library: Library
    parties: Parties
    # Whether this is a party's own record between fights, where everyone is a hero.
    in_camp: bool = False

    def creature(self, scene: Scene, name: str, *, as_entry: bool = False) -> Creature | None:
        look_up = self.library.entry if as_entry else self.library.creature
        found = scene.recall(f"creature {name}", lambda: look_up(self.system, name))
        return found and typed(self.system, msgspec.convert(found, Creature))

    def hero(self, scene: Scene, name: str) -> Membership | None:
        found = scene.recall(f"hero {name}", lambda: self.parties.hero(name))
        return msgspec.convert(found, Membership) if found else None

    def party(self, scene: Scene, name: str) -> Party | None:
        found = scene.recall(f"party {name}", lambda: self.parties.party(name))
        return msgspec.convert(found, Party) if found else None

    def shelf(self, scene: Scene) -> Shelf:
        listed = self.library.shelf(self.system)
        return lambda kind: _Recalled(scene, kind, listed(kind))


class _Recalled(Mapping[str, Gear]):
    """One kind of the gear list. Only the pieces that are taken from it are kept."""

    def __init__(self, scene: Scene, kind: str, listed: Mapping[str, Gear]) -> None:
        self._scene, self._prefix, self._listed = scene, f"gear {kind} ", listed
        self._record = scene.system.layout.slot(kind).record

    def __getitem__(self, name: str) -> Gear:
        found = self._scene.recall(self._prefix + name, lambda: self._listed[name])
        return msgspec.convert(found, self._record)

    def __iter__(self) -> Iterator[str]:
        kept = (key for key in self._scene.read if key.startswith(self._prefix))
        return iter(
            dict.fromkeys([*(key.removeprefix(self._prefix) for key in kept), *self._listed])
        )

    def __len__(self) -> int:
        return sum(1 for _ in self)


def typed(system: System, creature: Creature) -> Creature:
    sheet: Sheet = msgspec.convert(creature.sheet, system.layout.sheet)
    return msgspec.structs.replace(creature, sheet=sheet)


def summonable(system: System, fight: Fight, name: str) -> Creature | None:
    creatures = (msgspec.json.decode(each, type=Creature) for each in fight.summonable)
    return next((typed(system, each) for each in creatures if fold(each.name) == fold(name)), None)


def as_json(who: Combatant | Creature) -> str:
    return msgspec.json.encode(who).decode()


def from_json(system: System, text: str) -> Combatant:
    return msgspec.json.decode(text, type=system.fighter)
