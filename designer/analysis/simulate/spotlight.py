"""Which heroes have little to do, and what would give them more."""

from typing import get_args

from designer.analysis.simulate.report import HeroOdds, Report
from designer.engine.core.state import Deed

DEEDS: tuple[Deed, ...] = get_args(Deed)
LEAST = 0.6
"""A hero is left out with less than this much of an even share: 15%, in a party of four."""
_OBSTACLES: tuple[Deed, ...] = ("lock", "trap", "find")
_OFTEN_DIES = 0.3
_SHORT_FIGHT = 2
"""In turns."""


def left_out(report: Report) -> list[HeroOdds]:
    """The one with least to do comes first."""
    heroes = sorted(report.heroes(), key=lambda hero: hero.spotlight)
    return [hero for hero in heroes if hero.spotlight < LEAST / len(heroes)]


def deeds_of(report: Report, hero: HeroOdds, *kinds: Deed) -> float:
    """In an average delve. Of every kind, unless some are named."""
    return report.tally.mean(sum(report.tally.deeds[kind, hero.id] for kind in kinds or DEEDS))


def what_would_help(report: Report, hero: HeroOdds) -> str:
    """Judged by what the hero does when it has the chance."""
    heroes, name = report.heroes(), hero.name

    def leads_in(*kinds: Deed) -> bool:
        own = deeds_of(report, hero, *kinds)
        best = max(deeds_of(report, other, *kinds) for other in heroes)
        return own == best and own > deeds_of(report, hero) / 10

    if hero.dies.value > _OFTEN_DIES:
        falls = "falls" if report.delve.knocks_out else "dies"
        return f"{name} often {falls}: soften the worst fight, or leave some healing before it."
    if leads_in(*_OBSTACLES):
        return f"Add a locked door, a trap or a secret for {name} to deal with."
    if leads_in("heal"):
        return f"{name} is the healer: another small fight or a trap would call for more cures."
    if leads_in("help"):
        return f"{name} helps with spells: leave a scroll or two, or add a fight that needs them."
    if report.tally.fight_turns.total() < _SHORT_FIGHT * report.tally.fights.total():
        return f"Fights end before {name} can join in. Suggest can look for a weapon or a task."
    fight = f"Add a few weak monsters in a wide room, where {name} can reach one"
    if sum(deeds_of(report, other, "lock", "trap") for other in heroes) < 0.5:
        return f"{fight}, or a lock or trap if {name} is good with those."
    return f"{fight}, or leave a weapon or spell that suits {name}."
