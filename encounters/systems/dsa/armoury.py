"""Changing armour in play, and taking over gear."""

from collections.abc import Mapping

from msgspec.structs import replace

from encounters.core.mechanics.sightings import stem_of
from encounters.core.model.sheets import Gear, Shelf, edit
from encounters.core.wording import Msg, msg
from encounters.systems.dsa import values
from encounters.systems.dsa.rules import Rules
from encounters.systems.dsa.sheet import LAYOUT, Fighter, Scene, Sheet, Shield, Weapon

# What a weapon's line on the sheet says of whoever wields it.
_SKILL = ("at", "pa", "fk", "ktw", "at_share")


def refit(
    rules: Rules, before: Sheet, after: Sheet, typed: Mapping[str, str], shelf: Shelf
) -> Sheet:
    if "armour" in typed and after.armour and after.armour[0].worn:
        after = _put_on(before, after, shelf)
    shift = values.weighed_down(rules, before) - values.weighed_down(rules, after)
    # A weight that was only unknown was in the stated value all along.
    if shift and not any(
        "stein" in piece.missing for piece in before.worn_armour if piece.name in _names(after)
    ):
        for key in {"aw", "vw"} - typed.keys():
            if (stated := getattr(before, key)) is not None and getattr(after, key) is not None:
                after = edit(after, key, max(-99, min(99, stated + shift)))
    return after


def _names(sheet: Sheet) -> set[str]:
    return {piece.name for piece in sheet.worn_armour}


def _put_on(before: Sheet, after: Sheet, shelf: Shelf) -> Sheet:
    """A suit replaces the worn one, which is then carried. A piece of one's own naming adds."""
    slot, known = LAYOUT.slot("armour"), {piece.name for piece in before.armour}
    pieces = [
        piece
        if piece.name in known or slot.listed(piece.name, shelf)
        else replace(piece, adds=True)
        for piece in after.armour
    ]
    named = [piece for piece in pieces if piece is pieces[0] or piece.name not in known]
    suit = next((piece for piece in named if not piece.adds), None)
    kept = (
        each if each.adds or suit in (None, each) else replace(each, worn=False) for each in pieces
    )
    return replace(after, armour=tuple(kept))


def receive(scene: Scene, fighter: Fighter, piece: Gear) -> None:
    """Armour and shields are carried. With a weapon, the skill is that of its new owner."""
    sheet = fighter.sheet
    if not isinstance(piece, Weapon):
        slot = LAYOUT.slot("shield" if isinstance(piece, Shield) else "armour")
        scene.change(fighter, sheet=slot.put(sheet, edit(piece, "worn", False)))
        return
    alike = [each for each in sheet.weapons if each.ranged == piece.ranged]
    model = next(
        (each for each in alike if each.name == stem_of(piece.name)), alike[0] if alike else None
    )
    if model:
        piece = replace(piece, **{key: getattr(model, key) for key in _SKILL})
        scene.reckon(msg("dsa.skill_as", gear=model.name), of=fighter)
    else:
        scene.reckon(msg("dsa.skill_kept"), of=fighter)
    weapons = *(sheet.weapons or [values.in_hand(fighter)]), piece
    scene.change(fighter, sheet=replace(sheet, weapons=weapons))


def doubts(sheet: Sheet) -> list[Msg]:
    suits = tuple(
        piece.name for piece in sheet.worn_armour if not piece.adds and piece.rs + (piece.qs or 0)
    )
    return [msg("dsa.several_suits", names=suits)] if len(suits) > 1 else []
