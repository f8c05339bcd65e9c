"""Cards, hero sheets, the page of rules and the one-page dungeon, read back from the PDF."""

from random import Random

import pytest

from designer.editing.rolling import settle_pending
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.entries import Entry
from designer.model.party import Member, Party
from designer.model.things import NO_TREASURE, Chest, Room, Treasure
from designer.rulebook.handouts import OURS
from designer.rulesets import GAMES, rulebook
from tests.printing.dungeons import altered, cellar, menagerie, warren

TYPED = '<b>R&D</b> <img src="x"/>'


def den(game):
    monster = rulebook(game).library.of("monster")[0].name
    return read_sketch(f"title: Den\nrules: {game}\nm = {monster}\n@..+..m\n...#..$")


def hoarding(game, *items):
    dungeon = read_sketch(f"rules: {game}\n@...$\n.....")
    return altered(dungeon, Chest, treasure=Treasure(gold=0, items=items))


def party(game, entry, **more):
    return Party(rules=game, members=(Member(name="Ada", entry=entry, **more),))


@pytest.mark.parametrize(("game", "paper"), [*zip(GAMES, ["a4", "letter"] * 3, strict=False)])
def test_every_game_has_every_handout_within_the_margins(printed, game, paper):
    pdf = printed(den(game), ["cards", "heroes", "rules", "one-page"], paper)
    titles = {"Spell and Item Cards", "Hero Sheets", "Rules at a Glance", "One-page dungeon"}
    assert titles <= {title for title, _ in pdf.bookmarks}
    assert not pdf.result.warnings
    assert not pdf.strays_into_margins()


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("dungeoneer", "It takes 3 hits"),
        ("fudge", "It does 4 damage, before armour"),
        ("quantum", "Cast: 2d6 + Lore, 11+"),
        ("d8", "2d8 + Wizardry − 3, needs 10"),
    ],
)
def test_spell_cards_say_what_to_roll(printed, game, words):
    assert words in printed(den(game), ["cards"]).text


def test_cards_follow_the_dungeons_numbers_and_house_rules(printed):
    changed = {"dungeoneer": {"fiend_damage": 5}}
    text = printed(cellar().but(tables=changed, house_rules=("blind-for-good",)), ["cards"]).text
    assert "takes 5 hits" in text and "From now on" in text


def test_each_caster_gets_a_card_of_their_own(printed):
    text = printed(cellar().but(party=("wizard", "wizard")), ["cards"]).text
    assert (text.count("Daze Monster"), text.count("Teleport")) == (2, 1)


def test_there_is_a_card_for_each_magic_item_that_is_there_and_no_other(printed):
    dungeon = hoarding("dungeoneer", "boots-of-speed", "boots-of-speed", "rope")
    text = printed(dungeon, ["cards"]).text
    assert text.count("Boots of Speed") == 2 and "Move +3" in text
    assert "Rope" not in text and "Magic Shield" not in text


def test_whatever_the_dice_might_give_has_a_card_until_they_are_rolled(printed):
    dungeon = read_sketch("@...$\n.....")
    assert printed(dungeon, ["cards"]).text.count("Potion of Healing") == 1
    kept = settle_pending(dungeon, Random(1))
    found = next(kept.all(Chest))[1].treasure.items
    assert printed(kept, ["cards"]).text.count("Magic item") == len(found)


def test_nine_cards_have_four_cut_marks_on_each_side(printed):
    grey = printed(cellar(), ["cards"]).picture(scale=3).convert("L")
    below_head = grey.crop((0, 3 * 64, grey.width, grey.height - 3 * 44))
    marks = below_head.point(lambda shade: 255 * (shade < 150))
    marks = marks.crop(marks.getbbox())
    across = [[(x, y) for x in range(marks.width)] for y in (3, marks.height - 4)]
    down = [[(x, y) for y in range(marks.height)] for x in (3, marks.width - 4)]
    for line in (*across, *down):
        assert len("".join(" x"[bool(marks.getpixel(at))] for at in line).split()) == 4


def test_a_card_with_too_much_to_say_is_continued_on_more_cards(printed):
    about, stats = " ".join(f"glow{n}" for n in range(400)), {"slot": "ring", "magic": 1}
    ring = Entry(rules="dungeoneer", role="item", id="r", name=TYPED, about=about, stats=stats)
    pdf = printed(hoarding("dungeoneer", "r").but(entries=(ring,)), ["cards"])
    assert TYPED in pdf.text and "2 OF" in pdf.text.upper()
    assert [word for word in pdf.text.split() if word.startswith("glow")] == about.split()
    assert not pdf.result.warnings and not pdf.strays_into_margins()


def test_no_cards_are_made_of_nothing(printed):
    dungeon = altered(hoarding("kazuhiko"), Chest, treasure=NO_TREASURE)
    pdf = printed(dungeon, ["cards", "rules"])
    assert pdf.result.pages == 1 and "no spells or magic items" in pdf.result.warnings[0]


@pytest.mark.parametrize(
    ("game", "entry", "items", "overrides", "expected"),
    [
        ("dungeoneer", "elf", ["magic-shield"] * 2, {"defence": 1}, ["Defence +3", "Arrows"]),
        ("fudge", "thief", ["plate-mail", "necklace-of-warding"], {}, ["Armour +3", "Near Death"]),
        ("quantum", "delver", ["chain-mail", "shield"], {"combat": 2}, ["Defense 9", "Dice 3"]),
        ("d8", "wizard", ["plate", "libram-of-mercy"], {}, ["Armour 4", "Mend 4", "Renown"]),
        ("kazuhiko", "human", ["sword", "runesword"], {"strength": 4}, ["Strength 6", "banked"]),
    ],
)
def test_a_sheet_counts_only_the_gear_that_play_would(
    printed, game, entry, items, overrides, expected
):
    ada = party(game, entry, items=items, overrides=overrides, gold=1234)
    (page,) = printed(den(game), ["heroes"], party=ada).pages
    assert [words for words in ("Ada", "1,234", *expected) if words not in page] == []


