"""What the players see, and what they never do."""

import pytest

from encounters.log.players import overview
from tests.contract.cast import TRIO, Fight


def figures(fight):
    return {
        each.name: each
        for each in overview(fight.encounter.system, fight.encounter.history).figures
    }


def test_a_heros_numbers_show_and_a_foes_do_not(fight):
    log = fight.run("attack Grak {hit}\nattack Anna by=Grak {hit}").log(players=True)
    assert "Anna hits Grak: 3 L" in log
    assert log.count("12 → 9") == 1
    assert "≤" not in log.partition("Grak hits Anna: 3 ")[2]


def test_an_attack_from_hiding_comes_from_someone_unseen(fight):
    fight.run("set Grak hidden=yes weapon=Dolch\nattack Anna by=Grak {miss}")
    assert fight.log(players=True).endswith("-- Anna\nSomeone unseen fails to hurt Anna.\n")


def test_only_a_heros_override_is_marked(fight):
    fight.run("attack Grak {miss}\nattack Grak {miss} force\nnext\nnext")
    fight.run("attack Anna {miss}\nattack Anna {miss} force")
    assert (fight.log().count("[override]"), fight.log(players=True).count("[override]")) == (2, 1)
    assert "no action left" not in fight.log(players=True)


def test_a_change_made_while_hiding_or_appearing_stays_out_of_sight(fight):
    before = fight.log(players=True)
    fight.run("set Grak name=Werwolf hidden=yes\nset Werwolf hidden=no name=Beggar")
    assert fight.log(players=True) == before + "Beggar appears.\n"


def test_someone_lurking_does_not_spoil_the_victory(fight):
    fight.run("add Wolf hidden ini=1\ndamage Grak 12\nend")
    assert "The heroes win" in fight.log(players=True)


def test_a_heros_wear_roll_shows_whatever_became_of_a_foes_weapon(home):
    fight = Fight(home, "dsa").run(TRIO + "set Anna Grak qs=2\nset Grak ini=20\nstart")
    log = fight.run("attack Anna {miss}\nnext\nattack Grak {miss}\nend wear=1,17").log(players=True)
    assert "1W20 17* > 2" in log
    assert "1W20 1*" not in log


@pytest.mark.parametrize(
    ("points", "word"),
    [(0, "unhurt"), (1, "scratched"), (5, "hurt"), (11, "badly hurt"), (12, "down")],
)
def test_a_foes_health_is_a_word(fight, points, word):
    grak = figures(fight.run(f"damage Grak {points}"))["Grak"]
    assert (grak.state, grak.tracks) == ((word,), ())


def test_the_unseen_leave_no_gap_in_the_numbers_and_the_seen_keep_theirs(fight):
    shown = figures(fight.run("hide Bodo\nadd Wolf hidden ini=1\nadd Rat ini=1"))
    numbers = {name: figure.number for name, figure in shown.items()}
    assert numbers == {"Anna": 1, "Grak": 3, "Rat": 4}
    assert figures(fight.run("reveal Wolf"))["Wolf"].number == 5


def test_the_marker_waits_until_the_hidden_actor_appears(fight):
    def acting():
        return [name for name, figure in figures(fight).items() if figure.acting]

    fight.run("add Wolf hidden ini=14\nnext")
    assert acting() == ["Anna"]
    fight.run("reveal Wolf")
    assert acting() == ["Wolf"]


def test_the_surprised_are_not_told_that_they_are_next(fight):
    fight.run("condition Bodo surprised")
    assert [name for name, each in figures(fight).items() if each.up_next] == ["Grak"]


def test_a_duration_until_a_turn_has_its_count(fight):
    fight.run("condition Anna dazzled until_end=Grak\ncondition Bodo blessed until_start=Grak")
    assert [figures(fight)[name].conditions[-1] for name in ("Anna", "Bodo")] == [
        "dazzled (1)",
        "blessed (1)",
    ]


def test_a_heros_schmerz_is_one_level_and_the_dying_still_bleed(home):
    # At 9 of 12 LeP a quarter is lost, which is Schmerz I.
    fight = Fight(home, "dsa").run(
        f"{TRIO}start\nset Anna painless=no\ndamage Anna 3\ncondition Anna pain rounds=2"
    )
    assert [text for text in figures(fight)["Anna"].conditions if "Schmerz" in text] == [
        "Schmerz II"
    ]
    fight.run("condition Bodo bleeding rounds=3\ndamage Bodo 12")
    assert "bleeding (3)" in figures(fight)["Bodo"].conditions
