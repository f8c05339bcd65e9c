"""What a party can do out of trouble: spells, study, prayer, tending, light and climbing."""

from collections.abc import Collection, Iterable

from designer.engine.bearing import company
from designer.engine.decisions import Choice, Option, Play, ask, done
from designer.engine.deeds import Deed
from designer.engine.events import Did
from designer.engine.lines import phrase
from designer.engine.tiles import Tile
from designer.engine.waiting import DAY, HOUR, time_of
from designer.rulesets.fudge import light, pits
from designer.rulesets.fudge.actions import TEND, tend
from designer.rulesets.fudge.asking import Pick
from designer.rulesets.fudge.casting import (
    CAST,
    READING_ROUNDS,
    STUDY_ROUNDS,
    aims,
    cast,
    in_mind,
    memorise,
    scrolls,
)
from designer.rulesets.fudge.clock import wear_off
from designer.rulesets.fudge.figures import DYING, ROUND, Crawler, CrawlTable, able, crawl
from designer.rulesets.fudge.grimoire import PAGES, PRAYERS, scroll_of
from designer.rulesets.fudge.kit import favourite

_NOON = 3 * HOUR
"""Into the first day. Mornings begin six hours before it."""


def _spend(table: CrawlTable, rounds: int) -> None:
    table.seconds += rounds * ROUND
    wear_off(table)


def _which(table: CrawlTable, hero: Crawler, doing: str, spells: Iterable[str]) -> Play[str]:
    options = [
        Option(Choice(spell), f"{PAGES[spell].name}: {PAGES[spell].does}") for spell in spells
    ]
    words = phrase("Which spell does ", hero, f" {doing}?")
    return (yield from ask(Pick(table, hero, words, options))).verb


def wanted(table: CrawlTable, hero: Crawler) -> str:
    """The spell that a Magic-User would have in mind."""
    locked_out = "wizards-key" in hero.book and any(aims(table, hero, "wizards-key"))
    return "wizards-key" if locked_out else favourite(hero)


class Cast(Deed[Crawler]):
    """The target is the caster, who is then asked where to aim."""

    def __init__(self, spell: str) -> None:
        self._spell, self.verb = spell, CAST + spell

    def targets(self, table: CrawlTable) -> list[int]:
        spell = self._spell
        casters = (h for h in able(table) if spell in (*in_mind(table, h), *scrolls(table, h)))
        return [hero.id for hero in casters if any(aims(table, hero, spell))]

    def option(self, table: CrawlTable, target: int) -> Option:
        hero = table.figures[target]
        how = "cast" if self._spell in in_mind(table, hero) else "read the scroll of"
        return Option(Choice(self.verb, target), f"{hero.name}: {how} {PAGES[self._spell].name}")

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        hero, spell = table.figures[target], self._spell
        words = phrase("Where does ", hero, f" aim {PAGES[spell].name}?")
        choice = yield from ask(Pick(table, hero, words, list(aims(table, hero, spell))))
        read = spell not in in_mind(table, hero)
        table.seconds += ROUND * (READING_ROUNDS - 1) * read
        yield from cast(table, hero, spell, choice.target, read)
        _spend(table, 1)


class Memorise(Deed[Crawler]):
    verb = "memorise"

    def targets(self, table: CrawlTable) -> list[int]:
        return [hero.id for hero in able(table) if set(hero.book) - set(hero.memorised)]

    def option(self, table: CrawlTable, target: int) -> Option:
        return Option(Choice(self.verb, target), f"{table.figures[target].name}: memorise a spell")

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        hero = table.figures[target]
        spells = sorted(hero.book, key=wanted(table, hero).__ne__)
        fresh = (spell for spell in spells if spell not in hero.memorised)
        memorise(table, hero, (yield from _which(table, hero, "memorise", fresh)))
        _spend(table, STUDY_ROUNDS)


