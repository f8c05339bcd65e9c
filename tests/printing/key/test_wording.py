"""The booklet reads as a person would write it, and keys each event where it is looked for."""

import csv
import re
from io import StringIO

import pytest

from designer.formats import open_dungeon
from designer.formats.exporters.roster_csv import roster_csv
from designer.formats.importers.sketch.reader import read_sketch
from designer.generation.adventure import Recipe, generate
from designer.geometry.bearings import wall_bearing
from designer.model.events import Event
from designer.model.grid import Box, Edge
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Entrance, Monster, Prop, Room
from designer.rulesets import GAMES, catalogue
from designer.text import counted_name, some
from tests.analysis.check.halls import Halls, Tale, opens
from tests.engine.mazes import SAMPLES
from tests.engine.scenes import edited
from tests.printing.dungeons import altered, cellar, monster_profile, with_thing
from tests.printing.key.stories import monastery


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text) is not None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("part", ["key", "one-page"])
def test_an_event_is_keyed_where_it_will_be_looked_for(printed, game, part):
    text = printed(monastery(game), [part]).text
    assert "Lever. Raises the portcullis to room 3: “Chains rattle.”" in text
    assert "Opened only by the lever in room 2." in text
    assert "Opened only by defeating the Abbot in room 5." in text
    assert "The iron key, from room 4, opens it." in text
    assert in_order(
        text,
        "Will talk before fighting. Wants to be paid. Says: “Halt!” Then: “Gold first.”",
        "Pay the toll. Costs 10 gold. Makes peace with Nib",
        "“He bites it. ‘On you go.’” ",
        "Will surrender if losing. Has the Supper Bell.",
        "When the Abbot is badly hurt. Brings in",
        "2 turns after defeating the Abbot. Heals",
        "Not here until brought in by badly hurting the Abbot.",
        "Here only if there are 4 or more heroes.",
        "Held captive, and will follow the party once freed. Wants to go home.",
    )
    assert text.count("is badly hurt") == 1


@pytest.mark.parametrize("game", GAMES)
def test_the_overview_gives_the_steps_in_an_order_that_works(printed, game):
    overview = printed(monastery(game), ["key"]).text.partition("The way in")[0]
    assert in_order(
        overview,
        "How it fits together",
        "1. The lever in room 2 opens the way to room 3.",
        "2. The chest in room 3 has the letter “To the Prior” (handout 1). It is the clue for",
        "3. Answering the stone face in room 1 opens the way to room 4.",
        "4. Paying Nib in room 4 gives the party the Iron key. It opens the way to room 5.",
        "Defeating the Abbot in room 5 opens the way to room 6.",
    )


def test_the_overview_does_not_credit_a_gift_with_what_its_event_opens(printed):
    halls = Halls(2)
    halls.lever(1, opens(halls.gate(1)), {"do": "handout", "handout": halls.handout("Note")})
    assert "(handout 1), and opens the way to room 2." in printed(halls.done(), ["key"]).text


def test_there_is_no_overview_with_nothing_to_tie_together_or_nowhere_to_start(printed):
    story = monastery()
    doorless = edited(story, remove=[thing for _, thing in story.all(Entrance)])
    idle = with_thing(cellar(), Event, at=(3, 1), success_text="Drip.")
    for dungeon in (cellar(), idle, doorless):
        assert "How it fits together" not in printed(dungeon, ["key"]).text


def test_a_generated_story_is_told_once_unless_its_background_leaves_a_step_out(printed):
    story = generate(Recipe(1, rooms=8, theme="mine")).dungeon
    story = story.but(origin=story.origin.but(theme="mine"))
    assert "How it fits together" not in printed(story, ["key"]).text
    text = printed(story.but(background=""), ["key"]).text
    steps = re.split(r" \d+\. ", text.partition("How it fits together")[2])
    holders = [step.partition(". ")[0] for step in steps if re.match(r"[^.]* has the .* Key", step)]
    assert holders
    assert len(set(holders)) == len(holders)


