"""What a 3W6 combatant is made of."""

from typing import Annotated

from msgspec import Meta

from encounters.core import params
from encounters.core.model import sheets
from encounters.core.model.fields import (
    Area,
    Count,
    Graded,
    Initiative,
    Kind,
    Positive,
    Shift,
    Word,
)
from encounters.core.model.sheets import COUNTERS, TRAITS, Gear, Layout, Slot
from encounters.core.model.state import Combatant, Track
from encounters.core.play import scene
from encounters.core.spells import Magic
from encounters.systems.three_d6.rules import Rules

Small = Annotated[int, Meta(ge=0, le=99)]


class Weapon(Gear, frozen=True, kw_only=True):
    rd: Small = 0
    sb: Shift = 0
    ranged: bool = False
    lethal: bool = True
    bonus: Small = 0
    specialisation: Small = 0
    rd_bonus: Shift = 0
    # Whether the ST-Mod counts. Unless stated, it does in melee only.
    uses_st: bool | None = None
    # The counter that each attack takes one from.
    ammo: Word = ""
    deals: tuple[Kind, ...] = ()
    # On a map, in fields: how far a blow goes, and where near, medium and far end for a shot.
    reach: Annotated[int, Meta(ge=1, le=9)] = 1
    ranges: tuple[Count, ...] = ()
    area: Area | None = None
    every: Count = 0
    per_turn: Count = 0
    # What the story says that a hero does with it, such as "hacks at".
    verb: Word = ""


class Spell(Magic, frozen=True, kw_only=True):
    rd: Small = 0
    sb: Shift = 0
    zauberwert: Count | None = None
    bonus: Small = 0
    internal: bool = False
    ignores_defence: bool = False
    harms: bool = True
    lethal: bool = True
    max_targets: Annotated[int, Meta(ge=1, le=99)] | None = None
    rounds: Small = 0
    # A spell that heals does no harm.
    heal: Graded | None = None

    @property
    def wounds(self) -> bool:
        return self.harms and not (self.heal or self.summons)


class Armour(Gear, frozen=True, kw_only=True):
    rs: Small = 0
    tv: Small = 0


class Talent(Gear, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=1, le=99)] = 1


class Sheet(sheets.Sheet, frozen=True, kw_only=True):
    ini: Initiative = "10"
    lp: Positive = 10
    zaeh: Positive = 10
    anw: Count = 10
    manw: Count | None = None
    bk: Small = 0
    bg: Small = 0
    vew: Shift | None = None
    mvew: Shift | None = None
    krw: Shift | None = None
    # Gegner-SG: this one alone, or körperlich with the two that follow.
    sg: Shift | None = None
    sg_mental: Shift | None = None
    sg_widerstand: Shift | None = None
    stae: Count = 10
    kon: Count = 10
    pr: Small | None = None
    tv_magie: Small = 0
    magie_mod: Shift = 0
    fokus: Small = 0
    movement: Small | None = None
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    armour: tuple[Armour, ...] = ()
    talents: tuple[Talent, ...] = ()


class Fighter(Combatant, frozen=True, kw_only=True):
    sheet: Sheet
    origin: Sheet | None = None
    lp: int
    lp_max: int
    zaeh: int
    zaeh_max: int
    # The pools' attack shares, once they have been split.
    bk_attack: int | None = None
    bg_attack: int | None = None
    # The pools that were split in this round.
    has_split: tuple[str, ...] = ()
    # The pools whose attack share has been used since the turn began, and splits that wait for it.
    has_used: tuple[str, ...] = ()
    next_split: tuple[tuple[str, int], ...] = ()


Scene = scene.Scene[Fighter, Rules]
Context = params.Context[Fighter, Rules]

LP = Track("lp", "down")
ZAEH = Track("zaeh", "unconscious")

_WEAPON_KEYS = sheets.keys_beyond(Gear, Weapon)
_SPELL_KEYS = {"spell_rd": "rd", "spell_sb": "sb"}

LAYOUT = Layout(
    Sheet,
    (
        Slot("weapon", "weapons", Weapon, _WEAPON_KEYS),
        Slot("spell", "spells", Spell, _SPELL_KEYS, open=True),
        Slot("armour", "armour", Armour, {"rs": "rs", "tv": "tv"}),
        Slot("talent", "talents", Talent, grade="level"),
        COUNTERS,
        TRAITS,
    ),
)
