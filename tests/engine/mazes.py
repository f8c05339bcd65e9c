"""Random dungeons with one of everything, and plain searches of the model to check the board by."""

from fractions import Fraction
from itertools import count, pairwise
from random import Random
from typing import get_args

from designer.content.folders import data_folder
from designer.engine import rulings
from designer.engine.redesign.compare import compare
from designer.engine.rules.rulings.sides import Stand
from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.grid import Box, Edge, beside, edges_of
from designer.model.level import Level
from designer.model.numbers import Headcount, Wanderer, Wanderers
from designer.model.placed import Place
from designer.model.terrain import Terrain, Wall
from designer.model.things import (
    Chest,
    Door,
    Entrance,
    Monster,
    Prop,
    Room,
    Stairs,
    Stance,
    Trap,
    Treasure,
    Waking,
)
from designer.rulesets import rulebook

AREA = Box(-5, -4, 7, 5)


def maze(seed, rules="dungeoneer", lively=False):
    """A lively one has monsters in every stance, more that wander in, and events."""
    random, ids = Random(seed), count(3)
    grounds = [Terrain.FLOOR] * 30 + [Terrain.ROCK] * 5 + [Terrain.WATER, Terrain.CHASM]
    floors = [{square: random.choice(grounds) for square in AREA.squares()} for _ in range(2)]
    levels = []
    for number, floor in enumerate(floors, 1):
        free = [square for square, ground in floor.items() if ground is Terrain.FLOOR]
        random.shuffle(free)
        other = [square for square, ground in floors[2 - number].items() if ground is Terrain.FLOOR]
        things = list(
            _things(random, rules, ids, free, lambda o=other, n=number: (3 - n, random.choice(o)))
        )
        things = [_enlivened(random, thing) for thing in things] if lively else things
        edges = [
            edge
            for square in AREA.squares()
            for edge in (Edge(*square, "north"), Edge(*square, "west"))
            if all(floor.get(side) for side in edge.squares)
        ]
        random.shuffle(edges)
        large = [thing.box for thing in things if isinstance(thing, Monster)]
        edges = [e for e in edges if not any(all(map(box.holds, e.squares)) for box in large)]
        things += [_door(random, next(ids), edges.pop()) for _ in range(9)]
        walls = {
            edges.pop(): random.choice([Wall.THIN, Wall.THIN, Wall.WINDOW, Wall.OPENING])
            for _ in range(24)
        }
        things += [Entrance(id=next(ids), at=free.pop())] if number == 1 else []
        levels.append(Level(id=number).changed(terrain=floor, walls=walls, put=things))
    dungeon = Dungeon(rules=rules, levels=tuple(levels), next_id=next(ids))
    if not lively:
        return dungeon
    row = Wanderer(entries={rules: rulebook(rules).library.of("monster")[0].id}, most=2)
    return dungeon.but(wanderers=Wanderers(every=10, rows=(row,)))


def _enlivened(random, thing):
    if isinstance(thing, Monster):
        return thing.but(
            stance=random.choice(get_args(Stance)),
            wakes=random.choice(get_args(Waking)),
            headcount=Headcount(fixed=random.choice([1, 1, 1, 2])),
        )
    if isinstance(thing, Prop) and random.random() < 0.5:
        return Event(
            id=thing.id,
            at=thing.at,
            when=random.choice(["approach", "entry", "examine", "search"]),
            everybody=random.random() < 0.3,
            check="roll",
            success=[{"do": random.choice(["forewarn", "reveal", "wake", "attack", "harm"])}],
            failure=[{"do": random.choice(["reward", "reveal", "wake", "attack", "harm"])}],
        )
    if isinstance(thing, Prop):
        return thing.but(flammable=True, conceals=True, tall=random.random() < 0.6)
    return thing


