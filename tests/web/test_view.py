"""What is sent, without a server."""

import asyncio
import json
from random import Random

import msgspec
import pytest

from encounters.chat.messages import messages
from encounters.log.formats import Html
from encounters.log.story.document import Episode, chronicle
from encounters.log.story.recap import recap
from encounters.log.transcript import Transcript
from encounters.seats.room import Room
from encounters.table.follower import Shown, Spectator
from encounters.web import pages, site
from encounters.web.broadcast import Broadcast
from encounters.web.options import read_options
from encounters.web.view import table_view
from tests.contract.cast import TRIO, Fight
from tests.properties.test_secrets import Twin, open_deed
from tui.cli.seat_sheet import describe


def shown(fight):
    return Shown("ford", fight.encounter.system, fight.encounter.history, 0, "id", 0, None)


def view_of(fight):
    return table_view(shown(fight))


def sent(fight):
    view = view_of(fight)
    return (
        msgspec.json.encode(view),
        pages.parts(view, read_options("table", {})),
        pages.parts(view, read_options("overlay", {"parts": "turn,order,map,log"})),
        Transcript(Html()).so_far("ford", fight.encounter.system, fight.encounter.history, 0),
        messages(shown(fight)),
        recap(*shown(fight)[1:3]),
        list(chronicle(Html(), [Episode(*shown(fight)[1:4])], workings=True)),
    )


def test_secrets_change_no_byte(home, rules):
    rng, twins = Random(7), [Twin(home, rules, which, 7) for which in (0, 1)]
    for line in [open_deed(rng, rules) for _ in range(25)]:
        for twin in twins:
            before = sent(twin.fight)
            twin.scheme()
            assert sent(twin.fight) == before
            twin.run(line.format(lurker=twin.lurker))
        assert sent(twins[0].fight) == sent(twins[1].fight)


@pytest.mark.parametrize("initiative", [20, 14, 1])
def test_a_hidden_turn_shows_in_no_marker_badge_or_count_of_rounds(home, rules, initiative):
    fight = Fight(home, rules).run(f"{TRIO}add Wolf hidden ini={initiative}")
    fight.run("condition Bodo numb rounds=9\nstart")
    while not fight.state.active.hidden:
        fight.run("next")
    fight.run("condition Anna slow rounds=5")
    counts = []
    for _ in range(12):
        if fight.state.active.name == "Grak":
            fight.run("attack Anna {hit}\nheal Anna 3")
        before = sent(fight)
        if fight.run("next").state.active.hidden:
            assert sent(fight) == before
        counts += [text for text in view_of(fight).combatants[0].conditions if "slow" in text]
    assert list(dict.fromkeys(counts))[-3:] == ["slow (4)", "slow (3)", "slow (2)"]


def test_the_state_has_the_heroes_numbers_and_no_foes(ford):
    ford.run("counter Anna Mut 4\ncounter Grak Wut 7\ncondition Anna slow rounds=2\ndamage Grak 5")
    anna, bodo, grak = json.loads(sent(ford)[0])["combatants"]
    assert (anna["acting"], bodo["next"], grak["next"]) == (True, True, False)
    assert anna["tracks"] == [{"name": "LeP", "value": 12, "max": 12}]
    assert {"name": "Mut", "value": 4, "max": 4} in anna["counters"]
    assert anna["conditions"] == ["slow (2)"]
    assert (grak["health"], grak["tracks"], grak["counters"]) == ("hurt", [], [])


def test_a_correction_shows_as_the_corrected_fight(ford):
    ford.run("status Grak fled\namend Bodo")
    texts = [line.text for line in view_of(ford).log]
    assert (texts[-1], "Grak flees." in texts) == ("Bodo flees.", False)


def test_a_crowd_on_a_huge_map_still_fits_a_stream(ford):
    ford.run("add Rat count=60 ini=1\nmap square 99x99\nplace Anna 50,50 face=n\nnext\nnext\nnext")
    overlay = sent(ford)[2]
    assert (overlay["order"].count("<li"), "and 53 more" in overlay["order"]) == (10, True)
    assert overlay["order"].split("<li")[1].startswith(' class="foes acting"')
    assert len(overlay["map"]) < 5000


async def test_a_viewer_who_never_reads_is_dropped_and_holds_nobody_up(home, ford, monkeypatch):
    monkeypatch.setattr(site, "PATIENCE_SECONDS", 0.5)
    room = Room(home, spectator := Spectator(home, "ford"), "ford")
    broadcast = Broadcast(spectator, room, describe)
    streams, heard, never = site.EventStreams(broadcast, room), asyncio.Queue(), asyncio.Event()
    scope = {"type": "http", "method": "GET", "query_string": b"", "headers": [], "seat": ""}

    async def deaf(message):
        if message.get("body"):
            await never.wait()

    tasks = [asyncio.create_task(broadcast.follow())]
    tasks += [asyncio.create_task(streams(scope, never.wait, send)) for send in (deaf, heard.put)]
    ford.run("narrate Rain.")
    async with asyncio.timeout(30):
        while b"Rain." not in (await heard.get()).get("body", b""):
            pass
        await tasks[1]
    assert not tasks[2].done()
    for task in tasks:
        task.cancel()
