"""A turn as a combatant's tactic plays it, at the table and in the simulator alike.

Nothing here rolls a die of its own, so the same fight always gets the same proposal.
"""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.actions import Plan
from encounters.core.ground import swing_door
from encounters.core.health import tell_status, wants_to_flee
from encounters.core.holds import held_by, holds_on, let_go
from encounters.core.map.board import Board, Cell
from encounters.core.map.terrain import DOOR
from encounters.core.mechanics.movement import position_of, turn_to
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.core.wording import label
from encounters.tactics.blasts import best_blast
from encounters.tactics.choosing import best_ability, can_use, is_allowed, is_far
from encounters.tactics.moves import MovePlanner, carries, to_edge, within_reach
from encounters.tactics.ranking import Ranking
from encounters.tactics.targeting import aim, further, nearest_enemies, provokes, targets, ward_of

# How many enemies are considered before someone who gets nowhere gives up for the turn.
_TRIED = 4

_towards = lru_cache(maxsize=32_768)(Board.towards)
_plan = lru_cache(maxsize=4096)(Ability.at)


class Orders(Struct, frozen=True):
    """What the GM has decided in the tactic's place."""

    target: int | None = None
    using: str = ""
    to: tuple[Cell, ...] = ()
    face: str = ""
    # What else its attack or spell takes, such as `cover`.
    words: Mapping[str, Any] = {}


NO_ORDERS = Orders()


