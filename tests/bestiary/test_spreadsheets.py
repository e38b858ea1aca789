import csv
import io
import zipfile

import openpyxl
import pytest

from bestiary.entry import BEINGS, Entry
from bestiary.formats.delimited import to_csv
from encounters.core.wording import Refusal, use_language

CLEAN = "name,ini,lp,zaeh,anw,sg,rs,rd,sb\nMoorbär,8+1W6,14,12,13,3,1,2,-1\nEgel,11,2,2,10,2,,1,0\n"
GERMAN = (
    "Gegner für Samstag;;;;;;;;\r\n;;;;;;;;\r\n"
    "NAME;Initiative;Lebenspunkte;Zähigkeit (ZÄH);anw:;Gegner-SG;RS;RD;SB\r\n"
    "Moorbär ;1d6 + 8;14,0;12;13;3;1;2;–1\r\n;;;;;;;;\r\nEgel;11;2;2;10;2;–;1;0\r\n;;;;;;;;\r\n"
)


def workbook(rows=(), **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(file)
    return file.getvalue()


ROWS = [[int(c) if c.isdigit() else c for c in line.split(",")] for line in CLEAN.splitlines()]
FORMS = {
    "windows": GERMAN.encode("cp1252"),
    "bom": GERMAN.encode("utf-8-sig"),
    "unicode text": GERMAN.replace(";", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "sep line": f"sep=,\n{CLEAN}",
    "spaces": CLEAN.replace(",", ", "),
    "margin": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "repeated header": CLEAN.replace("Egel", f"{CLEAN.splitlines()[0]}\nEgel"),
    "decimals": CLEAN.replace("Egel,11,2", "Egel,11.0,2.00"),
    "total": f"{CLEAN}Summe,,16,14,,,,,\n",
    "xlsx": workbook([["Gegner"], [], *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_what_people_save_gives_the_same_creatures(sheets, form):
    assert sheets(FORMS[form]) == sheets(CLEAN)


def test_a_row_is_a_creature_with_its_weapon_and_armour(sheets):
    bear, leech = sheets(CLEAN).values()
    assert (bear.ini, bear.lp, bear.armour[0].rs, bear.weapons[0].sb) == ("8+1W6", 14, 1, -1)
    assert leech.armour == ()


def test_the_columns_tell_the_system(entries, reading):
    assert entries(CLEAN)["Egel"].rules == "3w6"
    assert entries("Name;LP;AT;TP;Stein\nEgel;5;9;1W+1;2,5")["Egel"].rules == "dsa"
    assert entries("Name,LP,INI\nEgel,5,3", "dsa")["Egel"].rules == "dsa"
    with pytest.raises(Refusal) as refusal:
        reading("Name,LP,INI\nEgel,5,3")
    assert "--rules" in str(refusal.value)


def test_the_report_names_row_column_and_reason(report):
    lines = report(
        "Titel\nName,LP,ANW,Beute,Waffe\nEgel,viele,9,,\n,3,9,,\nMolch,3,9,Gold,\n"
        "Unke,3,9,,Zauberlöffel\nLurch,3,9,,,5\nOlm,,9,,\n"
    )
    assert "row 3, column B (LP): lp cannot be “viele”" in lines
    assert "row 4, column A (Name)" in lines
    assert "row 6, column E (Waffe): Unknown weapon “Zauberlöffel”" in lines
    assert "row 7, column F: The row has more cells" in lines
    assert "No LP given, so it is 10." in lines
    assert "Columns not known, and left out: D (Beute)" in lines
    assert lines.endswith("2 new, 0 changed, 0 unchanged, 4 skipped.")


def test_an_error_cell_is_not_taken_for_an_empty_one(report):
    assert "row 2, column E (anw): anw cannot be “#DIV/0!”" in report(workbook(ROWS, E2="#DIV/0!"))


@pytest.mark.parametrize("language", ["en", "de"])
def test_csv_round_trips_the_main_gear_of_both_systems(library, entries, sheets, sample, language):
    use_language(language)
    beings = [e for rules in ("3w6", "dsa") for e in library.entries(rules).values()]
    for rules in ("3w6", "dsa"):
        system = library.system(rules)
        own = [e for e in (*beings, *entries(sample("own.toml")).values()) if e.kind in BEINGS]
        other = next(entry for entry in own if entry.rules != rules)
        own = [entry for entry in own if entry.rules == rules]
        again = sheets(to_csv(library, [other, *own]))
        for entry in (entry for entry in own if entry.name != other.name):
            sheet = entry.record(system)
            assert (
                system.layout.flatten(sheet).items()
                <= system.layout.flatten(again[entry.name]).items()
            )
    assert (again["Torfgeist"].missing, again["Torfgeist"].weapons[0].missing) == (("aw",), ("tp",))


@pytest.mark.parametrize("text", ["=1+1", "+Ork", "-Ork", "@Ork", "'=Ork", "'Ork"])
def test_no_cell_becomes_a_formula(library, entries, text):
    values = {"lep": 5, "ini": "-2+1W6", "weapons": [{"name": text, "at": 9}]}
    entry = Entry(rules="dsa", name=text, tags=(text,), notes=text, values=values)
    exported = to_csv(library, [entry])
    assert not [c for row in csv.reader(io.StringIO(exported)) for c in row if c[:1] in "=+-@"]
    again = entries(exported)[text]
    assert (again.tags, again.notes, again.values["weapons"][0]["name"]) == ((text,), text, text)


def bomb():
    file = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(101_000_000))
    return file.getvalue()


REFUSED = {
    "50000 rows": lambda: CLEAN + "Egel,1,1,1,1,1,1,1,1\n" * 49_999,
    "rows": lambda: workbook(ROWS, A1000000="x"),
    "stray cells": lambda: workbook(ROWS, XFD40000="x"),
    "Unpacked": bomb,
    "xlsx file is cut off": lambda: workbook(ROWS)[:-200],
    "CSV file is cut off": lambda: CLEAN[:-8],
    "cut off": lambda: f'{CLEAN}"Olm,1\n',
    "No header row": lambda: workbook([[1, 2], [3, 4]]),
    "no xlsx": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "those of 3W6": lambda: CLEAN,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(reading, cause):
    with pytest.raises(Refusal) as refusal:
        reading(REFUSED[cause](), "dsa")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("Name;LP;ANW;Taktik\nEgel;5;9;greift den Nächsten an", ["D (Taktik)"]),
        (
            "Name;LeP;AT;AsP;MR;Flucht\nEgel;5;9;keine;4/8;bei Feuer",
            ["D (AsP)", "E (MR)", "F (Flucht)"],
        ),
    ],
)
def test_free_text_under_an_extra_costs_only_its_cell(entries, report, table, columns):
    bare = "\n".join(";".join(line.split(";")[:3]) for line in table.splitlines())
    assert entries(table) == entries(bare)
    assert all(f"Column {column} is left out" in report(table) for column in columns)


def test_extras_do_not_outvote_the_columns_that_tell_the_system(entries):
    assert entries("Name;LP;ANW;AsP;KaP\nEgel;5;9;3;0")["Egel"].rules == "3w6"
    assert entries("Name;LP;AsP\nEgel;5;3", "3w6")["Egel"].rules == "3w6"
    assert entries("Name;LP;AsP\nEgel;5;3")["Egel"].rules == "dsa"


def test_a_hidden_sheet_is_left_out_and_named(entries, report):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(ROWS))), io.BytesIO()
    secret = book.create_sheet("Alt")
    secret.sheet_state = "hidden"
    for row in (["name", "lp", "anw"], ["Olm", 3, 9]):
        secret.append(row)
    book.save(file)
    assert list(entries(file.getvalue())) == ["Moorbär", "Egel"]
    assert "The sheet “Alt” is hidden" in report(file.getvalue())


def test_a_formula_without_a_result_is_called_that(entries, report):
    book = workbook(ROWS, C2="=7*2", J1="Beute", J3="=1+1")
    assert "row 2, column C (lp): The cell has a formula, but" in report(book)
    assert list(entries(book)) == ["Egel"]


def test_a_second_table_has_its_own_columns(sheets):
    found = sheets("Name;LP;ANW\nEgel;5;9\n\nName;ANW;LP\nOlm;12;3\n")
    assert [(sheet.lp, sheet.anw) for sheet in found.values()] == [(5, 9), (3, 12)]


@pytest.mark.parametrize("heading", ["Spalte {}", "Ding{}.cost"])
def test_many_unknown_columns_are_counted_up_to_a_limit(report, heading):
    def table(count):
        return f"Name;LP;ANW;{';'.join(map(heading.format, range(count)))}\nEgel;5;9{';1' * count}"

    assert "and 1570 more" in report(table(1600))
    with pytest.raises(Refusal) as refusal:
        report(table(5000))
    assert "5000 columns" in str(refusal.value)
