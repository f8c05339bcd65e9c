"""What each spell does once it is cast (FU-25 to FU-45)."""

from collections.abc import Callable, Iterator

from designer.engine.bearing import company
from designer.engine.decisions import Choice, Option, Play, ask
from designer.engine.events import Did, SawTrap
from designer.engine.features import LOCKED, SHUT, Feature
from designer.engine.fray.go import known_foes
from designer.engine.lines import counted, listed, phrase
from designer.engine.tiles import distance
from designer.engine.trouble import rouse, turn_coat, watch
from designer.engine.walking import unlock
from designer.rulesets.fudge.asking import Pick
from designer.rulesets.fudge.blows import bolt_damage
from designer.rulesets.fudge.events import Counted, Happened
from designer.rulesets.fudge.figures import (
    AFRAID,
    Crawler,
    CrawlTable,
    Lure,
    crawl,
    item_stats,
    numbers,
)
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.ladder import GREAT
from designer.rulesets.fudge.light import relight
from designer.rulesets.fudge.rolls import check, lasting, resists, roll
from designer.rulesets.fudge.stats import LockStats, MonsterStats, TrapStats
from designer.rulesets.fudge.wounds import clear_scratches, level_of, wound

_SLEEPERS = 4


def take_effect(table: CrawlTable, caster: Crawler, spell: str, target: int) -> Play[None]:
    """The target is a figure, a tile or a door, as the spell's page says."""
    if spell == "sleep":
        yield from _sleep(table, caster)
    elif spell in _WORKINGS:
        _WORKINGS[spell](table, caster, target)
    elif PAGES[spell].aim == "square":
        crawl(table).lures.append(Lure(spell, target, lasting(table, caster, PAGES[spell].name)))
    else:
        _lay_on(table, caster, spell, table.figures[target])


def _lay_on(table: CrawlTable, caster: Crawler, spell: str, figure: Crawler) -> None:
    """One that simply lasts. The rules that it touches look for it among the `effects`."""
    figure.effects[spell] = lasting(table, caster, PAGES[spell].name)
    if spell == "levitate":
        figure.aloft = True
    elif spell == "create-light":
        relight(table)
    elif spell == "sense-magic":
        _sense_magic(table, caster)
    elif spell == "sense-evil":
        _sense_evil(table, caster)
    veil(table)


def veil(table: CrawlTable) -> None:
    """The invisible are hidden, except from a seer who is nearby (FU-28, FU-35)."""
    cloaked = [f for f in (*table.heroes, *table.monsters) if "invisibility" in f.effects]
    for figure in cloaked:
        seers = (foe for foe in table.foes(figure) if "see-invisible" in foe.effects)
        figure.hidden = not any(is_nearby(table, seer, figure.tile) for seer in seers)
    if cloaked:
        watch(table)


def is_nearby(table: CrawlTable, figure: Crawler, tile: int) -> bool:
    return distance(figure.tile, tile) <= numbers(table).nearby


def wakeful(table: CrawlTable, caster: Crawler) -> list[Crawler]:
    """Whom Sleep could take."""
    foes = known_foes(table, caster)
    return [foe for foe in foes if not (foe.asleep or foe.helpless or "slime" in foe.gifts)]


def _sleep(table: CrawlTable, caster: Crawler) -> Play[None]:
    rolled = roll(table, caster, "for how many sleep", _SLEEPERS)
    table.tell(Counted("Sleep takes up to", rolled, "creature"))
    awake = sorted(wakeful(table, caster), key=lambda foe: distance(caster.tile, foe.tile))
    chosen = awake if len(awake) <= rolled.total else []
    while len(chosen) < min(rolled.total, len(awake)):
        options = [
            Option(Choice("lull", foe.id), f"Put {foe.name} to sleep", "figure", foe.tiles)
            for foe in awake
            if foe not in chosen
        ]
        words = phrase(
            caster, f" may choose {counted(rolled.total - len(chosen), 'more sleeper')}."
        )
        chosen.append(table.figures[(yield from ask(Pick(table, caster, words, options))).target])
    until = lasting(table, caster, "Sleep") if chosen else 0
    for foe in chosen:
        rouse(table, foe, caster.tile)
    for foe in chosen:
        if not resists(table, foe, "magic"):
            foe.effects["sleep"], foe.asleep, foe.task = until, True, ""
            foe.aloft = "levitate" in foe.effects
            table.tell(Did(foe.id, "falls asleep"))


