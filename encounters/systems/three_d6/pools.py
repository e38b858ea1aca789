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
    if not (size := getattr(fighter.sheet, pool)):
        return 0, 0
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
        waiting = dict(fighter.next_split)
        if attack != waiting.pop(pool, shares(scene.rules, fighter, pool)[0]):
            if pool in fighter.has_split:
                scene.forbid(msg("3w6.split_once", name=fighter.name, pool=label(pool)))
            scene.change(fighter, has_split=(*fighter.has_split, pool))
        # No point counts twice.
        waits = pool in fighter.has_used and attack != shares(scene.rules, fighter, pool)[0]
        scene.change(
            fighter, next_split=tuple((waiting | {pool: attack} if waits else waiting).items())
        )
        if waits:
            _tell(scene, "3w6.split_waits", fighter, pool, attack)
        else:
            _divide(scene, fighter, pool, attack)
        fighter = scene[fighter.id]


def _divide(scene: Scene, fighter: Fighter, pool: str, attack: int) -> None:
    _tell(scene, "3w6.splits", scene.change(fighter, **{f"{pool}_attack": attack}), pool, attack)


def _tell(scene: Scene, key: str, fighter: Fighter, pool: str, attack: int) -> None:
    figure = msg("3w6.shares", attack=attack, defence=max(0, getattr(fighter.sheet, pool) - attack))
    scene.tell(key, fighter, figure=figure, public=fighter.known, pool=label(pool))


def draw_on(scene: Scene, fighter: Fighter, pool: str) -> int:
    """The attack share, which is bound from now until its owner's next turn starts."""
    attack = shares(scene.rules, fighter, pool)[0]
    if attack and pool not in fighter.has_used and scene.fight.phase == "running":
        scene.change(fighter, has_used=(*fighter.has_used, pool))
    return attack


def renew(scene: Scene, fighter: Fighter) -> None:
    if fighter.has_used:
        scene.change(fighter, has_used=(), next_split=())
        for pool, attack in fighter.next_split:
            _divide(scene, fighter, pool, attack)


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
