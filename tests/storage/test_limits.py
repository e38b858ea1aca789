"""The stated limits can be reached, and not passed."""

import pytest

from encounters.core import limits
from tests.contract.cast import Fight


@pytest.mark.parametrize(
    ("most", "more", "why"),
    [
        ("add Ork count=1000", "add Wolf", "1 to 1000"),
        ("add 10 Ork count=100", "add 999999999 Ork count=1000", "1 to 1000"),
        ("roll 100W100", "roll 60W6+41W6", "at most 100 dice"),
        ("roll 1W100", "roll 999999999W999999999", "at most 100 dice"),
        ("map hex 200x200", "map hex 200x201", "up to 200"),
    ],
)
def test_up_to_the_limit_and_no_further(home, rules, most, more, why):
    assert why in Fight(home, rules, seed=1).run(most).refusal(more)


def test_a_full_fight_can_still_be_opened_and_undone(home):
    fight = Fight(home, "3w6").run("note x\n" * limits.STEPS).reopened()
    assert "at most 20000 steps" in fight.refusal("note y")
    assert len(fight.run("undo").encounter.history.steps()) == limits.STEPS - 1


def test_a_full_fight_can_be_ended(fight, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", fight.encounter.history.size)
    assert "at most" in fight.refusal("next")
    assert fight.run("end").reopened().state.phase == "ended"
    assert fight.run("undo").state.phase == "running"


def test_too_long_a_script_is_refused_before_its_first_line(empty):
    assert "at most 20000 steps" in empty.refusal("nonsense\n" * (limits.STEPS + 1))


def test_a_save_grows_in_step_with_the_combatants(home, rules):
    def size(count):
        fight = Fight(home, rules, f"horde {count}", seed=1).run(f"add Ork count={count}\nstart")
        fight.run(
            "set foes ini=1W6\ngroup foes all\ncondition foes slow rounds=1\nnext\nremove foes"
        )
        return home.fight(f"horde {count}").stat().st_size

    assert size(400) < 4.2 * size(100)
