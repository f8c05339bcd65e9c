"""Life lost and gained, and points banked and spent (KZ-10 to KZ-13, KZ-20, KZ-22)."""

from collections.abc import Collection, Iterator
from itertools import product

from designer.engine.decisions import Choice, Decision, Option, Play, done
from designer.engine.deeds import Deed
from designer.engine.events import Did
from designer.engine.lines import Phrase, a, phrase
from designer.engine.trouble import fell
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, numbers
from designer.rulesets.kazuhiko.gear import held, item_stats
from designer.rulesets.kazuhiko.stats import ATTRIBUTES, Attribute

_PURCHASES = tuple(product((False, True), ATTRIBUTES))
"""Whether it is taken as luck, and the tally that pays."""
_LOW_LIFE = 2


def wound(table: KazuhikoTable, hero: Creature, harm: int, cause: int) -> None:
    hero.life = max(hero.life - harm, 0)
    table.tell(Did(hero.id, f"loses {harm} life", note=f"{hero.life or 'None'} left"))
    if not hero.life:
        fell(table, hero, cause)


def regenerate(table: KazuhikoTable, hero: Creature) -> None:
    if hero.kin == "troll" and hero.life < numbers(table).troll_life:
        hero.life += 1
        table.tell(Did(hero.id, "knits together", note=f"Life is now {hero.life}"))


def bank(table: KazuhikoTable, hero: Creature, attribute: Attribute, points: int) -> None:
    hero.banked[attribute] += points
    tally = f"That makes {hero.banked[attribute]}, and {numbers(table).price} buy a point"
    table.tell(Did(hero.id, f"banks {points} {attribute}", note=tally))


class LifeOrLuck(Decision[Creature]):
    def prompt(self) -> Phrase:
        return phrase(self.figure, " may take a point of life, or one of luck in its place.")

    def options(self) -> Iterator[Option]:
        yield Option(Choice("life"), "Take life")
        yield Option(Choice("luck"), "Take luck")

    def advice(self) -> Choice:
        return Choice("life" if self.figure.life <= _LOW_LIFE else "luck")


def give_life(table: KazuhikoTable, hero: Creature) -> Play[None]:
    if hero.kin == "cat" and (yield LifeOrLuck(table, hero)).verb == "luck":
        hero.luck += 1
        table.tell(Did(hero.id, "gains 1 luck", note=f"Luck is now {hero.luck}"))
    else:
        hero.life += 1
        table.tell(Did(hero.id, "gains 1 life", note=f"Life is now {hero.life}"))


class Spend(Deed[Creature]):
    verb = "spend"

    def targets(self, table: KazuhikoTable) -> Collection[int]:
        hero, price = table.heroes[0], numbers(table).price
        return [
            index
            for index, (luck, attribute) in enumerate(_PURCHASES)
            if hero.banked[attribute] >= price and (hero.kin == "cat" or not luck)
        ]

    def option(self, table: KazuhikoTable, target: int) -> Option:
        luck, attribute = _PURCHASES[target]
        gain = "luck" if luck else attribute
        label = f"Spend {numbers(table).price} {attribute} on +1 {gain}"
        return Option(Choice(self.verb, target), label)

    def do(self, table: KazuhikoTable, target: int) -> Play[None]:
        (luck, attribute), hero, price = _PURCHASES[target], table.heroes[0], numbers(table).price
        hero.banked[attribute] -= price
        if luck:
            hero.luck += 1
        else:
            hero.scores[attribute] += 1
        now = f"Luck is now {hero.luck}"
        now = now if luck else f"{attribute.title()} is now {hero.scores[attribute]}"
        table.tell(Did(hero.id, f"spends {price} banked {attribute}", note=now))
        return done()


class Drink(Deed[Creature]):
    """Its target is the potion's place among the hero's things."""

    verb = "drink"

    def targets(self, table: KazuhikoTable) -> Collection[int]:
        hero = table.heroes[0]
        return sorted({hero.items.index(potion) for potion in held(table, hero, "potion")})

    def option(self, table: KazuhikoTable, target: int) -> Option:
        name = table.delve.item_name(table.heroes[0].items[target])
        return Option(Choice(self.verb, target), f"Drink {a(name)}")

    def do(self, table: KazuhikoTable, target: int) -> Play[None]:
        hero = table.heroes[0]
        potion = hero.items.pop(target)
        hero.life += item_stats(table, potion).bonus
        name = table.delve.item_name(potion)
        table.tell(Did(hero.id, f"drinks {a(name)}", note=f"Life is now {hero.life}"))
        return done()


UPKEEP: tuple[Deed[Creature], ...] = (Spend(), Drink())
"""What may be done at any time between rounds (KZ-R15)."""


def upkeep_advice(table: KazuhikoTable) -> Choice | None:
    """Points are no use in the bank. A potion is drunk at need, or to make room for the next."""
    (spend, drink), hero = UPKEEP, table.heroes[0]
    for target in spend.targets(table):
        return Choice(spend.verb, target)
    potions = held(table, hero, "potion")
    if potions and (hero.life <= _LOW_LIFE or len(potions) >= numbers(table).potions):
        return Choice(drink.verb, hero.items.index(potions[0]))
    return None
