"""Exact odds: run the rule once for every sequence of verdicts, and add up what happens."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.actions import Plan
from encounters.core.areas import Aim, aimed_at, area_of, inside
from encounters.core.dice import Faces
from encounters.core.model.sheets import Trait
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.play.answers import Answers
from encounters.core.play.scene import Scene, Sequel
from encounters.core.questions import Answer, Roll, V, branches
from encounters.core.system import System
from encounters.core.traits.moments import after_harm
from encounters.core.wording import Msg, Refusal

# How often a rule may be run for one answer. Only the likes of 100 dice come near it.
_MOST_RUNS = 50_000


class Odds(Struct, frozen=True):
    target: Combatant
    # The points that the target loses, over all its tracks.
    damage: dict[int, Fraction]
    hit: Fraction
    out: Fraction
    # Why a hit does nothing, if it never does anything.
    futile: Msg | None
    # The chance that it gets a condition.
    afflicted: Fraction = Fraction()
    # The traits and resistances that can have a say.
    remarks: tuple[Trait | Condition, ...] = ()
    # The mean of what it loses on each track.
    tracks: dict[str, Fraction] = {}

    @property
    def expected(self) -> Fraction:
        return sum((points * chance for points, chance in self.damage.items()), Fraction())


class _Moment(NamedTuple):
    """A point between two parts of an action."""

    fight: Fight
    sequels: tuple[Sequel, ...]
    given: tuple[Answer, ...]
    hit: bool


class _Fate(NamedTuple):
    """What has become of the target."""

    lost: tuple[int, ...]
    out: bool
    afflicted: bool


class _Foreseen(Scene):
    looks_ahead = True


class _Branching:
    """Throws dice along one path of the tree, and notes the paths that fork off it."""

    def __init__(self) -> None:
        self._open: list[list[int]] = [[]]

    def __iter__(self) -> Iterator[None]:
        while self._open:
            self._path, self._depth = self._open.pop(), 0
            self.ways = self.throws = 1
            yield None

    def throw(self, roll: Roll[V]) -> Faces:
        forks = branches(roll.dice.bare, roll.judge)
        if roll.final:
            return forks[-1][0]
        if self._depth == len(self._path):
            self._open += [[*self._path, fork] for fork in range(1, len(forks))]
            self._path.append(0)
        faces, ways = forks[self._path[self._depth]]
        self._depth += 1
        self.ways *= ways
        self.throws *= roll.dice.sides**roll.dice.number
        return faces


def subject(plan: Plan) -> int:
    """Whom the odds of a plan are about: its first target, or else its actor."""
    named = plan.args.get("target") or plan.args.get("who") or plan.actor
    if named is None:
        raise Refusal("error.no_odds", verb=plan.action.verb)
    return int(named[0] if isinstance(named, tuple) else named)


def _caught(system: System, fight: Fight, plan: Plan) -> list[int] | None:
    """Whom a plan catches, if it fills an area of the map."""
    aiming = next((param for param in plan.action.params if isinstance(param, Aim)), None)
    if not (aiming and plan.actor and fight.board):
        return None
    user, named = fight.combatants[plan.actor], plan.args.get("target", ())
    area = area_of(system.layout, user, aiming.of, plan.args)
    targets = named if isinstance(named, tuple) else (named,)
    aim = aimed_at(fight, user, area, plan.args.get("aim", ()), targets)
    if not (area and aim):
        return None
    if not (caught := inside(fight, user, area, aim)):
        raise Refusal("error.nobody_there")
    return [who.id for who in caught]


def odds_for_each(
    system: System, fight: Fight, plan: Plan, given: Sequence[Answer] = (), **options: Any
) -> list[Odds]:
    """For every target of a plan, the first one first."""
    named = (
        plan.args.get("target")
        or (plan.actor and plan.action.aim(fight.combatants[plan.actor]))
        or None
    )
    if (caught := _caught(system, fight, plan)) is not None:
        return [odds(system, fight, plan, given, about=each, **options) for each in caught]
    targets = dict.fromkeys(named) if isinstance(named, tuple) else [subject(plan)]
    # Separate rolls of one spell do not touch each other, and together would multiply the work.
    apart = plan.action.verb == "cast" and not (
        given or system.casts_together or plan.args.get("once")
    )
    return [
        odds(
            system,
            fight,
            replace(plan, args={**plan.args, "target": (each,)}) if apart and named else plan,
            given,
            about=each,
            **options,
        )
        for each in targets
    ]


def odds(
    system: System,
    fight: Fight,
    plan: Plan,
    given: Sequence[Answer] = (),
    *,
    force: bool = False,
    cancelled: Callable[[], bool] = lambda: False,
    about: int | None = None,
) -> Odds:
    target = fight.combatants[about or subject(plan)]
    rules: tuple[Sequel, ...] = ((plan.begin, ()),)
    if any(who.sheet.traits for who in fight.combatants.values()):
        rules += ((after_harm, ()),)
    moments = [(_Moment(fight, rules, tuple(given), False), Fraction(1))]
    ends: dict[tuple[_Fate, bool], Fraction] = defaultdict(Fraction)
    why, runs, remarks = None, 0, dict[Trait | Condition, None]()
    while moments:
        merged: dict[object, tuple[_Moment, Fraction]] = {}
        for moment, chance in moments:
            # Whole numbers first: fractions are slow to add.
            ending: dict[tuple[_Fate, bool, int], int] = defaultdict(int)
            branching = _Branching()
            for _ in branching:
                runs += 1
                if runs > _MOST_RUNS or cancelled():
                    raise Refusal("error.too_many_outcomes")
                table = Answers(moment.given, branching.throw)
                scene = _Foreseen(system, moment.fight, table, force=force)
                scene.sequels, scene.focus = list(moment.sequels), target.id
                scene.run_next()
                hit = moment.hit or target.id in scene.reached
                why = scene.reached.get(target.id) or why
                remarks |= dict.fromkeys(scene.remarks)
                if scene.sequels:
                    onward = _Moment(scene.fight, tuple(scene.sequels), tuple(table.unused), hit)
                    key = _changes(fight, scene.fight), onward[1:]
                    share = chance * Fraction(branching.ways, branching.throws)
                    merged[key] = onward, share + merged.get(key, (onward, 0))[1]
                else:
                    fate = _fate(system, target, scene.fight.combatants.get(target.id, target))
                    ending[fate, hit, branching.throws] += branching.ways
            for (fate, hit, throws), ways in ending.items():
                ends[fate, hit] += chance * Fraction(ways, throws)
        moments = list(merged.values())
    tracks = {
        track.key: sum((end.lost[n] * p for (end, _), p in ends.items() if end.lost[n]), Fraction())
        for n, track in enumerate(system.tracks)
    }
    return replace(_summed(target, ends, why), remarks=tuple(remarks), tracks=tracks)


def _changes(before: Fight, now: Fight) -> tuple[Combatant, ...]:
    old = before.combatants
    return tuple([who for handle, who in now.combatants.items() if who is not old.get(handle)])


def _fate(system: System, before: Combatant, after: Combatant) -> _Fate:
    return _Fate(
        lost=tuple([track.of(before)[0] - track.of(after)[0] for track in system.tracks]),
        out=system.can_act(before) and not system.can_act(after),
        afflicted=any(held not in before.conditions for held in after.conditions),
    )


def _summed(target: Combatant, ends: dict[tuple[_Fate, bool], Fraction], why: Msg | None) -> Odds:
    damage: dict[int, Fraction] = defaultdict(Fraction)
    hits = out = afflicted = Fraction()
    for (fate, hit), chance in sorted(ends.items(), key=lambda end: sum(end[0][0].lost)):
        damage[sum(fate.lost)] += chance
        hits += chance * hit
        out += chance * fate.out
        afflicted += chance * fate.afflicted
    works = any(hit and (sum(fate.lost) or fate.afflicted) for fate, hit in ends)
    if works or 0 not in damage or min(damage) < 0:
        return Odds(target, dict(damage), hits, out, None, afflicted)
    return Odds(target, dict(damage), hits, out, why if hits else Msg("odds.never_hits"))
