"""Generating an adventure: the story first, then its map, its monsters and last its words.

draft = generate(recipe)            or add_story(order), for a map that is drawn already
stocked = stock(draft.order, ...)   or first_guess(draft.order), for a preview
draft.finished(stocked.dungeon)
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from designer.analysis.simulate.tally import Difficulty
from designer.analysis.simulate.trial import Trial
from designer.engine.board.features import Spawn
from designer.generation.building.builder import build
from designer.generation.outline import MOST_ROOMS, Outline, outline
from designer.generation.party_abilities import bare_hall
from designer.generation.stocking.length import rooms_for
from designer.generation.stocking.order import Order
from designer.generation.story.gates import fit_gates
from designer.generation.story.plot import choose_story
from designer.generation.story.room_text import with_text
from designer.generation.story.stage import Links, Stage
from designer.generation.story.teller import Memory, Part, Teller
from designer.generation.story.telling import choose_purposes, tell
from designer.generation.theme_format import Purpose
from designer.generation.themes import any_theme, theme_called
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.model.prose import rewritten
from designer.model.things import Room
from designer.rulesets import rulebook
from designer.text import counted

USUAL_ROOMS = 15
_MAP = "map"


@dataclass(frozen=True)
class Recipe:
    seed: int
    rules: str = "dungeoneer"
    rooms: int | None = None
    """In all, shared among the levels. Without it, `minutes` decides."""
    levels: int = 1
    caves: bool | None = None
    """Without it, the theme decides."""
    theme: str = ""
    """The id of one. With none, the seed chooses."""
    loops: bool = True
    locks: bool = True
    secrets: bool = True
    story: bool = True
    """Without one there is only a furnished map and its key, which are not to be stocked."""
    minutes: int | None = None
    difficulty: Difficulty = "fair"
    party: tuple[str, ...] | Party = ()
    tactics: str = "mixed"
    house_rules: tuple[str, ...] = ()
    roll: int = 0
    kept: Memory = field(default_factory=dict)
    """What is not kept is rolled afresh for each `roll`. `Adventure` gives both."""


class Adventure(NamedTuple):
    dungeon: Dungeon
    rooms: tuple[int, ...]
    """Their ids, in the order of the outline, which is the same after every roll."""
    memory: Memory

    def keeping(self, recipe: Recipe, rooms: Collection[int]) -> Recipe:
        """For the same story on a new map, with these rooms as they are."""
        kept = {None, *map(self.rooms.index, rooms)}
        memory = {d: v for d, v in self.memory.items() if d.room in kept and d.label != _MAP}
        return replace(recipe, roll=recipe.roll + 1, kept=memory)

    def rolling(self, recipe: Recipe, room: int, part: Part) -> Recipe:
        """For the same adventure, but for one room's text or contents."""
        lost = self.rooms.index(room), part
        memory = {d: v for d, v in self.memory.items() if (d.room, d.part) != lost}
        return replace(recipe, roll=recipe.roll + 1, kept=memory)


@dataclass(frozen=True)
class Draft:
    """A story on a map, waiting for its monsters and for the words about them."""

    order: Order
    remarks: tuple[str, ...]
    _rooms: tuple[int, ...]
    _purposes: Sequence[Purpose | None]
    _teller: Teller
    _links: Links
    _before: Dungeon
    """What the user had made."""

    @property
    def dungeon(self) -> Dungeon:
        return self.order.trial.dungeon

    def finished(self, stocked: Dungeon) -> Adventure:
        """It only adds text, so it plays just as `stocked` does."""
        teller, dungeon, own = self._teller.copy(), stocked, self._before
        for index, (room, purpose) in enumerate(zip(self._rooms, self._purposes, strict=True)):
            with teller.about(index):
                dungeon = with_text(dungeon, room, teller, purpose)
        for level in dungeon.levels:
            old = own.level(level.id) if own.has_level(level.id) else None
            ours = (t for t in level.things() if not old or old.thing(t.id) != t)
            linked = [rewritten(thing, self._links) for thing in ours]
            dungeon = dungeon.with_level(level.changed(put=linked))
        return Adventure(rewritten(dungeon, self._links), self._rooms, teller.drawn)


