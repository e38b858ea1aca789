"""What a simulation's tally says about a fight."""

import math

from msgspec import Struct

from encounters.analysis.simulation import Simulator, Tally
from encounters.core.model.sides import SIDES, Side, camp

_Z95 = 1.96
# The heroes' chance to win from which each word applies.
_VERDICTS = ((0.97, "trivial"), (0.85, "easy"), (0.6, "fair"), (0.35, "hard"), (0.0, "deadly"))


class HeroFate(Struct, frozen=True):
    name: str
    # The chance to be out at the end.
    down: float
    # Mean points lost, over all tracks.
    loses: float
    # Mean QS lost, in a system that has wear.
    wear: float | None


class Report(Struct, frozen=True, kw_only=True):
    """`simulate --json` prints these fields under these names."""

    fights: int
    # The share of fights that each side won, and its 95% interval.
    wins: dict[Side, float]
    intervals: dict[Side, tuple[float, float]]
    draws: float
    attacks: int
    verdict: str
    # For each round, the number of fights that ended in it.
    rounds: dict[int, int]
    heroes: tuple[HeroFate, ...]
    # The names of attacker and target, with one copy of a creature standing for all.
    cannot_wound: tuple[tuple[str, str], ...]


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    share, spread = successes / trials, _Z95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z95 * math.sqrt(share * (1 - share) / trials + spread / (4 * trials)) / (1 + spread)
    return max(0.0, centre - half), min(1.0, centre + half)


def verdict(tally: Tally) -> str:
    if 2 * tally.results["draw"] > tally.fights:
        return "stalemate"
    return next(
        word for least, word in _VERDICTS if tally.results["heroes"] >= least * tally.fights
    )


def report(simulator: Simulator, tally: Tally) -> Report:
    fights, system = tally.fights, simulator.system
    present = {who.side for who in simulator.fight.lineup}
    camps = [
        side
        for side in SIDES
        if side in ("heroes", "foes") or (side in present and camp(side) == side)
    ]
    heroes = (
        HeroFate(
            hero.name,
            tally.down[hero.id] / fights,
            tally.losses[hero.id] / fights,
            None if system.quality(hero) is None else tally.wear[hero.id] / fights,
        )
        for hero in simulator.fight.lineup
        if hero.side == "heroes"
    )
    return Report(
        fights=fights,
        wins={side: tally.results[side] / fights for side in camps},
        intervals={side: interval(tally.results[side], fights) for side in camps},
        draws=tally.results["draw"] / fights,
        attacks=tally.attacks,
        verdict=verdict(tally),
        rounds=dict(sorted(tally.rounds.items())),
        heroes=tuple(heroes),
        cannot_wound=tuple((one.name, other.name) for one, other in simulator.harmless()),
    )
