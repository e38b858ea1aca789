"""The plain export, `<helden>`.

It stores standard gear by name only. The numbers come from what the player changed, then from
the GM's gear list, and are otherwise marked as missing.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bestiary.entry import HERO
from bestiary.formats import dsa, training
from bestiary.formats.findings import Found, Skipped
from bestiary.formats.helden import terms
from bestiary.formats.helden.held import TECHNIQUES, Held, Technique, value_of
from bestiary.formats.reference import Reference
from encounters.core.dice import Dice, round_half_up
from encounters.core.wording import Msg, msg
from encounters.systems.dsa import original
from encounters.systems.dsa.sheet import LAYOUT, Armour, Sheet, Shield, Weapon

# Pieces that are worn with a suit, and not in its place.
_EXTRA = re.compile(
    r"schiene|helm|haube|hut\b|kappe|stiefel|hose|beinling|handschuh|kragen|schulter|arm\b(?<!halbarm)"
    r"|unterzeug|schurz|schaller|morion",
    re.I,
)


def hero(reference: Reference, element: Element) -> Found | Skipped:
    held = Held(element)
    race = "".join(each.get("name", "").rpartition(".")[2] for each in held.all("rasse"))
    attributes = {key: held.attribute(name) for key, name in terms.ATTRIBUTES.items()}
    sheet = replace(Sheet(species=terms.species(race)), **attributes)
    rules, kit = dsa.book_rules(reference, "4.1"), Kit(held, reference)
    gs = original.gs(rules, sheet)
    sheet = replace(
        sheet,
        lep=round_half_up(2 * sheet.ko + sheet.kk, 2) + held.attribute("Lebensenergie"),
        ini=str(Dice(1, 6, held.base("ini") + held.bonus(Kampfreflexe=4, Kampfgespür=2))),
        gs=gs + held.bonus(Flink=1, Behäbig=-1, Kleinwüchsig=-1, Lahm=-1),
        weapons=tuple(kit.weapons()),
        armour=tuple(kit.armour()),
        shields=tuple(kit.shields()),
        mr=original.resistance(rules, sheet, "mr") + held.extra("Magieresistenz"),
        asp=_asp(held, sheet),
        kap=max(0, held.extra("Karmaenergie")) or None,
    )
    items = held.all("gegenstand")
    stock = ((item.get("name", ""), terms.number(item.get("anzahl", "1"))) for item in items)
    sheet = training.with_ammunition(sheet, (it for it in stock if training.is_ammunition(it[0])))
    remarks = [*kit.remarks(), Msg("assumed.other_items")]
    if any(item.find("Wesen") is not None for item in items):
        remarks.append(Msg("assumed.no_pets"))
    sheet, notes = held.learning().onto(rules, sheet, remarks)
    return dsa.finish(HERO, held.name, sheet, remarks, notes)


def _asp(held: Held, sheet: Sheet) -> int | None:
    """Every hero has the element, so the gift has to be told from something else."""
    if not (held.all("zauber") or held.bonus(Vollzauberer=1, Halbzauberer=1, Viertelzauberer=1)):
        return None
    charisma = sheet.ch * (1 + held.bonus(Gefäß_der_Sterne=1))
    return max(0, round_half_up(sheet.mu + sheet.in_ + charisma, 2) + held.extra("Astralenergie"))


class Piece(NamedTuple):
    """Something in use: its name in the program's own list, its slot in the set, and the item."""

    standard: str
    use: Element
    item: Element | None

    @property
    def name(self) -> str:
        name = value_of(self.item, "modallgemein/name") or self.standard
        return dsa.named(terms.with_variant(name, self.use.get("variante", "")))

    def find(self, path: str) -> Element | None:
        """An item may have a part such as `Nahkampfwaffe` once for each of its variants."""
        tag, _, rest = path.partition("/")
        parts = [] if self.item is None else self.item.findall(tag)
        part = _of_variant(parts, self.use)
        return None if part is None else part.find(rest)

    def changed(self, path: str, key: str = "value") -> int | None:
        """A number that the player has changed."""
        return next(iter(terms.numbers(value_of(self.find(path), key=key))), None)


def _of_variant(elements: list[Element], use: Element) -> Element | None:
    """The one that is marked as the variant in use, or else one that is not marked."""
    wanted = (use.get("variante") or "", "")
    fitting = (e for mark in wanted for e in elements if e.get("variante", "") == mark)
    return next(fitting, elements[0] if elements and not wanted[0] else None)


