"""A story for a map that is drawn already."""

from dataclasses import replace
from random import Random

from designer.editing.rooms import room_by_id
from designer.generation.building.furnishing import furnish
from designer.generation.draft import Draft
from designer.generation.outline_of import outline_of
from designer.generation.party_abilities import heroes_of
from designer.generation.stocking import Order
from designer.generation.stocking.survey import Survey
from designer.generation.story.links import all_prose
from designer.generation.story.plot import choose_story
from designer.generation.story.room_text import contents, purpose_of
from designer.generation.story.stage import Stage
from designer.generation.story.teller import Teller
from designer.generation.story.telling import choose_purposes, tell
from designer.generation.theme_format import Purpose
from designer.generation.themes import theme_called, theme_to_suit
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.things import Prop


def add_story(order: Order) -> Draft:
    """In the empty rooms. No door is changed, and only a room with nothing to it is furnished."""
    survey = Survey(replace(order, rooms=None))
    dungeon, empty = survey.dungeon, dict.fromkeys(site.room for site in survey.sites)
    if not empty:
        raise Refusal("no room is empty, so there is nowhere for a story to happen.")
    party, teller = heroes_of(order.trial), teller_for(dungeon, order.theme, order.seed)
    plan, rooms = outline_of(dungeon, empty, Random(f"{order.seed}/outline"), feats=len(party))
    way_in = dungeon.entrance and room_at(
        dungeon.level(dungeon.entrance.level), dungeon.entrance.at
    )
    story = choose_story(
        teller, plan, dungeon.rules, bool(way_in and way_in.id == rooms[0]) and len(rooms) > 1
    )
    purposes: list[Purpose | None] = []
    seeds = teller.room_seeds(len(rooms), "design")
    for room_id, purpose, seed in zip(rooms, choose_purposes(teller, plan), seeds, strict=True):
        level, room = room_by_id(dungeon, room_id)
        furnished = any(isinstance(thing, Prop) for thing in contents(level, room)[1])
        if furnished or room.name or room.read_aloud or room.notes:
            purposes.append(purpose_of(teller.theme, level, room))
        else:
            dungeon = furnish(dungeon, room_id, purpose, seed)
            purposes.append(purpose)
    stage = Stage(dungeon, plan, rooms, teller)
    stage.name_rooms(purposes)
    tell(stage, story, (), party)
    return Draft(order, stage, purposes, survey.remarks)


def teller_for(dungeon: Dungeon, theme: str, seed: int, level: Level | None = None) -> Teller:
    level = level or max(dungeon.levels, key=Level.floor_count)
    random = Random(f"{seed}/haunts")
    chosen = theme_called(theme) if theme else theme_to_suit(level, dungeon.title, random)
    teller = Teller(chosen, str(seed))
    for text in all_prose(dungeon):
        teller.avoid(text)
    return teller
