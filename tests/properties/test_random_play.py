"""Whatever is played can be saved, told and taken back."""

from contextlib import suppress
from random import Random

import pytest

from encounters.core.wording import LANGUAGES, Refusal, use_language
from encounters.log import summary
from encounters.log.players import overview
from tests.contract.cast import Fight
from tests.demos import demo_script
from tests.properties.play import random_line


@pytest.mark.parametrize("seed", range(3))
def test_any_play_equals_its_reloaded_twin_and_undoes_to_the_start(home, rules, seed):
    rng, fight = Random(seed), Fight(home, rules, seed=seed)
    encounter, states = fight.encounter, [fight.state]
    for line in [*demo_script(rules).splitlines(), *[None] * 150]:
        line = line or random_line(rng, encounter)
        with suppress(Refusal):
            changes = encounter.run(line)
            if line == "undo":
                states.pop()
                assert fight.state == states[-1]
            elif changes:
                states.append(fight.state)

    twin = fight.reopened()
    assert len(states) > 30
    assert twin.state == fight.state
    for language in LANGUAGES:
        use_language(language)
        assert (twin.log(), twin.log(players=True)) == (fight.log(), fight.log(players=True))
    system = encounter.system
    assert overview(system, twin.encounter.history) == overview(system, encounter.history)
    assert summary.snapshot("", system, twin.state) == summary.snapshot("", system, fight.state)
    for state in reversed(states[:-1]):
        assert twin.run("undo").encounter.history.fight == state
    assert twin.encounter.history.last is None
    assert twin.run("redo\n" * (len(states) - 1)).state == fight.state
