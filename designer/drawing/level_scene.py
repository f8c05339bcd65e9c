"""Part of a level as a scene."""

from designer.content.props import is_underfoot
from designer.drawing.backdrop import backdrop_scene
from designer.drawing.ground import DETAILED_FROM, ground_scene, surface_scene
from designer.drawing.look import Look
from designer.drawing.scene import (
    Contour,
    Group,
    Item,
    Path,
    Patterned,
    Shape,
    polygons,
)
from designer.drawing.terrain import textures
from designer.drawing.terrain.ruins import ruins_scene
from designer.drawing.terrain.streams import mouth_scene
from designer.drawing.things import LABEL_REACH, OVER_WALLS, UNDER_WALLS, inked_box, thing_scene
from designer.drawing.walls import walls_scene
from designer.geometry.outlines import Outlines
from designer.geometry.patches import ROOFLESS, Patches
from designer.geometry.streams import mouths
from designer.model.chunk import EMPTY, Chunk, keys_over
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Label, Monster, Thing


def map_area(level: Level) -> Box:
    """The squares that a picture of the whole level needs, with room for its hatching."""
    bounds, backdrop = level.bounds(), level.backdrop
    if backdrop and backdrop.strength and not backdrop.floor_only:
        bounds = backdrop.box.joined(bounds or backdrop.box)
    area = (bounds or Box(0, 0, 1, 1)).grown(2)
    for label in level.all(Label):
        area = area.joined(inked_box(label))
    return area


def level_scene(level: Level, area: Box, look: Look, pixels: float = 32) -> Group:
    """True inside `area` only, so the caller clips to it. The paper is the caller's too.

    `pixels` is the size at which a square will be shown, which sets the detail.
    """
    theme, detailed = look.theme, pixels >= DETAILED_FROM
    outlines = Outlines(level, area)
    patches = Patches(level, area, outlines)
    things = _things_over(level, area, look)
    items: list[Item] = []
    floor = polygons([] if outlines.is_empty else outlines.floor())
    if floor.contours:
        if detailed and theme.hatch and (cells := outlines.hatching()):
            items.append(Patterned(polygons(cells), textures.rock(theme), theme.hatch_backing))
        items.append(Shape(floor, fill=theme.floor))
        if surface := surface_scene(patches, floor, theme, pixels):
            items.append(Group(surface, clip=floor))
    items += backdrop_scene(level.backdrop, area, floor, look)
    if floor.contours:
        items.append(Group(ground_scene(outlines, patches, look, pixels), clip=floor))
    for kind in UNDER_WALLS:
        items += [thing_scene(t, look, level, detailed=detailed) for t in things if type(t) is kind]
    outer = _outer_walls(outlines) if patches.holds(ROOFLESS) else floor
    items += ruins_scene(outlines.broken_walls(), theme)
    items += walls_scene(level, area, outer, theme, max(theme.wall_width, 0.8 / pixels))
    if detailed and floor.contours:
        items += [mouth_scene(mouth, theme) for mouth in mouths(level, area)]
    for kind in OVER_WALLS:
        items += [thing_scene(t, look, level, detailed=detailed) for t in things if type(t) is kind]
    return Group(items)


def _outer_walls(outlines: Outlines) -> Path:
    return Path([Contour(wall, closed=wall[0] == wall[-1]) for wall in outlines.walls()])


def _things_over(level: Level, area: Box, look: Look) -> list[Thing]:
    things = [
        thing
        for thing in level.things_in(area.grown(1))
        if not isinstance(thing, Label) and (look.monsters or not isinstance(thing, Monster))
    ]
    things.sort(key=is_underfoot, reverse=True)
    near = (level.chunks.get(key, EMPTY) for key in keys_over(area.grown(LABEL_REACH)))
    labels = [label for chunk in near for label in chunk.derived(_labels)]
    return [*things, *sorted((t for t in labels if inked_box(t).meets(area)), key=lambda t: t.id)]


def _labels(chunk: Chunk) -> list[Label]:
    return [thing for thing in chunk.things.values() if isinstance(thing, Label)]
