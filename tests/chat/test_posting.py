"""`post`, against a stand-in. Time passes only when a test says so."""

import shlex
import stat
import subprocess
from pathlib import Path

import pytest
import urllib3

from encounters.chat import webhook
from encounters.chat.messages import escaped
from encounters.chat.poster import PLACEHOLDER, Poster
from encounters.chat.store import ChatStore, Message
from encounters.core.wording import Refusal
from tests.chat.channel import TOKEN, Channel
from tests.contract.cast import TRIO, Fight
from tests.terminal.terminal import PROGRAM, ROOT
from tests.web.test_sharing import opened, screen, waits_for
from tui.pages.sharing.discord import DiscordPage

ROUND = "attack Grak {miss}\nnext\nnext\nattack Anna {hit}\nnext\n"


class Evening:
    def __init__(self, home):
        self.now, self.home = 1000.0, home
        self.channel = Channel(lambda: self.now)
        self.fight = Fight(home, "3w6", "dragon").run(f"{TRIO}title Ford\nstart")
        self.restart()

    def restart(self):
        self.poster = Poster(self.home, None, self.channel.address, lambda: self.now)

    def wait(self, seconds):
        for _ in range(int(seconds * 4)):
            self.now += 0.25
            self.poster.step()
        return self.channel.texts

    def play(self, script, seconds=70):
        self.fight.run(script)
        return self.wait(seconds)


@pytest.fixture
def evening(home):
    evening = Evening(home)
    yield evening
    evening.channel.close()
    assert evening.channel.faults == []


def test_a_message_for_each_round_then_the_order_and_at_last_the_recap(evening):
    first, order = evening.play(ROUND)
    assert first.startswith("## Ford\n**Round 1**\nAnna ") and "After round 1" in first
    assert order.splitlines()[1].startswith("▶ **Anna** · LP 9/12")
    assert order.endswith("Grak · unhurt")
    _, second, _, recap = evening.play("damage Grak 12\nend")
    assert "The heroes win" in second and "The hardest blow" in recap
    assert "dragon" not in "".join(evening.channel.texts)


def test_undo_and_corrections_edit_and_delete(evening):
    before = evening.play(ROUND)
    assert "3 LP" in evening.play("attack Grak {hit}")[1]
    assert "3 LP" not in evening.play("amend roll=18")[1]
    assert evening.play("undo\nundo") == before


def test_a_burst_is_merged_and_a_secret_step_sends_nothing(evening):
    for number in range(120):
        evening.play(f"narrate step {number}\nnext", 1)
    text = "\n".join(evening.wait(400))
    assert [text.count(f"step {number}\n") for number in range(120)] == [1] * 120
    sent = len(evening.channel.requests)
    evening.play("note traitor\nadd Wolf hidden ini=1 {sheet}")
    assert len(evening.channel.requests) == sent


@pytest.mark.parametrize("passed", range(4))
@pytest.mark.parametrize("trouble", ["lose", "hang", (502, None), (400, {"code": 30046})])
def test_nothing_is_posted_twice_through_trouble_and_a_restart(
    evening, monkeypatch, trouble, passed
):
    monkeypatch.setattr(webhook, "_TIMEOUT", urllib3.Timeout(0.3))
    evening.restart()
    evening.channel.troubles = [None] * passed + [trouble]
    evening.play(ROUND, 0.25 * (passed + 1))
    evening.restart()
    texts = [text for text in evening.wait(70) if text != PLACEHOLDER]
    assert [text[:7] for text in texts] == ["## Ford", "**The o"]


def test_it_waits_as_long_as_it_is_told_and_outlasts_an_outage(evening):
    evening.channel.troubles = [(429, {"retry_after": 45.5}), *[(503, None)] * 8]
    evening.play(ROUND, 45)
    assert (len(evening.channel.requests), evening.poster.progress) == (1, "limited")
    evening.wait(30)
    assert evening.poster.progress == "unreachable"
    assert (len(evening.wait(300)), evening.poster.progress) == (2, "done")


def test_a_message_that_was_deleted_is_made_good(evening):
    evening.play(ROUND)
    evening.channel.messages.popitem()
    assert "▶ **Bodo**" in evening.play("next")[1]


def test_the_last_fight_is_finished_before_the_next(evening, home):
    evening.play(f"{ROUND}end", 0.25)
    Fight(home, "3w6", "mill").run(f"{TRIO}title Mill\nstart")
    assert [text[:7] for text in evening.wait(70)] == [
        *("## Ford", "**Round", "**After", "Ford\nAn"),
        *("## Mill", "**The o"),
    ]


@pytest.mark.parametrize(("status", "code", "words"), [(404, 10015, "no longer"), (401, 0, "anew")])
def test_a_dead_webhook_gets_no_further_request(evening, cli, home, status, code, words):
    evening.channel.troubles = [(status, {"code": code})]
    result = cli("post", "--webhook", evening.channel.address)
    assert (result.status, len(evening.channel.requests)) == (1, 1)
    assert words in result.err and TOKEN not in result.out + result.err
    assert result.out == "Following the fight into Discord.\n"
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.chat.iterdir()} == {0o600}


def test_names_stay_text_and_a_crowd_fits(evening):
    assert escaped("- <@1> **x** [a](http://b.c) @everyone") == (
        "\\- \\<@\u200b1\\> \\*\\*x\\*\\* \\[a\\](http\\://b\\.c) @\u200beveryone"
    )
    evening.fight.run(f"add {shlex.quote('*' * 30)} count=90 ini=1 {{sheet}}")
    order = evening.play(f"narrate {'_🐉' * 400}\n" * 3)[-1]
    assert "Bodo" in order and order.endswith(" more")


@pytest.mark.parametrize("typed", ["discord.com/x", "file:///x", "http://", "http://a b"])
def test_what_is_no_address_is_refused_unspoken(cli, typed):
    assert cli("post", "--webhook", typed).err.startswith("That is not a webhook's address.")


def test_the_stored_formats(home):
    store, frozen = ChatStore(home), ROOT / "tests" / "frozen"
    home.chat.mkdir(parents=True)
    (home.chat / "webhook.json").write_bytes((frozen / "webhook-v1.json").read_bytes())
    channel = store.channel(store.address())
    channel.write_bytes((frozen / "channel-v1.json").read_bytes())
    assert store.posted("https://example.org/hook").fights == {"f": [Message("12", "ab")]}
    channel.write_text('{"format": 2}')
    with pytest.raises(Refusal, match="newer"):
        store.posted(store.address())


def test_the_sharing_page_sets_it_up_starts_and_stops_it(evening, home):
    shell, store = opened(DiscordPage, home), ChatStore(home)
    shell.paste(evening.channel.address)
    assert TOKEN not in screen(shell)
    shell.press("enter")
    try:
        waits_for(shell, "getting through")
        arguments = Path(f"/proc/{store.running()[0].pid}/cmdline")
        assert not arguments.exists() or TOKEN not in arguments.read_text()
        second = subprocess.run([*PROGRAM, "post"], cwd=ROOT, capture_output=True, text=True)
        assert "already" in second.stderr
    finally:
        shell.press("x")
    waits_for(shell, "Nothing is being posted")
