"""Krugerov's Dungeon: the map against its key, and its set pieces in play."""

import pytest

from designer.content.folders import data_folder
from designer.engine import rulings
from designer.engine.board.grid import square_at, tile_at
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.formats import open_dungeon
from designer.geometry.regions import region_at
from designer.model.events import Event, Result
from designer.model.grid import Box
from designer.model.terrain import Terrain, Wall
from designer.model.things import Chest, Door, Monster, Prop, Room, Stairs, Trap
from designer.rulesets import catalogue, rulebook, ruleset
from tests.engine.scenes import do, labels, log, rule, until, where, who
from tests.rulesets.fudge.scenes import act, conditions, dice, hero, last_attack, plan, scene

DUNGEON = open_dungeon(data_folder("sample_dungeons") / "4-krugerovs-dungeon.dungeon")
LEVEL, GAME = DUNGEON.levels[0], catalogue(DUNGEON)
ROOMS = {room.number: room for room in LEVEL.all(Room)}
FLOORS = {number: set(region_at(LEVEL, room.at)) for number, room in ROOMS.items()}
BOXES = {number: Box.around(floor) for number, floor in FLOORS.items()}
(PIT,) = LEVEL.all(Trap)
BOB = hero(name="Bob", gear=[])


def inside(number, kind, /, **fields):
    things = (thing for thing in LEVEL.all(kind) if thing.at in FLOORS[number])
    return [t for t in things if all(getattr(t, k) == v for k, v in fields.items())]


def walls(number, square):
    """The walls of a room that a square is against."""
    x, y = square
    ways = {"north": (x, y - 1), "south": (x, y + 1), "west": (x - 1, y), "east": (x + 1, y)}
    return {name for name, beyond in ways.items() if beyond not in FLOORS[number]}


def against(number, thing):
    return set().union(*(walls(number, square) for square in thing.box.squares()))


def secret_doors(number):
    """The square before each, by its wall."""
    found = {}
    for door in LEVEL.all(Door):
        for square in FLOORS[number].intersection(door.edge.squares) if door.secret else ():
            near, far = ("north", "south") if door.side == "north" else ("west", "east")
            found[near if square == door.at else far] = square
    return found


def route(start, ends, secrets, shunned=()):
    """The squares of the shortest way, or none."""
    board = Delve(ruleset("fudge"), DUNGEON).board
    queue, ways = [start], {start: [start]}
    for square in queue:
        if square in ends:
            return ways[square]
        for onward in map(square_at, board.onward(tile_at(0, square), secrets)):
            if onward not in ways and onward not in shunned:
                ways[onward] = [*ways[square], onward]
                queue.append(onward)
    return []


def flights(way):
    return [stairs for stairs in LEVEL.all(Stairs) if any(map(stairs.box.holds, way))]


def rooms_on(way):
    return list(dict.fromkeys(n for square in way for n in FLOORS if square in FLOORS[n]))


def monster(number):
    (placed,) = inside(number, Monster)
    stats = GAME.stats(placed, "monster")
    return placed, (GAME.entry(placed, "monster").id, stats.odf, stats.ddf, stats.venom)


def needs(event):
    check = GAME.stats(event, "check")
    return check.needs, check.trait


def begin_at(square, *members):
    """With the party put down somewhere, and the spider out of the way."""
    game = scene(DUNGEON, *members)
    game.choose(rulings.remove(monster(1)[0].id))
    game.table.story.spent.add(inside(1, Event)[0].id)
    for place, member in enumerate(list(game.table.heroes)):
        game.choose(rulings.move(member.id, tile_at(0, (square[0] - place, square[1]))))
    return game


@rule("KR-01", "KR-02", "KR-03", "KR-04", "KR-05", "KR-06", "KR-07", "KR-08", "KR-09")
def test_the_way_in_and_the_hall():
    assert sorted(ROOMS) == [1, 2, 3, 4, 5, 6, 7]
    assert "five feet" in rulebook("fudge").scale
    (stair,) = flights(route(DUNGEON.entrance.at, FLOORS[1], False))
    assert (stair.way, stair.box.height) == ("down", 6)
    assert (BOXES[1].width, BOXES[1].height, len(FLOORS[1])) == (6, 6, 36)
    assert inside(1, Prop, kind="rubble")
    assert not (LEVEL.lit or ROOMS[1].lit)
    assert against(1, *inside(1, Prop, kind="statue")) == {"south", "east"}
    assert needs(*inside(1, Event, everybody=True, success=(Result(do="forewarn"),))) == (
        "good",
        "wisdom",
    )
    assert monster(1)[1] == ("giant-spider", 2, 1, "deadly")
    door = secret_doors(1)["south"]
    assert door[0] - min(FLOORS[1])[0] in (2, 3)
    assert walls(3, route(door, FLOORS[3], True)[-1]) == {"north"}