class Scribe(Deed[Crawler]):
    verb = "scribe"

    def targets(self, table: CrawlTable) -> list[int]:
        return [hero.id for hero in able(table) if hero.book]

    def option(self, table: CrawlTable, target: int) -> Option:
        name = table.figures[target].name
        return Option(Choice(self.verb, target), f"{name}: spend a day writing a scroll")

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        hero = table.figures[target]
        spell = yield from _which(table, hero, "write out", hero.book)
        hero.pack.append(scroll_of(spell))
        table.turn += 1
        table.seconds += DAY - table.delve.rules.turn_seconds
        table.quiet += table.delve.dungeon.wanderers.every
        note = time_of(table.seconds + table.delve.rules.turn_seconds)
        table.tell(Did(hero.id, f"spends a day on a scroll of {PAGES[spell].name}", note=note))


class Pray(Deed[Crawler]):
    """Once a morning, for another spell than the usual one (FU-23)."""

    verb = "pray"

    def targets(self, table: CrawlTable) -> list[int]:
        morning = table.seconds < table.days * DAY + _NOON
        return [hero.id for hero in able(table) if hero.may_pray and morning]

    def option(self, table: CrawlTable, target: int) -> Option:
        name = table.figures[target].name
        return Option(Choice(self.verb, target), f"{name}: choose today’s spell")

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        hero = table.figures[target]
        prayers = sorted(PRAYERS, key=hero.prayer.__ne__)
        hero.prayer = yield from _which(table, hero, "pray for", prayers)
        hero.may_pray = False
        table.tell(Did(hero.id, f"prays for {PAGES[hero.prayer].name}"))


class Tend(Deed[Crawler]):
    verb = TEND

    def targets(self, table: CrawlTable) -> list[int]:
        return [hero.id for hero in company(table) if DYING in hero.effects]

    def spots(self, table: CrawlTable, target: int) -> Collection[Tile]:
        tiles = table.figures[target].tiles
        return table.board.ring(tiles, table.gates) if tiles else super().spots(table, target)

    def option(self, table: CrawlTable, target: int) -> Option:
        return Option(Choice(self.verb, target), f"Tend {table.figures[target].name}")

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        table.turn += 1
        tend(table, table.heroes[0], table.figures[target])
        return done()


class Kindle(Deed[Crawler]):
    verb = "kindle"

    def targets(self, table: CrawlTable) -> list[int]:
        state = crawl(table)
        return [0] if state.flame or (state.doused and light.fuel(table)) else []

    def option(self, table: CrawlTable, target: int) -> Option:
        flame = crawl(table).flame
        label = f"Put out the {flame}" if flame else f"Light a {light.fuel(table)}"
        return Option(Choice(self.verb), label)

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        crawl(table).doused = bool(crawl(table).flame)
        light.relight(table)
        return done()


class Climb(Deed[Crawler]):
    """Everybody at the foot of a pit has one try."""

    verb = pits.CLIMB

    def targets(self, table: CrawlTable) -> list[int]:
        return [pit for pit in table.traps if self.below(table, pit)]

    def below(self, table: CrawlTable, pit: int) -> list[Crawler]:
        return [hero for hero in table.heroes if pits.is_below(table, hero, table.traps[pit])]

    def spots(self, table: CrawlTable, target: int) -> Collection[Tile]:
        pit = table.traps[target]
        return (
            *table.board.ring((pit.leads_to,), table.gates),
            pit.leads_to,
            *table.board.links[pit.tiles[0]],
        )

    def option(self, table: CrawlTable, target: int) -> Option:
        hero = self.below(table, target)[0]
        chance = pits.climbing_odds(table, self._climber(table, hero), table.traps[target])
        return Option(Choice(self.verb, target), f"Get {hero.name} out of the pit", odds=chance)

    def do(self, table: CrawlTable, target: int) -> Play[None]:
        table.turn += 1
        for hero in self.below(table, target):
            yield from pits.climb(table, self._climber(table, hero), hero, table.traps[target])

    def _climber(self, table: CrawlTable, hero: Crawler) -> Crawler:
        nimblest = max(able(table), key=lambda friend: friend.traits["dexterity"], default=hero)
        return nimblest if hero.helpless else hero


DEEDS = (Tend(), Climb(), *map(Cast, PAGES), Memorise(), Pray(), Scribe(), Kindle())
