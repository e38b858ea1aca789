"""Magic, advantages and the rarer shapes of gear in the hero programs' files."""

import json

import pytest

ODO = "Odo Lehmfuß"


@pytest.fixture
def ylvi(sheets, sample):
    """MU 14, KL 8, IN 13, CH 8, FF 14, GE 15, KO 12, KK 11, a half-elf."""

    def changed(traits=(), items=(), attr=(), zones=(), **top):
        hero = json.loads(sample("optolith.json")) | top
        hero["activatable"].update(traits)
        hero["attr"].update(attr)
        hero["belongings"]["armorZones"] = dict(zones)
        for key, values in dict(items).items():
            hero["belongings"]["items"].setdefault(key, {}).update(values)
        return sheets(json.dumps(hero))["Ylvi Moosbach"]

    return changed


@pytest.fixture
def odo(sheets, sample):
    def changed(*pairs, file="helden.xml"):
        text = sample(file)
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new, 1)
        return sheets(text)[ODO]

    return changed


def test_optolith_brings_magic(ylvi):
    sheet = ylvi(
        {"SA_345": [{}], "ADV_23": [{"tier": 2}], "DISADV_27": [{"tier": 1}]},
        attr={"ae": 3, "kp": 1, "permanentAE": {"lost": 2, "redeemed": 1}},
        spells={"SPELL_5": 7},
        liturgies={"LITURGY_2": 4},
    )
    # 20 + IN 13 + 3 + 2 - 1, and with no known tradition the points are not guessed.
    assert (sheet.asp, sheet.kap, sheet.missing) == (37, None, ("kap",))
    assert [(s.name, s.fw, s.pays, s.missing) for s in sheet.spells] == [
        ("SPELL_5", 7, "AsP", ("attributes", "cost")),
        ("LITURGY_2", 4, "KaP", ("attributes", "cost")),
    ]


def test_optolith_brings_advantages(ylvi):
    plain = ylvi()
    # 35 / 6 is 6 for both, less 4 and less 6.
    assert (plain.sk, plain.zk, plain.schips, plain.asp, plain.kap) == (2, 0, 3, None, None)
    traits = {key: [{}] for key in ("ADV_26", "DISADV_30", "ADV_49", "ADV_92", "ADV_14")}
    traits |= {"ADV_100": [{"tier": 2}], "DISADV_51": [{"sid": 2}], "SA_67": [{"tier": 2}]}
    sheet = ylvi(traits, talents={"TAL_8": 6})
    assert (sheet.sk, sheet.zk, sheet.schips, sheet.tough, sheet.gs) == (3, -1, 4, True, 9)
    assert (sheet.armour[-1].rs, sheet.armour[-1].qs, sheet.armour[-1].adds) == (2, None, True)
    assert (sheet.weapons[1].fk, sheet.manoeuvres) == (9, ("mighty:2",))
    assert [(t.name, t.attributes) for t in sheet.talents] == [("Selbstbeherrschung", "MU/MU/KO")]
    assert ylvi({"DISADV_51": [{"sid": 3}]}).gs == 4


@pytest.mark.parametrize(
    ("limit", "tp"),
    [
        ({"primary": ["ATTR_5", "ATTR_8"], "threshold": 12}, "1W6+2"),
        ({"primary": ["ATTR_5", "ATTR_8"], "threshold": [14, 8]}, "1W6+3"),
        ({"threshold": [16, 10]}, "1W6+1"),
    ],
)
def test_optolith_thresholds(ylvi, limit, tp):
    assert ylvi(items={"ITEM_2": {"primaryThreshold": limit}}).weapons[0].tp == tp


def test_optolith_zone_armour_and_arrows(ylvi):
    zones = {"Z": {"name": "Stückwerk", "head": "ITEM_7", "torso": "TPL_1", "leftLeg": "ITEM_7"}}
    items = {"ITEM_6": {"template": "TPL_1"}, "A": {"name": "Jagdpfeile", "gr": 3, "amount": 15}}
    sheet = ylvi(items=items, zones=zones)
    # (5 + 5 * 1 + 2 * 5) / 14, rounded up.
    assert [(a.name, a.rs + a.qs, a.worn) for a in sheet.armour] == [("Stückwerk", 2, True)]
    assert [(c.name, c.max) for c in sheet.counters] == [("Jagdpfeile", 15)]
    assert [weapon.ammo for weapon in sheet.weapons] == ["", "Jagdpfeile", ""]


