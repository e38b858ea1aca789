"""Scripts and house rules as editors save them."""

import pytest
from msgspec.structs import asdict

from encounters.core.wording import Refusal
from encounters.table.encounter import rules_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_from_windows(cli, encoding):
    script = "# Überfall\r\nadd Orkschütze name=Späher\r\n".encode(encoding)
    assert cli("run", "x", "--rules", "dsa", stdin=script) == (0, "Späher joins the fight.\n", "")


@pytest.mark.parametrize("version", ["", "format = 1", 'format = "1"'])
def test_a_change_to_the_house_rules_counts_from_the_next_action(table, version):
    fight = table("3w6", "add A lp=5 anw=14\nadd B lp=5 anw=9 sg=0\nstart")
    assert fight.house_rules(f"{version}\naimed = 5").needed("attack B aimed") == 9


@pytest.mark.parametrize(
    ("text", "why"),
    [("format = 3", "needs an update"), ("aimed = ", "not valid TOML"), ("aimde = 1", "“aimed”")],
)
def test_house_rules_that_cannot_be_read_name_their_file(table, home, text, why):
    with pytest.raises(Refusal) as refused:
        table("3w6").house_rules(text)
    assert str(refused.value).startswith(str(home.rules("3w6")))
    assert why in str(refused.value)


def test_a_fresh_house_rules_file_changes_nothing(home, rules):
    file = rules_file(home, rules)
    shipped = file.system().rules
    file.save(file.draft())
    assert asdict(file.system().rules) == asdict(shipped)
