"""The hero's turn in a fight, and its actions (KZ-04 to KZ-07, KZ-13)."""

from collections.abc import Iterator
from itertools import product

from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, Turn, by_verb, figure_option
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.words import Phrase, phrase
from designer.rulesets.kazuhiko.book.stats import ATTRIBUTES, Attribute
from designer.rulesets.kazuhiko.rules.attack import attack
from designer.rulesets.kazuhiko.rules.items import carried
from designer.rulesets.kazuhiko.rules.rolls import Contest
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable
from designer.text import a, listed

AnyTurn = Turn[Creature, KazuhikoTable]
BREAK_OFF = Choice("break-off")
_VERDICTS = ("Wins", "A stand-off", "Loses")
_PURCHASES = tuple(product((False, True), ATTRIBUTES))
"""Whether the point is taken as luck, and the attribute whose banked points pay for it."""


class Attack(Action["KazuhikoFightTurn"]):
    """Fight a monster for one round. The verb is the attribute that is used."""

    def __init__(self, attribute: Attribute) -> None:
        self.verb = self.attribute = attribute

    def targets(self, turn: "KazuhikoFightTurn") -> list[int]:
        return [foe.id for foe in turn.unfought or turn.foes if self.attribute in foe.scores]

    def why_not(self, turn: "KazuhikoFightTurn", choice: Choice) -> str:
        for foe in turn.foes:
            if foe.id == choice.target and self.attribute not in foe.scores:
                return f"{foe.name} has no {self.attribute}, so it cannot be fought that way."
        return ""

    def option(self, turn: "KazuhikoFightTurn", choice: Choice) -> Option:
        foe = turn.table.figures[choice.target]
        win, tie, lose = self._contest(turn, foe).chances(turn.table, turn.figure)
        odds = Odds(win, "to slay it", (f"{tie:.0%} a stand-off", f"{lose:.0%} to lose a life"))
        return figure_option(choice, foe, f"Fight {foe.name} by {self.attribute}", odds)

    def do(self, turn: "KazuhikoFightTurn", choice: Choice) -> Play[None]:
        foe = turn.table.figures[choice.target]
        return attack(turn.table, turn.figure, foe, self._contest(turn, foe))

    def _contest(self, turn: "KazuhikoFightTurn", foe: Creature) -> Contest:
        surprised = turn.table.clock.is_ambush and not turn.figure.forewarned
        bonus = turn.table.settings.ambush if surprised and foe in turn.unfought else 0
        doing = "is caught off guard, and fights" if bonus else "fights"
        return Contest(doing, self.attribute, foe.scores[self.attribute] + bonus, _VERDICTS, 1, foe)


class BreakOff(Action["KazuhikoFightTurn"]):
    verb = BREAK_OFF.verb

    def targets(self, turn: "KazuhikoFightTurn") -> list[int]:
        return [] if turn.unfought else [0]

    def option(self, turn: "KazuhikoFightTurn", choice: Choice) -> Option:
        return Option(choice, "Break off")

    def do(self, turn: "KazuhikoFightTurn", choice: Choice) -> None:
        turn.table.say(turn.figure, "breaks off the fight")


class Spend(Action[AnyTurn]):
    """Buy a point with banked ones. The target is a place in `_PURCHASES`."""

    verb = "spend"

    def targets(self, turn: AnyTurn) -> list[int]:
        hero, price = turn.figure, turn.table.settings.price
        return [
            index
            for index, (luck, attribute) in enumerate(_PURCHASES)
            if hero.banked[attribute] >= price and (hero.kin == "cat" or not luck)
        ]

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        luck, attribute = _PURCHASES[choice.target]
        gain = "luck" if luck else attribute
        return Option(choice, f"Spend {turn.table.settings.price} {attribute} on +1 {gain}")

    def do(self, turn: AnyTurn, choice: Choice) -> None:
        luck, attribute = _PURCHASES[choice.target]
        hero, price = turn.figure, turn.table.settings.price
        hero.banked[attribute] -= price
        if luck:
            hero.luck += 1
            note = f"Luck is now {hero.luck}"
        else:
            hero.scores[attribute] += 1
            note = f"{attribute.title()} is now {hero.scores[attribute]}"
        turn.table.say(hero, f"spends {price} banked {attribute}", note=note)


class Drink(Action[AnyTurn]):
    """Drink a potion. The target is its place among the hero's items."""

    verb = "drink"

    def targets(self, turn: AnyTurn) -> list[int]:
        return sorted(set(map(turn.figure.items.index, carried(turn.table, turn.figure, "potion"))))

    def option(self, turn: AnyTurn, choice: Choice) -> Option:
        return Option(choice, f"Drink {a(turn.table.item_name(turn.figure.items[choice.target]))}")

    def do(self, turn: AnyTurn, choice: Choice) -> None:
        table, hero = turn.table, turn.figure
        potion = hero.items.pop(choice.target)
        hero.life += table.item(potion).bonus
        table.credit(hero, "heal")
        table.say(hero, f"drinks {a(table.item_name(potion))}", note=f"Life is now {hero.life}")


ANY_TIME_ACTIONS = Spend(), Drink()
"""These may be taken both in a fight and between fights (KZ-R15)."""


class KazuhikoFightTurn(Turn[Creature, KazuhikoTable]):
    """The hero picks a monster and an attribute. Each monster must be fought once."""

    __slots__ = ("foes", "unfought")
    actions = by_verb(*map(Attack, ATTRIBUTES), BreakOff(), *ANY_TIME_ACTIONS)

    def __init__(self, table: KazuhikoTable, hero: Creature, foes: list[Creature]) -> None:
        super().__init__(table, hero)
        self.foes = foes
        self.unfought = [foe for foe in foes if foe.id not in table.state.fought]

    def prompt(self) -> Phrase:
        if not self.unfought:
            return phrase(self.figure, " may fight on, or break off and take any way out.")
        names = listed(foe.name for foe in self.unfought)
        each = "each of " * (len(self.unfought) > 1)
        return phrase(self.figure, f" must fight one round with {each}{names}.")

    def options(self) -> Iterator[Option]:
        """The attacks come first, monster by monster."""
        options = list(super().options())
        for foe in self.foes:
            yield from (o for o in options if o.target == "figure" and o.choice.target == foe.id)
        yield from (option for option in options if option.target != "figure")

    def why_not(self, choice: Choice) -> str:
        action = self.actions.get(choice.verb)
        too_soon = self.unfought and all(foe.id != choice.target for foe in self.unfought)
        if too_soon and not (action and action.why_not(self, choice)):
            return f"{listed(foe.name for foe in self.unfought)} must be fought for a round first."
        return super().why_not(choice)

    def pointing_at(self, tile: Tile) -> str:
        foe = self.table.occupant.get(tile)
        if foe and foe in self.foes:
            return self.why_not(Choice("", foe.id))
        return "Where one stands makes no difference in a fight. Pick a monster."
