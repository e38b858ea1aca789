"""The arithmetic under a sentence."""

import pytest

from encounters.core.model.events import Reckoned, Rolled
from encounters.log.entries import worked_out

DIE = Rolled(name="damage", dice="1W6", faces=(5,), result=5, table=True)
RAW = Reckoned(text="raw", terms=(("Treffer", 3), ("SB", 1)))
TP = Reckoned(text="TP", terms=(("", 5), ("QS", 3)))
RD = Reckoned(text="RD", terms=(("weapon", 2), ("ST", 1)))


def damage(*terms):
    return Reckoned(text="damage", terms=terms)


def parry(*faces):
    return Rolled(name="parry", dice="2W20", faces=faces, result=min(faces), needed=9, table=True)


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (
            [DIE, RAW, damage(("raw", 4), ("TV", -1))],
            "damage: 1W6 5* → Treffer 3 + SB 1 − TV 1 = 3",
        ),
        ([DIE, RAW], "damage: 1W6 5* → Treffer 3 + SB 1 = raw 4"),
        ([DIE, TP, damage(("TP", 8))], "damage: 1W6 5* + QS 3 = 8"),
        ([DIE, Reckoned(text="TP", terms=(("", 5),)), damage(("TP", 5))], "damage: 1W6 5*"),
        ([RD, Reckoned(text="RD 3 > RS 1")], "RD 3 (weapon 2 + ST 1) > RS 1"),
        ([RD, Reckoned(text="RD 30")], "RD 3 (weapon 2 + ST 1) · RD 30"),
        ([parry(15, 15)], "parry: 2W20 15/15* > 9"),
        ([parry(15, 4), RD], "parry: 2W20 15/4* → 4 ≤ 9 · RD 3 (weapon 2 + ST 1)"),
        ([Rolled(name="axe", dice="1W20", needed=9, verdict="hit")], "axe: hit, needed 9"),
    ],
)
def test_parts_that_lead_into_each_other_read_as_one(parts, text):
    assert " · ".join(worked_out(parts)) == text