def _things(random, rules, ids, free, elsewhere):
    def place():
        level, at = elsewhere()
        return Place(level=level, at=at)

    def maybe():
        return random.random() < 0.4

    fighters = [entry for entry in rulebook(rules).library.of("monster") if not entry.harmless]
    for entry in random.sample(fighters, 3):
        boxes = (Box.at(square, entry.size) for square in free)
        if box := next((b for b in boxes if all(s in free for s in b.squares())), None):
            free[:] = [square for square in free if not box.holds(square)]
            monster = Monster(id=next(ids), at=box[:2], size=entry.size)
            yield monster.with_profile(rules, "monster", Profile(entry=entry.id))
    for _ in range(3):
        yield Prop(id=next(ids), at=free.pop(), kind="pillar", tall=True)
        pit = maybe()
        trap = Trap(
            id=next(ids),
            at=free.pop(),
            pit=pit,
            ledge="north" if maybe() else None,
            leads_to=place() if pit and maybe() else None,
        )
        yield trap.with_profile("dungeoneer", "trap", Profile(overrides={"poisoned": maybe()}))
    treasure = Treasure(keys=("iron",))
    yield Chest(
        id=next(ids),
        at=free.pop(),
        locked=maybe(),
        trapped=maybe(),
        hidden=maybe(),
        treasure=treasure,
    )
    yield Stairs(id=next(ids), at=free.pop(), leads_to=place())
    yield Stairs(id=next(ids), at=free.pop(), use=random.choice(["exit", "scenery", "link"]))
    yield Room(id=next(ids), at=free.pop(), number=1)


def _door(random, door_id, edge):
    secret = random.random() < 0.2
    return Door(
        id=door_id,
        at=edge[:2],
        side=edge.side,
        style=random.choice(["plain", "plain", "portcullis", "arch"]),
        secret=secret,
        locked=random.random() < 0.3,
        key=random.choice(["", "Iron"]),
        trapped=random.random() < 0.2,
    )


def can_stand(level, square):
    tall = any(isinstance(thing, Prop) and thing.tall for thing in level.things_at(square))
    return level.terrain(square).ground in (Terrain.FLOOR, Terrain.WATER) and not tall


def can_step(level, a, b, passable, cutting=False):
    """`passable` says whether a door lets feet through. `cutting` allows going round a corner."""

    def clear(one, other):
        floor = level.is_floor(one) and level.is_floor(other)
        return floor and level.barrier(Edge.between(one, other)) in (None, Wall.OPENING)

    if not can_stand(level, b):
        return False
    if b in beside(a):
        barrier = level.barrier(Edge.between(a, b))
        return passable(barrier) if isinstance(barrier, Door) else clear(a, b)
    corners = (a[0], b[1]), (b[0], a[1])
    near = abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1
    ways = any if cutting else all
    return near and ways(clear(a, corner) and clear(corner, b) for corner in corners)


def plain_reach(level, at, size, allowance, passable):
    """Every place that a footprint can get to, one square at a time."""

    def fits(corner):
        squares = list(Box.at(corner, size).squares())
        pairs = [(a, b) for a in squares for b in squares if b in beside(a)]
        inside = all(can_step(level, a, b, passable) for a, b in pairs)
        return inside and all(can_stand(level, square) for square in squares)

    def steps(corner, dx, dy):
        squares = Box.at(corner, size).squares()
        return all(can_step(level, (x, y), (x + dx, y + dy), passable) for x, y in squares)

    reached = front = {at}
    for _ in range(allowance):
        front = {
            (x + dx, y + dy)
            for x, y in front
            for dx, dy in Box(-1, -1, 2, 2).squares()
            if (x + dx, y + dy) not in reached and steps((x, y), dx, dy) and fits((x + dx, y + dy))
        }
        reached = reached | front
    return reached - {at}


