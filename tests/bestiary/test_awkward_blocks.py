"""Stat blocks as wikis, notes apps, the English edition and hurried typists give them."""

import pytest

from bestiary.intake import read_sources

HEAD = "Deichvogt\nLeP 30 INI 12+1W6 AW 6 GS 7\n"
CLEAN = f"{HEAD}Pike: AT 13 PA 6 TP 1W6+4 RW lang\nMesser: AT 11 PA 4 TP 1W6+1\nRS/BE 4/2"


@pytest.fixture
def one(sheets):
    return lambda text: next(iter(sheets(text).values()))


@pytest.fixture
def converted(library):
    def read(text):
        (arrival,) = read_sources(library, [("-", text.encode())], None, convert=True).arrivals
        return arrival.found.entry.record(library.system("dsa"))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Deichvogt\nLP 30 AE – KP – INI 12+1D6\nDO 6 MOV 7\nPike: AT 13 PA 6 DP 1D6+4 RE long\n"
        "Messer: AT 11 PA 4 DP 1D6+1 RE short\nPRO/ENC 4/2",
        "Deichvogt\nlep 30 ini 12+1w6 aw 6 gs 7\nPike: at 13 pa 6 tp (1w+4) rw lang\n"
        "Messer: At 11 Pa 4 Fk – Tp: 1W6+1\nRs 4",
        "Deichvogt\nLeP 30 / INI 12+1W6 / AW 6 / GS 7 / RS 4\nPike AT 13 / PA 6 / TP 1W+4 RW lang\n"
        "Messer: AT 11/PA 4/TP 1W6+1",
        "# [[Deichvogt]]\n- **LeP:** 30\n* *INI*: 12+1W6\n- AW:: 6\n- `GS` 7\n- __RS__ 4\n\n"
        "### Waffen\n| Name | AT | PA | TP | RW |\n|:--|--:|---|---|---|\n"
        "| [Pike](waffen/pike) | 13 | 6 | 1W6+4 | lang |\n| Messer | 11 | 4 | 1W6+1 | |",
        "## Deichvogt\n| LeP | INI | AW | GS | RS |\n|---|---|---|---|---|\n"
        "| 30 | 12+1W6 | 6 | 7 | 4 |\n\nPike: AT 13 PA 6 TP 1W6+4 RW lang\n"
        "Messer: AT 11 PA 4 TP 1W6+1",
        "## Deichvogt\n| Wert | Zahl |\n|---|---|\n| LeP | 30 |\n| INI | 12+1W6 |\n| AW | 6 |\n"
        "| GS | 7 |\n| RS | 4 |\n| Pike | AT 13 PA 6 TP 1W6+4 RW lang |\n"
        "| Messer | AT 11 PA 4 TP 1W6+1 |",
        f"{HEAD}RS 4\nWaffe\tAT\tPA\tTP\tRW\nPike\t13\t6\t1W6+4\tlang\nMesser\t11\t4\t1W6+1\tkurz",
    ],
)
def test_every_shape_gives_the_same_creature(sheets, text):
    assert sheets(text) == sheets(CLEAN)


@pytest.mark.parametrize(
    "line",
    [
        "Rüstung: Schuppenwams (RS 3, BE 1)",
        "Schuppenwams (RS 3 / BE 1)",
        "Rüstung: Schuppenwams RS 3",
        "Schuppenwams: RS 3 BE 1",
        "Ausrüstung: Seil, Schuppenwams (RS 3), Fackel",
    ],
)
def test_armour_in_brackets(one, line):
    sheet = one(f"{HEAD}Pike: AT 13 PA 6 TP 1W6\n{line}")
    assert [(piece.name, piece.rs, piece.be) for piece in sheet.armour] == [("Schuppenwams", 3, 0)]