def _charm(table: CrawlTable, caster: Crawler, target: int) -> None:
    foe = table.figures[target]
    rouse(table, foe, caster.tile)
    if not check(table, foe, "intelligence", GREAT, "against the Charm"):
        foe.effects["charm"] = lasting(table, caster, "Charm")
        turn_coat(table, foe)
        table.tell(Did(foe.id, "now obeys", caster.id, notable=True))
        watch(table)


def _bolt(table: CrawlTable, caster: Crawler, target: int) -> None:
    foe = table.figures[target]
    rouse(table, foe, caster.tile)
    if "slime" in foe.gifts:
        table.tell(Did(foe.id, "is not harmed", note="Only fire will do"))
    elif not resists(table, foe, "magic"):
        damage = bolt_damage(table, caster, foe)
        table.tell(Did(foe.id, "is struck by the bolt", note=str(damage)))
        wound(table, foe, level_of(damage.total), caster.id)


def _seal(table: CrawlTable, caster: Crawler, door: int) -> None:
    crawl(table).sealed[door] = lasting(table, caster, "Wizard’s Lock")
    table.gates[table.board.doors[door].index] = LOCKED
    watch(table)


def unseal(table: CrawlTable, door: int) -> None:
    del crawl(table).sealed[door]
    gate = table.board.doors[door]
    if table.gates[gate.index] == LOCKED:
        table.gates[gate.index] = SHUT
        table.tell(Happened(f"The Wizard’s Lock lets go of the {gate.name}"))


def _key(table: CrawlTable, _caster: Crawler, lock: int) -> None:
    if lock in crawl(table).sealed:
        unseal(table, lock)
    else:
        table.tell(Happened(f"The Wizard’s Lock lets go of the {table.locks[lock].name}"))
        unlock(table, lock)


def spellbound(table: CrawlTable) -> list[Feature]:
    """What the party knows to be held by a Wizard's Lock."""
    placed = (k for k in table.locks.values() if isinstance(k.stats, LockStats) and k.stats.magical)
    return [*placed, *(table.board.doors[door] for door in crawl(table).sealed)]


def _calm(table: CrawlTable, _caster: Crawler, target: int) -> None:
    afraid = table.figures[target].effects.pop(AFRAID, None)
    table.tell(Did(target, "is no longer afraid" if afraid else "feels calm"))


def _heal(table: CrawlTable, _caster: Crawler, target: int) -> None:
    healed = clear_scratches(table.figures[target])
    table.tell(Did(target, "is healed of every Scratch" if healed else "has no Scratch to heal"))


def _purify(table: CrawlTable, caster: Crawler, _target: int) -> None:
    """The library keeps each sort of gear under its own name."""
    cleaned = 0
    for hero in company(table):
        for place, item in enumerate(hero.pack):
            if (thing := item_stats(table, item)).spoiled and thing.gear:
                hero.pack[place], cleaned = thing.gear, cleaned + 1
    deed = f"makes {counted(cleaned, 'thing')} wholesome" if cleaned else "finds nothing spoiled"
    table.tell(Did(caster.id, deed))


def _sense_evil(table: CrawlTable, caster: Crawler) -> None:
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


def _sense_magic(table: CrawlTable, caster: Crawler) -> None:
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


_WORKINGS: dict[str, Callable[[CrawlTable, Crawler, int], None]] = {
    "charm": _charm,
    "mystic-bolt": _bolt,
    "wizards-lock": _seal,
    "wizards-key": _key,
    "calming-touch": _calm,
    "healing-hands": _heal,
    "purify": _purify,
}
