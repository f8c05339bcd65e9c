"""An event's links through deleting, copying, moving and a change of game."""

from dataclasses import replace

import pytest

from designer.drawing.events.sentences import event_words
from designer.editing import arranging, edges, levels, things
from designer.editing.clip import Clip, Motion
from designer.editing.entries import without_unused
from designer.editing.events.aiming import aim_at
from designer.editing.events.targets import Aim
from designer.editing.reshaping.moving import move_rooms
from designer.editing.reshaping.rooms import resize_room
from designer.editing.reshaping.shapes import Shape
from designer.editing.selection import Selection
from designer.editing.switching import Switch
from designer.formats.native.validate import check_dungeon
from designer.model.errors import BadFile
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Monster
from designer.rulesets import GAMES, catalogue
from tests.engine.scenes import altered, edited, sketch

BARE = sketch("""
    z = Zombie
    .....#####.....
    @.$..+.......z.
    .....#####.....
""")
LEVEL = BARE.levels[0].id
DOOR, CHEST, ZOMBIE = (BARE.levels[0].all(kind)[0] for kind in (Door, Chest, Monster))
WEST, EAST = (Selection.region(BARE.levels[0], at) for at in ((1, 0), (12, 0)))


def spot(x, y):
    return Place(level=LEVEL, at=(x, y))


def with_lever(*results, **fields):
    return edited(BARE, put=[Event(id=90, at=(3, 0), when="use", success=results, **fields)])


def newest(dungeon, kind=Event):
    return max((thing for _, thing in dungeon.all(kind)), key=lambda thing: thing.id)


def words(dungeon):
    return event_words(dungeon, catalogue(dungeon), newest(dungeon))


def test_copies_link_to_copies_and_to_what_was_not_copied():
    dungeon = with_lever(
        {"do": "open", "target": CHEST.id},
        {"do": "wake", "target": ZOMBIE.id},
        {"do": "terrain", "place": spot(1, 2), "size": (3, 1)},
        {"do": "teleport", "place": spot(12, 0)},
    )
    clip = Clip.of(dungeon, LEVEL, WEST)
    after, _ = arranging.paste(dungeon, LEVEL, clip.moved(Motion.turn(clip.box)), (0, 10))
    chest, zombie, ground, landing = newest(after).success
    assert chest.target == newest(after, Chest).id != CHEST.id
    assert (zombie.target, landing.place) == (ZOMBIE.id, spot(12, 0))
    assert ground.box == Box(0, 11, 1, 14)
    assert after.find(90)[1] == dungeon.find(90)[1]


def test_in_another_dungeon_a_link_never_finds_a_stranger():
    dungeon = with_lever(
        {"do": "harm", "target": ZOMBIE.id},
        {"do": "teleport", "place": spot(12, 0)},
        {"do": "goal", "goal": 1},
        {"do": "open", "target": CHEST.id},
    )
    clip = replace(Clip.of(dungeon, LEVEL, WEST), shared_ids=0)
    after, _ = arranging.paste(BARE, LEVEL, clip, (0, 10))
    after, _ = things.add(after, LEVEL, Chest(id=1, at=(11, 2)))
    harm, teleport, goal, unlock = newest(after).success
    assert harm.target and not after.find(harm.target)
    assert teleport.place is goal.goal is None
    assert after.find(unlock.target)[1].at == (2, 11)


def test_a_deleted_target_is_missing_and_one_that_was_cut_comes_back():
    dungeon = with_lever(
        {"do": "harm", "target": ZOMBIE.id}, {"do": "teleport", "place": spot(12, 0)}
    )
    clip, cut = Clip.of(dungeon, LEVEL, EAST), arranging.delete(dungeon, LEVEL, EAST)
    assert "[a monster that is missing]" in words(cut) and "[a place" in words(cut)
    back, _ = arranging.paste(cut, LEVEL, clip, (10, 10))
    assert "[" not in words(back) and newest(back).success[1].place == spot(12, 10)


@pytest.mark.parametrize(
    ("motion", "box"),
    [
        (Motion(shift=(3, 0)), Box(15, 0, 17, 1)),
        (Motion.flip(Box(10, 0, 15, 3), left_to_right=True), Box(11, 0, 13, 1)),
        (Motion.turn(Box(10, 0, 15, 3)), Box(13, 1, 14, 3)),
    ],
)
def test_an_area_follows_its_room(motion, box):
    dungeon = with_lever({"do": "terrain", "place": spot(12, 0), "size": (2, 1)})
    after, _ = move_rooms(dungeon, LEVEL, EAST, motion, joined=False)
    assert newest(after).success[0].box == box


def test_a_piece_of_map_follows_its_room():
    piece = {"id": 90, "kind": "map", "place": spot(10, 0), "size": (5, 3), "cross": spot(12, 0)}
    dungeon = BARE.but(handouts=[piece], next_id=91)
    after, _ = move_rooms(dungeon, LEVEL, EAST, Motion(shift=(3, 0)), joined=False)
    assert (after.handouts[0].box, after.handouts[0].cross) == (Box(13, 0, 18, 3), spot(15, 0))


def test_a_landing_stays_in_a_room_that_shrinks():
    dungeon = with_lever({"do": "teleport", "place": spot(14, 2)})
    plan = Shape(dungeon.levels[0], EAST.squares).fitted(Box(10, 0, 14, 2))
    after = resize_room(dungeon, LEVEL, plan)
    after = after[0] if isinstance(after, tuple) else after
    assert words(after) == "Teleports the party to room\xa02."


