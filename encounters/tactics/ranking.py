"""Which of someone's attacks are worth most against a target, by their exact odds."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.model.sheets import Sheet
from encounters.core.model.state import Combatant, Condition, Fight
from encounters.core.system import System
from encounters.odds import odds

# The share of the target's life that giving it a condition is as good as.
_CONDITION_WORTH = Fraction(1, 8)


class Profile(Struct, frozen=True, eq=False):
    """What all have in common who have the same sheet, weapon and lasting conditions."""

    unhurt: Combatant
    # The plain attack with the weapon in hand comes first.
    abilities: list[Ability]
    remedies: list[Ability]
    curses: list[Ability]
    areas: list[Ability]
    shoots: bool


class Ranking:
    """Weighs two combatants alone and unhurt, so that the result holds for every copy of them."""

    def __init__(self, system: System, *, plain: bool = False) -> None:
        """`plain` allows only single attacks with the weapon in hand."""
        self.system, self.repertoire, self.plain = system, system.repertoire(), plain
        self._profile = lru_cache(maxsize=1024)(self._make_profile)
        self._ranked = lru_cache(maxsize=4096)(self._rank)

    def profile(self, who: Combatant) -> Profile:
        lasting = who.conditions and tuple(filter(None, map(_as_in_a_duel, who.conditions)))
        return self._profile(who.sheet, who.wielded, who.lost, lasting)

    def attacks(self, attacker: Profile, target: Combatant) -> Collection[Ability]:
        """Those that can wound, the best first."""
        return self._ranked(attacker, self.profile(target))

    def worth(self, attacker: Profile, target: Combatant, ability: Ability) -> Fraction:
        return self._ranked(attacker, self.profile(target)).get(ability, Fraction())

    def _make_profile(
        self, sheet: Sheet, wielded: str, lost: tuple[str, ...], conditions: tuple[Condition, ...]
    ) -> Profile:
        who = self.system.enlist(
            sheet, id=1, name="", wielded=wielded, lost=lost, conditions=conditions
        )
        abilities = list(self.repertoire.abilities(who))[: 1 if self.plain else None]
        # For a guard, and with no tactic on the sheet, the weapon in hand decides.
        by_weapon = sheet.tactic in (None, "guard")
        return Profile(
            who,
            abilities,
            remedies=[each for each in abilities if each.heals],
            curses=[each for each in abilities if each.curse],
            areas=[each for each in abilities if each.area and not each.heals],
            shoots=not abilities[0].melee if by_weapon else sheet.tactic == "ranged",
        )

    def _rank(self, attacker: Profile, target: Profile) -> dict[Ability, Fraction]:
        duel = Fight({1: attacker.unhurt, 2: replace(target.unhurt, id=2, side="heroes")}, (1, 2))
        worths = []
        for ability in attacker.abilities:
            if not (ability.heals or ability.curse):
                chances = odds(self.system, duel, ability.at(1, 2), force=True)
                life = self.system.tracks[0].of(target.unhurt)[1]
                worth = chances.expected + chances.afflicted * life * _CONDITION_WORTH
                if not chances.futile and worth > 0:
                    worths.append((worth / ability.time, ability))
        return {ability: worth for worth, ability in sorted(worths, key=lambda pair: -pair[0])}


def _as_in_a_duel(held: Condition) -> Condition | None:
    """One that passes counts only if it changes which attack is best."""
    if held.clock and not (held.takes or held.immune):
        return None
    if held.clock or held.source:
        # As if the attacker had caused it, so that it is not tried again.
        return replace(held, clock=None, anchor=None, left=1, source=held.source and 1)
    return held
