"""Generating an adventure: the story first, and then a map for it."""

from dataclasses import dataclass, field, replace
from random import Random

from designer.analysis.simulate.tally import Difficulty
from designer.analysis.simulate.trial import Trial
from designer.generation.building.builder import build
from designer.generation.draft import MAP, Draft
from designer.generation.outline import MOST_ROOMS, outline
from designer.generation.party_abilities import heroes_of
from designer.generation.stocking.length import rooms_for
from designer.generation.stocking.order import Order
from designer.generation.story.gates import fit_gates
from designer.generation.story.plot import choose_story
from designer.generation.story.stage import Stage
from designer.generation.story.teller import Memory, Teller
from designer.generation.story.telling import choose_purposes, tell
from designer.generation.themes import any_theme, theme_called
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.rulesets import rulebook
from designer.text import counted

USUAL_ROOMS = 15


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
    """What is not kept is rolled afresh for each `roll`. An `Adventure` gives what to keep."""


def generate(recipe: Recipe) -> Draft:
    rulebook(recipe.rules)
    random = Random(f"{recipe.seed}/story")
    theme = theme_called(recipe.theme) if recipe.theme else any_theme(random, bool(recipe.caves))
    teller = Teller(theme, f"{recipe.seed}/{recipe.roll}", recipe.kept)
    trial = Trial(Dungeon(rules=recipe.rules), recipe.party, recipe.tactics, recipe.house_rules)
    party = heroes_of(trial)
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
    story = choose_story(teller, plan, recipe.rules, size > 1) if recipe.story else None
    purposes = choose_purposes(teller, plan)
    caves = theme.caves if recipe.caves is None else recipe.caves
    seeds = teller.room_seeds(size, "design")
    built = build(plan, purposes, seeds, teller.seed("design", MAP), recipe.rules, caves)
    dungeon = built.dungeon
    for level in dungeon.levels if recipe.levels > 1 else ():
        name = teller.name("level", theme.lines["level"])
        dungeon = dungeon.with_level(level.model_copy(update={"name": name}))
    stage = Stage(dungeon, plan, built.rooms, teller)
    stage.name_rooms(purposes)
    if story:
        tell(stage, story, built.doors, party)
    else:
        fit_gates(stage, built.doors, {})
        stage.dungeon = stage.dungeon.but(title=teller.name("title", theme.lines["title"]))
    order = Order(trial, recipe.difficulty, recipe.seed, minutes=recipe.minutes)
    return Draft(order, stage, purposes, remarks)


def lay_out(recipe: Recipe) -> Dungeon:
    """A furnished map with its key, and no story or monsters."""
    draft = generate(replace(recipe, story=False))
    return draft.finished(draft.dungeon).dungeon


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
