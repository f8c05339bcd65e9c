"""The room key: the introduction and the goal, then all that is needed to run each room."""

from dataclasses import replace

from designer.drawing.scene import placed
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Entrance, Room, Thing
from designer.printing.key.contents import content_strips, sequel_strips
from designer.printing.key.exits import exit_door, exit_words
from designer.printing.key.goals import endings_block, goal_lines
from designer.printing.key.ground import ground_words
from designer.printing.key.overview import overview_block
from designer.printing.key.survey import Exit, Passage, Survey
from designer.printing.key.wanderers import wanderer_strips
from designer.printing.key.wording import changed_numbers, house_rule_words, short_names
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import Block, Columns, continued, titled
from designer.printing.layout.illustration import illustration
from designer.printing.layout.typesetting import (
    ASIDE,
    BODY,
    HEADING,
    INK,
    Strip,
    bold,
    boxed,
    capitals,
    italic,
    marked,
    paragraph,
    prose,
    rule,
    stacked,
    write,
)
from designer.printing.maps.room_numbers import number_sign, number_width
from designer.text import listed

_EXIT = replace(BODY, size=9, leading=11.4)
_ODDS = replace(_EXIT, face="italic")
_EXIT_INDENT = 34
_ANSWER_INDENT = 10
_DEEPEST_PICTURE = 190
_SMALL, _LARGE = 12, 48
"""Rooms, in squares."""


def lay_out_key(booklet: Booklet, level: Level) -> None:
    survey = booklet.survey(level)
    first = level is booklet.levels[0]
    columns = Columns(booklet, 2, booklet.level_head(level, "Room key"), gap=13, bookmark_depth=2)
    blocks = [_introduction(booklet, columns.width)] if first else []
    if first and (background := prose(booklet.dungeon.background, columns.width)):
        secret = stacked(paragraph("For the Overfiend only.", columns.width, ASIDE), clings=True)
        blocks.append(titled("Background", columns.width, [secret, *background], loose=True))
    if first and (overview := overview_block(booklet, columns.width)):
        blocks.append(overview)
    if first and booklet.settings.answers:
        blocks.append(_answers(booklet, columns.width))
    if first and (roaming := wanderer_strips(booklet, columns.width)):
        blocks.append(titled("Wandering monsters", columns.width, roaming))
    blocks += [room_block(booklet, survey, room, columns.width) for room in survey.rooms]
    blocks += _strays(booklet, survey, columns.width)
    if level is booklet.levels[-1] and (endings := endings_block(booklet, columns.width)):
        blocks.append(endings)
    if "map" in booklet.parts:
        columns.pour(blocks, Strip(18, [rule(0, booklet.width, 8, 0.6, INK)]), "Room key")
    else:
        booklet.open_level(level, "Room key")
        nothing = Block(paragraph("This level has no numbered rooms.", columns.width, ASIDE))
        columns.pour(blocks or [nothing], title="Room key")


def _introduction(booklet: Booklet, width: float) -> Block:
    dungeon, sizes = booklet.dungeon, booklet.rules.party_sizes
    heroes = [booklet.catalogue.library.get("hero", hero) for hero in dungeon.party]
    party = listed([hero.name for hero in heroes if hero])
    if not party:
        party = f"{sizes[0]} to {sizes[-1]} heroes" if len(sizes) > 1 else f"{sizes[0]} strong"
        party = "A lone hero" if booklet.rules.lone else party
    body = prose(dungeon.introduction, width)
    for label, words in (*goal_lines(booklet), ("Party", f"{party}.")):
        body += [Strip(2.5), *paragraph([bold(f"{label}. "), words], width)]
    if in_force := house_rule_words(booklet.catalogue, dungeon):
        body += [Strip(2.5), *paragraph([bold("House rules. "), " ".join(in_force)], width)]
    if changes := changed_numbers(booklet.catalogue):
        body += [Strip(2.5), *paragraph([bold("Changed numbers. "), f"{changes}."], width)]
    if meanings := short_names(booklet.rules):
        body += [Strip(2.5), *paragraph([bold("Monsters’ stats. "), meanings], width)]
    return titled("Introduction", width, body, loose=True)


