"""The `.dungeon` file. All but terrain, walls and pictures is written as the models have it."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from designer.content.saving import write_atomically
from designer.editing.writing.references import refreshed
from designer.formats.importers.own_exports import guard_pictures
from designer.formats.native.cut_list import CutSquares, cut_list
from designer.formats.native.dungeon_migrations import to_format_2
from designer.formats.native.envelope import Envelope, Lines, Section, Written, fields_of
from designer.formats.native.pictures import pictures_as_text, pictures_from_text
from designer.formats.native.terrain_rows import check_rows, floor_in, terrain_chunks, terrain_rows
from designer.formats.native.validate import check_dungeon, check_size
from designer.formats.reading import Json, collector_paused, faults_at
from designer.model.base import Coordinate
from designer.model.chunk import ALL_ROCK, Chunk, ChunkKey, chunk_key, index_of
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.grid import Edge, Square
from designer.model.level import Level
from designer.model.limits import MAX_COORDINATE, MAX_LEVELS
from designer.model.terrain import Wall
from designer.model.things import AnyThing, Door, Thing

SUFFIX = ".dungeon"
ENVELOPE = Envelope("dungeon", [to_format_2])

# The far side of the map's last square is one further out than any square.
_GridLine = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE + 1)]
_THINGS: TypeAdapter[list[Thing]] = TypeAdapter(Annotated[list[AnyThing], Field(fail_fast=True)])


class LevelContents(BaseModel):
    """What a file has in place of a level's chunks. Things wait until they have been counted."""

    origin: tuple[Coordinate, Coordinate] = (0, 0)
    terrain: list[str] = Field(default=[], fail_fast=True)
    walls: list[tuple[_GridLine, _GridLine, Literal["north", "west"], Wall]] = Field(
        default=[], fail_fast=True
    )
    cuts: list[CutSquares] = Field(default=[], fail_fast=True)
    things: list[object] = []


@collector_paused()
def save_dungeon(dungeon: Dungeon, path: Path | str) -> None:
    """Raises `BadFile` sooner than replace a good file with one that would not open."""
    try:
        check_dungeon(dungeon, path)
    except BadFile as fault:
        raise BadFile(path, f"{fault.cause} (nothing was saved)", fault.place) from None
    write_atomically(path, dungeon_bytes(refreshed(dungeon), path))


def dungeon_bytes(dungeon: Dungeon, file: object = "dungeon") -> bytes:
    """Unchecked, so that a recovery copy can always be made."""
    contents = {
        "rules": dungeon.rules,
        **fields_of(dungeon, without=("levels", "entries", "pictures")),
        "levels": Lines(map(_level_section, dungeon.levels)),
        "entries": Lines(map(fields_of, dungeon.entries)),
        "pictures": pictures_as_text(dungeon.pictures),
    }
    return ENVELOPE.wrap(contents, file)


def _level_section(level: Level) -> Section:
    section = Section(fields_of(level, without=("chunks",)))
    for key, value in section.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            section[key] = Lines(value)
    origin, rows = terrain_rows(level)
    if rows:
        section.update(origin=origin, terrain=Lines(rows))
    walls = sorted(level.walls(), key=lambda wall: (wall[0].y, wall[0]))
    things = [line for chunk in level.chunks.values() for line in chunk.derived(_thing_lines)]
    section["walls"] = Lines((*edge, wall) for edge, wall in walls)
    section["cuts"] = Lines(cut_list(level))
    section["things"] = Lines(line for _, line in sorted(things, key=lambda pair: pair[0]))
    return section


def _thing_lines(chunk: Chunk) -> list[tuple[int, Written]]:
    """Kept with the chunk, so that each recovery copy encodes only what was edited."""
    return [(t.id, Written({"type": t.type, **fields_of(t)})) for t in chunk.things.values()]


def read_native(data: object, file: object) -> Dungeon:
    """From parsed JSON."""
    raw = ENVELOPE.unwrap(data, file)
    levels = _levels(raw.get("levels"), file)
    pictures = pictures_from_text(raw.get("pictures", {}), file)
    with faults_at(file):
        dungeon = Dungeon.model_validate({**raw, "levels": levels, "pictures": pictures})
    check_dungeon(dungeon, file)
    return guard_pictures(refreshed(dungeon))


def _levels(raw: object, file: object) -> list[Level]:
    if not isinstance(raw, list) or not 1 <= len(raw) <= MAX_LEVELS:
        raise BadFile(file, f"must be a list of 1 to {MAX_LEVELS} levels", "levels")
    parts = []
    for index, level in enumerate(raw):
        place = f"levels[{index}]"
        if not isinstance(level, dict):
            raise BadFile(file, "must be an object", place)
        with faults_at(file, place):
            contents = LevelContents.model_validate(level)
        check_rows(contents.origin, contents.terrain, file, f"{place}.terrain")
        parts.append((level, contents, place))
    check_size(
        sum(len(contents.things) for _, contents, _ in parts),
        sum(floor_in(contents.terrain) for _, contents, _ in parts),
        file,
    )
    return [_level(level, contents, file, place) for level, contents, place in parts]


def _level(raw: Json, contents: LevelContents, file: object, place: str) -> Level:
    if "chunks" in raw:
        raise BadFile(file, "is not a known field", f"{place}.chunks")
    terrain = terrain_chunks(contents.origin, contents.terrain)
    walls: defaultdict[ChunkKey, dict[Edge, Wall]] = defaultdict(dict)
    for x, y, side, wall in contents.walls:
        walls[chunk_key((x, y))][Edge(x, y, side)] = wall
    with faults_at(file, f"{place}.things"):
        placed = _THINGS.validate_python(contents.things)
    things: defaultdict[ChunkKey, dict[int, Thing]] = defaultdict(dict)
    for index, thing in enumerate(placed):
        # Within a chunk a second thing would silently take the place of the first.
        if things[chunk_key(thing.at)].setdefault(thing.id, thing) is not thing:
            raise BadFile(file, f"the id {thing.id} is used twice", f"{place}.things[{index}]")
    doors: defaultdict[ChunkKey, dict[Edge, Door]] = defaultdict(dict)
    for door in (thing for thing in placed if isinstance(thing, Door)):
        for edge in door.edges:
            doors[chunk_key(edge[:2])][edge] = door
    cuts: defaultdict[ChunkKey, dict[Square, Cut]] = defaultdict(dict)
    for index, alike in enumerate(contents.cuts):
        for square in alike.at:
            if not terrain.get(chunk_key(square), ALL_ROCK)[index_of(square)]:
                cause = f"square {square[0]}, {square[1]} is rock"
                raise BadFile(file, cause, f"{place}.cuts[{index}]")
            cuts[chunk_key(square)][square] = alike.parts
    chunks = {
        key: Chunk(terrain.get(key, ALL_ROCK), walls[key], things[key], doors[key], cuts[key])
        for key in sorted({*terrain, *walls, *things, *doors})
    }
    own = {key: value for key, value in raw.items() if key not in LevelContents.model_fields}
    with faults_at(file, place):
        return Level.model_validate({**own, "chunks": chunks})
