"""Which of someone's attacks are worth most against a target, by their exact odds."""

from functools import lru_cache

from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.model.state import Combatant, Fight
from encounters.core.system import System
from encounters.odds import odds


class Ranking:
    """Weighs two combatants alone and unhurt, so that the result holds for every copy of them."""

    def __init__(self, system: System) -> None:
        self.system, self.repertoire = system, system.repertoire()
        self.ranked = lru_cache(maxsize=4096)(self._ranked)
        self.abilities = lru_cache(maxsize=1024)(lambda kind: list(self.repertoire.abilities(kind)))

    def kind(self, who: Combatant) -> Combatant:
        lasting = tuple(held for held in who.conditions if not held.clock)
        return self.system.enlist(
            who.sheet, id=1, name="", wielded=who.wielded, lost=who.lost, conditions=lasting
        )

    def _ranked(self, attacker: Combatant, target: Combatant, plain: bool) -> list[Ability]:
        """Those that can wound, the best first."""
        duel = Fight({1: attacker, 2: replace(target, id=2, side="heroes")}, (1, 2))
        worths = []
        for ability in self.abilities(attacker)[: 1 if plain else None]:
            if not (ability.heals or ability.curse):
                chances = odds(self.system, duel, ability.at(1, 2), force=True)
                if not chances.futile and chances.expected > 0:
                    worths.append((chances.expected / ability.time, ability))
        return [ability for _, ability in sorted(worths, key=lambda pair: -pair[0])]