def test_nobody_holds_a_two_handed_weapon_and_a_shield(ylvi, odo):
    both = "Zweihandhiebwaffen"
    heroes = (
        ylvi(items={"ITEM_2": {"isTwoHandedWeapon": True}}),
        odo(('talent="Hiebwaffen" waffenname', f'talent="{both}" waffenname')),
        odo(("<talent>Hiebwaffen", f"<talent>{both}"), file="helden-computed.xml"),
    )
    assert [[shield.worn for shield in hero.shields] for hero in heroes] == [[False]] * 3


def test_the_plain_export_brings_magic_and_advantages(odo):
    values = """<eigenschaft name="Astralenergie" value="2" mod="10"/>
        <eigenschaft name="Karmaenergie" value="0" mod="24"/>
        <eigenschaft name="Magieresistenz" value="1" mod="-4"/>"""
    more = """<vt><vorteil name="Eisern"/>
        <vorteil name="Natürlicher Rüstungsschutz" value="1"/></vt>
        <zauberliste><zauber name="Erzruf" probe=" (MU/KL/KK)" value="6" kosten="5"/>
        <zauber name="Wandel" probe=" (KL/CH/**)" value="2" kosten="je 4"/></zauberliste>
        <talent name="Liturgiekenntnis (Berg)" probe=" (MU/IN/CH)" value="7"/>
        <gegenstand name="Bolzen" anzahl="9"/><gegenstand name="Köcher (20 Pfeile)" anzahl="1"/>
        <sf><sonderfertigkeit name="Liturgie: Grubenlicht"/><sonderfertigkeit name="Finte"/>"""
    sheet = odo(("<eigenschaften>", f"<eigenschaften>{values}"), ("<sf>", more))
    # 34 / 2 + 12, and 38 / 5 - 3.
    assert (sheet.asp, sheet.kap, sheet.mr, sheet.iron, sheet.schips) == (29, 24, 5, True, 3)
    assert [(s.name, s.fw, s.cost, s.pays, s.missing) for s in sheet.spells] == [
        ("Erzruf", 6, 5, "AsP", ()),
        ("Wandel", 2, 0, "AsP", ("attributes", "cost")),
        ("Grubenlicht", 7, 0, "KaP", ("cost",)),
    ]
    assert ([(c.name, c.max) for c in sheet.counters], sheet.weapons[2].ammo) == (
        [("Bolzen", 9)],
        "Bolzen",
    )
    assert (sheet.armour[-1].rs, sheet.armour[-1].adds, sheet.manoeuvres) == (1, True, ("feint",))


def test_changed_gear_in_the_plain_export(odo):
    gear = """<gegenstand name="Grubenbeil" slot="0" variante="alt"/>
        <gegenstand name="Grubenbeil" slot="0" variante="lang"><Nahkampfwaffe>
        <distanzklassen><distanzklasse value="Stangenwaffe"/></distanzklassen></Nahkampfwaffe>
        </gegenstand>
        <gegenstand name="Lorendeckel"><Schild><wm at="-2" pa="3"/></Schild></gegenstand>
        <gegenstand name="Stollenarmbrust"><Fernkampfwaffe>
        <entfernung E0="5" E1="10" E2="20" E3="30" E4="50"/></Fernkampfwaffe></gegenstand>"""
    sheet = odo(
        ('<gegenstand name="Grubenbeil" slot="0"/>', gear),
        ('name="nkwaffe1"', 'name="nkwaffe1" schild="1" variante="lang"'),
        ("</modallgemein>", '</modallgemein><Rüstung><rs value="5"/><gesbe value="4"/></Rüstung>'),
    )
    axe, _, crossbow = sheet.weapons
    assert (axe.name, axe.at, axe.reach) == ("Grubenbeil (lang)", 13, 2)
    assert crossbow.ranges == (5, 10, 20, 30, 50)
    assert [(a.rs, a.qs, a.be) for a in sheet.armour] == [(3, 2, 3)]


def test_old_exports_without_a_ranged_value(odo):
    plain = odo((' talent="Armbrust" waffenname', " waffenname"))
    computed = odo(
        ("<at>14</at><kampftalent>", "<kampftalent>"),
        ("<mut>", "<fernkampf-basis><akt>8</akt></fernkampf-basis><mut>"),
        ("<talente>", "<talente><talent><name>Armbrust</name><wert>6</wert></talent>"),
        file="helden-computed.xml",
    )
    assert (plain.weapons[2].fk, computed.weapons[2].fk) == (14, 14)


def test_starter_gear_lends_a_real_hero_no_numbers(sheets, sample):
    dagger = sheets(sample("helden.xml").replace("Krummklinge", "Dolch"))["Odo Lehmfuß"].weapons[1]
    assert (dagger.name, dagger.missing, dagger.qs, dagger.pa_mod) == ("Dolch", ("tp",), 0, 0)
