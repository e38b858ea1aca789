"""Putting a command together without a screen."""

from functools import partial

import pytest

from encounters.commands.language import Command
from encounters.core.questions import Answer
from encounters.core.targets import MOD
from encounters.core.wording import say
from encounters.table.composition import Composition, carry_on


@pytest.fixture
def ask(fight):
    return partial(carry_on, fight.encounter)


def test_it_asks_for_the_target_then_the_die_and_saves_only_at_the_end(fight, ask):
    before, request = fight.state, ask(Composition(Command("attack"), guided=True))
    assert request.need.name == "target"
    request = ask(request.composition.giving(request.need, "Grak"))
    assert (request.need.question.kind, request.need.question.needed) == ("roll", 14)
    assert fight.state is before
    ask(request.composition.answering(request.need, Answer("roll", (18,))))
    assert "Anna misses Grak" in fight.reopened().log()


def test_a_step_back_skips_modifiers(ask):
    first = ask(Composition(Command("attack"), guided=True))
    rolling = ask(first.composition.giving(first.need, "Grak"))
    harder = ask(rolling.composition.modifying(MOD, "2"))
    assert harder.need.question.needed == 12
    assert ask(harder.composition.back()).need is first.need
    assert first.composition.back() is None


def test_what_the_rules_forbid_needs_an_override(fight, ask):
    request = ask(Composition(fight.run("{guard}").encounter.language.parse("attack Grak")))
    assert say(request.need.reason) == "Anna has no action left this turn"
    assert ask(request.composition.forced()).need.question.kind == "roll"
