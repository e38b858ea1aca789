"""Spreading a simulation over all cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor

from msgspec import Struct

from encounters.analysis.simulation import Simulator, Tally
from encounters.core.model.state import Fight
from encounters.core.system import System

# Each batch has a seed of its own, so the result does not depend on who plays which.
_BATCH = 20
# A large fight gets smaller batches, so that progress shows and a stop is heard soon.
_COMBATANTS_A_BATCH = 200
# Below this many batches, starting processes takes longer than playing them here.
_WORTH_SHARING = 10

_simulator: Simulator


def simulate(
    simulator: Simulator, fights: int, seed: int, *, cores: int | None = None
) -> Generator[Tally, None, None]:
    """The tally so far, after each batch. Closing the generator stops the work."""
    size = max(1, min(_BATCH, _COMBATANTS_A_BATCH // len(simulator.fight.order)))
    batches = [(f"{seed}/{n}", min(size, fights - n)) for n in range(0, fights, size)]
    workers = min(cores or os.cpu_count() or 1, len(batches)) - 1
    if len(batches) < _WORTH_SHARING or not workers:
        tally = Tally()
        for batch in batches:
            yield (tally := tally + simulator.play(*batch))
        return
    system = simulator.system
    arguments = type(system), system.rules, simulator.fight, simulator.plain
    # Spawned, because forking a process that runs a screen would copy its threads' locks.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _set_up, arguments)
    try:
        tally, sent = Tally(), set[Future[Tally]]()
        while batches or sent:
            while batches and len(sent) < 3 * workers:
                sent.add(pool.submit(_play, *batches.pop()))
            # This process plays too, which gives a first estimate before the others are up.
            tally += simulator.play(*batches.pop()) if batches else sent.pop().result()
            for done in [future for future in sent if future.done()]:
                sent.remove(done)
                tally += done.result()
            yield tally
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
