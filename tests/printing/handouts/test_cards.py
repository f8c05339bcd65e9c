"""What cards say, the monsters' cards, and backs."""

import pytest
from PIL import ImageChops, ImageOps

from designer.formats.importers.sketch.reader import read_sketch
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.things import Chest, Monster, Treasure
from designer.printing.handouts.card_faces import ITEMS, SPELLS
from designer.rulesets import GAMES, catalogue, rulebook
from tests.printing.dungeons import altered


def handouts(game):
    return rulebook(game).handouts(catalogue(Dungeon(rules=game)))


def lair(game="dungeoneer", monster="Zombie", **more):
    dungeon = read_sketch(f"rules: {game}\nm = {monster}\n@...m\n....$")
    dungeon = altered(dungeon, Chest, treasure=Treasure(gold=0, items=()))
    return altered(dungeon, Monster, **{"treasure": Treasure(gold=0, items=()), **more})


def painted(picture, colour):
    """Where it has that colour."""
    plain = ImageOps.colorize(picture.convert("L"), colour, colour)
    return ImageChops.difference(picture, plain).convert("L").point(lambda gap: 255 * (gap < 2))


@pytest.mark.parametrize("game", GAMES)
def test_every_card_says_what_it_does_in_short_sentences_without_shorthand(game):
    page, library = handouts(game), rulebook(game).library
    cards = [*page.deck(), *filter(None, map(page.item_card, library.of("item")))]
    monsters = map(page.catalogue.entry_stats, library.of("monster"))
    powers = [does for stats in monsters for _, does in page.powers(stats)]
    for text in (*(card.text for card in cards), *powers):
        assert text.endswith((".", "!")), text
        assert not any(short in text.upper() for short in ("ODF", "DDF", "D6", "4DF")), text
        assert max(len(each.split()) for each in text.replace("!", ".").split(".")) <= 18, text


@pytest.mark.parametrize(
    ("game", "stats", "words"),
    [
        ("dungeoneer", {"magic": 2, "move": -1}, "Add 2 to your Magic. Move 1 fewer square"),
        ("dungeoneer", {"slot": "armour", "defence": -1}, "Take 1 off your Defence. You can use"),
        ("fudge", {"armour": "leather", "ddf": 1}, "Take 3 off the damage"),
        ("fudge", {"weapon": "mace", "attack_minuses": 2}, "When you attack, ignore 2 minuses"),
        ("quantum", {"kind": "weapon", "dice": "2d6D"}, "roll 3 dice and keep the worst 2"),
        ("d8", {"weapon": {"grip": "thrown", "bonus": 2}}, "Add 3 to your rolls to hit"),
        ("kazuhiko", {"kind": "talisman", "bonus": 4}, "Add 4 to your Will"),
    ],
)
def test_an_item_of_your_own_is_worded_from_its_stats(game, stats, words):
    entry = Entry(rules=game, role="item", id="own", name="Thing", about="It hums.", stats=stats)
    text = handouts(game).item_card(entry).text
    assert words in text and text.endswith("\nIt hums.")


def test_a_clone_drops_the_words_that_it_came_with():
    boots = rulebook("dungeoneer").library.get("item", "boots-of-speed")
    clone = boots.but(id="own", stats={**boots.stats, "move": 5})
    assert handouts("dungeoneer").item_card(clone).text == "Move 5 more squares every turn."


def test_a_key_has_a_card(printed):
    text = printed(lair(treasure=Treasure(gold=0, items=(), keys=("brass key",))), ["cards"]).text
    assert text.count("Brass key") == 1


@pytest.mark.parametrize("game", GAMES)
def test_each_monster_of_a_game_fits_one_card(printed, game):
    for entry in rulebook(game).library.of("monster"):
        rows = ["@" + "m" * entry.size[0], *["." + "m" * entry.size[0]] * (entry.size[1] - 1)]
        dungeon = read_sketch("\n".join((f"rules: {game}", f"m = {entry.name}", *rows)))
        pdf = printed(dungeon, ["monster-cards"], "letter")
        assert entry.name in pdf.text and ", 1 of" not in pdf.text
    assert not pdf.result.warnings and not pdf.strays_into_margins()


def test_a_monsters_card_has_its_stats_powers_and_special_rule(printed):
    text = printed(lair(name="Gristle", special_rule="Hates <b>soap</b>."), ["monster-cards"]).text
    for words in ("Gristle", "Zombie", "Toughness", "does not hurt it", "Hates <b>soap</b>."):
        assert words in text


