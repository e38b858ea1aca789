"""Weapons and spells that can be used only once in some rounds, or only so often in a turn."""

from typing import Protocol

from encounters.core.model.state import Combatant, F, Fight, Use
from encounters.core.play.scene import Scene
from encounters.core.wording import Msg, msg


class Limited(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def every(self) -> int: ...
    @property
    def per_turn(self) -> int: ...


def _last_use(who: Combatant, piece: Limited) -> Use | None:
    return next((use for use in who.uses if use.name == piece.name), None)


def _times_in(who: Combatant, piece: Limited, round_: int) -> int:
    last = _last_use(who, piece)
    return last.times if last and last.round == round_ else 0


def ready_in(fight: Fight[F], who: Combatant, piece: Limited) -> int:
    """The round, if that is still to come."""
    last = _last_use(who, piece)
    return last.round + piece.every if last and last.round + piece.every > fight.round else 0


def unready(fight: Fight[F], who: Combatant, piece: Limited, times: int = 1) -> Msg | None:
    if not (most := 1 if piece.every else piece.per_turn):
        return None
    if round_ := ready_in(fight, who, piece):
        return msg("blocked.not_ready", what=piece.name, round=round_)
    if _times_in(who, piece, fight.round) + times > most:
        return msg("blocked.per_turn", what=piece.name, most=most)
    return None


def check_ready(scene: Scene[F], who: F, piece: Limited, times: int = 1) -> None:
    if reason := unready(scene.fight, who, piece, times):
        scene.forbid(reason)


def count_use(scene: Scene[F], who: F, piece: Limited, times: int = 1) -> None:
    if (piece.every or piece.per_turn) and scene.fight.phase == "running":
        who, round_ = scene[who.id], scene.fight.round
        use = Use(piece.name, round_, _times_in(who, piece, round_) + times)
        scene.change(who, uses=(*(each for each in who.uses if each.name != piece.name), use))
