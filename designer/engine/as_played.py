"""A party's stats as they will stand in play, with what each member wears and carries."""

from collections.abc import Sequence
from itertools import count

from designer.engine.board.features import Spawn
from designer.engine.core.figure import HEROES, Figure
from designer.engine.core.ruleset import Ruleset
from designer.engine.core.state import Table
from designer.engine.delve import Delve, lay_table
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.party import Member
from designer.model.terrain import Terrain
from designer.model.things import Entrance
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.inn import party_of
from designer.rulebook.rulebook import Stat


class PlayedStats:
    """Works them out by making figures on one square of floor, under a dungeon's house rules."""

    def __init__(self, rules: Ruleset, dungeon: Dungeon, catalogue: Catalogue) -> None:
        floor = Level(id=1).changed(
            terrain={(0, 0): Terrain.FLOOR}, put=[Entrance(id=2, at=(0, 0))]
        )
        bare = Dungeon(
            rules=dungeon.rules,
            house_rules=dungeon.house_rules,
            tables=dungeon.tables,
            levels=(floor,),
            next_id=3,
        )
        own = tuple(e for e in catalogue.library if e != rules.book.library.get(e.role, e.id))
        party = party_of(catalogue, rules.book.usual_party[:1]).but(entries=own)
        self._table, self._catalogue = lay_table(Delve(rules, bare, party), 0), catalogue

    def stats(self, members: Sequence[Member]) -> list[tuple[Stat, ...]]:
        """For each, the book's summary with the values of their card, and whatever that adds."""
        table, rules, game = self._table.copy(), self._table.delve.rules, self._catalogue
        figures, table.party = [], []
        for figure_id, member in zip(count(-2, -1), members, strict=False):
            entry, own = game.entry_called(member.role, member.entry), game.member_stats(member)
            table.newcomers[figure_id] = Spawn(
                figure_id, member.name, (), entry, own, member=member
            )
            figure = table.figures[figure_id] = rules.figure(table, table.spawn(figure_id), HEROES)
            figure.follower = member.role != "hero"
            table.party += [] if figure.follower or member.dead else [figure]
            figures.append(figure)
        rules.timing.set_out(table)
        return [_stats(table, figure) for figure in figures]


def _stats(table: Table, figure: Figure) -> tuple[Stat, ...]:
    rules = table.delve.rules
    played = {stat.name: stat for stat in rules.card(table, figure).stats}
    summary = rules.book.summary(table.spawn(figure.id).stats).stats
    shown = [stat._replace(value=played.pop(stat.name, stat).value) for stat in summary]
    return (*shown, *played.values())
