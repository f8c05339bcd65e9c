"""Potions, and putting on and handing over items. In a fight these take no time."""

from abc import abstractmethod
from collections.abc import Iterable

from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, Odds, Option
from designer.engine.rules.figures import revive
from designer.rulesets.dungeoneer.book.stats import Effect
from designer.rulesets.dungeoneer.rules.actions.turn import AnyTurn, FigureButton
from designer.rulesets.dungeoneer.rules.harm import clear_conditions, mend
from designer.rulesets.dungeoneer.rules.items import inventory
from designer.rulesets.dungeoneer.rules.movement.stealth import sneaks, unhide
from designer.rulesets.dungeoneer.rules.rolls import roll_d6
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, is_hurt

DRINK, REVIVE, WEAR, HAND = "drink", "revive", "wear", "hand"


class ItemAction(Action[AnyTurn]):
    """Using what is in one's pack, which is free during a move or the phase of skills.

    A choice's target is a figure, or 0 for oneself. Its amount is a place in the pack, from 1.
    """

    ends_turn = False

    def choices(self, turn: AnyTurn) -> Iterable[Choice]:
        figure = turn.figure
        return self.uses(turn.table, figure) if figure.kit.pack and figure.can_use_things else ()

    @abstractmethod
    def uses(self, table: DungeoneerTable, figure: Combatant) -> Iterable[Choice]: ...


class Drink(ItemAction):
    verb = DRINK

    def uses(self, table: DungeoneerTable, figure: Combatant) -> list[Choice]:
        return [Choice(DRINK, 0 if one is figure else one.id) for one in drinkers(table, figure)]

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        if not choice.target:
            return Option(choice, "Drink a potion", odds=odds_of_potion(turn.figure))
        friend = turn.table.figures[choice.target]
        label = f"Heal {friend.name} with a potion"
        return Option(choice, label, "amount", friend.tiles, odds_of_potion(friend))

    def do(self, turn: AnyTurn, choice: Choice) -> None:
        drinker = turn.table.figures[choice.target] if choice.target else turn.figure
        drink(turn.table, drinker, turn.figure)


class Wear(ItemAction):
    verb = WEAR

    def uses(self, table: DungeoneerTable, figure: Combatant) -> list[Choice]:
        places = (place for item, place in _places(figure) if wearing_label(table, figure, item))
        return [Choice(WEAR, 0, place) for place in places]

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        return Option(choice, wearing_label(turn.table, turn.figure, _item(turn, choice)))

    def do(self, turn: AnyTurn, choice: Choice) -> None:
        hand_over(turn.table, turn.figure, _item(turn, choice), turn.figure)


class Hand(ItemAction):
    verb = HAND

    def uses(self, table: DungeoneerTable, figure: Combatant) -> list[Choice]:
        friends = _neighbours(table, figure)
        places = (place for item, place in _places(figure) if worth_handing(table, item))
        return [Choice(HAND, friend.id, place) for place in places for friend in friends]

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        friend, name = turn.table.figures[choice.target], turn.table.item_name(_item(turn, choice))
        return Option(choice, f"Hand the {name} to {friend.name}", "amount", friend.tiles)

    def do(self, turn: AnyTurn, choice: Choice) -> None:
        hand_over(turn.table, turn.figure, _item(turn, choice), turn.table.figures[choice.target])


