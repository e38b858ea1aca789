"""Playing a fight to its end many times over, with the program making every decision."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import floor
from operator import sub
from random import Random

from msgspec.structs import replace

from encounters.commands.roster import copies_of
from encounters.core.mechanics import turns
from encounters.core.mechanics.movement import free_near
from encounters.core.model.events import Changed, Joined, NextMoment
from encounters.core.model.ground import Ground, Pawn
from encounters.core.model.sides import victor
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.answers import Answers
from encounters.core.play.scene import Forbidden, Scene
from encounters.core.questions import Choice, Option, Roll, V, verdicts
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.tactics.ranking import Ranking
from encounters.tactics.tactician import Tactician

# A fight in which nobody is hurt for this many rounds is a stalemate.
STALEMATE_ROUNDS = 100


# With more pairs of kinds than this, only the first are tried for who cannot wound whom.
_MOST_PAIRS = 200


@dataclass
class Tally:
    """Sums over simulated fights. Combatants are counted by handle."""

    fights: int = 0
    attacks: int = 0
    # By side, and "draw".
    results: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[int] = field(default_factory=Counter)
    losses: Counter[int] = field(default_factory=Counter)
    wear: Counter[int] = field(default_factory=Counter)
    # From the counters, all of them together.
    spent: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(vars(self)[name] + vars(other)[name] for name in vars(self)))


class _Simulated(Scene):
    """The program answers everything, so it goes straight from the dice to the verdict."""

    is_heard = False

    def __init__(self, system: System, fight: Fight, pawns: list[Pawn], rng: Random) -> None:
        super().__init__(system, fight, Answers((), lambda roll: roll.throw(rng)))
        self._ground = Ground(fight.board, pawns)
        self._rng, self._random, self.attacks = rng, rng.random, 0

    def roll(self, roll: Roll[V]) -> V:
        if roll.kind == "roll" and roll.needed is not None:
            self.attacks += 1
        listed: Sequence[V] = verdicts(roll.dice, roll.judge)
        if listed:
            return listed[floor(self._random() * len(listed))]
        return roll.judge.verdict(roll.dice.throw(self._rng))

    def choose(self, choice: Choice) -> Option:
        return choice.best


class Simulator:
    def __init__(self, system: System, fight: Fight, *, plain: bool) -> None:
        if not system.undecided(fight):
            raise Refusal("error.one_side")
        self.system, self.fight, self.plain = system, fight, plain
        self._tactician = Tactician(Ranking(system), plain=plain)
        for who in fight.lineup:
            self._tactician.means.kind(who)
        # The round of the fight that is being played, to show that a long one gets on.
        self.round = 0
        # What each of the fights would otherwise work out anew.
        armed = {handle: _armed(system, who) for handle, who in fight.combatants.items()}
        self._opening = replace(fight, combatants=armed)
        self._pawns = list(map(system.pawn, self._opening.lineup))
        self._first_points = self._points(fight)
        self._heroes = {c.id: self._reserves(c) for c in fight.lineup if c.side == "heroes"}

    def harmless(self) -> list[tuple[Combatant, Combatant]]:
        """Who cannot wound whom, with one copy standing for all."""
        means = self._tactician.means
        standing = (c for c in reversed(self.fight.lineup) if c.status == "active")
        kinds = sorted({(means.kind(c), c.side): c for c in standing}.values(), key=lambda c: c.id)
        pairs = islice(
            ((one, other) for one in kinds for other in kinds if one.opposes(other)), _MOST_PAIRS
        )
        return [(one, other) for one, other in pairs if not means.attacks(one, other)]

    def play(self, seed: str, fights: int) -> Tally:
        tally = Tally()
        for _ in self.playing(seed, fights, tally):
            pass
        return tally

    def playing(self, seed: str, fights: int, tally: Tally) -> Iterator[None]:
        """Pauses after each combatant's turn, so that a fight of any size can be stopped."""
        rng = Random(seed)
        for _ in range(fights):
            scene = _Simulated(self.system, self._opening, self._pawns, rng)
            yield from self._fight_out(scene)
            self._count(scene, tally)

    def _fight_out(self, scene: Scene) -> Iterator[None]:
        if scene.fight.phase != "running":
            turns.start(scene)
        points, look_again = self._first_points, scene.fight.round + STALEMATE_ROUNDS
        turn, passes, ground = scene.fight.turn, turns.passes(scene, brisk=True), scene.ground()
        # Nobody has the turn once a change of turn has felled the last.
        while turn or ground.contested:
            for handle in turn:
                if handle in ground.able:
                    self._take_turn(scene, handle)
                if not ground.contested:
                    return
                yield
            self.round = scene.fight.round
            if self.round >= look_again:
                if points == (points := self._points(scene.fight)) and not any(
                    c.arrives for c in scene.fight.lineup
                ):
                    return
                look_again += STALEMATE_ROUNDS
            turn = next(passes)

    def _take_turn(self, scene: Scene, handle: int) -> None:
        who = scene[handle]
        if who.actions_left:
            try:
                self._tactician.play(scene, who)
            except Forbidden:
                scene.sequels.clear()
        if who.hidden and scene[handle].engaged:
            # Whoever strikes from hiding has given it up.
            scene.change(who, hidden=False)

    def _points(self, fight: Fight) -> int:
        return sum(map(self._life, fight.combatants.values()))

    def _life(self, who: Combatant) -> int:
        return sum([getattr(who, track.key) for track in self.system.tracks])

    def _count(self, scene: _Simulated, tally: Tally) -> None:
        able = scene.ground().able
        tally.results[victor(able.values()) or "draw"] += 1
        tally.rounds[scene.fight.round] += 1
        self.system.fight_ends(scene)
        tally.fights += 1
        tally.attacks += scene.attacks
        for handle, before in self._heroes.items():
            life, quality, spent = map(sub, before, self._reserves(scene[handle]))
            tally.down[handle] += handle not in able
            tally.losses[handle] += life
            tally.wear[handle] += quality
            tally.spent[handle] += spent

    def _reserves(self, who: Combatant) -> tuple[int, int, int]:
        """What a fight can cost: life, the quality of gear, and counters."""
        return self._life(who), self.system.quality(who) or 0, -sum(dict(who.spent).values())


def _armed(system: System, who: Combatant) -> Combatant:
    """With the weapon in hand named, as its first attack would leave it."""
    weapon = None if who.wielded else system.layout.slot("weapon").main(who.sheet)
    return replace(who, wielded=weapon.name) if weapon else who


def copies(fight: Fight, model: Combatant) -> list[int]:
    return [
        c.id
        for c in fight.lineup
        if (c.sheet, c.side, c.status) == (model.sheet, model.side, "active")
    ]


def with_foes(system: System, fight: Fight, model: Combatant, more: int) -> Fight:
    """The fight with unhurt copies of one combatant added or, for a negative number, taken away."""
    moment = NextMoment(fight)
    for handle in copies(fight, model)[more:] if more < 0 else ():
        moment.apply(Changed({"status": "fled"}, handle))
    for copy in copies_of(system, fight, model, more) if more > 0 else ():
        handle, position = (
            len(moment.fight.roster) + 1,
            model.position and free_near(moment.fight, model.position),
        )
        moment.apply(
            Joined(
                replace(
                    copy,
                    id=handle,
                    position=position,
                    initiative=model.initiative,
                    last_round=model.last_round,
                )
            )
        )
    new = moment.fight.order[len(fight.order) :]
    place = fight.order.index(model.id) + 1
    return replace(moment.fight, order=(*fight.order[:place], *new, *fight.order[place:]))
