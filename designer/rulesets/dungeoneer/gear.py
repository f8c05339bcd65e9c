"""What a figure can do with its things, free, during its move or the fifth phase."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Odds, Option
from designer.engine.trouble import revive
from designer.rulesets.dungeoneer import harm, sneaking
from designer.rulesets.dungeoneer.belongings import restore
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable, ailing
from designer.rulesets.dungeoneer.gear_events import Dosed, Equipped
from designer.rulesets.dungeoneer.kit import (
    can_wear,
    give,
    item_stats,
    packed,
    part_with,
    take_off,
    worn_as,
)
from designer.rulesets.dungeoneer.sharing import wearer

DRINK, REVIVE, WEAR, HAND = VERBS = "drink", "revive", "wear", "hand"
"""A choice's target is a figure, or 0 for oneself. Its amount is a place in the pack, from 1."""


def options(table: DungeoneerTable, figure: Combatant) -> Iterator[Option]:
    kit = figure.kit
    if not kit.pack:
        return
    friends = [f for f in table.friends_beside(figure) if not (f.summoned and f.follower)]
    for friend in drinkers(table, figure):
        if friend is figure:
            yield Option(Choice(DRINK), "Drink a potion", odds=odds_of_potion(figure))
        else:
            label, odds = f"Heal {friend.name} with a potion", odds_of_potion(friend)
            yield Option(Choice(DRINK, friend.id), label, "amount", friend.tiles, odds)
    for body in bodies_at_hand(table, figure):
        yield Option(Choice(REVIVE, body.id), f"Revive {body.name}")
    for item in dict.fromkeys(kit.pack):
        place, name = kit.pack.index(item) + 1, table.delve.item_name(item)
        if label := wearing_label(table, figure, item):
            yield Option(Choice(WEAR, 0, place), label)
        for friend in friends if worth_handing(table, item) else ():
            label = f"Hand the {name} to {friend.name}"
            yield Option(Choice(HAND, friend.id, place), label, "amount", friend.tiles)


def drinkers(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """Those whom it could give a potion to, itself first."""
    if figure.kit.drank == table.turn or not packed(table, figure, "heal"):
        return []
    hurt = [figure] if ailing(figure) else []
    for friend in table.friends_beside(figure):
        if ailing(friend) and not (friend.summoned and friend.follower):
            hurt.append(friend)
    return hurt


def advice(table: DungeoneerTable, figure: Combatant) -> Choice | None:
    """Raise a friend, drink at half Toughness, save a neighbour, and put spares to use."""
    kit = figure.kit
    if not kit.pack:
        return None
    for body in bodies_at_hand(table, figure):
        if not body.follower:
            return Choice(REVIVE, body.id)
    if kit.drank != table.turn and packed(table, figure, "heal"):
        if needs_potion(table, figure):
            return Choice(DRINK)
        for friend in () if figure.side else table.friends_beside(figure):
            if friend.toughness > 1 or friend.follower:
                continue
            if not packed(table, friend, "heal") and needs_potion(table, friend):
                return Choice(DRINK, friend.id)
    for place, item in enumerate(() if figure.side else kit.pack, 1):
        if item_stats(table, item).slot not in ("pack", "hand"):
            near = [figure, *(f for f in table.friends_beside(figure) if not f.follower)]
            if taker := wearer(table, item, near):
                return Choice(WEAR, 0, place) if taker is figure else Choice(HAND, taker.id, place)
    return None


def use(table: DungeoneerTable, figure: Combatant, choice: Choice) -> None:
    other = table.figures[choice.target] if choice.target else figure
    if choice.verb == DRINK:
        drink(table, other, figure)
    elif choice.verb == REVIVE:
        bring_back(table, other, figure)
    else:
        hand_over(table, figure, figure.kit.pack[choice.amount - 1], other)


def needs_potion(table: DungeoneerTable, figure: Combatant) -> bool:
    """Poison alone is left to a healer at hand, while there is time."""
    if 2 * figure.toughness <= figure.full:
        return True
    return bool(figure.poisoned_by) and not any(
        "heal-toughness" in friend.abilities and friend.at_liberty
        for friend in table.friends_beside(figure)
    )


def odds_of_potion(figure: Combatant) -> Odds:
    missing = figure.full - figure.toughness
    details = ("It mends 1D6 Toughness", *(["It cures the poison"] if figure.poisoned_by else []))
    return Odds(min(max(7 - missing, 0), 6) / 6, "to heal fully", details)


def drink(table: DungeoneerTable, figure: Combatant, owner: Combatant) -> None:
    """A Potion of Healing from somebody's pack (DG-66)."""
    face = table.dice.roll(6, figure, "for the potion")
    part_with(table, owner, packed(table, owner, "heal"))
    owner.kit.drank = table.turn
    harm.mend(table, figure, face, face=face)


def revivable(body: Combatant) -> bool:
    gone = body.risen or body.dismissed
    return body.fallen and not gone and "undead" not in body.abilities


def bring_back(table: DungeoneerTable, body: Combatant, owner: Combatant) -> None:
    """Aqua Vitae (DG-74). It is not spent if there is no room for the body to stand."""
    owner.kit.drank, item, mark = table.turn, packed(table, owner, "revive"), len(table.log)
    if revive(table, body):
        table.log.insert(mark, Dosed(owner.id, item, body.id))
        part_with(table, owner, item)
        body.toughness = body.full
        harm.refresh(body)
        restore(table, body)


def worth_handing(table: DungeoneerTable, item: str) -> bool:
    """Packed supplies serve the whole party, whoever has them."""
    stats = item_stats(table, item)
    return stats.slot != "pack" or stats.effect in ("heal", "revive") or stats.locks > 0


def wearing_label(table: DungeoneerTable, figure: Combatant, item: str) -> str:
    """For using a packed item. Nothing, if that would change nothing."""
    name = table.delve.item_name
    if can_wear(table, figure, item):
        return f"Use the {name(item)}"
    ousted = _ousted(table, figure, item)
    return f"Swap the {name(ousted)} for the {name(item)}" if ousted else ""


def hand_over(table: DungeoneerTable, owner: Combatant, item: str, taker: Combatant) -> None:
    """To oneself, it takes the place of what was worn (DG-75)."""
    part_with(table, owner, item)
    if taker is owner and not can_wear(table, owner, item):
        ousted = _ousted(table, owner, item)
        take_off(table, owner, ousted)
        owner.kit.pack.append(ousted)
    table.tell(Equipped(taker.id, item, give(table, taker, item), owner.id))
    if not (sneaking.sneaks(owner) or owner.dormant):
        sneaking.unhide(table, owner)


def _ousted(table: DungeoneerTable, figure: Combatant, item: str) -> str:
    rivals = worn_as(table, figure, item_stats(table, item).slot)
    return next((rival for rival in rivals if rival != item), "")


def bodies_at_hand(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    if figure.kit.drank == table.turn or not packed(table, figure, "revive"):
        return []
    near = table.board.ring(figure.tiles, table.gates).union(figure.tiles)
    friends = (other for other in table.figures.values() if other.side == figure.side)
    return [body for body in friends if revivable(body) and body.tile in near]
