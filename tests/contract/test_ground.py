"""Terrain, sight, doors, areas and drawings, which are the same in both systems."""

import pytest

from encounters.log.marks import token_marks
from encounters.simulation.simulator import Simulator

FIELD = "map square 12x7\nplace Anna 2,4\nplace Bodo 1,1\nplace Grak 9,4\n"
BOWS = {
    "3w6": "set Anna weapon=Bow Bow.ranged=yes Bow.rd=2",
    "dsa": "set Anna weapon=Bow Bow.fk=14 Bow.tp=1W6 loaded=yes",
}


@pytest.fixture
def field(ready):
    return ready.run(FIELD + "start")


@pytest.fixture
def archery(field, rules):
    return field.run(BOWS[rules])


@pytest.mark.parametrize("kind", ["wall", "door", "smoke"])
def test_no_shot_without_sight(archery, kind):
    archery.run(f"terrain {kind} 5,1 5,7")
    assert "cannot see Grak" in archery.refusal("attack Grak {hit}")


def test_someone_in_the_first_field_of_smoke_can_be_seen(archery):
    assert archery.run("terrain smoke 9,4").needed("attack Grak")


def test_cover_follows_from_the_map_and_the_best_one_counts(archery, rules):
    light, half, heavy = {"3w6": (1, 2, 4), "dsa": (2, 4, 6)}[rules]
    clear = archery.needed("attack Grak")
    assert archery.run("place Bodo 5,4").needed("attack Grak") == clear - light
    assert archery.run("terrain bush 9,4").needed("attack Grak") == clear - half
    assert archery.needed("attack Grak cover=heavy") == clear - heavy
    assert archery.needed("attack Grak cover=light") == clear - light
    assert "cover" in archery.run("attack Grak {miss}").log()


def test_someone_hidden_gives_no_cover(archery):
    clear = archery.needed("attack Grak")
    archery.run("add Lurker hidden ini=1 {sheet}\nplace Lurker 5,4")
    assert archery.needed("attack Grak") == clear


def test_nobody_steps_into_a_pit_but_one_who_flies(field):
    field.run("terrain pit 3,4")
    assert "Nobody can stand on 3,4" in field.refusal("move 3,4")
    assert field.run("set Anna moves=flies\nmove 3,4")["Anna"].position == (3, 4)


def test_water_takes_the_whole_move_but_a_swimmers(field):
    field.run("terrain water 3,1 4,7")
    assert "4,4" in field.refusal("move 4,4")
    assert "2,4" in field.run("move 3,4").refusal("move 2,4")
    assert field.run("undo\nset Anna moves=swims\nmove 4,4")["Anna"].position == (4, 4)


def test_fire_burns_on_entering_and_at_the_start_of_a_turn_once_each_turn(field):
    field.run("terrain fire 3,1 4,7\nmove 4,4 damage=3")
    assert field.life("Anna") == 9
    assert field.run("next\nnext\nnext damage=2\nmove 3,4").life("Anna") == 7


def test_a_way_leads_round_fire_where_it_can(field):
    assert field.run("terrain fire 3,4\nmove 4,4").life("Anna") == 12


def test_a_door_is_opened_from_beside_it_at_no_action(field):
    field.run("wall 3,1 3,7\nterrain door 3,4\nterrain door 3,7")
    assert "beside the door" in field.refusal("door 3,7 open")
    field.refusal("move 4,4")
    anna = field.run("door 3,4 open\nmove 4,4")["Anna"]
    assert (anna.position, anna.actions_left) == ((4, 4), 1)


def test_a_gm_adds_a_terrain_in_the_house_rules(field):
    field.house_rules('[terrain.ice]\nsign = "="\nname = "Eis"\nstep = "never"\n')
    assert "Eis" in field.run("terrain Eis 3,4").refusal("move 3,4")
    assert field.reopened().state.board.terrain[3, 4].name == "Eis"


@pytest.mark.parametrize(
    ("line", "place"),
    [("terrain lava 1,2", "lava"), ("terrain bush 13,1", "13,1"), ("terrain pit 1,4 3,4", "2,4")],
)
def test_a_stroke_that_cannot_be_is_refused_with_its_place(field, line, place):
    assert place in field.refusal(line)