@pytest.mark.parametrize("game", GAMES)
def test_blank_sheets_name_the_stats_but_nobody(printed, game):
    rules = rulebook(game)
    ada = party(game, rules.usual_party[0], gold=1234)
    (page,) = printed(den(game), ["heroes"], party=ada, blank_heroes=True).pages
    assert "Hero Sheet" in page and rules.harm_name.split()[0] in page
    assert "Ada" not in page and "1,234" not in page


def test_a_laden_hero_runs_overleaf_and_loses_nothing(printed):
    things = [
        Entry(rules="dungeoneer", role="item", id=f"t{n}", name=f"Trinket{n:03}", about=TYPED)
        for n in range(150)
    ]
    ada = party("dungeoneer", "fighter", items=[t.id for t in things], overrides={"toughness": 999})
    pdf = printed(cellar(), ["heroes"], party=ada.but(entries=things))
    text = pdf.text
    assert all(thing.name in text for thing in things) and TYPED in text
    assert not pdf.strays_into_margins()


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_keep_to_one_page_with_every_house_rule_and_credit_the_author(printed, game):
    rules = rulebook(game)
    dungeon = den(game).but(house_rules=tuple(rules.house_rules))
    (page,) = printed(dungeon, ["rules"], "letter", margin=25).pages
    assert [words for words in rules.house_rules.values() if words not in page] == []
    assert f"{rules.name} is by {rules.author}" in page
    assert f"{OURS} marks a house default" in page and page.count(OURS) > 1


@pytest.mark.parametrize(
    ("game", "number", "words"),
    [
        ("dungeoneer", "monster_pace", "monsters 11 + Move"),
        ("fudge", "pace", "up to 11 squares"),
        ("quantum", "near", "Near is 11"),
        ("d8", "thrown_range", "Throw 11 squares"),
        ("kazuhiko", "price", "11 buy +1"),
    ],
)
def test_the_rules_give_this_dungeons_numbers(printed, game, number, words):
    text = printed(den(game).but(tables={game: {number: 11}}), ["rules"]).text
    assert words in text and ": 11, not" in text


def test_a_rule_that_is_undone_is_not_given(printed):
    assert "and so on" in printed(cellar(), ["rules"]).text
    capped = cellar().but(house_rules=("at-most-three-hits",))
    assert "and so on" not in printed(capped, ["rules"]).text


def test_one_page_holds_the_map_and_the_whole_key(printed):
    dungeon = altered(cellar(), Room, name="Pantry", read_aloud=TYPED, notes="The jam is off.")
    (page,) = printed(dungeon, ["one-page"]).pages
    wanted = "Pantry", TYPED, "The jam is off.", "2 Goblins", "Goblin: A +1", "Secret door", "North"
    assert [words for words in wanted if words not in page] == []
    assert "does not fit" not in page


@pytest.mark.parametrize(
    ("field", "lost", "said"),
    [("read_aloud", "its read-aloud text", "read-aloud text"), ("notes", "room 1", "room 1")],
)
def test_one_page_says_what_it_had_to_leave_out(printed, field, lost, said):
    pdf = printed(altered(cellar(), Room, **{field: "On and on. " * 1500}), ["one-page"])
    (page,) = pdf.pages
    assert "does not fit" in page and said in page and "Ogre." in page and "On and on" not in page
    assert pdf.result.warnings == (f"The dungeon does not fit on one page. Left out: {lost}.",)


def test_one_page_names_the_rooms_that_it_has_no_space_for(printed):
    pdf = printed(warren(12, 12), ["one-page"])
    assert pdf.result.pages == 1 and "–144. The room key has it all." in pdf.text
    assert not pdf.strays_into_margins()


def test_one_page_keeps_sixty_kinds_of_monster_on_the_paper(printed):
    pdf = printed(menagerie(60), ["one-page"], "letter")
    assert pdf.result.pages == 1 and "Beast59" in pdf.text
    assert not pdf.strays_into_margins()


def test_one_page_cuts_an_endless_legend_short_and_says_so(printed):
    pdf = printed(menagerie(200), ["one-page"], "letter")
    assert pdf.result.pages == 1 and "more" in pdf.text and "does not fit" in pdf.text
    assert not pdf.strays_into_margins()


def test_the_key_gives_odds_only_to_the_rooms_that_have_them(printed):
    dungeon = cellar()
    room = next(room for _, room in dungeon.all(Room) if room.number == 1)
    text = printed(dungeon, ["key"], odds={room.id: "Won 9 times in 10."}).text
    assert text.count("Won 9 times in 10.") == 1
    assert text.index("1 The way in") < text.index("Won 9") < text.index("2 Chamber")


def test_the_key_explains_its_house_rules(printed):
    text = printed(cellar().but(house_rules=("cut-corners",)), ["key"]).text
    assert rulebook("dungeoneer").house_rules["cut-corners"] in text


def test_the_roster_letters_wound_boxes_that_differ(printed):
    orcs = read_sketch("rules: fudge\no = Orc\n@..o")
    assert "SSSHVI" in printed(orcs, ["roster"]).text.replace(" ", "")
