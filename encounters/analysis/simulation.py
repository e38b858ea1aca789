"""Playing a fight to its end many times over, with the program making every decision."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from encounters.analysis.odds import odds
from encounters.core.actions import Plan
from encounters.core.mechanics import turns
from encounters.core.model.sides import victor
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.answers import missing
from encounters.core.play.scene import Forbidden, Scene
from encounters.core.questions import Answer, Blank, Choice, Roll, V
from encounters.core.system import System
from encounters.core.wording import Refusal

# A fight in which nobody is hurt for this many rounds is a stalemate.
STALEMATE_ROUNDS = 100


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

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(vars(self)[name] + vars(other)[name] for name in vars(self)))


class _Dice:
    """Answers everything, and counts the attacks."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.attacks = rng, 0

    def roll(self, roll: Roll[V]) -> Answer:
        self.attacks += roll.kind == "roll" and roll.needed is not None
        return Answer(roll.kind, roll.dice.throw(self.rng))

    def choose(self, choice: Choice) -> str:
        return choice.best().value

    def fill(self, blank: Blank) -> str:
        raise missing(blank)


class Simulator:
    def __init__(self, system: System, fight: Fight, *, plain: bool) -> None:
        if not system.undecided(fight):
            raise Refusal("error.one_side")
        self.system, self.fight, self.plain = system, fight, plain
        # Copies of one creature share their weighing, so a horde costs no more than one of it.
        kinds: dict[object, int] = {}
        self._kinds = {
            c.id: kinds.setdefault((c.sheet, c.wielded, c.conditions), c.id) for c in fight.lineup
        }
        self._best: dict[tuple[int, int], int | None] = {}
        self._plans: dict[tuple[int, int], Plan | None] = {}

    def best_attack(self, attacker: int, target: int) -> Plan | None:
        """The attack with the highest expected damage, or None if none can wound."""
        if (attacker, target) not in self._plans:
            pair = [self.fight.combatants[handle] for handle in (attacker, target)]
            plans = list(self.system.attacks(*pair))[: 1 if self.plain else None]
            kinds = self._kinds[attacker], self._kinds[target]
            if kinds not in self._best:
                self._best[kinds] = self._weigh(plans, *pair)
            best = self._best[kinds]
            self._plans[attacker, target] = None if best is None else plans[best]
        return self._plans[attacker, target]

    def _weigh(self, plans: list[Plan], attacker: Combatant, target: Combatant) -> int | None:
        # The two alone and unhurt, so that the result holds for every copy of them.
        pair = {
            who.id: self.system.enlist(
                who.sheet, id=who.id, name=who.name, side=who.side, wielded=who.wielded,
                conditions=who.conditions,
            )
            for who in (attacker, target)
        }  # fmt: skip
        duel: Fight = Fight(pair, tuple(pair))
        chances = [odds(self.system, duel, plan, force=True) for plan in plans]
        worth = [0 if chance.futile else chance.expected for chance in chances]
        return worth.index(max(worth)) if max(worth) else None

    def harmless(self) -> list[tuple[Combatant, Combatant]]:
        """Who cannot wound whom, with one copy standing for all."""
        first = {
            (self._kinds[c.id], c.side): c
            for c in reversed(self.fight.lineup)
            if c.status == "active"
        }
        kinds = sorted(first.values(), key=lambda who: who.id)
        pairs = ((one, other) for one in kinds for other in kinds if one.opposes(other))
        return [(one, other) for one, other in pairs if not self.best_attack(one.id, other.id)]

    def play(self, seed: str, fights: int) -> Tally:
        tally, dice = Tally(fights), _Dice(Random(seed))
        for _ in range(fights):
            scene = Scene(self.system, self.fight, dice)
            self._fight_out(scene, dice.rng)
            self._count(scene, tally)
        tally.attacks = dice.attacks
        return tally

    def _fight_out(self, scene: Scene, rng: Random) -> None:
        if scene.fight.phase != "running":
            turns.start(scene)
        targets: dict[int, int] = {}
        points, look_again = self._points(scene), scene.fight.round + STALEMATE_ROUNDS
        # Nobody has the turn once a change of turn has felled the last.
        while scene.fight.turn or self.system.undecided(scene.fight):
            for handle in scene.fight.turn:
                if not self._take_turn(scene, handle, targets, rng):
                    return
            if scene.fight.round >= look_again:
                if points == (points := self._points(scene)):
                    return
                look_again += STALEMATE_ROUNDS
            turns.next_turn(scene)

    def _take_turn(self, scene: Scene, handle: int, targets: dict[int, int], rng: Random) -> bool:
        """Use up someone's actions. False once the fight is decided."""
        system = self.system
        for _ in range(scene[handle].actions_left):
            if not system.can_act(scene[handle]):
                break
            target = targets.get(handle)
            if target is None or not self._keeps_at(scene, scene[handle], scene[target]):
                target = self._choose_target(scene, scene[handle], rng)
            planned = None if target is None else self.best_attack(handle, target)
            if target is None or planned is None:
                return system.undecided(scene.fight)
            targets[handle] = target
            try:
                if plan := system.prepare(scene, planned, scene[target], plain=self.plain):
                    plan.perform(scene)
            except Forbidden:
                scene.sequels.clear()
            both_stand = system.can_act(scene[target]) and system.can_act(scene[handle])
            if not both_stand and not system.undecided(scene.fight):
                return False
            if not scene[handle].actions_left:
                break
        return True

    def _keeps_at(self, scene: Scene, who: Combatant, target: Combatant) -> bool:
        """A target is kept while it stands and, on a map, while nobody can be nearer."""
        board = scene.fight.board
        if board and who.position and target.position:
            return self.system.can_act(target) and board.distance(who.position, target.position) < 2
        return self.system.can_act(target)

    def _choose_target(self, scene: Scene, who: Combatant, rng: Random) -> int | None:
        """Among those who can be wounded: the nearest on a map, and otherwise any."""
        board, here = scene.fight.board, who.position
        enemies = scene.fight.enemies(who)
        if board and here:
            enemies.sort(key=lambda c: board.distance(here, c.position) if c.position else 0)
        else:
            rng.shuffle(enemies)
        able = (c.id for c in enemies if self.best_attack(who.id, c.id) and self.system.can_act(c))
        return next(able, None)

    def _points(self, scene: Scene) -> int:
        return sum(map(self._life, scene.fight.combatants.values()))

    def _life(self, who: Combatant) -> int:
        return sum([getattr(who, track.key) for track in self.system.tracks])

    def _count(self, scene: Scene, tally: Tally) -> None:
        system, fight = self.system, scene.fight
        tally.results[victor(system.standing(fight)) or "draw"] += 1
        tally.rounds[fight.round] += 1
        system.fight_ends(scene)
        for before in self.fight.lineup:
            after = scene[before.id]
            tally.down[before.id] += not system.can_act(after)
            tally.losses[before.id] += self._life(before) - self._life(after)
            tally.wear[before.id] += (system.quality(before) or 0) - (system.quality(after) or 0)


def with_foes(fight: Fight, model: Combatant, more: int) -> Fight:
    """The fight with copies of one combatant added or, for a negative number, taken away."""
    combatants, order = dict(fight.combatants), list(fight.order)
    kind = model.sheet, model.side, "active"
    copies = [c.id for c in fight.lineup if (c.sheet, c.side, c.status) == kind]
    for handle in copies[more:] if more < 0 else ():
        combatants[handle] = replace(combatants[handle], status="fled")
    taken = set(fight.occupants())
    for handle in range(len(fight.roster) + 1, len(fight.roster) + 1 + more):
        position = None
        if fight.board and model.position:
            rings = (fight.board.around(model.position, radius) for radius in range(1, 9))
            free = (
                c for ring in rings for c in ring if c not in taken and c not in fight.board.walls
            )
            position = next(free, None)
            taken |= {position} if position else set()
        combatants[handle] = replace(model, id=handle, position=position, actions_left=0)
        order.insert(order.index(model.id) + 1, handle)
    return replace(fight, combatants=combatants, order=tuple(order))
