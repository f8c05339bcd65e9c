"""Kazuhiko’s Dungeon Generator, as the engine plays it."""

import sys

from designer.engine.decisions import Choice, Odds, Play, done
from designer.engine.events import Rolled
from designer.engine.features import Hoard, Recruit, Snare
from designer.engine.knacks import DISARM, FIND_DOOR, FIND_TRAP, Knacks
from designer.engine.lines import Roll, tallied
from designer.engine.rulebook import Stat
from designer.engine.ruleset import Card
from designer.engine.table import MONSTERS
from designer.engine.tiles import Footprint, Tile, storey_of
from designer.engine.trouble import fell
from designer.model.base import Frozen
from designer.rulesets.kazuhiko import fights, gains, locations, obstacles, spoils, tactics
from designer.rulesets.kazuhiko.book import UNKNOWN, KazuhikoBook, listed_scores, score_stats
from designer.rulesets.kazuhiko.contests import Trial, contest
from designer.rulesets.kazuhiko.deeds import Challenge, Claim, SlipPast, UseKey
from designer.rulesets.kazuhiko.doors import at_the_doors, become
from designer.rulesets.kazuhiko.figures import Creature, KazuhikoTable, Trail, numbers, trail_of
from designer.rulesets.kazuhiko.gear import held, score
from designer.rulesets.kazuhiko.stats import (
    ATTRIBUTES,
    Attribute,
    CheckStats,
    HeroStats,
    MonsterStats,
)


