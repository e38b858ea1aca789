"""How lines are read, and how commands are written back."""

import pytest

from encounters.commands.language import Command
from encounters.core.params import Cells, Flag, Values
from encounters.core.wording import use_language


@pytest.fixture
def crowd(fight):
    return fight.run("add Großer Bär ini=1 {sheet}\nadd Rat blank count=12 ini=1 {sheet}")


@pytest.mark.parametrize(
    "line",
    [
        "damage Großer Bär 3",
        "DAMAGE GROSSER BAER 3",
        'Schaden "großer bär" 3',
        "damage Großer Ba\u0308r 3",
        "damage gro 3",
        "damage 4 3",
        "damage #4 3",
        "damage Großer Bär points=3",
        "damage 3 who=gro",
        "  damage\tgro   3  ",
        "attack Großer Bär {hit}",
        "Angriff ziel=gro von=bodo {hit}",
    ],
)
def test_ways_to_say_the_same(crowd, line):
    assert crowd.run(line).life("Großer Bär") == 9


@pytest.mark.parametrize(
    ("names", "hurt"),
    [
        ("Rat 1", ["Rat 1"]),
        ("rat12", ["Rat 12"]),
        ("Rat 1 2", ["Bodo", "Rat 1"]),
        ("Rat 1 Großer Bär Rat 2", ["Großer Bär", "Rat 1", "Rat 2"]),
    ],
)
def test_several_names_need_no_quotes(crowd, names, hurt):
    crowd.run(f"damage {names} 1")
    assert [name for name in crowd.order if crowd.life(name) < 12] == hurt


def test_an_apostrophe_inside_a_word_opens_no_quotation(fight):
    fight.run("add Al'Anfas Sohn ini=1 {sheet}\nnarrate It's Anna's turn\ndamage al'a 1\namend 2")
    assert "It's Anna's turn" in fight.log()
    assert fight.life("Al'Anfas Sohn") == 10


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("atack Grak", "Unknown command “atack”. Did you mean “attack”?"),
        ("attack Garak", "Unknown combatant “Garak”. Did you mean “Grak”?"),
        ("attack Grak mdo=1", "Unknown key “mdo”. Did you mean “mod”?"),
        ("set Grak acitons=2", "Did you mean “actions”?"),
        ("status Grak daed", "Did you mean “dead”?"),
        ("attack gr", "“gr” fits several: Grak, Großer Bär."),
        ("damage Grak", "Missing: points. Usage: damage WHO POINTS"),
        ("next please", "“please” is one word too many for next."),
        ('rename Grak "Zogg', "not closed"),
        ("note " + "x" * 4000, "4000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_helps_on(crowd, line, why):
    assert why in crowd.refusal(line)


def test_refusals_speak_german(fight):
    use_language("de")
    assert (
        fight.refusal("heile Ana 1") == "Zeile 1: Kämpfer „Ana“ gibt es nicht. Ist „Anna“ gemeint?"
    )


def test_a_script_is_all_or_nothing_and_names_the_line(fight, home):
    saved = home.fight("fight").read_bytes()
    assert fight.refusal("# ambush\ndamage Anna 3\n\nundo\nundo\nflee").startswith("Line 6: ")
    assert home.fight("fight").read_bytes() == saved


def test_a_refused_script_creates_no_fight(empty, home):
    empty.refusal("add Ork\nflee")
    assert home.fights() == []


def test_each_line_is_one_undo_step(fight):
    assert fight.run("damage Grak 1\ndamage Grak 2").run("undo").life("Grak") == 11


def sample(param, odd):
    if isinstance(param, Values):
        return ("ini=3", "Long sword.name=A b")
    if isinstance(param, Flag):
        return ("yes",)
    if isinstance(param, Cells):
        return ("1,2", "3,4") if param.greedy else ("1,2",)
    if odd:
        return (odd,)
    return ("Old", "Tom's", "2") if param.greedy and param.positional else ("Old Tom's 2",)


@pytest.mark.parametrize("everything", [True, False])
def test_every_action_is_written_in_words_that_parse_back(empty, everything):
    language = empty.encounter.language
    for verb, action in language.actions.items():
        args = {p.name: sample(p, "") for p in action.params if everything or p.required}
        command = Command(verb, args, by="Ork 1" * action.acts, force=action.acts)
        assert language.parse(language.line(command)) == command


@pytest.mark.parametrize("odd", ["force", "by=me", "on=and on", "#1", 'say "hi"', "a\\b"])
def test_words_that_look_like_syntax_parse_back(empty, odd):
    language = empty.encounter.language
    for verb, action in language.actions.items():
        # Beside free key=value pairs, such a word cannot be told from one.
        if not any(isinstance(param, Values) for param in action.params):
            command = Command(verb, {param.name: sample(param, odd) for param in action.params})
            assert language.parse(language.line(command)) == command