def _neighbours(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """The friends beside it who can be given things, which a Zombie cannot."""
    return [f for f in table.friends_beside(figure) if not (f.summoned and f.follower)]


def _places(figure: Combatant) -> list[tuple[str, int]]:
    """Each kind of item in its pack, with its first place there."""
    return [(item, figure.kit.pack.index(item) + 1) for item in dict.fromkeys(figure.kit.pack)]


def _item(turn: AnyTurn, choice: Choice) -> str:
    return turn.figure.kit.pack[choice.amount - 1]


def has_potion(table: DungeoneerTable, figure: Combatant, effect: Effect) -> bool:
    """Whether it has one that it could use now. Nobody uses two in a turn."""
    ready = figure.kit.drank_in != table.clock.turn
    return ready and bool(inventory.packed(table, figure, effect)) and figure.can_use_things


def drinkers(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    """Those whom it could give a potion to, itself first. It does nothing for the Undead."""
    if not has_potion(table, figure, "heal"):
        return []
    near = figure, *_neighbours(table, figure)
    return [one for one in near if is_hurt(one) and "undead" not in one.abilities]


def odds_of_potion(figure: Combatant) -> Odds:
    missing = figure.full - figure.toughness
    details = ("It mends 1D6 Toughness", *(["It cures the poison"] if figure.poisoned_by else []))
    return Odds(min(max(7 - missing, 0), 6) / 6, "to heal fully", details)


def drink(table: DungeoneerTable, figure: Combatant, owner: Combatant) -> None:
    """A Potion of Healing from somebody's pack (DG-66)."""
    roll = roll_d6(table, figure, 0, "for the potion")
    inventory.part_with(table, owner, inventory.packed(table, owner, "heal"))
    owner.kit.drank_in = table.clock.turn
    if owner is not figure:
        table.credit(owner, "heal")
    table.rolled(figure, "drinks a potion", roll=roll, note=mend(figure, roll.total))


def bring_back(table: DungeoneerTable, owner: Combatant, body: Combatant) -> None:
    """Aqua Vitae (DG-74). It is not spent if there is no room for the body to stand."""
    owner.kit.drank_in, item = table.clock.turn, inventory.packed(table, owner, "revive")
    if revive(table, body):
        table.say(owner, "gives the", inventory.item_span(table, item), "to", body, private=False)
        inventory.part_with(table, owner, item)
        table.credit(owner, "heal")
        body.toughness = body.full
        clear_conditions(body)
        inventory.restore(table, body)


def worth_handing(table: DungeoneerTable, item: str) -> bool:
    """Packed supplies serve the whole party, whoever has them."""
    stats = table.item(item)
    return stats.slot != "pack" or stats.effect in ("heal", "revive") or stats.locks > 0


def wearing_label(table: DungeoneerTable, figure: Combatant, item: str) -> str:
    """The label for putting on a packed item. Empty if that would change nothing."""
    name = table.item_name
    if inventory.can_wear(table, figure, item):
        return f"Use the {name(item)}"
    replaced = _replaced_by(table, figure, item)
    return f"Swap the {name(replaced)} for the {name(item)}" if replaced else ""


def hand_over(table: DungeoneerTable, owner: Combatant, item: str, taker: Combatant) -> None:
    """Pass an item on. Handed to oneself, it takes the place of what was worn (DG-75)."""
    inventory.part_with(table, owner, item)
    if taker is owner and not inventory.can_wear(table, owner, item):
        replaced = _replaced_by(table, owner, item)
        inventory.take_off(table, owner, replaced)
        owner.kit.pack.append(replaced)
    inventory.log_equipped(table, owner, item, taker, inventory.give(table, taker, item))
    if not (sneaks(owner) or owner.dormant):
        unhide(table, owner)


def _replaced_by(table: DungeoneerTable, figure: Combatant, item: str) -> str:
    rivals = inventory.worn_as(table, figure, table.item(item).slot)
    return next((rival for rival in rivals if rival != item), "")


def bodies_at_hand(table: DungeoneerTable, figure: Combatant) -> list[Combatant]:
    if not has_potion(table, figure, "revive"):
        return []
    near = table.board.ring(figure.tiles, table.door_states).union(figure.tiles)
    friends = (other for other in table.figures.values() if other.side == figure.side)
    return [body for body in friends if body.revivable and body.tile in near]


_REVIVE = FigureButton(REVIVE, "Revive {}", bodies_at_hand, bring_back, ends_turn=False)
ITEM_ACTIONS = Drink(), _REVIVE, Wear(), Hand()
