"""What a DSA combatant is made of. A value left at None is worked out by the edition's formula."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from encounters.core import params
from encounters.core.map.board import Cell
from encounters.core.model import sheets
from encounters.core.model.fields import (
    Area,
    Count,
    Damage,
    Graded,
    Initiative,
    Kind,
    Positive,
    Shift,
    Word,
)
from encounters.core.model.sheets import COUNTERS, TRAITS, Gear, Layout, Reserve, Slot
from encounters.core.model.state import Combatant, Track
from encounters.core.model.vocabulary import AREA, MELEE, MISSILE, Kinds
from encounters.core.play import scene
from encounters.core.spells import Magic
from encounters.systems.dsa.rules import Rules, Species, WeaponType

ATTRIBUTES = ("mu", "kl", "in", "ch", "ff", "ge", "ko", "kk")

Size = Literal["tiny", "small", "medium", "large", "huge"]
Qs = Annotated[int, Meta(ge=0, le=99)]


class Crafted(Gear, frozen=True, kw_only=True):
    """Gear that has a quality. Without a QS, as claws and hide are, it never wears."""

    qs: Qs | None = None
    # What the QS was before any wear or improvement.
    qs_original: Qs | None = None
    # What repairs it: wood, leather, cloth, metal, or a talent. Otherwise its name tells.
    craft: Word = ""


class Weapon(Crafted, frozen=True, kw_only=True, dict=True):
    tp: Damage = "1W6"
    at: Shift | None = None
    pa: Shift | None = None
    fk: Shift | None = None
    reach: Annotated[int, Meta(ge=1, le=2)] = 1
    type: WeaponType = "other"
    # Added to the defender's parry and dodge. Unless stated, they follow from the type.
    vs_parry: Shift | None = None
    vs_dodge: Shift | None = None
    parries: bool = True
    # KtW in DSA 5 and TaW in DSA 4.1.
    ktw: Shift = 6
    lead: Literal["ge", "kk", "ge/kk"] = "ge/kk"
    at_share: Shift | None = None
    at_mod: Shift = 0
    pa_mod: Shift = 0
    # DSA 4.1: what the technique adds to BE, so -2 for BE−2.
    ebe: Shift = 0
    # Where each range band ends, in Schritt.
    ranges: tuple[Count, ...] = ()
    load_with: Literal["fk", "mu", "kl", "in", "ch", "ff", "ge", "ko", "kk"] = "fk"
    load_mod: Shift = 0
    # The counter that each attack takes one from.
    ammo: Word = ""
    deals: tuple[Kind, ...] = ()
    area: Area | None = None
    every: Count = 0
    per_turn: Count = 0
    # What the story says that a hero does with it, such as "hacks at".
    verb: Word = ""

    @cached_property
    def ranged(self) -> bool:
        return self.fk is not None or self.type in ("shot", "thrown")

    @cached_property
    def kinds(self) -> Kinds:
        return AREA if self.area else MISSILE if self.ranged else MELEE, *self.deals


class Armour(Crafted, frozen=True, kw_only=True):
    rs: Qs = 0
    stein: Annotated[float, Meta(ge=0, le=999)] = 0.0
    be: Qs = 0
    worn: bool = True
    # A helmet or a hide, which stays on when the suit is changed.
    adds: bool = False


class Shield(Crafted, frozen=True, kw_only=True):
    # The base parry value, to which the QS is added.
    pa: Shift | None = None
    bonus: Shift = 0
    ktw: Shift = 6
    worn: bool = True


class Talent(Gear, frozen=True, kw_only=True):
    points: Shift = 0
    attributes: Word = "FF/KO/KK"


class Spell(Magic, frozen=True, kw_only=True):
    """A spell or a liturgy."""

    attributes: Word = "KL/IN/CH"
    fw: Shift = 0
    # In actions.
    time: Annotated[int, Meta(ge=1, le=99)] = 1
    against: Literal["none", "sk", "zk", "mr"] = "none"
    harm: Graded | None = None
    heal: Graded | None = None
    rounds: Graded | None = None
    pierces: bool = False


class Sheet(sheets.Sheet, frozen=True, kw_only=True, dict=True):
    ini: Initiative | None = None
    lep: Positive | None = None
    aw: Shift | None = None
    # A beast's one value for every defence, which does not sink with use.
    vw: Shift | None = None
    gs: Qs | None = None
    mu: Count = 10
    kl: Count = 10
    in_: Count = field(default=10, name="in")
    ch: Count = 10
    ff: Count = 10
    ge: Count = 10
    ko: Count = 10
    kk: Count = 10
    asp: Count | None = None
    kap: Count | None = None
    schips: Count | None = None
    sk: Shift | None = None
    zk: Shift | None = None
    mr: Shift | None = None
    species: Species = "human"
    size: Size = "medium"
    lep_bonus: Shift = 0
    painless: bool = False
    # Zäher Hund, Eisern and Glasknochen.
    tough: bool = False
    iron: bool = False
    brittle: bool = False
    # The manoeuvres that it is trained in, as `with=` takes them. Its tactic weighs these.
    manoeuvres: tuple[Word, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    shields: tuple[Shield, ...] = ()
    spells: tuple[Spell, ...] = ()
    talents: tuple[Talent, ...] = ()

    @cached_property
    def worn_armour(self) -> tuple[Armour, ...]:
        return tuple(piece for piece in self.armour if piece.worn)

    @cached_property
    def be(self) -> int:
        return sum(piece.be for piece in self.worn_armour)

    @cached_property
    def shield(self) -> Shield | None:
        """The one on the arm."""
        return next((shield for shield in self.shields if shield.worn), None)

    @cached_property
    def has_gaps(self) -> bool:
        """Whether an import has left open any of the numbers for a blow."""
        return any(each.missing for each in (self, *self.weapons, *self.armour, *self.shields))

    def attribute(self, key: str) -> int:
        return int(getattr(self, "in_" if key == "in" else key))


class Casting(Struct, frozen=True):
    """A spell that takes several actions, and how many it has had."""

    spell: str
    targets: tuple[int, ...]
    mod: int
    done: int
    # Whether the caster's turn has begun and has not yet gone on with it.
    rests: bool = False
    pay: int = 0
    # For an area: whom it catches is settled with the last action.
    aim: Cell | None = None


class Fighter(Combatant, frozen=True, kw_only=True):
    sheet: Sheet
    origin: Sheet | None = None
    lep: int
    lep_max: int
    # What a dying hero has lost beyond the last LeP, and the rounds until death is due.
    below_zero: int = 0
    rounds_to_live: int | None = None
    wounds: int = 0
    casting: Casting | None = None
    # Parries and dodges in this round.
    defences: int = 0
    # Weapons, by name. Each round with a failed try at loading one is listed once.
    loaded: tuple[str, ...] = ()
    failed_loads: tuple[str, ...] = ()
    last_failed_load: Literal["this_round", "last_round"] | None = None
    used: tuple[str, ...] = ()
    # Whether its last attack was a shot or a spell, and so put it in no melee.
    from_afar: bool = False
    # In this turn.
    sprinting: bool = False
    struck_by: tuple[int, ...] = ()
    # Those of them whose blow was for the sprint.
    outran: tuple[int, ...] = ()

    def with_gear_renamed(self, renamings: Mapping[str, Mapping[str, str]]) -> Self:
        weapons, spells = renamings.get("weapon", {}), renamings.get("spell", {})
        lists = {
            key: tuple(weapons.get(name, name) for name in getattr(self, key))
            for key in ("loaded", "failed_loads", "used")
        }
        casting = self.casting
        if casting and casting.spell in spells:
            casting = replace(casting, spell=spells[casting.spell])
        return replace(self, casting=casting, **lists)


Scene = scene.Scene[Fighter, Rules]
Context = params.Context[Fighter, Rules]

SCHIPS, HERO_SCHIPS = "Schips", 3
LEP = Track("lep", "down")

_WEAPON_KEYS = {"qs": "qs"} | sheets.keys_beyond(Crafted, Weapon)
_ARMOUR_KEYS = {"rs": "rs", "armour_qs": "qs", "stein": "stein", "be": "be"}
_SHIELD_KEYS = {"shield": "pa", "shield_qs": "qs", "shield_bonus": "bonus", "shield_ktw": "ktw"}

LAYOUT = Layout(
    Sheet,
    (
        Slot("weapon", "weapons", Weapon, _WEAPON_KEYS),
        Slot("armour", "armour", Armour, _ARMOUR_KEYS),
        Slot("shield", "shields", Shield, _SHIELD_KEYS, name_key="shield_name"),
        Slot("spell", "spells", Spell, open=True),
        Slot("talent", "talents", Talent, grade="points"),
        COUNTERS,
        TRAITS,
    ),
    {
        "asp": Reserve(name="AsP", rests=True),
        "kap": Reserve(name="KaP", rests=True),
        "schips": Reserve(name=SCHIPS),
    },
)
