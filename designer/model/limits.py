"""How big a dungeon may be. Edits and readers refuse anything past these."""

MAX_COORDINATE = 1024
"""Squares lie from -1024 to 1024 each way."""

MAX_LEVELS = 100
MAX_THINGS = 100_000
MAX_SQUARES = 10_000_000
"""Floor squares in all levels together."""

MAX_FILE_BYTES = 100 * 1024 * 1024
MAX_FOOTPRINT = 8
"""The longest side of a monster, a prop or a flight of stairs, in squares."""

MAX_ROOM_SIDE = 200
"""For one drag of the Room tool. A larger hall is drawn in overlapping parts."""

MAX_CORNERS = 200
"""Of one room that is drawn by hand."""

MAX_EVENT_PARTS = 50
"""The conditions of one event, and the results of its passing or of its failing."""

MAX_EVENT_TIMES = 100
"""How often one event happens in a game. It stops a loop of events."""

MAX_GOALS = 50
MAX_PIECE_SIDE = 100
"""Of a handout that is a piece of the map, in squares."""

MAX_PARTY = 100
MAX_NAME = 200
MAX_PROSE = 200_000
