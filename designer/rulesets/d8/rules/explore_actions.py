"""What the party can do between fights: study, heal, and sort out its packs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, MayAsk, Odds, Option, Play
from designer.engine.core.simple_actions import PlainAction
from designer.engine.explore.obstacles import OBSTACLE_ACTIONS, SEARCH
from designer.engine.explore.turn import ExploreTurn
from designer.engine.explore.waiting import AN_HOUR, Wait
from designer.engine.rules.routes import together
from designer.engine.rules.time import HOUR
from designer.rulesets.d8.book.settings import BREATHE_ANY_TIME
from designer.rulesets.d8.rules import magic
from designer.rulesets.d8.rules.harm import take_breather
from designer.rulesets.d8.rules.items import repack, spare_weapons, wield, wield_label
from designer.rulesets.d8.rules.luck import LOOT_WITH_LUCK, OFFER_LUCK, SearchWithLuck
from designer.rulesets.d8.rules.state import D8Table, Fighter

Exploring = ExploreTurn[Fighter, D8Table]
_BASE = 10_000


def present(table: D8Table) -> list[Fighter]:
    """The heroes who are with the leader and able to act."""
    return [hero for hero in table.heroes if hero.alert and together(table, hero)]


def _hurt(table: D8Table) -> list[Fighter]:
    return [hero for hero in table.heroes if hero.luck < hero.full_luck]


def _study(table: D8Table, hours: int, busy: Fighter | None = None) -> None:
    """Everybody who has cast spells memorises them again, at one an hour (D8-37)."""
    for hero in table.heroes:
        for spell in magic.to_relearn(hero)[: 0 if hero is busy else hours]:
            magic.memorise(table, hero, spell)


class Rest(Wait):
    """A wait, which the heroes spend studying."""

    def option(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Option:
        option = super().option(turn, choice)
        studies = not 0 < choice.target < HOUR and any(map(magic.to_relearn, turn.table.heroes))
        return option._replace(label=f"{option.label}, and study") if studies else option

    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> None:
        table: D8Table = turn.table
        began = table.clock.seconds
        super().do(turn, choice)
        _study(table, (table.clock.seconds + table.delve.rules.timing.turn_seconds - began) // HOUR)


def _may_breathe(table: D8Table, leader: Fighter) -> bool:
    return BREATHE_ANY_TIME in table.delve.house_rules and bool(_hurt(table))


def _breathe(table: D8Table, leader: Fighter) -> None:
    """Under a house rule, everybody who is hurt takes a breather."""
    table.clock.spend(1)
    for hero in _hurt(table):
        if hero.alert:
            take_breather(table, hero, "takes a breather")


class Use(NamedTuple):
    """A hero uses one of its spells, items or weapons, on itself or on a friend.

    The three are packed into a choice's one target, as the digits of a number in base 10,000:
    place, hero, friend. Heroes' ids are negative, so each is negated. An ally's may be too large,
    so it counts down from the base by its place among the figures. Saved games hold the number.
    """

    hero: Fighter
    place: int
    """The thing's index in the hero's list of such things."""
    friend: Fighter

    def packed(self, table: D8Table) -> int:
        hero, friend = (
            -one.id if one.id < 0 else _BASE - 1 - list(table.figures).index(one.id)
            for one in (self.hero, self.friend)
        )
        return (self.place * _BASE + hero) * _BASE + friend

    @classmethod
    def unpacked(cls, table: D8Table, target: int) -> Self:
        rest, friend = divmod(target, _BASE)
        place, hero = divmod(rest, _BASE)
        user, patient = (
            table.figures.get(-digit) or list(table.figures.values())[_BASE - 1 - digit]
            for digit in (hero, friend)
        )
        return cls(user, place, patient)


@dataclass
class UseAction(Action[Exploring]):
    """An action whose target is a `Use`. It is offered in the hero's own menu."""

    verb: str
    uses: Callable[[D8Table, Fighter], Iterable[Use]]
    label: Callable[[D8Table, Use], str]
    effect: Callable[[Exploring, Use], MayAsk]
    odds: Callable[[D8Table, Use], Odds] | None = None

    def targets(self, turn: Exploring) -> list[int]:
        heroes = present(turn.table)
        uses = (use for hero in heroes for use in self.uses(turn.table, hero))
        return [use.packed(turn.table) for use in uses if use.friend in heroes]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        table, use = turn.table, Use.unpacked(turn.table, choice.target)
        odds = self.odds(table, use) if self.odds else None
        return Option(choice, self.label(table, use), "amount", use.hero.tiles, odds)

    def do(self, turn: Exploring, choice: Choice) -> MayAsk:
        return self.effect(turn, Use.unpacked(turn.table, choice.target))


