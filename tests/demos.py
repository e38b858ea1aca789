"""Each system's first demo as a script, which needs nothing but the starter content."""

from bestiary.starter.examples import demo
from encounters.table.handover.setting_up import lines_for


def demo_script(rules):
    return "".join(f"{line}\n" for _, line in lines_for(demo(rules), {}, samples=True)) + "start\n"