def test_the_roster_its_spreadsheet_and_the_miniatures_tell_of_characters(printed):
    roster = printed(monastery(), ["roster"]).text
    assert "4 MONSTERS, 1 CHARACTER" in roster and "once freed. Wants to go home." in roster
    assert "Goblin 1: not here until brought in by badly hurting the Abbot." in roster
    assert "Comes to room 5" in printed(monastery(), ["miniatures"]).text
    sheet = csv.DictReader(StringIO(roster_csv(monastery()).decode("utf-8-sig")))
    rows = {row["Name"]: row for row in sheet}
    assert [rows["Pim"][c] for c in ("Attitude", "Wants", "Says")] == [
        "captive", "to go home", "Help!",
    ]  # fmt: skip
    assert rows["The Abbot"]["If losing"] == "surrenders"
    assert rows["Goblin 1"]["Brought in by"] == "badly hurting the Abbot in room 5"
    assert b"Attitude" not in roster_csv(cellar())


@pytest.mark.parametrize("seed", range(10))
def test_no_event_is_lost_wherever_it_is_keyed(printed, seed):
    tale = Tale(seed, list(GAMES)[seed % len(GAMES)])
    for event in tale.events:
        tale.change(event, notes=f"Note{event}.")
    for part in ("key", "one-page"):
        text = printed(tale.done(), [part]).text
        assert [event for event in tale.events if f"Note{event}." not in text] == []


def test_events_in_a_ring_and_a_seal_that_nothing_opens_are_told_of(printed):
    halls = Halls(2)
    halls.gate(1)
    one = halls.event(1, name="tick", when="after")
    halls.change(one, subject=halls.event(1, name="tock", when="after", subject=one))
    text = printed(halls.done(), ["key"]).text
    assert "Tick." in text and "Tock." in text and "Nothing opens it." in text


def test_events_that_are_alike_share_a_line(printed):
    halls = Halls(2)
    gate = halls.gate(1)
    for name in ("rack", "iron maiden", "iron maiden"):
        halls.event(1, opens(gate), name=name, when="examine")
    text = printed(halls.done(), ["key"]).text
    assert "Rack and 2 iron maidens." in text and text.count("Raises the portcullis") == 1


@pytest.mark.parametrize("game", GAMES)
def test_no_caster_is_without_its_spells(printed, game):
    halls = Halls(1, game)
    halls.monster(1)
    dungeon = halls.done()
    book, ((_, monster),) = catalogue(dungeon), dungeon.all(Monster)
    for entry in book.library.of("monster"):
        stats = book.entry_stats(entry)
        spells = book.rules.summary(stats).spells + book.rules.spell_deck(book.settings, stats)[1]
        assert bool(spells) == bool(entry.stats.get("spells") or getattr(stats, "casts_spells", 0))
        profile = monster.profile(game, "monster").but(entry=entry.id)
        caster = edited(dungeon, put=[monster.with_profile(game, "monster", profile)])
        for part in ("key", "roster", "one-page") if spells else ():
            text = printed(caster, [part]).text
            assert all(spell.name.removesuffix(" spell") in text for spell in spells)


def test_spells_left_to_chance_are_drawn_by_the_dungeons_own_number(printed):
    dungeon = altered(cellar(), Monster, profiles=monster_profile("hobgoblin"))
    text = printed(dungeon.but(tables={"dungeoneer": {"monster_cards": 3}}), ["key"]).text
    assert "Draws 3 spells from Take That You Fiend, Daze Monster" in text


def test_no_title_is_cut_short(printed):
    title = "The Very Long and Winding Tale of the Monastery " * 3 + "That Sank"
    name = "Brother Bartholomew the Exceedingly Long-Winded of Netherby"
    dungeon = altered(cellar(), Monster, name=name)
    dungeon = altered(dungeon, Room, name=title, notes="Dust. " * 2000).but(title=title)
    dungeon = dungeon.with_level(dungeon.levels[0].but(name=title))
    pdf = printed(dungeon, ["map", "key", "roster", "miniatures"])
    assert "…" not in pdf.text and all(title in page for page in pdf.pages)
    assert sum(name in page for page in pdf.pages) == 3 and not pdf.strays_into_margins()


def test_a_room_without_a_name_does_not_repeat_its_number(printed):
    text = printed(cellar(), ["key"]).text
    assert "1 The way in" in text and "2 Chamber" in text and "Room 2" not in text


