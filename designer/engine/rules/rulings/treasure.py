"""Rulings that give and take gold, items, keys and handouts."""

from collections import Counter

from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.causes import key_called
from designer.engine.rules.figures import company
from designer.engine.rules.handouts import hand_out
from designer.engine.rules.rulings.log import log_ruling, tidied
from designer.model.errors import Refusal
from designer.model.limits import MAX_NAME
from designer.text import some

MOST_GOLD = 1_000_000


def carriers(table: Table[F]) -> list[F]:
    """Those who can be given items, or have them taken."""
    return [hero for hero in company(table) if table.spawn(hero.id).entry.role == "hero"]


def change_gold(table: Table, gold: int) -> None:
    if not 0 < abs(gold) <= MOST_GOLD:
        raise Refusal(f"Give or take from 1 to {MOST_GOLD:,} gold.")
    if table.gold + gold < 0:
        raise Refusal(f"{table.the_party} has only {table.gold:,} gold.")
    table.gold += gold
    words = f"gives {gold:,} gold" if gold > 0 else f"takes {-gold:,} gold"
    log_ruling(table, words, note=f"{table.the_party} now has {table.gold:,}")


def check_gift(table: Table[F], hero_id: int, item: str) -> None:
    """Refuses an item that the game would not let the hero keep, or that would oust another."""
    hero, treasure = _carrier(table, hero_id), table.delve.rules.treasure
    entry = table.delve.catalogue.entry_called("item", item)
    trial = table.copy()
    treasure.give(trial, trial.figures[hero_id], entry.id)
    had = Counter(treasure.belongings(table, hero))
    has = Counter(treasure.belongings(trial, trial.figures[hero_id]))
    if lost := had + Counter([entry.id]) - has:
        other = next((f" as well as the {table.item_name(i)}" for i in lost if i != entry.id), "")
        raise Refusal(f"{hero.name} cannot carry {some(1, entry.name)}{other}.")


def give_item(table: Table[F], hero_id: int, item: str) -> None:
    check_gift(table, hero_id, item)
    hero, entry = table.figures[hero_id], table.delve.catalogue.entry_called("item", item)
    log_ruling(table, "gives", hero, Span(some(1, entry.name)))
    table.delve.rules.treasure.give(table, hero, entry.id)


def take_item(table: Table[F], hero_id: int, item: str) -> None:
    hero, treasure = _carrier(table, hero_id), table.delve.rules.treasure
    if item not in treasure.belongings(table, hero):
        raise Refusal(f"{hero.name} has no {table.item_name(item)}.")
    log_ruling(table, f"takes {some(1, table.item_name(item))} from", hero)
    treasure.take_away(table, hero, item)


def give_key(table: Table, name: str) -> None:
    table.keys.append(name := tidied(name, MAX_NAME))
    log_ruling(table, f"gives {table.board.key_name(name)}")


def take_key(table: Table, name: str) -> None:
    if (key := key_called(table, name)) is None:
        raise Refusal(f"{table.the_party} has no such key.")
    table.keys.remove(key)
    log_ruling(table, f"takes {table.board.key_name(key)}")


def give_handout(table: Table, handout: int) -> None:
    if table.delve.dungeon.handout(handout) is None or handout in table.story.handouts:
        raise Refusal("There is no such handout left to give.")
    log_ruling(table, "gives a handout")
    hand_out(table, handout)


def _carrier(table: Table[F], hero_id: int) -> F:
    for hero in carriers(table):
        if hero.id == hero_id:
            return hero
    raise Refusal("Only a hero who is in the dungeon can carry things.")
