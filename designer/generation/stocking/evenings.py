"""Cutting a great dungeon into evenings, each of which can be played by itself."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.grid import Tile, level_of, square_at, tile_at
from designer.model.chunk import chunk_key
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.grid import Square
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Entrance, Prop, Stairs, Thing

_Way = tuple[Tile, ...]
"""The square on which each area is first entered, on the way to a room."""


class Sitting(NamedTuple):
    rooms: tuple[int, ...]
    """By id."""
    start: Tile
    areas: tuple[Tile, ...]
    """A tile of each room and passage that it takes in."""


def sittings(board: Board, size: int, story: Sequence[int]) -> list[Sitting]:
    """Of about so many rooms each, in the story's order, or else one branch after another."""
    ways, place = _ways(board), {room: n for n, room in enumerate(story)}
    told = ways.keys() <= place.keys()

    def turn(room: int) -> tuple[object, ...]:
        way = ways[room]
        return way[0] != board.entrance, way[0], place[room] if told else (level_of(way[-1]), way)

    found = []
    for _, joined in groupby(sorted(ways, key=turn), key=lambda room: ways[room][0]):
        rooms = list(joined)
        parts = max(round(len(rooms) / size), 1)
        for part in range(parts):
            own = rooms[len(rooms) * part // parts : len(rooms) * (part + 1) // parts]
            steps = zip(*(ways[room] for room in own), strict=False)
            # It starts where the ways to its rooms part, or just outside if that is one of them.
            fork = sum(len(set(step)) == 1 for step in steps) - 1
            fork = max(fork - any(len(ways[room]) == fork + 1 for room in own), 0)
            areas = dict.fromkeys(tile for room in own for tile in ways[room][fork:])
            found.append(Sitting(tuple(own), ways[own[0]][fork], tuple(areas)))
    return found


def _ways(board: Board) -> dict[int, _Way]:
    """By the room's id. What only an event leads to has a way of its own, from there."""
    results = (result for event in board.events.values() for result in event.design.results)
    starts = [board.entrance, *(board.tile_of(r.place) for r in results if r.do == "teleport")]
    starts += (room.tiles[0] for room in board.rooms.values())
    ways: dict[Tile, _Way] = {}
    seen: set[Tile] = set()
    for start in starts:
        if not start or board.areas[start].first in ways or not board.can_stand(start):
            continue
        ways[board.areas[start].first], front = (start,), [start]
        seen.add(start)
        for tile in front:
            way = ways[board.areas[tile].first]
            for near in board.onward(tile, secrets=True):
                if near not in seen:
                    seen.add(near)
                    front.append(near)
                    ways.setdefault(board.areas[near].first, (*way, near))
    firsts = {room.id: board.areas[room.tiles[0]].first for room in board.rooms.values()}
    return {room: ways[first] for room, first in firsts.items() if first in ways}


def cut_out(dungeon: Dungeon, board: Board, sitting: Sitting) -> Dungeon:
    """Its rooms, to be cleared. Those between them are empty, and the story's locks are open."""
    kept = set[Tile]().union(*(board.areas[tile].tiles for tile in sitting.areas))
    own = set[Tile]().union(*(board.areas[board.rooms[r].tiles[0]].tiles for r in sitting.rooms))
    levels = []
    for index, level in enumerate(dungeon.levels):
        floor = {square_at(tile) for tile in kept if level_of(tile) == index}
        keys = {chunk_key((x + n, y + m)) for x, y in floor for n in (0, 1) for m in (0, 1)}
        part = level.model_copy(
            update={"chunks": {k: c for k, c in level.chunks.items() if k in keys}}
        )
        things = list(part.things())
        homes = {square_at(tile) for tile in own if level_of(tile) == index}
        staying = [new for t in things for new in _kept(t, floor, homes, board, kept)]
        if index == level_of(sitting.start):
            staying.append(Entrance(id=dungeon.next_id, at=square_at(sitting.start)))
        gone = (s for s in part.floor() if tile_at(index, s) not in kept)
        part = part.changed(terrain=dict.fromkeys(gone, Terrain.ROCK), remove=things)
        levels.append(part.changed(put=staying))
    changes = {"levels": tuple(levels), "goals": (Goal(),), "next_id": dungeon.next_id + 1}
    return dungeon.model_copy(update=changes)


def _kept(
    thing: Thing, floor: set[Square], homes: set[Square], board: Board, kept: Collection[Tile]
) -> Iterator[Thing]:
    """The thing as the evening has it, if it does."""
    match thing:
        case Door():
            if floor.issuperset(thing.squares):
                locked = thing.locked and not thing.key
                yield thing.but(locked=locked, sealed=False, secret=False, one_way=False)
        case Stairs():
            if thing.at in floor and board.tile_of(thing.leads_to) in kept:
                yield thing.but(hidden=False)
        case Prop():
            if floor.issuperset(thing.box.squares()):
                yield thing.but(conceals=False)
        case Event():
            aimed = any(thing.links()) or any(r.place or r.goal for r in thing.results)
            if thing.at in homes and not aimed:
                yield thing
        case Chest() if thing.at in homes:
            yield thing.but(locked=thing.locked and not thing.key)
        case _ if thing.at in homes and not isinstance(thing, Entrance):
            if board.tile_of(place := getattr(thing, "leads_to", None)) in kept or not place:
                yield thing
