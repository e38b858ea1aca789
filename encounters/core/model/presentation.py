"""How a system's sheet is arranged for reading and editing."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from encounters.core.model.sheets import Gear, Sheet
from encounters.core.wording import Text


class Presentation:
    # The stat block's first row, which is shown whole or not at all.
    attributes: ClassVar[tuple[str, ...]]
    # Its further rows, of the sheet's keys and derived ones. Other keys of the sheet follow them.
    rows: ClassVar[tuple[tuple[str, ...], ...]]
    # Keys that are worth showing even at their default, or at 0.
    essential: ClassVar[tuple[str, ...]]
    # For a key, the derived value that says what it comes to with gear, wounds and conditions.
    effective: ClassVar[Mapping[str, str]]
    # For a kind of gear, the keys that matter most. A weapon's are the columns of its table.
    headline: ClassVar[Mapping[str, tuple[str, ...]]]
    # Keys of gear that only feed a formula, whose result the stat block shows instead.
    workings: ClassVar[tuple[str, ...]] = ()
    # The form's groups under their headings. What every system's sheet has follows them.
    groups: ClassVar[Mapping[str, tuple[str, ...]]]

    def talent_uses(self, rules: object, name: str) -> tuple[str, ...]:
        """The words for what a talent acts on. Without any, it has no effect on the rules."""
        raise NotImplementedError

    def usual_talents(self) -> Sequence[Gear]:
        """Talents to offer besides those on the gear list."""
        return ()

    def choices(self, rules: object, key: str) -> Sequence[str]:
        """The words that a list on the sheet may hold."""
        return ()

    def check(self, piece: Gear) -> None:
        """Refuse gear that would only fail once it is used."""

    def worn(self, sheet: Sheet) -> list[Text]:
        """The gear that is worse than it was, each piece with how much."""
        return []
