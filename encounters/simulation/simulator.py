"""Playing a fight to its end many times over, with the program making every decision."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from msgspec.structs import replace

from encounters.commands.roster import copies_of
from encounters.core.mechanics import turns
from encounters.core.mechanics.counters import find_counter
from encounters.core.mechanics.missing_numbers import require_numbers
from encounters.core.mechanics.movement import free_near
from encounters.core.mechanics.sightings import sight
from encounters.core.model.events import Changed, Joined, NextMoment
from encounters.core.model.sides import victor
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.answers import Answers
from encounters.core.play.scene import Scene
from encounters.core.questions import Choice, Option, Roll, V
from encounters.core.system import System
from encounters.core.wording import Msg, Refusal, msg
from encounters.table.fight_rules import in_brief, own_settings
from encounters.tactics.ranking import Ranking
from encounters.tactics.tactician import Tactician

# A fight that costs no points for this many rounds is a stalemate.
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
    # The losses again, by handle and track.
    tracks: Counter[tuple[int, str]] = field(default_factory=Counter)
    # A bit for each fight, by its number: those that the heroes won, and the others.
    won: int = 0
    lost: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(vars(self)[name] + vars(other)[name] for name in vars(self)))


class Cups(dict[int, Random]):
    """Dice for each combatant, who thus rolls the same whatever is changed about the others."""

    def __init__(self, seed: str, fight: int) -> None:
        self._seed = f"{seed}/{fight}/"

    def __missing__(self, handle: int) -> Random:
        cup = self[handle] = Random(self._seed + str(handle))
        return cup


class _Simulated(Scene):
    """The program answers everything, and nobody needs to know later what it said."""

    def __init__(self, system: System, fight: Fight, cups: Cups) -> None:
        super().__init__(system, fight, Answers((), lambda roll: roll.throw(cups[0])))
        self._cups, self.attacks = cups, 0
        self._rivals = system.rivals(fight)

    def is_undecided(self) -> bool:
        """While the same two rivals can act, nobody else needs a look."""
        for number, before in enumerate(self._rivals):
            if (now := self._combatants[before.id]) is not before:
                self._rivals[number] = now
                if not (now.side == before.side and self.system.can_act(now)):
                    self._rivals = self.system.rivals(self.fight)
                    break
        return bool(self._rivals)

    def roll(self, roll: Roll[V]) -> V:
        if roll.kind == "roll" and roll.needed is not None:
            self.attacks += 1
        return roll.judge.verdict(roll.dice.throw(self._cups[roll.who.id if roll.who else 0]))

    def choose(self, choice: Choice) -> Option:
        return choice.best


class Simulator:
    """Plays turn after turn as a GM would with `auto` and `next`."""

    def __init__(self, system: System, fight: Fight, *, plain: bool) -> None:
        if not system.undecided(fight):
            raise Refusal("error.one_side")
        require_numbers(system.layout, fight)
        self.system, self.fight, self.plain = system, fight, plain
        self._ranking = Ranking(system, plain=plain)
        self._tactician = Tactician(self._ranking)
        # The round of the fight that is being played, to show that a long one gets on.
        self.round = 0

    def harmless(self) -> list[tuple[Combatant, Combatant]]:
        """Who cannot wound whom, with one copy standing for all."""
        ranking = self._ranking
        standing = (c for c in reversed(self.fight.lineup) if c.status == "active")
        models = {(ranking.profile(c), c.side): c for c in standing}
        kinds = sorted(models.values(), key=lambda c: c.id)
        pairs = islice(
            ((one, other) for one in kinds for other in kinds if one.opposes(other)), _MOST_PAIRS
        )
        return [
            (one, other) for one, other in pairs if not ranking.attacks(ranking.profile(one), other)
        ]

    def assumptions(self) -> Iterator[Msg]:
        """What a reader of the result has to know."""
        system, fight = self.system, self.fight
        able = list(filter(system.can_act, fight.lineup))
        if settings := own_settings(fight):
            yield msg("assumed.rules", rules=in_brief(settings))
        yield msg("assumed.plain" if self.plain else "assumed.tactics")
        yield from () if self.plain else self._ranking.repertoire.habits(able)
        if system.luck and any(find_counter(system.layout, who, system.luck) for who in able):
            yield msg("assumed.no_luck", counter=system.luck)
        if fight.phase != "running" and any(who.initiative is None for who in able):
            yield msg("assumed.initiative")

    def play(self, seed: str, fights: int, first: int = 0) -> Tally:
        tally = Tally()
        for _ in self.playing(seed, fights, tally, first):
            pass
        return tally

    def playing(self, seed: str, fights: int, tally: Tally, first: int = 0) -> Iterator[Scene]:
        """Pauses after each combatant's turn, so that a fight of any size can be stopped.

        A fight's dice follow from the seed and its number alone.
        """
        for number in range(first, first + fights):
            scene = _Simulated(self.system, self.fight, Cups(seed, number))
            yield from self._fight_out(scene)
            self._count(scene, tally, number)

    def _fight_out(self, scene: _Simulated) -> Iterator[Scene]:
        if scene.fight.phase != "running":
            turns.start(scene)
        points, look_again = self._points(self.fight), scene.fight.round + STALEMATE_ROUNDS
        while scene.is_undecided():
            for handle in scene.fight.turn:
                who = scene[handle]
                if who.actions_left and self.system.can_act(who):
                    self._take_turn(scene, who)
                    yield scene
                    if not scene.is_undecided():
                        return
            self.round = scene.fight.round
            if self.round >= look_again:
                before, points = points, self._points(scene.fight)
                if points >= before and not any(who.arrives for who in scene.fight.lineup):
                    return
                look_again += STALEMATE_ROUNDS
            turns.next_turn(scene)

    def _take_turn(self, scene: Scene, who: Combatant) -> None:
        self._tactician.play(scene, who)
        if who.hidden and scene[who.id].engaged:
            # Whoever strikes from hiding has given it up.
            sight(scene, [scene.change(who, hidden=False).id])

    def _points(self, fight: Fight) -> int:
        return sum(map(self._life, fight.lineup))

    def _life(self, who: Combatant) -> int:
        return sum(track.of(who)[0] for track in self.system.tracks)

    def _count(self, scene: _Simulated, tally: Tally, number: int) -> None:
        system = self.system
        tally.fights += 1
        tally.attacks += scene.attacks
        tally.results[winner := victor(system.standing(scene.fight)) or "draw"] += 1
        if winner == "heroes":
            tally.won |= 1 << number
        else:
            tally.lost |= 1 << number
        tally.rounds[scene.fight.round] += 1
        heroes = [who for who in self.fight.lineup if who.side == "heroes"]
        tally.down.update(who.id for who in heroes if not system.can_act(scene[who.id]))
        system.fight_ends(scene)
        for before in heroes:
            now = scene[before.id]
            for track in system.tracks:
                points = track.of(before)[0] - track.of(now)[0]
                tally.losses[now.id] += points
                tally.tracks[now.id, track.key] += points
            tally.wear[now.id] += (system.quality(before) or 0) - (system.quality(now) or 0)
            tally.spent[now.id] += sum(dict(now.spent).values()) - sum(dict(before.spent).values())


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
