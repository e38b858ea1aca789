import re

import pytest

from bestiary.entry import Entry
from encounters.core.wording import Refusal

ODO = "Odo Lehmfuß"


@pytest.fixture
def gear_list(library):
    """The GM knows some of Odo's gear."""
    pieces = [
        ("weapon", "Grubenbeil", {"qs": 3, "pa_mod": -1}),
        ("armour", "Grubenpanzer", {"rs": 2, "qs": 2, "be": 4, "stein": 9}),
    ]
    library.save(Entry(rules="dsa", kind=kind, name=name, values=v) for kind, name, v in pieces)


@pytest.mark.parametrize("edition", ["5", "4.1"])
def test_optolith_keeps_the_books_totals_under_either_edition(table, sheets, sample, edition):
    table("dsa").house_rules(f'edition = "{edition}"')
    ylvi = sheets(sample("optolith.json"))["Ylvi Moosbach"]
    # Her armour has RS 5, which costs one INI and one GS.
    assert (ylvi.lep, ylvi.ini, ylvi.gs, ylvi.kl, ylvi.aw) == (28, "16+1W6", 8, 8, None)
    blade, bow, flail = ylvi.weapons
    assert (blade.at, blade.pa, blade.tp, blade.qs) == (15, 8, "1W6+1", 3)
    assert (bow.fk, bow.tp, bow.qs, bow.ranges) == (13, "1W6", 5, (10, 40, 70))
    assert (flail.at, flail.parries, flail.reach, flail.qs) == (8, False, 2, 0)
    assert [(s.pa, s.qs, s.bonus, s.worn) for s in ylvi.shields] == [(11, 1, 3, True)]
    assert [t.name for t in ylvi.talents] == ["Holzbearbeitung", "Lederbearbeitung"]


def test_optolith_wears_the_best_armour_and_says_so(sheets, report, sample):
    horn, felt = sheets(sample("optolith.json"))["Ylvi Moosbach"].armour
    assert (horn.rs, horn.qs, horn.be, horn.stein, horn.worn) == (3, 2, 1, 12.5, True)
    assert (felt.worn, felt.missing) == (False, ("stein",))
    assert "Assumed to be worn, as the best armour: Hornpanzer" in report(sample("optolith.json"))


def test_the_plain_export_agrees_with_the_computed_one(gear_list, sheets, sample):
    def figures(sheet):
        attributes = [
            sheet.attribute(key) for key in ["mu", "kl", "in", "ch", "ff", "ge", "ko", "kk"]
        ]
        weapons = [(w.name, w.at, w.pa, w.fk, w.ebe) for w in sheet.weapons]
        return (
            attributes,
            sheet.lep,
            sheet.ini,
            sheet.gs,
            weapons,
            sheet.armour[0].be,
            sheet.talents,
        )

    plain, computed = (sheets(sample(name))[ODO] for name in ("helden.xml", "helden-computed.xml"))
    assert figures(plain) == figures(computed)
    assert (plain.mu, plain.lep, plain.weapons[0].at, plain.weapons[0].pa) == (13, 36, 15, 12)


def test_the_old_layout_reads_the_same(sheets, sample):
    groups = (
        r"\n    </?(basis|eigenschaften|sf|talentliste|kampf|gegenstände|ausrüstungen)>|</basis>"
    )
    assert sheets(re.sub(groups, "", sample("helden.xml"))) == sheets(sample("helden.xml"))


def test_the_computed_export_becomes_gear_with_a_qs(sheets, sample):
    odo = sheets(sample("helden-computed.xml"))[ODO]
    axe, sabre, _ = odo.weapons
    assert (axe.tp, axe.qs, sabre.missing, sabre.reach) == ("1W6+1", 3, ("tp",), 2)
    assert [(a.name, a.rs, a.qs, a.stein) for a in odo.armour] == [("Grubenpanzer", 3, 2, 10.5)]
    assert [(s.pa, s.qs) for s in odo.shields] == [(11, 1)]


def test_gear_without_numbers_is_marked_and_reported(sheets, report, sample):
    odo = sheets(sample("helden.xml"))[ODO]
    pieces = (odo.weapons[0], odo.armour[0], odo.shields[0])
    assert [piece.missing for piece in pieces] == [("tp",), ("rs",), ("pa",)]
    lines = report(sample("helden.xml"))
    assert "WM 0/0 is assumed: Grubenbeil; Krummklinge" in lines
    assert "of several sets of gear, the first is in use" in lines


def test_what_the_player_changed_wins_over_the_gear_list(gear_list, sheets, sample):
    changed = """<gegenstand name="Grubenbeil" slot="0">
        <modallgemein><name value="Erzbeißer"/></modallgemein>
        <Nahkampfwaffe><trefferpunkte mul="2" w="6" sum="1"/><wm at="1" pa="0"/></Nahkampfwaffe>
        </gegenstand>"""
    text = sample("helden.xml").replace('<gegenstand name="Grubenbeil" slot="0"/>', changed)
    axe = sheets(text)[ODO].weapons[0]
    assert (axe.name, axe.tp, axe.qs, axe.at, axe.pa) == ("Erzbeißer", "2W6", 1, 16, 13)


@pytest.mark.parametrize("name", ["helden.xml", "helden-computed.xml", "optolith.json"])
def test_a_cut_off_hero_is_refused(reading, sample, name):
    for length in range(60, len(sample(name)) - 5, 97):
        with pytest.raises(Refusal) as refusal:
            reading(sample(name)[:length])
        assert "cut off" in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('<!DOCTYPE helden [<!ENTITY a "b">]><helden>&a;</helden>', "DTD"),
        ("<html><body/></html>", "<html>"),
        ("<helden><held></helden>", "line 1"),
        ('<helden><held name="Leer"/></helden>', "“Mut” is missing"),
        ("<daten/>", "“kampfset” is missing"),
        ('{"clientVersion": "1.5.1", "name": "Leer"}', "attr"),
    ],
)
def test_a_refusal_names_the_cause(reading, source, cause):
    with pytest.raises(Refusal) as refusal:
        reading(source)
    assert cause in str(refusal.value)


def test_imported_heroes_fight_imported_monsters_to_the_end(library, reading, sample, table):
    for name in ("optolith.json", "helden.xml", "blocks.txt"):
        library.save(reading(sample(name)).entries(replace=False))
    fight = table("dsa", "add Ylvi\nadd Odo\nadd Grauzahn\nadd Dammwart\nstart", seed=3)
    blow = "attack Dammwart by=Odo roll=5 defend=none force"
    assert fight.question(blow).gear == "Grubenbeil"
    with pytest.raises(Refusal) as refusal:
        fight.run(blow)
    assert "Grubenbeil.tp" in str(refusal.value)

    fight.run("set Odo Grubenbeil.tp=1W6+4 Grubenpanzer.rs=4 Lorendeckel.pa=11")
    system = fight.encounter.system
    for _ in range(300):
        if len(system.standing(fight.state)) < 2:
            break
        actor = fight.state.active
        foes = [who for who in fight.state.lineup if who.side != actor.side and system.can_act(who)]
        if system.can_act(actor):
            fight.run(f"attack {foes[0].id}")
        if len(system.standing(fight.state)) > 1:
            fight.run("next")
    assert len(system.standing(fight.state)) == 1
    assert fight.run("end").state.phase == "ended"
