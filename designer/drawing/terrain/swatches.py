"""A sample of each kind of terrain, for the legend and the palette. Each fits one square."""

from designer.content.themes import Theme
from designer.drawing.art.paths import stone
from designer.drawing.scene import Item, Shape, faded, lines, placed, polygons, rectangle, rounded
from designer.drawing.terrain.ruins import ruins_scene
from designer.drawing.terrain.textures import tuft
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall

_PATCH = rounded(0, 0, 0.85, 0.6, 0.25)
_SQUARE = rectangle(0, 0, 0.85, 0.7)


def terrain_signs(level: Level, theme: Theme) -> dict[str, list[Item]]:
    """Those that a level uses, by name."""
    used = {Terrain(code) for chunk in level.chunks.values() for code in set(chunk.terrain)}
    kinds = {terrain.under for terrain in used} | {terrain.crossing for terrain in used}
    shown = (
        kind for kind in Terrain if kind in kinds and kind not in (Terrain.ROCK, Terrain.FLOOR)
    )
    signs = {kind.noun.capitalize(): swatch(kind, theme) for kind in shown}
    if Terrain.FLOOR.unroofed() in used:
        signs["Roofless floor"] = swatch(Terrain.FLOOR.unroofed(), theme)
    if any(terrain.open_sky for terrain in used) and any(
        wall is Wall.THIN and level.is_open_sky(*edge.squares) for edge, wall in level.walls()
    ):
        signs["Broken wall"] = [placed(ruins_scene([((0, 0), (1, 0))], theme), (-0.35, 0), 0.7)]
    return signs


def swatch(terrain: Terrain, theme: Theme) -> list[Item]:
    colours, ink = theme.ground, theme.ink
    match terrain.crossing or terrain.cover:
        case Terrain.WATER:
            inner = Shape(rounded(0, 0, 0.55, 0.3, 0.15), None, theme.shore, 0.025)
            return [Shape(_PATCH, theme.water, theme.shore), inner]
        case Terrain.DEEP_WATER:
            rows = (
                [(n * 0.09, y + n % 2 * 0.04) for n in range(-3, 4)] for y in (-0.16, -0.02, 0.12)
            )
            waves = Shape(lines(rows), None, theme.shore, 0.028, "round")
            return [Shape(_PATCH, colours.deep_water, theme.shore), waves]
        case Terrain.CHASM:
            return [Shape(_PATCH, theme.chasm, ink)]
        case Terrain.LAVA:
            plates = polygons(
                stone(x, y, 0.12, x) for x, y in ((-0.22, 0.06), (0, -0.08), (0.22, 0.06))
            )
            return [
                Shape(_PATCH, colours.lava, colours.crust),
                Shape(plates, None, colours.crust, 0.03),
            ]
        case Terrain.DAIS:
            return [
                Shape(step, colours.raised, ink, 0.04)
                for step in (_SQUARE, rectangle(0, 0, 0.57, 0.42))
            ]
        case Terrain.LEDGE:
            ticks = ([(n * 0.12, 0), (n * 0.12, 0.3 if n % 2 else 0.16)] for n in range(-3, 4))
            top = Shape(rectangle(0, -0.17, 0.85, 0.34), colours.raised)
            brink = Shape(lines([[(-0.43, 0), (0.43, 0)]]), None, ink, 0.07)
            return [top, Shape(lines(ticks), None, ink, 0.03), brink]
        case Terrain.STEPS:
            treads = lines([(-0.425, y), (0.425, y)] for y in (-0.175, 0, 0.175))
            return [Shape(_SQUARE, colours.raised, ink, 0.04), Shape(treads, None, ink, 0.04)]
        case Terrain.BRIDGE:
            joints = lines([(x, -0.25), (x, 0.25)] for x in (-0.255, -0.085, 0.085, 0.255))
            deck = Shape(
                rectangle(0, 0, 0.85, 0.5), theme.materials.wood or theme.floor, ink, 0.025
            )
            rails = Shape(lines([(-0.45, y), (0.45, y)] for y in (-0.25, 0.25)), None, ink, 0.08)
            return [deck, Shape(joints, None, ink, 0.025), rails]
        case Terrain.STEPPING_STONES:
            stones = polygons(
                stone(x, y, 0.15, x) for x, y in ((-0.28, 0.08), (0, -0.08), (0.28, 0.08))
            )
            fill = theme.materials.stone or theme.floor
            return [Shape(_PATCH, theme.water), Shape(stones, fill, ink, 0.04, "round")]
        case Terrain.GRASS:
            blades = lines(b for at in ((-0.18, 0.02), (0.17, 0.18)) for b in tuft(*at, 1))
            return [Shape(_PATCH, colours.grass), Shape(blades, None, colours.tuft, 0.035, "round")]
        case Terrain.PATH:
            sides = lines([(-0.42, y + 0.06), (0, y), (0.42, y - 0.1)] for y in (-0.18, 0.2))
            track = Shape(
                lines([[(-0.42, 0.07), (0, 0.01), (0.42, -0.09)]]), None, colours.path, 0.38
            )
            return [track, Shape(sides, None, faded(ink, 0.6), 0.03)]
    paving = Shape(_SQUARE, colours.flagstone or theme.floor, faded(ink, 0.4), 0.025)
    return [paving, Shape(lines(tuft(0.1, 0.15, 1)), None, colours.tuft, 0.035, "round")]
