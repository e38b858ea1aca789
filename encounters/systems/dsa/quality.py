"""QS: gear wears with use."""

from msgspec.structs import replace

from encounters.core.dice import W20, Faces
from encounters.core.questions import Judge, Roll
from encounters.core.wording import label, msg
from encounters.systems.dsa.checks import with_means
from encounters.systems.dsa.sheet import LAYOUT, Crafted, Fighter, Scene, Weapon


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
        set_qs(scene, owner, kind, piece, qs - 1, "dsa.wears")
    scene.append_workings()


def set_qs(scene: Scene, owner: Fighter, kind: str, piece: Crafted, qs: int, sentence: str) -> None:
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