def test_a_weapon_with_at_and_fk_is_two(one):
    lines = "Ger: AT 12 PA 6 TP 1W6+3 RW lang FK 10 TP 1W6+2 RW 5/15/20\nNetz: AT – FK 9 TP 1W3"
    assert [(w.at, w.fk, w.tp, w.reach, w.type, w.ranges) for w in one(HEAD + lines).weapons] == [
        (12, None, "1W6+3", 2, "other", ()),
        (None, 10, "1W6+2", 1, "thrown", (5, 15, 20)),
        (None, 9, "1W3", 1, "thrown", ()),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typeset_minus_survives(one, encoding):
    assert one("Egel\nLeP 3\nBiss: AT 8 TP 1W6−2".encode(encoding)).weapons[0].tp == "1W6-2"


@pytest.mark.parametrize(
    "title", ["Vogt der\nDeiche", "Vogt\nder Deiche", "Alter\nDeichvogt", "Vogt (sehr\nalt)"]
)
def test_a_name_over_two_lines(sheets, title):
    text = f"{CLEAN}\n\n{CLEAN.replace('Deichvogt', title)}"
    assert list(sheets(text)) == ["Deichvogt", title.replace("\n", " ")]


CASTER = f"""{CLEAN}
AsP 30 KaP – SK –1 ZK 2
Schips 2
Vorteile/Nachteile: Zäher Hund, Flink
Sonderfertigkeiten: Wuchtschlag I+II, Finte I, Präziser Stich III, Aufmerksamkeit
Talente: Kraftakt 5, Selbstbeherr-
schung 7, Deichbau (KL/FF/KK) 9, Angeln 3
Zauber: Ebbe 9 (MU/KL/KO, 8 AsP), Kalte
Flut 7
Flucht: Verlust von 25 % der LeP"""


@pytest.mark.parametrize("text", [CASTER, CASTER.replace("-\n", "").replace("\n", " ")])
def test_a_caster_arrives_whole(one, text):
    sheet = one(text)
    assert (sheet.asp, sheet.kap, sheet.sk, sheet.zk, sheet.schips) == (30, None, -1, 2, 2)
    assert (sheet.flees_at, sheet.tough) == ("75%", True)
    assert sheet.manoeuvres == ("mighty:2", "feint", "precise:3")
    assert [(t.name, t.points, t.missing or t.attributes) for t in sheet.talents] == [
        ("Kraftakt", 5, "KO/KK/KK"),
        ("Selbstbeherrschung", 7, "MU/MU/KO"),
        ("Deichbau", 9, "KL/FF/KK"),
        ("Angeln", 3, ("attributes",)),
    ]
    ebb, flood = sheet.spells
    assert (ebb.name, ebb.fw, ebb.attributes, ebb.cost, ebb.missing) == (
        "Ebbe",
        9,
        "MU/KL/KO",
        8,
        (),
    )
    assert (flood.name, flood.fw, flood.missing) == ("Kalte Flut", 7, ("attributes", "cost"))


def test_other_abilities_go_into_the_notes(entries):
    assert "Sonderfertigkeiten: Aufmerksamkeit" in entries(CASTER)["Deichvogt"].notes


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("Flucht: bei 8 LeP oder weniger", "8"),
        ("Flucht: Verlust von 12 LeP", "18"),
        ("Flucht: nach Verlust der Hälfte der LeP", "50%"),
        ("Escape: Loss of 75% of LP", "25%"),
        ("Flucht: kämpft bis zum Tod", None),
        ("Flucht: wenn 50 % des Rudels tot sind", None),
    ],
)
def test_when_it_flees(one, printed, value):
    assert one(f"{CLEAN}\n{printed}").flees_at == value


@pytest.mark.parametrize(
    "line",
    [
        "Feueratem: 2W6 auf alle",
        "Keule: AT zwölf",
        "XP 40",
        "Zauber: alle der Kälte",
        "Flucht: wenn der Anführer fällt",
        "Loyalität: 12",
    ],
)
def test_what_looks_like_a_value_is_reported_and_kept(report, entries, line):
    assert f"not understood, and kept in the notes: “{line}”" in report(f"{CLEAN}\n{line}")
    assert line in entries(f"{CLEAN}\n{line}")["Deichvogt"].notes


def test_converting_keeps_the_totals_and_gives_gear_a_qs(converted, library):
    sheet = converted(f"{CLEAN}\nIN 13 GE 13\nFlegel: AT 9 TP 1W6+1W3+2\nWaffenlos: AT 9 TP 1W6+1")
    assert [(w.tp, w.qs) for w in sheet.weapons] == [
        ("1W6", 4),
        ("1W6", 1),
        ("1W6+1W3", 2),
        ("1W6+1", None),
    ]
    assert [(a.rs, a.qs, a.stein, a.be) for a in sheet.armour] == [(2, 2, 12, 0)]
    system = library.system("dsa")
    # 39 / 4 is 10, and 12 Stein take 2 off.
    assert system.derived(system.enlist(sheet, id=0, name="V", side="foes"))["aw"] == 8


def test_converting_leaves_a_beast_and_a_printed_aw_alone(converted, one):
    beast = "Keiler\nIN 12 GE 12 LeP 20 VW 5 RS 2\nHauer: AT 11 TP 1W6+3"
    assert converted(beast) == one(beast)
    assert one(beast).armour[0].adds
    assert converted(CLEAN).aw == 6


def test_the_command_converts(cli, library):
    code, out, _ = cli("bestiary", "import", "-", "--convert", stdin=CLEAN)
    assert (code, "Pike: AT 13, PA 6, TP 1W6, QS 4" in out) == (0, True)
    assert library.find("dsa", "creature", "Deichvogt").values["weapons"][0]["qs"] == 4
