"""What has been measured of this game, for stocking."""

from designer.rulebook.yardstick import Yardstick

YARDSTICK = Yardstick(
    might={
        "minion": 0.14,
        "giant-rat": 0.2,
        "zombie": 0.23,
        "skeleton": 0.25,
        "wolf": 0.33,
        "giant-spider": 0.45,
        "soldier": 0.53,
        "slinger": 0.87,
        "bandit": 1.19,
        "sorcerer": 1.81,
        "ogre": 2.32,
        "champion": 3.72,
        "dragon": 6.99,
    },
    notch=1.25,
    threat=(0.14, 1.2, 4, 18),
    minutes=(3.8, 4.9, 5.8, 5.8),
    turns=6,
)
