"""Where the monkey may be led, and what it keeps doing there.

A step is a key, a button's caption in brackets, or a command such as "File ▸ Save".
"""

from typing import NamedTuple

WAIT_FOR_WORK = "wait for the work"
OPEN_SCREEN = "open the players’ screen"
OPEN_SAMPLE = "open a sample"
TRACE = "trace a picture"
GIVE_GOLD = "give gold"
TEST_ROOM = "test a room"
RIGHT_CLICK = "right-click the map"


class Stage(NamedTuple):
    way_in: tuple[str, ...]
    habits: tuple[str, ...] = ()
    """Steps that it takes far more often than chance would have it."""

    @property
    def needs_game(self):
        """If so, a monkey that strays is led back."""
        return bool(self.habits) and self.way_in[0] == _PLAY[0]


_PLAY = ("Ctrl+2", "[Begin the delve]")
_STEP, _REWIND = "Ctrl+Right", "Ctrl+Left"
_TWO_SCREENS = (*_PLAY, OPEN_SCREEN)
_RULINGS = ("Give", "Take away", "Set off an event", "Roll any dice", "Type in the next dice")
_GENERATOR = ("Ctrl+Shift+N", "[Don’t save]")
_SURPRISE = (OPEN_SCREEN, "File ▸ Surprise me", "[Don’t save]", "[Begin it]")

STAGES = {
    "design": Stage(("Ctrl+1",)),
    "write": Stage(("Ctrl+4",)),
    "autoplay": Stage((*_PLAY, "F5")),
    "simulation": Stage(("Ctrl+3",)),
    "print": Stage(("Ctrl+P", WAIT_FOR_WORK)),
    "play": Stage(_PLAY),
    "manual": Stage(("F1",)),
    "generator": Stage(_GENERATOR),
    "generated": Stage((*_GENERATOR, "[Generate]", WAIT_FOR_WORK), (RIGHT_CLICK,)),
    "surprise": Stage((*_SURPRISE, "[Play]", WAIT_FOR_WORK), (_STEP, "Ctrl+T")),
    "two-screens": Stage(
        _TWO_SCREENS, ("[Show]", "[Display]", "[Point]", "[Freeze]", "[Black out]", "Ctrl+T")
    ),
    "rulings": Stage(
        _TWO_SCREENS,
        (*[RIGHT_CLICK] * 6, *(f"Play ▸ Rulings ▸ {each}" for each in _RULINGS), "Ctrl+T", _REWIND),
    ),
    "scouting": Stage(_TWO_SCREENS, (*["[Scout…]"] * 3, _STEP, "Ctrl+T", _REWIND)),
    "real-dice": Stage(
        (*_TWO_SCREENS, "[Real dice: All]"), (*[_STEP] * 4, "Ctrl+T", *"112346", "Backspace")
    ),
}

_UNDER_WAY = (OPEN_SAMPLE, *_TWO_SCREENS, GIVE_GOLD, _STEP, _STEP)
SCENES = (
    (OPEN_SAMPLE, "Ctrl+L", "Ctrl+L", "PgUp", "Ctrl+'", "Ctrl+Z"),
    (OPEN_SAMPLE, TRACE, "Esc", "Ctrl+A", "Ctrl+C"),
    (*_UNDER_WAY, _REWIND),
    (*_UNDER_WAY, "Ctrl+1", "Ctrl+L", "Ctrl+2", "[Carry on with the old design]"),
    (OPEN_SAMPLE, TEST_ROOM),
)
"""For the tour of the menus. Every command must be enabled in one of them."""
