"""Digs an outline: floor, doors, stairs, furniture and numbered rooms, with no words or locks."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from designer.generation.building.chambers import Chamber, new_chamber, squared_off
from designer.generation.building.designs import RoomDesign
from designer.generation.building.floors import Floor
from designer.generation.building.placing import Passage, Site, place_rooms, stair_squares
from designer.generation.building.turning import Port, reverse, stepped
from designer.generation.outline import Gate, Outline
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, STEPS, Box, Edge, Square
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Prop, Room, Stairs, Thing


class Built(NamedTuple):
    dungeon: Dungeon
    rooms: tuple[int, ...]
    """The id of each of the outline's rooms. They are numbered in that order."""
    doors: tuple[int | None, ...]
    """For each link, the id of the door at its nearer end. Every key, lever, riddle and secret has
    one. Stairs and open ways have none, and nor has a plain door in caves."""


def build(
    outline: Outline,
    designs: Sequence[RoomDesign],
    room_seeds: Sequence[str],
    seed: str,
    rules: str,
    caves: bool,
) -> Built:
    """Its secret doors have no clues, which a party that cannot search will need."""
    random, links = Random(f"{seed}/building"), outline.links
    chambers = [new_chamber(*each, caves) for each in zip(designs, room_seeds, strict=True)]
    depth = outline.rooms[-1].level + 1
    mason = _Mason(outline, caves, random, first_id=depth + 1)
    landing, levels = Port((0, 0), random.choice(list(STEPS.values()))), []
    for index in range(depth):
        floors = {n: chambers[n].floor for n, r in enumerate(outline.rooms) if r.level == index}
        own = [link for link in links if link.ends[0] in floors]
        descent = next((link.ends[0] for link in own if link.gate == "stairs"), None)
        ways = [link.ends for link in own if link.gate != "stairs"]
        sites = place_rooms(floors, ways, landing, descent, caves, random)
        levels.append(mason.level(index + 1, sites, chambers))
        if descent is not None:
            # The next level's stairs lie right under these, and are left by their far end.
            down = sites[descent].stairs[-1]
            landing = Port(stepped(down.inside, down.step, 3), reverse(down.step))
    dungeon = Dungeon(rules=rules, levels=tuple(levels), next_id=next(mason.ids))
    return Built(dungeon, tuple(mason.rooms), tuple(mason.doors.get(link.ends) for link in links))


class _Mason:
    """Turns rooms in their places into floor and things, a level at a time."""

    def __init__(self, outline: Outline, caves: bool, random: Random, first_id: int) -> None:
        self._caves, self._random = caves, random
        self._gates = {link.ends: link.gate for link in outline.links}
        self.ids = count(first_id)
        self.rooms: list[int] = []
        self.doors: dict[tuple[int, int], int] = {}
        self._walls: dict[Edge, Wall] = {}
        self._things: list[Thing] = []

    def level(self, level_id: int, sites: dict[int, Site], chambers: Sequence[Chamber]) -> Level:
        self._walls, self._things = {}, []
        terrain: dict[Square, Terrain] = {}
        cuts: dict[Square, Cut | None] = {}
        floors: dict[int, Floor] = {}
        for n, site in sites.items():
            floor = floors[n] = chambers[n].floor.turned(site.turn)
            terrain |= floor.terrain
            cuts |= floor.cuts
            props = [site.turn.prop(prop) for prop in chambers[n].props]
            self.rooms.append(self._put(Room(id=1, number=n + 1, at=_pin(floor, props))))
            for prop in props:
                self._put(prop)
            for port in site.stairs:
                up = port == site.ports[0]
                self._put(_stairs(port, up, level_id + (-1 if up else 1)))
                terrain |= dict.fromkeys(stair_squares(port), Terrain.FLOOR)
                cuts[port.inside] = squared_off(floor, port.inside)
            if n == 0:
                self._put(Entrance(id=1, at=site.ports[0].inside))
            for order, passage in enumerate(site.passages):
                wild = all(floors[end].terrain[p.inside].rough for end, p in _ends(passage))
                terrain |= dict.fromkeys(passage.squares, Terrain.FLOOR.roughened(wild))
                cuts |= {p.inside: squared_off(floors[end], p.inside) for end, p in _ends(passage)}
                self._close(passage, self._gates[passage.ends], second=order > 0)
        return Level(id=level_id).changed(
            terrain=terrain, walls=self._walls, cuts=cuts, put=self._things
        )

    def _put(self, draft: Thing) -> int:
        self._things.append(draft.model_copy(update={"id": next(self.ids)}))
        return self._things[-1].id

    def _close(self, passage: Passage, gate: Gate, second: bool) -> None:
        """Each end has something on it, if only an opening, so that rooms stay apart."""
        near, far = passage.ports
        if gate == "secret":
            self.doors[passage.ends] = self._door(near, secret=True, recess=near.outside)
        elif gate == "open" or (gate == "door" and self._caves):
            self._opening(near)
        else:
            style = "portcullis" if gate == "lever" else "plain"
            self.doors[passage.ends] = self._door(near, style=style)
        long = len(passage.squares) > 3
        if gate == "secret" and second:
            self._door(far, secret=True, recess=far.outside)
        elif gate == "door" and long and not self._caves and self._random.random() < 0.6:
            self._door(far)
        else:
            self._opening(far)

    def _door(self, port: Port, **sort: object) -> int:
        edge = Edge.between(port.inside, port.outside)
        return self._put(Door(id=1, at=edge[:2], side=edge.side).but(**sort))

    def _opening(self, port: Port) -> None:
        self._walls[Edge.between(port.inside, port.outside)] = Wall.OPENING


def _ends(passage: Passage) -> list[tuple[int, Port]]:
    return list(zip(passage.ends, passage.ports, strict=True))


def _stairs(port: Port, up: bool, to_level: int) -> Stairs:
    box = Box.around(stair_squares(port))
    return Stairs(
        id=1,
        at=box[:2],
        size=(box.width, box.height),
        way="up" if up else "down",
        facing=COMPASS[port.step],
        use="link" if to_level else "exit",
        leads_to=Place(level=to_level, at=box[:2]) if to_level else None,
    )


def _pin(floor: Floor, props: Sequence[Prop]) -> Square:
    """Where the room's number is drawn: the bare square nearest the north-west corner."""
    covered = {square for prop in props for square in prop.box.squares()}
    doorways = {port.inside for port in floor.ports}
    return min(
        floor.walkable,
        key=lambda s: (s in covered, s in doorways, s not in floor.dry, sum(s), s),
    )