@rule("KR-09", "KR-10", "KR-11", "KR-12", "KR-13", "KR-15", "KR-16", "KR-17", "KR-20")
def test_the_pit_and_the_torture_chamber():
    assert "east" in walls(1, (PIT.at[0] - 1, PIT.at[1]))
    assert (PIT.at[0] - 1, PIT.at[1]) in FLOORS[1]
    assert (PIT.pit, PIT.ledge, GAME.stats(PIT, "trap").odf) == (True, "north", 4)
    assert [stairs.way for stairs in flights(route(PIT.at, FLOORS[2], False))] == ["down"] * 2
    snake, stats = monster(2)
    assert (stats, snake.stance) == (("giant-snake", 2, 2, "paralysing"), "sleep")
    assert any(maiden.box.holds(snake.at) for maiden in inside(2, Prop, kind="coffin"))
    assert inside(2, Prop, kind="table")
    doors = secret_doors(2)
    assert inside(2, Prop, kind="tapestry")[0].box.holds(doors["east"])
    hidden_way = route(doors["east"], FLOORS[3], True, FLOORS[2])
    assert hidden_way[-1] == secret_doors(3)["east"]
    assert "south" in walls(2, doors["west"])
    assert route(PIT.leads_to.at, FLOORS[2], True)[-1] == doors["west"]


@rule("KR-18", "KR-19", "KR-20", "KR-21", "KR-22", "KR-24")
def test_the_bedchamber():
    (bed,), (chest,) = inside(3, Prop, kind="bed"), inside(3, Chest)
    west, east = sorted(inside(3, Prop, kind="tapestry"), key=lambda prop: prop.at)
    assert against(3, bed) == {"south"}
    assert east.box.holds(secret_doors(3)["east"])
    assert west.conceals
    assert max(chest.at[0], inside(3, Prop, kind="bookcase")[0].at[0]) < west.at[0]
    zombie, stats = monster(3)
    assert (stats, bed.box.holds(zombie.at)) == (("zombie", 2, 0, "none"), True)
    assert (chest.treasure.gold, chest.treasure.items) == (
        100,
        ("silver", "ruby", "thirsty-dagger"),
    )
    assert GAME.library.get("item", "ruby").stats["worth"] == 500


@rule("KR-26", "KR-27", "KR-28", "KR-29", "KR-30")
def test_the_prison():
    (door,) = (d for d in LEVEL.all(Door) if not FLOORS[4].isdisjoint(d.edge.squares))
    assert not (door.locked or door.secret)
    thin = [e for e, wall in LEVEL.walls() if wall is Wall.THIN and FLOORS[4].issuperset(e.squares)]
    assert len({edge.x for edge in thin if edge.side == "west"}) == 2
    assert len({edge.y for edge in thin if edge.side == "north"}) == 2
    (snoring,) = (t for t in LEVEL.all(Event) if t.name == "Snoring")
    assert (needs(snoring), snoring.at in FLOORS[4]) == (("great", "wisdom"), False)
    goblins, stats = monster(4)
    assert stats == ("goblin", 3, 2, "none")
    assert (goblins.treasure.gold, goblins.treasure.items) == (0, ("short-sword", "leather"))


@rule(*(f"KR-{number}" for number in (31, 33, 34, 36, 37, 39, 40, 41, 42)))
def test_the_way_down():
    assert len(flights(route(ROOMS[1].at, FLOORS[5], False))) == 3
    desk, bench = sorted(inside(5, Prop, kind="table"), key=lambda prop: prop.at[1])
    assert (against(5, desk), against(5, bench)) == ({"north"}, {"south"})
    assert (monster(5)[1][0], bench.box.holds(monster(5)[0].at)) == ("green-slime", True)
    assert route(secret_doors(5)["east"], FLOORS[6], True)[-1][0] == min(FLOORS[6])[0]
    assert all(against(6, case) for case in inside(6, Prop, kind="bookcase"))
    assert len(flights(route(secret_doors(6)["south"], FLOORS[7], True))) == 1
    grounds = [LEVEL.terrain(square) for square in FLOORS[7]]
    assert all(ground.rough for ground in grounds)
    assert grounds.count(Terrain.ROUGH_WATER) > 0.4 * len(grounds)
    assert all(LEVEL.terrain(bones.at) is Terrain.ROUGH_WATER for bones in inside(7, Prop))
    assert "lobsters" in ROOMS[7].read_aloud
    (stair,), (x, y) = inside(7, Stairs, way="down", use="exit"), BOXES[7].centre
    assert stair.at[0] > x
    assert stair.at[1] < y


def test_which_rooms_lie_behind_secrets():
    start = DUNGEON.entrance.at
    assert [n for n in sorted(FLOORS) if route(start, FLOORS[n], False)] == [1, 2, 4, 5]
    assert rooms_on(route(start, FLOORS[7], True)) == [1, 5, 6, 7]


@rule("KR-06", "KR-07")
def test_the_spider_drops_at_random_and_surprises_those_who_missed_the_webs():
    game = scene(DUNGEON, hero(), BOB)
    do(game, (3, -4))
    do(game, (3, 0), dice=[*dice(0, 1, -4, 4), 4])
    assert "Ann is surprised" in log(game)
    assert "Bob is surprised" not in log(game)
    game.step()
    assert [span.figure for span in last_attack(game).words if span.figure][1] == who(
        game, "Bob"
    ).id


