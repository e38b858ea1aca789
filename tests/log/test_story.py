"""The fight as a story: `--brief`, `--recap` and `chronicle`."""

import pytest

from encounters.core.wording import use_language
from encounters.log.formats import PlainText
from encounters.log.story.document import Story
from encounters.log.story.highlights import highlights
from encounters.log.story.recap import length, recap
from encounters.log.story.rounds import rounds_of
from encounters.table.follower import Spectator
from tests.contract.cast import TRIO, Fight
from tests.demos import demo_script

DUEL = """
add Anna side=heroes ini=15 lep=30 painless=yes at=14 pa=8 aw=6 tp=1W6+2 weapon=Axt
add Grak ini=9 lep=30 painless=yes at=14 pa=8 aw=6 tp=2W6 qs=1 weapon=Keule
start
"""


def rounds(fight):
    return rounds_of(fight.encounter.system, fight.encounter.history)


def lines(fight):
    return [entry.text for each in rounds(fight) for entry in each.entries()]


@pytest.fixture
def duel(home):
    return Fight(home, "dsa").run(DUEL)


def test_a_turn_is_one_line_without_its_bookkeeping(fight):
    fight.run("map square 9x9\nplace Anna 1,1 face=e\nplace Bodo 1,9\nplace Grak 3,1 face=w")
    fight.run("next\nnext\nnext\nmove 2,1\nattack Grak {hit}\nface e\nnext")
    (line,) = lines(fight)
    assert line.startswith("Anna ") and "Grak" in line and line.endswith(": 3 " + line.split()[-1])
    assert any(words in line for words in ("closes in", "moves in", "bears down"))
    assert "2,1" not in line and "2,1" in " ".join(rounds(fight)[-1].entries()[0].workings)


def test_misses_fold_and_a_round_closes_with_how_things_stand(fight):
    fight.run("attack Grak {miss}\nnext\nattack Grak {miss}\nnext\nattack Bodo {hit}\nnext")
    misses, blow, closing = lines(fight)
    assert misses.startswith("Anna and Bodo ") and blow.startswith("Grak ")
    assert closing == "After round 1: Bodo is scratched."


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("defend=none damage=2", ("grazes", "nicks")),
        ("defend=none damage=12", ("hard", "heavy", "squarely")),
        ("defend=parry defence=8", ("by a hair",)),
    ],
)
def test_the_wording_follows_what_happened(duel, dice, words):
    (line,) = lines(duel.run(f"next\nattack Anna roll=5 {dice}"))
    assert any(each in line for each in words) and "Keule" not in line


def test_a_foes_roll_is_never_by_a_hair(duel):
    (line,) = lines(duel.run("attack Grak roll=5 defend=parry defence=8"))
    assert "hair" not in line and "with the Axe" in line


def test_a_heros_weapon_has_its_article_and_its_own_verb(duel):
    use_language("de")
    duel.run("set Anna Axt.verb='drischt auf … ein'\nattack Grak roll=5 defend=none damage=3")
    assert lines(duel)[0].startswith("Anna drischt auf Grak mit der Axt ein")


def test_a_manoeuvre_is_named_once(home):
    fight = Fight(home, "3w6").run(f"{TRIO}start\nmultiattack Grak Grak roll=5,5 damage=5,5")
    (line,) = lines(fight)
    assert line.lower().count("double attack") == 1 and line.count("3 LP") == 2


def test_a_leaders_fall_and_a_rescue_stand_out(fight):
    fight.run("set Grak leader=yes\ndamage Grak 12\nnext\ndamage Anna 12")
    assert "Grak" in lines(fight)[0] and lines(fight)[0].endswith("!")
    assert "Anna" in lines(fight)[1] and not lines(fight)[1].endswith("!")


def test_a_deed_from_hiding_has_a_line_of_its_own(fight):
    fight.run("add Lurker hidden ini=14 {sheet}\nattack Grak {hit}\nnext\nattack Bodo {hit}")
    own, unseen = lines(fight)
    assert "unseen" not in own and unseen.startswith("Someone unseen") and "Lurker" not in unseen


