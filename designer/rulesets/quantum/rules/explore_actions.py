"""What the party can do between fights: rest (QD-R19), cast, drink, and choose when to reroll."""

from dataclasses import replace
from typing import Any

from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.explore.obstacles import OBSTACLE_ACTIONS
from designer.engine.explore.turn import ExploreTurn
from designer.engine.explore.waiting import TEN_MINUTES, UNTIL_DAWN, Wait
from designer.engine.rules.figures import company
from designer.rulesets.quantum.book.lists import SPELLS, Spell
from designer.rulesets.quantum.book.odds import Pool
from designer.rulesets.quantum.rules import magic
from designer.rulesets.quantum.rules.actions import DRINK, cast_option, drink
from designer.rulesets.quantum.rules.harm import can_heal, heal
from designer.rulesets.quantum.rules.items import carried
from designer.rulesets.quantum.rules.state import TURN, Fighter, QuantumTable, Stake
from designer.rulesets.quantum.rules.time import burn_torches

Exploring = ExploreTurn[Fighter, QuantumTable]
_MEALS = 3


class Rest(Wait):
    """Wait, which in this game also heals and ends weariness."""

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        rest = choice == TEN_MINUTES
        return Option(choice, "Rest for ten minutes") if rest else super().option(turn, choice)

    def do(self, turn: ExploreTurn[Any, Any], choice: Choice) -> Play[None]:
        super().do(turn, choice)
        table: QuantumTable = turn.table
        night = choice == UNTIL_DAWN
        table.state.rested_at = table.clock.seconds + TURN
        table.state.nights += night
        for hero in company(table):
            if night and _eats(table, hero) and can_heal(hero):
                hero.harm = 0
                table.say(hero, "wakes with full Stamina")
            elif hero.needs_rest and can_heal(hero):
                yield from heal(table, hero, Pool(1), "rests")
            hero.needs_rest = False


def _eats(table: QuantumTable, hero: Fighter) -> bool:
    if not (food := carried(table, hero, "provisions")):
        table.say(hero, "has nothing to eat, and sleeps badly")
        return False
    hero.meals += 1
    if hero.meals % _MEALS == 0:
        hero.items.remove(food[0])
    return True


class CastBetweenFights(Action[Exploring]):
    """Cast one spell. The caster is whoever knows it and has the most Lore."""

    def __init__(self, spell: Spell) -> None:
        self.spell, self.verb = spell, f"cast-{spell.id}"

    def caster(self, table: QuantumTable) -> Fighter | None:
        spell = self.spell.id
        knowers = (hero for hero in table.present if spell in hero.spells)
        able = (hero for hero in knowers if spell not in hero.spent_today and not hero.down)
        return max(able, key=lambda hero: hero.skills["lore"], default=None)

    def targets(self, turn: Exploring) -> list[int]:
        caster = self.caster(turn.table)
        return [one.id for one in magic.targets(turn.table, caster, self.spell)] if caster else []

    def option(self, turn: Exploring, choice: Choice) -> Option:
        caster = self.caster(turn.table)
        assert caster
        return cast_option(turn.table, caster, self.spell, choice)

    def do(self, turn: Exploring, choice: Choice) -> Play[None]:
        table = turn.table
        if caster := self.caster(table):
            yield from magic.cast(table, caster, self.spell, table.figures[choice.target])
        burn_torches(table)


def _drinkers(table: QuantumTable, leader: Fighter) -> list[Fighter]:
    return list(filter(can_heal, table.heroes)) if potion_owner(table) else []


def _give_potion(table: QuantumTable, leader: Fighter, hero: Fighter) -> Play[None]:
    owner = potion_owner(table) or leader
    table.credit(owner, "heal")
    return drink(table, owner, hero)


def potion_owner(table: QuantumTable) -> Fighter | None:
    at_hand = (hero for hero in company(table) if hero.id not in table.apart)
    return next((hero for hero in at_hand if carried(table, hero, "potion")), None)


class ChooseRerolls(Action[Exploring]):
    """Switch between being offered a reroll on every roll, and only on those that matter."""

    verb = "rerolls"

    def targets(self, turn: Exploring) -> list[int]:
        return [int(Stake.LOW if turn.table.state.reroll_stake == Stake.MEDIUM else Stake.MEDIUM)]

    def option(self, turn: Exploring, choice: Choice) -> Option:
        when = "on every roll" if choice.target == Stake.LOW else "when they could matter"
        return Option(choice, f"Offer rerolls {when}")

    def do(self, turn: Exploring, choice: Choice) -> None:
        turn.table.state.reroll_stake = choice.target


CASTS = [CastBetweenFights(spell) for spell in SPELLS if spell.kind in ("heal", "light", "story")]
_GIVE_POTION = replace(DRINK, find=_drinkers, effect=_give_potion, on_self="")
EXPLORE_ACTIONS: tuple[Action[Any], ...] = (
    *OBSTACLE_ACTIONS,
    *CASTS,
    _GIVE_POTION,
    Rest(),
    ChooseRerolls(),
)
