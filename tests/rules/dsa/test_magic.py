"""Spells and liturgies."""

from fractions import Fraction

import pytest

from encounters.core.mechanics.counters import counter_named
from encounters.core.wording import Refusal
from encounters.odds import odds


@pytest.fixture
def fight(table):
    return table(
        "dsa",
        """
        add Mira side=heroes ini=15 lep=26 aw=7 mu=13 kl=14 ch=14 asp=30 spell=Glut
        set Mira Glut.attributes=MU/KL/CH Glut.fw=10 Glut.cost=7 Glut.harm=2W6+2QS
        add Rauk ini=9 lep=30 at=12 pa=7 aw=6 rs=2 sk=2
        start
        """,
    )


def stands(fight):
    return fight["Rauk"].lep, counter_named(
        fight.encounter.system.layout, fight["Mira"], "AsP"
    ).value


def test_harm_grows_with_the_qs_and_is_less_rs(fight):
    # 2 and 1 over leave 7 points, which is QS 3.
    assert stands(fight.run("cast Rauk roll=15/9/15 damage=7")) == (30 - (7 + 6 - 2), 23)
    assert "Mira casts “Glut” on Rauk." in fight.log(players=True)


def test_a_spell_can_pierce(fight):
    assert stands(fight.run("set Mira Glut.pierces=yes\ncast Rauk roll=15/9/15 damage=7"))[0] == 17


def test_a_failure_costs_half_rounded_up(fight):
    assert stands(fight.run("cast Rauk roll=19/19/19")) == (30, 26)


def test_the_highest_sk_of_the_targets_counts_and_stays_secret(fight):
    fight.run("add Olm ini=1 lep=30 at=9 sk=3\nset Mira Glut.against=sk")
    fight.run("cast Rauk Olm roll=15/9/15 damage=7")
    # 5 and 4 over leave 1 point.
    assert (fight["Rauk"].lep, fight["Olm"].lep) == (30 - (7 + 2 - 2), 30 - (7 + 2))
    assert "10/11/11" in fight.log() and "10/11/11" not in fight.log(players=True)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("set Mira asp=6\ncast Rauk", "only 6 AsP, and this takes 7"),
        ("set Mira Glut.pays=KaP\ncast Rauk", "no counter “KaP”"),
        ("cast Rauk spell=Frost", "Unknown spell"),
        ("cast Rauk roll=5/5", "Faces needed: 3"),
        ("cast", "needs a target"),
        ("cast Rauk mod=13", "attribute at 0 or less"),
        ("condition Mira Verwirrung level=3\ncast Rauk", "too confused"),
        ("set Mira Glut.attributes=MU/KL", "is not a check"),
        ("set Mira Glut.harm=2W6+QX", "may hold QS"),
    ],
)
def test_what_cannot_be_cast(fight, script, reason):
    with pytest.raises(Refusal, match=reason):
        fight.run(script)


def test_a_liturgy_heals_and_blesses_for_qs_rounds(fight):
    fight.run("set Mira kap=9 spell=Trost Trost.fw=6 Trost.pays=KaP Trost.cost=4 Trost.heal=1W6+QS")
    fight.run("set Mira Trost.effect='getröstet aw=2' Trost.rounds=QS")
    fight.run("damage Mira 6\ncast roll=5/5/5 damage=1")
    assert (fight["Mira"].lep, fight.values("Mira")["dodge_now"]) == (23, 9)
    assert fight.run("next\n" * 3)["Mira"].has("getröstet")
    assert not fight.run("next")["Mira"].conditions


@pytest.fixture
def casting(fight):
    return fight.run("set Mira Glut.time=2\ncast Rauk\nnext")


def test_a_long_spell_is_rolled_with_its_last_action(casting):
    assert stands(casting) == (30, 30)
    assert stands(casting.run("next\ncast roll=15/9/15 damage=7")) == (19, 23)


@pytest.mark.parametrize(
    "script",
    [
        "attack Mira roll=5 defend=dodge defence=2",
        "next\nattack Rauk roll=19",
        "damage Mira 26",
        "status Mira unconscious",
        "condition Mira fear level=4",
        # 5 points make it 2 harder: MU 11.
        "damage Mira 5 roll=12/2/2",
    ],
)
def test_what_breaks_it_off_at_half_the_cost(casting, script):
    assert (stands(casting.run(script))[1], casting["Mira"].casting) == (26, None)
    assert "Mira has to break off “Glut”" in casting.log()


def test_selbstbeherrschung_keeps_it_going(casting):
    assert casting.run("attack Mira roll=5,11/2/2 defend=none damage=5")["Mira"].casting.done == 1


def test_the_odds_of_a_spell(fight):
    fight.run("set Mira mu=20 kl=20 ch=20 Glut.harm=QS Glut.pierces=yes")
    language = fight.encounter.language
    found = odds(
        language.system, fight.state, language.plan(language.parse("cast Rauk"), fight.state)
    )
    # Only two or three 20s fail: 3 * 19 + 1 throws of 8,000. Ten points are QS 4.
    assert found.damage == {0: Fraction(58, 8000), 4: Fraction(7942, 8000)}
