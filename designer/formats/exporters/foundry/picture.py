"""What a scene's picture shows. Everybody sees it, but only as far as their figure can see."""

from collections.abc import Iterator

from designer.drawing.backdrop import unwalled
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, Path, Shape, polygons
from designer.formats.exporters.players_copy import with_tall_events
from designer.geometry.known import PlayersMap, glimpses, known_level
from designer.geometry.outlines import rings_around
from designer.geometry.region_graph import RegionGraph
from designer.geometry.seams import on_level
from designer.model.cuts import UNIT
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Square
from designer.model.level import Level


def pictured(dungeon: Dungeon, level_id: int) -> Level:
    """All of the floor, so that a secret room can be walked in, with no secret found on it."""
    whole = with_tall_events(dungeon).level(level_id)
    backdrop = PlayersMap(dungeon).backdrop(level_id) if whole.backdrop else None
    return known_level(whole, set(whole.floor())).but(backdrop=backdrop)


def parts_redrawn(dungeon: Dungeon, shown: Level, pixels: int, walls: bool) -> Iterator[Item]:
    """To go over the picture: each part that secrets shut off, drawn as if it were all there is.

    Otherwise a gap in a wall's shadow, or a label's end, would tell of floor behind the wall.
    """
    whole, look = with_tall_events(dungeon).level(shown.id), Look.of(dungeon)
    for seen, own in _parts(dungeon, whole):
        part = known_level(whole, seen, glimpsed=glimpses(whole, seen, frozenset()))
        part, clip = part.but(backdrop=shown.backdrop), _floor_of(whole, own)
        scene = level_scene(
            part if walls else unwalled(part), Box.around(own).grown(1), look, pixels
        )
        yield Group([Shape(clip, look.theme.paper), scene], clip=clip)


def _floor_of(level: Level, squares: set[Square]) -> Path:
    whole = [at for at in squares if not level.cut(at)]
    parts = (on_level(at, part) for at in sorted(squares) for part in level.cut(at) or ())
    return polygons(
        [*rings_around(whole), *([(x / UNIT, y / UNIT) for x, y in part] for part in parts)]
    )


def _parts(dungeon: Dungeon, level: Level) -> Iterator[tuple[set[Square], set[Square]]]:
    """All that is open from each, and those of its squares that no earlier part has."""
    graph, entrance = RegionGraph(dungeon, frozenset()), dungeon.entrance
    here = {area for area in graph.regions if area[0] == level.id}
    first = graph.areas(entrance.level, [entrance.at]) if entrance else []
    left = set(here)
    for start in (*first, *sorted(here)):
        reached = graph.reached([start]) & here if start in left or start in first else set()
        if reached & left and reached != here:
            seen, own = (
                {at for a in each for at in graph.regions[a]} for each in (reached, reached & left)
            )
            yield seen, own
        left -= reached
