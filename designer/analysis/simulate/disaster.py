"""Finding the moment at which a run went wrong."""

from collections import Counter
from typing import Any

from designer.engine.record import Record


def skip_to_disaster(record: Record[Any]) -> None:
    """Play a new game by tactics, and wind it back to the start of the fight that went wrong.

    That is the fight with the most deaths, or else the last before the party was driven off. For
    a death between fights, it is the choice that led to it. With neither, it is the beginning.
    """
    table = record.game.table
    deaths = Counter[int]()
    fight, rout, fighting, fallen = 0, None, False, 0
    while record.game.decision:
        made = len(record.choices)
        if table.in_fight and not fighting:
            fight = made
        fighting = table.in_fight
        record.step()
        if (now := sum(hero.fallen for hero in table.party)) > fallen:
            deaths[fight if fighting else made] += now - fallen
        fallen = now
        if not table.driven_off:
            rout = None
        elif rout is None:
            rout = fight
    record.rewind_to(max(deaths, key=deaths.__getitem__, default=rout or 0))
