"""What a game has left of the party, for the inn."""

from collections import Counter

from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.characters.standing import is_slain
from designer.engine.rules.goal_states import goal_met
from designer.rulebook.inn import DelveResult, FigureResult


def result_of(table: Table[F]) -> DelveResult[F]:
    delve = table.delve
    figures = (table.figures.get(spawn.id) for spawn in delve.party)
    went = (None if member.dead else next(figures) for member in delve.roster.members)
    slain = (f for f in table.figures.values() if is_slain(f))
    beaten = delve.knocks_out and all(hero.fallen for hero in table.party)
    return DelveResult(
        party=delve.roster,
        members=[_figure_result(table, figure) if figure else None for figure in went],
        survivors=[hero for hero in table.party if not hero.lost],
        spare_items=_found_by_added_heroes(table),
        slain=[table.spawn(monster.id).stats for monster in slain],
        gold=0 if beaten else table.gold,
        goal_met=goal_met(table) and not beaten and not (delve.left and delve.left.won),
        one_room=delve.room is not None,
    )


def _figure_result(table: Table[F], figure: F) -> FigureResult[F]:
    """One who was removed from the game keeps whatever the party left of their things."""
    if figure.dismissed:
        pile = table.known.loot.get(figure.id)
        items = (pile and pile.items) or ()
    else:
        items = table.delve.rules.treasure.belongings(table, figure)
    return FigureResult(figure, items, figure.lost, figure.dismissed, figure.knockouts > 0)


def _found_by_added_heroes(table: Table[F]) -> list[str]:
    """A hero who was added in play is no member of the party, so hands it over at the end."""
    rules, found = table.delve.rules, list[str]()
    belongings, members = rules.treasure.belongings, {spawn.id for spawn in table.delve.party}
    for hero in table.party:
        if hero.id not in members and not hero.lost:
            spare = table.copy()  # Making a figure may roll dice.
            kit = belongings(spare, rules.figure(spare, table.spawn(hero.id), hero.side))
            found += (Counter(belongings(table, hero)) - Counter(kit)).elements()
    return found
