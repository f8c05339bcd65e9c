"""The Overfiend's notes on whatever is pointed at."""

from designer.engine.core.figure import Figure
from designer.engine.core.words import Phrase, Span, Written
from designer.model.things import Door, Monster, Room, Thing
from designer.ui.canvas import Pointer
from designer.ui.naming import name_of
from designer.ui.play.map.map_view import MapView

_MOST_LETTERS = 900


def noted_things(map_view: MapView, at: Pointer | None, figure: Figure | None) -> list[Thing]:
    """Those with notes. A monster's go where it goes. There are none while the players look."""
    table = map_view.table
    if map_view.for_party or not (table and at):
        return []
    levels = table.delve.dungeon.levels
    level = levels[map_view.level_index]
    here = level.things_at(at.square)
    things: list[Thing] = [t for t in here if not isinstance(t, Monster | Door | Room)]
    if isinstance(door := level.barrier(at.edge), Door) and at.distance_to(at.edge) < 0.45:
        things.append(door)
    if figure:
        crowds = table.board.crowds.items()
        token = next((first for first, crowd in crowds if figure.id in crowd), figure.id)
        things[:0] = [placed for each in levels if (placed := each.thing(token))]
    return [thing for thing in things if Written(getattr(thing, "notes", ""))]


def title_of(map_view: MapView, thing: Thing) -> str:
    assert map_view.table
    return name_of(thing, map_view.table.delve.catalogue)


def notes_on(map_view: MapView, things: list[Thing], title: str) -> Phrase:
    """Each is under its thing's name, unless the tip's `title` has just given that."""
    spans: list[Span] = []
    for thing in things:
        name = title_of(map_view, thing)
        spans += [Span("\n")] * bool(spans)
        spans += [Span(f"{name}. ", face="bold")] * (
            len(things) > 1 or name.lower() not in title.lower()
        )
        spans += Written(getattr(thing, "notes", "")).spans()
    left = _MOST_LETTERS
    for place, span in enumerate(spans):
        if len(span.text) > left:
            rest = Span("… The key has the rest.", face="italic")
            return *spans[:place], span._replace(text=span.text[:left]), rest
        left -= len(span.text)
    return tuple(spans)