class Kit:
    """The gear of the hero's first set."""

    def __init__(self, held: Held, reference: Reference) -> None:
        self._held, self._reference = held, reference
        self._shelf = reference.shelf(reference.system("dsa"))
        self._items: dict[tuple[str | None, str], list[Element]] = {}
        for item in held.all("gegenstand"):
            self._items.setdefault((item.get("name"), item.get("slot", "0")), []).append(item)
        # Every set has an entry for the hunting weapon, even an unused one.
        uses = [use for use in held.all("heldenausruestung") if use.get("name") != "jagtwaffe"]
        sets = sorted({use.get("set", "0") for use in uses})
        self._uses = [use for use in uses if use.get("set", "0") == sets[0]]
        self._remarks = [Msg("assumed.first_set")] if len(sets) > 1 else []
        # The names of gear, under the key of what there is to say about them.
        self._noted: dict[str, list[str]] = {}

    def remarks(self) -> list[Msg]:
        noted = self._noted.items()
        return self._remarks + [msg(key, names="; ".join(dict.fromkeys(n))) for key, n in noted]

    def _note(self, key: str, piece: Piece) -> None:
        self._noted.setdefault(key, []).append(piece.name)

    def _pieces(self, prefix: str, key: str) -> Iterator[Piece]:
        for use in sorted(self._uses, key=lambda use: terms.number(use.get("name"))):
            if use.get("name", "").startswith(prefix) and (name := use.get(key)):
                alike = self._items.get((name, use.get("slot", "0")), [])
                yield Piece(name, use, _of_variant(alike, use))

    def _shield_with(self, weapon: Piece) -> Piece | None:
        """The one that the player has paired the weapon with."""
        wanted = f"schild{weapon.use.get('schild')}"
        shields = self._pieces("schild", "schildname")
        return next((each for each in shields if each.use.get("name") == wanted), None)

    def _listed(self, kind: str, piece: Piece, *, ranged: bool = False) -> Any:
        # "(Lang-)Schwert" is also a Schwert, and "Magierstab als Stab" a Magierstab.
        bare = re.sub(r"\(\w+-\)| als \w+$", "", piece.standard)
        for name in (piece.name, piece.standard, re.sub(r"[()]", "", piece.standard), bare):
            # The starter gear's numbers are invented, and no real hero's.
            if self._reference.is_shipped("dsa", kind, name):
                continue
            listed = LAYOUT.slot(kind).listed(name, self._shelf)
            if listed and (not isinstance(listed, Weapon) or listed.ranged == ranged):
                self._note("assumed.listed", piece)
                return replace(listed, name=piece.name)
        return None

    def weapons(self) -> Iterator[Weapon]:
        melee = [self._melee(piece) for piece in self._pieces("nkwaffe", "waffenname")]
        yield from melee
        yield from map(self._ranged, self._pieces("fkwaffe", "waffenname"))
        if not melee:
            at, pa = self._held.melee("Raufen", "")
            yield Weapon(name=dsa.UNARMED, at=at, pa=pa)

    def _melee(self, piece: Piece) -> Weapon:
        talent = piece.use.get("talent", "")
        technique = TECHNIQUES.get(talent, Technique())
        listed = self._listed("weapon", piece)
        weapon: Weapon = listed or Weapon(
            name=piece.name,
            type=dsa.melee_type(piece.standard, dagger=talent == "Dolche"),
            reach=2 if technique.long else 1,
            qs=0,
            missing=("tp",),
        )
        at_mod, pa_mod = (piece.changed("Nahkampfwaffe/wm", key) for key in ("at", "pa"))
        if at_mod is not None and pa_mod is not None:
            weapon = replace(weapon, at_mod=at_mod, pa_mod=pa_mod)
        elif not listed:
            self._note("assumed.no_wm", piece)
        if not self._held.has_learnt(talent):
            self._note("assumed.unlearnt", piece)
        at, pa = self._held.melee(talent, piece.standard)
        if shield := self._shield_with(piece):
            hindrance = shield.changed("Schild/wm", "at")
            if hindrance is None:
                self._note("assumed.no_shield_wm", shield)
            at += hindrance or 0
        if (classes := piece.find("Nahkampfwaffe/distanzklassen")) is not None:
            initials = "".join(each.get("value", "")[:1] for each in classes)
            weapon = replace(weapon, reach=terms.reach(initials or classes.get("value", "")))
        parries = weapon.parries and pa > 0
        return replace(
            _with_own_damage(weapon, piece, "Nahkampfwaffe"),
            at=at + weapon.at_mod,
            pa=pa + weapon.pa_mod if parries else None,
            parries=parries,
            ebe=technique.ebe,
        )

    def _ranged(self, piece: Piece) -> Weapon:
        # Old versions name the talent on the item, or not at all.
        own = value_of(piece.item, "Fernkampfwaffe/talente", "kampftalent")
        talent = piece.use.get("talent") or own or ""
        if not talent and (talent := terms.ranged_talent(piece.standard)):
            self._note("assumed.guessed_talent", piece)
        thrown = dsa.melee_type(piece.standard) == "dagger" or piece.standard.startswith("Wurf")
        weapon: Weapon = self._listed("weapon", piece, ranged=True) or Weapon(
            name=piece.name,
            type="thrown" if thrown else terms.ranged_type(talent),
            qs=0,
            missing=("tp",),
        )
        weapon = _with_own_damage(weapon, piece, "Fernkampfwaffe")
        ends = (piece.changed("Fernkampfwaffe/entfernung", f"E{band}") for band in range(5))
        if ranges := tuple(end for end in ends if end and end > 0):
            weapon = replace(weapon, ranges=ranges)
        if not talent:
            return replace(weapon, fk=None, missing=(*weapon.missing, "fk"))
        if not self._held.has_learnt(talent):
            self._note("assumed.unlearnt", piece)
        return replace(weapon, fk=self._held.ranged(talent, piece.standard))

    def shields(self) -> Iterator[Shield]:
        held, on_arm = self._held, self._on_arm()
        base = held.base("pa") + held.bonus(Linkhand=1, Schildkampf_I=2, Schildkampf_II=2)
        for piece in self._pieces("schild", "schildname"):
            if piece.use.get("verwendungsArt") == terms.PARRYING_WEAPON:
                self._remarks.append(msg("assumed.parrying_weapon", name=piece.name))
                continue
            worn = piece == on_arm
            shield = Shield(name=piece.name, worn=worn, qs=0)
            if (bonus := piece.changed("Schild/wm", "pa")) is not None:
                yield dsa.with_parry(shield, base + bonus, bonus)
            elif listed := self._listed("shield", piece):
                yield replace(shield, pa=base + listed.bonus, qs=listed.qs)
            else:
                yield replace(shield, missing=("pa",))
            if worn:
                self._remarks.append(msg("assumed.carried", name=piece.name))

    def _on_arm(self) -> Piece | None:
        """The shield that goes with the first weapon, which is the one in hand."""
        pieces = self._pieces("schild", "schildname")
        shields = [p for p in pieces if p.use.get("verwendungsArt") != terms.PARRYING_WEAPON]
        arms = (p for kind in ("nkwaffe", "fkwaffe") for p in self._pieces(kind, "waffenname"))
        if shields and (main := next(arms, None)):
            if (paired := self._shield_with(main)) in shields:
                return paired
            if terms.takes_both_hands(main.use.get("talent") or terms.ranged_talent(main.standard)):
                self._remarks.append(msg("assumed.both_hands", weapon=main.name))
                return None
        return shields[0] if shields else None

    def armour(self) -> Iterator[Armour]:
        pieces = list(self._pieces("ruestung", "ruestungsname"))
        relief = self._relief({piece.standard for piece in pieces})
        suit = next((piece for piece in pieces if not _EXTRA.search(piece.standard)), None)
        for piece in pieces:
            armour = self._armour(piece)
            eased = min(relief, armour.be)
            relief -= eased
            yield replace(armour, be=armour.be - eased, worn=True, adds=piece is not suit)
        if rs := terms.number(value_of(self._held.traits.get(dsa.HIDE))):
            yield dsa.hide(rs)

    def _armour(self, piece: Piece) -> Armour:
        listed = self._listed("armour", piece)
        armour: Armour = listed or Armour(name=piece.name, qs=0, missing=("rs", "stein"))
        if (rs := piece.changed("Rüstung/rs")) is not None:
            armour = _known(dsa.with_rs(armour, rs), "rs")
        if (stein := terms.stein(value_of(piece.item, "modallgemein/gewicht"))) is not None:
            armour = _known(replace(armour, stein=stein), "stein")
        if (be := piece.changed("Rüstung/gesbe")) is not None:
            return replace(armour, be=be)
        if not listed:
            self._note("assumed.no_be", piece)
        return armour

    def _relief(self, worn: set[str]) -> int:
        """What Rüstungsgewöhnung takes off BE. Its first level is for named armour only."""
        first = self._held.abilities.get("Rüstungsgewöhnung I")
        accustomed = first is not None and any(each.get("name") in worn for each in first)
        return self._held.bonus(Rüstungsgewöhnung_II=1, Rüstungsgewöhnung_III=1) or int(accustomed)


def _known(gear: dsa.G, key: str) -> dsa.G:
    return replace(gear, missing=tuple(other for other in gear.missing if other != key))


def _with_own_damage(weapon: Weapon, piece: Piece, part: str) -> Weapon:
    number, sides, bonus = (piece.changed(f"{part}/trefferpunkte", k) for k in ("mul", "w", "sum"))
    if number is None:
        return weapon
    return _known(dsa.with_damage(weapon, Dice(number, sides or 6, bonus or 0)), "tp")
