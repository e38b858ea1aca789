"""What must not reach the players, by a line, a heading or a pause."""

import pytest

from encounters.log.formats import PlainText
from encounters.log.players import overview
from encounters.log.transcript import Transcript
from encounters.table.follower import Follower
from tests.contract.cast import TRIO

BLESSING = {
    "3w6": "manw=14 spell=Segen Segen.harms=no Segen.effect='blessed anw=2'",
    "dsa": "mu=13 kl=13 ch=13 spell=Segen Segen.attributes=MU/KL/CH Segen.effect='blessed at=2'",
}
DICE = {"3w6": ("9", "18"), "dsa": ("5/5/5", "19/19/19")}


def seen(fight):
    encounter = fight.encounter
    log = Transcript(PlainText(200)).so_far("", encounter.system, encounter.history, 1, live=True)
    return overview(encounter.system, encounter.history), log


def test_help_from_hiding_is_no_attack(fight, rules):
    fight.run(f"add Schamane blank hidden ini=1 {{sheet}}\nset Schamane {BLESSING[rules]}")
    works, fails = DICE[rules]
    fight.run(f"cast Grak by=Schamane roll={works}")
    fight.run(f"set Schamane Segen.heal=3\ncast Grak by=Schamane roll={fails}")
    assert fight.conditions("Grak") == ["blessed"]
    assert "unseen" not in fight.log(players=True)


def test_a_hidden_first_turn_looks_like_the_first_one_in_sight(ready):
    plain = ready.another("plain").run(f"{TRIO}start")
    ready.run("add Lurker hidden ini=30 {sheet}\nstart")
    assert seen(ready)[0] == seen(plain)[0]
    assert seen(ready)[0].round == 1


def test_the_heading_is_the_title_and_never_the_files_name(empty, cli):
    fight = empty.another("Anna is the traitor").run(f"{TRIO}start")
    for kind in ("text", "markdown", "html"):
        assert "traitor" not in cli("log", "--format", kind).out
    fight.run("title At the ford")
    assert cli("log").out.startswith("At the ford\n")


def test_viewers_move_only_with_a_public_step_in_a_running_fight(fight, home):
    ended = fight.another("ended").run(f"{TRIO}start\nend")
    fight.another("now").run(f"{TRIO}start")
    follower = Follower(home, None)
    for other, script in ((ended, "note a thought"), (ended, "narrate Later."), (fight, "note hm")):
        other.reopened().run(script)
        follower.poll()
        assert (follower.name, home.in_play()) == ("now", "now")
    fight.reopened().run("next")
    assert (follower.poll()[0], follower.name) == (True, "fight")


def test_a_secret_condition_leaves_no_trace(fight):
    plain = fight.another("plain").run(f"{TRIO}start")
    fight.run("condition Grak Regeneration heal=2 rounds=2 secret")
    for _ in range(7):
        assert seen(fight) == seen(plain)
        fight.run("next"), plain.run("next")
    assert "Regeneration" in fight.log()


def test_a_secret_condition_heals_in_sight_without_its_name(fight):
    fight.run("condition Grak Regeneration heal=2 secret\ndamage Grak 5\nnext\nnext")
    assert fight.life("Grak") == 9
    assert "Regeneration" not in repr(seen(fight))


@pytest.fixture
def lurking(ready):
    """Anna's turn. Her condition ends with it, and then someone hidden has theirs."""
    return ready.run("add Lurker hidden ini=14 {sheet}\nstart\ncondition Anna slow until_end=Anna")


def test_what_runs_out_on_the_way_to_a_hidden_turn_shows_with_the_next_one_in_sight(lurking):
    before = seen(lurking)
    assert seen(lurking.run("next\nnote waits")) == before
    view, log = seen(lurking.run("next"))
    assert (view.figures[0].conditions, log.count("loses the")) == ((), 1)


@pytest.mark.parametrize("joins", ["before", "during"])
def test_a_follower_hears_it_no_sooner_and_nothing_of_its_undoing(lurking, joins):
    encounter, transcript = lurking.encounter, Transcript(PlainText(200))
    if joins == "during":
        encounter.run("next")
    transcript.so_far("", encounter.system, encounter.history, 1, live=True)

    def news(script):
        changes = encounter.run(script)
        return transcript.news(encounter.system, encounter.history, changes)

    if joins == "before":
        assert news("next") == ""
    assert news("note waits\nundo\nundo\nredo") == ""
    heard = news("next")
    assert heard.count("loses the") == 1 and heard.index("loses the") < heard.index("Bodo")
