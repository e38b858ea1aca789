"""The computed export, `<daten>`.

Its melee AT and PA have the armour's eBE taken off, unlike its INI and its shields. The fight
does that itself, so it is added back here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bestiary.entry import HERO
from bestiary.formats import dsa, training
from bestiary.formats.findings import Found, Skipped
from bestiary.formats.helden import terms
from bestiary.formats.helden.learning import Learning, Skill
from bestiary.formats.reference import Reference
from encounters.core.dice import Dice, parse_dice
from encounters.core.spelling import fold
from encounters.core.wording import Msg, Refusal, msg
from encounters.systems.dsa.sheet import Armour, Sheet, Shield, Weapon


def hero(reference: Reference, root: Element) -> Found | Skipped:
    kit, remarks = _kit(root), list[Msg]()
    protection = next((e for e in kit if e.tag in ("ruestungzonen", "ruestungeinfach")), kit)
    be = _number(protection, "behinderung")
    weapons = [_melee(each, be) for each in kit.iterfind("nahkampfwaffen/nahkampfwaffe")]
    fists = [] if weapons else [_fists(each, be) for each in kit.iterfind("raufen")]
    weapons += (_ranged(root, each) for each in kit.iterfind("fernkampfwaffen/fernkampfwaffe"))
    ini = _number(kit, "ini") or _value(root, "Initiative")
    sheet = Sheet(
        lep=_value(root, "Lebensenergie"),
        ini=str(Dice(1, 6, ini)),
        gs=_value(root, "Geschwindigkeit"),
        species=terms.species(_text(root, "angaben/rasse")),
        weapons=(*weapons, *fists),
        armour=tuple(_armour(root, kit, protection, remarks)),
        shields=tuple(_shields(kit, remarks)),
        asp=_stated(root, "Astralenergie") or None,
        kap=_stated(root, "Karmaenergie") or None,
        mr=_stated(root, "Magieresistenz"),
    )
    sheet = replace(sheet, **{key: _value(root, name) for key, name in terms.ATTRIBUTES.items()})
    items = root.iterfind("gegenstaende/gegenstand")
    stock = ((_text(item, "name"), _number(item, "anzahl")) for item in items)
    sheet = training.with_ammunition(sheet, (it for it in stock if training.is_ammunition(it[0])))
    remarks.append(Msg("assumed.other_items"))
    sheet, notes = _learning(root).onto(dsa.book_rules(reference, "4.1"), sheet, remarks)
    return dsa.finish(HERO, _text(root, "angaben/name"), sheet, remarks, notes)


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _number(element: Element, path: str) -> int:
    return terms.number(_text(element, path))


def _stated(root: Element, name: str) -> int | None:
    return next(iter(terms.numbers(root.findtext(f"eigenschaften/{fold(name)}/akt"))), None)


def _value(root: Element, name: str) -> int:
    found = _stated(root, name)
    if found is None:
        raise Refusal("importing.lacks", what=name)
    return found


def _kit(root: Element) -> Element:
    """The first set in use, under the armour model that the player chose."""
    kits = root.findall("kampfsets/kampfset")
    if not kits:
        raise Refusal("importing.lacks", what="kampfset")
    return max(
        kits, key=lambda k: [k.get(key) == "true" for key in ("inbenutzung", "defaultrsmodel")]
    )


def _unencumbered(weapon: Weapon, element: Element, be: int) -> Weapon:
    effective = max(0, be + weapon.ebe) if be else 0
    parries = bool(_number(element, "pa"))
    return replace(
        weapon,
        at=_number(element, "at") + effective // 2,
        pa=_number(element, "pa") + effective - effective // 2 if parries else None,
        parries=parries,
    )


def _with_damage(weapon: Weapon, element: Element) -> Weapon:
    try:
        # Signs such as (A) for Ausdauer follow the dice.
        own, wielded = (
            parse_dice((_text(element, key) or _text(element, "tp")).split("(")[0].strip("* "))
            for key in ("tp", "tpinkl")
        )
    except Refusal:
        return replace(weapon, qs=0, missing=(*weapon.missing, "tp"))
    return dsa.with_damage(weapon, own, wielded.bonus - own.bonus)


def _melee(element: Element, be: int) -> Weapon:
    name = dsa.named(_text(element, "name"))
    weapon = Weapon(
        name=name,
        type=dsa.melee_type(name, dagger=_text(element, "talent") == "Dolche"),
        reach=terms.reach(_text(element, "dk")),
        ebe=min(0, _number(element, "be")),
    )
    return _with_damage(_unencumbered(weapon, element, be), element)


def _fists(element: Element, be: int) -> Weapon:
    weapon = _with_damage(_unencumbered(Weapon(name=dsa.UNARMED), element, be), element)
    return replace(weapon, tp=f"{weapon.tp}+{weapon.qs}", qs=None)


def _fk(root: Element, element: Element) -> int | None:
    """Old exports may lack it. It is then the base value and the talent."""
    if stated := terms.numbers(_text(element, "at")):
        return stated[0]
    base = terms.numbers(_text(root, "eigenschaften/fernkampf-basis/akt"))
    wanted = _text(element, "kampftalent") or terms.ranged_talent(_text(element, "name"))
    talents = (each for each in root.iterfind("talente/talent") if _text(each, "name") == wanted)
    return next((base[0] + _number(talent, "wert") for talent in talents if base), None)


def _ranged(root: Element, element: Element) -> Weapon:
    fk = _fk(root, element)
    weapon = Weapon(
        name=dsa.named(_text(element, "name")),
        type=terms.ranged_type(_text(element, "kampftalent")),
        fk=fk,
        missing=("fk",) if fk is None else (),
        ranges=tuple(end for end in terms.numbers(_text(element, "reichweite")) if end > 0),
    )
    return _with_damage(weapon, element)


def _shields(kit: Element, remarks: list[Msg]) -> Iterator[Shield]:
    arms = (*kit.iterfind("nahkampfwaffen/*"), *kit.iterfind("fernkampfwaffen/*"))
    talent = _text(arms[0], "talent") or _text(arms[0], "kampftalent") if arms else ""
    worn = not terms.takes_both_hands(talent)
    if not worn and kit.find("schilder/schild") is not None:
        remarks.append(msg("assumed.both_hands", weapon=dsa.named(_text(arms[0], "name"))))
    for element in kit.iterfind("schilder/schild"):
        name = dsa.named(_text(element, "name"))
        if _text(element, "typ") == terms.PARRYING_WEAPON:
            remarks.append(msg("assumed.parrying_weapon", name=name))
            continue
        bonus = [0, *terms.numbers(_text(element, "mod"))][-1]
        yield dsa.with_parry(Shield(name=name, worn=worn), _number(element, "pa"), bonus)
        if worn:
            remarks.append(msg("assumed.carried", name=name))
        worn = False


def _armour(root: Element, kit: Element, total: Element, remarks: list[Msg]) -> Iterator[Armour]:
    """All pieces as one, because only their sum has an RS that is a whole number."""
    pieces = sorted(kit.iterfind("ruestungen/ruestung"), key=lambda piece: -_number(piece, "rs"))
    names = [_text(piece, "name") for piece in pieces]
    rs, natural = _number(total, "gesamt"), _natural_rs(root)
    if names or rs > natural:
        yield dsa.with_rs(_suit(root, names, total, remarks), max(0, rs - natural))
    if natural:
        yield dsa.hide(natural)


def _natural_rs(root: Element) -> int:
    """It is part of the total, but cannot wear."""
    traits = (each for each in root.iterfind("vorteile/vorteil") if dsa.HIDE in _text(each, "name"))
    return next((_number(each, "wert") or _number(each, "name") for each in traits), 0)


def _suit(root: Element, names: list[str], total: Element, remarks: list[Msg]) -> Armour:
    owned = {_text(item, "name"): item for item in root.iterfind("gegenstaende/gegenstand")}
    weights = [terms.stein(_text(owned[n], "gewicht")) if n in owned else None for n in names]
    armour = Armour(name=dsa.named(next(iter(names), dsa.ARMOUR)), be=_number(total, "behinderung"))
    if None in weights:
        armour = replace(armour, missing=("stein",))
    else:
        armour = replace(armour, stein=round(sum(filter(None, weights)), 2))
    if len(names) > 1:
        remarks.append(msg("assumed.one_armour", name=armour.name, count=len(names)))
    return armour


def _learning(root: Element) -> Learning:
    def skill(element: Element) -> Skill:
        texts = (
            _text(element, key) for key in ("probe", "variante", "kosten", "zauberdauer", "mr")
        )
        return Skill(_text(element, "name"), _number(element, "wert"), *texts)

    # Meta talents are only worked out from others.
    talents = [
        each
        for each in root.iterfind("talente/talent")
        if _text(each, "bereich") != "Kampf" and _text(each, "metatalent") != "true"
    ]
    languages = [each for each in talents if _text(each, "bereich") in ("Sprachen", "Schriften")]
    return Learning(
        [skill(each) for each in talents if each not in languages]
        + [skill(each)._replace(name="Sprachen kennen") for each in languages],
        [skill(each) for each in root.iterfind("zauber/zauber")],
        [_text(each, "name") for each in root.iterfind("sonderfertigkeiten/sonderfertigkeit")],
        [_text(each, "name") for each in root.iterfind("vorteile/vorteil")],
    )