def test_a_monsters_card_is_the_same_whatever_it_hides(printed):
    hoard = Treasure(gold=77, items=("magic-shield",), keys=("Bone key",))
    sly = lair(
        treasure=hoard, notes="A prince", stance="ambush", want="A kiss", morale="surrenders"
    )
    plain, secret = (printed(each, ["monster-cards"]).picture(scale=2) for each in (lair(), sly))
    assert plain.tobytes() == secret.tobytes()


def test_a_characters_card_does_not_say_what_they_are(printed):
    text = printed(lair(monster="Vampire", name="Mo", attitude="neutral"), ["monster-cards"]).text
    assert "Mo" in text and not any(word in text for word in ("Vampire", "Undead", "Attack"))


def test_ink_saver_has_no_colour(printed):
    pdf = printed(lair(), ["cards", "monster-cards"], ink_saver=True, card_backs="folded")
    for page in range(pdf.result.pages):
        red, _, blue = pdf.picture(page).split()
        assert ImageChops.difference(red, blue).getextrema()[1] < 16


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_backs_lie_behind_their_own_fronts(printed, paper):
    dungeon = lair(treasure=Treasure(gold=0, items=("magic-shield",)))
    pdf = printed(
        dungeon.but(party=("wizard", "wizard")), ["cards"], paper, card_backs="both-sides"
    )
    assert pdf.result.pages == 4 and not pdf.result.warnings
    assert b"/Duplex /DuplexFlipLongEdge" in pdf.path.read_bytes()
    front, back = pdf.picture(2, 2), ImageOps.mirror(pdf.picture(3, 2))
    check_middles(painted(front, SPELLS.frame), painted(back, SPELLS.frame))
    left, top, *_ = painted(front, ITEMS.frame).getbbox()
    assert painted(back, ITEMS.frame).getbbox()[:2] == pytest.approx((left + 8, top + 8), abs=2)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_folded_backs_meet_their_fronts(printed, paper):
    pdf = printed(lair(), ["cards"], paper, card_backs="folded")
    frames = painted(pdf.picture(0, 2), SPELLS.frame)
    half = 0, 0, frames.width // 2, frames.height
    check_middles(frames.crop(half), ImageOps.mirror(frames).crop(half))
    assert not pdf.strays_into_margins()


def check_middles(front, back):
    middles = [((a + c) / 2, (b + d) / 2) for a, b, c, d in (front.getbbox(), back.getbbox())]
    assert middles[0] == pytest.approx(middles[1], abs=2)


def test_among_other_parts_only_the_cards_are_for_both_sides(printed):
    pdf = printed(lair(), ["map", "cards"], card_backs="both-sides")
    assert b"/Duplex /Simplex" in pdf.path.read_bytes()
    assert "print pages 2–3 by themselves, on both sides" in pdf.result.warnings[0]


def test_monsters_share_a_sheet_with_the_other_cards(printed):
    dungeon = lair("kazuhiko", "Imp", treasure=Treasure(gold=0, items=("sword",)))
    (page,) = printed(dungeon, ["cards", "monster-cards"]).pages
    assert "Imp" in page and "Sword" in page and page.count("Make your own") == 7


@pytest.mark.parametrize("game", ["fudge", "quantum"])
def test_no_card_or_gear_slot_is_in_shorthand(printed, game):
    dungeon = read_sketch(f"rules: {game}\nm = Goblin\n@...m\n....$")
    text = printed(dungeon, ["cards", "monster-cards"]).text
    assert not any(short in text for short in ("ODF", "DDF", "4dF", "1d6A"))
    page = handouts(game)
    words = " ".join(map(page.gear_words, rulebook(game).library.of("item")))
    assert "1d6" not in words


def test_a_monsters_card_has_what_a_sleep_spell_asks_for(printed):
    text = " ".join(printed(lair("quantum", "Orc"), ["cards", "monster-cards"]).text.split())
    assert "for sleep points" in text and "A sleep spell needs 1 point for it." in text


def test_a_wordy_monster_is_not_drawn_tiny(printed):
    def breadth(**more):
        """Of its green skin."""
        card = printed(lair(**more), ["monster-cards"]).picture(0, 2)
        red, green, _ = card.split()
        left, _, right, _ = ImageChops.subtract(green, red, offset=-12).getbbox()
        return right - left

    assert breadth(special_rule="It groans and it moans all day. " * 5) > breadth() * 0.7