class Tactician:
    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._system, self._repertoire = ranking, ranking.system, ranking.repertoire
        # Those of the orders' words that an action has taken.
        self.heeded: set[str] = set()

    def play(self, scene: Scene, who: Combatant, orders: Orders = NO_ORDERS) -> bool:
        """The whole turn. False if there was nothing to do."""
        busy, tries = False, who.actions_left
        while self._system.can_act(who) and self._act(scene, who, orders):
            busy, tries, who = True, tries - 1, scene[who.id]
            if tries <= 0 or not who.actions_left:
                break
            orders = replace(orders, to=())
        if who.position:
            self._face(scene, who, orders.face)
        if who.actions_left:
            scene.change(who, actions_left=0)
        return busy

    def perform(self, scene: Scene, plan: Plan, ability: Ability | None = None) -> None:
        plan.perform(scene)

    def _do(self, scene: Scene, plan: Plan | None) -> bool:
        if plan is None or not is_allowed(self._system, scene.fight, plan):
            return False
        self.perform(scene, plan)
        return True

    def _act(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """One action, with the move that it needs."""
        plain = self._ranking.plain
        if not (orders.target or orders.using) and self._urgent_action(scene, who, orders):
            return True
        target, ability = aim(self._ranking, scene, who, orders.target, orders.using)
        move = None
        if scene.fight.board and who.position:
            if not orders.to and self._blast(scene, who, orders, target, ability):
                return True
            planner = self._planner(scene, who, target, ability, orders)
            move, stuck = self._move(planner, target, ability, orders)
            if target and stuck:
                is_free = not (orders.target or orders.to)
                other = self._other_target(planner, target, orders) if is_free else None
                target, ability, move = other or (target, None, None)
        if move and move.action.cost > who.actions_left and who.id in scene.fight.turn:
            move = ability = None
        if move:
            self.perform(scene, move)
            who = scene[who.id]
            if not (who.actions_left and self._system.can_act(who)):
                return True
            if target and ability and not within_reach(scene.fight, ability, who, target):
                ability = None
            if self._blast(scene, who, orders, target, ability):
                return True
        if target and ability and not (ability.area and who.position):
            if not plain:
                self._repertoire.before_attack(scene, who)
            others = further(scene, who, target, ability) if ability.targets > 1 else ()
            plan = _plan(ability, who.id, target.id, *others)
            self.perform(scene, self._with_words(plan, orders) if orders.words else plan, ability)
            return True
        if who.conditions and holds_on(who):
            return self._do(scene, Plan(self._system.escape, who.id, {}))
        braces = not plain and (target or who.sheet.tactic == "guard")
        return self._do(scene, self._repertoire.brace(who) if braces else None) or bool(move)

    def _planner(
        self,
        scene: Scene,
        who: Combatant,
        target: Combatant | None,
        ability: Ability | None,
        orders: Orders,
    ) -> MovePlanner:
        """First it opens a door that stands between it and its target."""
        planner = MovePlanner(self._repertoire, scene, who)
        has_door = any(kind.key == DOOR for kind, _ in planner.board.areas)
        if not (has_door and target and target.position and ability) or orders.to:
            return planner
        is_free = who.sheet.tactic != "guard" and not within_reach(
            scene.fight, ability, who, target
        )
        if is_free and (cell := planner.door_ahead(target.position)):
            swing_door(scene, who, cell, "open")
            return MovePlanner(self._repertoire, scene, who)
        return planner

    def _blast(
        self,
        scene: Scene,
        who: Combatant,
        orders: Orders,
        target: Combatant | None,
        ability: Ability | None,
    ) -> bool:
        """Fills an area, if that is worth at least as much as the attack that it has in mind."""
        own = self._ranking.profile(who)
        blast = own.areas and best_blast(self._ranking, scene, who, orders.using, orders.target)
        if not blast:
            return False
        if target and ability and not ability.area:
            is_at_hand = not (ability.melee and is_far(scene.fight, who, target, ability))
            if is_at_hand and blast.worth < self._ranking.worth(own, target, ability):
                return False
        self.perform(scene, self._with_words(blast.plan(who), orders), blast.ability)
        return True

    def _with_words(self, plan: Plan, orders: Orders) -> Plan:
        taken = orders.words.keys() & {param.name for param in plan.action.params}
        self.heeded |= taken
        return replace(plan, args={**plan.args, **{key: orders.words[key] for key in taken}})

    def _urgent_action(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """Flees, gets ready to fight or heals, if one of those comes before any attack."""
        if wants_to_flee(self._system, who) and self.flee(scene, who, orders):
            return True
        if self._ranking.plain:
            return False
        return self._do(scene, self._repertoire.first_things(scene, who)) or self._heal(
            scene, who, orders
        )

    def _other_target(
        self, planner: MovePlanner, first: Combatant, orders: Orders
    ) -> tuple[Combatant, Ability, Plan | None] | None:
        """Another target, for one who can neither strike at the first nor get any nearer."""
        scene, who = planner.scene, planner.who
        others = (other for other in targets(self._ranking, scene, who) if other.id != first.id)
        for other in islice(others, _TRIED - 1):
            if ability := best_ability(self._ranking, scene.fight, who, other, orders.using):
                move, stuck = self._move(planner, other, ability, orders)
                if not stuck:
                    return other, ability, move
        own = self._ranking.profile(who)
        for other in () if who.sheet.tactic == "guard" else planner.in_the_way(first):
            if not self._system.can_act(other) and self._ranking.attacks(own, other):
                ability = best_ability(self._ranking, scene.fight, who, other, orders.using)
                return (other, ability, None) if ability else None
        return None

    def _heal(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """The friend who is worst off, once that is half the life or less."""
        remedies = self._ranking.profile(who).remedies
        if not remedies:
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
        usable = (
            each
            for each in remedies
            if within_reach(scene.fight, each, who, patient)
            and can_use(self._ranking, scene.fight, who, each, patient)
        )
        if share(patient) > 0.5 or not (remedy := next(usable, None)):
            return False
        self.perform(scene, self._with_words(remedy.at(who.id, patient.id), orders), remedy)
        return True

    def _move(
        self,
        planner: MovePlanner,
        target: Combatant | None,
        ability: Ability | None,
        orders: Orders,
    ) -> tuple[Plan | None, bool]:
        """The move, if any, and whether it is stuck out of reach for want of one."""
        who, there, move = planner.who, target.position if target else None, None
        in_reach = not (ability and there) or carries(planner.board, ability, planner.here, there)
        if not orders.to and (flight := planner.out_of_harm(ability, there)):
            return flight, False
        if orders.to:
            move = planner.to(orders.to[-1])
        elif who.sheet.tactic == "guard" and not orders.target:
            move = _guard(planner, target, ability, in_reach=in_reach)
        elif target and ability and there:
            if ability.melee:
                move = planner.close_in(ability, there, target.facing)
            elif not in_reach:
                move = planner.into_range(ability, there)
            elif "spell" in ability.args or self._ranking.profile(who).shoots:
                move = planner.keep_away(ability, there)
            if not (move or in_reach):
                move = planner.towards(there, partial(_has_shot, planner.board, ability, there))
        return move, not (move or in_reach)

    def flee(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """False for one who is pinned down or cornered, and so has to fight on."""
        if who.sheet.surrenders:
            self.surrender(scene, who)
            return True
        if who.conditions and holds_on(who):
            return self._do(scene, Plan(self._system.escape, who.id, {}))
        for handle in held_by(who):
            let_go(scene, scene[who.id], scene[handle])
        if not self._repertoire.is_mobile(who := scene[who.id]):
            return False
        board = scene.fight.board
        if board and who.position and (orders.to or to_edge(board, who.position)):
            planner = MovePlanner(self._repertoire, scene, who)
            if orders.to and (way := planner.to(orders.to[-1])):
                self.perform(scene, way)
            elif orders.to or not self._do(scene, planner.flight()):
                return False
            who = scene[who.id]
        if self._system.can_act(who) and not (
            board and who.position and to_edge(board, who.position)
        ):
            self.leave(scene, who)
        return True

    def leave(self, scene: Scene, who: Combatant) -> None:
        if self._repertoire.gets_away(scene, who):
            tell_status(scene, scene.change(who, status="fled"))
            self._system.follow_up(scene)

    def surrender(self, scene: Scene, who: Combatant) -> None:
        tell_status(scene, scene.change(who, status="surrendered"))
        self._system.changed(scene, scene[who.id])
        self._system.follow_up(scene)

    def _face(self, scene: Scene, who: Combatant, facing: str) -> None:
        """The nearest enemy, and of those the one that it is fighting."""
        board, here = scene.fight.board, who.position
        if not (board and here) or who.status != "active":
            return
        if self._system.hindrance(who, moving=bool(facing)):
            return
        if not facing and (nearest := nearest_enemies(scene, who)):
            facing = _towards(board, here, position_of(nearest[0]))
        if facing and facing != who.facing:
            scene.tell(
                "log.faces", turn_to(scene, who, facing), public=True, direction=label(facing)
            )


def _has_shot(board: Board, ability: Ability, there: Cell, cell: Cell) -> bool:
    return carries(board, ability, cell, there)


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
