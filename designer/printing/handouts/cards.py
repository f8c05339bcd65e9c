"""Which cards a dungeon needs: of spells and treasure, and of monsters."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from designer.content.figures.pictures import depiction_for
from designer.content.figures.pieces import slots_of
from designer.drawing.figures.appearance import Appearance, appearance
from designer.drawing.figures.pictures import illustration, item_picture, key_name
from designer.drawing.scene import Item, placed
from designer.model.entries import Entry
from designer.model.events import Event
from designer.model.things import Monster
from designer.printing.handouts.card_faces import CHARACTERS, ITEMS, MONSTERS, SPELLS, Card, Deck
from designer.printing.handouts.card_sheets import lay_out_sheets
from designer.printing.handouts.likeness import likeness, natural_size, warn_if_plain
from designer.printing.key.roster import figures_by_kind
from designer.printing.key.treasury import treasure_holders
from designer.printing.key.wording import gold_and_chance
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.typesetting import INK
from designer.rulebook.handouts import PlayingCard
from designer.text import capitalised

_KEY = "Keep it safe. You may need it later!"
_WHOLE, _CLOSE = 82, 112
"""The least height at which a monster is shown whole, and its most when it is not."""


def lay_out_cards(booklet: Booklet) -> None:
    """Of whichever sorts are chosen, since they share their sheets."""
    sets = {}
    if "cards" in booklet.settings.parts:
        if cards := [*_spells_and_items(booklet), *_keys(booklet)]:
            sets["Spell and Item Cards"] = cards
        else:
            booklet.warn("There are no spells or magic items to make cards of.")
    if "monster-cards" in booklet.settings.parts:
        if cards := [_monster(booklet, kind[0].monster) for kind in figures_by_kind(booklet)]:
            sets["Monster Cards"] = cards
        else:
            booklet.warn("There are no monsters to make cards of.")
    if sets:
        lay_out_sheets(booklet, sets)


def _spells_and_items(booklet: Booklet) -> Iterator[Card]:
    """Enough of each spell for every hero who knows it, and of each item for every one placed."""
    catalogue, handouts = booklet.catalogue, booklet.handouts
    living = booklet.party.members
    spells = Counter(handouts.deck())
    spells |= Counter(c for m in living for c in handouts.spell_cards(catalogue.member_stats(m)))
    held = _placed(booklet) + Counter(item for member in living for item in member.items)
    items: list[Card] = []
    for entry, stats in handouts.items(held):
        spells |= Counter(dict.fromkeys(handouts.spell_cards(stats), 1))
        if words := handouts.item_card(entry):
            items += [Card(ITEMS, words, partial(_item, booklet, entry))] * held[entry.id]
    sorts = list(dict.fromkeys(words.sort for words in spells))
    for words in sorted(spells.elements(), key=lambda words: sorts.index(words.sort)):
        yield _illustrated(booklet, SPELLS, words)
    yield from sorted(items, key=lambda card: card.words)


def _placed(booklet: Booklet) -> Counter[str]:
    """While anything is left to the dice, there is a card for all that they could give."""
    holders = treasure_holders(booklet.dungeon)
    items = Counter(item for thing in holders for item in thing.treasure.items or ())
    for _, event in booklet.dungeon.all(Event):
        items.update(result.item for result in event.results if result.do == "give")
    if any(gold_and_chance(booklet.catalogue, thing)[1] for thing in holders):
        items |= Counter(dict.fromkeys(booklet.handouts.findable(), 1))
    return items


def _keys(booklet: Booklet) -> Iterator[Card]:
    """None tells which lock it fits."""
    names = [key for thing in treasure_holders(booklet.dungeon) for key in thing.treasure.keys]
    for _, event in booklet.dungeon.all(Event):
        names += (result.key for result in event.results if result.do == "give")
    for name in sorted({capitalised(name.strip()) for name in names} - {""}):
        sort = "Key" if depiction_for(key_name(name)).key == "key" else "Treasure"
        words = PlayingCard(sort, name, _KEY, picture=key_name(name))
        yield _illustrated(booklet, ITEMS, words)


def _illustrated(booklet: Booklet, deck: Deck, words: PlayingCard) -> Card:
    art = illustration(words.picture or words.name, line_art=booklet.settings.ink_saver)
    return Card(deck, words, partial(art.fitted, (0, 0)))


def _item(booklet: Booklet, entry: Entry, width: float, height: float) -> Item:
    line_art, shape = booklet.settings.ink_saver, width / height
    picture = item_picture(entry, booklet.look.pictures, INK, line_art=line_art, width=shape)
    return placed([picture], (0, 0), height)


def _monster(booklet: Booklet, monster: Monster) -> Card:
    """It is for showing, so it has nothing of its treasure, notes, habits or whereabouts.

    A character may be more than they seem, and has only a name and a figure.
    """
    catalogue, name = booklet.catalogue, monster.name.strip()
    entry, stats = catalogue.entry(monster, "monster"), catalogue.stats(monster, "monster")
    looks = appearance(entry, booklet.look.pictures, monster.but(number=0))
    warn_if_plain(booklet, name or entry.name, looks)
    figure = partial(_figure, looks, booklet.settings.ink_saver)
    if monster.is_character:
        return Card(CHARACTERS, PlayingCard("Character", name or entry.name, ""), figure)
    summary, rule = booklet.rules.summary(stats), monster.special_rule.strip()
    words = PlayingCard(
        entry.name if name else "Monster", name or entry.name, rule, "", summary.gear
    )
    powers = booklet.handouts.powers(stats) + [("Special rule", "")] * bool(rule)
    return Card(MONSTERS, words, figure, booklet.handouts.plain_stats(stats), powers)


def _figure(looks: Appearance, line_art: bool, width: float, height: float) -> Item:
    """Where the words leave little room, whoever stands upright is seen from the waist up."""
    across, down = natural_size(looks)
    upright = not (looks.picture or looks.icon) and "head" in slots_of(looks.recipe)
    tall = min(height * 1.7, _CLOSE) if upright and height < _WHOLE else height
    scale = min(width / across, tall / down)
    feet = down * scale - min(height, down * scale) / 2
    return placed([likeness(looks, scale, INK, line_art=line_art)], (0, feet))
