"""All of a dungeon's treasure, added up."""

from collections import Counter
from dataclasses import replace

from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.things import Chest, Monster, Prop
from designer.printing.key.crowds import expected
from designer.printing.key.wording import figures, gold_and_chance, gold_words, times
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, column_width, titled
from designer.printing.layout.one_sheet import even_fill, side_by_side
from designer.printing.layout.typesetting import Strip, Style, Words, bold, paragraph, stacked
from designer.text import counted_name, listed, sentence

_STYLE = Style(9, 11.4)
_SHORT = 200


def treasure_holders(dungeon: Dungeon) -> list[Monster | Chest | Prop]:
    return [
        *(monster for _, monster in dungeon.all(Monster)),
        *(chest for _, chest in dungeon.all(Chest)),
        *(prop for _, prop in dungeon.all(Prop)),
    ]


def treasure_block(booklet: Booklet) -> list[Block]:
    """None, if there is no treasure."""
    dungeon, catalogue = booklet.dungeon, booklet.catalogue
    total = 0
    dice: Counter[str] = Counter()
    chances: Counter[str] = Counter()
    items: Counter[str] = Counter()
    for thing in treasure_holders(dungeon):
        gold, chance = gold_and_chance(catalogue, thing)
        number = expected(booklet, thing) if isinstance(thing, Monster) else 1
        if not number:
            continue
        if gold.isdecimal():
            total += int(gold) * number
        elif gold:
            dice[gold] += number
        if chance:
            chances[chance] += number
        items.update(thing.treasure.items or ())
    for _, event in dungeon.all(Event):
        gifts = [result for result in event.results if result.do == "give"]
        total += sum(gift.gold for gift in gifts)
        items.update(gift.item for gift in gifts if gift.item)
    facts: list[Words] = []
    if total:
        facts.append(
            [bold(gold_words(str(total))), " in all, before any dice." if dice else " in all."]
        )
    rolls = [f"{gold_words(gold)} ({times(count)})" for gold, count in dice.items()]
    rolls += [f"{chance} ({times(count)})" for chance, count in chances.items()]
    if rolls:
        facts.append([bold("To be rolled: "), f"{listed(rolls)}."])
    for item, count in items.items():
        entry = catalogue.library.get("item", item)
        numbers = figures(booklet.rules.summary(catalogue.entry_stats(entry))) if entry else ""
        said = (sentence(fact) for fact in (numbers, entry.about.strip() if entry else "") if fact)
        name = bold(counted_name(count, entry.name if entry else item))
        facts.append([name, ". ", " ".join(said)])
    return [_set_out(booklet, facts)] if facts else []


def _set_out(booklet: Booklet, facts: list[Words]) -> Block:
    """A short list goes in two columns, which often saves the roster a page."""
    half = column_width(booklet, 2)
    halves = even_fill((stacked(paragraph(words, half, _STYLE)) for words in facts), 2, _SHORT)
    if halves:
        body = [side_by_side(halves, half + GUTTER)]
    else:
        body = [line for words in facts for line in paragraph(words, booklet.width, _STYLE)]
    block = titled("Total treasure", booklet.width, body)
    return replace(block, strips=[Strip(6, clings=True), *block.strips])
