"""Which weapon or spell a tactic uses against whom."""

from encounters.core.abilities import Ability
from encounters.core.mechanics.counters import find_counter
from encounters.core.model.state import Combatant
from encounters.core.play.scene import Scene
from encounters.tactics.moves import within_reach
from encounters.tactics.ranking import Ranking


class Means:
    def __init__(self, ranking: Ranking, *, plain: bool) -> None:
        """Everyone is weighed as they were when it first saw them. `plain` allows only attacks."""
        self._scales, self._system, self._plain = ranking, ranking.system, plain
        self._kinds: dict[int, Combatant] = {}
        self._ranked: dict[tuple[int, int], list[Ability]] = {}
        self._spells: dict[int, list[Ability]] = {}
        self._shoots: dict[int, bool] = {}
        # For the pairs between whom there is never anything to choose.
        self._only: dict[tuple[int, int], Ability] = {}

    def kind(self, who: Combatant) -> Combatant:
        if who.id not in self._kinds:
            self._kinds[who.id] = self._scales.kind(who)
        return self._kinds[who.id]

    def attacks(self, who: Combatant, target: Combatant) -> list[Ability]:
        """Those that can wound, the best first."""
        ranked = self._ranked.get(pair := (who.id, target.id))
        if ranked is None:
            ranked = self._scales.ranked(self.kind(who), self.kind(target), self._plain)
            self._ranked[pair] = ranked
        return ranked

    def spells(self, who: Combatant) -> list[Ability]:
        """Those that are no attack."""
        if who.id not in self._spells:
            abilities = () if self._plain else self._scales.abilities(self.kind(who))
            self._spells[who.id] = [each for each in abilities if each.heals or each.curse]
        return self._spells[who.id]

    def affords(self, who: Combatant, ability: Ability) -> bool:
        if ability.price is None:
            return True
        stock = find_counter(self._system.layout, who, ability.price[0])
        return stock is not None and stock.value >= ability.price[1]

    def _named(self, who: Combatant, name: str) -> Ability:
        return next(each for each in self._scales.abilities(self.kind(who)) if each.name == name)

    def ability(
        self, scene: Scene, who: Combatant, target: Combatant, using: str
    ) -> Ability | None:
        if using:
            return self._named(who, using)
        if only := self._only.get((who.id, target.id)):
            return only
        attacks = self.attacks(who, target)
        if len(attacks) == 1 and not (attacks[0].price or self.spells(who)):
            self._only[who.id, target.id] = attacks[0]
        return self._best(scene, who, target, attacks)

    def _best(
        self, scene: Scene, who: Combatant, target: Combatant, attacks: list[Ability]
    ) -> Ability | None:
        attacks = [each for each in attacks if self.affords(who, each)]
        curses = (
            g
            for g in self.spells(who)
            if g.curse and not target.has(g.curse) and self.affords(who, g)
        )
        curse = next(curses, None)
        if curse and not any("spell" in each.args for each in attacks):
            return curse
        if self.shoots(who):
            attacks.sort(key=lambda each: each.melee)
        elif attacks and attacks[0].melee and self._is_far(scene, who, target, attacks[0]):
            # Rather a shot now than a turn spent running.
            attacks.sort(key=lambda each: not within_reach(scene.fight, each, who, target))
        return next(iter(attacks), None)

    def shoots(self, who: Combatant) -> bool:
        """For a guard, and with no tactic on the sheet, that goes by the weapon in hand."""
        if who.id not in self._shoots:
            tactic, held = who.sheet.tactic, self._scales.abilities(self.kind(who))[0]
            self._shoots[who.id] = (
                not held.melee if tactic in (None, "guard") else tactic == "ranged"
            )
        return self._shoots[who.id]

    def _is_far(self, scene: Scene, who: Combatant, target: Combatant, ability: Ability) -> bool:
        board, here, there = scene.fight.board, who.position, target.position
        return bool(
            board and here and there and board.distance(here, there) > (ability.reach or 0) + 2
        )