def test_a_correction_marks_one_line(fight):
    fight.run("attack Grak {hit}\namend roll=18\nnext\nattack Grak {hit}")
    assert [entry.marks for entry in rounds(fight)[-1].entries()] == [("corrected",), ()]


def test_what_ships_is_named_in_the_readers_language(home):
    fight = Fight(home, "dsa", seed=1).run("add Sylja ini=20\nadd Ork ini=1\nstart\nauto")
    assert "Ork" in lines(fight)[0] and "hortbow" in lines(fight)[0]
    use_language("de")
    assert "Ork" in lines(fight)[0] and "mit dem Kurzbogen" in lines(fight)[0]


def test_the_highlights(duel):
    duel.run("attack Grak roll=2 defend=none damage=6\nnext\ndamage Anna 20")
    duel.run("attack Anna roll=5 defend=none damage=3\nnext\ndamage Grak 20")
    duel.run("attack Grak roll=9 defend=none damage=1")
    assert highlights(rounds(duel)) == [
        "Anna felled Grak.",
        "The hardest blow: Anna on Grak, 8 LeP.",
        "The luckiest roll: Anna attacked with 2 on 1W20.",
        "A close call: Anna was down to 6 LeP.",
    ]


def test_following_prints_a_turn_when_it_ends_and_folds_nothing(fight):
    story, encounter = Story(PlainText()), fight.encounter
    story.so_far("", encounter.system, encounter.history, 0, live=True)

    def news(script):
        changes = encounter.run(script.format_map(fight.words._asdict()))
        return story.news(encounter.system, encounter.history, changes).splitlines()

    assert news("attack Grak {miss}") == []
    assert [line[:4] for line in news("next\nattack Grak {miss}\nnext")] == ["Anna", "Bodo"]
    assert news("undo\nundo")[-1] == "Correction, this is taken back: Bodo misses Grak."


def test_nine_combatants_over_five_rounds_take_at_most_sixty_lines(home, cli):
    fight = Fight(home, "3w6", seed=1).run(demo_script("3w6"))
    fight.run("".join(f"set {who.id} lp=99\n" for who in fight.state.lineup))
    assert len(fight.state.lineup) == 9
    fight.run("auto\nnext\n" * 45 + "end")
    assert 40 <= len(cli("log", "--brief").out.splitlines()) <= 60


def test_a_recap_fits_a_message_and_keeps_the_turning_points(fight, cli):
    fight.run("damage Bodo 12\n" + f"narrate {'🐉' * 90}\nattack Grak {{miss}} force\n" * 40)
    text = cli("log", "--recap").out
    assert 1000 < length(text) <= 2000 and "Bodo takes" in text
    assert text == recap(fight.encounter.system, fight.encounter.history) + "\n"


@pytest.fixture
def evening(home, cli):
    first = Fight(home, "3w6", "secret one").run(f"{TRIO}title Ford\nstart")
    first.run("attack Grak {hit}\nnext\nnext\nattack Anna {hit}\nend")
    cli("party", "run", "-", "--rules", "3w6", stdin="heal Anna 2\nnote traitor")
    second = Fight(home, "3w6", "secret two").run("party\nadd Grak ini=1 {sheet}\ntitle Mill")
    return second.run("set Anna ini=9\nset Bodo ini=8\nstart\nattack Grak {hit}")


def test_a_chronicle_has_the_fights_what_lay_between_and_a_tally(evening, cli):
    text = cli("chronicle").out
    places = [text.index(each) for each in ("Ford", "Afterwards", "Mill", "tally")]
    assert places == sorted(places) and "secret" not in text and "traitor" not in text
    assert "Anna: 2 hits, 6 damage dealt, 3 damage taken." in text
    assert '<a href="#part-2">Mill</a>' in cli("chronicle", "--format", "html").out
    assert cli("chronicle", "--since", "1.1.2999").status == 1
    assert "soon" in cli("chronicle", "--since", "soon").err


def test_the_players_page_holds_the_whole_evening(evening, home):
    spectator = Spectator(home, None)
    spectator.look()
    assert [each.history.fight.title for each in spectator.evening()] == ["Ford", "Mill"]
