"""Which weapon or spell a tactic uses against whom."""

from typing import NoReturn

from msgspec.structs import replace

from encounters.core.abilities import Ability
from encounters.core.actions import Plan
from encounters.core.mechanics.cooldowns import unready
from encounters.core.mechanics.counters import find_counter
from encounters.core.mechanics.resistances import is_immune
from encounters.core.model.state import Combatant, Fight
from encounters.core.play.scene import Scene
from encounters.core.system import System
from encounters.core.wording import Refusal
from encounters.tactics.moves import within_reach
from encounters.tactics.ranking import Ranking

# From more fields beyond its reach than this, a melee attack costs a turn of running.
_WALK = 2


def best_ability(
    ranking: Ranking, fight: Fight, who: Combatant, target: Combatant, using: str
) -> Ability | None:
    own = ranking.profile(who)
    if using:
        return next(each for each in own.abilities if each.name == using)
    attacks = [
        each for each in ranking.attacks(own, target) if can_use(ranking, fight, who, each, target)
    ]
    if own.areas and who.position:
        # On a map, an area is weighed by all that it catches.
        attacks = [each for each in attacks if not each.area] or attacks
    if own.curses and not any("spell" in each.args for each in attacks):
        for curse in own.curses:
            held = curse.curse
            is_of_use = held and not (target.has(held.name) or is_immune(target, held))
            if is_of_use and can_use(ranking, fight, who, curse, target):
                return curse
    if len(attacks) < 2:
        return attacks[0] if attacks else None
    if own.shoots:
        return min(attacks, key=lambda each: each.melee)
    if attacks[0].melee and is_far(fight, who, target, attacks[0]):
        return min(attacks, key=lambda each: not within_reach(fight, each, who, target))
    return attacks[0]


def is_ready(ranking: Ranking, fight: Fight, who: Combatant, ability: Ability) -> bool:
    is_spent = who.uses and ability.means and unready(fight, who, ability.means)
    return not is_spent and _affords(ranking, who, ability)


def can_use(
    ranking: Ranking, fight: Fight, who: Combatant, ability: Ability, target: Combatant
) -> bool:
    """Once they are in reach and in sight. A single attack is open to anyone who has it ready."""
    if not is_ready(ranking, fight, who, ability):
        return False
    if ability.action.verb == "attack":
        return True
    if who.position:
        fight = replace(fight, combatants=fight.combatants | {who.id: replace(who, position=None)})
    return is_allowed(ranking.system, fight, ability.at(who.id, target.id))


class _Asked(Exception):
    pass


class _Silent:
    def _stop(self, _: object) -> NoReturn:
        raise _Asked

    roll = choose = fill = _stop


def is_allowed(system: System, fight: Fight, plan: Plan) -> bool:
    """Whether the rules let it get as far as its first die."""
    scene = _Trial(system, fight, _Silent())
    try:
        plan.perform(scene)
    except _Asked:
        pass
    except Refusal:
        return False
    return True


class _Trial(Scene):
    looks_ahead = True


def _affords(ranking: Ranking, who: Combatant, ability: Ability) -> bool:
    if ability.price is None:
        return True
    counter, amount = ability.price
    stock = find_counter(ranking.system.layout, who, counter)
    return stock is not None and stock.value >= amount


def is_far(fight: Fight, who: Combatant, target: Combatant, ability: Ability) -> bool:
    return (fight.distance(who, target) or 0) > (ability.reach or 0) + _WALK
