"""What lies on the floor: its surface, water, lava, chasms, the grid, shadows and pebbles."""

from collections.abc import Sequence

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.look import Look
from designer.drawing.scene import Item, Path, Pattern, Patterned, Shape, faded, lines, polygons
from designer.drawing.terrain import textures
from designer.drawing.terrain.crossings import crossings_scene
from designer.drawing.terrain.heights import heights_scene
from designer.geometry.outlines import Outlines
from designer.geometry.patches import CHASM, DEEP, EARTH, LAVA, PATH, WET, WILD, Kinds, Patches
from designer.model.grid import Box
from designer.model.terrain import Terrain

DETAILED_FROM = 8
"""Pixels or points a square. Any smaller, hatching and icons are only noise."""


def surface_scene(patches: Patches, floor: Path, theme: Theme, pixels: float) -> list[Item]:
    """Flagstones, earth and grass. They lie under a backdrop, and are cut off by the walls."""
    items: list[Item] = []
    colours, detailed = theme.ground, pixels >= DETAILED_FROM

    def lay(kinds: Kinds, colour: str, pattern: Pattern) -> None:
        if patches.is_all(kinds):
            items[:] = _filled(floor, colour, pattern, detailed)
        elif patches.holds(kinds):
            items.extend(_filled(polygons(patches.rings(kinds)), colour, pattern, detailed))

    if colours.flagstone:
        items += _filled(floor, colours.flagstone, textures.flagstones(theme), detailed)
    if colours.earth and patches.holds(EARTH - WILD):
        lay(EARTH, colours.earth, textures.earth(colours.earth, blotched=True))
    if patches.holds(WILD):
        lay(WILD, colours.grass, textures.grass(theme))
    if patches.holds(WILD) and not patches.is_all(WILD):
        items.append(Shape(polygons(patches.rings(WILD)), None, faded(colours.tuft, 0.7), 0.03))
    if path := patches.rings(PATH):
        grit = textures.earth(colours.path, blotched=bool(colours.earth))
        items += _filled(polygons(path), colours.path, grit, detailed)
        items.append(Shape(polygons(path), None, faded(theme.ink, 0.55), 0.03, "round"))
    if detailed and (weeds := patches.weeds()):
        blades = lines(blade for dot in weeds for blade in textures.tuft(*dot))
        items.append(Shape(blades, None, colours.tuft, 0.028, "round"))
    return items


def ground_scene(outlines: Outlines, patches: Patches, look: Look, pixels: float) -> list[Item]:
    """What lies on the surface, and is cut off by the walls."""
    theme, detailed = look.theme, pixels >= DETAILED_FROM
    items = [*_water(patches, theme, detailed), *heights_scene(patches, theme, detailed)]
    if detailed and look.grid:
        items += _grid(patches.area, theme, pixels)
    if chasm := patches.rings(CHASM):
        items.append(Shape(polygons(chasm), theme.chasm, theme.ink, 0.06, "round"))
        depths = (0.22, 0.5) if detailed else ()
        items += [Shape(polygons(patches.rings(CHASM, d)), faded(theme.ink, 0.25)) for d in depths]
    if rings := patches.rings(LAVA):
        lava, colour = polygons(rings), theme.ground.lava
        if detailed and theme.shadow:
            items += [Shape(lava, None, faded(colour, 0.13), w, "round") for w in (0.45, 0.9)]
        items += _filled(lava, colour, textures.lava(theme), detailed)
        items.append(Shape(lava, None, theme.ground.crust, 0.07, "round"))
    items += crossings_scene(patches, theme, detailed)
    if detailed and theme.shadow:
        items += [Shape(polygons(outlines.shadow(n)), theme.shadow) for n in (0.18, 0.26, 0.34)]
    if detailed and (pebbles := patches.pebbles()):
        stones = polygons(stone(x, y, 0.06 + 0.09 * own**2, own) for x, y, own in pebbles)
        items.append(Shape(stones, theme.materials.stone or theme.floor, theme.ink, 0.03, "round"))
    return items


def plain_colour(terrain: Terrain, theme: Theme) -> str:
    """For a square that is too small to have any detail."""
    colours = theme.ground
    return {
        Terrain.ROCK: theme.paper,
        Terrain.WATER: theme.water,
        Terrain.CHASM: theme.chasm,
        Terrain.DEEP_WATER: colours.deep_water,
        Terrain.LAVA: colours.lava,
        Terrain.GRASS: colours.grass,
        Terrain.PATH: colours.path,
    }.get(terrain.cover, (colours.earth if terrain.rough else colours.flagstone) or theme.floor)


def _filled(path: Path, colour: str, pattern: Pattern, detailed: bool) -> list[Item]:
    return [Patterned(path, pattern, colour) if detailed else Shape(path, colour)]


def _water(patches: Patches, theme: Theme, detailed: bool) -> list[Item]:
    if not (rings := patches.rings(WET)):
        return []
    water, faint = polygons(rings), faded(theme.shore, 0.45)
    items: list[Item] = [Shape(water, theme.water, theme.shore, 0.05)]
    if detailed and theme.ground.glint:
        items.append(Patterned(water, textures.swell(theme.ground.glint, dense=False)))
    if detailed:
        waves = (
            [(x - 0.22, y), (x - 0.11, y - 0.06), (x, y), (x + 0.11, y - 0.06), (x + 0.22, y)]
            for x, y, _ in patches.ripples()
        )
        items.append(Shape(polygons(patches.rings(WET, 0.2)), None, faint, 0.025))
        items.append(Shape(lines(waves), None, faint, 0.035, "round"))
    if rings := patches.rings(DEEP, 0.1):
        deep, swell = polygons(rings), textures.swell(theme.shore, dense=True)
        items += _filled(deep, theme.ground.deep_water, swell, detailed)
        items.append(Shape(deep, None, faint, 0.025))
    return items


def _grid(area: Box, theme: Theme, pixels: float) -> Sequence[Item]:
    columns = ([(x, area.top), (x, area.bottom)] for x in range(area.left, area.right + 1))
    rows = ([(area.left, y), (area.right, y)] for y in range(area.top, area.bottom + 1))
    width = min(0.04, 1.2 / pixels)
    return [Shape(lines(each), None, theme.grid, width) for each in (columns, rows)]
