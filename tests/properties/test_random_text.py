"""Nothing that can be typed gives a traceback."""

from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from encounters.commands import edits
from encounters.core import limits
from encounters.core.dice import Dice, parse_dice
from encounters.core.play.answers import typed_dice
from encounters.core.wording import Refusal
from tests.contract.cast import TRIO, Fight

ODD = [
    *("", " ", "-", "0", "1", "2", "3", "-1", "#2", "#0", "1.5", "1,5", "1/2", "1/2/3", "2,2", "/"),
    *("9" * 30, "²", "٣", "1W6", "0W6", "W0", "1W6-9", "1e3", "nan", "x" * 70, "yes", "force"),
    *("Anna", "Grak", "foes", "Ork", "weapon", "Dolch", "prone", "hex", "3x3", "hit", "none", "."),
    *(
        "{0}",
        "%s",
        "\x00",
        "\x1b[2J",
        "\ud800",
        "ß",
        "İ",
        "'",
        '"',
        "\\",
        "=",
        ",",
        ":",
        "MU/GE/KK",
    ),
]


@given(st.text() | st.text("0123456789wWdD+-− "))
def test_dice_are_read_or_refused(text):
    with suppress(Refusal):
        dice = parse_dice(text)
        assert dice.number <= limits.DICE
        assert parse_dice(str(dice)) == dice


@given(st.integers(1, 100), st.integers(2, 100), st.integers(-9999, 9999))
def test_dice_print_and_parse_back(number, sides, bonus):
    dice = Dice(number, sides, bonus)
    assert parse_dice(str(dice)) == parse_dice(str(dice).replace("W", "d")) == dice


@given(st.text() | st.text("0123456789/ ²٣"))
def test_typed_dice_are_read_or_refused(text):
    with suppress(Refusal):
        answer = typed_dice("roll", text)
        assert bool(answer.faces) != bool(answer.word)


def odd_lines(rng, encounter, count):
    language, system = encounter.language, encounter.system
    keys = [*edits.keys(system), "weapon.name", "weapon.qs"]
    for _ in range(count):
        verb = rng.choice([*language.verbs, *["set", "add", "attack"] * 5])
        params = language.actions[verb].params if verb in language.actions else ()
        own = [*(param.name for param in params), *system.dice_kinds, *system.choice_kinds, "by"]
        words = [verb, *rng.sample(["Grak", rng.choice(ODD)], rng.randint(0, 2))]
        for _ in range(rng.randint(0, 2)):
            words.append(f"{rng.choice(keys if verb in ('set', 'add') else own)}={rng.choice(ODD)}")
        yield " ".join(words)


def test_odd_lines_are_carried_out_or_refused_in_words(home, rules):
    fight = Fight(home, rules, seed=1).run(TRIO + "map hex 4x4\ndeploy\nstart")
    before, accepted = fight.state, 0
    for line in odd_lines(Random(1), fight.encounter, 2000):
        # The attacks try out what it left behind, and the last line keeps it from being saved.
        try:
            fight.encounter.run(f"{line}\nattack Grak by=Anna force\nattack Anna by=Grak force\n?")
        except Refusal as refusal:
            assert str(refusal).encode().startswith(b"Line "), line
            assert "\x1b" not in str(refusal), line
            accepted += not str(refusal).startswith("Line 1")
    assert accepted > 100
    assert fight.state == before
