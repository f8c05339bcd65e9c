import pytest

from designer.content.themes import themes
from designer.engine.board.grid import level_of, square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.explore.turn import MARCH
from designer.engine.game import Game
from designer.engine.rules.doors import bridge, burn
from designer.engine.saved_state import restore, snapshot
from designer.formats import open_dungeon
from designer.model.backdrop import Backdrop
from designer.model.events import Event
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Prop
from designer.ui.files import samples
from designer.ui.play.map.known_map import KnownMap
from designer.ui.play.map.pieces import remains
from tests.analysis.check.halls import Halls
from tests.engine.rules.test_doors import opened_by_a_zombie
from tests.engine.scenes import do, edited, labels, sketch, start, until


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)
def test_through_a_whole_delve_the_party_is_shown_what_it_has_seen_and_no_more(path):
    game = start(open_dungeon(path))
    table = game.table
    known_map = KnownMap(table, 0, True)
    while game.decision:
        game.step()
        known_map = known_map if known_map.suits(table, 0, True) else KnownMap(table, 0, True)
        known_map.catch_up(table)
    whole, level = table.board.dungeon.levels[0], known_map.level
    seen = [square_at(tile) for tile in table.known.seen if not level_of(tile)]
    assert [level.terrain(square) for square in seen] == [whole.terrain(square) for square in seen]
    assert level.chunks == KnownMap(table, 0, True).catch_up(table).chunks


@pytest.mark.parametrize("for_party", [False, True])
def test_what_is_burnt_bridged_or_emptied_shows_so(for_party):
    crate = Prop(id=99, at=(2, 1), kind="crate", flammable=True)
    room = sketch("party: Fighter\n@$...\n.....")
    game = start(edited(room, put=[crate], terrain={(4, 0): Terrain.CHASM}))
    table = game.table
    known_map = KnownMap(table, 0, for_party)
    assert known_map.catch_up(table).all(Prop) == [crate.but(flammable=not for_party)]
    assert known_map.level.all(Chest)
    do(game, "Empty the chest", dice=[1, 1, 1, 1])
    assert not known_map.catch_up(table).all(Chest)
    burn(table, crate.id)
    bridge(table, [tile_at(0, (4, 0))])
    assert not known_map.suits(table, 0, for_party)
    level = KnownMap(table, 0, for_party).catch_up(table)
    assert (level.all(Prop), level.terrain((4, 0)).crossing) == ([], Terrain.BRIDGE)


def test_the_party_is_never_shown_an_event_and_the_overfiend_only_until_it_fires():
    event = Event(id=99, at=(2, 0), name="rune", when="examine", check="none")
    game = start(edited(sketch("party: Fighter\n@....\n....."), put=[event]))
    party, overfiend = KnownMap(game.table, 0, True), KnownMap(game.table, 0, False)
    assert not party.catch_up(game.table).all(Event)
    assert overfiend.catch_up(game.table).all(Event) == [event]
    do(game, "Examine the rune")
    assert not overfiend.catch_up(game.table).all(Event)


def test_what_lies_behind_a_curtain_is_rock_to_the_party_until_it_looks():
    curtain = Prop(id=99, at=(2, 0), kind="tapestry", facing="west", conceals=True)
    game = start(edited(sketch("party: Fighter\n@.....\n...###"), put=[curtain]))
    known_map = KnownMap(game.table, 0, True)
    assert not known_map.catch_up(game.table).is_floor((3, 0))
    do(game, "Look behind the tapestry")
    level = known_map.catch_up(game.table)
    assert level.is_floor((3, 0)) and not list(level.walls())


@pytest.mark.parametrize("for_party", [True, False])
def test_only_the_overfiend_is_shown_a_door_that_was_opened_out_of_sight(for_party):
    game, _, _ = opened_by_a_zombie("dungeoneer", (0, 3), (3, 3))
    (door,) = KnownMap(game.table, 0, for_party).catch_up(game.table).all(Door)
    ajar = list(remains(game.table, 0, next(iter(themes().values())), for_party))
    assert (door.style == "arch") == bool(ajar) == (not for_party)


@pytest.mark.parametrize(("door", "shown"), [("+", True), ("?", False)])
def test_a_picture_with_a_secret_door_in_it_is_not_on_the_partys_chart(door, shown):
    dungeon = sketch(f"party: Fighter\n@..{door}..\n...#..")
    picture = Backdrop(picture="map", centre=(3, 1), size=(6, 2))
    dungeon = dungeon.with_level(dungeon.levels[0].but(backdrop=picture))
    table = start(dungeon).table
    assert bool(KnownMap(table, 0, True).catch_up(table).backdrop) == shown
    assert KnownMap(table, 0, False).catch_up(table).backdrop == picture


@pytest.mark.parametrize(
    ("verb", "fields"), [("open", {"sealed": True}), ("open", {"secret": True}), ("lock", {})]
)
def test_a_door_that_an_event_moves_out_of_sight_stays_as_it_was_until_it_is_seen(verb, fields):
    halls = Halls(4, across=2)
    door = halls.join(1, **fields)
    halls.join(1, 3, style="arch")
    halls.lever(3, {"do": verb, "target": door})
    game = start(halls.done())

    def shown():
        return KnownMap(game.table, 0, True).catch_up(game.table).thing(door)

    game.choose(Choice(MARCH, tile_at(0, (1, 10))))
    until(game, lambda: "Use the lever" in labels(game))
    before = shown()
    do(game, "Use the lever")
    assert game.table.story.happened and shown() == before
    game = Game(restore(game.table.delve, snapshot(game.table)))
    assert shown() == before
    game.choose(Choice(MARCH, tile_at(0, (2, 1))))
    assert shown() != before


def test_ground_that_an_event_changes_out_of_sight_stays_as_it_was_until_it_is_seen():
    halls = Halls(4, across=2)
    halls.join(1, 3, style="arch")
    far, near = (
        {"do": "terrain", "place": {"level": 1, "at": at}, "ground": "lava"}
        for at in ((3, 0), (3, 9))
    )
    halls.lever(3, far, near)
    game = start(halls.done())
    game.choose(Choice(MARCH, tile_at(0, (1, 10))))
    until(game, lambda: "Use the lever" in labels(game))
    do(game, "Use the lever")
    known_map = KnownMap(game.table, 0, True)
    level = known_map.catch_up(game.table)
    assert (level.terrain((3, 0)), level.terrain((3, 9))) == (Terrain.FLOOR, Terrain.LAVA)
    assert KnownMap(game.table, 0, False).catch_up(game.table).terrain((3, 0)) is Terrain.LAVA
    game.choose(Choice(MARCH, tile_at(0, (1, 1))))
    assert not known_map.suits(game.table, 0, True)
    assert KnownMap(game.table, 0, True).catch_up(game.table).terrain((3, 0)) is Terrain.LAVA
