"""A finished delve as a page of the party's chronicle, and the party with it written in."""

from designer.engine.campaign.leaving import as_left
from designer.engine.campaign.matching import left_by
from designer.engine.core.state import Table
from designer.engine.epilogue import epilogue
from designer.engine.moments import best_moments
from designer.engine.rules.goal import Outcome
from designer.model.party import Adventure, Party, Tribute


def adventure_of(table: Table, outcome: Outcome, day: str = "") -> Adventure:
    """It holds only what the players have been told."""
    tributes = []
    for hero, words in best_moments(table):
        member = table.spawn(hero.id).member
        assert member
        looks = member.but(overrides={}, gold=0, items=(), dead=hero.lost and not hero.dismissed)
        tributes.append(Tribute(hero=looks, moment=words))
    return Adventure(
        title=table.delve.dungeon.shown_title,
        day=day,
        ending=outcome.ending,
        went_back=table.delve.left is not None,
        story=tuple(epilogue(table, outcome)),
        goals=tuple(goal.words for goal in table.delve.goals if goal.id in outcome.goals),
        rooms=sum(turn > 0 for turn in table.known.entered.values()),
        slain=outcome.slain,
        gold=outcome.gold,
        heroes=tuple(tributes),
    )


def chronicled(party: Party, table: Table, adventure: Adventure) -> Party:
    """If nobody came back to tell of the dungeon, the party remembers it as it did before."""
    party, delve = party.but(chronicle=(*party.chronicle, adventure)), table.delve
    if all(tribute.hero.dead for tribute in adventure.heroes):
        return party
    now, old = as_left(table, adventure.day), left_by(party, delve.dungeon)
    # A sequel that was drawn over a copy of a dungeon does not take its place.
    replaced = old if old and (delve.left or old.title == now.title) else None
    return party.but(dungeons=(*(left for left in party.dungeons if left != replaced), now))
