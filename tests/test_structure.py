"""What the import contracts cannot say about the source."""

import ast
from collections import Counter

from tests.test_wording import SOURCES


def nodes(kind):
    return [(path, n) for path, tree in SOURCES for n in ast.walk(tree) if isinstance(n, kind)]


def test_every_sentence_states_its_audience():
    calls = [(p, c) for p, c in nodes(ast.Call) if getattr(c.func, "attr", "") == "tell"]
    assert calls
    assert [(p, c.lineno) for p, c in calls if "public" not in {k.arg for k in c.keywords}] == []


def test_nobody_compares_sides_to_find_an_enemy():
    def sides(comparison):
        operands = (comparison.left, *comparison.comparators)
        return sum(getattr(each, "attr", "") == "side" for each in operands)

    differing = [(p, c) for p, c in nodes(ast.Compare) if isinstance(c.ops[0], ast.NotEq)]
    assert [(path, c.lineno) for path, c in differing if sides(c) > 1] == []


def test_a_class_name_means_one_thing():
    """Each system has its own Sheet, Weapon and so on, which are the same thing to it."""
    shared = [c.name for path, c in nodes(ast.ClassDef) if "systems" not in path.parts]
    assert [name for name, count in Counter(shared).items() if count > 1] == []


def test_only_the_fight_page_changes_its_prompt_and_selection():
    assigned = [(p, a) for p, a in nodes(ast.Attribute) if isinstance(a.ctx, ast.Store)]
    files = {
        path.name
        for path, attribute in assigned
        if "fight" in path.parts and attribute.attr in ("prompt", "selection", "request")
    }
    assert files == {"page.py", "session.py"}
