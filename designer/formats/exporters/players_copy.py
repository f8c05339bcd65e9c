"""The dungeon as it is exported for the players.

A file can be taken apart, so it must really lack what they may not see.
"""

from itertools import count

from designer.content.props import prop_kind
from designer.drawing.backdrop import backdrop_scene
from designer.drawing.look import Look
from designer.drawing.scene import polygons
from designer.editing.entries import without_unused
from designer.formats.importers.picture import Scan
from designer.geometry.known import PlayersMap
from designer.geometry.outlines import Outlines
from designer.model.backdrop import Backdrop
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.level import Level
from designer.model.things import Prop

_SQUARE_PIXELS, _SIDE_PIXELS = 100, 4000


def exported_map(whole: Dungeon) -> PlayersMap:
    return PlayersMap(with_tall_events(whole))


def with_tall_events(whole: Dungeon) -> Dungeon:
    """An event that looks like a statue is as tall as one, or its lack of a shadow would tell."""
    for level in whole.levels:
        events = [event for event in level.all(Event) if event.prop and prop_kind(event.prop).tall]
        props = [Prop.of(event).but(tall=True) for event in events]
        whole = whole.with_level(level.changed(remove=events, put=props))
    return whole


def players_file(known: Dungeon, whole: Dungeon) -> Dungeon:
    """From `exported_map`. It gains the party, and has no gap in its ids to be counted."""
    for level in known.levels:
        known = with_backdrop_cut(known, level)
    ids, levels = count(1), []
    for level in known.levels:
        level = level.but(id=next(ids))
        things = sorted(level.things(), key=lambda thing: thing.id)
        levels.append(level.changed(remove=things, put=[t.but(id=next(ids)) for t in things]))
    heroes = [entry for entry in whole.entries if entry.role == "hero" and entry.id in whole.party]
    return without_unused(
        known.but(
            levels=levels,
            next_id=next(ids),
            party=whole.party,
            entries=heroes,
            pictures={**whole.pictures, **known.pictures},
        )
    )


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
