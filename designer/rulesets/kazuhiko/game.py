"""Kazuhiko’s Dungeon Generator as the engine plays it."""

from designer.engine.core.ruleset import Ruleset
from designer.engine.rules.figures import die
from designer.rulesets.kazuhiko.book.book import BOOK
from designer.rulesets.kazuhiko.rules import attack, figures
from designer.rulesets.kazuhiko.rules.explore_actions import EXPLORE_ACTIONS
from designer.rulesets.kazuhiko.rules.harm import slay
from designer.rulesets.kazuhiko.rules.items import KazuhikoTreasure
from designer.rulesets.kazuhiko.rules.obstacles import KazuhikoObstacles
from designer.rulesets.kazuhiko.rules.round import play_fight
from designer.rulesets.kazuhiko.rules.state import Creature, KazuhikoTable, Trail
from designer.rulesets.kazuhiko.rules.time import KazuhikoTiming
from designer.rulesets.kazuhiko.tactics.explore import KazuhikoTactics


class Kazuhiko(Ruleset[Creature, KazuhikoTable]):
    book = BOOK
    obstacles = KazuhikoObstacles()
    treasure = KazuhikoTreasure()
    timing = KazuhikoTiming()
    tactics = KazuhikoTactics()
    actions = EXPLORE_ACTIONS
    figure_type = Creature
    state_type = Trail
    figure = staticmethod(figures.make_figure)
    card = staticmethod(figures.card)
    round = staticmethod(play_fight)
    free_attack = staticmethod(attack.free_attack)

    def reward(self, table: KazuhikoTable, hero: Creature) -> None:
        best = max(hero.scores, key=hero.scores.__getitem__)
        attack.bank(table, hero, best, table.settings.reward)

    def health(self, table: KazuhikoTable, figure: Creature) -> int:
        return 0 if figure.kin == "unknown" else figure.life

    def set_health(self, table: KazuhikoTable, figure: Creature, left: int) -> None:
        """A monster has at most 1 life, since one lost round kills it."""
        figure.life = min(left, 1) if figure.is_monster else left
        if not left:
            (slay if figure.is_monster else die)(table, figure, 0)


RULES = Kazuhiko()