def _answers(booklet: Booklet, width: float) -> Block:
    body: list[Strip] = []
    for question, verdict, detail, warning in booklet.settings.answers:
        head = paragraph([bold(f"{question} "), f"{verdict}."], width)
        body += [Strip(4), stacked(head, clings=bool(detail or warning))]
        body += prose(detail, width, _EXIT, _ANSWER_INDENT)
        body += prose(warning, width, _ODDS, _ANSWER_INDENT)
    return titled("What to expect", width, body, loose=True)


def room_block(booklet: Booklet, survey: Survey, room: Room, width: float) -> Block:
    strips = [_room_head(booklet, room, room.name.strip() or _sort_of(survey, room), width)]
    if png := booklet.dungeon.pictures.get(room.picture):
        strips += [illustration(png, width, _DEEPEST_PICTURE), Strip(5)]
    strips += boxed(room.read_aloud, width)
    if notes := prose(room.notes, width):
        strips += [Strip(4 if room.read_aloud.strip() else 0), *notes]
    if contents := content_strips(booklet, survey.contents[room.id], width):
        strips += [Strip(1.5), *contents]
    if len(strips) == 1:
        strips += paragraph("Empty.", width)
    if ground := ground_words(survey.terrain[room.id]):
        strips += [Strip(2.5), *paragraph([italic("Ground: "), ground], width)]
    ways = survey.exits[room.id]
    if ways:
        strips.append(Strip(3))
    indent = _EXIT_INDENT + 25 * any("-" in way.direction for way in ways)
    for way in ways:
        text = paragraph(exit_words(booklet, way, ways), width, _EXIT, indent)
        strips += marked(text, capitals(way.direction, 0, 8.6))
        if door := exit_door(way)[0]:
            strips += sequel_strips(booklet, door, width, _EXIT, indent)
    for way in ways:
        strips += content_strips(booklet, way.things, width, passage_words(way))
    if odds := booklet.settings.odds.get(room.id, "").strip():
        said = paragraph(odds, width, _ODDS, _EXIT_INDENT)
        strips += [Strip(3, clings=True), *marked(said, capitals("Odds", 0, 8.6))]
    title = f"{room.number}. {room.name.strip()}" if room.name.strip() else room.title
    return Block(strips, continued(title, width), title)


def passage_words(way: Exit) -> str:
    long = isinstance(way.beyond, Passage) and way.beyond.length > 1
    return f"In the {way.direction} {'passage' if long else 'doorway'}"


def _sort_of(survey: Survey, room: Room) -> str:
    """A heading for a room that has no name, since its number is beside it already."""
    ground, size = survey.terrain[room.id], survey.sizes[room.id]
    if any(isinstance(thing, Entrance) for thing in survey.contents[room.id]):
        return "The way in"
    if ground and all(each.open_sky for each in ground):
        return "Open ground"
    rough = any(each.rough for each in ground)
    names = ("Small cave", "Cave", "Cavern") if rough else ("Small chamber", "Chamber", "Hall")
    return names[(size > _SMALL) + (size > _LARGE)]


def _room_head(booklet: Booklet, room: Room, title: str, width: float) -> Strip:
    sheet = booklet.sheets.get(room.id)
    remarks = ["hidden"] * room.hidden + ["lit"] * room.lit + [f"sheet {sheet}"] * bool(sheet)
    remark = ", ".join(remarks)
    ring = number_width(room.number) * 19
    name = paragraph(title, width - ASIDE.width(remark) - 6, HEADING, ring + 6.5)
    number = placed(number_sign(room.number, booklet.look.theme), (ring / 2 + 0.4, 7.75), 19)
    aside = [write(remark, width, 11.8, ASIDE, align=1)] if remark else []
    return stacked([*marked(name, number, *aside), Strip(4)], clings=True)


def _strays(booklet: Booklet, survey: Survey, width: float) -> list[Block]:
    """With no room to go by, each is found by counting squares."""
    strips: list[Strip] = []
    for thing in survey.strays:
        strips += content_strips(booklet, [thing], width, position_words(survey.level, thing))
    if not strips:
        return []
    advice = "Columns and rows count from the floor farthest west and north."
    title = "Outside the rooms" if survey.rooms else "On this level"
    return [titled(title, width, [*paragraph(advice, width, ASIDE), *strips], loose=True)]


def position_words(level: Level, thing: Thing) -> str:
    area = level.bounds() or Box(0, 0, 1, 1)
    return f"Column {thing.at[0] - area.left + 1}, row {thing.at[1] - area.top + 1}"