def plain_sight(level, a, b, clear):
    """Whether the line between two middles touches no wall. `clear` says it of a door."""

    def stops(edge):
        barrier = level.barrier(edge)
        if not all(map(level.is_floor, edge.squares)):
            return True
        return not clear(barrier) if isinstance(barrier, Door) else barrier is Wall.THIN

    for axis, side in enumerate(("west", "north")):
        low, high = sorted((a[axis], b[axis]))
        for _, line in pairwise(range(low, high + 1)):
            share = (line - a[axis] - Fraction(1, 2)) / (b[axis] - a[axis])
            across = a[1 - axis] + Fraction(1, 2) + share * (b[1 - axis] - a[1 - axis])
            touched = {across - 1, across} if across.denominator == 1 else {across // 1}
            squares = ((int(n), line) if axis else (line, int(n)) for n in touched)
            if any(stops(Edge(*square, side)) for square in squares):
                return False
    return True


def meddling(game, random):
    """Any ruling at all. Many are not allowed."""
    table = game.table
    figure = random.choice([*table.figures, *table.board.monsters])
    tile, door = random.choice(sorted(table.known.seen)), random.choice([0, *table.board.doors])
    library, dungeon = table.delve.catalogue.library, table.board.dungeon
    thing = random.choice(sorted(thing.id for level in dungeon.levels for thing in level.things()))
    hero, item = (
        random.choice(table.party).id,
        random.choice([e.id for e in library.of("item")] or ["none"]),
    )
    held = table.delve.rules.treasure.belongings(table, table.figures[hero])
    named = ["Asleep", "Cursed", *(condition.name for condition in table.delve.rules.conditions)]
    anybody, coin = random.choice([figure, game.decision.figure.id]), random.random() < 0.5
    if random.random() < 0.1 and (revision := _redrawn(table, random)):
        return rulings.take_in(revision)
    return random.choice(
        [
            rulings.move(figure, tile),
            rulings.move(game.decision.figure.id, tile),
            rulings.add(random.choice(library.of("monster")).id, tile),
            rulings.add_hero(random.choice(library.of("hero")).id, tile),
            rulings.remove(figure),
            rulings.remove(game.decision.figure.id),
            rulings.set_health(figure, random.randint(0, 3)),
            rulings.set_health(game.decision.figure.id, 0),
            rulings.open_door(door),
            rulings.reveal(random.choice([door, thing, figure, *table.concealed])),
            rulings.hide(random.choice([door, thing, figure])),
            rulings.shut_door(door, lock=coin),
            rulings.move_prop(random.choice([thing, *table.board.props, *table.board.loot]), tile),
            rulings.fire_event(random.choice([0, *table.board.events])),
            rulings.set_condition(anybody, random.choice(named)),
            rulings.set_condition(anybody, random.choice(named), on=False),
            rulings.change_side(anybody, random.choice(get_args(Stand))),
            rulings.change_side(figure, random.choice(get_args(Stand))),
            rulings.gold(random.randint(-20, 300)),
            rulings.give_item(hero, item),
            rulings.take_item(hero, random.choice([item, *held])),
            rulings.give_key("Iron") if coin else rulings.take_key("iron"),
            rulings.give_handout(random.choice([0, *(each.id for each in dungeon.handouts)])),
            rulings.free_roll(random.choice(["2d6+1", "4dF", "d0"]), secret=coin),
            rulings.log_line("The wind howls", secret=coin),
            rulings.next_die(random.randint(1, 6)),
        ]
    )


def _redrawn(table, random):
    """A few edits anywhere, of which the game takes those that it can."""
    design = table.delve.dungeon
    if table.revisions or table.delve.room:
        return None
    for _ in range(4):
        level = random.choice(design.levels)
        old = random.choice(sorted(level.things(), key=lambda thing: thing.id))
        free = [at for at in sorted(level.floor()) if _is_bare(level, at)]
        new = Monster(id=design.next_id, at=random.choice(free), headcount=Headcount(fixed=2))
        edits = [{"put": [new]}, {"terrain": {new.at: Terrain.ROCK}}, {"remove": [old]}]
        if not isinstance(old, Door) and old.box.width == old.box.height == 1:
            edits.append({"remove": [old], "put": [old.but(at=new.at)]})
        edit = random.choice(edits)
        design = design.with_level(level.changed(**edit)).but(next_id=design.next_id + 1)
    try:
        return compare(table, table.delve.dungeon, design).revision
    except Refusal:
        return None


def _is_bare(level, square):
    doors = any(isinstance(level.barrier(edge), Door) for edge in edges_of(square))
    return can_stand(level, square) and not (doors or level.things_at(square))


SAMPLES = sorted(data_folder("sample_dungeons").glob("*.dungeon"))
