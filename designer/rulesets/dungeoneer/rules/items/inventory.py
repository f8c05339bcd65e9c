"""What a figure wears and packs, and how much more the party can carry."""

from collections.abc import Iterator

from designer.engine.core.words import Span
from designer.rulesets.dungeoneer.book.kit import load_in_places, places_in
from designer.rulesets.dungeoneer.book.settings import BOTTOMLESS
from designer.rulesets.dungeoneer.book.stats import Effect, FigureStats, ItemStats, Slot
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable


def held(figure: Combatant) -> tuple[str, ...]:
    return (*figure.kit.worn, *figure.kit.pack)


def item_holders(table: DungeoneerTable) -> list[Combatant]:
    """Those of the party in the dungeon who can be given things, which a Zombie cannot."""
    return [hero for hero in table.heroes if not (hero.summoned and hero.follower)]


def packed(table: DungeoneerTable, figure: Combatant, effect: Effect) -> str:
    """The first item in its pack with this effect, if any."""
    for item in figure.kit.pack:
        if table.item(item).effect == effect:
            return item
    return ""


def wears(table: DungeoneerTable, figure: Combatant, effect: Effect) -> bool:
    return any(table.item(item).effect == effect for item in figure.kit.worn)


def supplies(table: DungeoneerTable, effect: Effect) -> Iterator[tuple[Combatant, str]]:
    """The party's items with this effect, and who has each."""
    for hero in (*table.heroes, *table.waiting):
        if hero.kit.pack or hero.kit.worn:
            for item in held(hero):
                if table.item(item).effect == effect:
                    yield hero, item


def worn_as(table: DungeoneerTable, figure: Combatant, slot: Slot) -> list[str]:
    return [item for item in figure.kit.worn if table.item(item).slot == slot]


def can_wear(table: DungeoneerTable, figure: Combatant, item: str) -> bool:
    slot = table.item(item).slot
    if slot == "pack" or slot in figure.kit.barred:
        return False
    taken = len(worn_as(table, figure, slot)) if figure.kit.worn else 0
    return taken < places_in(table.settings, slot)


def give(table: DungeoneerTable, figure: Combatant, item: str) -> bool:
    """It is worn if there is a place for it, and else packed. True if it is worn."""
    if not can_wear(table, figure, item):
        figure.kit.pack.append(item)
        return False
    stats = table.item(item)
    figure.kit.worn.append(item)
    figure.abilities += stats.abilities
    _add_bonuses(figure, stats, 1)
    if stats.effect in ("mend-each-turn", "see-through-doors"):
        table.state.has_upkeep = True
    return True


def part_with(table: DungeoneerTable, figure: Combatant, item: str) -> None:
    """A spare goes before the one that is worn."""
    if item in figure.kit.pack:
        figure.kit.pack.remove(item)
    else:
        take_off(table, figure, item)


def take_off(table: DungeoneerTable, figure: Combatant, item: str) -> None:
    stats, abilities = table.item(item), list(figure.abilities)
    figure.kit.worn.remove(item)
    for ability in stats.abilities:
        abilities.remove(ability)
    figure.abilities = tuple(abilities)
    _add_bonuses(figure, stats, -1)


def _add_bonuses(figure: Combatant, stats: ItemStats, sign: int) -> None:
    figure.attack += sign * stats.attack
    figure.defence += sign * stats.defence
    figure.magic += sign * stats.magic
    if figure.move is not None:
        figure.move += sign * stats.move


def item_span(table: DungeoneerTable, item: str) -> Span:
    """An item's name, as the log stresses it."""
    return Span(table.item_name(item), stressed=True)


def log_equipped(
    table: DungeoneerTable, giver: Combatant, item: str, taker: Combatant, worn: bool
) -> None:
    """An item has been put on, has changed hands, or both."""
    name = item_span(table, item)
    if giver is taker:
        table.say(taker, "now uses the", name, private=False)
    else:
        note = "It is put to use" if worn else ""
        table.say(giver, "hands the", name, "to", taker, note=note, private=False)


def has_magic_weapon(table: DungeoneerTable, figure: Combatant) -> bool:
    stats = table.spawn(figure.id).stats
    innate = isinstance(stats, FigureStats) and stats.magic_weapon
    return innate or bool(worn_as(table, figure, "weapon"))


def restore(table: DungeoneerTable, figure: Combatant) -> None:
    """One that is back on its feet still has whatever nobody took."""
    table.gold += figure.kit.dropped_gold
    figure.kit.dropped_gold = 0
    for beast in table.heroes:
        if beast.kit.carried_body == figure.id:
            beast.kit.carried_body = 0


_ENDLESS = 10**12


def spare_room(table: DungeoneerTable, *more: str) -> int:
    """How much more gold the party could carry, along with these items. Below 0 if overloaded."""
    if BOTTOMLESS in table.delve.house_rules:
        return _ENDLESS
    knapsacks, items = 0, list(more)
    for hero in table.party:
        # A fallen hero's own knapsack is shouldered by a friend.
        knapsacks += hero.kit.knapsacks
    for figure in (*table.heroes, *table.waiting, *table.escaped):
        items += figure.kit.pack
        if figure.follower and not figure.kit.carried_body:
            knapsacks += figure.kit.knapsacks
    settings = table.settings
    if not items:
        return knapsacks * settings.knapsack_gold - table.gold
    used, places = load_in_places(settings, knapsacks, [table.item(item) for item in items])
    return (places - used) * settings.knapsack_gold // settings.knapsack_items - table.gold
