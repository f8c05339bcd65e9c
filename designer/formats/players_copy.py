"""A file can be taken apart, so one for the players must really lack what they may not see."""

from designer.drawing.backdrop import backdrop_scene
from designer.drawing.look import Look
from designer.drawing.scene import polygons
from designer.formats.backdrops import Scan
from designer.geometry.outlines import Outlines
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.numbers import Wanderers

_SQUARE_PIXELS, _SIDE_PIXELS = 100, 4000


def players_file(known: Dungeon) -> Dungeon:
    """From what `as_known` gave, which keeps whatever no map shows."""
    for level in known.levels:
        known = with_backdrop_cut(known, level)
    shown = {level.backdrop.picture for level in known.levels if level.backdrop}
    pictures = {name: png for name, png in known.pictures.items() if name in shown}
    return known.but(pictures=pictures, wanderers=Wanderers(), dismissed=(), kept={})


def with_backdrop_cut(dungeon: Dungeon, level: Level) -> Dungeon:
    """A backdrop that shows only on the floor gives way to a picture of just that much."""
    backdrop, bounds = level.backdrop, level.bounds()
    if not (backdrop and backdrop.floor_only):
        return dungeon
    if not (bounds and bounds.meets(backdrop.box)):
        return dungeon.with_level(level.but(backdrop=None))

    from designer.drawing import qt_painter

    area = bounds.grown(1).cropped(backdrop.box)
    floor, size = polygons(Outlines(level, area).floor()), (area.width, area.height)
    scene = backdrop_scene(backdrop.but(strength=100), area, floor, Look.of(dungeon))
    image = qt_painter.render(scene, area, min(_SQUARE_PIXELS, _SIDE_PIXELS // max(size)), None)
    scan = Scan(qt_painter.png_bytes(image), (image.width(), image.height()))
    cut = Backdrop(
        picture=scan.name,
        centre=area.centre,
        size=size,
        strength=backdrop.strength,
        floor_only=True,
    )
    pictures = {**dungeon.pictures, scan.name: scan.png}
    return dungeon.with_level(level.but(backdrop=cut)).but(pictures=pictures)
