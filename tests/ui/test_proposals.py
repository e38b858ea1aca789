"""The line that says what a tactic would do, the key that plays it, and the simulator's page."""

import pytest

from tests.ui.desk import at_duel, at_fight

HEROES = "add Hedda ini=5\nadd Jorun ini=4\nadd Ilvane ini=3\n"


async def test_it_names_every_target_and_says_that_more_actions_follow(home):
    script = f"{HEROES}add Drache ini=18\nmap hex 12x7\ndeploy\nplace Drache 6,4\nstart"
    async with at_fight(home, "3w6", script) as gm:
        assert await gm.sees("first of 2 actions")
        assert "→ Hedda (" in gm.screen and "), Jorun, Ilvane" in gm.screen


async def test_it_warns_of_the_blow_that_flight_draws(home):
    script = (
        "add Gero side=heroes ini=5 lep=30 at=13\nadd Ork ini=15 flees_at=99\nmap square 24x25\n"
        "place Ork 12,12\nplace Gero 13,12\nstart"
    )
    async with at_fight(home, "dsa", script) as gm:
        assert await gm.sees("y flees to ")
        assert "struck by Gero" in gm.screen


async def test_one_key_takes_a_played_proposal_back(home):
    async with at_duel(home, "3w6", "next", seed=1) as gm:
        before = gm.fight
        await gm.type("y")
        assert gm.fight.active.name == "Alrik"
        await gm.type("u")
        assert gm.fight == before
        await gm.type("r")
        assert (gm.fight.active.name, gm.fight.active.actions_left) == ("Grak", 0)


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr("tui.pages.simulation._FIGHTS", 20)
    monkeypatch.setattr("tui.pages.simulation._SEARCH_FIGHTS", 20)


async def test_a_variation_is_searched_for_and_applied(home, few_fights):
    async with at_duel(home, "3w6", "set Grak lp_max=2") as gm:
        await gm.type("xs5")
        assert await gm.sees("Grak: +")
        await gm.type("⏎")
        assert len(gm.fight.lineup) > 2 and gm["Grak 2"].lp == 2


async def test_a_search_says_when_no_number_gives_the_verdict(home, few_fights):
    async with at_duel(home, "3w6", "set Grak lp_max=300 zaeh_max=300") as gm:
        await gm.type("xs2")
        assert await gm.sees("Found no number of Grak that makes it easy.")


async def test_undo_takes_no_other_step_back_with_it(home):
    async with at_duel(home, "3w6", "next\nauto\nnote after", seed=1) as gm:
        await gm.type("u")
        assert (gm.fight.active.name, gm.fight.active.actions_left) == ("Grak", 0)


async def test_a_die_for_the_change_of_turn_goes_back_with_the_proposal(home):
    async with at_duel(home, "3w6", "next\ncondition Alrik ill harm=1W6", seed=1) as gm:
        before = gm.fight
        await gm.type("y3⏎")
        assert gm.fight.active.name == "Alrik"
        await gm.type("u")
        assert gm.fight == before
