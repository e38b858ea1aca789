"""Shapes that real notes and hero files have, each with the value that its author meant."""

import json

import pytest

from encounters.core.wording import Refusal

BLOCK = "Fährmann\nLeP 28 AW 5\nStake: AT 10 PA 6 TP 1W6+1\n"


@pytest.mark.parametrize(
    "talents",
    [
        "Talente:\nKörper: Reiten 7, Verbergen 3\nNatur: -\nGesellschaft: Einschüchtern 4",
        "Talente: Körper: Reiten 7, Verbergen 3; Gesellschaft: Einschüchtern 4; Wissen: keine",
        "**Talente**\n\n- *Körper:* Reiten 7, Verbergen\n3\n- *Gesellschaft:* Einschüchtern 4",
        "Körpertalente: Reiten 7, Verbergen 3\nGesellschaftstalente: Einschüchtern 4",
        "Talente\nKörper\nReiten 7, Verbergen 3\nGesellschaft\nEinschüchtern 4",
        "Skills:\nPhysical: Reiten 7, Verbergen 3\nSocial: Einschüchtern 4",
    ],
)
def test_talents_in_groups(entries, talents):
    entry = entries(BLOCK + talents)["Fährmann"]
    found = {talent["name"]: talent["points"] for talent in entry.values["talents"]}
    assert (found, entry.notes) == ({"Reiten": 7, "Verbergen": 3, "Einschüchtern": 4}, "")


def test_prose_under_a_groups_word_stays_in_the_notes(entries):
    entry = entries(f"{BLOCK}Talente: Reiten 7\nWissen: Er kennt jede Furt.")["Fährmann"]
    assert entry.notes == "Wissen: Er kennt jede Furt."


TABLE = "| INI | LeP | AT | PA | TP |\n|--|--|--|--|--|\n| 7+1W6 | 19 | 10 | 4 | 1W6 |\n"


@pytest.mark.parametrize("subtitle", ["*Halb Aal*\n", "\n_Halb Aal_\n", "> *Halb Aal*\n"])
def test_a_line_in_italics_is_no_name(entries, subtitle):
    (entry,) = entries(f"# Am Fluss\n\n## Schlinger\n{subtitle}\n{TABLE}").values()
    assert entry.name == "Schlinger" and "Halb Aal" in entry.notes


@pytest.mark.parametrize("column", ["Stufe", "Wuchs"])
def test_rows_that_repeat_are_named_with_their_heading(sheets, column):
    table = "## {}\n\n| %s | LeP | AT |\n|--|--|--|\n| Jung | {} | 9 |\n| Alt | {} | 12 |\n\n"
    found = sheets((table % column).format("Egel", 4, 9) + (table % column).format("Olm", 6, 14))
    lives = {name: sheet.lep for name, sheet in found.items()}
    assert lives == {"Egel (Jung)": 4, "Egel (Alt)": 9, "Olm (Jung)": 6, "Olm (Alt)": 14}


def test_no_value_crosses_a_heading(sheets, report):
    text = "## Irrwisch\nLeP 7 GS 9\n\n## Nachtmahr\nRS 5 AW 11\n\n## Kauz\nINI 14 MR 3\nLeP 3\n"
    wisp, owl = sheets(text).values()
    assert (wisp.armour, wisp.aw, wisp.ini, owl.ini, owl.armour) == ((), None, None, "14", ())
    assert "Skipped: Nachtmahr: The block gives no LeP" in report(text)


def test_the_headings_within_one_creature_do_not_split_it(entries):
    text = (
        "# Uferwolf\n## Beschreibung\nGrau und nass.\n## Werte\nLeP 21 VW 6\n## Angriffe\n"
        "### Biss\nAT 12 TP 1W6+2\n# Talente\nVerbergen 8\n# Lager\nUnter der Weide.\n"
    )
    (wolf,) = entries(text).values()
    assert (wolf.name, wolf.values["weapons"][0]["name"]) == ("Uferwolf", "Biss")
    assert wolf.values["talents"][0]["points"] == 8 and "Unter der Weide." in wolf.notes


@pytest.mark.parametrize(
    "lead", ["## Der Acker\nEr lebt.\n\n**Werte der Scheuche:**", "Scheuche\nKampfwerte:"]
)
def test_a_label_for_the_values_is_no_weapon(sheets, lead):
    sheet = sheets(f"{lead} INI 6+W6 · AT 9 · TP 1W6+1 · LeP 15")["Scheuche"]
    assert [(weapon.name, weapon.at) for weapon in sheet.weapons] == [("Angriff", 9)]


