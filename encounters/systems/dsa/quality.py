"""QS: gear wears with use, and is repaired or improved after the fight."""

import re

from msgspec.structs import replace

from encounters.core.actions import Action
from encounters.core.dice import W20, Faces
from encounters.core.params import Pick, Someone, Words
from encounters.core.questions import Judge, Option, Roll
from encounters.core.targets import MOD
from encounters.core.wording import Refusal, label, msg
from encounters.systems.dsa.checks import attempt, with_means, written_check
from encounters.systems.dsa.sheet import LAYOUT, Context, Crafted, Fighter, Scene, Weapon

# For someone with no craft on the sheet: the attributes of metalwork, and no points.
_UNSKILLED = "FF/KO/KK"
# Sheets give a talent no group, so a craft is told by its name, in either edition and language.
_CRAFT = re.compile(
    r"bearbeitung|schmied|lederarbeit|bogenbau|schneidern|handwerk|working|smith|bowyer|tailor",
    re.IGNORECASE,
)


class Wears(Judge[bool], frozen=True):
    qs: int

    def verdict(self, faces: Faces) -> bool:
        return faces[0] <= self.qs


def mark_used(scene: Scene, owner: Fighter, weapon: Weapon) -> Fighter:
    """A weapon that was used may wear when the fight ends."""
    owner = scene[owner.id]
    if weapon.name in owner.used:
        return owner
    return scene.change(owner, used=(*owner.used, weapon.name))


def wear(scene: Scene, owner: Fighter, kind: str, piece: Crafted, *, final: bool = True) -> None:
    """W20 at or under the QS costs one, so better gear wears faster."""
    if not (qs := piece.qs):
        return
    # Weapons are rolled for all at once, with no sentence before to say whose they are.
    gear = msg("dsa.owned", gear=piece.name, owner=owner.name) if kind == "weapon" else piece.name
    name = with_means("wear", gear)
    chore = not scene.rules.quality.table_rolls_wear
    if scene.roll(Roll("wear", owner, name, W20, Wears(qs), needed=qs, chore=chore, final=final)):
        _set_qs(scene, owner, kind, piece, qs - 1, "dsa.wears")
    scene.append_workings()


def _set_qs(
    scene: Scene, owner: Fighter, kind: str, piece: Crafted, qs: int, sentence: str
) -> None:
    original = piece.qs if piece.qs_original is None else piece.qs_original
    changed = replace(piece, qs=qs, qs_original=original)
    scene.change(owner, sheet=LAYOUT.slot(kind).put(scene[owner.id].sheet, changed))
    figure = msg("log.change", what=label("qs"), before=piece.qs or 0, after=qs)
    scene.tell(sentence, owner, figure=figure, public=owner.known, gear=piece.name)


def wear_weapons(scene: Scene) -> None:
    for fighter in scene.fight.lineup:
        for weapon in fighter.sheet.weapons:
            if weapon.name in fighter.used:
                wear(scene, fighter, "weapon", weapon)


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
    check = check or next(iter(_crafts_of(crafter)), _UNSKILLED)
    if attempt(scene, written_check(scene, "roll", crafter, check, mod)):
        sentence = "dsa.repaired" if piece.qs < original else "dsa.improved"
        _set_qs(scene, scene[owner], slot.kind, piece, piece.qs + 1, sentence)
    else:
        scene.tell("dsa.not_repaired", crafter, tone="miss", public=crafter.known, gear=piece.name)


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


def _crafts_of(smith: Fighter) -> list[str]:
    return [talent.name for talent in smith.sheet.talents if _CRAFT.search(talent.name)]


def _crafts(context: Context) -> list[str]:
    return _crafts_of(context.fight.combatants[context.args.get("smith", context.args["owner"])])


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
