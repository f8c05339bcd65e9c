"""Making a figure as it comes into play (DG-05, DG-19, DG-53), and its card."""

from collections.abc import Iterator

from designer.engine.board.features import Spawn
from designer.engine.core.figure import HEROES, Card
from designer.rulebook.rulebook import Stat
from designer.rulesets.dungeoneer.book import lists
from designer.rulesets.dungeoneer.book.book import BOOK
from designer.rulesets.dungeoneer.book.kit import barred_slots, own_knapsacks
from designer.rulesets.dungeoneer.book.settings import TREASURE_ON_DEATH
from designer.rulesets.dungeoneer.book.stats import HenchmanStats, HeroStats, MonsterStats
from designer.rulesets.dungeoneer.book.treasure import roll_items
from designer.rulesets.dungeoneer.rules.harm import FOR_GOOD
from designer.rulesets.dungeoneer.rules.items.inventory import give
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted, listed, tallied


def make_figure(table: DungeoneerTable, spawn: Spawn, side: int) -> Combatant:
    stats = spawn.stats
    assert type(stats) is MonsterStats or isinstance(stats, HeroStats)
    figure = Combatant(spawn.id, spawn.name, side, spawn.size)
    figure.attack, figure.defence, figure.magic = stats.attack, stats.defence, stats.magic
    figure.toughness = figure.full = figure.lowest = stats.toughness
    figure.move, figure.abilities = stats.move, stats.abilities
    if spawn.entry.role != "monster" and isinstance(stats, HeroStats):
        figure.arrows, figure.training = stats.arrows, stats.training
        if spawn.entry.role == "henchman" and isinstance(stats, HenchmanStats):
            figure.hired, figure.harmless = True, stats.beast
    _equip(table, figure, spawn)
    abilities = figure.abilities
    if "cast-spells" in abilities:
        figure.spells = tuple(dict.fromkeys(stats.spells)) or _spell_cards(table, side)
    if "create-zombies" in abilities and lists.RAISE not in figure.spells:
        figure.spells += (lists.RAISE,)
    figure.hidden, figure.sees_hidden = "sneak" in abilities, "spot" in abilities
    return figure


def _spell_cards(table: DungeoneerTable, side: int) -> tuple[str, ...]:
    """For a caster with none chosen. A hero takes the best, and a monster draws at random."""
    if side == HEROES:
        return tuple(lists.SPELL_NAMES)[: table.settings.wizard_cards]
    deck = list(lists.MONSTERS_DECK)
    count = table.settings.monster_cards
    return tuple(deck.pop(table.hidden_dice.roll(len(deck)) - 1) for _ in range(count))


def _equip(table: DungeoneerTable, figure: Combatant, spawn: Spawn) -> None:
    """A hero's starting kit and own things (DG-06), or a monster's treasure (DG-65)."""
    stats, items = spawn.stats, spawn.member.items if spawn.member else ()
    if type(stats) is HeroStats:
        figure.kit.torches = table.settings.starting_torches
    if not figure.is_monster:
        figure.kit.knapsacks = own_knapsacks(stats)
    if loot := spawn.loot:
        items = loot.items or ()
        if loot.items is None and TREASURE_ON_DEATH not in table.delve.house_rules:
            items = roll_items(table.settings, figure.full, lambda _why: table.hidden_dice.roll())
    if items or not figure.is_monster:
        figure.kit.barred = barred_slots(stats)
    for item in items:
        give(table, figure, item)


def card(table: DungeoneerTable, figure: Combatant) -> Card:
    stats = (
        Stat("Attack", "Att", f"{figure.attack:+d}"),
        Stat("Defence", "Def", f"{figure.defence:+d}"),
        Stat("Magic", "Mag", f"{figure.magic:+d}"),
        Stat("Move", "Move", "–" if figure.move is None else f"{figure.move:+d}"),
    )
    things = BOOK.summary(table.spawn(figure.id).stats).gear.split(", ")
    things += [counted(figure.arrows, "arrow")] if figure.arrows else []
    if figure.spells:
        things.append(f"Casts {listed(lists.SPELL_NAMES[spell] for spell in figure.spells)}")
    things += _belongings_in_words(table, figure)
    states = () if figure.fallen else tuple(_conditions_in_words(table, figure))
    return Card(stats, tuple(filter(None, things)), states, figure.toughness, figure.full)


def _belongings_in_words(table: DungeoneerTable, figure: Combatant) -> tuple[str, ...]:
    """For its card: its things, apart from its weapon and armour."""
    kit, name, state = figure.kit, table.item_name, table.state
    things = tallied(map(name, kit.worn))
    things += (f"{thing} (packed)" for thing in tallied(map(name, kit.pack)))
    if state.light_left and figure is table.light_bearer:
        source = "Lantern" if state.lantern else "Torch"
        things.insert(0, f"{source} lit, {counted(state.light_left, 'turn')} left")
    if kit.torches:
        things.append(f"{kit.torches} torch{'es' * (kit.torches > 1)}")
    if kit.carried_body:
        things.append(f"Bears {table.figures[kit.carried_body].name}")
    elif kit.knapsacks:
        things.append(counted(kit.knapsacks, "knapsack"))
    return tuple(things)


def _conditions_in_words(table: DungeoneerTable, figure: Combatant) -> Iterator[str]:
    active_spells = figure.active_spells

    def lasting(name: str, spell: str) -> str:
        left = active_spells[spell] - table.clock.turn + 1
        return name if active_spells[spell] == FOR_GOOD else f"{name} for {counted(left, 'turn')}"

    if figure.poisoned_by:
        yield "Poisoned" if figure.doses < 2 else f"Poisoned {figure.doses} times"
    if figure.asleep:
        yield "Asleep"
    if lists.DAZE in active_spells:
        yield lasting("Dazed", lists.DAZE)
    if lists.BLIND in active_spells:
        yield lasting("Blind", lists.BLIND)
    if lists.INVISIBILITY in active_spells:
        yield "Invisible"
    elif figure.dormant and not figure.asleep:
        yield "In ambush"
    elif figure.hidden:
        yield "Spotted" if figure.in_sight else "Hidden" if figure.asleep else "Sneaking"
    if lists.DRAGONSCALE in active_spells:
        yield "Dragonscale"
    if lists.TERRIFYING in active_spells:
        yield "Terrifying"
    if figure.holy:
        yield "Holy Light"
    if figure.out_of_breath_until >= table.clock.turn:
        yield "Out of breath"
