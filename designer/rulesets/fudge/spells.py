"""What each spell does once it is cast (FU-25 to FU-45)."""

from collections.abc import Callable

from designer.engine.bearing import company
from designer.engine.decisions import Choice, Option, Play, ask
from designer.engine.events import Did
from designer.engine.features import LOCKED, SHUT
from designer.engine.fray.go import known_foes
from designer.engine.lines import counted, phrase
from designer.engine.locks import unlock
from designer.engine.tiles import distance
from designer.engine.trouble import rouse, turn_coat, watch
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
)
from designer.rulesets.fudge.grimoire import PAGES
from designer.rulesets.fudge.ladder import GREAT
from designer.rulesets.fudge.light import relight
from designer.rulesets.fudge.rolls import check, lasting, resists, roll
from designer.rulesets.fudge.sensing import is_nearby, sense_evil, sense_magic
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
        sense_magic(table, caster)
    elif spell == "sense-evil":
        sense_evil(table, caster)
    veil(table)


def veil(table: CrawlTable) -> None:
    """The invisible are hidden, except from a seer who is nearby (FU-28, FU-35)."""
    cloaked = [f for f in (*table.heroes, *table.monsters) if "invisibility" in f.effects]
    for figure in cloaked:
        seers = (foe for foe in table.foes(figure) if "see-invisible" in foe.effects)
        figure.hidden = not any(is_nearby(table, seer, figure.tile) for seer in seers)
    if cloaked:
        watch(table)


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


_WORKINGS: dict[str, Callable[[CrawlTable, Crawler, int], None]] = {
    "charm": _charm,
    "mystic-bolt": _bolt,
    "wizards-lock": _seal,
    "wizards-key": _key,
    "calming-touch": _calm,
    "healing-hands": _heal,
    "purify": _purify,
}
