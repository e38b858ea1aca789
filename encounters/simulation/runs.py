"""Spreading a simulation over all cores."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from multiprocessing.pool import AsyncResult

from msgspec import Struct

from encounters.core.model.state import Fight
from encounters.core.system import System
from encounters.simulation.simulator import Simulator, Tally

# Each batch has a seed of its own, so the result does not depend on who plays which.
_BATCH = 20
# A large fight gets smaller batches, so that progress shows and a stop is heard soon.
_COMBATANTS_A_BATCH = 200
# Below this many batches, starting processes takes longer than playing them here.
_WORTH_SHARING = 10

# How long it may take until the caller hears of progress, and can stop.
_PULSE_SECONDS = 0.05
_simulator: Simulator


def simulate(
    simulator: Simulator, fights: int, seed: int, *, cores: int | None = None
) -> Generator[Tally, None, None]:
    """The tally so far, at first of no fight. Closing the generator stops the work at once."""
    size = max(1, min(_BATCH, _COMBATANTS_A_BATCH // len(simulator.fight.order)))
    batches = [(f"{seed}/{n}", min(size, fights - n)) for n in range(0, fights, size)]
    workers = min(cores or os.cpu_count() or 1, len(batches)) - 1
    system, tally, sent = simulator.system, Tally(), list[AsyncResult[Tally]]()
    arguments = type(system), system.rules, simulator.fight, simulator.plain
    with ExitStack() as stack:
        pool = None
        if workers and len(batches) >= _WORTH_SHARING:
            # Spawned, because forking a process that runs a screen would copy its threads' locks.
            pool = stack.enter_context(
                multiprocessing.get_context("spawn").Pool(workers, _set_up, arguments)
            )
        while batches or sent:
            while pool and batches[1:] and len(sent) < 3 * workers:
                sent.append(pool.apply_async(_play, batches.pop()))
            if batches:
                # This process plays too, which gives a first estimate before the others are up.
                own = Tally()
                yield from (tally for _ in _pulses(simulator.playing(*batches.pop(), own)))
                tally += own
            else:
                sent[0].wait(_PULSE_SECONDS)
            for done in [result for result in sent if result.ready()]:
                sent.remove(done)
                tally += done.get()
            yield tally


def _pulses(work: Iterator[object]) -> Iterator[None]:
    due = time.monotonic() + _PULSE_SECONDS
    for _ in work:
        if time.monotonic() > due:
            yield
            due = time.monotonic() + _PULSE_SECONDS


def _set_up(kind: type[System], rules: Struct, fight: Fight, plain: bool) -> None:
    global _simulator
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _simulator = Simulator(kind(rules), fight, plain=plain)


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play(seed: str, fights: int) -> Tally:
    return _simulator.play(seed, fights)
