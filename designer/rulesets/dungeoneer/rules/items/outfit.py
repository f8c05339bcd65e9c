"""The spell cards and supplies that a table of players sets out with, under mixed tactics."""

from designer.rulebook.dice import Dice
from designer.rulesets.dungeoneer.book import lists
from designer.rulesets.dungeoneer.book.stats import HeroStats
from designer.rulesets.dungeoneer.rules.items.inventory import give, item_span
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import listed

_POPULARITY = {lists.FIEND: 20, lists.DAZE: 6, lists.SLEEP: 3, lists.DRAGONSCALE: 2, lists.RAISE: 2}
"""How many times likelier than the rest a card is to be picked."""
_SUPPLIES = ("potion-of-healing", "potion-of-healing", "lockpicks", "rope")
_SUPPLY_DIE = 12
"""A roll beyond the end of `_SUPPLIES` is nothing."""


def outfit(table: DungeoneerTable, dice: Dice) -> None:
    """A saved party buys its own supplies, and a caster keeps the cards that it has chosen."""
    for hero in table.party:
        stats = table.spawn(hero.id).stats
        if isinstance(stats, HeroStats) and stats.casts_spells and not stats.spells:
            _pick_cards(table, hero, dice)
    if not table.delve.chosen and (face := dice.roll(_SUPPLY_DIE)) <= len(_SUPPLIES):
        item, owners = _SUPPLIES[face - 1], table.party
        if table.item(item).locks:
            owners = [hero for hero in owners if "open-locks" in hero.abilities]
        if owners:
            owner = owners[dice.roll(len(owners)) - 1]
            give(table, owner, item)
            table.say(owner, "has brought the", item_span(table, item), tone="quiet")


def _pick_cards(table: DungeoneerTable, caster: Combatant, dice: Dice) -> None:
    deck = [spell for spell in lists.SPELL_NAMES for _ in range(_POPULARITY.get(spell, 1))]
    for _ in range(table.settings.wizard_cards):
        card = deck[dice.roll(len(deck)) - 1]
        deck = [spell for spell in deck if spell != card]
    caster.spells = tuple(spell for spell in lists.SPELL_NAMES if spell not in deck)
    cards = listed(lists.SPELL_NAMES[spell] for spell in caster.spells)
    table.say(caster, "picks spell cards", note=cards, tone="quiet")
