"""Heroes from Optolith (DSA 5). It stores nothing derived, so that is worked out here."""

import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from bestiary.entry import HERO
from bestiary.formats import dsa, training
from bestiary.formats.findings import Finding
from bestiary.formats.optolith import gear
from bestiary.formats.optolith.hero import Hero
from bestiary.formats.reference import Reference
from encounters.core.dice import round_half_up
from encounters.core.spelling import clean
from encounters.core.wording import Msg, Refusal, label, msg
from encounters.systems.dsa import original
from encounters.systems.dsa.rules import Rules, Species
from encounters.systems.dsa.sheet import ATTRIBUTES, HERO_SCHIPS, Sheet

_SPECIES: dict[str, Species] = {"R_1": "human", "R_2": "elf", "R_3": "half_elf", "R_4": "dwarf"}
_LOWEST_ATTRIBUTE, _BASE_ENERGY, _ONE_LEGGED = 8, 20, 3

# For each value, what shifts it, and by how much for each tier.
_SHIFTS = {
    "lep": {"ADV_25": 1, "DISADV_28": -1},
    "gs": {"ADV_9": 1, "ADV_92": 1, "DISADV_4": -1},
    "ini": {"SA_51": 1},
    "asp": {"ADV_23": 1, "DISADV_26": -1, "SA_772": 6},
    "kap": {"ADV_24": 1, "DISADV_27": -1, "SA_563": 6},
    "schips": {"ADV_14": 1, "DISADV_31": -1},
    "sk": {"ADV_26": 1, "DISADV_29": -1},
    "zk": {"ADV_27": 1, "DISADV_30": -1},
    "rs": {"ADV_100": 1},
}
_TOUGH, _SPELLCASTER, _BLESSED = "ADV_49", "ADV_50", "ADV_12"
# For each lead attribute, the numbers of the traditions that have it.
_MAGICAL = {"kl": (70, 346), "in": (345, 726), "ch": (255, 676), "": (679,)}
_KARMAL = {
    "kl": (86, 684, 688, 1049),
    "in": (685, 686, 691, 694),
    "ch": (687, 690, 692, 695),
    "mu": (682, 683, 689, 693, 696),
}
_TRADITIONS = {
    key: {f"SA_{number}": lead for lead, numbers in leads.items() for number in numbers}
    for key, leads in (("asp", _MAGICAL), ("kap", _KARMAL))
}
_MANOEUVRES = {"SA_48": "feint", "SA_66": "lunge", "SA_67": "mighty"}
_UNDERSTOOD = {_TOUGH, _SPELLCASTER, _BLESSED, gear.INURED, gear.MAIMED}.union(
    _MANOEUVRES, *_TRADITIONS.values(), *_SHIFTS.values()
)
_TALENTS = {
    "TAL_4": "Körperbeherrschung",
    "TAL_5": "Kraftakt",
    "TAL_6": "Reiten",
    "TAL_8": "Selbstbeherrschung",
    "TAL_10": "Sinnesschärfe",
    "TAL_13": "Verbergen",
    "TAL_17": "Einschüchtern",
    "TAL_23": "Willenskraft",
    "TAL_50": "Heilkunde Wunden",
    "TAL_51": "Holzbearbeitung",
    "TAL_53": "Lederbearbeitung",
    "TAL_55": "Metallbearbeitung",
    "TAL_59": "Stoffbearbeitung",
}


def is_hero(document: object) -> bool:
    return isinstance(document, dict) and ("attr" in document or "clientVersion" in document)


def read(reference: Reference, document: object) -> Iterator[Finding]:
    try:
        hero = msgspec.convert(document, Hero, strict=False)
    except msgspec.ValidationError as error:
        # The library's message is English, so only the place that it names is passed on.
        places = re.findall(r"(?:at `\$\.?|field `)([^`]*)`", str(error))
        raise Refusal("importing.optolith", what=clean(".".join(reversed(places)))) from None
    rules, remarks = dsa.book_rules(reference, "5"), list[Msg]()
    if hero.r not in _SPECIES:
        remarks.append(Msg("assumed.human"))
    sheet = _gifted(hero, _trained(rules, hero, _body(rules, hero)), remarks)
    sheet = gear.dressed(hero, gear.armed(rules, hero, sheet, remarks), remarks)
    if rs := _shift(hero, "rs"):
        sheet = replace(sheet, armour=(*sheet.armour, dsa.hide(rs)))
    yield dsa.finish(HERO, hero.name, sheet, [*remarks, *_left_out(hero)])


