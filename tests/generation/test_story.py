"""Generated adventures, as a reader and a player meet them."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.generation.adventure import Recipe, generate, lay_out
from designer.generation.drawn_maps import add_story
from designer.generation.rolling_again import roll_text
from designer.generation.stocking import Order, first_guess
from designer.generation.story.links import all_prose
from designer.generation.story.room_text import contents
from designer.generation.story.teller import Teller, sentences
from designer.generation.themes import theme_called, theme_files
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.markup import plain
from designer.model.things import Door, Monster, Prop, Room, Trap
from designer.rulesets import GAMES, catalogue
from tests.engine.scenes import edited, sketch

THEMES = list(theme_files(own=False))


def made(recipe):
    draft = generate(recipe)
    return draft.finished(first_guess(draft.order))


@cache
def twelve(seed, theme="", rules="dungeoneer"):
    return made(Recipe(seed, rules, 12, theme=theme)).dungeon


def every_sentence(dungeon):
    return [sentence for text in all_prose(dungeon) for sentence in sentences(text)]


def errors(dungeon):
    return [finding.message for finding in check(Trial(dungeon)) if finding.severity == "error"]


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_every_theme_makes_a_whole_adventure(seed, theme):
    dungeon = twelve(seed, theme, GAMES[seed % len(GAMES)])
    assert errors(dungeon) == []
    assert dungeon.goals[0].kind != "clear"
    assert all((dungeon.title, dungeon.introduction, *dict(dungeon.endings).values()))
    assert any(handout.kind == "letter" and handout.text for handout in dungeon.handouts)
    assert all(room.name and room.read_aloud for _, room in dungeon.all(Room))
    assert all(trap.notes for _, trap in dungeon.all(Trap))
    assert all(event.success_text for _, event in dungeon.all(Event))
    said = every_sentence(dungeon)
    assert [sentence for sentence, times in Counter(said).items() if times > 1] == []
    assert not re.search(r"[{}]|  | [,.]", " ".join(said))


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_a_room_s_text_names_who_can_be_seen_in_it_and_nobody_who_hides(seed, theme):
    dungeon = twelve(seed, theme, GAMES[seed % len(GAMES)])
    game = catalogue(dungeon)
    for level, room in dungeon.all(Room):
        text = plain(room.read_aloud).lower()
        for monster in (t for t in contents(level, room)[1] if isinstance(t, Monster)):
            name = (monster.name or game.entry(monster, "monster").name).lower()[:-1]
            assert name in (plain(room.notes).lower() if monster.habit == "ambush" else text)


@pytest.mark.parametrize(("seed", "theme"), list(enumerate(THEMES)))
def test_a_lock_is_told_where_it_is_seen_and_games_are_kept_for_calm_rooms(seed, theme):
    dungeon = twelve(seed, theme, GAMES[seed % len(GAMES)])
    for level, room in dungeon.all(Room):
        things = contents(level, room)[1]
        if any(isinstance(t, Door) and t.locked and not t.secret for t in things):
            assert re.search("lock|keyhole", room.read_aloud)
        if habits := {t.habit for t in things if isinstance(t, Monster)}:
            assert bool(room.notes) == ("ambush" in habits)


def test_the_background_tells_of_secret_doors_and_the_setback():
    dungeon = twelve(0, "warren")
    (setback,) = (event for _, event in dungeon.all(Event) if event.when == "entry")
    assert setback.name in dungeon.background
    assert "secret door" in dungeon.background


def test_a_theme_s_own_sentences_come_before_the_common_ones():
    theme = theme_called("toys")
    for seed in "abcdef":
        said = Teller(theme, seed).say("water", theme.grounds["water"])
        assert re.search("syrup|treacle|toffee|chocolate|jelly", said)


def test_four_adventures_of_one_theme_share_under_a_tenth_of_their_sentences():
    times = Counter(s for seed in range(4) for s in every_sentence(twelve(seed, "warren")))
    assert sum(n for n in times.values() if n > 1) < sum(times.values()) / 10


@pytest.mark.parametrize(("rooms", "levels"), [(1, 1), (2, 2), (3, 1), (5, 1), (30, 3)])
def test_it_has_the_rooms_asked_for(rooms, levels):
    dungeon = made(Recipe(rooms, "d8", rooms, levels)).dungeon
    assert (len(list(dungeon.all(Room))), len(dungeon.levels)) == (rooms, levels)
    assert errors(dungeon) == []


def test_a_seed_gives_one_file():
    assert dungeon_bytes(made(Recipe(0, rooms=12, theme="warren")).dungeon) == dungeon_bytes(
        twelve(0, "warren")
    )


def test_each_hero_has_something_that_only_they_can_do():
    dungeon = generate(Recipe(5, rooms=6, party=("Fighter", "Fighter", "Elf"))).dungeon
    assert sorted(e.hero for _, e in dungeon.all(Event) if e.hero) == ["Elf", "Falk", "Freya"]


def test_locks_and_secrets_can_be_left_out():
    def barred(**choices):
        doors = [door for _, door in lay_out(Recipe(3, **choices)).all(Door)]
        return any(d.locked or d.sealed for d in doors), any(d.secret for d in doors)

    assert barred() == (True, True)
    assert barred(locks=False, secrets=False) == (False, False)


def test_too_many_levels_for_the_minutes_gets_the_nearest_and_says_so():
    draft = generate(Recipe(1, levels=10, minutes=20))
    assert len(list(draft.dungeon.all(Room))) == 10
    assert "too many for 20 minutes" in draft.remarks[0]


def looks(adventure, index):
    level, room = adventure.dungeon.find(adventure.rooms[index])
    floor, things = contents(level, room)
    props = sorted(thing.kind for thing in things if isinstance(thing, Prop))
    return room.name, plain(room.read_aloud), len(floor), props


def test_kept_rooms_and_the_story_stay_while_the_rest_is_rolled_again():
    recipe = Recipe(2, rooms=8, theme="warren")
    first = made(recipe)
    second = made(replace(recipe, roll=1, kept=first.keeping(first.rooms[1:3])))
    same = [index for index in range(8) if looks(first, index) == looks(second, index)]
    assert same == [1, 2]
    assert plain(second.dungeon.introduction) == plain(first.dungeon.introduction)
    assert second.dungeon.handouts[0].text


def test_one_room_s_text_is_rolled_alone():
    recipe = Recipe(2, rooms=8, theme="warren")
    first = made(recipe)
    second = made(replace(recipe, roll=1, kept=first.without(first.rooms[3], "text")))
    assert [n for n in range(8) if looks(first, n) != looks(second, n)] == [3]
    assert looks(first, 3)[2:] == looks(second, 3)[2:]


HOUSE = """
    @....+.....+......+.......
    .....#.....#......#.......
    .....#.....#......#.......
    .....#.....#......#.......
    ##+#######################
    ......+.......+......+...g
    ......#.......#......#....
    ......#.......#......#....
    ......#.......#......#....
