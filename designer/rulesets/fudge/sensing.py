"""What Sense Evil and Sense Magic tell of, and how far they reach."""

from collections.abc import Iterator

from designer.engine.events import Did, SawTrap
from designer.engine.features import Feature
from designer.engine.lines import counted, listed
from designer.engine.tiles import distance
from designer.rulesets.fudge.figures import Crawler, CrawlTable, crawl, item_stats, numbers
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.stats import LockStats, MonsterStats, TrapStats


def sense_evil(table: CrawlTable, caster: Crawler) -> None:
    """Through walls too, so that no ambush can surprise the caster."""
    posted = (r for r in table.board.monsters.values() if r.id not in table.figures)
    tiles = [m.tile for m in table.monsters if "evil" in m.gifts]
    tiles += (
        r.tiles[0]
        for r in posted
        if isinstance(r.stats, MonsterStats) and "evil" in r.stats.abilities
    )
    count = sum(is_nearby(table, caster, tile) for tile in tiles)
    caster.forewarned |= bool(count)
    table.tell(
        Did(caster.id, f"senses {counted(count, 'evil creature') if count else 'no evil'} nearby")
    )


def sense_magic(table: CrawlTable, caster: Crawler) -> None:
    found = list(dict.fromkeys(_magic_near(table, caster)))
    deed = f"senses magic on {listed(found)}" if found else "senses no magic nearby"
    table.tell(Did(caster.id, deed, private=caster.unseen))
    for trap in _magic_traps(table, caster):
        if trap.id not in table.traps and not table.seen.isdisjoint(trap.tiles):
            table.traps[trap.id] = table.board.traps[trap.id]
            table.tell(SawTrap(caster.id, trap.id))


def _magic_traps(table: CrawlTable, caster: Crawler) -> list[Feature]:
    live = (trap for trap in table.board.traps.values() if trap.id not in table.disarmed)
    magical = (trap for trap in live if isinstance(trap.stats, TrapStats) and trap.stats.magical)
    return [trap for trap in magical if trap.tiles and is_nearby(table, caster, trap.tiles[0])]


def _magic_near(table: CrawlTable, caster: Crawler) -> Iterator[str]:
    for figure in (*table.heroes, *table.monsters):
        bewitched = figure is not caster and not PAGES.keys().isdisjoint(figure.effects)
        if bewitched and is_nearby(table, caster, figure.tile):
            yield "something unseen" if figure.unseen else figure.name
    for hoard in table.board.hoards.values():
        magical = any(item_stats(table, item).magical for item in hoard.items or ())
        if magical and hoard.id not in table.looted and is_nearby(table, caster, hoard.tiles[0]):
            yield (
                f"something in the {hoard.name}"
                if hoard.id in table.noticed
                else "something unseen"
            )
    yield from (f"the {k.name}" for k in spellbound(table) if is_nearby(table, caster, k.tiles[0]))
    yield from ("a trap" for _ in _magic_traps(table, caster))


def is_nearby(table: CrawlTable, figure: Crawler, tile: int) -> bool:
    return distance(figure.tile, tile) <= numbers(table).nearby


def spellbound(table: CrawlTable) -> list[Feature]:
    """What the party knows to be held by a Wizard's Lock."""
    placed = (k for k in table.locks.values() if isinstance(k.stats, LockStats) and k.stats.magical)
    return [*placed, *(table.board.doors[door] for door in crawl(table).sealed)]
