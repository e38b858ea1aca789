"""The story of a fight, round by round."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import is_
from typing import NamedTuple

from encounters.core.model.events import NextMoment, Told
from encounters.core.model.state import Fight
from encounters.core.play.history import History, Step
from encounters.core.system import System
from encounters.core.wording import Msg, label, language, msg
from encounters.log.entries import LogEntry, entry_of
from encounters.log.players import as_seen
from encounters.log.story.deeds import Deed, deed_of
from encounters.log.story.phrases import Phrases, some_of
from encounters.log.story.standing import standing
from encounters.log.story.turns import Line, Turns


class Low(NamedTuple):
    """What a blow has left a hero of their life."""

    id: int
    name: str
    share: float
    left: Msg


class Round(NamedTuple):
    """What lies before the first and after the last counts as one too, with the number 0."""

    number: int
    lines: list[Line]
    # The turn that is not over yet.
    open_line: Line | None
    # How things stand after it, or how the fight ended.
    closing: LogEntry | None
    deeds: list[Deed]
    lows: list[Low]
    # The step and the event that the next one begins with, and the fight as that found it.
    end: tuple[int, int, Fight]
    ends_fight: bool = False

    def entries(self, *, fold: bool = True, unfinished: bool = True) -> list[LogEntry]:
        entries = list(_folded(self.lines, self.number) if fold else map(Line.entry, self.lines))
        entries += [self.open_line.entry()] if self.open_line and unfinished else []
        return entries + ([self.closing] if self.closing else [])


def _folded(lines: list[Line], round_: int) -> Iterator[LogEntry]:
    phrase = Phrases(round_)
    for in_vain, same in groupby(lines, lambda line: line.in_vain and not line.corrected):
        run = list(same)
        names = list(dict.fromkeys(line.actor.name for line in run if line.actor))
        if in_vain and names[1:]:
            workings = tuple(part for line in run for part in line.workings)
            yield LogEntry("miss", phrase("all_miss", names=some_of(names, 6)), workings)
        else:
            yield from map(Line.entry, run)


def _round(system: System, steps: Sequence[Step], before: Round | None, *, gm: bool) -> Round:
    """It goes by sentences and not by steps, since a hidden turn cuts those differently."""
    first, skipped, fight = before.end if before else (0, 0, Fight())
    moment, number, deeds = NextMoment(fight), 0, list[Deed]()
    turns, lows = Turns(system, number, gm=gm), list[Low]()
    for index in range(first, len(steps)):
        step = steps[index]
        for place, event in enumerate(step.events[skipped:], skipped):
            if not isinstance(event, Told):
                moment.apply(event)
            elif (deed := deed_of(system, step, event, gm=gm)) is None:
                continue
            elif deed.kind == "round" and not (deeds or number):
                number = int(str(deed.value("round")))
                turns = Turns(system, number, gm=gm)
            elif deed.kind in ("round", "end"):
                turns.close(moment.fight)
                ends = deed.kind == "end"
                closing = _closing(system, moment.fight, deed, number if turns.lines else 0, gm=gm)
                end = index, place + ends, moment.fight
                return Round(number, turns.lines, None, closing, deeds, lows, end, ends)
            else:
                deeds.append(deed)
                lows += _low(system, moment.fight, deed)
                turns.add(moment.fight, deed)
        turns.step_ends()
        skipped = 0
    if not number:
        # Outside a fight, no turn ends.
        turns.close(moment.fight)
    return Round(
        number, turns.lines, turns.open_line, None, deeds, lows, (len(steps), 0, moment.fight)
    )


def _low(system: System, fight: Fight, deed: Deed) -> Iterator[Low]:
    hero, life = deed.told.target, system.tracks[0]
    if hero and hero.hero and deed.told.tone == "hit" and hero.id in fight.combatants:
        now, most = life.of(fight.combatants[hero.id])
        left = msg("log.points", points=now, track=label(life.key))
        yield Low(hero.id, hero.name, now / most, left)


def _closing(system: System, fight: Fight, deed: Deed, number: int, *, gm: bool) -> LogEntry | None:
    if deed.kind == "end":
        return LogEntry("round", f"{entry_of(deed.told, ()).text}.")
    return LogEntry("round", standing(system, fight, number, gm=gm)) if number else None


class _Teller:
    """Keeps the rounds that are over, so that a step costs no more in a long fight."""

    def __init__(self, system: System, gm: bool, _language: str) -> None:
        self._system, self._gm = system, gm
        self._steps: list[Step] = []
        self._rounds: list[Round] = []

    def rounds(self, steps: list[Step]) -> list[Round]:
        alike = enumerate(map(is_, steps, self._steps))
        same = next((n for n, is_same in alike if not is_same), min(len(steps), len(self._steps)))
        rounds = [each for each in self._rounds if each.end[0] < same]
        while not rounds or rounds[-1].end[0] < len(steps):
            rounds.append(_round(self._system, steps, rounds[-1] if rounds else None, gm=self._gm))
        self._steps, self._rounds = steps, rounds
        return rounds


_teller = lru_cache(maxsize=2)(_Teller)


def rounds_of(system: System, history: History, *, gm: bool = False) -> list[Round]:
    return _teller(system, gm, language()).rounds((history if gm else as_seen(history)).steps())


def latest(system: System, history: History, count: int) -> list[LogEntry]:
    """The players' last lines, the oldest first."""
    entries: list[LogEntry] = []
    for each in reversed(rounds_of(system, history)):
        if len(entries := each.entries() + entries) >= count:
            break
    return entries[-count:]
