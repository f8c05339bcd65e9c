"""The wound track (FU-R2), and what it leaves a figure able to do."""

from dataclasses import replace
from typing import get_args

from designer.engine.events import Did
from designer.engine.ruleset import Boxes
from designer.engine.tiles import Footprint
from designer.engine.trouble import fell, turn_coat
from designer.engine.waiting import HOUR
from designer.rulesets.fudge.figures import DYING, PARALYSED, Crawler, CrawlTable
from designer.rulesets.fudge.stats import Wound
from designer.rulesets.fudge.switches import PENALTIES_ADD, ZOMBIES_WEAR_DOWN

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD = range(1, 7)
LEVELS: dict[str, int] = {name: level for level, name in enumerate(get_args(Wound), SCRATCH)}
NAMES = ("Unhurt", "Scratched", "Hurt", "Very Hurt", "Incapacitated", "Near Death", "Dead")
_TRACK = (SCRATCH, SCRATCH, SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD)
HERO_BOXES = len(_TRACK)
MONSTER_BOXES = _TRACK.index(INCAPACITATED) + 1
"""A monster is beaten once it is Incapacitated (FU-R16)."""
_SCRATCHED = ("Scratched three times", "Scratched twice", "Scratched once")
_PENALTIES = {HURT: 1, VERY_HURT: 2}


def level_of(damage: int) -> int:
    return max(0, min((damage + 1) // 2, NEAR_DEATH))


def worst(figure: Crawler) -> int:
    return max(figure.wounds, default=0)


def penalty(table: CrawlTable, figure: Crawler) -> int:
    """What comes off its trait rolls."""
    if not figure.wounds:
        return 0
    each = [_PENALTIES.get(min(level, VERY_HURT), 0) for level in figure.wounds]
    return sum(each) if PENALTIES_ADD in table.delve.house_rules else max(each)


def least_felt(table: CrawlTable, figure: Crawler) -> int:
    """The lightest wound that does anything to it (FU-56)."""
    hardy = "dies-hard" in figure.gifts and ZOMBIES_WEAR_DOWN not in table.delve.house_rules
    return VERY_HURT if hardy else SCRATCH


def wound(table: CrawlTable, figure: Crawler, level: int, cause: int) -> None:
    """Tick a box, or the next one up that is free."""
    if not level:
        return
    if figure.effects.pop("sleep", None):
        figure.asleep = False
    if level < least_felt(table, figure):
        table.tell(Did(figure.id, "does not seem to notice", note="It takes 5 damage at one blow"))
        return
    dealt = level
    while level < DEAD and figure.wounds.count(level) >= _TRACK.count(level):
        level += 1
    figure.wounds.append(level)
    figure.mending = 0
    if figure.side:
        table.progressed = table.turn
    full = "The Scratch boxes are full" if dealt == SCRATCH else f"The {NAMES[dealt]} box is full"
    note = full if level > dealt else ""
    table.tell(Did(figure.id, f"is {NAMES[level]}", note=note, private=figure.unseen))
    if level >= _last_level(figure):
        slay(table, figure, cause)
        return
    if level == NEAR_DEATH:
        figure.effects[DYING] = table.seconds + HOUR
    take_stock(figure)


def take_stock(figure: Crawler) -> None:
    figure.helpless = worst(figure) >= INCAPACITATED or PARALYSED in figure.effects
    if figure.helpless:
        figure.task = ""


def slay(table: CrawlTable, figure: Crawler, cause: int) -> None:
    if "charm" in figure.effects:
        turn_coat(table, figure)
        figure.in_sight = True
    figure.effects.clear()
    figure.slimed, figure.asleep, figure.helpless, figure.hidden = "", False, False, False
    drop_treasure(table, figure, figure.tiles)
    if figure.side:
        table.progressed = table.turn
    fell(table, figure, cause)


def drop_treasure(table: CrawlTable, figure: Crawler, tiles: Footprint) -> None:
    hoard = table.recruit(figure.id).hoard
    if hoard is None or hoard.id in table.looted:
        return
    if not figure.robbed and (hoard.gold or hoard.items or hoard.keys):
        table.hoards[figure.id] = replace(hoard, tiles=tiles, is_body=True)
    else:
        table.looted.add(figure.id)


def clear_scratches(figure: Crawler) -> bool:
    """True if it had any."""
    had = SCRATCH in figure.wounds
    figure.wounds = [level for level in figure.wounds if level != SCRATCH]
    return had


def boxes(figure: Crawler) -> tuple[int, int]:
    """How many lie beyond its worst wound, and how many it has in all."""
    full = _TRACK.index(_last_level(figure)) + 1
    level = worst(figure)
    used = _TRACK.index(level) + 1 if level > SCRATCH else len(figure.wounds)
    return (0 if figure.fallen else max(full - used, 0)), full


def track(figure: Crawler) -> tuple[Boxes, ...]:
    levels = range(SCRATCH, min(_last_level(figure), NEAR_DEATH) + 1)
    return tuple(
        Boxes("Scratch" if n == SCRATCH else NAMES[n], figure.wounds.count(n), _TRACK.count(n))
        for n in levels
    )


def states(figure: Crawler) -> tuple[str, ...]:
    """What it is called with each number of boxes left, from none."""
    short_of_the_end = _TRACK[_TRACK.index(HURT) : _TRACK.index(_last_level(figure))]
    worse = (NAMES[level] for level in reversed(short_of_the_end))
    return NAMES[DEAD] if figure.is_hero else "Beaten", *worse, *_SCRATCHED, NAMES[0]


def set_boxes(table: CrawlTable, figure: Crawler, left: int) -> None:
    if not left:
        slay(table, figure, 0)
        return
    ticked = _TRACK[: max(boxes(figure)[1] - left, 0)]
    # A wound ticks its own box, and none of those below it.
    figure.wounds = list(ticked[-1:] if HURT in ticked else ticked)
    figure.effects.pop(DYING, None)
    if NEAR_DEATH in ticked:
        figure.effects[DYING] = table.seconds + HOUR
    table.progressed = table.turn
    take_stock(figure)


def _last_level(figure: Crawler) -> int:
    if figure.is_hero:
        return DEAD
    return VERY_HURT if "dies-hard" in figure.gifts else INCAPACITATED