class Kazuhiko(KazuhikoBook, Knacks[Creature]):
    phases = ("The doors", "Fight")
    figure_type = Creature
    most_sides = 6
    state_type = Trail
    watchful = True
    # Rooms count the turns, so walking and fighting take none.
    paces_per_turn = sys.maxsize
    turns_per_round = 0

    def __init__(self) -> None:
        own = (Challenge(), Claim(), UseKey(), SlipPast())
        self.deeds = (*gains.UPKEEP, *own, *self.knack_deeds())

    def figure(self, table: KazuhikoTable, recruit: Recruit, side: int) -> Creature:
        figure, stats = Creature(recruit.id, recruit.name, side, recruit.size), recruit.stats
        if isinstance(stats, HeroStats):
            figure.items = list(recruit.member.items if recruit.member else ())
            become(table, figure, stats)
            return figure
        assert isinstance(stats, MonsterStats)
        figure.aloof = True
        figure.scores = _roll_scores(table, recruit) if stats.rolled else listed_scores(stats)
        return figure

    def card(self, table: KazuhikoTable, figure: Creature) -> Card:
        if figure.side:
            resting = ("Asleep",) if figure.asleep else ("Lurking",) if figure.dormant else ()
            return Card(score_stats(figure.scores), (), resting, figure.life, 1)
        if figure.kin == "unknown":
            return Card(UNKNOWN[1:], conditions=("Yet to touch the stone",))
        stats = score_stats({each: score(table, figure, each) for each in ATTRIBUTES})
        if figure.luck or figure.kin == "cat":
            stats += (Stat("Luck", "Luck", str(figure.luck)),)
        gear = tallied(map(table.delve.item_name, figure.items))
        gear.insert(0, "Banked " + ", ".join(f"{n} {name}" for name, n in figure.banked.items()))
        return Card(stats, tuple(gear), (), figure.life, max(figure.life, figure.full))

    def interlude(self, table: KazuhikoTable) -> Play[None] | None:
        hero = table.heroes[0]
        if hero.kin == "unknown":
            return at_the_doors(table, hero)
        return locations.room_effect(table, hero) if trail_of(table).effects else None

    def notices(self, table: KazuhikoTable, hero: Creature, tile: Tile) -> None:
        locations.step(table, hero, tile)

    def round(self, table: KazuhikoTable) -> Play[None]:
        return fights.fight(table, table.heroes[0])

    def aftermath(self, table: KazuhikoTable) -> Play[None]:
        """The turn may hold another fight, which is no surprise."""
        table.ambushed = 0
        return done()

    def free_blow(self, table: KazuhikoTable, monster: Creature, hero: Creature) -> Play[None]:
        return fights.free_blow(table, monster, hero)

    def spring(self, table: KazuhikoTable, trap: Snare, hero: Creature) -> Play[None]:
        return obstacles.spring(table, trap, hero)

    def check(self, table: KazuhikoTable, hero: Creature, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        trial = Trial("is tested", stats.attribute, stats.score, ("Passes", "Fails", "Fails"))
        return (yield from contest(table, hero, trial)) > 0

    def knack(self, table: KazuhikoTable, hero: Creature, verb: str, target: int) -> Odds:
        aims = {DISARM: "to disarm it", FIND_DOOR: "to find a secret", FIND_TRAP: "to find a trap"}
        chances = obstacles.trial_of(table, verb, target).chances(table, hero)
        risk = (f"{chances.lose:.0%} to set it off",) if verb == DISARM else ()
        return Odds(chances.win, aims.get(verb, "to open it"), risk)

    def attempt(self, table: KazuhikoTable, hero: Creature, verb: str, target: int) -> Play[bool]:
        return obstacles.attempt(table, hero, verb, target)

    def reward(self, table: KazuhikoTable, hero: Creature) -> None:
        best = max(hero.scores, key=hero.scores.__getitem__)
        gains.bank(table, hero, best, numbers(table).reward)

    def set_health(self, table: KazuhikoTable, figure: Creature, left: int) -> None:
        """One lost round is the end of any monster, whatever it is given."""
        figure.life = min(left, 1) if figure.side else left
        if not left:
            (fights.destroy if figure.side else fell)(table, figure, 0)

    def belongings(self, table: KazuhikoTable, figure: Creature) -> tuple[str, ...]:
        return tuple(figure.items)

    def drop_treasure(self, table: KazuhikoTable, figure: Creature, tiles: Footprint) -> None:
        spoils.drop_spoils(table, figure, tiles)

    def contents(self, table: KazuhikoTable, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        return spoils.contents(table, hoard)

    def take(
        self,
        table: KazuhikoTable,
        finder: Creature,
        hoard: Hoard,
        gold: int,
        items: tuple[str, ...],
    ) -> tuple[int, tuple[str, ...]]:
        table.gold += gold
        return 0, spoils.take(table, finder, items)

    def battered(self, table: KazuhikoTable) -> bool:
        return tactics.battered(table)

    def complaint(self, table: KazuhikoTable) -> str:
        return f"{table.heroes[0].name} is down to {table.heroes[0].life} life"

    def dares(self, table: KazuhikoTable, monster: Creature) -> bool:
        return tactics.dares(table, monster)

    def lingers(self, table: KazuhikoTable) -> bool:
        """The author's one piece of advice (KZ-03)."""
        return table.delve.tactics != "reckless"

    def recovery(self, table: KazuhikoTable) -> Choice | None:
        return gains.upkeep_advice(table) or tactics.backing_out(table)

    def way_past_lock(self, table: KazuhikoTable, lock: int) -> Choice | None:
        if held(table, table.heroes[0], "key"):
            return Choice(UseKey.verb, lock)
        return super().way_past_lock(table, lock)

    def way_to_search(self, table: KazuhikoTable, area: int) -> Choice | None:
        """Each room is searched once. Searching harder is no answer to a monster."""
        fresh = table.board.areas[area].room and not table.visited.get(area)
        return super().way_to_search(table, area) if fresh or not tactics.daunted(table) else None

    def way_past_trap(self, table: KazuhikoTable, trap: int) -> Choice | None:
        """Fumbling at it over and over is worse than facing it once."""
        trial, hero = obstacles.trial_of(table, DISARM, trap), table.heroes[0]
        win, _, lose = trial.chances(table, hero)
        return super().way_past_trap(table, trap) if win > lose and hero.life > trial.harm else None


def _roll_scores(table: KazuhikoTable, monster: Recruit) -> dict[Attribute, int]:
    """Deeper is harder (KZ-03, KZ-R9). One that wanders in is of the hero's level."""
    tile = monster.tiles[0] if monster.tiles else trail_of(table).tile
    bonus, kind = numbers(table).per_level * storey_of(tile), table.stock.roll()
    attributes = ATTRIBUTES if kind == 6 else ATTRIBUTES[:1] if kind <= 3 else ATTRIBUTES[1:]
    scores = {}
    for attribute in attributes:
        roll = Roll((table.stock.roll(),), bonus, MONSTERS)
        note = f"A roll of {kind} chose the attribute"
        table.tell(Rolled(monster.id, f"is given {attribute}", roll, note=note, private=True))
        scores[attribute] = roll.total
    return scores


RULES = Kazuhiko()