@pytest.mark.parametrize(
    ("area", "aim", "caught"),
    [
        ("burst:1", "8,4", ["Grak", "Lurker"]),
        ("burst:1", "1,2", ["Bodo"]),
        ("line:7", "3,4", ["Grak"]),
        ("line:6", "3,4", []),
        ("cone:7", "3,4", ["Grak", "Lurker"]),
    ],
)
def test_an_area_catches_friends_and_the_hidden_with_one_roll(archery, area, aim, caught, rules):
    archery.run(f"add Lurker hidden ini=1 {{sheet}}\nplace Lurker 8,5\nset Anna Bow.area={area}")
    dice = {"3w6": "roll=5 damage=5", "dsa": "roll=5 defence=19,19 damage=3"}[rules]
    archery.run(f"attack aim={aim} {dice}")
    assert [name for name in archery.order if archery.life(name) < 12] == caught
    assert "Lurker" not in archery.log(players=True)


def test_a_burst_stops_at_a_wall(archery):
    archery.run("wall 8,1 8,7\nset Anna Bow.area=burst:3\nattack aim=7,4 {hit}")
    assert archery.life("Grak") == 12


def test_without_a_map_the_gm_marks_the_targets_of_an_area(fight, rules):
    dice = {"3w6": "roll=5 damage=5", "dsa": "roll=5 defence=19,19 damage=3"}[rules]
    fight.run(f"{BOWS[rules]} Bow.area=burst:1\nattack Grak Bodo {dice}")
    assert max(fight.life("Grak"), fight.life("Bodo")) < 12


@pytest.mark.parametrize(
    ("obstacle", "ends_on"), [("", 5), ("terrain pit 5,4", 4), ("wall 4,4", 3)]
)
def test_a_push_goes_straight_on_until_something_is_in_the_way(field, rules, obstacle, ends_on):
    push = {"3w6": "force_back Grak roll=5", "dsa": "improvise Shove target=Grak push=2"}[rules]
    assert field.run(f"place Grak 3,4\n{obstacle}\n{push}")["Grak"].position == (ends_on, 4)


ROWS = ["#..~", ".%+~", "O:*^"]


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(ROWS).encode(),
        "\r\n".join(["", *map(" ".join, ROWS), "", ""]).encode("utf-8-sig"),
        "\r".join(map("\t".join, ROWS)).encode("utf-16"),
        "\n".join(ROWS).replace(".", "·").replace("O", "o").encode("cp1252"),
    ],
)
def test_a_drawing_is_read_however_it_was_saved(ready, tmp_path, data):
    (path := tmp_path / "map.txt").write_bytes(data)
    board = ready.run(f"map hex from={path}").state.board
    assert (board.width, board.height, board.walls) == (4, 3, {(1, 1)})
    assert [board.terrain[column, 3].key for column in (1, 2, 3, 4)] == [
        "pit",
        "rough",
        "smoke",
        "fire",
    ]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("...\n\n..", "line 3"),
        ("...\n.x.", "line 2, field 2"),
        ("." * 201, "at most 200"),
        (".\n" * 201, "line 201"),
        (" \n", "no row"),
    ],
)
def test_a_faulty_drawing_is_refused_with_its_place(field, tmp_path, text, place):
    (path := tmp_path / "map.txt").write_text(text)
    assert place in field.refusal(f"map hex from={path}")


def test_a_correction_does_not_need_the_drawings_file(ready, tmp_path):
    (path := tmp_path / "map.txt").write_text("..#")
    ready.run(f"damage Anna 1\nmap hex from={path}")
    path.unlink()
    step = ready.encounter.history.length - 1
    assert ready.run(f"amend step={step} 2").state.board.walls == {(3, 1)}


@pytest.mark.parametrize("name", ["ford", "tavern", "cave", "bridge", "Lichtung"])
@pytest.mark.parametrize("shape", ["hex", "square"])
def test_a_fight_on_each_ready_map_is_decided(ready, name, shape):
    ready.run(f"map {shape} from={name}\ndeploy")
    simulator = Simulator(ready.encounter.system, ready.state, plain=False)
    assert simulator.play("1", 5).results["draw"] == 0


def test_marks_say_who_it_is_and_leave_no_gap(empty):
    empty.run(
        "add Wulfhild side=heroes ini=9 {sheet}\nadd Ork ini=1 hidden\nadd Ork count=2 ini=1\nstart"
    )
    marks = token_marks(empty.state)
    assert [marks[who.id] for who in empty.state.lineup if not who.hidden] == ["Wu", "O1", "O2"]