"""


def test_a_story_is_added_round_what_the_user_has_made():
    mine = sketch(f"g = Goblin\n{HOUSE}").but(title="Mine", introduction="Go in.")
    draft = add_story(Order(Trial(mine), "fair", 3, "warren"))
    told = draft.finished(first_guess(draft.order)).dungeon
    assert (told.title, told.introduction[:7]) == ("Mine", "Go in.\n")
    assert told.goals[0].kind != "clear"
    assert errors(told) == []
    for kind in (Door, Monster):
        assert all(told.find(t.id)[1].at == t.at for _, t in mine.all(kind))
    assert [door for _, door in told.all(Door)] == [door for _, door in mine.all(Door)]


def test_the_user_s_own_room_text_is_never_rewritten():
    mine = sketch(f"g = Goblin\n{HOUSE}")
    mine = edited(mine, put=[room.but(read_aloud="My own words.") for _, room in mine.all(Room)])
    draft = add_story(Order(Trial(mine), "fair", 3))
    told = draft.finished(first_guess(draft.order)).dungeon
    assert {(room.name, room.read_aloud) for _, room in told.all(Room)} == {("", "My own words.")}
    assert not list(told.all(Prop))
    features = [event for _, event in told.all(Event) if event.prop]
    assert features
    assert all(event.notes.startswith("Add to the room’s description") for event in features)


def test_a_full_map_has_no_room_for_a_story():
    with pytest.raises(Refusal, match="no room is empty"):
        add_story(Order(Trial(sketch("g = Goblin\n@...g\n.....")), "fair", 1))


def test_new_text_follows_what_is_in_the_room_now():
    before = twelve(0, "warren")
    level, room = next(
        (level, room)
        for level, room in before.all(Room)
        if "goblin" in room.read_aloud.partition(". ")[2]
        and (inside := [t for t in contents(level, room)[1] if isinstance(t, Monster)])
        and not any(monster.name for monster in inside)
    )
    emptied = before.with_level(level.changed(remove=inside))
    after = roll_text(emptied, room.id, 9)
    text = after.find(room.id)[1].read_aloud
    assert text
    assert not re.search(r"(?i)(a|some) goblin", text)
    restored = after.with_level(after.level(level.id).changed(put=[room]))
    assert restored.but(origin=emptied.origin) == emptied


def test_no_twist_needs_a_surrender_where_one_blow_fells_the_villain():
    def morales(rules):
        dungeons = (generate(Recipe(seed, rules, 5, theme="cave")).dungeon for seed in range(8))
        return {monster.morale for each in dungeons for _, monster in each.all(Monster)}

    assert "surrenders" in morales("dungeoneer") - morales("kazuhiko")
