"""What commands draw on from outside the fight: its system, the bestiary and the party."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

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


class Party(NamedTuple):
    """The heroes as an earlier fight left them."""

    fight: str
    # Changes with every step of that fight, a rest after its end included.
    stamp: str
    heroes: Sequence[Combatant]
    # The party's own name. The usual one has none.
    name: str = ""
    # The names of those who have died since its own page last caught up.
    dead: Sequence[str] = ()


class Sources(NamedTuple):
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
