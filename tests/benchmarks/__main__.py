"""`make bench`, or `python -m tests.benchmarks screen` for one part."""

import sys
from importlib import import_module

PARTS = ("screen", "history", "party", "follower", "web", "seats", "chat", "simulation", "bestiary")


def main():
    missed = 0
    for part in sys.argv[1:] or PARTS:
        for what, measured, budget, unit in import_module(f"tests.benchmarks.{part}").figures():
            missed += measured > budget
            verdict = "ok" if measured <= budget else "MISSED"
            print(f"{what:<76} {measured:>8.2f} {unit:<2} of {budget:<5g} {verdict}", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
