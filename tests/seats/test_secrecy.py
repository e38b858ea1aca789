"""Two fights that differ only in secrets send a seat the same bytes."""

import pytest

from encounters.storage.home import Home
from tests.seats.conftest import command

MAP = "map square 9x9\nplace Anna 2,2 face=e\nplace Bodo 1,1\nplace Grak 3,2 face=w\n"
SECRETS = {
    "3w6": "set Grak sg=6 anw=15 rs=0\ncondition Anna cursed anw=-1 secret\n",
    "dsa": "set Grak at=15 pa=3 aw=2\ncondition Anna cursed at=-1 pa=-9 aw=-1 secret\n",
}
LURKER = "add Lurker blank hidden ini=1\nplace Lurker 2,4\nnote on=Anna The traitor.\n"


def play(table, rules):
    gm, anna, seen = table.gm, table["Anna"], []

    def look():
        seen.extend(anna.call(path) for path in ("state", ""))

    for taps in (("move",), ("back", "attack"), ("Grak",)):
        look()
        command(gm, "note on=Grak Afraid.")
        anna.tap(*taps)
    gm.type("y")
    look()
    seen.append(anna.post(anna.request["id"], "99"))
    anna.tap("18")
    look()
    if rules == "dsa":
        command(gm, "attack Anna by=Grak roll=5 damage=3")
        look()
        anna.tap("dodge")
        look()
    return seen


def test_values_conditions_notes_and_the_hidden_leave_no_trace(seated, rules, tmp_path):
    plain, secret = (
        play(seated(rules, f"{MAP}{more}start", home=Home(tmp_path / str(n))), rules)
        for n, more in enumerate(("", SECRETS[rules].replace("at=-1 ", "") + LURKER))
    )
    assert plain == secret


@pytest.mark.parametrize(
    ("more", "needed"), [("", 13), ("condition Anna cursed at=-1 secret", None)]
)
def test_the_number_needed_is_left_out_where_it_holds_a_secret(seated, more, needed):
    table = seated("dsa", f"start\n{more}")
    command(table.gm, "attack Grak")
    assert table["Anna"].request["needed"] == needed


def test_a_blow_from_hiding_names_nobody(seated):
    table = seated("dsa", "hide Grak\nstart")
    command(table.gm, "attack Anna by=Grak roll=5")
    assert table["Anna"].request["text"] == "Defence"
    assert "Grak" not in table["Anna"].call("")[1]


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("condition Anna fear level={} secret", "check Anna Sinnesschärfe"),
        (
            "set Grak trait=Howl Howl.when=turn Howl.affects=enemies Howl.effect=fear "
            "Howl.resist=MU-{}\nnext",
            "next",
        ),
    ],
)
def test_a_checks_values_give_no_secret_away(seated, tmp_path, secret, line):
    seen = []
    for level in (1, 2):
        table = seated(
            "dsa", f"start\n{secret.format(level)}", seed=1, home=Home(tmp_path / str(level))
        )
        command(table.gm, line)
        seen.append(request := table["Anna"].request)
        table["Anna"].tap("20/20/19" if request["each_die"] else "20")
        while table["Bodo"].request and table["Bodo"].request["dice"]:
            table["Bodo"].tap("20")
        seen.append(table["Anna"].state)
    assert seen[:2] == seen[2:]


@pytest.mark.parametrize(
    ("hiding", "text"), [("", "KO to resist (Grak)"), ("hide Grak", "KO to resist")]
)
def test_a_roll_to_resist_says_so_and_names_whoever_is_in_sight(seated, hiding, text):
    howl = "trait=Howl Howl.when=turn Howl.affects=enemies Howl.effect=fear Howl.resist=KO"
    table = seated("dsa", f"set Grak {howl}\n{hiding}\nstart\nnext")
    assert "Anna against Grak" in command(table.gm, "next")
    assert table["Anna"].request["text"] == text
