"""Repairing and improving gear after the fight, with the craft that fits it."""

import re
from typing import NamedTuple

from encounters.core.actions import Action
from encounters.core.params import Pick, Someone, Words
from encounters.core.questions import Option, Roll
from encounters.core.spelling import find, fitting, fold
from encounters.core.targets import MOD
from encounters.core.wording import Refusal, label, msg, title
from encounters.systems.dsa.checks import attempt, talent_check, written_check
from encounters.systems.dsa.quality import set_qs
from encounters.systems.dsa.sheet import (
    LAYOUT,
    Armour,
    Context,
    Crafted,
    Fighter,
    Scene,
    Shield,
    Talent,
)


class _Craft(NamedTuple):
    attributes: str
    # Sheets give a talent no group and a piece no material, so both are told by their names.
    talents: str
    pieces: str


_CRAFTS = {
    "woodwork": _Craft(
        "FF/GE/KK",
        "holz|bogenbau|zimmermann|wood|bowyer",
        r"holz|wood|bogen|bow\b|armbrust|stab\b|stock\b|staff|stave|keule|knüppel|club|cudgel",
    ),
    "leatherwork": _Craft("FF/GE/KO", "leder|leather", "leder|leather|fell|pelz|hide|fur\\b"),
    "clothwork": _Craft(
        "KL/FF/FF",
        "stoff|schneider|cloth|tailor",
        "stoff|tuch|kleidung|wams|wattiert|gambeson|robe|cloth|padded|quilted",
    ),
    "metalwork": _Craft("FF/KO/KK", "metall|schmied|metal|smith", ""),
}


def craft_of(piece: Crafted) -> str:
    """One of ours, or the talent that the piece names."""
    if piece.craft:
        named = (
            key for key, craft in _CRAFTS.items() if re.search(craft.talents, fold(piece.craft))
        )
        return find(piece.craft, _CRAFTS) or next(named, piece.craft)
    kinds = (
        ("leatherwork", "clothwork", "woodwork")
        if isinstance(piece, Armour | Shield)
        else ("woodwork",)
    )
    fits = (key for key in kinds if re.search(_CRAFTS[key].pieces, piece.name, re.IGNORECASE))
    return next(fits, "metalwork")


def _talents_for(smith: Fighter, craft: str) -> list[Talent]:
    """The best first."""
    pattern = _CRAFTS[craft].talents if craft in _CRAFTS else re.escape(fold(craft))
    own = (talent for talent in smith.sheet.talents if re.search(pattern, fold(talent.name)))
    return sorted(own, key=lambda talent: -talent.points)


def repair(
    scene: Scene, owner: int, item: str, smith: int | None = None, check: str = "", mod: int = 0
) -> None:
    if scene.fight.phase == "running":
        scene.forbid(msg("blocked.running"))
    quality, crafter = scene.rules.quality, scene[smith or owner]
    slot, piece = LAYOUT.piece(scene[owner].sheet, item)
    if not isinstance(piece, Crafted) or piece.qs is None:
        raise Refusal("dsa.no_qs", gear=piece.name)
    original = piece.qs if piece.qs_original is None else piece.qs_original
    if piece.qs >= max(quality.best, original):
        scene.forbid(msg("dsa.best_qs", gear=piece.name, qs=piece.qs))
    mod += quality.improve_harder * max(0, piece.qs + 1 - original)
    if attempt(scene, _check(scene, crafter, piece, check, mod)):
        sentence = "dsa.repaired" if piece.qs < original else "dsa.improved"
        set_qs(scene, scene[owner], slot.kind, piece, piece.qs + 1, sentence)
    else:
        scene.tell("dsa.not_repaired", crafter, tone="miss", public=crafter.known, gear=piece.name)


def _check(scene: Scene, smith: Fighter, piece: Crafted, typed: str, mod: int) -> Roll[int]:
    """A smith without the craft has no points in it. Three attributes are the GM's own call."""
    craft = craft_of(piece)
    names = [talent.name for talent in _talents_for(smith, craft)]
    subject = re.sub(r"\s*[+\-−]\s*\d+$", "", typed)
    if typed and "/" not in typed and not (find(subject, names) or fitting(subject, names)):
        scene.forbid(msg("dsa.wrong_craft", gear=piece.name, craft=label(craft)))
    if typed or names:
        return written_check(scene, "roll", smith, typed or names[0], mod)
    attributes = _CRAFTS.get(craft, _CRAFTS["metalwork"]).attributes
    untrained = Talent(name=title(label(craft)), attributes=attributes)
    return talent_check(scene.rules, "roll", smith, untrained, -mod)


def _repairable(context: Context) -> list[Option]:
    sheet = context.fight.combatants[context.args["owner"]].sheet
    gear = [(slot, piece) for slot, piece in LAYOUT.gear(sheet) if isinstance(piece, Crafted)]
    return [
        Option(piece.name, f"{piece.name} (QS {piece.qs})", alias=slot.kind)
        for slot, piece in gear
        if piece.qs is not None
    ]


def _most_worn(context: Context) -> str:
    sheet = context.fight.combatants[context.args["owner"]].sheet
    lost = {
        piece.name: (piece.qs_original or piece.qs) - piece.qs
        for _, piece in LAYOUT.gear(sheet)
        if isinstance(piece, Crafted) and piece.qs is not None
    }
    return max(lost, key=lost.__getitem__, default="")


def _crafts(context: Context) -> list[str]:
    owner = context.fight.combatants[context.args["owner"]]
    smith = context.fight.combatants[context.args.get("smith", owner.id)]
    piece = LAYOUT.piece(owner.sheet, context.args["item"])[1]
    assert isinstance(piece, Crafted)
    return [talent.name for talent in _talents_for(smith, craft_of(piece))]


REPAIR = Action(
    "repair",
    repair,
    (
        Someone("owner", positional=True, required=True),
        Pick("item", _repairable, usual=_most_worn, positional=True, required=True),
        Someone("smith", asked=True),
        Words("check", asked=True, suggest=_crafts),
        MOD,
    ),
    section="combatant",
    acts=False,
)
