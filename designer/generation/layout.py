"""A whole dungeon from a seed: dug, locked, described and furnished, but not yet stocked."""

from dataclasses import dataclass
from functools import reduce
from random import Random

from designer.editing.describing import describe_rooms
from designer.editing.numbers import renumber_rooms, take_ids
from designer.generation.chambers import Chamber, Port, stepped
from designer.generation.furnishing import furniture
from designer.generation.level_plan import LevelPlan, Passage, stair_squares
from designer.generation.party_abilities import usual_party_searches
from designer.generation.themes import THEMES, DungeonTheme, grammar_of, theme_called
from designer.geometry.cuts import with_curve
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import Event, Result
from designer.model.grid import COMPASS, STEPS, Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.terrain import Circle, Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Room, Stairs, Thing, Treasure
from designer.rulesets import rulebook

MOST_ROOMS, MOST_LEVELS = 200, 10
_METALS = ("Brass", "Iron", "Silver", "Copper", "Bone", "Jade", "Rusty", "Golden", "Glass", "Tin")
_MOODS = ("Whispering", "Forgotten", "Crooked", "Sunken", "Hungry", "Shivering", "Moonless")
_NAMES = ("Gallow Hill", "Blackfen", "Old Mossback", "Crow Tor", "Nettle Deep", "Grimble Edge")
_CLUES = (
    ("scuffed floor", "The scratches make a neat quarter circle. Part of this wall swings open!"),
    ("trail of dust", "A draught is blowing it along, from a crack the shape of a door."),
    ("loose stone", "It sinks under your hand, and something in the wall goes click."),
)


@dataclass(frozen=True)
class Recipe:
    seed: int
    rules: str = "dungeoneer"
    rooms: int = 15
    """In all, shared among the levels."""
    levels: int = 1
    caves: bool = False
    theme: str = ""
    """A key of `THEMES`. With none, the seed chooses."""
    loops: bool = True
    locks: bool = True
    secrets: bool = True


def lay_out(recipe: Recipe) -> Dungeon:
    _check(recipe)
    random = Random(f"{recipe.seed}/layout")
    words = Random(f"{recipe.seed}/words")
    themes = _themes(recipe, words)
    dungeon = Dungeon(
        title=f"The {words.choice(_MOODS)} {words.choice(themes[0].places)} "
        f"of {words.choice(_NAMES)}",
        introduction=words.choice(themes[0].rumours),
        rules=recipe.rules,
        levels=tuple(Level(id=n + 1) for n in range(recipe.levels)),
        next_id=recipe.levels + 1,
    )
    landing = Port((0, 0), random.choice(list(STEPS.values())))
    for index, theme in enumerate(themes):
        plan = _dig(recipe, index, landing, random)
        dungeon = _Mason(dungeon, index + 1, plan, random).build(theme, words)
        if down := plan.descent:
            # The next level's stairs lie right under these, and are left by their far end.
            landing = Port(stepped(down.inside, down.step, 3), stepped((0, 0), down.step, -1))
    return renumber_rooms(dungeon, "entrance")


def _check(recipe: Recipe) -> None:
    rulebook(recipe.rules)
    if not (1 <= recipe.rooms <= MOST_ROOMS and 1 <= recipe.levels <= MOST_LEVELS):
        raise Refusal(f"it can have 1 to {MOST_ROOMS} rooms, on 1 to {MOST_LEVELS} levels.")
    if recipe.rooms < recipe.levels:
        raise Refusal(f"{recipe.levels} levels need at least {recipe.levels} rooms between them.")


def _themes(recipe: Recipe, random: Random) -> list[DungeonTheme]:
    """One for each level. Left to choose, goblins live above the dead."""
    if recipe.theme or recipe.caves:
        return [theme_called(recipe.theme or "cave")] * recipe.levels
    warrens = random.randint(0, 1) if recipe.levels == 1 else recipe.levels // 2
    return [THEMES["warren" if n < warrens else "crypt"] for n in range(recipe.levels)]


