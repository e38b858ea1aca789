"""Traits in files, and from what stat blocks print."""

import pytest

from bestiary.formats.delimited import to_csv
from bestiary.formats.native import to_json, to_toml
from bestiary.starter import starter
from encounters.core.wording import LANGUAGES, use_language
from encounters.systems import SYSTEMS

BEAST = """Schlickschlinger
MU 14 IN 12 GE 12 KO 18
LeP 60 INI 10+1W6
VW 4 GS 6
Fangarm: AT 13 TP 2W6 RW lang
Biss: AT 10 TP 2W6+4 (+Gift)* RW kurz
RS/BE 2/0
Aktionen: 3 (max. 1 × Biss)
"""


@pytest.fixture
def beast(sheets):
    return lambda lines: sheets(BEAST + lines)["Schlickschlinger"]


@pytest.mark.parametrize(
    ("line", "mark", "surrenders"),
    [
        ("Verlust von einem Viertel der LeP", "75%", False),
        ("bei 1/3 der LeP", "33%", False),
        ("nach Verlust von zwei Dritteln seiner LeP", "33%", False),
        ("Schmerz III", "pain:3", False),
        ("bei Schmerz-Stufe 2", "pain:2", False),
        ("ab zwei Stufen Schmerz", "pain:2", False),
        ("bei der ersten Stufe Schmerz", "pain:1", False),
        ("ergibt sich bei Verlust von 50 % der LeP", "50%", True),
        ("Verlust von 25 % der LeP, ergibt sich nie", "75%", False),
        ("wenn 50 % des Rudels tot sind oder bei Verlust von 75 % der LeP", "25%", False),
        ("gibt bei Schmerz II auf", "pain:2", True),
        ("sobald er verletzt wird", "59", False),
        ("versucht sofort zu fliehen", "100%", False),
        ("kämpft bis zum Tod", None, False),
        ("flieht nie und ergibt sich nicht", None, False),
        ("individuell", None, False),
    ],
)
def test_when_it_flees(beast, line, mark, surrenders):
    sheet = beast(f"Flucht: {line}")
    assert (sheet.flees_at, sheet.surrenders) == (mark, surrenders)


def test_size_and_the_limit_on_an_attack(beast):
    sheet = beast("Größenkategorie: riesig")
    assert (sheet.size, [weapon.per_turn for weapon in sheet.weapons]) == ("huge", [0, 1])


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ("Typus: Geist, nicht humanoid", {"takes": ("!magic/blessed:none", "magic/blessed:half")}),
        ("Typus: Elementar", {"immune": ("all",)}),
        ("Vorteile: Immunität gegen Feuer", {"takes": ("fire:none",), "immune": ("fire",)}),
        ("Vorteile: Resistenz gegen profane Waffen", {"takes": ("!magic:half",)}),
        ("Sonderregeln:\nVerwundbar durch geweihte Waffen", {"takes": ("blessed:double",)}),
        ("Sonderfertigkeiten: Klammergriff (Fangarm)", {"grants": ("clinch",)}),
        (
            "Sonderfertigkeiten: Mächtiger Schlag (Fangarm; Kraftakt –4)",
            {"with_": "Fangarm", "resist": "feat_of_strength-4", "effect": "prone"},
        ),
        (
            "*) Schlickgift: Stufe: 3\nWirkung: 1W3 SP pro KR\nDauer: 5 KR",
            {"when": "wound", "with_": "Biss", "effect": "poison harm=1W3", "rounds": 5},
        ),
        ("Gift: Wirkung: 2W6 SP", {"harm": "2W6", "deals": ("poison",), "resist": "ko"}),
        (
            "Sonderregeln:\nRegeneration: 1W6 LeP pro KR, nicht nach Feuer",
            {"when": "turn", "heal": "1W6", "unless": ("fire",)},
        ),
        (
            "Sonderregeln:\nTinte: Trübt das Wasser,\nso dass niemand sieht.\nBeute: nichts",
            {"name": "Tinte", "description": "Trübt das Wasser, so dass niemand sieht."},
        ),
    ],
)
def test_what_becomes_a_trait(beast, lines, values):
    (trait,) = beast(lines).traits
    assert {key: getattr(trait, key) for key in values} == values


@pytest.mark.parametrize("write", [to_toml, to_json, to_csv])
def test_files_carry_traits(library, entries, rules, write):
    own = f"""
        rules = "{rules}"
        name = "Moorwicht"
        actions = 2
        [[traits]]
        name = "Regeneration"
        when = "Zug"
        heal = "2"
        [[traits]]
        name = "Zäh wie Torf"
        takes = "Feuer:halb, !Magie/Silber:max3"
        description = "Riecht streng."
    """
    first = entries(own)["Moorwicht"]
    assert first.values["traits"][1]["takes"] == ["fire:half", "!magic/silver:max3"]
    again = entries(write(library, [first]))["Moorwicht"]
    assert again.values["traits"] == first.values["traits"]


def test_a_faulty_trait_in_a_file_is_named(report):
    good = '[[entries]]\nname = "A"\nlep = 9\nweapons = ["Dolch"]\n'
    bad = good.replace("A", "B") + '[[entries.traits]]\nname = "X"\nwith = "Tail"'
    assert "X.with cannot be “Tail”" in report(f'rules = "dsa"\n{good}{bad}')


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_shipped_trait_and_variant_works_on_every_creature(table, library, rules, language):
    use_language(language)
    system, shipped = library.system(rules), [entry for entry, _ in starter(rules, language)]
    for entry in shipped:
        record = entry.record(system)
        for trait in getattr(record, "traits", [record] if entry.kind == "trait" else ()):
            system.check_piece(
                record if trait is not record else SYSTEMS[rules].layout.sheet(), trait
            )
    variants = [entry.name for entry in shipped if entry.kind == "variant"]
    fight = table(rules, "\n".join(f"add Goblin variant={name}" for name in variants))
    assert sum(entry.kind == "trait" for entry in shipped) >= 25
    assert len({who.sheet for who in fight.state.lineup}) == len(variants) == 3
    assert "?" not in fight.log()


def test_what_only_looks_like_a_poison_or_a_type_is_none(beast):
    sheet = beast(
        "Typus: Tier, nicht untot\n"
        "Giftspucke: Kann alle 3 KR spucken, 2W6 SP.\n"
        "Resistenz gegen Feuer\n"
        "Giftimmunität: Es ist immun, auch wenn ein Gift 1W6 SP verursacht.\n"
    )
    assert [(each.harm, each.takes) for each in sheet.traits] == [
        (None, ()),
        (None, ("fire:half",)),
        (None, ("poison:none",)),
    ]
