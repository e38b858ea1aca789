"""8.4.2: nobody rolls to resist. A trait's bearer rolls against KRW or MVEW."""

import pytest

from encounters.core.wording import Refusal

DUEL = "add A side=heroes ini=9 lp=20 anw=9 {}\nadd B ini=15 lp=9 anw=13 rd=1\nstart"


@pytest.mark.parametrize(
    ("sheet", "before", "trait", "needed"),
    [
        ("vew=1 krw=3", "", "X.resist=krw X.power=12", 9),
        ("vew=1 krw=3", "", "X.resist=krw", 10),
        ("vew=1 krw=3", "harden by=A", "X.resist=krw", 7),
        ("vew=1 mvew=2", "focus by=A", "X.resist=mvew", 8),
        ("sg=4", "", "X.resist=krw", 9),
        ("sg=4/2/5", "", "X.resist=krw", 8),
        ("sg=4/2/5", "", "X.resist=mvew", 11),
    ],
)
def test_the_number_that_a_trait_needs(table, sheet, before, trait, needed):
    fight = table("3w6", DUEL.format(sheet))
    fight.run(f"{before}\nset B trait=X X.when=hit X.effect=prone {trait}")
    assert fight.needed("attack A roll=4 damage=1") == needed


def test_a_spell_is_magic_and_a_sword_is_not(table):
    fight = table("3w6", DUEL.format("vew=0 trait=X X.takes=!magic:none"))
    fight.run("set B manw=14 spell=S S.rd=1")
    fight.run("attack A roll=5 damage=6\ncast A roll=5 damage=6 force")
    assert fight["A"].lp == 20 - 3


def test_there_is_no_schmerz_to_flee_at(table):
    with pytest.raises(Refusal, match="no levels of pain"):
        table("3w6", DUEL.format("flees_at=pain:2"))