def _memorise(turn: Exploring, use: Use) -> None:
    Wait().do(turn, AN_HOUR)
    magic.memorise(turn.table, use.hero, use.hero.kit.libram[use.place])
    _study(turn.table, 1, busy=use.hero)


def _castings(table: D8Table, hero: Fighter) -> Iterator[Use]:
    """Between fights only a Mend does anything. The other spells can still be spent."""
    for spell in dict.fromkeys(hero.memorised):
        friends = _hurt(table) if spell.kind == "mend" else [hero]
        yield from (Use(hero, hero.memorised.index(spell), friend) for friend in friends)


def _cast_label(table: D8Table, use: Use) -> str:
    spell = use.hero.memorised[use.place]
    aim = f"on {use.friend.name}" if spell.kind == "mend" else "for show"
    return f"{use.hero.name}: cast {spell.title} {aim}"


def _cast_odds(table: D8Table, use: Use) -> Odds:
    return magic.casting_odds(table, use.hero, use.hero.memorised[use.place])


def _cast(turn: Exploring, use: Use) -> Play[None]:
    spell = use.hero.memorised[use.place]
    return magic.cast(turn.table, use.hero, spell, use.friend if spell.kind == "mend" else None)


def _doses(table: D8Table, hero: Fighter) -> list[Use]:
    return [Use(hero, place, f) for place in magic.draughts(table, hero) for f in _hurt(table)]


def _drink_label(table: D8Table, use: Use) -> str:
    whose = "the" if use.friend is use.hero else f"{use.hero.name}’s"
    return f"{use.friend.name}: drink {whose} {table.item_name(use.hero.pack[use.place])}"


def _partings(table: D8Table, hero: Fighter) -> list[Use]:
    places = map(hero.pack.index, dict.fromkeys(hero.pack))
    return [Use(hero, place, friend) for place in places for friend in table.heroes]


def _parting_label(table: D8Table, use: Use) -> str:
    how = "throw away" if use.friend is use.hero else f"hand {use.friend.name}"
    return f"{use.hero.name}: {how} the {table.item_name(use.hero.pack[use.place])}"


def _part_with(turn: Exploring, use: Use) -> None:
    """Hand an item to a friend, or throw it away."""
    table, (hero, place, friend) = turn.table, use
    item = hero.pack.pop(place)
    if friend is hero:
        table.say(hero, f"throws away the {table.item_name(item)}")
    else:
        friend.pack.append(item)
        table.say(hero, f"hands the {table.item_name(item)} to", friend)
    repack(table, hero)
    repack(table, friend)


BREATHE = PlainAction("breathe", "Take a breather", _may_breathe, _breathe)
CAST = UseAction("cast", _castings, _cast_label, _cast, _cast_odds)
MEMORISE = UseAction(
    "memorise",
    lambda _, hero: [Use(hero, place, hero) for place in range(len(hero.kit.libram))],
    lambda _, use: f"{use.hero.name}: memorise {use.hero.kit.libram[use.place].title} (an hour)",
    _memorise,
)
DRINK = UseAction("dose", _doses, _drink_label, lambda turn, use: magic.drink(turn.table, *use))
WIELD = UseAction(
    "wield",
    lambda _, hero: [Use(hero, place, hero) for place in spare_weapons(hero)],
    lambda _, use: f"{use.hero.name}: {wield_label(use.hero, use.place).lower()}",
    lambda turn, use: wield(turn.table, use.hero, use.place),
)
PART_WITH = UseAction("part-with", _partings, _parting_label, _part_with)
ASK_AGAIN = UseAction(
    "ask-again",
    lambda _, hero: [Use(hero, 0, hero)] if hero.muted_questions else [],
    lambda _, use: f"{use.hero.name}: ask me every question again",
    lambda _, use: use.hero.muted_questions.clear(),
)
EXPLORE_ACTIONS: tuple[Action[Exploring], ...] = (
    *(SearchWithLuck() if action.verb == SEARCH else action for action in OBSTACLE_ACTIONS),
    *(BREATHE, Rest(), CAST, MEMORISE, DRINK, WIELD, PART_WITH, ASK_AGAIN),
    *(LOOT_WITH_LUCK, OFFER_LUCK),
)
