"""The beats of a story, dealt onto the empty rooms of a map that is already drawn."""

from collections.abc import Collection, Mapping
from random import Random

from designer.generation.outline import Outline, PlannedRoom, chapters_of
from designer.generation.pacing import Stop, deal_beats
from designer.geometry.region_graph import Area, RegionGraph
from designer.model.dungeon import Dungeon
from designer.model.things import Room

_ROOMY = 60
"""A finale gains nothing from more squares than this."""
_REWARD_FROM = 5


def outline_of(
    dungeon: Dungeon, empty: Collection[int], random: Random, *, feats: int = 0
) -> tuple[Outline, tuple[int, ...]]:
    """With the id of each of its rooms. It has no links, since the map's doors stay as they are.

    Nothing that the story needs lies behind a secret, unless every empty room does.
    """
    graph = RegionGraph(dungeon, frozenset())
    pinned = sorted(dungeon.all(Room), key=lambda each: (each[1].number, each[1].id))
    ids = {a: room.id for level, room in pinned for a in graph.areas(level.id, [room.at])}
    if not (areas := [area for area in ids if ids[area] in empty]):
        return Outline((), ()), ()
    entrance = dungeon.entrance
    start = [*(graph.areas(entrance.level, [entrance.at]) if entrance else ()), *ids][0]
    before = _walk(graph, start, secrets=False)
    if before.keys().isdisjoint(areas):
        before = _walk(graph, start, secrets=True)
    walks: dict[Area, int] = {}
    for area, last in before.items():
        walks[area] = walks.get(last, -1) + (area in ids or area == start)
    reached = sorted((area for area in areas if area in walks), key=walks.__getitem__) or areas[:1]
    furthest = max(walks.get(reached[-1], 0), 1)

    def grandeur(area: Area) -> float:
        return walks.get(area, 0) / furthest + min(len(graph.regions[area]), _ROOMY) / _ROOMY

    finale = max(reached[1:] or reached, key=grandeur)
    trail = set(_trail(before, finale))
    beyond = [area for area in reached[1:] if finale in _trail(before, area)[1:]]
    ending = [finale, *beyond[: len(areas) >= _REWARD_FROM]]
    order = [area for area in reached if area not in ending]
    order += [area for area in areas if area not in reached] + ending
    places = {area: n for n, area in enumerate(order)}
    stops = []
    for area in order:
        near = _rooms_next_to(graph, area, ids)
        stop = Stop(
            "main" if area in trail else "side" if len(near) < 2 else "hard",
            level=dungeon.level_number(area[0]) - 1,
            depth=min(walks.get(area, furthest) / max(walks.get(finale, 0), 1), 1),
            neighbours=[places[other] for other in near if other in places],
        )
        if area in ending:
            stop.beat = "finale" if area == finale else "reward"
        elif area not in reached:
            stop.beat = "treasure"
        elif area == reached[0]:
            stop.beat = "opening"
        stops.append(stop)
    beats = deal_beats(stops, chapters_of(len(stops)), random, feats)
    rooms = (PlannedRoom(s.level, beat, s.depth) for s, beat in zip(stops, beats, strict=True))
    return Outline(tuple(rooms), ()), tuple(ids[area] for area in order)


def _walk(graph: RegionGraph, start: Area, secrets: bool) -> dict[Area, Area]:
    """Each area that can be reached, nearest first, with the one before it."""
    before, front = {start: start}, [start]
    for area in front:
        for far in sorted(graph.next_to(area, secrets=secrets)):
            if far not in before:
                before[far] = area
                front.append(far)
    return before


def _trail(before: Mapping[Area, Area], area: Area) -> list[Area]:
    """From there back to the start."""
    trail = [area]
    while (area := before.get(area, area)) != trail[-1]:
        trail.append(area)
    return trail


def _rooms_next_to(graph: RegionGraph, room: Area, rooms: Collection[Area]) -> list[Area]:
    """With only passages between."""
    met = [room]
    for area in met:
        if area == room or area not in rooms:
            met += sorted(set(graph.next_to(area)).difference(met))
    return [area for area in met[1:] if area in rooms]