def test_a_place_goes_with_its_level():
    dungeon = levels.add_level(BARE, 1)
    below = dungeon.levels[1].id
    result = {"do": "teleport", "place": Place(level=below, at=(0, 0))}
    dungeon = edited(dungeon, put=[Event(id=90, at=(3, 0), success=[result])])
    assert newest(levels.delete_level(dungeon, below)).success[0].place is None


def test_a_door_that_is_restyled_widened_or_rerouted_keeps_its_lever():
    dungeon = altered(with_lever({"do": "open", "target": DOOR.id}), Door, sealed=True)
    site = edges.DoorSite(DOOR.edge)
    dungeon, door = edges.add_door(dungeon, LEVEL, site, style="portcullis")
    moved, _ = move_rooms(dungeon, LEVEL, WEST, Motion(shift=(-2, 3)))
    wide = edges.set_span(dungeon, LEVEL, door, door.but(width=2).edges)
    for each in (dungeon, moved, wide):
        assert words(each).startswith("Raises the") and each.find(DOOR.id)[1].sealed


def test_a_locked_door_can_take_the_place_of_a_sealed_one():
    dungeon = altered(with_lever({"do": "open", "target": DOOR.id}), Door, sealed=True)
    _, door = edges.add_door(dungeon, LEVEL, edges.DoorSite(DOOR.edge), locked=True)
    assert (door.id, door.locked, door.sealed) == (DOOR.id, True, False)


def test_renaming_a_locks_key_renames_the_one_that_an_event_gives():
    dungeon = altered(with_lever({"do": "give", "key": "iron"}), Door, locked=True, key="Iron")
    after = things.revise(dungeon, LEVEL, [dungeon.find(DOOR.id)[1].but(key="Gold")])
    assert newest(after).success[0].key == "Gold"


@pytest.mark.parametrize("game", [game for game in GAMES if game != BARE.rules])
def test_items_get_the_counterparts_that_treasure_gets_and_come_back(game):
    item = catalogue(BARE).library.of("item")[2].id
    dungeon = with_lever({"do": "take", "item": item}, only_if=[{"kind": "item", "item": item}])
    dungeon = altered(dungeon, Chest, treasure={"items": [item]})
    there = Switch(dungeon, game).done()
    assert newest(there).items == newest(there, Chest).treasure.items * 2
    assert newest(Switch(there, BARE.rules).done()).items == (item, item)


def test_an_item_of_the_users_own_is_saved_and_an_unknown_one_is_refused():
    own = catalogue(BARE).library.of("item")[0].but(id="teapot", name="Teapot")
    dungeon = with_lever({"do": "give", "item": "teapot"})
    assert without_unused(dungeon.but(entries=[own])).entries == (own,)
    with pytest.raises(BadFile, match=r"the event at 3, 0.*teapot"):
        check_dungeon(dungeon, "file")


@pytest.mark.parametrize(("attitude", "side"), [("captive", "party"), ("parley", "neutral")])
def test_a_change_of_side_frees_a_captive_and_makes_peace_with_an_enemy(attitude, side):
    dungeon = edited(with_lever({"do": "side"}), put=[ZOMBIE.but(attitude=attitude)])
    (result,) = newest(aim_at(dungeon, 90, Aim("success"), ZOMBIE.id)).success
    assert (result.target, result.side) == (ZOMBIE.id, side)


def holding():
    """A lever in the west room, for which the door is sealed and the zombie is in reserve."""
    dungeon = with_lever({"do": "open"}, {"do": "bring"})
    dungeon = aim_at(dungeon, 90, Aim("success", 0), DOOR.id)
    return aim_at(dungeon, 90, Aim("success", 1), ZOMBIE.id)


def waiting(dungeon):
    return dungeon.find(DOOR.id)[1].sealed, dungeon.find(ZOMBIE.id)[1].stance


def test_what_waited_for_a_deleted_event_is_let_go_and_waits_again_if_it_was_only_cut():
    dungeon, lever = holding(), Selection(frozenset({90}))
    clip, cut = Clip.of(dungeon, LEVEL, lever), arranging.delete(dungeon, LEVEL, lever)
    assert waiting(cut) == (False, "guard")
    assert waiting(arranging.paste(cut, LEVEL, clip, (4, 2))[0]) == (True, "reserve")


def test_a_door_stays_sealed_while_another_event_opens_it():
    lever = Selection(frozenset({90}))
    dungeon, _ = arranging.duplicate(holding(), LEVEL, lever)
    assert waiting(arranging.delete(dungeon, LEVEL, lever)) == (True, "reserve")


def test_deleting_a_level_lets_go_of_what_its_events_held():
    dungeon, lever = levels.add_level(holding(), 1), Selection(frozenset({90}))
    below = dungeon.levels[1].changed(terrain={(0, 0): Terrain.FLOOR})
    clip, dungeon = Clip.of(dungeon, LEVEL, lever), dungeon.with_level(below)
    dungeon, _ = arranging.paste(arranging.delete(dungeon, LEVEL, lever), below.id, clip, (0, 0))
    assert waiting(dungeon) == (True, "reserve")
    assert waiting(levels.delete_level(dungeon, below.id)) == (False, "guard")
