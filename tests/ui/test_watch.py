from tests.ui.desk import DUEL, LIFE, running
from tui.kit.shell import Shell
from tui.pages.watch import WatchPage


def watching(home, name):
    shell = Shell()
    shell.open(WatchPage(shell, home, name))
    return running(shell)


async def test_players_see_heroes_in_numbers_foes_in_words_and_nobody_hidden(home, table, rules):
    fight = table(
        rules,
        f"{DUEL[rules]}\nadd Lurker hidden {LIFE[rules]}=77 ini=1\nmap hex 8x6\ndeploy\nstart",
    )
    async with watching(home, "fight") as players:
        fight.run("damage Grak 11\ndamage Alrik 1\nnote he is the traitor")
        assert await players.sees("Alrik takes damage")
        assert {"3w6": "11/12", "dsa": "31/32"}[rules] in players.screen
        assert "hurt" in next(row for row in players.screen.splitlines() if "Grak" in row)
        assert players.screen.count("◆Gr") == 1 + (rules == "3w6")
        assert not any(
            secret in players.screen for secret in ("Lurker", "Lu", "traitor", "/20", "/30")
        )


async def test_no_key_changes_the_fight_or_leaves_the_screen(home, table):
    table("3w6", f"{DUEL['3w6']}\nstart")
    saved = home.fight("fight").read_bytes()
    async with watching(home, "fight") as players:
        await players.type("nu:?mb⎋⏎")
        assert "What happened" in players.screen
    assert home.fight("fight").read_bytes() == saved


async def test_without_a_name_it_waits_and_goes_with_the_fight_in_play(home, table):
    async with watching(home, None) as players:
        assert "Waiting" in players.screen
        table("3w6", f"{DUEL['3w6']}\ntitle The ford\nstart", name="one")
        assert await players.sees("ford")
        table("dsa", f"{DUEL['dsa']}\ntitle The bridge\nstart", name="two")
        assert await players.sees("bridge")


async def test_it_counts_who_does_not_fit_and_keeps_the_rounds_beside_a_map(home, table):
    fight = table("3w6", f"{DUEL['3w6']}\nadd Rat count=20 ini=1\nmap hex 12x8\nplace 1 1,1\nstart")
    fight.run("condition Alrik bewildered rounds=3\ncondition Alrik entangled rounds=2")
    async with watching(home, "fight") as players:
        assert "and 13 more" in players.screen
        assert "bewildered (3)" in players.screen and "entangled (2)" in players.screen


async def test_a_wide_map_keeps_its_archers_in_view(home, table):
    places = "map hex 16x8\nplace Alrik 1,4 face=e\nplace Grak 16,4 face=w\nstart"
    table("dsa", f"{DUEL['dsa']}\n{places}")
    async with watching(home, "fight") as players:
        assert await players.sees("Al→")
        assert "Gr←" in players.screen


async def test_heroes_keep_their_rows_and_both_tracks_before_fallen_foes(home, table):
    rats = "add Rat count=14 ini=12\nset Alrik ini=1\nmap hex 12x8\ndeploy\nstart"
    table("3w6", f"{DUEL['3w6']}\n{rats}\n" + "".join(f"damage {n} 99\n" for n in range(4, 16)))
    async with watching(home, "fight") as players:
        assert "12/12 LP 10/10 ZÄH" in players.screen and "Grak" in players.screen
