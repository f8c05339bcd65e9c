"""What has been measured of this game, for stocking."""

from designer.rulebook.yardstick import Yardstick

YARDSTICK = Yardstick(
    might={
        "kobold": 0.07,
        "giant-rat": 0.07,
        "green-slime": 0.08,
        "zombie": 0.09,
        "skeleton": 0.1,
        "goblin": 0.12,
        "orc": 0.13,
        "giant-snake": 0.16,
        "goblin-archer": 0.18,
        "giant-spider": 0.26,
        "giant-lizard": 0.4,
        "sorcerer": 0.65,
        "ogre": 0.87,
        "wraith": 0.96,
        "dragon": 4.72,
    },
    notch=1.47,
    threat=(0.3, 0.68, 2.3, 4.4),
    minutes=(10.2, 14, 16, 14.4),
    turns=12,
)
