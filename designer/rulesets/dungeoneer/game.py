"""Dungeoneer! as the engine plays it."""

from designer.engine.board.board import GroundRules
from designer.engine.core.choices import Play
from designer.engine.core.ruleset import Ruleset
from designer.rulesets.dungeoneer.book.book import BOOK
from designer.rulesets.dungeoneer.book.settings import ALL_LIT, CUT_CORNERS, SQUEEZE, TRAPS_HALT
from designer.rulesets.dungeoneer.book.stats import FigureStats
from designer.rulesets.dungeoneer.rules import figures
from designer.rulesets.dungeoneer.rules.actions.explore import EXPLORE_ACTIONS
from designer.rulesets.dungeoneer.rules.attack import attack
from designer.rulesets.dungeoneer.rules.conditions import CONDITIONS
from designer.rulesets.dungeoneer.rules.harm import kill
from designer.rulesets.dungeoneer.rules.items.inventory import restore
from designer.rulesets.dungeoneer.rules.items.treasure import DungeoneerTreasure
from designer.rulesets.dungeoneer.rules.obstacles import DungeoneerObstacles
from designer.rulesets.dungeoneer.rules.round import DungeoneerTiming, play_round
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable, PartyState
from designer.rulesets.dungeoneer.tactics.explore import DungeoneerTactics


class Dungeoneer(Ruleset[Combatant, DungeoneerTable]):
    book = BOOK
    obstacles = DungeoneerObstacles()
    treasure = DungeoneerTreasure()
    timing = DungeoneerTiming()
    tactics = DungeoneerTactics()
    actions = EXPLORE_ACTIONS
    conditions = CONDITIONS
    figure_type = Combatant
    state_type = PartyState
    figure = staticmethod(figures.make_figure)
    card = staticmethod(figures.card)
    round = staticmethod(play_round)

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        return GroundRules(
            alarm=False,
            cut_corners=CUT_CORNERS in house_rules,
            all_lit=ALL_LIT in house_rules,
            traps_halt=TRAPS_HALT in house_rules,
            squeeze=SQUEEZE in house_rules,
        )

    def health(self, table: DungeoneerTable, figure: Combatant) -> int:
        return figure.toughness

    def set_health(self, table: DungeoneerTable, figure: Combatant, left: int) -> None:
        """More than it started with is its full Toughness, until it is set lower again."""
        if not left:
            kill(table, figure, 0)
            return
        if not figure.toughness:
            restore(table, figure)
        figure.toughness = figure.lowest = left
        stats = table.spawn(figure.id).stats
        assert isinstance(stats, FigureStats)
        figure.full = max(stats.toughness, left)
        table.clock.note_harm()

    def free_attack(
        self, table: DungeoneerTable, monster: Combatant, hero: Combatant
    ) -> Play[None]:
        yield from attack(table, monster, hero, False)


RULES = Dungeoneer()