def _shift(hero: Hero, key: str) -> int:
    return sum(sign * hero.level(trait) for trait, sign in _SHIFTS[key].items())


def _body(rules: Rules, hero: Hero) -> Sheet:
    stored = {attribute.id: attribute.value for attribute in hero.attr.values}
    values = {
        key: stored.get(f"ATTR_{n}", _LOWEST_ATTRIBUTE) for n, key in enumerate(ATTRIBUTES, 1)
    }
    values["in_"] = values.pop("in")
    extra = hero.attr.lp - hero.attr.lost_lp.gone + _shift(hero, "lep")
    sheet = replace(Sheet(), species=_SPECIES.get(hero.r, "human"), lep_bonus=extra, **values)
    ini, gs = original.ini(rules, sheet), original.gs(rules, sheet) + _shift(hero, "gs")
    return replace(
        sheet,
        lep=original.lep(rules, sheet),
        ini=str(ini._replace(bonus=ini.bonus + _shift(hero, "ini"))),
        gs=round_half_up(gs, 2) if hero.has(gear.MAIMED, _ONE_LEGGED) else gs,
        sk=original.resistance(rules, sheet, "sk") + _shift(hero, "sk"),
        zk=original.resistance(rules, sheet, "zk") + _shift(hero, "zk"),
        schips=max(0, HERO_SCHIPS + _shift(hero, "schips")),
        tough=bool(hero.level(_TOUGH)),
    )


def _trained(rules: Rules, hero: Hero, sheet: Sheet) -> Sheet:
    learnt = {name: hero.talents.get(key, 0) for key, name in _TALENTS.items()}
    talents = (training.talent(name, points) for name, points in learnt.items() if points > 0)
    levels = {name: hero.level(key) for key, name in _MANOEUVRES.items()}
    words = (training.manoeuvre(rules, name, level) for name, level in levels.items() if level)
    return replace(sheet, talents=training.in_order(talents), manoeuvres=tuple(filter(None, words)))


def _gifted(hero: Hero, sheet: Sheet, remarks: list[Msg]) -> Sheet:
    attr, known = hero.attr, {"AsP": hero.spells, "KaP": hero.liturgies}
    spells = [training.spell(key, fw, pays) for pays in known for key, fw in known[pays].items()]
    if spells:
        remarks.append(Msg("assumed.by_id"))
    energies = (
        ("asp", hero.spells or hero.level(_SPELLCASTER), attr.ae - attr.lost_ae.gone),
        ("kap", hero.liturgies or hero.level(_BLESSED), attr.kp - attr.lost_kp.gone),
    )
    for key, gifted, bought in energies:
        if leads := [lead for name, lead in _TRADITIONS[key].items() if hero.level(name)]:
            lead = max(sheet.attribute(each) if each else 0 for each in leads)
            points = _BASE_ENERGY + lead + bought + _shift(hero, key)
            sheet = replace(sheet, **{key: max(0, points)})
        elif gifted:
            remarks.append(msg("assumed.tradition", counter=label(key)))
            sheet = replace(sheet, missing=(*sheet.missing, key))
    return replace(sheet, spells=tuple(spells))


def _left_out(hero: Hero) -> Iterator[Msg]:
    if count := sum(points > 0 and key not in _TALENTS for key, points in hero.talents.items()):
        yield msg("assumed.other_talents", count=count)
    if count := sum(bool(hero.level(key)) for key in hero.activatable.keys() - _UNDERSTOOD):
        yield msg("assumed.other_traits", count=count)
    if count := len(hero.cantrips) + len(hero.blessings):
        yield msg("assumed.cantrips", count=count)
    if any(item.gr not in gear.GROUPS and not item.imp for item in hero.belongings.items.values()):
        yield Msg("assumed.other_items")
    if hero.pets:
        yield Msg("assumed.no_pets")