def optolith(*owned, **more):
    values = [{"id": f"ATTR_{n}", "value": v} for n, v in enumerate((15, 11, 12, 13, 14), 1)]
    activatable = {key: [{"tier": 2}] for key in owned}
    return json.dumps(
        {"name": "Ada", "attr": {"values": values}, "activatable": activatable} | more
    )


@pytest.mark.parametrize(
    ("owned", "asp", "kap"),
    [
        (("ADV_50", "SA_679"), 20, None),
        (("SA_726",), 32, None),
        (("SA_676", "SA_772"), 45, None),
        (("SA_1049",), None, 31),
        (("SA_696", "SA_563"), None, 47),
    ],
)
def test_optoliths_traditions_and_meditations(sheets, owned, asp, kap):
    sheet = sheets(optolith(*owned))["Ada"]
    assert (sheet.asp, sheet.kap, sheet.missing) == (asp, kap, ())


def test_points_of_an_unknown_tradition_are_asked_for(library, reading, table):
    library.save(reading(optolith("SA_9999", spells={"SPELL_1": 5})).entries(False))
    fight = table(
        "dsa", "add Ada\nset Ada SPELL_1.cost=4 SPELL_1.attributes=MU/KL/IN\nstart", seed=1
    )
    assert fight.question("cast Ada spell=SPELL_1").field.key == "asp"


def test_improvised_weapons(sheets):
    dice = {"damageDiceNumber": 1, "damageDiceSides": 6}
    items = {
        "A": {"name": "Pfanne", "gr": 9, "imp": 1, "combatTechnique": "CT_5", "at": -2} | dice,
        "B": {"name": "Krug", "gr": 8, "imp": 2, "combatTechnique": "CT_14"} | dice,
        "C": {"name": "Stock", "gr": 1, "combatTechnique": "CT_5", "at": -3} | dice,
    }
    weapons = sheets(optolith(belongings={"items": items}))["Ada"].weapons
    # 6 and 2 for MU 15 or FF 14. The real weapon is in hand, although it is the worst.
    assert [(w.name, w.at, w.fk, w.type) for w in weapons] == [
        ("Stock", 5, None, "other"),
        ("Krug", None, 8, "thrown"),
        ("Pfanne", 6, None, "other"),
    ]


@pytest.mark.parametrize(("torso", "rs", "be"), [(2, 1, 0), (6, 3, 1), (11, 4, 2), (16, 6, 3)])
def test_the_be_of_zone_armour_follows_from_its_rs(sheets, torso, rs, be):
    items = {"A": {"name": "Brust", "gr": 4, "pro": torso, "enc": 4, "weight": 7}}
    zones = {"Z": {"name": "Zeug", "torso": "A"}}
    (armour,) = sheets(optolith(belongings={"items": items, "armorZones": zones}))["Ada"].armour
    assert (armour.rs + armour.qs, armour.be) == (rs, be)


def test_the_plain_export_counts_a_grosse_meditation_once(sheets, sample):
    energy = '<eigenschaft name="Astralenergie" value="1" mod="19" grossemeditation="7"/>'
    text = sample("helden.xml").replace("<eigenschaften>", f"<eigenschaften>{energy}", 1)
    text = text.replace("<sf>", '<vt><vorteil name="Vollzauberer"/></vt><sf>')
    # (13 + 12 + 9) / 2 + 1, and a mod of 12 + 7.
    assert sheets(text)["Odo Lehmfuß"].asp == 37


@pytest.mark.parametrize(("be", "ini"), [(3, "15+2W6"), (4, "15+1W6")])
def test_a_blade_dancer_rolls_two_dice_up_to_be_2(sheets, sample, be, ini):
    text = sample("helden.xml").replace("<sf>", '<sf><sonderfertigkeit name="Klingentänzer"/>')
    # Rüstungsgewöhnung takes 1 off.
    text = text.replace("<modallgemein>", f'<Rüstung><gesbe value="{be}"/></Rüstung><modallgemein>')
    assert sheets(text)["Odo Lehmfuß"].ini == ini


@pytest.mark.parametrize(
    ("document", "kind"),
    [
        ({"format": 0.2, "resolution": {}, "line_of_sight": []}, "map for a virtual tabletop"),
        ({"name": "Aal", "type": "npc", "system": {}}, "Foundry VTT"),
        ([{"name": "Aal", "type": "npc", "data": {}, "items": []}], "Foundry VTT"),
        ({"format": "A4", "name": "Brief"}, "cannot read this"),
    ],
)
def test_another_programs_file_is_called_what_it_is(reading, document, kind):
    with pytest.raises(Refusal) as refusal:
        reading(json.dumps(document))
    assert kind in str(refusal.value) and "update" not in str(refusal.value)
