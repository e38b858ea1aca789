"""What the house rules take from DSA 5 and DSA 4.1."""

import pytest

ADA = "add Ada ini=1 lep=30 mu=14 in=13 ff=15 ge=12 ko=13 kk=15 ktw=11\nset Ada weapon=Axe ktw=11"
OLD = 'edition = "4.1"'


@pytest.fixture(params=["5", "4.1"])
def edition(request, fight):
    fight.house_rules(f'edition = "{request.param}"')
    return request.param


@pytest.mark.parametrize(
    ("sheet", "key", "new", "old"),
    [
        ("at_mod=-1 at_share=7", "at", 11 + 2 - 1, 8 + 7 - 1),  # 41 / 5 = 8.2
        ("pa_mod=-1 at_share=7", "pa", 6 + 2 - 1, 8 + 4 - 1),  # 40 / 5
        ("lead=ge at_share=7", "pa", 6 + 1, 8 + 4),
        ("type=shot", "fk", 11 + 2, 9 + 11),  # 43 / 5 = 8.6
        ("shield_ktw=9 shield_bonus=2", "shield_now", 5 + 2 + 4, 8 + 2),
        ("pa=7 shield_bonus=2", "parry_now", 7 + 2, 7),
        ("at=4", "at", 4, 4),
        ("ge=10", "gs", 8, 7),
        ("ge=16", "gs", 8, 9),
        ("species=dwarf", "gs", 6, 6),
        ("at=12 be=3", "attack_now", 9, 11),
        ("pa=12 be=3", "parry_now", 9, 10),
        ("pa=12 be=3 ebe=-2", "parry_now", 9, 11),
        ("be=3", "gs_now", 5, 5),
    ],
)
def test_derived_values(fight, edition, sheet, key, new, old):
    assert fight.run(f"{ADA}\nset Ada {sheet}").values("Ada")[key] == (
        new if edition == "5" else old
    )


@pytest.mark.parametrize(
    ("species", "new", "old"),
    [("human", 31, 31), ("half_elf", 31, 29), ("elf", 28, 27), ("dwarf", 34, 32)],
)
def test_lep(fight, edition, species, new, old):
    # Wulfhild's sheet states no LeP. 2 × 13, or (13 + 13 + 15) / 2 = 20.5, and then the species.
    fight.run(f"add Wulfhild ko=13 kk=15 species={species} roll=1")
    assert fight["Wulfhild"].lep == (new if edition == "5" else old)


def test_initiative_less_encumbrance(fight, edition):
    fight.run("add Wulfhild mu=14 in=12 ge=13 be=2 roll=4")
    # 27 / 2 = 13.5, or 53 / 5 = 10.6
    assert fight["Wulfhild"].initiative == (14 if edition == "5" else 11) - 2 + 4


def test_a_1_always_hits_and_a_20_always_fails_to_parry(fight, edition):
    fight.run("set Gero at=0\nset Rauk pa=50\nattack Rauk roll=1 confirm=9 defence=20 damage=3")
    assert fight["Rauk"].lep == 97


def test_a_20_always_misses(fight, edition):
    assert "Gero misses" in fight.run("set Gero at=25\nattack Rauk roll=20 confirm=5").log()


@pytest.mark.parametrize("zone", "AC")
def test_a_1_halves_the_defence_once(defences, edition, zone):
    assert defences(f"attack Rauk zone={zone} roll=1 confirm=19") == {"parry": 4, "dodge": 3}


@pytest.mark.parametrize(("confirm", "damage"), [(13, 2 * (3 + 1) - 2), (14, 3 + 1 - 2)])
def test_a_confirmed_1_doubles_the_damage_before_armour(fight, edition, confirm, damage):
    fight.run("set Gero qs=1\nset Rauk rs=2")
    fight.run(f"attack Rauk roll=1 confirm={confirm} defend=none damage=3")
    assert fight["Rauk"].lep == 100 - damage


@pytest.mark.parametrize(("confirm", "lep"), [(13, 100), (14, 95)])
def test_a_20_that_fails_again_hurts_oneself(fight, edition, confirm, lep):
    assert fight.run(f"attack Rauk roll=20 confirm={confirm} damage=3")["Gero"].lep == lep


@pytest.mark.parametrize(
    ("lep", "pain"), [(26, 0), (25, 1), (18, 1), (17, 2), (9, 2), (8, 3), (6, 3), (5, 4)]
)
def test_schmerz_with_33_lep(fight, lep, pain):
    values = fight.run(f"set Gero lep_max=33 lep={lep}").values("Gero")
    now = [values[key] for key in ("attack_now", "parry_now", "dodge_now", "gs_now")]
    assert now == [13 - pain, 9 - pain, 7 - pain, 8 - pain]


def test_an_unhurt_rat_feels_no_pain(fight):
    assert fight.run("set Rauk lep_max=3").values("Rauk")["pain"] == 0


def test_four_levels_incapacitate(fight):
    fight.run("damage Rauk 95")
    assert "Rauk is overcome by pain." in fight.log()
    assert fight.question("attack Rauk roll=5").kind == "damage"
    assert fight.encounter.system.standing(fight.state) == {"heroes"}


@pytest.mark.parametrize(
    ("points", "told"), [(5, "comes to, but cannot act"), (6, "is back on their feet")]
)
def test_whoever_is_healed_to_5_lep_or_less_is_not_said_to_stand(fight, points, told):
    assert f"Rauk {told}." in fight.run(f"damage Rauk 100\nheal Rauk {points}").log()


@pytest.mark.parametrize(
    ("lep", "needed"), [(76, 13), (75, 12), (51, 12), (50, 11), (26, 11), (25, 10), (6, 10)]
)
def test_an_attack_feels_each_level_of_schmerz_from_its_very_mark(fight, lep, needed):
    assert fight.run(f"damage Gero {100 - lep}").needed("attack Rauk") == needed


@pytest.mark.parametrize(("damage", "wounds"), [(6, 0), (7, 1), (12, 1), (13, 2), (18, 2), (19, 3)])
def test_wounds_in_dsa_41_with_ko_12(fight, damage, wounds):
    fight.house_rules(OLD).run(f"set Gero tp={damage}\nset Rauk ko=12 gs=8 lep_max=25")
    values = fight.run("attack Rauk roll=5 defend=none").values("Rauk")
    now = [values[key] for key in ("attack_now", "parry_now", "dodge_now", "gs_now")]
    assert now == [12 - 2 * wounds, 8 - 2 * wounds, 6 - 2 * wounds, 8 - wounds]
