"""D8 Dungeoneering as the engine plays it."""

from designer.engine.core.choices import Play
from designer.engine.core.ruleset import Ruleset
from designer.rulesets.d8.book.book import BOOK
from designer.rulesets.d8.rules import figures
from designer.rulesets.d8.rules.attack import AttackKind, strike
from designer.rulesets.d8.rules.conditions import CONDITIONS
from designer.rulesets.d8.rules.explore_actions import EXPLORE_ACTIONS
from designer.rulesets.d8.rules.items import D8Treasure
from designer.rulesets.d8.rules.obstacles import D8Obstacles
from designer.rulesets.d8.rules.round import D8Timing, play_round
from designer.rulesets.d8.rules.state import D8Table, Expedition, Fighter
from designer.rulesets.d8.tactics.explore import D8Tactics


class D8Dungeoneering(Ruleset[Fighter, D8Table]):
    book = BOOK
    obstacles = D8Obstacles()
    treasure = D8Treasure()
    timing = D8Timing()
    tactics = D8Tactics()
    actions = EXPLORE_ACTIONS
    conditions = CONDITIONS
    figure_type = Fighter
    state_type = Expedition
    figure = staticmethod(figures.make_figure)
    card = staticmethod(figures.card)
    round = staticmethod(play_round)

    def free_attack(self, table: D8Table, monster: Fighter, hero: Fighter) -> Play[None]:
        way: AttackKind = "shoot" if monster.held.grip == "bow" else "melee"
        return strike(table, monster, hero, way, sudden=True)

    def reward(self, table: D8Table, hero: Fighter) -> None:
        hero.deeds += 1
        table.say(hero, "has done a Deed of Renown", tone="notable")

    def health(self, table: D8Table, figure: Fighter) -> int:
        return max(figure.luck, 0)

    def set_health(self, table: D8Table, figure: Fighter, left: int) -> None:
        """Nobody is down on 0 Luck, so this always leaves a figure standing."""
        figure.luck, figure.full_luck = left, max(figure.full_luck, left)
        figure.helpless = False


RULES = D8Dungeoneering()
