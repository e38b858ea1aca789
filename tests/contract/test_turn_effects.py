"""Harm at the start or end of a turn, by which anyone may fall in the middle of the change."""

import pytest

from encounters.core.health import harm
from encounters.simulation.simulator import Simulator


@pytest.fixture
def poison(ready, monkeypatch):
    """Makes a hook of the system take points from the named."""

    def install(hook, **doses):
        system = type(ready.encounter.system)
        usual = getattr(system, hook)

        def poisoned(self, scene, who):
            usual(self, scene, who)
            if who.name in doses:
                harm(scene, "log.damaged", None, who, self.tracks[0], doses[who.name])

        monkeypatch.setattr(system, hook, poisoned)

    return install


def test_whoever_falls_as_the_turn_starts_loses_it(fight, poison):
    poison("turn_starts", Bodo=12)
    assert fight.run("next").now == (1, "Grak")
    assert fight["Bodo"].status == "down"


def test_a_member_who_falls_drops_out_of_the_groups_turn(ready, poison):
    poison("turn_starts", Anna=12)
    assert ready.run("group Anna Bodo band\nstart").state.turn == (ready["Bodo"].id,)


@pytest.mark.parametrize("hook", ["turn_starts", "turn_ends"])
def test_when_the_last_one_falls_the_harm_stands_and_nobody_has_the_turn(fight, poison, hook):
    poison(hook, Anna=12, Bodo=12, Grak=12)
    fight.run("next" if hook == "turn_starts" else "next\nnext\nnext")
    assert [who.status for who in fight.state.lineup] == ["down"] * 3
    assert fight.state.active is None
    assert "Everyone is down" in fight.refusal("next")
    assert fight.run("end").reopened().state.phase == "ended"


@pytest.mark.parametrize("hook", ["turn_starts", "turn_ends"])
def test_it_comes_once_a_round_also_for_who_waits_or_is_passed_over(ready, poison, hook):
    poison(hook, Anna=1, Grak=1)
    ready.run("surprise Grak\nstart\ndelay\nnext\nnext")
    assert ready.now == (2, "Bodo")
    assert (ready.life("Anna"), ready.life("Grak")) == (11, 11)


def test_the_durations_of_one_who_falls_run_on(fight, poison):
    poison("turn_starts", Bodo=12)
    assert fight.run("condition Grak marked until_end=Bodo\nnext").conditions("Grak") == []


def test_a_simulated_fight_ends_when_a_change_of_turn_decides_it(ready, poison):
    poison("turn_starts", Anna=12, Bodo=12, Grak=12)
    tally = Simulator(ready.encounter.system, ready.state, plain=True).play("1", 3)
    assert (tally.results, tally.rounds) == ({"draw": 3}, {1: 3})
