"""What an Optolith file holds."""

from msgspec import Struct, field


class Threshold(Struct):
    # Two numbers are one for each lead attribute.
    threshold: int | tuple[int, int] | None = None
    primary: str | list[str] | None = None


class Belonging(Struct, rename="camel"):
    name: str = "?"
    gr: int = 0
    # The group of weapons that it serves in as an improvised one.
    imp: int | None = None
    template: str | None = None
    amount: int | None = None
    ammunition: str | None = None
    for_armor_zone_only: bool | None = None
    weight: float | None = None
    combat_technique: str = ""
    damage_dice_number: int | None = None
    damage_dice_sides: int | None = None
    damage_flat: int | None = None
    primary_threshold: Threshold | None = None
    at: int | None = None
    pa: int | None = None
    reach: int | None = None
    range: list[int | None] | None = None
    is_two_handed_weapon: bool | None = None
    pro: int | None = None
    enc: int | None = None
    add_penalties: bool | None = None
    ini_mod: int | None = None
    mov_mod: int | None = None


class Attribute(Struct):
    id: str
    value: int


class Lost(Struct):
    lost: int = 0
    # Those of them that were bought back.
    redeemed: int = 0

    @property
    def gone(self) -> int:
        return max(0, self.lost - self.redeemed)


class Attributes(Struct):
    values: list[Attribute]
    lp: int = 0
    ae: int = 0
    kp: int = 0
    lost_lp: Lost = field(name="permanentLP", default_factory=Lost)
    lost_ae: Lost = field(name="permanentAE", default_factory=Lost)
    lost_kp: Lost = field(name="permanentKP", default_factory=Lost)


class Level(Struct):
    tier: int | None = None
    sid: int | str | None = None


class ZoneArmour(Struct, rename="camel"):
    """Each zone holds the id of a piece of armour, or of its template."""

    name: str = ""
    head: str | None = None
    torso: str | None = None
    left_arm: str | None = None
    right_arm: str | None = None
    left_leg: str | None = None
    right_leg: str | None = None

    @property
    def shares(self) -> list[tuple[str, int]]:
        """What covers a zone, and how many fourteenths of the body that is."""
        limbs = (self.left_arm, self.right_arm, self.left_leg, self.right_leg)
        zones = ((self.head, 1), (self.torso, 5), *((limb, 2) for limb in limbs))
        return [(piece, share) for piece, share in zones if piece]


class Belongings(Struct, rename="camel"):
    items: dict[str, Belonging] = {}
    armor_zones: dict[str, ZoneArmour] = {}


class Options(Struct, rename="camel"):
    higher_parade_values: int = 0


class Hero(Struct):
    name: str
    attr: Attributes
    r: str = ""
    version: str = field(name="clientVersion", default="")
    spells: dict[str, int] = {}
    liturgies: dict[str, int] = {}
    cantrips: list[str] = []
    blessings: list[str] = []
    activatable: dict[str, list[Level]] = {}
    talents: dict[str, int] = {}
    ct: dict[str, int] = {}
    belongings: Belongings = field(default_factory=Belongings)
    rules: Options = field(default_factory=Options)
    pets: dict[str, object] | None = None

    def level(self, key: str) -> int:
        return max((owned.tier or 1 for owned in self.activatable.get(key, ())), default=0)

    def has(self, key: str, sid: int) -> bool:
        return any(str(owned.sid) == str(sid) for owned in self.activatable.get(key, ()))

    def item(self, key: str | None) -> Belonging | None:
        items = self.belongings.items
        alike = (item for item in items.values() if key and item.template == key)
        return items.get(key or "") or next(alike, None)

    def items(self, *groups: int) -> list[Belonging]:
        return [item for item in self.belongings.items.values() if item.gr in groups]