@rule("KR-10", "KR-11")
@pytest.mark.parametrize("rope", [True, False])
def test_only_the_first_falls_into_the_pit_and_can_climb_out(rope):
    game = begin_at((4, 2), hero(gear=["torches", *["rope"] * rope]), BOB)
    do(game, (8, 2), dice=dice(1, 0))
    assert (where(game, "Ann"), conditions(game, "Ann")) == (PIT.leads_to.at, ("Very Hurt (−2)",))
    assert where(game, "Bob") in FLOORS[1]
    if not rope:
        do(game, "Get Ann out of the pit", dice=dice(2))
        assert where(game, "Ann") == PIT.leads_to.at
    do(game, "Get Ann out of the pit", (8, 2), dice=dice(3))
    assert (where(game, "Ann"), log(game).count("falls into")) == ((8, 2), 1)


@rule("KR-14")
@pytest.mark.parametrize(
    "deed",
    [
        "Search room 2",
        *(
            f"Examine the {name}"
            for name in (
                "rack",
                "sagging rack",
                "rusty iron maiden",
                "closed iron maiden",
                "leaning iron maiden",
            )
        ),
    ],
)
def test_meddling_wakes_the_snake(deed):
    game = begin_at((19, -2))
    assert not game.table.in_fight
    do(game, deed)
    assert "Giant Snake wakes up" in log(game)


@rule("KR-22", "KR-23", "KR-24")
def test_the_zombie_rises_and_the_needle_scratches():
    game = begin_at((2, 7), hero(armour="plate-mail", gear=["torches"]))
    do(game, (2, 9))
    assert not game.table.in_fight
    do(game, (2, 10))
    assert "Zombie wakes up" in log(game)
    game.choose(rulings.remove(who(game, "Zombie").id))
    until(game, lambda: not game.table.in_fight)
    assert not any("chest" in label for label in labels(game))
    do(game, "Look behind the tapestry", "Empty the chest")
    assert (conditions(game, "Ann"), game.table.gold) == (("1 Scratch",), 100)
    assert "thirsty dagger" in [arm.name for arm in who(game, "Ann").weapons]


@rule("KR-25")
def test_the_dagger_counts_near_death_blows_up_to_four_until_dawn():
    game = scene(plan("mmm\nm@m\nmm."), hero(strength="good", items=("thirsty-dagger",)))
    ignored = []
    for number, roll in enumerate((3, 4, 4, 4, 4, 4), 1):
        act(game, "Ann", f"Attack Goblin {number} (thirsty dagger)", roll, -4)
        ignored.append(who(game, "Ann").kills.get("thirsty-dagger", 0))
    assert ignored == [0, 1, 2, 3, 4, 4]
    act(game, "Ann", "Attack Goblin 7 (thirsty dagger)", -4, -4)
    assert last_attack(game).roll.faces == (0, 0, 0, 0)
    until(game, lambda: not game.table.in_fight)
    do(game, "Wait until dawn")
    assert who(game, "Ann").kills == {}


@rule("KR-29")
def test_two_goblins_for_a_fighter_and_one_for_anybody_else_all_wake_together():
    elf = hero("elf", name="Cy", classes=["fighter", "magic-user"])
    game = begin_at((-6, 2), hero(), hero("thief", name="Bob"), elf)
    do(game, (-11, 2), "Open the door")
    assert not game.table.in_fight
    do(game, (-12, 2))
    assert [goblin.asleep for goblin in game.table.monsters] == [False] * 5


@rule("KR-32")
@pytest.mark.parametrize(
    ("member", "deed", "enough"),
    [(hero(), "Force the door", 2), (hero("thief", open_locks="fair"), "Pick the door’s lock", 1)],
)
def test_the_laboratory_door(member, deed, enough):
    game = begin_at((-7, 15), member)
    do(game, deed, dice=dice(enough - 1))
    assert game.table.known.locks
    do(game, deed, dice=dice(enough))
    assert not game.table.known.locks


@rule("KR-35")
@pytest.mark.parametrize(("roll", "states"), [(2, ()), (1, ("Slimed",))])
def test_the_workbench(roll, states):
    game = begin_at((-9, 18))
    do(game, "Examine the workbench", dice=dice(roll))
    assert conditions(game, "Ann") == states
    assert who(game, "Green Slime").in_sight


@rule("KR-38")
def test_searching_the_study_turns_up_two_scrolls():
    game = begin_at((-3, 19), hero("magic-user"))
    assert not game.table.known.loot
    assert not any(label.startswith("Look round") for label in labels(game))
    do(game, "Search room 6", "Empty the crate")
    assert who(game, "Ann").items == ["scroll-of-charm", "scroll-of-cast-illusions"]


def test_its_own_party_is_seldom_stopped_by_a_secret_door_but_a_weak_one_can_lose():
    def wins(*party):
        delve = Delve(ruleset("fudge"), DUNGEON, party)
        return sum(Game.start(delve, seed).finish().ending == "victory" for seed in range(24))

    assert wins() >= 22
    assert 0 < wins("Thief", "Magic-User") < 22
