"""A hero or a monster in play."""

from dataclasses import dataclass

from designer.engine.features import Recruit
from designer.engine.table import Figure, Table
from designer.engine.tiles import Footprint, distance
from designer.model.saved import saved
from designer.rulesets.d8.kit import Kit, armour_of, capacity, kit_of
from designer.rulesets.d8.stats import (
    FISTS,
    USUAL_FIVE,
    HeroStats,
    ItemStats,
    MonsterStats,
    Spell,
    Weapon,
)
from designer.rulesets.d8.tables import Tables

Part = tuple[str, int]
"""One named modifier of a roll."""


@dataclass(slots=True, eq=False, kw_only=True)
class Fighter(Figure):
    level: int = saved("level")
    luck: int = saved("luck")
    full_luck: int = saved("full_luck")
    thews: int = saved("thews")
    guile: int = saved("guile")
    wizardry: int = saved("wizardry")
    five: list[Part] = saved("five", list)
    kit: Kit = saved("kit")
    held: Weapon = saved("held", FISTS)
    pack: list[str] = saved("pack", list)
    memorised: list[Spell] = saved("memorised", list)
    forgotten: list[Spell] = saved("forgotten", list)
    """Cast, and to be studied again when the party waits."""
    deeds: int = saved("deeds", 0)
    """Of Renown, in this delve."""
    dies_after: int = saved("dies_after", 0)
    """The last turn that one who is dying will see."""
    focus: int = saved("focus", 0)
    waived: list[str] = saved("waived", list)
    """The questions that its player has had enough of."""

    # These last for a round.
    points: int = saved("points", 0)
    ward: int = saved("ward", 0)
    watching: int = saved("watching", 0)
    """What sets off its interrupt: the id of a door, or `ANYBODY`."""
    holding: bool = saved("holding", False)
    """It wants no more goes."""
    breathed: bool = saved("breathed", False)

    @property
    def armour(self) -> int:
        return armour_of(self.kit, self.held)

    @property
    def alert(self) -> bool:
        """Whether it is in a state to spend points."""
        return bool(self.tiles) and not (self.helpless or self.asleep or self.dormant)

    def stat(self, name: str) -> Part:
        """By its name, or else by the usual name of its place. The group's word is given back."""
        stats = [("Thews", self.thews), ("Guile", self.guile), ("Wizardry", self.wizardry)]
        for part in (*stats, *self.five):
            if part[0].casefold() == name.casefold():
                return part
        places = zip(USUAL_FIVE, self.five, strict=False)
        return next((part for usual, part in places if usual == name), (f"no {name} stat", 0))


D8Table = Table[Fighter]
ANYBODY = -1


def numbers(table: D8Table) -> Tables:
    tables: Tables = table.delve.tables
    return tables


def enlisted(table: D8Table, recruit: Recruit, side: int) -> Fighter:
    stats = recruit.stats
    assert isinstance(stats, HeroStats | MonsterStats)
    pack = list(recruit.member.items if recruit.member else ())
    figure = Fighter(
        recruit.id,
        recruit.name,
        side,
        recruit.size,
        level=stats.level,
        luck=stats.luck,
        full_luck=stats.luck,
        thews=stats.thews,
        guile=stats.guile,
        wizardry=stats.wizardry,
        kit=kit_of(stats, [thing(table, item) for item in pack]),
        held=stats.weapon,
        pack=pack,
        memorised=list(stats.spells),
        points=stats.level,
    )
    if isinstance(stats, HeroStats):
        figure.five, figure.luck = list(stats.five.items()), max(stats.luck - stats.luck_lost, 0)
    return figure


def thing(table: D8Table, item: str) -> ItemStats:
    """One that the library does not know is just a thing."""
    stats = table.delve.items.get(item, ("", None))[1]
    return stats if isinstance(stats, ItemStats) else ItemStats()


def repack(table: D8Table, figure: Fighter) -> None:
    """After anything goes into its pack or comes out."""
    stats = table.recruit(figure.id).stats
    assert isinstance(stats, HeroStats | MonsterStats)
    figure.kit = kit_of(stats, [thing(table, item) for item in figure.pack])
    if figure.held not in (*figure.kit.weapons, FISTS):
        figure.held = stats.weapon


def load(table: D8Table, figure: Fighter) -> int:
    """Each spell in mind takes a slot (D8-39)."""
    friend = numbers(table).friend_slots if figure.id in table.carried.values() else 0
    return figure.kit.slots + len(figure.memorised) + friend


def free_slots(table: D8Table, figure: Fighter) -> int:
    return capacity(figure.thews) - load(table, figure)


def gap(one: Footprint, other: Footprint) -> int:
    return min(distance(a, b) for a in one for b in other)


def in_view(table: D8Table, figure: Fighter, tiles: Footprint) -> bool:
    return any(not table.view(tile).isdisjoint(tiles) for tile in figure.tiles)


def beside(table: D8Table, figure: Fighter, tiles: Footprint) -> bool:
    return not table.board.ring(figure.tiles, table.gates).isdisjoint(tiles)
