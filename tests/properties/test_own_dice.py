"""A die that was given for one combatant never answers another's question."""

from random import Random

import pytest

from encounters.core.questions import Answer

NAMES = ["Anna", "Bodo", "Cora", "Dirk", "Edda"]


@pytest.fixture
def company(empty):
    return empty.run("\n".join(f"add {name} ini=1W20 {{sheet}}" for name in NAMES))


@pytest.mark.parametrize("seed", range(6))
def test_dice_find_their_owners_in_any_order(company, seed):
    rng = Random(seed)
    faces = dict(zip(NAMES, rng.sample(range(1, 21), len(NAMES)), strict=True))
    given = [Answer("roll", (faces[name],), who=company[name].id) for name in NAMES]
    rng.shuffle(given)
    start = company.encounter.language.parse("start")
    company.encounter.submit(start._replace(answers=tuple(given)))
    assert {name: company[name].initiative for name in NAMES} == faces


@pytest.mark.parametrize("seed", range(6))
def test_a_correction_hands_nobody_the_die_of_one_who_is_left_out(company, seed):
    rng = Random(seed)
    faces = dict(zip(NAMES, rng.sample(range(3, 19), len(NAMES)), strict=True))
    company.run(f"check {' '.join(NAMES)} 10 roll={','.join(map(str, faces.values()))}")
    kept = rng.sample(NAMES, 3)
    answers = company.run(f"amend {' '.join(kept)} 10").encounter.history.last.answers
    assert [(each.who, each.faces) for each in answers] == [
        (company[name].id, (faces[name],)) for name in kept
    ]
