"""Fudge Dungeon Crawl as the engine plays it."""

from collections.abc import Sequence

from designer.engine.bearing import company
from designer.engine.board import GroundRules
from designer.engine.decisions import Choice, Odds, Play, done
from designer.engine.events import Did
from designer.engine.features import Hoard, Recruit, Snare
from designer.engine.knacks import DISARM, FIND_DOOR, FIND_TRAP, FORCE, PICK, Knacks
from designer.engine.ruleset import Card
from designer.engine.tiles import Footprint, Tile
from designer.engine.waiting import Wait
from designer.model.base import Frozen
from designer.rulesets.fudge import (
    blows,
    cards,
    clock,
    hazards,
    kit,
    light,
    noticing,
    resting,
    rolls,
    rounds,
    tactics,
    wounds,
)
from designer.rulesets.fudge.actions import come_out
from designer.rulesets.fudge.book import FudgeBook
from designer.rulesets.fudge.deeds import DEEDS
from designer.rulesets.fudge.figures import (
    AFRAID,
    ROUND,
    Crawl,
    Crawler,
    CrawlTable,
    crawl,
    item_stats,
    numbers,
)
from designer.rulesets.fudge.folk import CALLINGS
from designer.rulesets.fudge.ladder import RUNG
from designer.rulesets.fudge.stats import CheckStats, DoorStats, HeroStats, LockStats, TrapStats
from designer.rulesets.fudge.switches import QUICK_SCRATCHES
from designer.rulesets.fudge.treasure import roll_gold, roll_items

_AIMS = {
    PICK: "to pick the lock",
    FORCE: "to break the door down",
    DISARM: "to remove the trap",
    FIND_DOOR: "to find a secret door",
    FIND_TRAP: "to find a trap",
}


