"""Which of a hero's belongings it wears."""

from collections.abc import Collection, Sequence

from designer.rulesets.fudge.book.lists import ARMOURS, training
from designer.rulesets.fudge.book.stats import HeroStats, ItemStats


def worn_items(
    stats: HeroStats, things: Sequence[ItemStats], ruined: Collection[str] = ()
) -> list[ItemStats]:
    """The best armour and shield that its classes allow, and everything that is neither."""
    allowed = training(stats.classes)
    own = [ItemStats(armour=stats.armour)] * (stats.armour not in ruined)
    own += [ItemStats(shield=True)] * (stats.shield and "shield" not in ruined)
    suits = (t for t in (*own, *things) if 0 < ARMOURS[t.armour] <= allowed.armour)
    shields = (t for t in (*own, *things) if t.shield and allowed.shield)
    best = (max(kind, key=_cover, default=None) for kind in (suits, shields))
    return [*(t for t in things if t.armour == "none" and not t.shield), *filter(None, best)]


def _cover(thing: ItemStats) -> int:
    return ARMOURS[thing.armour] + thing.ddf + thing.defence_minuses
