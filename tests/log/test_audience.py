"""Nothing reaches the players unless a rule says so."""

from encounters.core.play.answers import Answers
from encounters.core.play.history import Step
from encounters.core.play.recording import RecordedScene
from encounters.log.entries import gm_entries
from encounters.log.players import player_entries


def test_a_sentence_with_no_audience_stated_is_the_gms(fight):
    scene = RecordedScene(fight.encounter.system, fight.state, Answers((), None))
    scene.tell("log.rests", fight["Anna"])
    step = Step(line="", events=tuple(scene.events))
    assert [entry.text for entry in gm_entries(step)] == ["Anna rests."]
    assert player_entries(step) == []


def test_a_hidden_heros_dice_and_values_stay_secret(fight):
    step = fight.run("hide Anna\nattack Grak {hit}").encounter.history.last
    assert any("14" in part for part in gm_entries(step)[0].workings)
    assert [(e.text, e.workings) for e in player_entries(step)] == [
        ("Someone unseen hits Grak.", ())
    ]
