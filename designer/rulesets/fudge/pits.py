"""Getting out of a pit that has a floor of its own (KR-R7)."""

from designer.engine.decisions import Odds, Play
from designer.engine.events import Did
from designer.engine.features import Snare
from designer.engine.fray.legwork import land
from designer.engine.standing import free_near
from designer.engine.tiles import NOWHERE, Tile, distance
from designer.engine.trouble import watch
from designer.rulesets.fudge.figures import Crawler, CrawlTable
from designer.rulesets.fudge.kit import has_gear
from designer.rulesets.fudge.ladder import RUNG
from designer.rulesets.fudge.rolls import check, odds
from designer.rulesets.fudge.stats import TrapStats

CLIMB = "climb"


def is_below(table: CrawlTable, hero: Crawler, pit: Snare) -> bool:
    """Whether it stands at the foot of the shaft."""
    foot = pit.leads_to
    return bool(foot) and (hero.tile == foot or hero.tile in table.board.ring((foot,), table.gates))


def brink(table: CrawlTable, pit: Snare) -> Tile:
    """Where a climber would come up: on the side that friends are on, if they are."""
    edges = [t for t in table.board.links[pit.tiles[0]] if t in table.seen]
    friends = [hero.tile for hero in table.heroes if not is_below(table, hero, pit)]
    edges.sort(key=lambda edge: min((distance(edge, tile) for tile in friends), default=0))
    spots = (free_near(table, edge) for edge in edges)
    return next((spot for spot in spots if spot and spot != pit.leads_to), NOWHERE)


def climbing_odds(table: CrawlTable, hero: Crawler, pit: Snare) -> Odds | None:
    """`None` if it takes no roll."""
    if hero.aloft or has_gear(table, "rope"):
        return None
    return odds(table, hero, "dexterity", _needed(pit), "to climb out")


def climb(table: CrawlTable, climber: Crawler, hero: Crawler, pit: Snare) -> Play[None]:
    """The climber is the hero, or a friend who fetches one that is helpless."""
    easy = climbing_odds(table, climber, pit) is None
    if not (easy or check(table, climber, "dexterity", _needed(pit), "to climb the pit")):
        return
    if tile := brink(table, pit):
        deed = "climbs" if climber is hero else "is hauled"
        note = "By the rope" if easy and not climber.aloft else ""
        table.tell(Did(hero.id, f"{deed} out of the pit", note=note))
        yield from land(table, hero, tile)
        watch(table)


def _needed(pit: Snare) -> int:
    assert isinstance(pit.stats, TrapStats)
    return RUNG[pit.stats.climb]
