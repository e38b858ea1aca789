"""Asking for the numbers that an import could not supply, at the moment they are needed."""

from collections.abc import Iterator

from typing_extensions import TypeVar

from encounters.core.model.fields import fields, written
from encounters.core.model.sheets import Filled, Gear, Layout, edit
from encounters.core.model.state import Combatant, F, Fight
from encounters.core.play.scene import OutsideWrite, Scene
from encounters.core.wording import Msg, Refusal, Text, label, msg, say

G = TypeVar("G", bound=Gear)


def complete_sheet(scene: Scene[F], who: F, *keys: str) -> F:
    """Ask for those of `keys` that the sheet lacks."""
    who = scene[who.id]
    if not who.sheet.missing:
        return who
    return scene.change(who, sheet=_filled(scene, who, who.sheet, "", "", keys))


def complete_gear(scene: Scene[F], who: F, kind: str, piece: G, *keys: str) -> G:
    """The piece with those of `keys` that it lacked."""
    if not piece.missing:
        return piece
    piece = _filled(scene, who, piece, kind, piece.name, keys)
    scene.change(who, sheet=scene.system.layout.slot(kind).put(scene[who.id].sheet, piece))
    return piece


def require_numbers(layout: Layout, fight: Fight) -> None:
    """For a simulation, which can ask nobody. It names all that blows will call for at once."""
    lacking: dict[str, Msg] = {}
    for who in (who for who in fight.lineup if who.status == "active"):
        if gaps := tuple(_in_use(layout, who)):
            lacking.setdefault(
                who.entry or who.name, msg("error.gaps_of", name=who.name, what=gaps)
            )
    if lacking:
        raise Refusal("error.gaps", who="\n".join(map(say, lacking.values())))


def _in_use(layout: Layout, who: Combatant) -> Iterator[Text]:
    yield from (label(key) for key in who.sheet.missing if key not in layout.reserves)
    held = layout.slot("weapon").main(who.sheet, who.wielded)
    for _, piece in layout.gear(who.sheet):
        if piece.missing and (piece is held or getattr(piece, "worn", False)):
            yield msg("error.gaps_on", gear=piece.name, keys=tuple(map(label, piece.missing)))


def _filled(
    scene: Scene[F], who: F, record: Filled, kind: str, gear: str, keys: tuple[str, ...]
) -> Filled:
    for key in [key for key in record.missing if key in keys]:
        field = fields(type(record))[key]
        record = edit(record, key, scene.fill(who, gear, field))
        value = written(getattr(record, field.attribute))
        scene.writes.append(OutsideWrite("number", who.entry, (kind, gear, key, value)))
        scene.reckon(msg("log.filled", gear=gear or who.name, key=label(key), value=value))
    return record
