"""A level's terrain as rows of text, converted a chunk at a time rather than a square."""

import re
from collections.abc import Sequence

from designer.model.chunk import ALL_ROCK, CHUNK, ChunkKey, chunk_box
from designer.model.errors import BadFile
from designer.model.grid import Box, Square
from designer.model.level import WORLD, Level
from designer.model.limits import MAX_COORDINATE
from designer.model.terrain import Terrain

_BUILT_ROUGH_OUTDOORS = {
    Terrain.FLOOR: ".,_",
    Terrain.WATER: "~=o",
    Terrain.CHASM: ":;!",
    Terrain.DEEP_WATER: "wWv",
    Terrain.LAVA: "lLi",
    Terrain.DAIS: "dDa",
    Terrain.LEDGE: "hHk",
    Terrain.STEPS: "zZ/",
    Terrain.GRASS: "'''",
    Terrain.PATH: "ppp",
    Terrain.BRIDGE.over(Terrain.WATER): "bB1",
    Terrain.BRIDGE.over(Terrain.DEEP_WATER): "cC2",
    Terrain.BRIDGE.over(Terrain.LAVA): "eE3",
    Terrain.BRIDGE.over(Terrain.CHASM): "fF4",
    Terrain.STEPPING_STONES.over(Terrain.WATER): "rR5",
    Terrain.STEPPING_STONES.over(Terrain.DEEP_WATER): "sS6",
    Terrain.STEPPING_STONES.over(Terrain.LAVA): "tT7",
    Terrain.STEPPING_STONES.over(Terrain.CHASM): "uU8",
}
SYMBOLS = {Terrain.ROCK: " "} | {
    terrain: symbol
    for cover, symbols in _BUILT_ROUGH_OUTDOORS.items()
    for terrain, symbol in zip(
        (cover.roughened(False), cover.roughened(True), cover.unroofed()), symbols, strict=True
    )
}
_LETTERS = "".join(SYMBOLS.values())
_TO_TEXT = bytes.maketrans(bytes(SYMBOLS.keys()), _LETTERS.encode())
_FROM_TEXT = bytes.maketrans(_LETTERS.encode(), bytes(SYMBOLS.keys()))
_STRAY = re.compile(f"[^{re.escape(_LETTERS)}]")


def terrain_rows(level: Level) -> tuple[Square, list[str]]:
    """The rows, and the square at which they start.

    They start on a chunk's west edge and have no rock at their ends, so that digging a little
    further out seldom changes any other row.
    """
    keys = [key for key, chunk in level.chunks.items() if chunk.terrain != ALL_ROCK]
    if not keys:
        return (0, 0), []
    span = Box.around(keys)
    box = chunk_box((span.left, span.top)).joined(chunk_box((span.right - 1, span.bottom - 1)))
    rows = [row.translate(_TO_TEXT).decode().rstrip() for row in level.rows(box)]
    used = [y for y, row in enumerate(rows) if row]
    return (box.left, box.top + used[0]), rows[used[0] : used[-1] + 1]


def floor_in(rows: Sequence[str]) -> int:
    return sum(len(row) - row.count(SYMBOLS[Terrain.ROCK]) for row in rows)


def check_rows(origin: Square, rows: Sequence[str], file: object, place: str) -> None:
    for y, row in enumerate(rows):
        if not WORLD.holds((origin[0] + max(len(row) - 1, 0), origin[1] + y)):
            cause = f"runs off the map, which ends {MAX_COORDINATE:,} squares from its middle"
            raise BadFile(file, cause, f"{place}[{y}]")
        if stray := _STRAY.search(row):
            cause = f"{stray[0]!r} is not terrain. Use a space or one of {' '.join(_LETTERS[1:])}"
            raise BadFile(file, cause, f"{place}[{y}], column {stray.start() + 1}")


def terrain_chunks(origin: Square, rows: Sequence[str]) -> dict[ChunkKey, bytes]:
    """Of rows that have passed `check_rows`."""
    (left, indent), (top, skipped) = divmod(origin[0], CHUNK), divmod(origin[1], CHUNK)
    lines = [b""] * skipped + [bytes(indent) + row.encode().translate(_FROM_TEXT) for row in rows]
    lines += [b""] * (-len(lines) % CHUNK)
    chunks = {}
    for y in range(0, len(lines), CHUNK):
        width = max(map(len, lines[y : y + CHUNK]))
        band = [line.ljust(width + CHUNK, b"\0") for line in lines[y : y + CHUNK]]
        for x in range(0, width, CHUNK):
            terrain = b"".join([line[x : x + CHUNK] for line in band])
            if terrain != ALL_ROCK:
                chunks[left + x // CHUNK, top + y // CHUNK] = terrain
    return chunks
