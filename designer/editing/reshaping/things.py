"""Resizing what stands on the floor."""

from designer.editing.levels import redirect
from designer.editing.things import revise
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.placed import Place
from designer.model.things import Monster, Prop, Stairs

Resizable = Monster | Prop | Stairs | Event


def over(thing: Resizable, box: Box) -> Resizable:
    return thing.but(at=box[:2], size=(box.width, box.height))


def resize_thing(dungeon: Dungeon, level_id: int, thing: Resizable, box: Box) -> Dungeon:
    """Whatever led to stairs still does."""
    dungeon = revise(dungeon, level_id, [over(thing, box)])

    def end(place: Place) -> Place:
        follows = place.level == level_id and thing.box.holds(place.at)
        return place.but(at=box[:2]) if follows else place

    return redirect(dungeon, end) if isinstance(thing, Stairs) else dungeon
