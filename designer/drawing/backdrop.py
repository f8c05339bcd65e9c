"""A level's backdrop as part of a scene."""

from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, Path, Picture, placed
from designer.model.backdrop import Backdrop
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Door, Prop


def backdrop_scene(backdrop: Backdrop | None, area: Box, floor: Path, look: Look) -> list[Item]:
    png = look.pictures.get(backdrop.picture) if backdrop else None
    if not (backdrop and png and backdrop.strength and backdrop.box.meets(area)):
        return []
    if backdrop.floor_only and not floor.contours:
        return []
    width, height = backdrop.size
    stretched = Group([Picture(png, backdrop.strength / 100)], (width, 0, 0, height, 0, 0))
    picture = placed([stretched], backdrop.centre, degrees=backdrop.turn)
    return [Group([picture], clip=floor) if backdrop.floor_only else picture]


def is_pictured(level: Level) -> bool:
    """Whether its backdrop is the map itself, and so has walls of its own. A tracing is faded."""
    return level.backdrop is not None and level.backdrop.strength == 100


def unwalled(level: Level) -> Level:
    """For drawing only: without the walls, doors and pillars that its backdrop shows already."""
    if not (level.backdrop and is_pictured(level)):
        return level
    box = level.backdrop.box
    pillars = (prop for prop in level.all(Prop) if prop.kind == "pillar")
    built: list[Door | Prop] = [*level.all(Door), *pillars]
    return level.changed(
        walls={edge: None for edge, _ in level.walls() if all(map(box.holds, edge.squares))},
        remove=[thing for thing in built if box.holds(thing.at)],
    )
