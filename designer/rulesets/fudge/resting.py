"""The tactics of a party between fights: tending, study, waiting, and when to go home."""

from collections.abc import Iterator

from designer.engine.bearing import company
from designer.engine.decisions import Choice
from designer.engine.survey import Routes
from designer.engine.trouble import PATIENCE
from designer.engine.waiting import AN_HOUR, DAY, HOUR, TEN_MINUTES, UNTIL_DAWN, day_of
from designer.rulesets.fudge.casting import CAST
from designer.rulesets.fudge.deeds import Climb, Memorise, Tend, wanted
from designer.rulesets.fudge.figures import DYING, PARALYSED, POISONED, CrawlTable, able, crawl
from designer.rulesets.fudge.tactics import depleted
from designer.rulesets.fudge.wounds import INCAPACITATED, SCRATCH, worst

_MOST_NIGHTS = 3


def recovery(table: CrawlTable) -> Choice | None:
    return next((choice for choice in _remedies(table) if _possible(table, choice)), None)


def _possible(table: CrawlTable, choice: Choice) -> bool:
    deed = table.delve.deeds[choice.verb]
    if table.tries.get(choice[:2], 0) >= 2 * PATIENCE or choice.target not in deed.targets(table):
        return False
    return Routes(table, table.heroes[0].tile).path(deed.spots(table, choice.target)) is not None


def _remedies(table: CrawlTable) -> Iterator[Choice]:
    everybody = company(table)
    yield from (Choice(Tend.verb, hero.id) for hero in everybody if DYING in hero.effects)
    for pit in table.traps.values():
        if (
            pit.leads_to
            and 0 < len(Climb().below(table, pit.id)) < len(table.heroes)
            and _parted(table)
        ):
            yield Choice(Climb.verb, pit.id)
    for hero in able(table):
        if hero.book and hero.memorised != [wanted(table, hero)] and _may_swap(table, hero.id):
            yield Choice(Memorise.verb, hero.id)
        if "wizards-key" in hero.memorised:
            yield Choice(f"{CAST}wizards-key", hero.id)
        if hero.prayer == "healing-hands":
            view = table.view(hero.tile)
            if any(f.wounds.count(SCRATCH) > 1 and f.tile in view for f in table.heroes):
                yield Choice(CAST + hero.prayer, hero.id)
    if crawl(table).sealed:
        yield TEN_MINUTES
    if not table.retreating and table.delve.tactics != "reckless" and table.days < _MOST_NIGHTS:
        yield from _waits(table)


def _parted(table: CrawlTable) -> bool:
    routes = Routes(table, table.heroes[0].tile)
    return any(routes.safe.path(hero.tiles) is None for hero in table.heroes[1:])


def _may_swap(table: CrawlTable, hero_id: int) -> bool:
    """A spell that somebody chose is kept, unless a Wizard's Lock is in the way."""
    hero = table.figures[hero_id]
    return not hero.memorised or wanted(table, hero) == "wizards-key"


def _waits(table: CrawlTable) -> Iterator[Choice]:
    """For paralysis to pass, or a cautious party's Scratches, if nobody would die of the delay."""
    everybody = company(table)
    if any(POISONED in hero.effects or DYING in hero.effects for hero in everybody):
        return
    if any(m.in_sight and not m.aloof for m in table.monsters) or table.delve.quest.met(table):
        return
    stiff = [
        h.effects[PARALYSED]
        for h in everybody
        if PARALYSED in h.effects and worst(h) < INCAPACITATED
    ]
    if stiff:
        yield UNTIL_DAWN if day_of(max(stiff)) > table.days else AN_HOUR
    elif table.delve.tactics == "cautious" and any(h.wounds.count(SCRATCH) > 2 for h in everybody):
        yield UNTIL_DAWN


def complaint(table: CrawlTable) -> str:
    """Why the party would go home. Nothing, if it would not."""
    temper = table.delve.tactics
    if temper == "reckless":
        return ""
    margin = DAY if temper == "cautious" else 12 * HOUR
    for hero in company(table):
        if POISONED in hero.effects and hero.effects[POISONED] - table.seconds <= margin:
            return f"{hero.name} needs a cure for the venom"
    return "Too few of them can still fight" if depleted(table) else ""


def short_of_light(table: CrawlTable) -> bool:
    if table.light or crawl(table).doused or table.delve.lighting.throughout:
        return False
    blind = not any("infravision" in hero.gifts for hero in able(table))
    return blind and table.delve.tactics != "reckless"
