"""Wounds and death (FU-R2), and what wounds leave a figure able to do."""

from designer.engine.core.figure import Boxes
from designer.engine.rules.figures import change_sides, die, is_spared
from designer.engine.rules.time import HOUR
from designer.rulesets.fudge.book.settings import PENALTIES_ADD, ZOMBIES_WEAR_DOWN
from designer.rulesets.fudge.book.wounds import (
    DEAD,
    DYING,
    HURT,
    INCAPACITATED,
    NEAR_DEATH,
    PARALYSED,
    SCRATCH,
    VERY_HURT,
    WOUND_NAMES,
    WOUND_TRACK,
)
from designer.rulesets.fudge.rules.state import FudgeFigure, FudgeTable

_SCRATCHED = ("Scratched three times", "Scratched twice", "Scratched once")
_PENALTIES = {level: (level >= HURT) + (level >= VERY_HURT) for level in range(DEAD + 1)}


def worst_wound(figure: FudgeFigure) -> int:
    return max(figure.wounds, default=0)


def scratches(figure: FudgeFigure) -> int:
    return figure.wounds.count(SCRATCH)


def wound_penalty(table: FudgeTable, figure: FudgeFigure) -> int:
    """What comes off its trait rolls."""
    if not figure.wounds:
        return 0
    if PENALTIES_ADD in table.delve.house_rules:
        return sum(_PENALTIES[level] for level in figure.wounds)
    return _PENALTIES[max(figure.wounds)]


def lightest_wound_felt(table: FudgeTable, figure: FudgeFigure) -> int:
    """The lightest wound that does anything to it (FU-56)."""
    hardy = "dies-hard" in figure.abilities and ZOMBIES_WEAR_DOWN not in table.delve.house_rules
    return VERY_HURT if hardy else SCRATCH


def wound(table: FudgeTable, figure: FudgeFigure, level: int, cause: int) -> None:
    """Tick a box, or the next one up that is free."""
    if not level:
        return
    if figure.effects.pop("sleep", None):
        figure.asleep = False
    if level < lightest_wound_felt(table, figure):
        note = "It takes 5 damage at one blow"
        table.say(figure, "does not seem to notice", note=note, private=False)
        return
    last = INCAPACITATED if is_spared(table, figure) else DEAD
    dealt = level = min(level, last)
    while level < last and figure.wounds.count(level) >= WOUND_TRACK.count(level):
        level += 1
    figure.wounds.append(level)
    figure.days_mending = 0
    # Not the engine's `harm`: a wound from slime or a trap is no activity, as a blow is.
    if figure.is_monster:
        table.clock.note_harm()
    full = "Scratch boxes are" if dealt == SCRATCH else f"{WOUND_NAMES[dealt]} box is"
    table.say(figure, f"is {WOUND_NAMES[level]}", note=f"The {full} full" if level > dealt else "")
    if level >= min(last, _last_level(figure)):
        kill(table, figure, cause)
        return
    if level == NEAR_DEATH:
        figure.effects[DYING] = table.clock.seconds + HOUR
    update_helpless(figure)


def update_helpless(figure: FudgeFigure) -> None:
    figure.helpless = worst_wound(figure) >= INCAPACITATED or PARALYSED in figure.effects
    if figure.helpless:
        figure.task = ""


def kill(table: FudgeTable, figure: FudgeFigure, cause: int) -> None:
    if "charm" in figure.effects:
        change_sides(table, figure)
        figure.in_sight = True
    figure.effects.clear()
    figure.slimed, figure.asleep, figure.helpless, figure.hidden = "", False, False, False
    if figure.is_monster:
        table.clock.note_harm()
    die(table, figure, cause)


def clear_scratches(figure: FudgeFigure) -> bool:
    """Heal every Scratch. True if it had any."""
    had = SCRATCH in figure.wounds
    figure.wounds = [level for level in figure.wounds if level != SCRATCH]
    return had


def boxes(figure: FudgeFigure) -> tuple[int, int]:
    """How many wound boxes lie beyond its worst wound, and how many it has in all."""
    full = WOUND_TRACK.index(_last_level(figure)) + 1
    level = worst_wound(figure)
    used = WOUND_TRACK.index(level) + 1 if level > SCRATCH else len(figure.wounds)
    return (0 if figure.fallen else max(full - used, 0)), full


def track(table: FudgeTable, figure: FudgeFigure) -> tuple[Boxes, ...]:
    last = INCAPACITATED if is_spared(table, figure) else NEAR_DEATH
    levels = range(SCRATCH, min(_last_level(figure), last) + 1)
    names = {level: "Scratch" if level == SCRATCH else WOUND_NAMES[level] for level in levels}
    return tuple(Boxes(names[n], figure.wounds.count(n), WOUND_TRACK.count(n)) for n in levels)


def states(table: FudgeTable, figure: FudgeFigure) -> tuple[str, ...]:
    """What it is called with each number of boxes left, from none."""
    short_of_the_end = WOUND_TRACK[WOUND_TRACK.index(HURT) : WOUND_TRACK.index(_last_level(figure))]
    worse = (WOUND_NAMES[level] for level in reversed(short_of_the_end))
    end = WOUND_NAMES[DEAD] if figure.is_hero else "Beaten"
    return "Knocked out" if is_spared(table, figure) else end, *worse, *_SCRATCHED, WOUND_NAMES[0]


def set_boxes(table: FudgeTable, figure: FudgeFigure, left: int) -> None:
    if not left:
        kill(table, figure, 0)
        return
    ticked = WOUND_TRACK[: max(boxes(figure)[1] - left, 0)]
    # A wound ticks its own box, and none of those below it.
    figure.wounds = list(ticked[-1:] if HURT in ticked else ticked)
    figure.effects.pop(DYING, None)
    if NEAR_DEATH in ticked:
        figure.effects[DYING] = table.clock.seconds + HOUR
    table.clock.note_harm()
    update_helpless(figure)


def _last_level(figure: FudgeFigure) -> int:
    if figure.is_hero:
        return DEAD
    return VERY_HURT if "dies-hard" in figure.abilities else INCAPACITATED
