"""What commands draw on from outside the fight: its system, the bestiary and the party."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from encounters.core.model.sheets import Sheet, Shelf
from encounters.core.model.sides import Side
from encounters.core.model.state import Combatant
from encounters.core.system import System
from encounters.core.wording import Refusal


class Creature(NamedTuple):
    name: str
    side: Side
    sheet: Sheet
    notes: str = ""


class Library(Protocol):
    def creature(self, system: System, name: str) -> Creature | None: ...

    def creature_names(self, system: System) -> Sequence[str]: ...

    def shelf(self, system: System) -> Shelf: ...

    def keep(self, system: System, creature: Creature) -> None: ...

    def supply(
        self, system: System, entry_name: str, kind: str, gear: str, key: str, value: str
    ) -> None: ...


class FightMark(NamedTuple):
    """A fight at one step, a rest after its end included."""

    id: str = ""
    steps: int = 0
    ended: float = 0


class Stamp(NamedTuple):
    """Changes whenever a party does. A fight stores the one of the party that it took, as text."""

    last_fight: FightMark = FightMark()
    camp_steps: int = 0

    def __str__(self) -> str:
        return f"{'/'.join(map(str, self.last_fight))}+{self.camp_steps}"

    @classmethod
    def read(cls, text: str) -> "Stamp":
        """Version 1 wrote only the fight's id and steps."""
        parts = re.fullmatch(r"(?:(\w*)/(\d{1,9})(?:/(\d+\.?\d*))?)?(?:\+(\d{1,9}))?", text)
        fight, steps, ended, camp_steps = parts.groups("") if parts else ("",) * 4
        return cls(FightMark(fight, int(steps or 0), float(ended or 0)), int(camp_steps or 0))


class Party(Struct, frozen=True):
    """The heroes as an earlier fight left them."""

    fight: str
    stamp: Stamp
    heroes: Sequence[Combatant]
    # The party's own name. The usual one has none.
    name: str = ""
    # The names of those who have died since its own page last caught up.
    dead: Sequence[str] = ()


class Sources(Struct, frozen=True):
    system: System
    library: Library
    # From the named fight or, with no name, from the one that ended last.
    party: Callable[[str], Party | None]
    # Whether this is a party's own record between fights, where everyone is a hero.
    in_camp: bool = False
    # The names that `party` takes for the parties there are.
    parties: Callable[[], Sequence[str]] = tuple

    def usual_party(self) -> Party | None:
        """For where nobody asked for it, and a fight that no longer opens must not hinder."""
        try:
            return self.party("")
        except Refusal:
            return None
