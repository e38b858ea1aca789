"""What goes for attacks in any system: whom one may strike, and with what."""

from collections.abc import Callable
from typing import Any

from encounters.core.areas import Aim, Targets
from encounters.core.mechanics.cooldowns import unready
from encounters.core.mechanics.hands import UNARMED, is_bare
from encounters.core.model.state import F
from encounters.core.params import Context, Number, Pick, Someone
from encounters.core.play.scene import Scene
from encounters.core.questions import Option
from encounters.core.wording import label, msg


def carried(kind: str) -> Callable[[Context], list[Option]]:
    """The actor's gear of one kind, as options."""

    def options(context: Context) -> list[Option]:
        held = context.system.layout.slot(kind).on(context.actor.sheet)
        return [Option(piece.name, piece.name) for piece in held]

    return options


def _means(context: Context) -> list[Option]:
    """The actor's weapons, and bare hands, which anyone has."""
    weapons: Any = context.system.layout.slot("weapon").on(context.actor.sheet)
    options = [
        Option(
            each.name,
            each.name,
            blocked=unready(context.fight, context.actor, each),
            alias=UNARMED if is_bare(each.name) else "",
        )
        for each in weapons
    ]
    listed = any(option.alias for option in options)
    return options if listed else [*options, Option(UNARMED, label(UNARMED))]


TARGET = Someone("target", positional=True, required=True, enemy=True)
# For the plain attack, which may fill an area.
AIMED = (
    Aim("aim", of="weapon"),
    Targets("target", positional=True, required=True, unless="aim", enemy=True),
)


def _in_hand(context: Context) -> str:
    weapon = context.system.layout.slot("weapon").main(context.actor.sheet, context.actor.wielded)
    return weapon.name if weapon else UNARMED


WEAPON = Pick("weapon", _means, key="w", usual=_in_hand)
MOD = Number("mod", least=-99, most=99, nudge="+-")
EXTRA = Number("extra", least=-99, most=99, key="x", dice=True)


def candidates(context: Context, param: Someone) -> list[int]:
    """Whom it makes sense to name."""
    fight = context.fight
    if not param.enemy:
        return list(fight.order)
    if param.friend and param.friend(context):
        friends = (who for who in fight.lineup if not who.opposes(context.actor))
        return [who.id for who in friends if who.status not in ("dead", "fled")]
    return [who.id for who in fight.enemies(context.actor)]


def check_target(scene: Scene[F], attacker: F, target: F) -> None:
    if scene[attacker.id].engaged != target.id:
        scene.change(attacker, engaged=target.id)
    if target.id == attacker.id:
        scene.forbid(msg("blocked.oneself", name=attacker.name))
    elif target.arrives:
        scene.forbid(msg("blocked.not_arrived", name=target.name, round=target.arrives))
    elif target.status in ("down", "dead", "fled"):
        scene.forbid(msg("blocked.status", name=target.name, status=label(target.status)))
