"""The numbers on a figure, a trap and an item, and those of the whole game."""

from designer.model.base import Frozen
from designer.rulebook.rulebook import setting, stat


class HeroStats(Frozen):
    warmth: int = stat(3, "Warmth", "With none left, it goes indoors", 1, 20)
    aim: int = stat(0, "Aim", "Added to a throw", 0, 5)
    mittens: int = stat(0, "Mittens", "Added to a catch, and to fiddly jobs", 0, 5)
    boots: int = stat(4, "Boots", "Squares in a turn", 2, 12)


class MonsterStats(HeroStats):
    pass


class TrapStats(Frozen):
    chill: int = stat(1, "Chill", "The Warmth that it takes", 0, 20)


class ItemStats(Frozen):
    warms: int = stat(0, "Warms", "The Warmth that it gives back", 0, 20)


class Settings(Frozen):
    reach: int = setting("Snowballs", "Reach", "How many squares a snowball flies", 1, 8)
    target: int = setting("Snowballs", "Target", "What a d8 and its bonus must reach", 2, 8)
