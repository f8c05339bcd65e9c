"""What has been measured of this game, for stocking."""

from designer.rulebook.yardstick import Yardstick

YARDSTICK = Yardstick(
    might={
        "imp": 0.25,
        "goblin": 0.29,
        "giant-rat": 0.31,
        "skeleton": 0.33,
        "wisp": 0.36,
        "slime": 0.39,
        "bandit": 0.55,
        "giant-spider": 0.78,
        "ghost": 0.85,
        "witch": 1.0,
        "wolf": 1.17,
        "ogre": 1.38,
        "wraith": 3.53,
        "dark-lord": 4.03,
        "dragon": 4.06,
    },
    notch=1.38,
    zero_is_none=True,
    threat=(0.15, 1.5, 7, 42),
    minutes=(3.4, 2.9, 2.7, 2.7),
    turns=4,
    one_blow=True,
)
