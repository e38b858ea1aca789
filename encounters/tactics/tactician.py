"""A turn as a combatant's tactic plays it, at the table and in the simulator alike.

Nothing here rolls a die of its own, so the same fight always gets the same proposal.
"""

from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.actions import Plan
from encounters.core.health import tell_status, wants_to_flee
from encounters.core.map.board import Cell
from encounters.core.mechanics.movement import turn_to
from encounters.core.model.ground import Ground
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.core.wording import label
from encounters.tactics.choosing import Means
from encounters.tactics.moves import MovePlanner, carries, to_edge, within_reach
from encounters.tactics.ranking import Ranking
from encounters.tactics.targeting import aim, provokes, several, targets, ward_of

_plan = lru_cache(maxsize=4096)(Ability.at)
# How many enemies are considered before someone who gets nowhere gives up for the turn.
_TRIED = 4


class Orders(Struct, frozen=True):
    """What the GM has decided in the tactic's place."""

    target: int | None = None
    using: str = ""
    to: tuple[Cell, ...] = ()
    face: str = ""


NO_ORDERS = Orders()


class Tactician:
    def __init__(self, ranking: Ranking, *, plain: bool = False) -> None:
        """`plain` allows only attacks."""
        self._system, self._repertoire, self._plain = ranking.system, ranking.repertoire, plain
        self.means = Means(ranking, plain=plain)

    def play(self, scene: Scene, who: Combatant, orders: Orders = NO_ORDERS) -> bool:
        """The whole turn. False if there was nothing to do."""
        ground, busy, tries = scene.ground(), False, who.actions_left
        while who.id in ground.able and self._act(scene, ground, who, orders):
            busy, tries, who = True, tries - 1, scene[who.id]
            if tries <= 0 or not who.actions_left:
                break
            orders = replace(orders, to=()) if orders.to else orders
        if who.position and scene.fight.board:
            self._face(scene, ground, who, who.position, orders.face)
        return busy

    def perform(self, scene: Scene, plan: Plan, ability: Ability | None = None) -> None:
        plan.perform(scene)

    def _do(self, scene: Scene, plan: Plan | None) -> bool:
        if plan:
            self.perform(scene, plan)
        return plan is not None

    def _act(self, scene: Scene, ground: Ground, who: Combatant, orders: Orders) -> bool:
        """One action, with the move that it needs."""
        if not (orders.target or orders.using):
            if (
                who.sheet.flees_at
                and wants_to_flee(self._system, who)
                and self.flee(scene, who, orders)
            ):
                return True
            if not self._plain and (
                self._do(scene, self._repertoire.first_things(scene, who)) or self._heal(scene, who)
            ):
                return True
        target, ability = aim(self.means, scene, ground, who, orders.target, orders.using)
        board, move = scene.fight.board, None
        if board and who.position:
            planner = MovePlanner(self._repertoire, scene, ground, who, board, who.position)
            move, stuck = self._move(planner, target, ability, orders)
            if target and stuck:
                is_free = not (orders.target or orders.to)
                other = self._way_out(planner, target, orders) if is_free else None
                target, ability, move = other or (target, None, None)
        if move:
            self.perform(scene, move)
            who = scene[who.id]
            if not (who.actions_left and who.id in ground.able):
                return True
            if target and ability and not within_reach(scene.fight, ability, who, target):
                ability = None
        if target and ability:
            if not self._plain:
                self._repertoire.before_attack(scene, who)
            if ability.targets > 1:
                plan = ability.at(who.id, *several(scene, who, target)[: ability.targets])
            else:
                plan = _plan(ability, who.id, target.id)
            self.perform(scene, plan, ability)
            return True
        braces = not self._plain and (target or who.sheet.tactic == "guard")
        return self._do(scene, self._repertoire.brace(who) if braces else None) or bool(move)

    def _way_out(
        self, planner: MovePlanner, first: Combatant, orders: Orders
    ) -> tuple[Combatant, Ability, Plan | None] | None:
        """Another target, for one who can neither strike at the first nor get any nearer."""
        scene, who = planner.scene, planner.who
        others = (other for other in targets(self.means, scene, who) if other.id != first.id)
        for other in islice(others, _TRIED - 1):
            if ability := self.means.ability(scene, who, other, orders.using):
                move, stuck = self._move(planner, other, ability, orders)
                if not stuck:
                    return other, ability, move
        for other in () if who.sheet.tactic == "guard" else planner.in_the_way(first):
            if other.id not in planner.ground.able and self.means.attacks(who, other):
                ability = self.means.ability(scene, who, other, orders.using)
                return (other, ability, None) if ability else None
        return None

    def _heal(self, scene: Scene, who: Combatant) -> bool:
        """The friend who is worst off, once that is half the life or less."""
        spells = self.means.spells(who)
        remedy = (
            next((g for g in spells if g.heals and self.means.affords(who, g)), None)
            if spells
            else None
        )
        if remedy is None:
            return False

        def share(friend: Combatant) -> float:
            now, most = self._system.tracks[0].of(friend)
            return now / most if friend.status == "active" else 0

        there = (
            c
            for c in scene.fight.lineup
            if c.status in ("active", "down", "unconscious") and not c.arrives
        )
        patient = min((c for c in there if not c.opposes(who)), key=share)
        if share(patient) <= 0.5:
            self.perform(scene, remedy.at(who.id, patient.id), remedy)
        return share(patient) <= 0.5

    def _move(
        self,
        planner: MovePlanner,
        target: Combatant | None,
        ability: Ability | None,
        orders: Orders,
    ) -> tuple[Plan | None, bool]:
        """The move, if any, and whether it is stuck out of reach for want of one."""
        who, there, move = planner.who, target and target.position, None
        in_reach = not (ability and there) or carries(planner.board, ability, planner.here, there)
        if orders.to:
            move = planner.to(orders.to[-1])
        elif who.sheet.tactic == "guard" and not orders.target:
            move = _guard(planner, target, ability, in_reach=in_reach)
        elif target and ability and there:
            if ability.melee:
                move = planner.close_in(ability, there, target.facing)
            elif not in_reach:
                move = planner.into_range(ability, there)
            elif "spell" in ability.args or self.means.shoots(who):
                move = planner.keep_away(ability, there)
            if not (move or in_reach):
                move = planner.towards(there, ability.reach or 1)
        return move, not (move or in_reach)

    def flee(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """False for one who is held or cornered, and so has to fight on."""
        if not self._repertoire.is_mobile(who):
            return False
        board = scene.fight.board
        if board and who.position and (orders.to or to_edge(board, who.position)):
            planner = MovePlanner(self._repertoire, scene, scene.ground(), who, board, who.position)
            if not self._do(scene, planner.to(orders.to[-1]) if orders.to else planner.flight()):
                return False
            who = scene[who.id]
        if who.status == "active" and not (board and who.position and to_edge(board, who.position)):
            self.leave(scene, who)
        return True

    def leave(self, scene: Scene, who: Combatant) -> None:
        tell_status(scene, scene.change(who, status="fled"))

    def _face(self, scene: Scene, ground: Ground, who: Combatant, here: Cell, facing: str) -> None:
        """The nearest enemy, and of those the one that it is fighting."""
        if facing:
            if who.status != "active" or self._system.hindrance(who, moving=True):
                return
        elif who.id in ground.able:
            _, nearest = ground.outlooks[who.side].nearest[here]
            facing = nearest.get(who.engaged) or next(iter(nearest.values()), "")
        if facing and facing != who.facing:
            who = turn_to(scene, who, facing)
            if scene.is_heard:
                scene.tell("log.faces", who, public=True, direction=label(facing))


def _guard(
    planner: MovePlanner, target: Combatant | None, ability: Ability | None, *, in_reach: bool
) -> Plan | None:
    """It stays by its ward or post, but steps up to whoever attacks either of them."""
    ward, move = ward_of(planner.scene.fight, planner.who), None
    post = ward.position if ward else None
    if target and target.position and ability:
        provoked = provokes(target, planner.who, ward)
        if in_reach and (provoked or planner.keeps_by(post)):
            return None
        # With no ward to hold it, it would follow one who once struck at it across the map.
        if provoked and ability.melee and (post or planner.keeps_by(target.position)):
            move = planner.step_up(ability, target.position, post)
    return move or (planner.beside(post) if post else None)
