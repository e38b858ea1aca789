"""What scripts read from `show --json`, and the summary at a fight's end."""

import json

from msgspec.structs import astuple

from encounters.log.summary import scores


def test_show_json(fight, cli, rules):
    fight.run(
        "attack Grak {hit}\nmap hex 6x4\nwall 2,2\nplace Grak 3,4 face=e\ncondition Grak slow"
    )
    shown = json.loads(cli("show", "fight", "--json").out)
    _, _, grak = shown.pop("combatants")
    values, gear = grak.pop("values"), grak.pop("gear")
    assert shown == {
        "name": "fight",
        "rules": rules,
        "phase": "running",
        "round": 1,
        "active": "Anna",
        "map": {"shape": "hex", "width": 6, "height": 4, "walls": [[2, 2]], "terrain": {}},
    }
    assert grak == {
        "name": "Grak",
        "handle": 3,
        "mark": "Gr",
        "side": "foes",
        "status": "active",
        "hidden": False,
        "position": [3, 4],
        "facing": "e",
        "conditions": ["slow"],
        "arrives": None,
        "levels": {},
        "counters": [],
        "note": "",
    }
    life, skill = fight.words.life, fight.words.skill
    assert [values[key] for key in (life, f"{life}_max", skill, "ini")] == [9, 12, 14, 9]
    assert (gear[0]["name"], gear[0]["kind"]) == ("Weapon", "weapon")


def test_before_the_start_nobody_is_active(ready, cli):
    shown = json.loads(cli("show", "fight", "--json").out)
    assert (shown["round"], shown["active"], shown["map"]) == (0, None, None)


def test_scores_count_what_stands_and_only_the_points_really_lost(fight):
    fight.run(
        "attack Grak {hit}\nundo\nattack Grak {miss}\ndamage Grak 10\nnext\nattack Grak {hit}"
    )
    assert [(score.who.name, *astuple(score)[1:]) for score in scores(fight.encounter.history)] == [
        ("Anna", 0, 0, 0, 1),
        ("Bodo", 2, 0, 1, 1),
        ("Grak", 0, 12, 0, 0),
    ]
