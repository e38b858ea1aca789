"""A turn as a combatant's tactic plays it, at the table and in the simulator alike.

Nothing here rolls a die of its own, so the same fight always gets the same proposal.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from encounters.analysis.footwork import Footwork, in_the_way, lacks_room, to_edge, within_reach
from encounters.analysis.means import Means
from encounters.analysis.weighing import Scales
from encounters.core.actions import Plan
from encounters.core.gambits import Gambit
from encounters.core.health import tell_status, wants_to_flee
from encounters.core.mechanics.routes import board_of, turn_to
from encounters.core.model.board import Board, Cell, ruler
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.core.spelling import find, fitting
from encounters.core.wording import label

_towards = lru_cache(maxsize=32_768)(Board.towards)
_plan = lru_cache(maxsize=4096)(Gambit.at)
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
    def __init__(self, scales: Scales, *, plain: bool = False) -> None:
        """`plain` allows only attacks."""
        self._system, self._repertoire, self._plain = scales.system, scales.repertoire, plain
        self.means = Means(scales, plain=plain)

    def play(self, scene: Scene, who: Combatant, orders: Orders = NO_ORDERS) -> bool:
        """The whole turn. False if there was nothing to do."""
        busy, tries = False, who.actions_left
        while self._system.can_act(who) and self._act(scene, who, orders):
            busy, tries = True, tries - 1
            if tries <= 0 or not (who := scene[who.id]).actions_left:
                break
            orders = replace(orders, to=()) if orders.to else orders
        if scene.fight.board:
            self._face(scene, scene[who.id], orders.face)
        return busy

    def perform(self, scene: Scene, plan: Plan, gambit: Gambit | None = None) -> None:
        plan.perform(scene)

    def _do(self, scene: Scene, plan: Plan | None) -> bool:
        if plan:
            self.perform(scene, plan)
        return plan is not None

    def _act(self, scene: Scene, who: Combatant, orders: Orders) -> bool:
        """One action, with the move that it needs."""
        if not (orders.target or orders.using):
            if who.sheet.flees_at and wants_to_flee(self._system, who):
                self._flee(scene, who)
                return True
            if not self._plain and (
                self._do(scene, self._repertoire.first_things(scene, who)) or self._heal(scene, who)
            ):
                return True
        (target, gambit), move = self._aim(scene, who, orders), None
        if who.position and scene.fight.board:
            move = self._move(scene, who, target, gambit, orders)
            if target and gambit and not (move or within_reach(scene.fight, gambit, who, target)):
                is_free = not (orders.target or orders.to)
                other = self._way_out(scene, who, target, orders) if is_free else None
                target, gambit, move = other or (target, None, None)
        if move:
            self.perform(scene, move)
            who = scene[who.id]
            if not (who.actions_left and self._system.can_act(who)):
                return True
            if target and gambit and not within_reach(scene.fight, gambit, who, target):
                gambit = None
        if target and gambit:
            if not self._plain:
                self._repertoire.before_attack(scene, who)
            if gambit.targets > 1:
                plan = gambit.at(who.id, *self._several(scene, who, target)[: gambit.targets])
            else:
                plan = _plan(gambit, who.id, target.id)
            self.perform(scene, plan, gambit)
            return True
        braces = not self._plain and (target or who.sheet.tactic == "guard")
        return self._do(scene, self._repertoire.brace(who) if braces else None) or bool(move)

    # Whom

    def _aim(
        self, scene: Scene, who: Combatant, orders: Orders
    ) -> tuple[Combatant | None, Gambit | None]:
        """The last target is kept while it can be struck and no other is nearer."""
        outlook, here = scene.ground().outlook(who.side), scene.fight.board and who.position
        nearest = outlook.nearest[here][1] if here else outlook.handles
        if not orders.target and who.engaged in nearest and who.sheet.tactic != "weakest":
            last = scene[who.engaged]
            gambit = self.means.gambit(scene, who, last, orders.using)
            if gambit and (not here or within_reach(scene.fight, gambit, who, last)):
                return last, gambit
        target = scene[orders.target] if orders.target else next(self._targets(scene, who), None)
        return target, self.means.gambit(scene, who, target, orders.using) if target else None

    def _targets(self, scene: Scene, who: Combatant) -> Iterator[Combatant]:
        """Those who can still fight and whom it can wound. Any that are hemmed in come last."""
        enemies, hemmed_in = self._preferred(scene, who), []
        if who.sheet.tactic == "guard" and not (scene.fight.board and who.position):
            ward = self._ward(scene, who)
            enemies = [enemy for enemy in enemies if enemy.engaged in (who.id, ward and ward.id)]
        for enemy in enemies:
            attacks, spells = self.means.attacks(who, enemy), self.means.spells(who)
            if attacks and not spells and lacks_room(scene.ground(), who, enemy, attacks):
                hemmed_in.append(enemy)
            elif attacks or spells:
                yield enemy
        yield from hemmed_in

    def _way_out(
        self, scene: Scene, who: Combatant, first: Combatant, orders: Orders
    ) -> tuple[Combatant, Gambit, Plan | None] | None:
        """Another target, for one who can neither strike at the first nor get any nearer."""
        for other in islice(self._targets(scene, who), 1, _TRIED):
            if gambit := self.means.gambit(scene, who, other, orders.using):
                move = self._move(scene, who, other, gambit, orders)
                if move or within_reach(scene.fight, gambit, who, other):
                    return other, gambit, move
        for other in () if who.sheet.tactic == "guard" else in_the_way(scene.fight, who, first):
            if not self._system.can_act(other) and self.means.attacks(who, other):
                gambit = self.means.gambit(scene, who, other, orders.using)
                return (other, gambit, None) if gambit else None
        return None

    def _preferred(self, scene: Scene, who: Combatant) -> list[Combatant]:
        """The enemies in sight, the one that it would rather attack first."""
        board, everyone = scene.fight.board, scene.fight.combatants
        enemies = [everyone[handle] for handle in scene.ground().outlook(who.side).handles]
        if len(enemies) < 2:
            return enemies
        far = ruler(board, who.position) if board and who.position else None
        life, weakest = self._system.tracks[0].key, who.sheet.tactic == "weakest"
        beset = dict.fromkeys(scene.fight.order, 0)
        for other in everyone.values():
            if other.status == "active" and other.engaged in beset:
                beset[other.engaged] += 1

        def rank(enemy: Combatant) -> tuple[int, ...]:
            fields = far[enemy.position] if far is not None and enemy.position else 0
            if weakest:
                # Nobody turns their back on one enemy to run after another.
                return fields > 1, getattr(enemy, life), fields
            # Of equals, whoever attacks it, and then whoever has the fewest against them.
            return fields, enemy.engaged != who.id, beset[enemy.id]

        return sorted(enemies, key=rank)

    def _several(self, scene: Scene, who: Combatant, first: Combatant) -> list[int]:
        others = (enemy.id for enemy in self._preferred(scene, who) if enemy.id != first.id)
        return [first.id, *others]

    def _ward(self, scene: Scene, who: Combatant) -> Combatant | None:
        standing = {
            c.name: c for c in scene.fight.lineup if c.status == "active" and not c.opposes(who)
        }
        names = (
            [find(who.sheet.ward, standing) or "", *fitting(who.sheet.ward, standing)]
            if who.sheet.ward
            else []
        )
        return next((standing[name] for name in names if name), None)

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

    # Where

    def _move(
        self,
        scene: Scene,
        who: Combatant,
        target: Combatant | None,
        gambit: Gambit | None,
        orders: Orders,
    ) -> Plan | None:
        footwork = Footwork(self._repertoire, scene, who)
        if orders.to:
            return footwork.to(orders.to[-1])
        if who.sheet.tactic == "guard" and not orders.target:
            ward = self._ward(scene, who)
            return footwork.beside(ward.position) if ward and ward.position else None
        if not (target and gambit and target.position):
            return None
        if (
            not gambit.melee
            and (self.means.shoots(who) or "spell" in gambit.args)
            and within_reach(scene.fight, gambit, who, target)
        ):
            return footwork.keep_away(gambit, target.position)
        return footwork.attack_from(gambit, target)

    def _flee(self, scene: Scene, who: Combatant) -> None:
        board = scene.fight.board
        if board and who.position and to_edge(board, who.position):
            self._do(scene, Footwork(self._repertoire, scene, who).flight())
            who = scene[who.id]
        if who.status == "active" and not (board and who.position and to_edge(board, who.position)):
            self.leave(scene, who)

    def leave(self, scene: Scene, who: Combatant) -> None:
        tell_status(scene, scene.change(who, status="fled"))

    def _face(self, scene: Scene, who: Combatant, facing: str) -> None:
        """The nearest enemy, and of those the one that it is fighting."""
        board, here = board_of(scene.fight), who.position
        if here is None or who.status != "active":
            return
        if facing and self._system.hindrance(who, moving=True):
            return
        if not facing and self._system.can_act(who):
            _, nearest = scene.ground().outlook(who.side).nearest[here]
            danger = nearest.get(who.engaged) or next(iter(nearest.values()), None)
            facing = _towards(board, here, danger) if danger else ""
        if facing and facing != who.facing:
            scene.tell(
                "log.faces", turn_to(scene, who, facing), public=True, direction=label(facing)
            )