def generate(recipe: Recipe) -> Draft:
    rulebook(recipe.rules)
    random = Random(f"{recipe.seed}/story")
    theme = theme_called(recipe.theme) if recipe.theme else any_theme(random, bool(recipe.caves))
    teller = Teller(theme, f"{recipe.seed}/{recipe.roll}", recipe.kept)
    trial = Trial(Dungeon(rules=recipe.rules), recipe.party, recipe.tactics, recipe.house_rules)
    party = _party(trial)
    size, remarks = _size(recipe, len(party))
    plan = outline(
        size,
        recipe.levels,
        Random(f"{recipe.seed}/outline"),
        feats=len(party),
        loops=recipe.loops,
        locks=recipe.locks,
        secrets=recipe.secrets,
    )
    story = choose_story(teller, size > 1, _has_lieutenants(plan)) if recipe.story else None
    purposes = choose_purposes(teller, plan)
    caves = teller.theme.caves if recipe.caves is None else recipe.caves
    seeds = _room_seeds(teller, size, "design")
    built = build(plan, purposes, seeds, teller.seed("design", _MAP), recipe.rules, caves)
    stage = Stage(_named(built.dungeon, built.rooms, purposes, teller), plan, built.rooms, teller)
    if story:
        dungeon = tell(stage, story, built.doors, party)
    else:
        fit_gates(stage, built.doors, {})
        dungeon = stage.dungeon.but(title=teller.name("title", teller.theme.lines["title"]))
    for level in dungeon.levels if recipe.levels > 1 else ():
        name = teller.name("level", teller.theme.lines["level"])
        dungeon = dungeon.with_level(level.model_copy(update={"name": name}))
    order = Order(
        replace(trial, dungeon=dungeon),
        recipe.difficulty,
        recipe.seed,
        theme.id,
        minutes=recipe.minutes,
    )
    blank = Dungeon(rules=recipe.rules)
    return Draft(_cast(order, stage), remarks, built.rooms, purposes, teller, stage.links, blank)


def lay_out(recipe: Recipe) -> Dungeon:
    """A furnished map with its key, and no story or monsters."""
    draft = generate(replace(recipe, story=False))
    return draft.finished(draft.dungeon).dungeon


def _party(trial: Trial) -> list[Spawn]:
    return [hero for hero in bare_hall(trial).delve.party if hero.entry.role == "hero"]


def _size(recipe: Recipe, heroes: int) -> tuple[int, tuple[str, ...]]:
    if recipe.rooms is not None:
        return recipe.rooms, ()
    if recipe.minutes is None:
        return max(USUAL_ROOMS, recipe.levels), ()
    rooms = min(rooms_for(recipe.minutes, recipe.rules, heroes, recipe.difficulty), MOST_ROOMS)
    if rooms >= recipe.levels:
        return rooms, ()
    levels, minutes = counted(recipe.levels, "level"), counted(recipe.minutes, "minute")
    return recipe.levels, (f"{levels} are too many for {minutes}, so each has just one room.",)


def _has_lieutenants(plan: Outline) -> bool:
    return any(room.beat == "lieutenant" for room in plan.rooms)


def _room_seeds(teller: Teller, rooms: int, part: Part) -> list[str]:
    seeds = []
    for index in range(rooms):
        with teller.about(index):
            seeds.append(teller.seed(part, part))
    return seeds


def _named(
    dungeon: Dungeon, rooms: Sequence[int], purposes: Sequence[Purpose | None], teller: Teller
) -> Dungeon:
    for index, (room_id, purpose) in enumerate(zip(rooms, purposes, strict=True)):
        level, room = dungeon.find(room_id) or (None, None)
        if level and isinstance(room, Room) and not room.name:
            with teller.about(index):
                name = teller.name("room", purpose.name if purpose else teller.theme.lines["room"])
            dungeon = dungeon.with_level(level.changed(put=[room.but(name=name)]))
    return dungeon


def _cast(order: Order, stage: Stage) -> Order:
    seeds = _room_seeds(stage.teller, len(stage.rooms), "contents")
    return replace(
        order,
        beats={id_: room.beat for id_, room in zip(stage.rooms, stage.outline.rooms, strict=True)},
        leaders=stage.leaders,
        room_seeds=dict(zip(stage.rooms, seeds, strict=True)),
    )
