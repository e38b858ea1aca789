"""Several cases simulated with the same dice, and which of their differences are only noise."""

import math
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from encounters.core.wording import Refusal
from encounters.simulation import runs
from encounters.simulation.report import Z95, Report, report
from encounters.simulation.simulator import Simulator, Tally
from encounters.simulation.what_if import Case


class Compared(NamedTuple):
    value: str
    report: Report
    # The other rows in which the heroes win about as often, by their place in the table.
    alike: tuple[int, ...]


def is_noise(one: Tally, other: Tally) -> bool:
    """McNemar's test at 95%. Only the fights count whose dice won in one and not in the other."""
    gained, lost = (one.lost & other.won).bit_count(), (one.won & other.lost).bit_count()
    return abs(gained - lost) - 1 < Z95 * math.sqrt(gained + lost)


class Comparison:
    def __init__(self, cases: Sequence[Case], *, plain: bool) -> None:
        self._cases = cases
        self.simulators = [_simulator(case, plain=plain) for case in cases]
        self.tallies = [Tally() for _ in cases]

    def play(self, fights: int, seed: int, cores: int | None = None) -> Generator[int, None, None]:
        """Yields how many fights there are so far, in all rows. Closing it stops the work."""
        with closing(runs.side_by_side(self.simulators, fights, seed, cores=cores)) as progress:
            for self.tallies in progress:
                yield sum(tally.fights for tally in self.tallies)

    def rows(self) -> list[Compared]:
        """None until each has a fight."""
        tallies = list(self.tallies)
        if not all(tally.fights for tally in tallies):
            return []
        return [
            Compared(
                case.value,
                report(simulator, own, case.assumed),
                tuple(n for n, other in enumerate(tallies) if n != at and is_noise(own, other)),
            )
            for at, (case, simulator, own) in enumerate(
                zip(self._cases, self.simulators, tallies, strict=True)
            )
        ]


def _simulator(case: Case, *, plain: bool) -> Simulator:
    try:
        return Simulator(case.system, case.fight, plain=plain)
    except Refusal as refusal:
        raise case.blamed(refusal) from None
