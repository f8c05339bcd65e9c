"""A party's stats as they will stand in play, with what each member wears and carries."""

from designer.engine.board.features import Spawn
from designer.engine.core.figure import HEROES
from designer.engine.core.ruleset import Ruleset
from designer.engine.delve import Delve, lay_table
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.party import Member
from designer.model.terrain import Terrain
from designer.model.things import Entrance
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.inn import party_of
from designer.rulebook.rulebook import Stat


class DressingRoom:
    """One square of floor, under a dungeon's house rules, in which figures are made as for play."""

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

    def stats(self, member: Member) -> tuple[Stat, ...]:
        """The book's summary with the values of the member's card, and whatever that adds."""
        table, rules, game = self._table.copy(), self._table.delve.rules, self._catalogue
        own, entry = game.member_stats(member), game.entry_called(member.role, member.entry)
        spawn = table.newcomers[-2] = Spawn(-2, member.name, (), entry, own, member=member)
        figure = table.figures[spawn.id] = rules.figure(table, spawn, HEROES)
        figure.follower = member.role != "hero"
        played = {stat.name: stat for stat in rules.card(table, figure).stats}
        summary = rules.book.summary(own).stats
        shown = [s._replace(value=played.pop(s.name, s).value) for s in summary]
        return (*shown, *played.values())