def _dig(recipe: Recipe, index: int, landing: Port, random: Random) -> LevelPlan:
    rooms = (recipe.rooms + index) // recipe.levels
    plan = LevelPlan(random, recipe.caves, landing)
    plan.grow(rooms, (rooms + 5) // 10 * recipe.secrets, index + 1 < recipe.levels)
    plan.lock(min((rooms + 4) // 9, len(_METALS)) * recipe.locks)
    plan.loop(max(rooms // 4, 1) * recipe.loops, recipe.secrets)
    return plan


class _Mason:
    """Turns the plan of a level into floor and things."""

    def __init__(self, dungeon: Dungeon, level_id: int, plan: LevelPlan, random: Random) -> None:
        self._dungeon, self._id, self._plan, self._random = dungeon, level_id, plan, random
        self._metals = random.sample(_METALS, len(_METALS))
        ports = [plan.landing, *(port for way in plan.passages for port in way.ports)]
        ports += [plan.descent] if plan.descent else []
        self._kept = {stepped(port.inside, port.step, -n) for port in ports for n in (0, 1)}
        """Squares that no furniture may take."""

    def build(self, theme: DungeonTheme, words: Random) -> Dungeon:
        chambers = self._plan.chambers
        self._floor()
        for passage in self._plan.passages:
            self._doors(passage)
        rooms = self._put(*(Room(id=1, number=1, at=self._nook(each)) for each in chambers))
        self._dungeon = describe_rooms(self._dungeon, rooms, grammar_of(theme), words.randrange)
        names = {room.id: room.name for room in self._level.all(Room)}
        for chamber, room in zip(chambers, rooms, strict=True):
            self._put(*furniture(chamber, names[room], self._kept, words))
        return self._dungeon

    @property
    def _level(self) -> Level:
        return self._dungeon.level(self._id)

    def _put(self, *drafts: Thing) -> range:
        dungeon, ids = take_ids(self._dungeon, len(drafts))
        things = [draft.model_copy(update={"id": i}) for draft, i in zip(drafts, ids, strict=True)]
        self._dungeon = dungeon.with_level(self._level.changed(put=things))
        return ids

    def _floor(self) -> None:
        plan = self._plan
        squares = [square for chamber in plan.chambers for square in sorted(chamber.squares)]
        squares += [square for passage in plan.passages for square in passage.squares]
        terrain = dict.fromkeys(squares, Terrain.FLOOR.roughened(plan.cave))
        for chamber in plan.chambers[1:] if plan.cave else ():
            if len(chamber.squares) > 30 and self._random.random() < 0.35:
                x, y = self._random.choice(sorted(chamber.squares))
                pool = (s for s in chamber.squares if (s[0] - x) ** 2 + (s[1] - y) ** 2 <= 5)
                terrain |= dict.fromkeys(pool, Terrain.ROUGH_WATER)
        stairs = [self._stairs(plan.landing, -1)]
        stairs += [self._stairs(plan.descent, 1)] if plan.descent else []
        terrain |= {square: Terrain.FLOOR for each in stairs for square in each.box.squares()}
        boxes = (chamber.box for chamber in plan.chambers if chamber.shape == "round")
        circles = (Circle(at=box[:2], across=box.width) for box in boxes)
        level = reduce(with_curve, circles, self._level.changed(terrain=terrain))
        self._dungeon = self._dungeon.with_level(level)
        self._put(*stairs)
        if self._id == 1:
            self._put(Entrance(id=1, at=plan.landing.inside))

    def _stairs(self, port: Port, by: int) -> Stairs:
        box, far = Box.around(stair_squares(port)), self._id + by
        return Stairs(
            id=1,
            at=box[:2],
            size=(box.width, box.height),
            way="down" if by > 0 else "up",
            facing=COMPASS[port.step],
            use="link" if far else "exit",
            leads_to=Place(level=far, at=box[:2]) if far else None,
        )

    def _doors(self, passage: Passage) -> None:
        """Every end has something on it, if only an opening, so that rooms stay apart."""
        near, far = passage.ports
        short, cave = len(passage.squares) < 3, self._plan.cave
        if passage.key_in is not None:
            key = self._hide_key(self._plan.chambers[passage.key_in])
            self._door(near, locked=True, key=key, style="portcullis" if cave else "plain")
        elif passage.secret:
            self._door(near, secret=True, recess=near.outside)
            self._clue(near)
        elif cave or self._random.random() < 0.2:
            self._opening(near)
        else:
            self._door(near)
        if passage.secret and passage.ends[1] not in self._plan.hidden:
            self._door(far, secret=True, recess=far.outside)
            self._clue(far)
        elif cave or short or self._random.random() < 0.4:
            self._opening(far)
        else:
            self._door(far)

    def _door(self, port: Port, **sort: object) -> None:
        edge = Edge.between(port.inside, port.outside)
        self._put(Door(id=1, at=edge[:2], side=edge.side).but(**sort))

    def _clue(self, port: Port) -> None:
        """For a party that could not otherwise find the door."""
        if not usual_party_searches(self._dungeon.rules):
            name, text = _CLUES[sum(port.inside) % len(_CLUES)]
            at = stepped(port.inside, port.step, -1)
            clear = self._level.is_floor(at) and not self._level.things_at(at)
            clue = Event(id=1, at=at if clear else port.inside, name=name, when="examine")
            self._put(clue.but(check="roll", success=[Result(do="reveal")], success_text=text))

    def _opening(self, port: Port) -> None:
        walls = {Edge.between(port.inside, port.outside): Wall.OPENING}
        self._dungeon = self._dungeon.with_level(self._level.changed(walls=walls))

    def _hide_key(self, chamber: Chamber) -> str:
        key = f"{self._metals.pop()} key"
        key += f" of level {self._id}" * (len(self._dungeon.levels) > 1)
        only_the_key = Treasure(gold=0, items=(), keys=(key,))
        self._put(Chest(id=1, at=self._nook(chamber, last=True), treasure=only_the_key))
        return key

    def _nook(self, chamber: Chamber, last: bool = False) -> Square:
        """Takes the free square nearest the north-west corner, or else the south-east."""

        def awkwardness(square: Square) -> tuple[bool, bool, int, Square]:
            curved = chamber.shape in ("round", "cave")
            cut = curved and not chamber.squares.issuperset(beside(square))
            return square in self._kept, cut, sum(square) * (-1 if last else 1), square

        self._kept.add(nook := min(chamber.squares, key=awkwardness))
        return nook
