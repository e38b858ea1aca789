"""How a 3W6 combatant fights in a simulation."""

from collections.abc import Iterator, Mapping

from encounters.core.actions import Action, Plan
from encounters.core.mechanics.hands import DISARMED
from encounters.systems.three_d6.pools import POOLS, SPLIT, shares
from encounters.systems.three_d6.sheet import Fighter, Scene


def attacks(actions: Mapping[str, Action], fighter: Fighter, target: Fighter) -> Iterator[Plan]:
    spares = () if fighter.has(DISARMED) or fighter.lost else fighter.sheet.weapons
    # Named even if in hand now, since another target may have called for another by then.
    names = sorted((each.name for each in spares), key=lambda name: name != fighter.wielded)
    for weapon in [{"weapon": name} for name in names] if len(names) > 1 else [{}]:
        yield Plan(actions["attack"], fighter.id, {"target": target.id, **weapon})
        for count in (2, 3):
            args = {"target": (target.id,), "count": str(count), **weapon}
            yield Plan(actions["multiattack"], fighter.id, args)
    for spell in fighter.sheet.spells:
        if spell.wounds and (spell.zauberwert is not None or fighter.sheet.manw is not None):
            yield Plan(actions["cast"], fighter.id, {"target": (target.id,), "spell": spell.name})


def split_pools(scene: Scene, fighter: Fighter) -> None:
    """Everything on attack while unshaken, half on defence once half the LP are gone."""
    bold = 2 * fighter.lp > fighter.lp_max
    for pool in POOLS:
        size = getattr(fighter.sheet, pool)
        attack = size if bold else size // 2
        if (
            size
            and attack != shares(scene.rules, fighter, pool)[0]
            and pool not in fighter.has_split
        ):
            Plan(SPLIT, fighter.id, {pool: attack}).perform(scene)
