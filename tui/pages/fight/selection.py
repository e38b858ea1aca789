"""Which combatant the GM is pointing at, and which are marked."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.model.state import Combatant, Fight


class Selection(Struct, frozen=True):
    handle: int | None = None
    ticked: tuple[int, ...] = ()
    # The digits of a handle that is being typed.
    digits: str = ""
    # Who takes the next action out of turn.
    stand_in: int | None = None

    def on(self, fight: Fight) -> Combatant | None:
        return fight.combatants.get(self.handle or 0)

    def chosen(self) -> tuple[int, ...]:
        return self.ticked or ((self.handle,) if self.handle else ())

    def at(self, handle: int | None) -> Selection:
        return replace(self, handle=handle, digits="")

    def within(self, fight: Fight) -> Selection:
        """Without whoever has left."""
        ticked = tuple(handle for handle in self.ticked if handle in fight.combatants)
        if self.handle in fight.combatants:
            return replace(self, ticked=ticked)
        handle = fight.active.id if fight.active else next(iter(fight.order), None)
        return replace(self, handle=handle, ticked=ticked)

    def moved(self, among: Sequence[int], step: int) -> Selection:
        if not among:
            return self
        place = among.index(self.handle) + step if self.handle in among else min(0, step)
        return self.at(among[place % len(among)])

    def typed(self, fight: Fight, digit: str) -> Selection:
        """Digits add up to a handle for as long as one begins with them, and then start over."""
        tries = (self.digits + digit, digit)
        digits = next((t for t in tries if any(str(h).startswith(t) for h in fight.order)), "")
        handle = int(digits) if int(digits or 0) in fight.combatants else None
        return replace(self, handle=handle, digits=digits)

    def toggled(self) -> Selection:
        others = tuple(handle for handle in self.ticked if handle != self.handle)
        adds = others == self.ticked and self.handle
        return replace(self, ticked=(*others, adds) if adds else others)

    def lent(self) -> Selection:
        return replace(self, stand_in=None if self.stand_in == self.handle else self.handle)

    def cleared(self) -> Selection:
        return Selection(self.handle)