def test_a_slanted_door_and_a_slanting_opening_lie_between_two_points(printed):
    floor = dict.fromkeys(Box(0, 0, 6, 6).squares(), Terrain.FLOOR)
    stair = [Edge(n + (side == "west"), n, side) for n in range(6) for side in ("north", "west")]
    walls = {edge: Wall.OPENING if 1 <= edge.y <= 2 else Wall.THIN for edge in stair}
    rooms = [Room(id=1, at=(5, 0), number=1), Room(id=2, at=(0, 5), number=2)]
    door = Door(id=3, at=(0, 0), side="north").over(stair[8:10], [(4, 3.5), (5.5, 5)])
    walls = {edge: wall for edge, wall in walls.items() if edge not in door.edges}
    level = Level(id=1).changed(terrain=floor, walls=walls, put=[*rooms, door])
    text = printed(cellar().but(levels=[level]), ["key"]).text
    assert re.findall(r"([A-Z-]{4,}) (Door|Opening)", text) == [
        (way, what) for way in ("SOUTH-WEST", "NORTH-EAST") for what in ("Opening", "Door")
    ]


def test_a_way_out_of_a_cave_goes_by_where_it_is():
    for ground, side in ((Terrain.ROUGH_FLOOR, "south-west"), (Terrain.FLOOR, "south")):
        level = Level(id=1).changed(terrain=dict.fromkeys(Box(0, 0, 7, 7).squares(), ground))
        assert [wall_bearing(level, (x, 6), (0, 1)) for x in (0, 3)] == [side, "south"]


def test_a_door_in_a_thick_wall_is_a_door_from_both_sides(printed):
    dungeon = read_sketch("...#...\n.@.....\n...#...")
    ways = {Edge(3, 1, "west"): Wall.OPENING}
    level = Level(id=1).changed(
        terrain=dict.fromkeys(dungeon.levels[0].floor(), Terrain.FLOOR),
        walls=ways,
        put=[
            Room(id=2, at=(0, 0), number=1),
            Room(id=3, at=(6, 0), number=2),
            Door(id=4, at=(4, 1), side="west", locked=True),
        ],
    )
    text = printed(dungeon.but(levels=[level], next_id=9), ["key"]).text
    assert "EAST Locked door to room 2." in text and "WEST Locked door to room 1." in text


def test_furniture_and_finds_are_counted_in_words(printed):
    dungeon = with_thing(cellar(), Prop, at=(1, 1), kind="table", flammable=True)
    for x in (2, 3, 4):
        dungeon = with_thing(dungeon, Prop, at=(x, 1), kind="broken-column")
    text = printed(dungeon, ["key"]).text
    assert "Also here: a table and 3 broken columns. The table can burn." in text
    assert [some(1, name) for name in ("Elixir", "Boots of Speed", "Chain mail", "50 coins")] == [
        "an Elixir", "Boots of Speed", "Chain mail", "50 coins",
    ]  # fmt: skip
    assert some(2, "Potion of Healing") == "2 Potions of Healing"
    names = ("Giant Rat", "Child", "Cyclops", "Temple Guards", "Grukk the Cook")
    assert [counted_name(2, name)[2:] for name in names] == [
        "Giant Rats", "Children", "Cyclopses", "Temple Guards", "× Grukk the Cook",
    ]  # fmt: skip


def test_two_offers_of_one_tollkeeper_do_not_lead_to_each_other(printed):
    text = printed(open_dungeon(SAMPLES[2]), ["key"]).text
    assert "the Stool Leg. It is needed for a deal with Tollkeeper Nib" in text
    assert "is needed for paying" not in text
    assert "Makes peace with Tollkeeper Nib, Goblin 1, Goblin 2 and Goblin 3" in text


def test_the_key_counts_a_crowd_as_play_does(printed):
    assert "so this party meets seven" in printed(open_dungeon(SAMPLES[3]), ["key"]).text


def test_the_abbeys_key_says_how_it_fits_together_in_plain_words(printed):
    text = printed(open_dungeon(SAMPLES[7]), ["key"]).text
    for words in (
        "The lever in room 7 opens the way to rooms 10 and 11.",
        "Choosing “Unlock her chain” with Mrs Dimple in room 8 frees Mrs Dimple",
        "Frees Mrs Dimple to come along",
        "Brings in Skeleton 5 and Skeleton 6 when",
    ):
        assert words in text
    assert "paying mudge" not in text.lower()


@pytest.mark.parametrize(
    "game, meaning", [("dungeoneer", "Mv is Move"), ("fudge", "DDF is Armour")]
)
def test_the_key_says_what_the_short_names_of_stats_mean(printed, game, meaning):
    assert meaning in printed(monastery(game), ["key"]).text
