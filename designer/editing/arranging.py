"""Moving, deleting and pasting whole selections."""

from collections.abc import Callable
from dataclasses import replace

from designer.editing import things as placing
from designer.editing.clip import Clip, Motion
from designer.editing.edges import without_doors
from designer.editing.entries import embed, entries_used
from designer.editing.events.holds import held_again, released
from designer.editing.events.links import redirect_events
from designer.editing.events.pasting import with_links_pasted
from designer.editing.floor import borders, dig, erase_floor, filled
from designer.editing.levels import redirect
from designer.editing.links import link
from designer.editing.numbers import free_numbers, number_monsters, room_numbers, take_ids
from designer.editing.quests.handouts import with_their_handouts
from designer.editing.reshaping.grounds import built_on_grass, is_outdoors, on_cleared_ground
from designer.editing.rooms import settle_rooms
from designer.editing.selection import Selection
from designer.editing.switching import Switch
from designer.editing.writing import references
from designer.geometry.regions import regions_over, room_at, rooms_in
from designer.geometry.squaring import settled
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.grid import Box, Edge, Square
from designer.model.level import WORLD
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Room, Stairs, Thing, Trap


def delete(dungeon: Dungeon, level_id: int, selection: Selection) -> Dungeon:
    """Stairs that led to deleted stairs lead nowhere afterwards. Grass closes over a ruin."""
    things = Clip.of(dungeon, level_id, selection).things
    flights = [thing.box for thing in things if isinstance(thing, Stairs)]
    emptied = on_cleared_ground(
        placing.remove(dungeon, level_id, things),
        level_id,
        selection.squares,
        set(),
        lambda cleared: erase_floor(cleared, level_id, selection.squares),
    )
    dungeon = released(dungeon, emptied)

    def end(place: Place) -> Place | None:
        gone = place.level == level_id and any(box.holds(place.at) for box in flights)
        return None if gone else place

    def spot(place: Place) -> Place | None:
        return None if place.level == level_id and place.at in selection.squares else place

    dungeon = redirect_events(dungeon, spot) if selection.squares else dungeon
    return redirect(dungeon, end) if flights else dungeon


def move(
    dungeon: Dungeon, level_id: int, selection: Selection, motion: Motion
) -> tuple[Dungeon, Selection]:
    """Links follow the stairs and the floor that they lead to."""
    clip = Clip.of(dungeon, level_id, selection)
    if not clip:
        return dungeon, selection
    stay_on_the_map(motion.box(clip.box))
    moved = clip.moved(motion)
    dungeon = exchange(dungeon, level_id, clip, moved, motion.square)
    return dungeon, Selection(selection.ids, frozenset(moved.terrain))


def exchange(
    dungeon: Dungeon, level_id: int, old: Clip, new: Clip, where: Callable[[Square], Square]
) -> Dungeon:
    """Take a piece out of a level and put another in. `where` says where each square has gone."""
    level = without_doors(dungeon.level(level_id), (t for t in old.things if isinstance(t, Door)))
    level = level.changed(remove=old.things)
    if old.terrain:
        level = filled(level, old.terrain)
    dungeon = _drop(dungeon.with_level(level), level_id, new)
    flights = {s for thing in old.things if isinstance(thing, Stairs) for s in thing.box.squares()}

    def end(place: Place) -> Place:
        follows = place.level == level_id and (place.at in old.terrain or place.at in flights)
        return place.but(at=where(place.at)) if follows else place

    return redirect(dungeon, end) if old.terrain or flights else dungeon