class Fudge(FudgeBook, Knacks[Crawler]):
    phases = rounds.PHASES
    figure_type = Crawler
    state_type = Crawl
    round_seconds = ROUND
    paces_per_turn = 18
    search_turns = 10
    everybody_searches = True
    rummages = False
    watchful = True

    def __init__(self) -> None:
        self.deeds = (*self.knack_deeds(), *DEEDS, Wait())

    def figure(self, table: CrawlTable, recruit: Recruit, side: int) -> Crawler:
        return kit.muster(table, recruit, side)

    def card(self, table: CrawlTable, figure: Crawler) -> Card:
        return cards.card(table, figure)

    def kinds_of(self, hero: Recruit) -> Sequence[str]:
        """The library's plain heroes are named after the classes (KR-R13)."""
        assert isinstance(hero.stats, HeroStats)
        return (*hero.stats.classes, *(() if hero.entry.id in CALLINGS else (hero.entry.id,)))

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(lone_falls=True)

    def form_up(self, table: CrawlTable) -> None:
        """The best armoured lead."""
        table.heroes.sort(
            key=lambda h: (not h.is_hero, wounds.worst(h) >= wounds.VERY_HURT, -h.ddf, -h.id)
        )

    # Fighting.

    def round(self, table: CrawlTable) -> Play[None]:
        return rounds.play_round(table)

    def still_pressed(self, table: CrawlTable) -> bool:
        """While slime eats, a hero is not their own master, or a spell is all that holds a foe."""
        if any(h.slimed or h.asleep or AFRAID in h.effects for h in company(table)):
            return True
        held = (m for m in table.monsters if m.in_sight and "sleep" in m.effects)
        return not table.retreating and any(held)

    def aftermath(self, table: CrawlTable) -> Play[None]:
        crawl(table).fighting = False
        for hero in company(table):
            hero.has_turned, hero.task = False, ""
            if hero.lurking:
                come_out(table, hero)
            if QUICK_SCRATCHES in table.delve.house_rules and wounds.clear_scratches(hero):
                table.tell(Did(hero.id, "shakes off every Scratch"))
        return done()

    def spring(self, table: CrawlTable, trap: Snare, hero: Crawler) -> Play[None]:
        blows.spring(table, trap, hero)
        return done()

    def free_blow(self, table: CrawlTable, monster: Crawler, hero: Crawler) -> Play[None]:
        if "slime" in monster.gifts:
            hazards.smear(table, hero, monster)
        else:
            monster.aloft = False
            blows.attack(table, monster, hero, monster.arms[0])
        return done()

    def health(self, table: CrawlTable, figure: Crawler) -> int:
        return wounds.boxes(figure)[0]

    def set_health(self, table: CrawlTable, figure: Crawler, left: int) -> None:
        wounds.set_boxes(table, figure, left)

    # Checks.

    def check(self, table: CrawlTable, hero: Crawler, stats: Frozen) -> Play[bool]:
        assert isinstance(stats, CheckStats)
        yield from ()
        return rolls.check(table, hero, stats.trait, RUNG[stats.needs], "")

    def reward(self, table: CrawlTable, hero: Crawler) -> None:
        hero.merits += 1
        table.tell(Did(hero.id, "earns a point of experience"))

    def knack(self, table: CrawlTable, hero: Crawler, verb: str, target: int) -> Odds | None:
        test = _test(table, hero, verb, target)
        return rolls.odds(table, hero, *test, _AIMS[verb]) if test else None

    def attempt(self, table: CrawlTable, hero: Crawler, verb: str, target: int) -> Play[bool]:
        yield from ()
        test = _test(table, hero, verb, target)
        secret = verb in (FIND_DOOR, FIND_TRAP)
        if secret and noticing.senses(table, hero, target):
            return True
        return test is not None and rolls.check(table, hero, *test, _AIMS[verb], secret)

    def notices(self, table: CrawlTable, hero: Crawler, tile: Tile) -> None:
        noticing.notice(table, hero, tile)

    # Time.

    def set_out(self, table: CrawlTable) -> None:
        light.tend(table)

    def time_passes(self, table: CrawlTable, turns: int) -> None:
        noticing.own_up(table)
        clock.wear_off(table)

    def dawn(self, table: CrawlTable) -> None:
        clock.dawn(table)

    # Treasure.

    def drop_treasure(self, table: CrawlTable, figure: Crawler, tiles: Footprint) -> None:
        wounds.drop_treasure(table, figure, tiles)

    def contents(self, table: CrawlTable, hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        if hoard.is_body:
            return super().contents(table, hoard)
        tables, die = numbers(table), table.stock.roll
        gold = roll_gold(tables, die, table.tell) if hoard.gold is None else hoard.gold
        return gold, roll_items(tables, die, table.tell) if hoard.items is None else hoard.items

    def stow(self, table: CrawlTable, finder: Crawler, item: str) -> None:
        owner = kit.stow(table, finder, item)
        if item_stats(table, item).magical:
            table.tell(Did(owner.id, f"takes the {table.delve.item_name(item)}"))

    def belongings(self, table: CrawlTable, figure: Crawler) -> tuple[str, ...]:
        return tuple(figure.pack)

    # The shared tactics.

    def recovery(self, table: CrawlTable) -> Choice | None:
        return resting.recovery(table)

    def battered(self, table: CrawlTable) -> bool:
        return bool(resting.complaint(table))

    def complaint(self, table: CrawlTable) -> str:
        return resting.complaint(table)

    def short_of_light(self, table: CrawlTable) -> bool:
        return resting.short_of_light(table)

    def dares(self, table: CrawlTable, monster: Crawler) -> bool:
        return tactics.can_harm(table, monster)


def _test(table: CrawlTable, hero: Crawler, verb: str, target: int) -> tuple[str, int] | None:
    """The trait that a hero would roll, and what it needs (FU-R17)."""
    thief = "thief" in hero.gifts
    if verb in (PICK, FORCE):
        lock = table.board.locks[target]
        assert isinstance(lock.stats, LockStats)
        if lock.stats.magical:
            return None
        if verb == FORCE:
            return ("strength", RUNG[lock.door.force]) if isinstance(lock.door, DoorStats) else None
        return ("open_locks", RUNG[lock.stats.pick]) if thief else None
    if thief and verb != FIND_DOOR and target:
        stats = table.board.traps[target].stats
        assert isinstance(stats, TrapStats)
        return "find_traps", RUNG[stats.difficulty]
    return None if verb == DISARM else ("wisdom", RUNG[numbers(table).search])


RULES = Fudge()
