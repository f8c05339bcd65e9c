"""What has been measured of this game, for stocking."""

from designer.rulebook.yardstick import Yardstick

YARDSTICK = Yardstick(
    might={
        "goblin": 0.16,
        "skeleton": 0.4,
        "zombie": 0.43,
        "necromancer": 0.92,
        "ogre": 1.78,
        "hobgoblin": 1.95,
        "troll": 2.16,
        "mummy": 2.28,
        "vampire": 2.76,
        "devil": 11.9,
        "dragon": 13.7,
    },
    notch=1.16,
    threat=(0.4, 2.1, 4.6, 13),
    minutes=(7.4, 7.4, 8.5, 8.8),
    turns=6,
)
