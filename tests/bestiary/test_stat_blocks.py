from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from encounters.core.wording import Refusal

OTTER = """Moorotter
MU 12 IN 14 GE 15 KO 12
LeP 19 AsP – INI 14+1W6
VW 6 GS 5
Biss: AT 13 TP 1W6+2 RW kurz
RS/BE 1/0"""


@pytest.fixture
def moor(sheets, sample):
    return sheets(sample("blocks.txt"))


def attacks(sheet):
    return [(w.name, w.at or w.fk, w.pa, w.tp) for w in sheet.weapons]


def test_blocks_are_told_apart_without_empty_lines(moor):
    assert {name: sheet.lep for name, sheet in moor.items()} == {
        "Grauzahn": 21,
        "Pfahlwachen": 33,
        "Sumpfkatze": 23,
        "Dammwart": 30,
        "Torfdieb (jung)": 20,
        "Torfdieb (alt)": 30,
    }


def test_a_beast_defends_both_ways_with_its_vw(moor):
    beast = moor["Grauzahn"]
    assert attacks(beast) == [("Biss", 13, 6, "1W6+2"), ("Klaue", 11, 6, "1W6")]
    assert (beast.vw, beast.gs, beast.actions, beast.kl, beast.kk) == (6, 11, 2, 3, 12)


def test_printed_gear_has_no_qs_and_no_be(moor):
    guard = moor["Pfahlwachen"]
    spear, crossbow, fists = guard.weapons
    assert (spear.name, spear.reach, spear.qs, fists.name) == ("Aalspieß", 2, None, "Waffenlos")
    assert (crossbow.fk, crossbow.type, crossbow.ranges) == (15, "shot", (20, 100, 160))
    assert [(a.name, a.rs, a.be, a.qs) for a in guard.armour] == [("Ringhemd", 4, 0, None)]
    assert [(s.name, s.pa) for s in guard.shields] == [("Weidenschild", 10)]


def test_dsa_41_blocks(moor):
    cat, warden = moor["Sumpfkatze"], moor["Dammwart"]
    assert attacks(cat) == [("Biss", 10, 7, "1W6+3"), ("Prankenhieb", 12, 7, "1W6+1")]
    assert (cat.ini, cat.missing) == ("9+2W6", ("aw",))
    assert attacks(warden) == [("Hakenstange", 13, 11, "1W6+5"), ("Dolch", 11, 9, "1W6+1")]
    assert (warden.ini, warden.aw, warden.weapons[0].reach) == ("10+1W6", 8, 2)


def test_pairs_are_variants_but_rs_and_be_are_not(moor):
    young, old = moor["Torfdieb (jung)"], moor["Torfdieb (alt)"]
    assert (young.ini, young.gs, attacks(young)) == ("10+1W6", 8, [("Spaten", 10, 4, "1W6+2")])
    assert (old.ini, old.gs, attacks(old)) == ("12+1W6", 7, [("Spaten", 12, 6, "1W6+3")])
    assert young.armour[0].rs == old.armour[0].rs == 2


def test_the_rest_becomes_notes(entries, sample):
    notes = entries(sample("blocks.txt"))["Grauzahn"].notes
    for kept in (
        "(+Gift)",
        "Gewicht: 40 Stein",
        "das Opfer AT -2",
        "Nest (LeP 10",
    ):
        assert kept in notes
    assert notes.endswith("50 % der LeP")


@pytest.mark.parametrize(
    "pasted",
    [
        OTTER.replace("\n", " "),
        OTTER.replace(" ", "\n"),
        OTTER.replace(" ", ""),
        OTTER.replace(":", ""),
        f"Name: {OTTER}",
        f"```text\n{OTTER}\n```\n",
        OTTER.replace(" ", "\xa0"),
        OTTER.replace("\n", "\r\n\r\n"),
        OTTER.replace("Moorotter", "## Moor-\notter").replace("LeP", "**LeP:**"),
        "\n".join(OTTER.splitlines()[n] for n in (0, 4, 5, 3, 2, 1)),
    ],
)
def test_the_layout_does_not_matter(sheets, pasted):
    assert sheets(pasted) == sheets(OTTER)


def test_nothing_is_guessed_silently(report):
    lines = report("LeP 9 GS 0,5/3\nSaugen: AT 14 RW kurz")
    assert "New: Unnamed 1" in lines
    assert "of “GS 0,5/3”, the first value applies" in lines
    assert "Not printed, so the default applies: INI, KO, RS" in lines
    assert "Missing for Saugen, and asked for when first needed: TP" in lines


@pytest.mark.parametrize("end", ["KO 12", "AT 13 TP", "TP 1W6+"])
def test_a_cut_off_block_is_refused(reading, end):
    with pytest.raises(Refusal) as refusal:
        reading(OTTER[: OTTER.index(end) + len(end)])
    assert "cut off" in str(refusal.value)


LABELS = "MU IN GE LeP INI AW VW GS RS RS/BE AT/PA AT PA FK TP RW DK LZ Aktionen SK"
BITS = "0 7 12 9999 0,5 1W6 W 0W0 +2 / – - ( ) : * lang HN Biss Schild: ٣ ² ß"
PIECES = st.one_of(
    st.sampled_from([*LABELS.split(), *BITS.split(), "\n", "\n\n", " ", " ", OTTER]),
    st.builds("{} {} ".format, st.sampled_from(LABELS.split()), st.sampled_from(BITS.split())),
    st.text(max_size=4),
)


@settings(max_examples=200)
@given(st.lists(PIECES, max_size=30).map("".join))
def test_any_text_is_refused_or_gives_creatures_that_can_fight(library, entries, text):
    system = library.system("dsa")
    with suppress(Refusal):
        for entry in entries(text, "dsa").values():
            assert system.derived(entry.fighter(system))["rs_now"] >= 0
            assert entry.name.strip()
