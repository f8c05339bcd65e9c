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
    threat=(0.12, 0.95, 3.3, 26),
    minutes=(4.2, 5, 5.9, 5.9),
    turns=6,
)
