"""Exact odds: run the rule once for every sequence of verdicts, and add up what happens."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.actions import Plan
from encounters.core.dice import Faces
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.answers import Answers
from encounters.core.play.scene import Scene, Sequel
from encounters.core.questions import Answer, Roll, V, branches
from encounters.core.system import System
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

    @property
    def expected(self) -> Fraction:
        return sum((points * chance for points, chance in self.damage.items()), Fraction())


class _Moment(NamedTuple):
    """A point between two parts of an action."""

    fight: Fight
    sequels: tuple[Sequel, ...]
    given: tuple[Answer, ...]
    landed: bool


class _Watched(Scene):
    target = 0
    looks_ahead = True
    landed = False
    why: Msg | None = None

    def tell(
        self,
        key: str,
        actor: Combatant | None = None,
        target: Combatant | None = None,
        /,
        **told: Any,
    ) -> None:
        if (
            actor
            and target
            and target.id == self.target
            and told.get("tone") in ("hit", "glance", "heal")
        ):
            self.landed, self.why = True, told.get("why")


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


def odds_for_each(
    system: System, fight: Fight, plan: Plan, given: Sequence[Answer] = (), **options: Any
) -> list[Odds]:
    """For every target of a plan, the first one first."""
    named = (
        plan.args.get("target")
        or (plan.actor and plan.action.aim(fight.combatants[plan.actor]))
        or None
    )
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
    moments = [(_Moment(fight, ((plan.begin, ()),), tuple(given), False), Fraction(1))]
    ends: dict[tuple[int, bool, bool], Fraction] = defaultdict(Fraction)
    why, runs = None, 0
    while moments:
        merged: dict[object, tuple[_Moment, Fraction]] = {}
        for moment, chance in moments:
            (rule, args), *later = moment.sequels
            # Whole numbers first: fractions are slow to add.
            ending: dict[tuple[int, bool, bool, int], int] = defaultdict(int)
            branching = _Branching()
            for _ in branching:
                runs += 1
                if runs > _MOST_RUNS or cancelled():
                    raise Refusal("error.too_many_outcomes")
                table = Answers(moment.given, branching.throw)
                scene = _Watched(system, moment.fight, table, force=force)
                scene.target, scene.landed, scene.sequels = target.id, moment.landed, list(later)
                rule(scene, *args)
                why = scene.why or why
                if scene.sequels:
                    onward = _Moment(
                        scene.fight, tuple(scene.sequels), tuple(table.unused), scene.landed
                    )
                    key = _changes(fight, scene.fight), onward[1:]
                    share = chance * Fraction(branching.ways, branching.throws)
                    merged[key] = onward, share + merged.get(key, (onward, 0))[1]
                else:
                    fate = _fate(system, target, scene.fight.combatants.get(target.id, target))
                    ending[*fate, scene.landed, branching.throws] += branching.ways
            for (lost, out, landed, throws), ways in ending.items():
                ends[lost, out, landed] += chance * Fraction(ways, throws)
        moments = list(merged.values())
    return _summed(target, ends, why)


def _changes(before: Fight, now: Fight) -> tuple[Combatant, ...]:
    old = before.combatants
    return tuple([who for handle, who in now.combatants.items() if who is not old.get(handle)])


def _fate(system: System, before: Combatant, after: Combatant) -> tuple[int, bool]:
    lost = sum([getattr(before, track.key) - getattr(after, track.key) for track in system.tracks])
    return lost, before is not after and system.can_act(before) and not system.can_act(after)


def _summed(
    target: Combatant, ends: dict[tuple[int, bool, bool], Fraction], why: Msg | None
) -> Odds:
    damage: dict[int, Fraction] = defaultdict(Fraction)
    hit = taken_out = Fraction()
    harms = False
    for (lost, out, landed), chance in sorted(ends.items()):
        damage[lost] += chance
        if landed:
            hit += chance
        if out:
            taken_out += chance
        harms |= landed and lost > 0
    futile = (
        None
        if harms or 0 not in damage or min(damage) < 0
        else why
        if hit
        else Msg("odds.never_hits")
    )
    return Odds(target, dict(damage), hit, taken_out, futile)
