"""An attack that fills an area: one roll and one throw of damage, and a defence for each."""

from msgspec.structs import replace

from encounters.core.areas import in_focus
from encounters.core.map.board import Cell
from encounters.core.mechanics.missing_numbers import complete_gear
from encounters.core.spells import announce_at
from encounters.systems.dsa.blow import Blow, Outcome, fumble, meet, roll_attack
from encounters.systems.dsa.damage import thrown
from encounters.systems.dsa.sheet import Fighter, Scene
from encounters.systems.dsa.zones import zone_of


def blast(
    scene: Scene, attacker: Fighter, targets: list[Fighter], aim: Cell | None, blow: Blow, zone: str
) -> None:
    weapon, outcome, confirmed = roll_attack(scene, attacker, None, blow)
    if outcome >= Outcome.HIT:
        weapon = complete_gear(scene, attacker, "weapon", weapon, "tp")
        blow = replace(blow, dice=thrown(scene, attacker, weapon.tp))
    if aim:
        announce_at(scene, "log.attacks_area", attacker, aim, weapon.name)
    for target in in_focus(scene, targets):
        if outcome >= Outcome.HIT:
            own = replace(
                blow, zone=zone or zone_of(scene.rules, scene.fight.board, target, attacker)
            )
            scene.then(meet, attacker.id, target.id, own, weapon, outcome, confirmed)
        else:
            scene.tell("dsa.attack_misses", attacker, target, tone="miss", public=True)
    if outcome is Outcome.FUMBLE and not confirmed:
        fumble(scene, attacker, final=False)
