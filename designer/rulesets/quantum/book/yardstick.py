"""What has been measured of this game, for stocking."""

from designer.rulebook.yardstick import Yardstick

YARDSTICK = Yardstick(
    might={
        "giant-rat": 0.14,
        "goblin": 0.16,
        "zombie": 0.18,
        "kobold": 0.27,
        "orc": 0.33,
        "skeleton": 0.33,
        "hobgoblin": 0.34,
        "wolf": 0.37,
        "giant-spider": 0.47,
        "bandit": 1.05,
        "duellist": 1.29,
        "ogre": 1.55,
        "warlock": 2.6,
        "wight": 3.29,
        "troll": 3.74,
        "dragon": 17.1,
    },
    notch=1.41,
    threat=(0.36, 0.8, 1.65, 5.3),
    minutes=(5.8, 7.6, 8, 8.4),
    turns=3,
)