def paste(dungeon: Dungeon, level_id: int, clip: Clip, corner: Square) -> tuple[Dungeon, Selection]:
    """What was cut comes back as itself. A copy gets its own ids and numbers, and stairs lose
    their links."""
    before, motion = dungeon, Motion().landing(clip.box, corner)
    stay_on_the_map(motion.box(clip.box))
    clip = clip.moved(motion)
    dungeon = embed(
        dungeon, entries_used(clip.source, clip.things), clip.source.pictures, clip.things
    )
    if clip.source.rules != dungeon.rules:
        switch = Switch(clip.source, dungeon.rules, dungeon.entries)
        clip = replace(clip, things=tuple(map(switch.thing, clip.things)))
        dungeon = embed(dungeon, switch.own_entries(), clip.source.pictures)
    has_entrance, taken = dungeon.entrance is not None, room_numbers(dungeon)
    used = {i for level in dungeon.levels for i in (level.id, *(t.id for t in level.things()))}
    shared = min(clip.shared_ids, dungeon.next_id)
    kept = [thing for thing in clip.things if not (isinstance(thing, Entrance) and has_entrance)]
    own = {thing.id for thing in kept if thing.id < shared and thing.id not in used}
    dungeon, ids = take_ids(dungeon, len(kept) - len(own))
    fresh, things = iter(ids), list[Thing]()
    for thing in kept:
        if thing.id not in own:
            unlinked = {"leads_to": None} if isinstance(thing, Stairs | Trap) else {}
            thing = thing.but(id=next(fresh), **unlinked)
        if isinstance(thing, Room):
            if thing.number in taken:
                thing = thing.but(number=next(free_numbers(taken)))
            taken.add(thing.number)
        things.append(thing)
    copies = {old.id: new.id for old, new in zip(kept, things, strict=True)}
    things = [references.pasted(thing, copies, shared) for thing in things]
    handouts = [references.pasted(each, copies, shared) for each in clip.source.handouts]
    source = clip.source.but(handouts=handouts)
    dungeon, things = with_their_handouts(dungeon, things, source, shared)
    new = replace(clip, things=tuple(things))
    if is_outdoors(dungeon.level(level_id), set(), clip.terrain.keys()):
        dungeon = built_on_grass(dungeon, level_id, new, lambda d, c: _drop(d, level_id, c))
    else:
        dungeon = _drop(dungeon, level_id, new)
    dungeon = number_monsters(dungeon, things)
    dungeon = with_links_pasted(dungeon, level_id, replace(clip, shared_ids=shared), copies)
    dungeon = held_again(clip.source, before, dungeon)
    for thing in things:
        if isinstance(thing, Stairs) and thing.leads_to:
            dungeon = link(dungeon, level_id, thing, thing.leads_to)
    selectable = [t for t in things if not (isinstance(t, Event) and t.when == "talk")] or things
    chosen = (thing.id for thing in selectable if isinstance(thing, Room) or not clip.terrain)
    return dungeon, Selection(frozenset(chosen), frozenset(clip.terrain))


def duplicate(dungeon: Dungeon, level_id: int, selection: Selection) -> tuple[Dungeon, Selection]:
    """At the nearest spot where the copy fits: in rock, or for a ruin on grass."""
    clip = Clip.of(dungeon, level_id, selection)
    if not clip.terrain and all(isinstance(thing, Entrance) for thing in clip.things):
        raise Refusal("Select a room, a passage or something in one first.")
    box, gap = clip.box, 1 if clip.terrain else 0
    steps = sorted(Box(-4, -4, 5, 5).squares(), key=lambda s: (s[0] ** 2 + s[1] ** 2, -s[0], -s[1]))
    level = dungeon.level(level_id)
    outdoors = is_outdoors(level, selection.squares)
    for dx, dy in steps[1:]:
        left, top = box.left + dx * (box.width + gap), box.top + dy * (box.height + gap)
        around = Box.at((left, top), (box.width, box.height)).grown(gap)
        if outdoors:
            if any(level.terrain(square) is not Terrain.GRASS for square in around.squares()):
                continue
        elif clip.terrain and any(map(any, level.rows(around))):
            continue
        try:
            return paste(dungeon, level_id, clip, (left, top))
        except Refusal:
            continue
    raise Refusal("There is no space nearby for a copy. Copy it, and paste it where you like.")


def stay_on_the_map(box: Box) -> None:
    if WORLD.joined(box.grown(1)) != WORLD:
        raise Refusal("That would be off the edge of the map.")


def _drop(dungeon: Dungeon, level_id: int, clip: Clip) -> Dungeon:
    """Floor may be laid over passages but never over a room, which would lose that room."""
    before = dungeon.level(level_id)
    for region in regions_over(before, clip.terrain):
        if rooms := rooms_in(before, region):
            raise Refusal(f"That would overlap room {rooms[0].number}.")
    near = before.walls_in(Box.around(clip.terrain)) if clip.terrain else {}
    inner = (edge for edge in near if all(square in clip.terrain for square in edge.squares))
    walls: dict[Edge, Wall | None] = dict.fromkeys(inner)
    for edge, beyond, region in borders(before, clip.terrain):
        (own,) = set(edge.squares) - {beyond}
        sides = bool(room_at(clip.level, own)) + bool(rooms_in(before, region))
        if sides:
            walls[edge] = Wall.THIN if sides == 2 else Wall.OPENING
    level = dig(dungeon, before, clip.terrain, {**walls, **clip.walls}, clip.cuts)
    dungeon = placing.set_down(dungeon.with_level(level), level_id, [], clip.things)
    doors = [s for thing in clip.things if isinstance(thing, Door) for s in thing.squares]
    level = settled(stocked := dungeon.level(level_id), doors)
    if level is not stocked and level.count(Door) < stocked.count(Door):
        raise Refusal("A door would miss the floor beside it, which has a slanted wall there.")
    return settle_rooms(dungeon.with_level(level), before, [*clip.terrain, *doors])
