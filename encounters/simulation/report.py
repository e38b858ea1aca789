"""What a simulation's tally says about a fight."""

import math
from collections.abc import Iterable

from msgspec import Struct

from encounters.core.mechanics.counters import counters
from encounters.core.model.sides import SIDES, Side, camp
from encounters.core.wording import Msg, msg, say
from encounters.simulation.simulator import Simulator, Tally

Z95 = 1.96
GRADES = ("trivial", "easy", "fair", "hard", "deadly")
# For each measure, the shares beyond which a fight is easy, fair, hard and deadly.
_MARKS = {
    "loses": (0.03, 0.15, 0.4, 0.65),
    "fallen": (0.05, 0.2, 0.5, 0.75),
    "falls": (0.1, 0.3, 0.8),
    "life": (0.25, 0.5),
    "counters": (0.5,),
}


class HeroFate(Struct, frozen=True):
    name: str
    # The chance to be out at the end.
    down: float
    # Mean points lost, over all tracks.
    loses: float
    tracks: dict[str, float]
    # Mean QS lost, in a system that has wear.
    wear: float | None
    # Mean points taken from the counters.
    spends: float


class Report(Struct, frozen=True, kw_only=True):
    """`simulate --json` prints these fields under these names."""

    fights: int
    # The share of fights that each side won, and its 95% interval.
    wins: dict[Side, float]
    intervals: dict[Side, tuple[float, float]]
    draws: float
    attacks: int
    verdict: str
    # What decided it, in a sentence.
    why: str
    # For each round, the number of fights that ended in it.
    rounds: dict[int, int]
    heroes: tuple[HeroFate, ...]
    # The names of attacker and target, with one copy of a creature standing for all.
    cannot_wound: tuple[tuple[str, str], ...]
    # How it was played, in sentences.
    assumed: tuple[str, ...]


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    share, spread = successes / trials, Z95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = Z95 * math.sqrt(share * (1 - share) / trials + spread / (4 * trials)) / (1 + spread)
    return max(0.0, centre - half), min(1.0, centre + half)


def in_percent(share: float) -> int:
    """A half goes to the even number, so that a share and the rest add up to 100."""
    return round(round(100 * share, 6))


def _measures(simulator: Simulator, tally: Tally) -> dict[str, float]:
    system, fights = simulator.system, tally.fights
    heroes = [who for who in simulator.fight.lineup if who.side == "heroes" and system.can_act(who)]
    falls = [tally.down[hero.id] / fights for hero in heroes] or [0.0]
    life = sum(system.tracks[0].of(hero)[0] for hero in heroes)
    stocks = sum(
        stock.value
        for hero in heroes
        for stock in counters(system.layout, hero)
        if stock.reserve.rests
    )
    return {
        "loses": 1 - tally.results["heroes"] / fights,
        "fallen": sum(falls) / len(falls),
        "falls": max(falls),
        "life": min(1.0, sum(tally.losses[hero.id] for hero in heroes) / fights / max(1, life)),
        "counters": min(1.0, sum(tally.spent[hero.id] for hero in heroes) / fights / stocks)
        if stocks
        else 0.0,
    }


def verdict(simulator: Simulator, tally: Tally) -> tuple[str, Msg]:
    """The gravest word that any measure calls for, and why."""
    if 2 * tally.results["draw"] > tally.fights:
        return "stalemate", msg("verdict.stalemate")
    measures = _measures(simulator, tally)
    grades = {
        key: sum(round(measures[key], 9) > mark for mark in marks) for key, marks in _MARKS.items()
    }
    cause = max(grades, key=grades.__getitem__)
    if not grades[cause]:
        return GRADES[0], msg("verdict.nothing")
    able = (who for who in simulator.fight.lineup if simulator.system.can_act(who))
    frailest = max(able, key=lambda who: tally.down[who.id])
    return GRADES[grades[cause]], msg(
        f"verdict.{cause}", share=in_percent(measures[cause]), name=frailest.name
    )


def report(simulator: Simulator, tally: Tally, assumed: Iterable[Msg] = ()) -> Report:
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
            {track.key: tally.tracks[hero.id, track.key] / fights for track in system.tracks},
            None if system.quality(hero) is None else tally.wear[hero.id] / fights,
            tally.spent[hero.id] / fights,
        )
        for hero in simulator.fight.lineup
        if hero.side == "heroes"
    )
    word, why = verdict(simulator, tally)
    return Report(
        fights=fights,
        wins={side: tally.results[side] / fights for side in camps},
        intervals={side: interval(tally.results[side], fights) for side in camps},
        draws=tally.results["draw"] / fights,
        attacks=tally.attacks,
        verdict=word,
        why=say(why),
        rounds=dict(sorted(tally.rounds.items())),
        heroes=tuple(heroes),
        cannot_wound=tuple((one.name, other.name) for one, other in simulator.harmless()),
        assumed=tuple(f"{say(each)}." for each in (*simulator.assumptions(), *assumed)),
    )
