"""Size, pain and the common abilities of creatures."""

import pytest

from encounters.core.wording import Refusal
from encounters.tactics.proposals import propose


@pytest.mark.parametrize(
    ("size", "ways"),
    [("small", {"parry", "shield", "dodge"}), ("large", {"shield", "dodge"}), ("huge", {"dodge"})],
)
def test_what_helps_against_a_blow_of_that_size(fight, defences, size, ways):
    fight.run(f"set Gero size={size}\nset Rauk shield=9")
    assert set(defences("attack Rauk")) == ways


@pytest.mark.parametrize(
    ("size", "melee", "shot"),
    [("tiny", 9, 5), ("small", 13, 9), ("medium", 13, 13), ("large", 13, 17), ("huge", 13, 21)],
)
def test_how_hard_that_size_is_to_hit(fight, size, melee, shot):
    assert fight.run(f"set Rauk size={size}").needed("attack Rauk") == melee
    assert fight.run("set Gero fk=13 loaded=yes").needed("attack Rauk") == shot


@pytest.mark.parametrize("rules", ['edition = "4.1"', "[sizes]\ncount = false"])
def test_size_is_a_setting_of_dsa_5(fight, rules):
    assert fight.house_rules(rules).run("set Rauk size=tiny").needed("attack Rauk") == 13


def test_immunity_to_pain_covers_injury(fight):
    fight.run("set Gero trait=X X.immune=Schmerz\ndamage Gero 97")
    assert fight.needed("attack Rauk") == 13


def test_burning_is_fire(fight):
    fight.run("set Rauk trait=X X.takes=fire:double\ncondition Rauk burning\nnext damage=2")
    assert fight["Rauk"].lep == 96
    assert not fight.run("set Gero trait=Y Y.immune=fire\ncondition Gero burning")["Gero"].level(
        "burning"
    )


def test_a_foe_flees_at_a_level_of_schmerz(fight):
    fight.run("set Gero flees_at=Schmerz:2\ndamage Gero 49")
    assert "wants to flee" not in fight.log()
    assert fight.run("damage Gero 1\nauto")["Gero"].status == "fled"


def test_a_locking_bite_holds_and_hurts_each_round(fight):
    with pytest.raises(Refusal, match="no trait that grants"):
        fight.run("attack Rauk with=locking_bite")
    assert fight.run("set Gero trait=Verbeißen").needed("locking_bite Rauk") == 11
    fight.run("locking_bite Rauk roll=5 defend=none damage=3\nnext damage=4")
    assert (fight["Rauk"].lep, fight["Rauk"].has("pinned")) == (100 - 3 - 4, True)


def test_a_pounce_throws_down_with_1w3_in_place_of_the_damage(fight):
    fight.run("set Gero trait=Anspringen\npounce Rauk roll=9 defend=none damage=3")
    assert (fight["Rauk"].lep, fight["Rauk"].has("prone")) == (97, True)


def test_a_manoeuvre_of_the_gms_is_for_the_bearers_of_its_trait(fight):
    fight.house_rules('format = 2\n[manoeuvres.spit]\nharm = "2"').run("spit Rauk\nnext")
    fight.run("set Gero trait=X X.grants=spit")
    with pytest.raises(Refusal, match="no trait that grants"):
        fight.run("spit Gero")
    assert fight.run("next\nspit Rauk")["Rauk"].lep == 96


@pytest.mark.parametrize(
    ("sheet", "foe", "used"),
    [("manoeuvres=feint:2", "pa=16", "feint II"), ("manoeuvres=mighty", "rs=5", "Wuchtschlag I")],
)
def test_a_tactic_uses_what_the_sheet_is_trained_in(fight, sheet, foe, used):
    fight.run(f"set Gero {sheet}\nset Rauk {foe}")
    assert propose(fight.encounter.ranking, fight.state, fight["Gero"]).orders.using.endswith(used)
