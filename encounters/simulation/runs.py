"""Spreading a simulation over all cores."""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from multiprocessing.pool import AsyncResult
from typing import NamedTuple

from msgspec import Struct

from encounters.core.model.state import Fight
from encounters.core.system import System
from encounters.simulation.simulator import Simulator, Tally

_BATCH = 20
# A large fight gets smaller batches, so that progress shows and a stop is heard soon.
_COMBATANTS_A_BATCH = 200
# Below this many batches, starting processes takes longer than playing them here.
_WORTH_SHARING = 10

# How long it may take until the caller hears of progress, and can stop.
_PULSE_SECONDS = 0.05
_simulators: list[Simulator]


class _Batch(NamedTuple):
    first: int
    fights: int
    row: int


def side_by_side(
    simulators: Sequence[Simulator], fights: int, seed: int, *, cores: int | None = None
) -> Generator[list[Tally], None, None]:
    """The tallies so far, at first of no fight. Closing the generator stops the work at once.

    All get on together, and share their dice and their processes.
    """
    largest = max(len(each.fight.order) for each in simulators)
    size = max(1, min(_BATCH, _COMBATANTS_A_BATCH // largest))
    count = math.ceil(fights / size) * len(simulators)
    batches = (
        _Batch(first, min(size, fights - first), row)
        for first in range(0, fights, size)
        for row in range(len(simulators))
    )
    workers = min(cores or os.cpu_count() or 1, count) - 1
    tallies, sent = [Tally() for _ in simulators], dict[AsyncResult[Tally], int]()
    set_ups = [(type(s.system), s.system.rules, s.fight, s.plain) for s in simulators]
    with ExitStack() as stack:
        pool = None
        if workers and count >= _WORTH_SHARING:
            # Spawned, because forking a process that runs a screen would copy its threads' locks.
            pool = stack.enter_context(
                multiprocessing.get_context("spawn").Pool(workers, _set_up, set_ups)
            )
        while (own := next(batches, None)) or sent:
            while pool and len(sent) < 3 * workers and (batch := next(batches, None)):
                sent[pool.apply_async(_play, (str(seed), batch))] = batch.row
            if own:
                # This process plays too, which gives a first estimate before the others are up.
                tally = Tally()
                playing = simulators[own.row].playing(str(seed), own.fights, tally, own.first)
                yield from (tallies for _ in _pulses(playing))
                tallies[own.row] += tally
            else:
                next(iter(sent)).wait(_PULSE_SECONDS)
            for done in [result for result in sent if result.ready()]:
                tallies[sent.pop(done)] += done.get()
            yield tallies


def simulate(
    simulator: Simulator, fights: int, seed: int, *, cores: int | None = None
) -> Generator[Tally, None, None]:
    with closing(side_by_side([simulator], fights, seed, cores=cores)) as progress:
        yield from (tally for (tally,) in progress)


def _pulses(work: Iterator[object]) -> Iterator[None]:
    due = time.monotonic() + _PULSE_SECONDS
    for _ in work:
        if time.monotonic() > due:
            yield
            due = time.monotonic() + _PULSE_SECONDS


def _set_up(*set_ups: tuple[type[System], Struct, Fight, bool]) -> None:
    global _simulators
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _simulators = [Simulator(kind(rules), at, plain=plain) for kind, rules, at, plain in set_ups]


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play(seed: str, batch: _Batch) -> Tally:
    return _simulators[batch.row].play(seed, batch.fights, batch.first)
