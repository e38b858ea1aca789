"""BK and BG: pools that are split between attack and defence (8.2.2)."""

from encounters.core.actions import Action
from encounters.core.params import Pick
from encounters.core.questions import Option
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.three_d6.rules import Rules
from encounters.systems.three_d6.sheet import Context, Fighter, Scene

POOLS = ("bk", "bg")


def shares(rules: Rules, fighter: Fighter, pool: str) -> tuple[int, int]:
    """The attack share and the defence share."""
    size = getattr(fighter.sheet, pool)
    attack = fighter.bk_attack if pool == "bk" else fighter.bg_attack
    if attack is None:
        attack = (size + (rules.odd_pool_point == "attack")) // 2
    attack = min(attack, size)
    return attack, size - attack


def split(scene: Scene, fighter: Fighter, **attack_shares: int) -> None:
    if not attack_shares:
        raise Refusal("3w6.split_what")
    for pool, attack in attack_shares.items():
        size = getattr(fighter.sheet, pool)
        if attack > size:
            raise Refusal("3w6.pool_size", name=fighter.name, pool=label(pool), size=size)
        changed = attack != shares(scene.rules, fighter, pool)[0]
        if changed and pool in fighter.has_split:
            scene.forbid(msg("3w6.split_once", name=fighter.name, pool=label(pool)))
        has_split = (*fighter.has_split, pool) if changed else fighter.has_split
        fighter = scene.change(fighter, has_split=has_split, **{f"{pool}_attack": attack})
        figure = msg("3w6.shares", attack=attack, defence=size - attack)
        scene.tell("3w6.splits", fighter, figure=figure, public=fighter.known, pool=label(pool))


def _share(pool: str) -> Pick:
    def options(context: Context) -> list[Option]:
        size = getattr(context.actor.sheet, pool)
        return [
            Option(str(n), msg("3w6.share", attack=n, defence=size - n), str(n) if n < 10 else "")
            for n in range(size + 1)
        ]

    def has_pool(context: Context) -> bool:
        return bool(getattr(context.actor.sheet, pool))

    return Pick(pool, options, numeric=True, asked=has_pool)


def _no_pool(fighter: Fighter) -> Msg | None:
    return None if fighter.sheet.bk or fighter.sheet.bg else msg("3w6.no_pool", name=fighter.name)


SPLIT = Action("split", split, tuple(map(_share, POOLS)), key="p", hotkey="p", blocked=_no_pool)
